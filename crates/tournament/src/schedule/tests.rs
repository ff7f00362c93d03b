use std::collections::{BTreeSet, HashSet};

use super::*;

/// Each match as its repeat, its names in seat order and its seed.
fn listed(plan: &Plan) -> Vec<(u32, String, Seed)> {
    plan.fixtures().map(|f| (f.repeat, plan.names(&f.seating).collect(), f.seed)).collect()
}

/// Every format with tables, at every small size.
fn small_plans() -> impl Iterator<Item = Plan> {
    let formats = [Format::RoundRobin, Format::Gauntlet, Format::Sampled];
    let sizes = (2..=5).flat_map(|seats| (seats..=8).map(move |entrants| (seats, entrants)));
    sizes.flat_map(move |(seats, n)| formats.map(|format| Plan::example(format, seats, 2, 0..n)))
}

#[test]
fn a_schedule_has_its_stated_size_and_no_match_twice() {
    for plan in small_plans() {
        let fixtures: Vec<_> = plan.fixtures().collect();
        assert_eq!(fixtures.len() as u64, plan.size());
        assert_eq!(fixtures.iter().map(|f| f.seed).collect::<HashSet<_>>().len(), fixtures.len());
        for Fixture { repeat, seating, .. } in fixtures {
            assert_eq!(seating.iter().collect::<BTreeSet<_>>().len(), plan.seats);
            assert!(plan.counts(repeat, &seating));
        }
    }
}

#[test]
fn everyone_at_a_table_takes_every_seat_once() {
    for plan in small_plans() {
        for table in plan.fixtures().collect::<Vec<_>>().chunks(plan.seats) {
            let everyone: BTreeSet<_> = table[0].seating.iter().collect();
            for seat in 0..plan.seats {
                assert_eq!(everyone, table.iter().map(|f| &f.seating[seat]).collect());
            }
        }
    }
}

#[test]
fn neighbours_change_from_repeat_to_repeat() {
    let seatings = listed(&Plan::example(Format::RoundRobin, 3, 20, 'a'..='c'));
    assert_eq!(seatings.into_iter().map(|(_, names, _)| names).collect::<HashSet<_>>().len(), 6);
}

#[test]
fn a_sample_seats_everyone_in_each_repeat_and_all_equally_often() {
    for (seats, entrants) in (2..=9).flat_map(|seats| (seats..20).map(move |n| (seats, n))) {
        let plan = Plan::example(Format::Sampled, seats, 12, 0..entrants);
        let mut played = vec![0; entrants];
        for repeat in 1..=plan.repeats {
            let before = played.clone();
            tables::of(&plan, repeat).flatten().for_each(|position| played[position] += 1);
            assert!(played.iter().zip(before).all(|(&now, before)| now > before));
            assert!(played.iter().max().unwrap() - played.iter().min().unwrap() <= 1);
        }
    }
}

#[test]
fn a_newcomer_and_the_order_of_the_file_change_no_match_of_the_others() {
    let before = listed(&Plan::example(Format::RoundRobin, 3, 2, "abde".chars()));
    let mut after = listed(&Plan::example(Format::RoundRobin, 3, 2, "edcba".chars()));
    after.retain(|(_, names, _)| !names.contains('c'));
    assert_eq!(before, after);
}

#[test]
fn a_gauntlet_is_the_first_entrants_part_of_the_round_robin() {
    let mut all = listed(&Plan::example(Format::RoundRobin, 3, 2, "cabd".chars()));
    all.retain(|(_, names, _)| names.contains('c'));
    let gauntlet = listed(&Plan::example(Format::Gauntlet, 3, 2, "cabd".chars()));
    assert_eq!(gauntlet, all);
}

#[test]
fn a_single_match_is_seated_in_the_order_of_the_file() {
    let [(1, names, _)] = &listed(&Plan::example(Format::Single, 3, 1, "cab".chars()))[..] else {
        panic!("not one match");
    };
    assert_eq!(names, "cab");
}

#[test]
fn sizes_are_exact_where_they_matter_and_finite_beyond() {
    assert_eq!(size(Format::RoundRobin, 200, 2, 1), 39_800.0);
    assert_eq!(size(Format::RoundRobin, 200, 3, 1), 3_940_200.0);
    assert!(size(Format::RoundRobin, 100_000, 16, u64::MAX).is_finite());
}
