//! The real program, run as its users run it. One module for each area.

mod arena;
mod basics;
mod finish;
mod sdg_archive;
mod sdg_matches;
mod sdg_maths;
mod student;
mod support;
