//! The bookkeeping that turns a way of playing into a [`Player`].

use std::sync::Arc;

use gamehall_game::{Player, Seat};

use crate::violation::check_id;
use crate::{Action, Event, Matrix, Offer, Promises, Table, Violation};

/// What one player knows of the game being played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct View {
    /// Its own place, counted from 0.
    pub me: usize,
    /// Its balance at the start of the game.
    pub balance: i64,
    /// The matrix.
    pub table: Arc<Table>,
    /// Its own offers, and those that it has been told of.
    pub promises: Promises,
    /// How many turns of negotiation have been announced.
    pub turns: usize,
    /// The player last announced.
    pub speaker: usize,
    /// Whether offers have been passed on in this match.
    pub relayed: bool,
}

impl View {
    /// The round of negotiation, counted from 1.
    pub fn round(&self) -> usize {
        self.turns.div_ceil(self.table.players())
    }

    /// The most that its offers may add up to.
    pub fn budget(&self) -> i64 {
        self.balance.max(0)
    }
}

/// A way of playing the Matrix.
pub trait Tactic {
    /// Sees a new matrix.
    fn begin(&mut self, _view: &View) {}

    /// Makes its offers, by payee. Those left out at the end are `0 0`.
    fn offer(&mut self, _view: &View) -> Vec<Offer> {
        Vec::new()
    }

    /// Hears the offers of another player, the [speaker](View::speaker). They are in `view`.
    fn hear(&mut self, _view: &View) {}

    /// Chooses its strategy, counted from 0.
    fn play(&mut self, view: &View) -> usize;

    /// Sees every player's payoff for the game.
    fn learn(&mut self, _view: &View, _payoffs: &[i64]) {}
}

/// A [`Tactic`] in a seat.
pub struct Seated<T> {
    tactic: T,
    id: &'static str,
    me: usize,
    balance: i64,
    relayed: bool,
    choosing: bool,
    /// `None` between games, and if a server shows a matrix without this seat in it.
    view: Option<View>,
}

impl<T: Tactic + 'static> Seated<T> {
    /// A player in `seat` that identifies itself as `id`.
    pub fn boxed(seat: Seat, id: &'static str, tactic: T) -> Box<dyn Player<Matrix>> {
        let me = seat.index();
        Box::new(Self { tactic, id, me, balance: 0, relayed: false, choosing: false, view: None })
    }
}

impl<T: Tactic> Player<Matrix> for Seated<T> {
    fn observe(&mut self, event: &Event) {
        match (event, &mut self.view) {
            (Event::Balance(balance), _) => self.balance = *balance,
            (Event::Matrix(table), _) if self.me < table.players() => {
                let Self { me, balance, relayed, .. } = *self;
                let (table, promises) = (Arc::clone(table), Promises::default());
                let view = View { me, balance, table, promises, turns: 0, speaker: me, relayed };
                self.choosing = false;
                self.tactic.begin(self.view.insert(view));
            }
            (Event::Turn(seat), Some(view)) if seat.index() < view.table.players() => {
                view.turns += 1;
                view.speaker = seat.index();
            }
            (Event::Offers(offers), Some(view)) if view.speaker != view.me => {
                (self.relayed, view.relayed) = (true, true);
                view.promises.replace(view.speaker, offers);
                self.tactic.hear(view);
            }
            (Event::Choose, _) => self.choosing = true,
            (Event::Payoffs(payoffs), Some(view)) if payoffs.len() == view.table.players() => {
                self.tactic.learn(view, payoffs);
                self.balance = self.balance.saturating_add(payoffs[self.me]);
                self.view = None;
            }
            _ => {}
        }
    }

    fn choose(&mut self) -> Action {
        let Some(view) = &mut self.view else { return Action::Identify(self.id.into()) };
        if self.choosing {
            return Action::Play(self.tactic.play(view) as i64 + 1);
        }
        let mut offers = self.tactic.offer(view);
        offers.resize(view.table.players(), Offer::NONE);
        view.promises.replace(view.me, &offers);
        Action::Offer(offers)
    }
}

/// The same `player`, identifying itself as `id`.
///
/// # Errors
/// If a server would refuse that identification.
pub fn with_id(
    player: Box<dyn Player<Matrix>>,
    id: &str,
) -> Result<Box<dyn Player<Matrix>>, Violation> {
    check_id(id)?;
    Ok(Box::new(Renamed { player, id: id.into() }))
}

struct Renamed {
    player: Box<dyn Player<Matrix>>,
    id: String,
}

impl Player<Matrix> for Renamed {
    fn observe(&mut self, event: &Event) {
        self.player.observe(event);
    }

    fn choose(&mut self) -> Action {
        match self.player.choose() {
            Action::Identify(_) => Action::Identify(self.id.clone()),
            action => action,
        }
    }
}
