//! Strangers' bots through the real program: confined, judged fairly, and nothing lost.
//!
//! Every bot here is bounded, and reaches only for what its own test has set up.

mod arena;
mod confinement;
mod fair_time;
mod nothing_lost;
#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "../cli/support.rs"]
mod support;
mod unruly;
