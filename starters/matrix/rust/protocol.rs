//! Talks to the server of the Matrix. The wire counts from 1; everything here counts from 0.

// Some of this is here for your bot to use later.
#![allow(dead_code)]

const MAX_PLAYERS: usize = 9;

/// A promise to pay `amount` to a player who plays `strategy`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offer {
    pub strategy: usize,
    pub amount: i64,
}

#[derive(Debug, Default)]
pub struct Plan {
    pub strategy: usize,
    /// By the player who would be paid.
    pub offers: [Offer; MAX_PLAYERS],
}

#[derive(Debug, Default)]
pub struct Game {
    pub me: usize,
    pub balance: i64,
    /// How many each player has.
    pub strategies: Vec<usize>,
    /// The mean payoff, by player and strategy.
    pub averages: Vec<Vec<f64>>,
    /// By payer, then by payee.
    pub offers: [[Offer; MAX_PLAYERS]; MAX_PLAYERS],
    /// Each earlier game's payoffs.
    pub results: Vec<Vec<i64>>,
    table: Vec<i32>,
}

impl Game {
    /// What the matrix pays each player when they play `choices`.
    pub fn payoffs(&self, choices: &[usize]) -> &[i32] {
        let digits = choices.iter().zip(&self.strategies).rev();
        let row = digits.fold(0, |row, (choice, count)| row * count + choice);
        &self.table[row * choices.len()..][..choices.len()]
    }

    /// What the standing offers pay `player` for playing `strategy`.
    pub fn promised(&self, player: usize, strategy: usize) -> i64 {
        let offers = self.offers.iter().map(|offers| offers[player]);
        offers.filter(|offer| offer.strategy == strategy).map(|offer| offer.amount).sum()
    }

    fn read_matrix(&mut self, counts: &[i64], lines: impl Iterator<Item = String>) {
        self.strategies = counts.iter().map(|&count| count as usize).collect();
        self.averages = self.strategies.iter().map(|&count| vec![0.0; count]).collect();
        self.offers = Default::default();
        self.table.clear();
        let rows = self.strategies.iter().product();
        for (row, line) in lines.take(rows).enumerate() {
            let mut rest = row; // The first player's strategy changes fastest.
            for (player, payoff) in numbers(&line).into_iter().enumerate() {
                self.table.push(payoff as i32);
                self.averages[player][rest % self.strategies[player]] += payoff as f64;
                rest /= self.strategies[player];
            }
        }
        for totals in &mut self.averages {
            let count = totals.len() as f64;
            totals.iter_mut().for_each(|total| *total = *total * count / rows as f64);
        }
    }

    fn send_offers(&mut self, offers: [Offer; MAX_PLAYERS]) {
        self.offers[self.me] = offers;
        let pair = |offer: &Offer| format!("{} {}", offer.strategy + 1, offer.amount);
        let pairs: Vec<String> = offers[..self.strategies.len()].iter().map(pair).collect();
        println!("C {}", pairs.join(" "));
    }
}

/// Plays one match on standard input and output, in the seat that the last argument names.
pub fn play(mut decide: impl FnMut(&Game) -> Plan) {
    let seat = std::env::args().next_back().and_then(|seat| seat.parse::<usize>().ok());
    let mut game = Game { me: seat.expect("the last argument is the seat") - 1, ..Game::default() };
    let mut speaker = 0;
    // `println!` flushes at the end of each line.
    let mut lines = std::io::stdin().lines().map_while(Result::ok);
    while let Some(line) = lines.next() {
        match (&line[..1], &numbers(&line[1..])[..]) {
            ("W", _) => println!("Nstarter"),
            ("B", &[balance]) => game.balance = balance,
            ("M", [_players, counts @ ..]) => game.read_matrix(counts, &mut lines),
            ("G", &[player]) => {
                speaker = player as usize - 1;
                if speaker == game.me {
                    game.send_offers(decide(&game).offers);
                }
            }
            ("C", pairs) => {
                for (offer, pair) in game.offers[speaker].iter_mut().zip(pairs.chunks(2)) {
                    *offer = Offer { strategy: pair[0].max(1) as usize - 1, amount: pair[1] };
                }
            }
            ("R", [2]) => println!("S {}", decide(&game).strategy + 1),
            ("P", payoffs) => {
                game.balance += payoffs[game.me];
                game.results.push(payoffs.to_vec());
            }
            ("E", _) => return,
            _ => {}
        }
    }
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().expect("the server sends numbers")).collect()
}
