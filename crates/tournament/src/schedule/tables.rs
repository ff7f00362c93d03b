//! The tables of one repeat, in each format.

use gamehall_game::Chance;

use crate::{Format, Plan};

/// Each table as positions in [`Plan::entrants`].
pub(super) fn of(plan: &Plan, repeat: u32) -> Box<dyn Iterator<Item = Vec<usize>> + Send> {
    let mut everyone: Vec<usize> = (0..plan.entrants.len()).collect();
    if plan.format != Format::Single {
        everyone.sort_by_key(|&position| &plan.entrants[position].name);
    }
    match plan.format {
        Format::RoundRobin | Format::Single => Box::new(combinations(everyone, plan.seats)),
        Format::Gauntlet => {
            everyone.retain(|&position| position != 0);
            let with_the_first = |others: Vec<usize>| [&[0], &others[..]].concat();
            Box::new(combinations(everyone, plan.seats - 1).map(with_the_first))
        }
        Format::Sampled => Box::new(sampled(plan, repeat, everyone).into_iter()),
    }
}

/// In how many ways `chosen` of `all` can be picked.
pub(super) fn count(all: usize, chosen: usize) -> f64 {
    (0..chosen).fold(1.0, |ways, taken| ways * (all - taken) as f64 / (taken + 1) as f64)
}

/// Every way to pick `chosen` of `items`, in lexicographic order.
fn combinations(items: Vec<usize>, chosen: usize) -> impl Iterator<Item = Vec<usize>> {
    let spare = items.len() - chosen;
    let next = move |picks: &Vec<usize>| {
        let movable = (0..chosen).rfind(|&at| picks[at] < at + spare)?;
        Some(picks[..movable].iter().copied().chain(picks[movable] + 1..).take(chosen).collect())
    };
    std::iter::successors(Some((0..chosen).collect()), next)
        .map(move |picks| picks.iter().map(|&pick| items[pick]).collect())
}

/// Everyone plays in every repeat. Where the last table would be short, entrants fill it with a
/// second appearance, taking turns by a rota, so that no one gets more than one table ahead.
fn sampled(plan: &Plan, repeat: u32, mut rota: Vec<usize>) -> Vec<Vec<usize>> {
    Chance::new(plan.seed.nth("rota", 0)).shuffle(&mut rota);
    let (entrants, seats) = (rota.len(), plan.seats);
    let vacant = entrants.next_multiple_of(seats) - entrants;
    rota.rotate_left((repeat as usize - 1) * vacant % entrants);

    let mut chance = Chance::new(plan.seed.nth("tables", repeat.into()));
    let (twice, once) = rota.split_at_mut(vacant);
    chance.shuffle(once);
    let (last, others) = once.split_at(seats - vacant);
    let mut rest = [others, twice].concat();
    chance.shuffle(&mut rest);
    rest.chunks(seats).map(<[usize]>::to_vec).chain([[last, twice].concat()]).collect()
}
