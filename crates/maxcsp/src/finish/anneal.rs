//! Simulated annealing.

use gamehall_game::Chance;

use super::budget::Budget;
use super::landscape::{Landscape, Walker};
use super::problem::Solution;
use super::weight::Weight;

/// Improves `best` until `budget` is spent or nothing fails.
pub(super) fn improve<W: Weight>(
    landscape: &Landscape<W>,
    best: &mut Solution<W>,
    budget: &mut Budget,
    chance: &mut Chance,
) {
    let variables = landscape.problem.variables;
    let mut walker = Walker::new(landscape, best);
    let scale =
        (0..variables).map(|it| walker.rise(it).abs().to_f64()).sum::<f64>() / variables as f64;
    let mut sum = 0.0;
    let noise: [f64; 256] = std::array::from_fn(|rank| {
        sum += 1.0 / (256 - rank) as f64;
        sum
    });
    while !budget.is_spent() && best.cost > W::ZERO {
        let temperature = scale * 0.5 * (1.0 - budget.progress());
        for variable in 0..variables {
            if walker.rise(variable) <= W::from_f64(temperature * noise[chance.index(256)]) {
                budget.spend(walker.flip(variable));
            }
        }
        budget.spend(4 * variables as u64);
        if walker.cost() < best.cost {
            walker.save(best);
        }
    }
}
