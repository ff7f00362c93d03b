//! Formulas, prices and raw material, against reference data and brute force.

mod formulas;
mod material;
mod prices;

use gamehall_maxcsp::{FormulaType, Relation, RelationSet};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn parsed(text: &str) -> FormulaType {
    text.parse().unwrap()
}

fn csp_types(most: usize) -> impl Strategy<Value = FormulaType> {
    prop::collection::vec(any::<u8>().prop_map(Relation), 1..=most)
        .prop_map(|relations| RelationSet::new(relations).unwrap().into())
}

/// Half of these are opposed pairs, since all others are worth 1.
fn cnf_types(longest: u32) -> impl Strategy<Value = FormulaType> {
    let any = move || (1..=longest).prop_flat_map(|length| (Just(length), 0..=length));
    prop_oneof![
        (any(), any()).prop_map(|((a, b), (c, d))| parsed(&format!("{a}:{b} {c}:{d}"))),
        (1..=longest, 1..=longest).prop_map(|(a, b)| parsed(&format!("{a}:0 {b}:{b}"))),
    ]
}
