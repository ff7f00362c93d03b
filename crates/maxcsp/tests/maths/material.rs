use gamehall_game::Chance;
use gamehall_maxcsp::*;
use proptest::prelude::*;

use crate::{cnf_types, csp_types, parsed, seeded};

/// Variables, constraints and weight.
type Limits = (u32, u64, u64);

fn budget((variables, constraints, weight): Limits) -> Budget {
    Budget::new(variables, constraints, weight)
}

fn small_limits() -> impl Strategy<Value = Limits> {
    (3..=9u32, 1..=120u64, prop::sample::select(vec![1, 2, 7, 1000, u64::MAX]))
}

fn assert_legal(formula: &Formula, formula_type: FormulaType, (variables, most, heaviest): Limits) {
    let parts: Vec<(Member, u64, Vec<Variable>)> = match formula {
        Formula::Csp(all) => all
            .iter()
            .map(|it| (Member::Relation(it.relation), it.weight, it.vars.into()))
            .collect(),
        Formula::Cnf(all) => {
            let named = |it: Clause| it.literals.iter().map(|literal| literal.variable()).collect();
            all.iter().map(|it| (Member::Clause(it.clause_type()), it.weight, named(it))).collect()
        }
    };
    assert!((1..=most).contains(&(parts.len() as u64)));
    let members = formula_type.members();
    for (member, weight, named) in parts {
        assert!(members.contains(&member) && (1..=heaviest).contains(&weight));
        assert!(named.iter().all(|variable| (1..=variables).contains(variable)));
        assert!((1..named.len()).all(|at| !named[..at].contains(&named[at])));
    }
}

fn brute_force(formula: &Formula) -> f64 {
    let variables = formula.variables();
    let quality = |bits: u32| {
        let mut values = (0..).map(|at| bits >> at & 1 == 1);
        let assignment = Assignment::from_fn(variables.clone(), |_| values.next().unwrap());
        formula.tally(&assignment).unwrap().quality()
    };
    (0..1 << variables.len()).map(quality).fold(0.0, f64::max)
}

#[test]
fn designs_reach_the_price_with_few_constraints() {
    for (text, variables, constraints) in
        [("126", 9, 12), ("126", 15, 35), ("126", 99, 2000), ("3:0 3:3", 13, 52), ("66", 13, 78)]
    {
        let recipe = Recipe::best(parsed(text), Budget::new(variables, constraints, 1)).unwrap();
        let bound = price(parsed(text), variables).unwrap().value;
        assert!((recipe.quality() - bound).abs() < 1e-12, "{text}: {recipe:?}");
    }
}

#[test]
fn a_relation_that_ignores_an_argument_needs_only_pairs() {
    let exclusive_or = Recipe::full(parsed("102"), Budget::new(100, 2000, 1)).unwrap();
    assert_eq!(exclusive_or.variables(), 63);
}

#[test]
fn a_price_that_variables_do_not_lower_takes_the_smallest_formula() {
    let recipe =
        Recipe::best(parsed("1:0 1:1"), Budget::new(u32::MAX, u64::MAX, u64::MAX)).unwrap();
    assert_eq!((recipe.formula().len(), recipe.quality()), (2, 0.5));
}

#[test]
fn the_search_beats_the_full_formula() {
    for (text, limits, known) in [("22", (22, 50, 1000), 0.55), ("2", (22, 100, 1000), 0.18)] {
        let found = Search::for_work(200_000_000).hardest(parsed(text), budget(limits)).unwrap();
        assert_legal(&found.formula, parsed(text), limits);
        assert!(brute_force(&found.formula) <= known, "{text}: {}", found.quality);
    }
}

#[test]
fn a_search_repeats_from_its_seed() {
    let search = || Search::for_work(10_000_000).seed(5).hardest(parsed("6"), budget((14, 70, 9)));
    assert_eq!(search().unwrap().formula, search().unwrap().formula);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_find_is_legal_and_as_hard_as_it_says(
        formula_type in prop_oneof![csp_types(2), csp_types(9), cnf_types(4)],
        limits in small_limits(),
    ) {
        let Ok(recipe) = Recipe::best(formula_type, budget(limits)) else { return Ok(()) };
        let found = Search::for_work(4_000_000).hardest(formula_type, budget(limits)).unwrap();
        assert_legal(&found.formula, formula_type, limits);
        prop_assert!((brute_force(&found.formula) - found.quality).abs() < 1e-12);
        prop_assert!(found.quality <= recipe.quality());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_recipe_is_legal_and_as_hard_as_it_says(
        formula_type in prop_oneof![csp_types(2), csp_types(9), cnf_types(3)],
        limits in small_limits(),
    ) {
        let full = Recipe::full(formula_type, budget(limits)).unwrap();
        let best = Recipe::best(formula_type, budget(limits)).unwrap();
        prop_assert!(best.quality() <= full.quality());
        for recipe in [full, best] {
            let formula = recipe.formula().disguised(limits.0, &mut Chance::new(1));
            assert_legal(&formula, formula_type, limits);
            prop_assert!((brute_force(&formula) - recipe.quality()).abs() < 1e-12, "{recipe:?}");
        }
    }

    #[test]
    fn no_full_formula_that_fits_is_harder(
        formula_type in prop_oneof![csp_types(4), csp_types(60), cnf_types(4)],
        constraints in 1..5000u64,
    ) {
        let found = Recipe::full(formula_type, Budget::new(30, constraints, 1000)).unwrap();
        for variables in 4..=30 {
            let price = price(formula_type, variables).unwrap();
            let tuples = |&(member, _): &(Member, f64)| -> u64 {
                (0..member.arity()).map(|taken| u64::from(variables - taken)).product()
            };
            if price.weights.iter().map(tuples).sum::<u64>() <= constraints {
                prop_assert!(found.quality() < price.value + 0.001, "{found:?} against {price:?}");
            }
        }
    }

    #[test]
    fn a_random_formula_is_legal(
        formula_type in prop_oneof![csp_types(3), cnf_types(3)],
        limits in small_limits(),
    ) {
        let formula = random_formula(&formula_type.members(), budget(limits), &mut Chance::new(2));
        assert_legal(&formula, formula_type, limits);
    }
}
