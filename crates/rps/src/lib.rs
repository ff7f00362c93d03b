//! Rock, Paper, Scissors: rules, protocol and players.
//!
//! [`Rps`] referees both a tournament's match of fixed length and the stand-alone referee's
//! open-ended game; its [`Settings`] say which.

mod item;
mod message;
mod players;
mod protocol;
mod round;
mod rules;
mod settings;
mod show;

pub use item::Item;
pub use message::{Action, Event};
pub use protocol::Reader;
pub use round::{Round, Tally, opponent};
pub use rules::{NotReady, Rps};
pub use settings::{Options, Settings};
