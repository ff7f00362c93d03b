//! The subcommands: one module each, with its `Args` and its `run`.

pub(crate) mod bot;
