//! What a player says. Records store these types, so their fields and variants keep their order.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Domain;
use crate::Money;

/// A derivative's number. Ids count from 1, in the order in which offers take effect.
pub type Id = u64;

/// A player's answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(serialize = "Turn<D>: Serialize", deserialize = "Turn<D>: Deserialize<'de>"))]
pub enum Action<D: Domain> {
    /// The answer to the welcome, with a name that has no bearing on the game.
    Join(String),
    /// The answer to a state.
    Turn(Turn<D>),
}

/// A turn's actions, by kind, in the order in which they take effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound(
    serialize = "D::Type: Serialize, D::Material: Serialize, D::Outcome: Serialize",
    deserialize = "D::Type: Deserialize<'de>, D::Material: Deserialize<'de>, \
                   D::Outcome: Deserialize<'de>"
))]
pub struct Turn<D: Domain> {
    /// Finished products.
    pub products: Vec<(Id, D::Outcome)>,
    /// Raw materials.
    pub materials: Vec<(Id, Arc<D::Material>)>,
    /// Purchases.
    pub buys: Vec<Id>,
    /// Re-offers, each with its new price.
    pub reoffers: Vec<(Id, Money)>,
    /// New derivatives.
    pub creates: Vec<(D::Type, Money)>,
    /// Whether the player wants a further turn in this round of the asynchronous game.
    pub more: bool,
    /// For each kind of action, the first that held an unreadable value. It stands after the
    /// listed actions of its kind.
    pub flaws: Vec<Flaw>,
}

impl<D: Domain> Default for Turn<D> {
    fn default() -> Self {
        Self {
            products: Vec::new(),
            materials: Vec::new(),
            buys: Vec::new(),
            reoffers: Vec::new(),
            creates: Vec::new(),
            more: false,
            flaws: Vec::new(),
        }
    }
}

impl<D: Domain> Turn<D> {
    /// The flaw among the actions of one kind.
    pub(crate) fn flaw(&self, deed: Deed) -> Option<&Flaw> {
        self.flaws.iter().find(|flaw| flaw.deed == deed)
    }

    /// Whether it buys, re-offers or creates, or tries to.
    pub(crate) fn trades(&self) -> bool {
        self.buys.len() + self.reoffers.len() + self.creates.len() > 0
            || self.flaws.iter().any(|flaw| flaw.deed >= Deed::Buy)
    }
}

/// A kind of action. They take effect in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Deed {
    /// Delivering a finished product.
    DeliverF,
    /// Delivering raw material.
    DeliverR,
    /// Buying.
    Buy,
    /// Re-offering.
    Reoffer,
    /// Offering a new derivative.
    Create,
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // serde writes a unit variant to a formatter as its name.
        self.serialize(f)
    }
}

/// An action with a value that no type can hold, such as the price `NaN`. It is a matter for the
/// market, since it breaks its action's rule, and only if nothing before it breaks another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flaw {
    /// The kind of action.
    pub deed: Deed,
    /// The id that it names, if that can be read.
    pub id: Option<Id>,
    /// What is wrong with the value.
    pub reason: String,
}
