//! Parts of a problem that share no variable, and so can be solved one by one.

use super::clause_list::{ClauseList, Lit};
use super::jagged::Jagged;
use super::problem::Problem;
use super::weight::Weight;

/// Calls `visit` with each connected part of `problem`, the smallest first, and with the numbers
/// that the part's variables have in the whole. A variable that nothing names is in no part.
pub(super) fn for_each<W: Weight>(
    problem: &Problem<W>,
    mut visit: impl FnMut(&Problem<W>, &[u32]),
) {
    let count = problem.variables;
    let roots = roots(problem);
    let root = |variable: usize| roots[variable] as usize;
    let members = Jagged::group(count, (0..count).map(|it| (root(it), it as u32)));
    if count > 1 && members[0].len() == count {
        return visit(problem, &members[0]);
    }

    let factors = problem.factors.iter().zip(0u32..);
    let factors =
        Jagged::group(count, factors.map(|(it, at)| (root(it.variables()[0] as usize), at)));
    let long = problem.long.literals.iter().zip(0u32..);
    let long = Jagged::group(count, long.map(|(it, at)| (root(it[0].variable()), at)));
    let mut parts: Vec<usize> =
        (0..count).filter(|&it| factors[it].len() + long[it].len() > 0).collect();
    parts.sort_by_key(|&part| members[part].len());

    let mut names = vec![0; count];
    for part in parts {
        members[part].iter().zip(0..).for_each(|(&member, name)| names[member as usize] = name);
        let factors = factors[part].iter().map(|&at| problem.factors[at as usize].renamed(&names));
        let mut clauses = ClauseList::default();
        for at in long[part].iter().map(|&at| at as usize) {
            let renamed = |it: &Lit| Lit::new(names[it.variable()] as usize, it.value());
            clauses.push(problem.long.weights[at], problem.long.literals[at].iter().map(renamed));
        }
        let variables = members[part].len();
        visit(&Problem { variables, factors: factors.collect(), long: clauses }, &members[part]);
    }
}

/// For each variable, the lowest one in its part, by union-find.
fn roots<W: Weight>(problem: &Problem<W>) -> Vec<u32> {
    let mut parents: Vec<u32> = (0..problem.variables as u32).collect();
    let mut join = |pair: [u32; 2]| {
        let [a, b] = pair.map(|mut variable| {
            while parents[variable as usize] != variable {
                let grandparent = parents[parents[variable as usize] as usize];
                parents[variable as usize] = grandparent;
                variable = grandparent;
            }
            variable
        });
        parents[a.max(b) as usize] = a.min(b);
    };
    for factor in &problem.factors {
        factor.variables().windows(2).for_each(|pair| join([pair[0], pair[1]]));
    }
    for literals in problem.long.literals.iter() {
        literals
            .windows(2)
            .for_each(|pair| join([pair[0], pair[1]].map(|it| it.variable() as u32)));
    }
    // A parent is never above its child, so it has found its root by the child's turn.
    for variable in 0..parents.len() {
        parents[variable] = parents[parents[variable] as usize];
    }
    parents
}
