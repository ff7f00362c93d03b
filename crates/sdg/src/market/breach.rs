//! The numbered rules, and what is said when one is broken.

use gamehall_game::{FaultKind, Violation};

use super::Id;

/// The number of each rule.
pub(crate) mod rule {
    pub(crate) const OBJECTIVE: u8 = 1;
    pub(crate) const TURNS: u8 = 2;
    pub(crate) const BUY_OR_REOFFER: u8 = 3;
    pub(crate) const OFFER: u8 = 4;
    pub(crate) const RAW_MATERIAL: u8 = 5;
    pub(crate) const FINISHED_PRODUCT: u8 = 6;
    pub(crate) const LOWERING: u8 = 7;
    pub(crate) const BOUGHT_ONCE: u8 = 8;
    pub(crate) const POSITIVE_ACCOUNT: u8 = 9;
    pub(crate) const TIME: u8 = 10;
    pub(crate) const REMOVAL: u8 = 11;
    pub(crate) const AFTER_REMOVAL: u8 = 12;
    pub(crate) const WIND_DOWN: u8 = 13;
}

/// A broken rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
#[non_exhaustive]
pub struct Breach {
    /// Its number.
    pub rule: u8,
    /// The derivative concerned, if one is.
    pub id: Option<Id>,
    /// What was done, and what would have been allowed.
    pub reason: String,
}

impl Breach {
    pub(crate) fn new(rule: u8, id: impl Into<Option<Id>>, reason: impl Into<String>) -> Self {
        Self { rule, id: id.into(), reason: reason.into() }
    }
}

impl Violation for Breach {
    fn kind(&self) -> FaultKind {
        if self.rule == rule::REMOVAL { FaultKind::Malformed } else { FaultKind::Illegal }
    }

    fn rule(&self) -> Option<u8> {
        Some(self.rule)
    }
}
