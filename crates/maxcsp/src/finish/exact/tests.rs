//! Each search, with each set of vector instructions, against a scalar loop.

use gamehall_game::Chance;

use super::*;
use crate::Formula;
use crate::finish::samples;

type Search<W> = fn(&Problem<W>, &mut Solution<W>, &mut Budget, usize, Instructions) -> bool;

fn from_all_false<W: Weight>(problem: &Problem<W>) -> Solution<W> {
    problem.solution(vec![false; problem.variables])
}

fn least_cost<W: Weight>(problem: &Problem<W>) -> W {
    let values = |bits: u32| (0..problem.variables).map(|place| bits >> place & 1 == 1).collect();
    (0..1 << problem.variables).map(|bits| problem.solution(values(bits)).cost).min().unwrap()
}

fn assert_finds<W: Weight>(search: Search<W>, problem: &Problem<W>, least: W) {
    let mut found = Vec::new();
    for instructions in Instructions::available() {
        for threads in [1, 3] {
            let mut best = from_all_false(problem);
            assert!(search(problem, &mut best, &mut Budget::work(u64::MAX), threads, instructions));
            assert_eq!(best.cost, least, "{instructions:?} on {problem:?}");
            assert_eq!(best, problem.solution(best.values.clone()));
            found.push(best);
        }
    }
    assert!(found.iter().all(|best| *best == found[0]), "ties are broken alike");
}

/// Weights from 1 up to those that fill `W`, with relations that are mixed, even or one-sided.
fn check_every_search<W: Weight>() {
    let all = Vec::from_iter(0..=255);
    let families: [&[u8]; 5] = [&all, &[22], &[126, 24], &[105, 150], &[0b1010_1010, 128]];
    for seed in 0..30 {
        let mut chance = Chance::new(seed as u64);
        let (variables, count) = (10 + seed % 7, 70);
        let fullest = u64::try_from(W::CAPACITY / count as u128).unwrap_or(u64::MAX);
        let heaviest = if seed % 3 == 0 { 1 } else { fullest };
        let formula =
            samples::constraints(&mut chance, variables, count, heaviest, families[seed % 5]);
        let problem = samples::problem::<W>(&formula);
        let least = least_cost(&problem);
        assert_finds(split::solve, &problem, least);
        assert_finds(branch::solve, &problem, least);

        let formula =
            samples::clauses(&mut chance, 1 + seed % 13, count, heaviest, &[1, 2, 4, 5, 7]);
        let problem = samples::problem::<W>(&formula);
        assert_finds(branch::solve, &problem, least_cost(&problem));
    }
}

#[test]
fn narrow_lanes_match_the_scalar_loop() {
    check_every_search::<i32>();
}

#[test]
fn wide_lanes_match_the_scalar_loop() {
    check_every_search::<i64>();
    check_every_search::<i128>();
}

#[test]
fn the_searches_agree_past_the_reach_of_the_scalar_loop() {
    for (seed, relations) in
        [&[22][..], &[22, 24, 104, 129, 150], &[127, 254]].into_iter().enumerate()
    {
        let formula =
            samples::constraints(&mut Chance::new(seed as u64), 20 + seed, 150, 100, relations);
        let problem = samples::problem::<i32>(&formula);
        let mut best = from_all_false(&problem);
        assert!(branch::solve(
            &problem,
            &mut best,
            &mut Budget::work(u64::MAX),
            1,
            Instructions::widest()
        ));
        assert_finds(split::solve, &problem, best.cost);
    }
}

#[test]
fn the_whole_capacity_on_the_inner_variables_does_not_overflow() {
    for relation in [128, 127, 150, 232] {
        let Formula::Csp(mut constraints) =
            samples::constraints(&mut Chance::new(1), 12, 40, 1, &[22])
        else {
            unreachable!()
        };
        for vars in [[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 11, 12]] {
            let weight = (i32::CAPACITY as u64 - 40) / 4;
            constraints.push(crate::Constraint {
                weight,
                relation: crate::Relation(relation),
                vars,
            });
        }
        let problem = samples::problem::<i32>(&Formula::Csp(constraints));
        assert_finds(split::solve, &problem, least_cost(&problem));
    }
}

#[test]
fn a_search_that_is_cut_short_proves_nothing() {
    let problem =
        samples::problem::<i32>(&samples::constraints(&mut Chance::new(1), 24, 300, 100, &[22]));
    for search in [split::solve, branch::solve] {
        let mut best = from_all_false(&problem);
        assert!(!search(&problem, &mut best, &mut Budget::work(2000), 1, Instructions::widest()));
    }
}

#[test]
fn elimination_matches_the_scalar_loop() {
    for seed in 0..200 {
        let problem = samples::problem::<i128>(&samples::any(&mut Chance::new(seed), 11));
        let solution = eliminate(&problem, &mut Budget::work(u64::MAX)).unwrap();
        assert_eq!(solution.cost, least_cost(&problem), "{seed}");
    }
}
