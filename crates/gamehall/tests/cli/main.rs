//! The real program, run as its users run it. One module for each area.

mod basics;
mod support;
