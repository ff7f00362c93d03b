//! What the stand-alone programs have in common: `referee`, `player`, `gui-player`,
//! `matrix-server` and `matrix-client`.

pub mod console;
pub mod net;
mod session;

pub use session::{Phase, Session};
