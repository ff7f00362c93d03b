//! What the rules refuse.

use gamehall_game::FaultKind;

use crate::MAX_ID;

/// Why an action is refused. Players and strategies are given by their numbers, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message says what it and its fields mean")]
pub enum Violation {
    #[error("`{prompt}` is answered with `{answer}`")]
    WrongKind { prompt: &'static str, answer: char },
    #[error("an identification is one line of at most {MAX_ID} characters")]
    Identification,
    #[error("a `C` line has one pair for each of the {players} players, but this has {pairs}")]
    Pairs { pairs: usize, players: usize },
    #[error("the amount for player {payee} is negative")]
    Negative { payee: usize },
    #[error("the offer to player {payee} must name one of its strategies, 1 to {strategies}")]
    OfferedStrategy { payee: usize, strategies: usize },
    #[error("the amounts together exceed the payer's balance of {balance}")]
    Overdrawn { balance: i64 },
    #[error("this player's strategies are 1 to {strategies}")]
    PlayedStrategy { strategies: usize },
}

impl gamehall_game::Violation for Violation {
    fn kind(&self) -> FaultKind {
        match self {
            Self::Identification | Self::Pairs { .. } => FaultKind::Malformed,
            _ => FaultKind::Illegal,
        }
    }
}

pub(crate) fn check_id(id: &str) -> Result<(), Violation> {
    if id.chars().count() > MAX_ID || id.contains(['\n', '\0']) {
        return Err(Violation::Identification);
    }
    Ok(())
}

/// Checks the offers of `payer`, who began the game with `balance`, against a table's `shape`.
pub(crate) fn check_offers(
    offers: &[crate::Offer],
    payer: usize,
    balance: i64,
    shape: &[usize],
) -> Result<(), Violation> {
    let mut total: i64 = 0;
    for (index, (offer, &strategies)) in offers.iter().zip(shape).enumerate() {
        let payee = index + 1;
        if index == payer || offer.amount == 0 {
            continue;
        }
        if offer.amount < 0 {
            return Err(Violation::Negative { payee });
        }
        if !(1..=strategies as i64).contains(&offer.number) {
            return Err(Violation::OfferedStrategy { payee, strategies });
        }
        total = total.saturating_add(offer.amount);
    }
    if total > balance.max(0) {
        return Err(Violation::Overdrawn { balance });
    }
    Ok(())
}
