//! The players that ship with the game. Each is a [`Trader`], which a [`Draft`] keeps legal.

mod draft;
mod random;
mod trader;

use gamehall_game::Builtin;

use crate::Sdg;
use draft::Draft;
use trader::{Trader, seated};

pub(crate) const BUILTINS: &[Builtin<Sdg>] = &[Builtin {
    name: "random",
    summary: "legal, and careless",
    create: |_, seed| seated::<random::Random>("random", seed),
}];
