//! What the stand-alone programs have in common: `referee`, `player`, `gui-player`,
//! `matrix-server` and `matrix-client`.

pub mod console;
pub mod net;
mod ports;
mod session;

pub use ports::{MATRIX_BASE_PORT, matrix_port};
pub use session::{Phase, Session};
