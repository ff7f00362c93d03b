//! Variable elimination, for formulas of any size that are shaped like a thin tree or band.
//!
//! The costs that name a variable are summed into one table. Its better value for each assignment
//! of its neighbours is noted, which leaves a table on the neighbours alone. Once every variable
//! has gone, the notes give the values in reverse order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::finish::budget::Budget;
use crate::finish::jagged::Jagged;
use crate::finish::problem::{Problem, Solution};
use crate::finish::weight::Weight;

/// The most neighbours that a variable may have when its turn comes.
const WIDEST: usize = 20;

/// The most rows in all the tables together, which bounds the memory.
const MOST_ROWS: u64 = 1 << 25;

/// About the work for one row of a variable's table.
const ROW_WORK: u64 = 10;

/// An optimal solution, unless the tables would be too large or `budget` runs out.
pub(in crate::finish) fn solve<W: Weight>(
    problem: &Problem<W>,
    budget: &mut Budget,
) -> Option<Solution<W>> {
    let scopes = scopes(problem, budget)?;
    let mut turns = vec![0; problem.variables];
    scopes.iter().zip(0u32..).for_each(|(scope, turn)| turns[scope[0] as usize] = turn);
    let first_turn = |variables: &mut dyn Iterator<Item = usize>| {
        variables.map(|variable| turns[variable] as usize).min()
    };
    let factors = problem.factors.iter().zip(0u32..).filter_map(|(factor, at)| {
        Some((first_turn(&mut factor.variables().iter().map(|&it| it as usize))?, at))
    });
    let factors = Jagged::group(problem.variables, factors);
    let long = problem.long.literals.iter().zip(0u32..).filter_map(|(literals, at)| {
        Some((first_turn(&mut literals.iter().map(|it| it.variable()))?, at))
    });
    let long = Jagged::group(problem.variables, long);

    // For each turn, the tables that earlier turns left to it, with their variables.
    let mut inherited: Vec<Vec<(&[u32], Vec<W>)>> = vec![Vec::new(); problem.variables];
    let mut choices = Jagged::default();
    for (turn, scope) in scopes.iter().enumerate() {
        let mut table = Table { scope, costs: vec![W::ZERO; 1 << scope.len()] };
        for factor in factors[turn].iter().map(|&at| &problem.factors[at as usize]) {
            table.add(factor.variables(), |row| factor.cost_in_row(row), budget)?;
        }
        for at in long[turn].iter().map(|&at| at as usize) {
            let (weight, literals) = (problem.long.weights[at], &problem.long.literals[at]);
            let variables: Vec<_> = literals.iter().map(|it| it.variable() as u32).collect();
            let failing =
                literals.iter().rev().fold(0, |row, it| 2 * row + usize::from(!it.value()));
            table.add(&variables, |row| if row == failing { weight } else { W::ZERO }, budget)?;
        }
        for (variables, costs) in std::mem::take(&mut inherited[turn]) {
            table.add(variables, |row| costs[row], budget)?;
        }
        let (rows, neighbours) = (table.costs.as_chunks().0, &scope[1..]);
        choices.push(rows.iter().map(|[if_false, if_true]| if_true < if_false));
        if let Some(heir) = first_turn(&mut neighbours.iter().map(|&it| it as usize)) {
            inherited[heir].push((neighbours, rows.iter().map(|&[a, b]| a.min(b)).collect()));
        }
    }

    let mut values = vec![false; problem.variables];
    for turn in (0..problem.variables).rev() {
        let neighbours = scopes[turn][1..].iter().rev();
        let row = neighbours.fold(0, |row, &it| 2 * row + usize::from(values[it as usize]));
        values[scopes[turn][0] as usize] = choices[turn][row];
    }
    Some(problem.solution(values))
}

/// For each turn, the variable that goes and then its neighbours. The one with fewest goes first.
fn scopes<W: Weight>(problem: &Problem<W>, budget: &mut Budget) -> Option<Jagged<u32>> {
    let mut graph = graph(problem, budget)?;
    let entry = |variable: usize, graph: &[Vec<u32>]| Reverse((graph[variable].len(), variable));
    let mut queue: BinaryHeap<_> = (0..problem.variables).map(|it| entry(it, &graph)).collect();
    let (mut scopes, mut rows) = (Jagged::default(), 0);
    let mut gone = vec![false; problem.variables];
    while let Some(Reverse((degree, variable))) = queue.pop() {
        if gone[variable] || degree != graph[variable].len() {
            continue;
        }
        rows += 2 << degree.min(WIDEST);
        if degree > WIDEST || rows > MOST_ROWS || rows * ROW_WORK > budget.left() {
            return None;
        }
        gone[variable] = true;
        let neighbours = std::mem::take(&mut graph[variable]);
        for &neighbour in &neighbours {
            let list = &mut graph[neighbour as usize];
            list.extend(&neighbours);
            list.retain(|&it| it != neighbour && it as usize != variable);
            list.sort();
            list.dedup();
            budget.spend(100 + 4 * list.len() as u64);
            queue.push(entry(neighbour as usize, &graph));
        }
        scopes.push([variable as u32].into_iter().chain(neighbours));
    }
    Some(scopes)
}

/// For each variable, the others that share a cost with it, in order.
fn graph<W: Weight>(problem: &Problem<W>, budget: &mut Budget) -> Option<Vec<Vec<u32>>> {
    let mut work = 50 * problem.size() as u64;
    for length in problem.long.literals.iter().map(<[_]>::len) {
        work = work.saturating_add(if length > WIDEST { u64::MAX } else { ROW_WORK << length });
    }
    if work >= budget.left() {
        return None;
    }
    let mut graph = vec![Vec::new(); problem.variables];
    let mut join = |variables: &[u32]| {
        for &own in variables {
            graph[own as usize].extend(variables.iter().filter(|&&other| other != own));
        }
    };
    problem.factors.iter().for_each(|factor| join(factor.variables()));
    for literals in problem.long.literals.iter() {
        join(&Vec::from_iter(literals.iter().map(|it| it.variable() as u32)));
    }
    for list in &mut graph {
        list.sort_unstable();
        list.dedup();
    }
    budget.spend(50 * problem.size() as u64);
    Some(graph)
}

/// A cost for each assignment of `scope`, whose first variable is the lowest bit of a row.
struct Table<'a, W> {
    scope: &'a [u32],
    costs: Vec<W>,
}

impl<W: Weight> Table<'_, W> {
    /// Adds the `cost` for each row of some of its `variables`, unless `budget` is spent.
    fn add(
        &mut self,
        variables: &[u32],
        cost: impl Fn(usize) -> W,
        budget: &mut Budget,
    ) -> Option<()> {
        // A step to the next row toggles the bits up to its lowest zero: these, in the other table.
        let mut toggles = [0; WIDEST + 2];
        let mut toggled = 0;
        for (toggle, variable) in toggles.iter_mut().zip(self.scope) {
            toggled |= variables.iter().position(|it| it == variable).map_or(0, |bit| 1 << bit);
            *toggle = toggled;
        }
        let mut other_row = 0;
        for (row, sum) in self.costs.iter_mut().enumerate() {
            *sum += cost(other_row);
            other_row ^= toggles[row.trailing_ones() as usize];
        }
        budget.spend(50 + 2 * self.costs.len() as u64);
        (!budget.is_spent()).then_some(())
    }
}
