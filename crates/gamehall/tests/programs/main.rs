//! The stand-alone programs, run as their users run them.

mod gui;
mod hosts;
mod make;
mod matrix;
mod player;
mod referee;
mod support;
