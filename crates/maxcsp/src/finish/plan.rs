//! Which solver gets how much of the budget.

use gamehall_game::Chance;

use super::budget::Budget;
use super::landscape::Landscape;
use super::problem::{Problem, Solution};
use super::weight::Weight;
use super::{anneal, components, exact, expectation};

/// Values for `problem`, and whether they are proved optimal.
pub(super) fn solve<W: Weight>(
    problem: &Problem<W>,
    budget: &mut Budget,
    threads: usize,
    chance: &mut Chance,
) -> (Vec<bool>, bool) {
    let (mut values, mut optimal) = (vec![false; problem.variables], true);
    let mut size_left = problem.size() as u128;
    components::for_each(problem, |part, variables| {
        let share = u128::from(budget.left()) * part.size() as u128 / size_left;
        size_left -= part.size() as u128;
        let (solution, proved) =
            budget.lend(share as u64, |budget| solve_part(part, budget, threads, chance));
        variables
            .iter()
            .zip(solution.values)
            .for_each(|(&variable, value)| values[variable as usize] = value);
        optimal &= proved;
    });
    (values, optimal)
}

fn solve_part<W: Weight>(
    part: &Problem<W>,
    budget: &mut Budget,
    threads: usize,
    chance: &mut Chance,
) -> (Solution<W>, bool) {
    if let Some(solution) = exact::without_search(part) {
        return (solution, true);
    }
    let mut best = expectation::solve(part);
    let landscape = Landscape::new(part);
    if let Some(work) = exact::work(part).filter(|&work| work < budget.left() / 2) {
        budget.lend(work / 16, |budget| anneal::improve(&landscape, &mut best, budget, chance));
        if exact::search(part, &mut best, budget, threads) {
            return (best, true);
        }
    }
    budget.lend(10_000_000_000, |budget| anneal::improve(&landscape, &mut best, budget, chance));
    let optimal = best.cost == W::ZERO;
    (best, optimal)
}
