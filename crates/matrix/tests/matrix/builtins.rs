//! Each plain built-in player against a model that follows its description word for word.

use std::cmp::Reverse;

use gamehall_game::testing::{builtins, play};
use gamehall_game::{Input, Moment};
use gamehall_matrix::{Action, Event, Matrix, Offer};

use crate::support::{PLAIN, setup};

/// A game as a list of cells, with the offers by payer and payee.
#[derive(Clone, Default)]
struct Model {
    shape: Vec<usize>,
    rows: Vec<(Vec<usize>, Vec<i32>)>,
    offers: Vec<Vec<Offer>>,
    balances: Vec<i64>,
}

impl Model {
    /// The payoffs in `cell`, as the standing offers change them.
    fn payoffs(&self, cell: &[usize]) -> Vec<i64> {
        let (_, row) = self.rows.iter().find(|(listed, _)| listed == cell).unwrap();
        let mut payoffs: Vec<i64> = row.iter().map(|&payoff| payoff.into()).collect();
        for (payer, offers) in self.offers.iter().enumerate() {
            for (payee, offer) in offers.iter().enumerate() {
                if offer.number == cell[payee] as i64 + 1 {
                    payoffs[payer] -= offer.amount;
                    payoffs[payee] += offer.amount;
                }
            }
        }
        payoffs
    }

    fn cells(&self, player: usize, strategy: usize) -> impl Iterator<Item = &Vec<usize>> {
        self.rows.iter().map(|(cell, _)| cell).filter(move |cell| cell[player] == strategy)
    }

    fn best(&self, player: usize, worth: impl Fn(usize) -> i64) -> usize {
        (0..self.shape[player]).max_by_key(|&at| (worth(at), Reverse(at))).unwrap()
    }

    fn instead(&self, cell: &[usize], player: usize, strategy: usize) -> i64 {
        let mut cell = cell.to_vec();
        cell[player] = strategy;
        self.payoffs(&cell)[player]
    }

    fn maximin(&self, me: usize) -> usize {
        self.best(me, |at| self.cells(me, at).map(|cell| self.payoffs(cell)[me]).min().unwrap())
    }

    fn level1(&self, me: usize) -> usize {
        self.best(me, |at| self.cells(me, at).map(|cell| self.payoffs(cell)[me]).sum())
    }

    fn level2(&self, me: usize) -> usize {
        let expected: Vec<_> = (0..self.shape.len()).map(|player| self.level1(player)).collect();
        self.best(me, |at| self.instead(&expected, me, at))
    }

    fn nash(&self, me: usize) -> usize {
        let is_stable = |cell: &&Vec<usize>| {
            let stays = |who| {
                (0..self.shape[who])
                    .all(|at| self.instead(cell, who, at) <= self.payoffs(cell)[who])
            };
            (0..self.shape.len()).all(stays)
        };
        let equilibria = self.rows.iter().map(|(cell, _)| cell).filter(is_stable);
        let rank = |cell: &&Vec<usize>| (self.payoffs(cell).iter().sum::<i64>(), Reverse(cell[me]));
        equilibria.max_by_key(rank).map_or_else(|| self.level1(me), |cell| cell[me])
    }

    fn bribes(&self, me: usize) -> Vec<Offer> {
        let least = |payee: usize, wanted: usize| {
            let mut trial = self.clone();
            let mut offers = (0..).map(|amount| Offer::new(wanted, amount));
            let moves = |offer: &Offer| {
                trial.offers[me][payee] = *offer;
                payee == me || trial.level1(payee) == wanted
            };
            offers.find(moves).unwrap()
        };
        let menu = |payee: usize| (0..self.shape[payee]).map(|at| least(payee, at)).collect();
        let menus: Vec<Vec<Offer>> = (0..self.shape.len()).map(menu).collect();

        let mut best = (i64::MIN, Vec::new());
        for cell in self.cells(me, self.level1(me)) {
            let mut trial = self.clone();
            trial.offers[me] = cell.iter().zip(&menus).map(|(&at, menu)| menu[at]).collect();
            let cost: i64 = trial.offers[me].iter().map(|offer| offer.amount).sum();
            let gain = trial.payoffs(cell)[me];
            if cost <= self.balances[me].max(0) && gain > best.0 {
                best = (gain, trial.offers[me].clone());
            }
        }
        best.1
    }

    fn check(&mut self, name: &str, me: usize, action: &Action) {
        match (action, name) {
            (Action::Identify(id), _) => assert_eq!(id, name),
            (Action::Offer(offers), "briber") => {
                assert_eq!(*offers, self.bribes(me));
                self.offers[me].clone_from(offers);
            }
            (Action::Offer(offers), _) => assert!(offers.iter().all(|&it| it == Offer::NONE)),
            (Action::Play(_), "random") => {}
            (&Action::Play(number), _) => {
                let strategy = match name {
                    "maximin" => self.maximin(me),
                    "level2" => self.level2(me),
                    "nash" => self.nash(me),
                    _ => self.level1(me),
                };
                assert_eq!(number, strategy as i64 + 1, "{name}");
            }
        }
    }
}

#[test]
fn each_plays_as_described() {
    // Narrow payoffs make ties, and a small balance makes the briber count its money.
    let tables = ["", "payoffs = [-1, 1]", "balance = 3\npayoffs = [-9, 6]"];
    let mut offers_seen = 0;
    for seed in 0..54 {
        let seats = 2 + seed / 18;
        let table = format!("games = 6\nstrategies = [2, {}]\n{}", 7 - seats, tables[seed / 6 % 3]);
        let setup = setup(&table, seats, seed as u64);
        let mut names: Vec<_> = PLAIN.into_iter().cycle().skip(seed).take(seats - 1).collect();
        names.insert(seed % seats, "briber");

        let mut model = Model::default();
        play(&setup, &mut builtins(&setup, &names), &mut |moment: &Moment<Matrix>| {
            if let Some(Input::Act(seat, action)) = moment.input {
                model.check(names[seat.index()], seat.index(), action);
                offers_seen +=
                    model.offers.concat().iter().filter(|offer| offer.amount > 0).count();
            }
            for (_, event) in moment.sent {
                let Event::Matrix(table) = event else { continue };
                let rows = table.cells().map(|cell| (cell[..seats].into(), table.at(&cell).into()));
                model = Model {
                    shape: table.shape().into(),
                    rows: rows.collect(),
                    offers: vec![vec![Offer::NONE; seats]; seats],
                    balances: moment.game.balances().into(),
                };
            }
        });
    }
    assert!(offers_seen > 1000, "only {offers_seen} offers");
}

#[test]
fn random_plays_uniformly() {
    let (setup, mut counts) = (setup("games = 1500\nstrategies = [3, 3]", 2, 0), [0; 3]);
    play(&setup, &mut builtins(&setup, &["random"; 2]), &mut |moment: &Moment<Matrix>| {
        if let Some(Input::Act(_, Action::Play(number))) = moment.input {
            counts[*number as usize - 1] += 1;
        }
    });
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
}
