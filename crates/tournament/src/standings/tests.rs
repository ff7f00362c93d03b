use gamehall_game::{Chance, Fault, FaultKind, Score};

use super::*;
use crate::schedule::Fixture;
use crate::{Format, Measures, StoredSeat};

/// A score that stands for a fault, with which the seat still has the highest score.
const FAULT: i64 = 1000;

/// The standings once `play` has given each match of `plan` its scores.
fn standings(plan: &Plan, mut play: impl FnMut(&Fixture) -> Vec<i64>) -> Vec<Standing> {
    let mut tally = Tally::new(plan);
    let crash = Fault { kind: FaultKind::Crash, message: String::new(), rule: None };
    for fixture in plan.fixtures() {
        let seat = |(&position, score): (&usize, i64)| StoredSeat {
            entrant: &plan.entrants[position],
            position: Some(position),
            score: Score::whole(score),
            fault: (score == FAULT).then(|| crash.clone()),
            measures: Measures::default(),
        };
        let seats = fixture.seating.iter().zip(play(&fixture)).map(seat).collect();
        let Fixture { repeat, seed, .. } = fixture;
        tally.add(&StoredMatch { id: 0, repeat, seats, replays: 0, counts: true, seed });
    }
    tally.finish().rows
}

fn ranks(rows: &[Standing]) -> Vec<(&str, usize)> {
    rows.iter().map(|row| (row.name.as_str(), row.rank)).collect()
}

#[test]
fn ties_count_half_and_share_a_rank_and_a_fault_is_placed_last() {
    let plan = Plan::example(Format::Single, 5, 1, 'a'..='e');
    let rows = standings(&plan, |_| vec![FAULT, 5, 5, -3, 9]);
    assert_eq!(ranks(&rows), [("e", 1), ("b", 2), ("c", 2), ("d", 4), ("a", 5)]);
    let points: Vec<_> = rows.iter().map(|row| row.points).collect();
    assert_eq!(points, [1.0, 0.625, 0.625, 0.25, 0.0]);
    assert_eq!((rows[4].faults, rows[4].score), (1, 1000.0));
}

#[test]
fn a_windfall_decides_only_when_scores_rank() {
    let margin = [[0, 1, 1], [-1, 0, 500], [-1, -500, 0]];
    let play = |f: &Fixture| [0, 1].map(|at| margin[f.seating[at]][f.seating[1 - at]]).to_vec();
    let mut plan = Plan::example(Format::RoundRobin, 2, 1, 'a'..='c');
    assert_eq!(ranks(&standings(&plan, play)), [("a", 1), ("b", 2), ("c", 3)]);
    plan.rank_by = RankBy::Score;
    assert_eq!(ranks(&standings(&plan, play)), [("b", 1), ("a", 2), ("c", 3)]);
}

#[test]
fn means_compare_exactly_at_any_size() {
    let huge = Score::whole(i64::MAX).billionths() * 99_999_999;
    assert!(Mean::new(huge + 1, 99_999_999) > Mean::new(huge, 99_999_999));
    assert_eq!(Mean::new(-1, 3), Mean::new(-2, 6));
}

#[test]
fn one_table_proves_nothing_and_many_do() {
    let by_position = |f: &Fixture| f.seating.iter().map(|&at| -(at as i64)).collect();
    let few = standings(&Plan::example(Format::RoundRobin, 2, 1, 'a'..='b'), by_position);
    assert!(few.iter().all(|row| (row.best_rank, row.worst_rank) == (1, 2)), "{few:?}");

    let many = standings(&Plan::example(Format::RoundRobin, 2, 30, 'a'..='c'), by_position);
    assert!(many.iter().all(|row| (row.best_rank, row.worst_rank) == (row.rank, row.rank)));
    assert!(many[0].clear_of_next && many[0].low > 0.95 && many[0].high == 1.0, "{many:?}");
}

#[test]
fn equal_scores_throughout_tell_no_one_apart() {
    let mut plan = Plan::example(Format::RoundRobin, 2, 3, 'a'..='c');
    plan.rank_by = RankBy::Score;
    for row in standings(&plan, |_| vec![7, 7]) {
        assert_eq!((row.low, row.high, row.best_rank, row.worst_rank), (7.0, 7.0, 1, 3));
    }
}

/// How often the intervals of the figure and of the rank hold the truth, and their mean width.
///
/// Entrant `i` beats `j` with a chance of `0.5 + step * (j - i)`. Luck falls once for a table, so
/// both its matches end alike: intervals that took them as independent would cover about 83%.
fn coverage(rank_by: RankBy, entrants: usize, repeats: u32, step: f64) -> [f64; 3] {
    const TRIALS: usize = 100;
    let mut plan = Plan::example(Format::RoundRobin, 2, repeats, 0..entrants);
    plan.rank_by = rank_by;
    let mut sums = [0.0; 3];
    for trial in 0..TRIALS as u64 {
        let rows = standings(&plan, |fixture| {
            let (first, second) = (fixture.seating[0], fixture.seating[1]);
            let table = [trial, fixture.repeat.into(), 1 << first | 1 << second];
            let luck = Chance::new(table.iter().fold(0, |all, part| all << 20 | part)).fraction();
            let upset = luck >= 0.5 + step * first.abs_diff(second) as f64;
            if (first < second) != upset { vec![1, 0] } else { vec![0, 1] }
        });
        for row in rows {
            let lead: f64 = (0..entrants).map(|other| other as f64 - row.position as f64).sum();
            let truth = 0.5 + step * lead / (entrants - 1) as f64;
            sums[0] += f64::from((row.low..=row.high).contains(&truth));
            sums[1] += f64::from((row.best_rank..=row.worst_rank).contains(&(row.position + 1)));
            sums[2] += row.high - row.low;
        }
    }
    sums.map(|sum| sum / (TRIALS * entrants) as f64)
}

#[test]
fn intervals_cover_the_truth_and_are_no_wider_than_they_need_be() {
    use RankBy::{Points, Score};
    for (rank_by, entrants, repeats, step) in
        [(Points, 8, 1, 0.06), (Points, 4, 10, 0.001), (Points, 3, 5, 0.24), (Score, 5, 4, 0.05)]
    {
        let [figure, rank, width] = coverage(rank_by, entrants, repeats, step);
        println!("{rank_by}, {entrants} entrants, {repeats} repeats: {figure:.3}, {rank:.3}");
        // A few hundred intervals measure a coverage of 95% to within about 3%.
        assert!(figure > 0.91 && rank > 0.93, "{figure}, {rank}");
        let tables = f64::from(repeats) * (entrants - 1) as f64;
        let of_a_fair_coin = 1.96 / tables.sqrt();
        assert!(width < 1.15 * of_a_fair_coin, "{width}");
    }
}
