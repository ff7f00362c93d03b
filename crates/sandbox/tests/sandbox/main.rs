//! Real programs in the real sandbox. Each is bounded, and reaches only for what its test set up.

mod confinement;
mod languages;
mod life;
mod limits;
mod support;
