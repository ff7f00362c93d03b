//! Solvers that prove their solution optimal, and the choice among them.

mod branch;
mod polynomial;
mod split;
mod tasks;
#[cfg(test)]
mod tests;
mod vector;

use self::polynomial::Cubic;
pub(super) use self::vector::Instructions;
use super::budget::Budget;
use super::expectation;
use super::problem::{Problem, Solution};
use super::weight::Weight;

/// Up to here, one table of every assignment's cost is quickest.
const MOST_TABULATED: usize = 15;

/// Less work than this is done before another thread has started.
const WORK_FOR_THREADS: u64 = 300_000;

/// An optimal solution, if the problem is tiny or so regular that it needs no search.
pub(super) fn without_search<W: Weight>(problem: &Problem<W>) -> Option<Solution<W>> {
    let variables = problem.variables;
    let may_be_symmetric = variables <= 256 && polynomial::pairs(variables) <= problem.size();
    if !problem.is_cubic() || variables > MOST_TABULATED && !may_be_symmetric {
        return None;
    }
    let cost = Cubic::new(problem, &Vec::from_iter(0..variables as u32));
    if variables > MOST_TABULATED {
        // Where only the count of true variables matters, the best count is all there is to find.
        return cost.is_symmetric().then(|| expectation::solve(problem));
    }
    let mut table = polynomial::table(cost.lower.linear.len());
    let bits = Instructions::widest().run(
        #[inline(always)]
        || {
            polynomial::tabulate_cubic(&cost.lower, &cost.triples, &mut table);
            vector::position(&table, vector::least(&table))
        },
    );
    Some(problem.solution((0..variables).map(|variable| bits >> variable & 1 == 1).collect()))
}

/// About how much work an exhaustive search takes at most, if the problem is small enough for one.
pub(super) fn work<W: Weight>(problem: &Problem<W>) -> Option<u64> {
    if can_split(problem) {
        Some(split::work(problem.variables))
    } else {
        (problem.variables <= branch::MOST_VARIABLES).then(|| branch::work(problem))
    }
}

fn can_split<W: Weight>(problem: &Problem<W>) -> bool {
    problem.is_cubic() && split::VARIABLES.contains(&problem.variables)
}

/// Improves `best` by exhaustive search, and says whether it is now proved optimal.
pub(super) fn search<W: Weight>(
    problem: &Problem<W>,
    best: &mut Solution<W>,
    budget: &mut Budget,
    threads: usize,
) -> bool {
    let Some(work) = work(problem) else { return false };
    let threads = if work < WORK_FOR_THREADS { 1 } else { threads };
    let instructions = Instructions::widest();
    if can_split(problem) {
        split::solve(problem, best, budget, threads, instructions)
    } else {
        branch::solve(problem, best, budget, threads, instructions)
    }
}
