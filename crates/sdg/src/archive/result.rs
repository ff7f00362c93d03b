//! Checking that the game had ended, and ended as the archive says.

use gamehall_game::Seat;

use super::Finding;
use super::checker::Checker;
use crate::market::{Breach, Deed, Standing, rule};
use crate::{Id, Mode, Money};

impl Checker<'_> {
    pub(super) fn result(&self, claimed: &[Standing]) -> Result<(), Finding> {
        self.check_over()?;
        let right = self.ledger.standings();
        let of = |seat| claimed.iter().find(|it| it.account.seat == seat);
        let pairs: Option<Vec<_>> =
            right.iter().map(|it| Some((it, of(it.account.seat)?))).collect();
        let Some(pairs) = pairs.filter(|_| claimed.len() == right.len()) else {
            let reason = format!("the result must list each of the {} seats once", right.len());
            return Err(Finding::new(rule::OBJECTIVE, self.round, None, reason));
        };
        // The most telling fault first: a wrong refund makes for wrong balances, and those for ranks.
        pairs.iter().try_for_each(|(right, claimed)| self.check_refunds(right, claimed))?;
        let facts: [fn(&Standing) -> String; 3] = [
            |it| if it.account.removed { "was removed" } else { "was not removed" }.into(),
            |it| format!("has a balance of {}", it.account.balance),
            |it| format!("has rank {}", it.rank),
        ];
        for fact in facts {
            if let Some((right, claimed)) = pairs.iter().find(|(a, b)| fact(a) != fact(b)) {
                let reason =
                    format!("this player {}, but in the result it {}", fact(right), fact(claimed));
                return Err(Finding::new(rule::OBJECTIVE, self.round, right.account.seat, reason));
            }
        }
        Ok(())
    }

    fn check_over(&self) -> Result<(), Finding> {
        let terms = self.table.terms;
        let next = if terms.mode == Mode::Sync {
            self.next_turn()
        } else {
            self.check_deliveries(self.round)?;
            // Any trading rounds that are left were empty, which is legal if nothing is owed.
            if self.round < terms.max_turns {
                return self.check_deliveries(self.round + 1);
            }
            terms.invited(self.round + 1, &self.ledger).first().map(|seat| (self.round + 1, seat))
        };
        let Some((round, seat)) = next else { return Ok(()) };
        if !terms.is_wind_down(round) {
            let reason = "the result comes before this player has had its turn";
            return Err(Finding::new(rule::TURNS, round, seat, reason));
        }
        let debts = [Deed::DeliverF, Deed::DeliverR].map(|it| self.ledger.debts(seat, it).next());
        let id = debts.into_iter().flatten().next().map(|(_, id)| id);
        let reason = "the result comes while this player still owes a delivery";
        Err(Finding { round, seat: Some(seat), breach: Breach::new(rule::WIND_DOWN, id, reason) })
    }

    /// Finds a balance that is wrong by just one refund, or by all that concern it.
    fn check_refunds(&self, right: &Standing, claimed: &Standing) -> Result<(), Finding> {
        let (seat, balance) = (right.account.seat, right.account.balance);
        let without = |amount| amount != Money::ZERO && balance - amount == claimed.account.balance;
        let net = self.refunds(seat).fold(Money::ZERO, |sum, (_, amount)| sum + amount);
        let Some((id, _)) = self.refunds(seat).find(|&(_, it)| without(it) || without(net)) else {
            return Ok(());
        };
        let reason = format!(
            "a removed seller refunds each buyer, which makes this balance {balance}; the result \
             says {}",
            claimed.account.balance
        );
        let breach = Breach::new(rule::AFTER_REMOVAL, id, reason);
        Err(Finding { round: self.round, seat: Some(seat), breach })
    }

    /// The refunds that `seat` got, and as negative amounts those that it gave.
    fn refunds(&self, seat: Seat) -> impl Iterator<Item = (Id, Money)> {
        self.refunded.iter().filter_map(move |it| match it.offer.price {
            price if it.buyer == seat => Some((it.offer.id, price)),
            price if it.offer.seller == seat => Some((it.offer.id, Money::ZERO - price)),
            _ => None,
        })
    }
}
