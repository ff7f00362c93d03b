use super::*;
use crate::{Constraint, Relation};

#[test]
fn exact_optima_match_brute_force() {
    for seed in 0..400 {
        let formula = samples::any(&mut Chance::new(seed), if seed % 8 == 0 { 17 } else { 11 });
        let finish = Finisher::exact().finish(&formula);
        assert_eq!(
            (finish.tally.satisfied, finish.optimal),
            (samples::optimum(&formula), true),
            "{seed}"
        );
    }
}

#[test]
fn no_finisher_falls_below_the_average_at_the_best_count() {
    for seed in 0..300 {
        let formula = samples::any(&mut Chance::new(seed), 11);
        let mut by_count = vec![(0, 0); 12];
        for (count, satisfied) in samples::outcomes(&formula) {
            by_count[count] = (by_count[count].0 + satisfied, by_count[count].1 + 1);
        }
        let optimum = samples::optimum(&formula);
        for finisher in
            [Finisher::expectation(), Finisher::for_work(0), Finisher::for_time(Duration::ZERO)]
        {
            let Finish { tally, optimal, .. } = finisher.finish(&formula);
            // Expectations are floats, which cannot tell huge weights apart to the last unit.
            let reached = tally.satisfied + (tally.total >> 45);
            assert!(
                by_count.iter().all(|&(sum, assignments)| reached * assignments >= sum),
                "{seed}"
            );
            assert!(!optimal || tally.satisfied == optimum, "{seed}");
        }
    }
}

#[test]
fn expectation_satisfies_clauses_longer_than_it_judges() {
    let all = |value| (1..=300).map(move |variable| Literal::new(variable, value));
    let formula = Formula::Cnf([(1, all(true)), (1, all(false))].into_iter().collect());
    assert_eq!(Finisher::expectation().finish(&formula).tally.satisfied, 2);
}

#[test]
fn a_long_band_is_proved_by_elimination() {
    // Around a ring of odd length, neighbours cannot all differ; the lightest pair gives way.
    let differ = |at: u32| Constraint {
        weight: 5 + u64::from(at.abs_diff(700)),
        relation: Relation(0b0110_0110),
        vars: [1 + at, 1 + (at + 1) % 2001, 1 + (at + 2) % 2001],
    };
    let finish = Finisher::exact().finish(&Formula::Csp((0..2001).map(differ).collect()));
    assert_eq!((finish.tally.total - finish.tally.satisfied, finish.optimal), (5, true));
}

#[test]
fn annealing_reaches_the_proved_optimum() {
    let formula = samples::constraints(&mut Chance::new(1), 30, 300, 100, &[22, 150, 127]);
    let problem = samples::problem::<i32>(&formula);
    let mut best = expectation::solve(&problem);
    anneal::improve(&problem, &mut best, &mut Budget::work(3_000_000), 2, &mut Chance::new(1));
    let tally = formula.tally(&Assignment::from_values(best.values)).unwrap();
    assert_eq!(tally, Finisher::exact().finish(&formula).tally);
}

#[test]
fn a_formula_that_can_be_satisfied_needs_no_other_proof() {
    let formula = samples::clauses(&mut Chance::new(1), 400, 1600, 100, &[3, 4, 4, 7]);
    for finisher in [Finisher::exact(), Finisher::for_time(Duration::MAX)] {
        let finish = finisher.finish(&formula);
        assert_eq!((finish.tally.satisfied, finish.optimal), (finish.tally.total, true));
    }
}

#[test]
fn a_full_formula_is_proved_by_its_symmetry() {
    let triples = (1..=60).flat_map(|a| (1..a).flat_map(move |b| (1..b).map(move |c| [a, b, c])));
    let formula = Formula::Csp(
        triples.map(|vars| Constraint { weight: 1, relation: Relation(22), vars }).collect(),
    );
    let finish = Finisher::for_work(0).finish(&formula);
    assert_eq!((finish.tally.satisfied, finish.optimal), (20 * (40 * 39 / 2), true));
}

#[test]
fn parts_that_share_no_variable_are_proved_one_by_one() {
    let (mut whole, mut optimum) = (Vec::new(), 0);
    for part in 0..40 {
        let formula =
            samples::constraints(&mut Chance::new(u64::from(part)), 10, 60, 100, &[22, 105, 24]);
        optimum += samples::optimum(&formula);
        let Formula::Csp(constraints) = formula else { unreachable!() };
        whole.extend(
            constraints
                .iter()
                .map(|it| Constraint { vars: it.vars.map(|name| name * 1000 + part), ..*it }),
        );
    }
    let finish = Finisher::exact().finish(&Formula::Csp(whole));
    assert_eq!((finish.tally.satisfied, finish.optimal), (optimum, true));
}

#[test]
fn a_budget_of_work_repeats_from_its_seed() {
    let formula = samples::constraints(&mut Chance::new(1), 300, 2000, 100, &[22, 105, 24]);
    let finish = |seed| Finisher::for_work(1_000_000).seed(seed).finish(&formula);
    assert_eq!(finish(1), finish(1));
    assert_ne!(finish(1).assignment, finish(2).assignment);
    assert!(!finish(1).optimal);
    assert!(finish(1).tally.satisfied > Finisher::expectation().finish(&formula).tally.satisfied);
}

#[test]
fn an_empty_formula_is_finished() {
    let finish = Finisher::exact().finish(&Formula::Csp(Vec::new()));
    assert_eq!(
        finish,
        Finish { assignment: Assignment::default(), tally: Tally::default(), optimal: true }
    );
}
