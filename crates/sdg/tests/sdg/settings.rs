//! The `[sdg]` table.

use gamehall_sdg::{Options, Settings};

use crate::support::settings;

#[test]
fn the_defaults_are_those_of_the_manual() {
    let table = "domain = 'csp'; mode = 'sync'; init = 100; max_turns = 15; mindec = 0.01; \
                 max_offers = 5; max_vars = 100; max_constraints = 2000; max_weight = 1000; \
                 max_clause_length = 3";
    assert_eq!(settings(table), settings(""));
    assert_eq!(settings("max_clauses = 7"), settings("max_constraints = 7"));
    assert_eq!(settings("mindec = 1e-9").terms().mindec.units(), 1);
}

#[test]
fn settings_under_which_no_one_could_play_are_refused_by_their_key() {
    let unplayable = [
        "max_vars = 2",
        "mindec = 0",
        "mindec = 1e-10",
        "mindec = nan",
        "init = 0",
        "init = -1",
        "init = 1e300",
        "max_turns = 0",
        "max_offers = 0",
        "max_constraints = 0",
        "max_weight = 0",
        "max_clause_length = 0",
    ];
    for line in unplayable {
        let error = Settings::try_from(toml::from_str::<Options>(line).unwrap()).unwrap_err();
        assert!(line.starts_with(error.key), "{line}: {error}");
    }
    assert_eq!(settings("domain = 'cnf'; max_vars = 1").domain().max_vars, 1);
    assert!(toml::from_str::<Options>("max_rounds = 3").is_err());
}
