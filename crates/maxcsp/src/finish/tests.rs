use super::landscape::{Landscape, Walker};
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
fn a_walker_keeps_track_of_its_cost() {
    for seed in 0..200 {
        let mut chance = Chance::new(seed);
        let problem = samples::problem::<i128>(&samples::any(&mut chance, 12));
        let landscape = Landscape::new(&problem);
        let mut place =
            problem.solution((0..problem.variables).map(|_| chance.below(2) == 0).collect());
        let mut walker = Walker::new(&landscape, &place);
        for _ in 0..5 * problem.variables {
            walker.flip(chance.index(problem.variables));
            walker.save(&mut place);
            assert_eq!(place, problem.solution(place.values.clone()), "{seed}");
        }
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
