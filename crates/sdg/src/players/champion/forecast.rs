//! What an offer will bring the champion before its next turn.
//!
//! An offer goes down the table. Each rival may buy it, or else may buy nothing at all and so have
//! to re-offer it, which makes that rival its seller. If it comes back, the champion may buy it.
//! Only the ranking counts, so a rival's gain is the champion's loss, and most of all the leader's.

use gamehall_game::Seat;
use gamehall_maxcsp::FormulaType;

use super::appraisal::Appraisal;
use super::demand::Theory;
use super::rivals::Rival;
use super::skill::Mood;
use crate::{Mode, Money, Terms};

/// A course of events that is less likely than this is not followed.
const UNLIKELY: f64 = 0.002;
/// A rival this far behind the leader counts a quarter as much.
const FAR_BEHIND: f64 = 1.0;
/// Prices are tried this far to either side of what a rival will just pay.
const HAIR: f64 = 1e-6;
/// Prices are tried around so many likely tastes of so many rivals.
const AIMED_AT: usize = 3;

/// A seller or buyer: the champion, or the rival with this place in the order of play.
pub(super) type Party = Option<usize>;

/// A type, with the quality to expect in a deal with each rival.
#[derive(Clone)]
pub(super) struct Prospect {
    pub(super) appraisal: Appraisal,
    /// What the champion gets when it buys from that rival, and pays when it sells to it.
    qualities: Vec<(f64, f64)>,
}

impl Prospect {
    /// What an offer at `price` loses if the best finisher among the rivals buys it.
    pub(super) fn exposure(&self, price: Money) -> f64 {
        self.qualities.iter().map(|(_, paid)| paid - price.to_f64()).fold(0.0, f64::max)
    }
}

/// One rival's next turn.
struct Outlook<'a> {
    rival: &'a Rival,
    /// How much its gain counts against the champion. These sum to 1.
    threat: f64,
    /// Whether it has a turn left in which to trade.
    will_trade: bool,
    leanings: Vec<Leaning>,
    /// The chance that it buys nothing.
    idle: f64,
}

/// A theory of a rival, and what follows from it for the store as planned.
struct Leaning {
    theory: Theory,
    /// How many offers the rival will find that it wants.
    wanted: f64,
    /// The greatest surplus among them.
    best: f64,
    /// The chance that the theory holds and that a wanted offer is bought: any, and the best.
    buys: [f64; 2],
}

impl Outlook<'_> {
    /// The theories under which it wants an offer, each with the surplus.
    fn wanting(&self, appraisal: &Appraisal, price: f64) -> impl Iterator<Item = (&Leaning, f64)> {
        let leanings = if self.will_trade { &self.leanings[..] } else { &[] };
        leanings.iter().filter_map(move |it| Some((it, it.theory.taste.surplus(appraisal, price)?)))
    }

    fn buys(&self, appraisal: &Appraisal, price: f64) -> f64 {
        self.wanting(appraisal, price)
            .map(|(it, surplus)| it.buys[usize::from(surplus >= it.best)])
            .sum()
    }

    /// The chance that it re-offers what it has not bought. Unless it must, it takes only what
    /// seems to pay.
    fn takes_over(&self, seems_to_pay: bool) -> f64 {
        let [idle, buying] = self.rival.takes_over;
        let by_choice = if seems_to_pay { (1.0 - self.idle) * buying } else { 0.0 };
        if self.will_trade { self.idle * idle + by_choice } else { 0.0 }
    }
}

pub(super) struct Forecast<'a> {
    outlooks: Vec<Outlook<'a>>,
    mindec: f64,
    /// Whether the champion has another turn in which to buy.
    comes_back: bool,
}

impl<'a> Forecast<'a> {
    /// For an empty store. `standings` are the rivals' accounts with their open contracts settled.
    pub(super) fn new(
        seat: Seat,
        rivals: &'a [Rival],
        standings: &[f64],
        round: u32,
        terms: Terms,
    ) -> Self {
        let comes_back = round < terms.max_turns;
        let lead = standings.iter().copied().fold(f64::MIN, f64::max);
        let threat = |standing: &f64| {
            let distance = 1.0 + (lead - standing) / FAR_BEHIND;
            1.0 / (distance * distance)
        };
        let threats: f64 = standings.iter().map(threat).sum();
        let outlook = |(rival, standing): (&'a Rival, &f64)| {
            let leaning = |theory: Theory| Leaning {
                theory,
                wanted: 0.0,
                best: 0.0,
                buys: [theory.buys(1.0, true); 2],
            };
            Outlook {
                rival,
                threat: threat(standing) / threats,
                will_trade: comes_back || terms.mode == Mode::Sync && rival.seat > seat,
                leanings: rival.demand.theories().into_iter().map(leaning).collect(),
                idle: 1.0,
            }
        };
        Self {
            outlooks: rivals.iter().zip(standings).map(outlook).collect(),
            mindec: terms.mindec.to_f64(),
            comes_back,
        }
    }

    pub(super) fn party(&self, seat: Seat) -> Party {
        self.outlooks.iter().position(|outlook| outlook.rival.seat == seat)
    }

    pub(super) fn prospect(
        &self,
        kind: &FormulaType,
        appraisal: Appraisal,
        mood: Mood,
    ) -> Prospect {
        let qualities = self.outlooks.iter().map(|Outlook { rival, .. }| {
            let supplied = rival.supplies.expect(kind, appraisal.supplies(), mood);
            (supplied, rival.finishes.expect(kind, appraisal.finishes(), mood))
        });
        Prospect { appraisal, qualities: qualities.collect() }
    }

    /// What a sale is worth to the champion.
    pub(super) fn sale(&self, prospect: &Prospect, seller: Party, buyer: Party, price: f64) -> f64 {
        let cost = prospect.appraisal.cost;
        let supplied = seller.map_or(cost, |rival| prospect.qualities[rival].0);
        let missed = buyer.map_or(0.0, |rival| cost - prospect.qualities[rival].1);
        let stake = |party: Party| party.map_or(1.0, |rival| -self.outlooks[rival].threat);
        (supplied - missed - price) * (stake(buyer) - stake(seller))
    }

    /// What an offer in the store is worth to the champion.
    pub(super) fn offer(&self, prospect: &Prospect, seller: Party, price: f64) -> f64 {
        self.onwards(0, 1.0, prospect, seller, price)
    }

    /// The worth of an offer that reaches the rival at `place`, times the `chance` that it does.
    fn onwards(
        &self,
        place: usize,
        chance: f64,
        prospect: &Prospect,
        seller: Party,
        price: f64,
    ) -> f64 {
        if chance < UNLIKELY {
            return 0.0;
        }
        let Some(outlook) = self.outlooks.get(place) else {
            let may_buy = self.comes_back && seller.is_some();
            return if may_buy {
                chance * self.sale(prospect, seller, None, price).max(0.0)
            } else {
                0.0
            };
        };
        if seller == Some(place) {
            return self.onwards(place + 1, chance, prospect, seller, price);
        }
        let (sold, lower) =
            (chance * outlook.buys(&prospect.appraisal, price), price - self.mindec);
        let takes_over =
            if lower > -1e-10 { outlook.takes_over(lower > prospect.appraisal.full) } else { 0.0 };
        sold * self.sale(prospect, seller, Some(place), price)
            + self.onwards(place + 1, (chance - sold) * takes_over, prospect, Some(place), lower)
            + self.onwards(place + 1, (chance - sold) * (1.0 - takes_over), prospect, seller, price)
    }

    /// Calls `visit` for each rival whom an offer may reach, with that chance and its likely price.
    fn follow(
        &self,
        appraisal: &Appraisal,
        seller: Party,
        mut price: f64,
        mut visit: impl FnMut(usize, f64, f64),
    ) {
        let mut chance = 1.0;
        for (place, outlook) in
            self.outlooks.iter().enumerate().filter(|(it, _)| seller != Some(*it))
        {
            visit(place, chance, price);
            chance *= 1.0 - outlook.buys(appraisal, price);
            if outlook.takes_over(false) > 0.5 && price >= self.mindec {
                price -= self.mindec;
            }
        }
    }

    /// Puts an offer in the planned store.
    pub(super) fn list(&mut self, appraisal: &Appraisal, seller: Party, price: f64) {
        let mut reached = Vec::new();
        self.follow(appraisal, seller, price, |place, chance, price| {
            reached.push((place, chance, price))
        });
        for (place, chance, price) in reached {
            let outlook = &mut self.outlooks[place];
            for leaning in &mut outlook.leanings {
                let Some(surplus) = leaning.theory.taste.surplus(appraisal, price) else {
                    continue;
                };
                outlook.idle -= leaning.tempted(chance);
                leaning.wanted += chance;
                leaning.best = leaning.best.max(if chance > 0.5 { surplus } else { 0.0 });
                leaning.buys =
                    [false, true].map(|is_best| leaning.theory.buys(leaning.wanted, is_best));
            }
        }
    }

    /// For each rival, what `worth` gains if that rival buys something rather than nothing.
    pub(super) fn stakes(&mut self, worth: impl Fn(&Self) -> f64) -> Vec<f64> {
        let places = 0..self.outlooks.len().min(AIMED_AT);
        let stake = |place: usize| {
            let idle = std::mem::replace(&mut self.outlooks[place].idle, 0.0);
            let if_buying = worth(self);
            self.outlooks[place].idle = 1.0;
            let if_idle = worth(self);
            self.outlooks[place].idle = idle;
            if_buying - if_idle
        };
        places.map(stake).collect()
    }

    /// What a new offer does for the rest of the store, by tempting rivals away from re-offering.
    pub(super) fn diversion(&self, stakes: &[f64], appraisal: &Appraisal, price: f64) -> f64 {
        let mut worth = 0.0;
        self.follow(appraisal, None, price, |place, chance, price| {
            let tempted =
                self.outlooks[place].wanting(appraisal, price).map(|(it, _)| it.tempted(chance));
            worth += stakes.get(place).map_or(0.0, |stake| stake * tempted.sum::<f64>());
        });
        worth
    }

    /// The prices at which an offer's fate may change, so that the best price is among them.
    pub(super) fn telling_prices(&self, appraisal: &Appraisal) -> Vec<f64> {
        // At the last of these it comes back for nothing, if no one buys it.
        let mut prices =
            vec![appraisal.cost, self.mindec, self.mindec * self.outlooks.len() as f64];
        for (place, outlook) in self.outlooks.iter().enumerate().take(AIMED_AT) {
            for leaning in outlook.leanings.iter().take(AIMED_AT) {
                let limit = leaning.theory.taste.limit(appraisal);
                let lowered = limit + self.mindec * place as f64;
                prices.extend([limit - HAIR, limit + HAIR, lowered - HAIR, lowered + HAIR]);
            }
        }
        prices.retain(|price| (0.0..=1.0).contains(price));
        prices.sort_by(|a, b| b.total_cmp(a));
        prices.dedup();
        prices
    }
}

impl Leaning {
    /// How much likelier a purchase becomes if one more wanted offer arrives with this chance.
    fn tempted(&self, chance: f64) -> f64 {
        chance.min(1.0 - self.wanted).max(0.0) * self.theory.buys_any()
    }
}
