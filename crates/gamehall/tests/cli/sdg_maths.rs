//! `gamehall sdg price` and `gamehall sdg material`.

use gamehall_maxcsp::{Finisher, Formula, dimacs};
use gamehall_sdg::market::Domain;
use gamehall_sdg::{Family, Formulas, read_material};
use serde_json::json;

use crate::support::{Folder, Ran};

fn sdg(words: &str) -> Ran {
    Folder::new().run(&["sdg"].into_iter().chain(words.split(' ')).collect::<Vec<_>>())
}

#[test]
fn a_price_comes_with_its_weighting() {
    let expected = json!({"price": 0.444444444444, "weights": {"22": 1.0}});
    assert_eq!(sdg("price 22 --json").succeeds().json(), expected);
    assert_eq!(
        sdg("price 2:0 1:1 --vars 5").succeeds().stdout,
        "0.64\nweight of 1:1: 0.6\nweight of 2:0: 0.4\n"
    );
}

#[test]
fn material_is_legal_and_as_hard_as_it_says() {
    let ran = sdg("material 126 --vars 15 --constraints 35 --weight 1 --disguise");
    let ran = ran.succeeds().complains("best quality 0.800000000");
    let formula = read_material(ran.stdout.as_bytes()).unwrap();
    let limits = Formulas {
        family: Family::Csp,
        max_vars: 15,
        max_constraints: 35,
        max_weight: 1,
        max_clause_length: 3,
    };
    limits.check_material(&"126".parse().unwrap(), &formula).unwrap();
    assert_eq!(Finisher::exact().finish(&formula).tally.satisfied, 28);
}

#[test]
fn clauses_can_be_written_as_dimacs() {
    let ran =
        sdg("material 1:1,2:0 --vars 5 --constraints 15 --weight 9 --time 0s --wcnf").succeeds();
    let formula = Formula::Cnf(dimacs::read(&ran.stdout).unwrap());
    assert_eq!(Finisher::exact().finish(&formula).tally.quality(), 0.64);
}

#[test]
fn a_wrong_call_is_told_its_cause() {
    for (words, cause) in [
        ("price 256", "from 0 to 255"),
        ("price 3:0", "two clause types"),
        ("price 22 --vars 2", "at least 3 variables"),
        ("material 4:0,5:5 --vars 3 --constraints 9 --weight 1", "at least 4 variables"),
        ("material 22 --vars 9 --constraints 0 --weight 1", "--constraints"),
        ("material 22 --vars 9 --constraints 9 --weight 1 --wcnf", "needs a CNF type"),
    ] {
        sdg(words).exits(2).complains(cause);
    }
}
