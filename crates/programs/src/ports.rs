//! Where the seats of a Matrix server are. No message tells a player its number, so its port does.

use anyhow::{Context, Result};
use gamehall_game::Seat;

/// The base port of a server that is given no other.
pub const MATRIX_BASE_PORT: u16 = 7400;

/// The port of `seat` at a server with this `base` port.
pub fn matrix_port(base: u16, seat: Seat) -> Result<u16> {
    base.checked_add(seat.number() as u16).with_context(|| {
        format!("player {seat} would need a port above 65535; choose a lower --port than {base}")
    })
}
