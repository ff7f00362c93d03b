//! The champion: it learns how each rival chooses, and buys the cell that is best after paying.
//!
//! `docs/matrix-strategy.md` describes it. In one game it
//!
//! 1. sums up the matrix in every way that a rival might ([`survey`]);
//! 2. proposes a [`pact`] in the first round, and makes a [`feint`] in the second;
//! 3. in the third, runs a [`search`] for the offers with the best [`prospect`];
//! 4. plays its best reply to what it expects of each [`rival`];
//! 5. reads their choices from the payoffs ([`reveal`]), and learns from them.

mod bidder;
mod blend;
mod concern;
mod draft;
mod feint;
mod measure;
mod noise;
mod outlook;
mod pact;
mod prospect;
mod regard;
mod reveal;
mod rival;
mod rule;
mod scores;
mod search;
mod survey;

use std::cell::Cell;

use gamehall_game::Chance;

use self::bidder::{Bidder, Style};
use self::outlook::Outlook;
use self::pact::Pact;
use self::prospect::{Offers, Prospect};
use self::rival::Rival;
use self::scores::{Odds, dot};
use self::survey::{Past, Survey};
use crate::{MAX_PLAYERS, Offer, Promises, ROUNDS, Tactic, View};

/// The work that one answer may take, in rows of a matrix looked at: so many, and so many passes
/// over the matrix.
const WORK: (usize, usize) = (5_000_000, 4);
/// What settling all doubt about a rival is worth in the first game, in units, and after how many
/// games it is worth half that.
const CURIOSITY: (f64, f64) = (10.0, 8.0);
/// A choice that was expected with this probability teaches too little to be worth an update.
const FOREGONE: f64 = 0.985;

/// A part of the champion that can be left out, to measure what it contributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Learning how the rivals choose.
    Learning,
    /// Rules other than those of the built-in players, and blends.
    Families,
    /// Fitted blends of several rules.
    Blends,
    /// Offers that bind.
    Offers,
    /// Allowing for what one rival makes of an offer to another.
    Interplay,
    /// Offers made in order to learn.
    Curiosity,
    /// Foreseeing the offers of rivals, and hence feints.
    Foresight,
    /// Bait in the second round.
    Feints,
    /// The proposal to play the fair cell.
    Pact,
}

#[derive(Clone, Copy, Default)]
struct Parts {
    missing: Option<Part>,
}

impl Parts {
    fn has(self, part: Part) -> bool {
        self.missing != Some(part)
    }
}

/// The strongest built-in player.
pub struct Champion {
    parts: Parts,
    chance: Chance,
    /// By player; `None` in its own place.
    rivals: Vec<Option<Rival>>,
    bidders: [Bidder; MAX_PLAYERS],
    pact: Pact,
    past: Past,
    survey: Option<Survey>,
    /// The promises as they stood before the latest turn.
    before: Promises,
    /// What it played in this game, and what it expected of the others.
    choice: Option<(usize, [Odds; MAX_PLAYERS])>,
}

impl Champion {
    /// A champion that knows nothing of its rivals yet.
    pub fn new(seed: u64) -> Self {
        Self {
            parts: Parts::default(),
            chance: Chance::new(seed),
            rivals: Vec::new(),
            bidders: Default::default(),
            pact: Pact::default(),
            past: Past::default(),
            survey: None,
            before: Promises::default(),
            choice: None,
        }
    }

    /// A champion that lacks `part`.
    pub fn without(part: Part, seed: u64) -> Self {
        Self { parts: Parts { missing: Some(part) }, ..Self::new(seed) }
    }

    /// The rivals who are expected to change their offers, in the order in which they speak after
    /// the champion. The first list finishes this round, and the second begins the next.
    fn speakers(&self, view: &View) -> [Vec<(usize, Style)>; 2] {
        let players = view.table.players();
        let left = players - 1 - view.turns.saturating_sub(1) % players;
        [1..left + 1, left + 1..players].map(|distances| {
            let rivals = distances.map(|distance| (view.me + distance) % players);
            let styled = rivals.map(|rival| (rival, self.bidders[rival].style()));
            let foreseen = self.parts.has(Part::Foresight);
            styled.filter(|&(_, style)| foreseen && style != Style::Stands).collect()
        })
    }

    /// Calls `think` with the prospect of the present game, in which `later` have yet to speak.
    fn consider<T>(
        &self,
        view: &View,
        later: &[(usize, Style)],
        think: impl FnOnce(&Prospect) -> T,
    ) -> Option<T> {
        let survey = self.survey.as_ref()?;
        let ((at_first, half_life), (work, passes)) = (CURIOSITY, WORK);
        // One outlying payoff inflates the unit, but not what there is to win by knowing more.
        let at_first = (at_first * survey.unit).min(survey.past.stake);
        let curiosity = at_first / (1.0 + survey.past.games as f64 / half_life);
        Some(think(&Prospect {
            survey,
            rivals: &self.rivals,
            bare: &Outlook::new(survey, &Promises::default()),
            promises: view.promises.clone(),
            later,
            budget: view.budget(),
            curiosity: if self.parts.has(Part::Curiosity) { curiosity } else { 0.0 },
            work: &Cell::new(work + passes * survey.table.rows().len()),
        }))
    }

    fn feint(&mut self, view: &View) -> Option<Offers> {
        let [later, earlier] = self.speakers(view);
        if !self.parts.has(Part::Feints) || earlier.iter().all(|&(_, style)| style != Style::Bribes)
        {
            return None;
        }
        let mut chance = Chance::new(self.chance.bits());
        let speakers = [&later[..], &earlier].concat();
        self.consider(view, &later, |prospect| feint::best_feint(prospect, &speakers, &mut chance))
    }

    fn bid(&mut self, view: &View) -> Option<Offers> {
        let ([later, _], mut chance) = (self.speakers(view), Chance::new(self.chance.bits()));
        let plan = self.consider(view, &later, |prospect| match self.parts.has(Part::Interplay) {
            true => search::best_plan(prospect, &mut chance),
            false => search::plain_plan(prospect, 1),
        });
        plan.map(|plan| plan.offers)
    }
}

impl Tactic for Champion {
    fn begin(&mut self, view: &View) {
        let players = view.table.players();
        if self.rivals.len() != players {
            let rival =
                |player| (player != view.me).then(|| Rival::new(player, players, self.parts));
            self.rivals = (0..players).map(rival).collect();
        }
        let survey = self.survey.insert(Survey::new(&view.table, view.me, self.past.clone()));
        self.past = survey.past.clone();
        self.pact.begin(&view.table);
        (self.before, self.choice) = (Promises::default(), None);
    }

    fn offer(&mut self, view: &View) -> Vec<Offer> {
        // An offer that is not passed on moves no one, and may still have to be paid.
        let can_pay = view.relayed && view.budget() > 0 && self.parts.has(Part::Offers);
        let may_be_heard = view.relayed || (self.past.games, view.turns) == (0, 1);
        let offers = match view.round() {
            1 if self.parts.has(Part::Pact) && may_be_heard => Some(self.pact.propose(view)),
            _ if self.pact.part(view).is_some() => Some(self.pact.propose(view)),
            2 if can_pay => self.feint(view),
            ROUNDS if can_pay => self.bid(view),
            _ => None,
        };
        let offers = offers.unwrap_or_default();
        self.before.replace(view.me, &offers);
        offers[..view.table.players()].to_vec()
    }

    fn hear(&mut self, view: &View) {
        self.pact.hear(view);
        if view.round() == ROUNDS {
            let rival = view.speaker;
            self.bidders[rival].learn(&view.table, &self.before, &view.promises, rival);
        }
        self.before.clone_from(&view.promises);
    }

    fn play(&mut self, view: &View) -> usize {
        if let Some(part) = self.pact.part(view) {
            return part;
        }
        self.choice = self.consider(view, &[], |prospect| {
            let outlook = prospect.outlook(view.promises.of(view.me));
            let odds = std::array::from_fn(|player| prospect.forecast(&outlook, player).odds);
            (prospect.best_strategy(&outlook, &odds, 1e-6).0, odds)
        });
        self.choice.map_or(0, |(strategy, _)| strategy)
    }

    fn learn(&mut self, view: &View, payoffs: &[i64]) {
        self.pact.learn(view, payoffs);
        self.past.games += 1;
        let (Some(survey), Some((played, odds))) = (self.survey.take(), self.choice) else {
            return;
        };
        let Some(revealed) = reveal::reveal(view, played, payoffs, &odds) else { return };
        self.past.record(revealed.likeliest);
        if self.parts.has(Part::Learning) {
            let paid = Outlook::new(&survey, &view.promises);
            let bare = Outlook::new(&survey, &Promises::default());
            for ((rival, evidence), odds) in
                self.rivals.iter_mut().zip(&revealed.evidence).zip(odds)
            {
                if let Some(rival) = rival
                    && dot(&odds, evidence) < FOREGONE
                {
                    rival.learn(&paid, &bare, evidence);
                }
            }
        }
    }
}
