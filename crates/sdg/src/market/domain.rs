//! All that the market knows of what is traded on it.

use std::fmt::{Debug, Display};

use crate::Money;

/// What derivatives are about. A value holds the limits of one match. Each error is a clause for
/// the player's author, such as `constraint 3 has weight 0`.
pub trait Domain: Clone + Debug + PartialEq {
    /// A derivative's type. Types that are equal compete on price.
    type Type: Clone + Debug + Display + Ord;
    /// What a seller delivers.
    type Material: Clone + Debug + PartialEq;
    /// What a buyer makes of it.
    type Outcome: Clone + Debug + PartialEq;

    /// The valid types, each once. The market takes only as many as are for sale, and one more.
    fn types(&self) -> impl Iterator<Item = Self::Type>;

    /// Whether `kind` may be offered.
    fn check_type(&self, kind: &Self::Type) -> Result<(), String>;

    /// Whether `material` is of the valid type `kind`, and within the limits.
    fn check_material(&self, kind: &Self::Type, material: &Self::Material) -> Result<(), String>;

    /// What `outcome` is worth, from 0 to 1, for a `material` that has passed its check.
    fn quality(&self, material: &Self::Material, outcome: &Self::Outcome) -> Result<Money, String>;
}
