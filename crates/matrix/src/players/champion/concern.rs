//! What a player cares about in a row of payoffs.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Concern {
    Own,
    Total,
    /// The others' average.
    Others,
    /// The champion's payoff.
    Champion,
    /// Its lead over the others' average.
    Lead,
    /// Its lead over the best of the others.
    Margin,
    Poorest,
    /// The gap between the richest and the poorest.
    Inequality,
    /// How far the others are ahead of it on average, counting those behind as level.
    Envy,
    /// The payoff of the player in the next seat.
    Neighbour,
}

pub(super) const CONCERNS: usize = Concern::ALL.len();

impl Concern {
    pub(super) const ALL: [Self; 10] = {
        use Concern::*;
        [Own, Total, Others, Champion, Lead, Margin, Poorest, Inequality, Envy, Neighbour]
    };

    /// What `row` is worth to `player` under each concern, in the order of [`Concern::ALL`].
    pub(super) fn worths(row: &[i32], player: usize, champion: usize) -> [f64; CONCERNS] {
        let own = row[player];
        let (mut others, mut envy, mut lowest, mut highest) = (0, 0, i32::MAX, i32::MIN);
        for &payoff in row[..player].iter().chain(&row[player + 1..]) {
            others += i64::from(payoff);
            envy += i64::from((payoff - own).max(0));
            (lowest, highest) = (lowest.min(payoff), highest.max(payoff));
        }
        let (poorest, richest) = (lowest.min(own), highest.max(own));
        let average = |sum: i64| sum as f64 / (row.len() - 1) as f64;
        [
            own.into(),
            (others + i64::from(own)) as f64,
            average(others),
            row[champion].into(),
            f64::from(own) - average(others),
            (own - highest).into(),
            poorest.into(),
            (richest - poorest).into(),
            average(envy),
            (*row.get(player + 1).unwrap_or(&row[0])).into(),
        ]
    }
}
