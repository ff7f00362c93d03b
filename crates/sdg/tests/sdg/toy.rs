//! A third domain, which has nothing to do with formulas, on the unchanged market.

use std::sync::Arc;
use std::time::Duration;

use gamehall_game::Outbox;
use gamehall_sdg::market::{Action, Domain, Event, Market, Table, Turn};
use gamehall_sdg::{Mode, Money, Terms};

use crate::support::{seat, settings};

/// A type is a word length, raw material a word, and an outcome a letter: its share is the quality.
#[derive(Clone, Debug, PartialEq)]
struct Words {
    longest: usize,
}

impl Domain for Words {
    type Type = usize;
    type Material = String;
    type Outcome = char;

    fn types(&self) -> impl Iterator<Item = usize> {
        1..=self.longest
    }

    fn check_type(&self, length: &usize) -> Result<(), String> {
        self.types().any(|it| it == *length).then_some(()).ok_or("no word is that long".into())
    }

    fn check_material(&self, length: &usize, word: &String) -> Result<(), String> {
        (word.len() == *length).then_some(()).ok_or("the word has another length".into())
    }

    fn quality(&self, word: &String, letter: &char) -> Result<Money, String> {
        Ok(Money::share(word.matches(*letter).count() as u128, word.len() as u128))
    }
}

#[test]
fn a_third_domain_plays_in_both_modes() {
    for mode in [Mode::Sync, Mode::Async] {
        let terms = Terms { mode, ..settings("max_turns=1").terms() };
        let table =
            Table { players: 2, timeslot: Duration::ZERO, terms, domain: Words { longest: 6 } };
        let mut out = Outbox::default();
        let mut market = Market::start(table, &mut out);
        for number in [1, 2] {
            market.act(seat(number), &Action::Join(String::new()), &mut out).unwrap();
        }
        let mut play = |number, turn| {
            market.act(seat(number), &Action::Turn(turn), &mut out).map_err(|breach| breach.rule)
        };
        let offer =
            |length| Turn { creates: vec![(length, Money::share(1, 5))], ..Turn::default() };
        let word =
            |word: &str| Turn { materials: vec![(1, Arc::new(word.into()))], ..Turn::default() };

        assert_eq!(play(1, offer(7)), Err(4));
        assert_eq!(play(1, offer(6)), Ok(()));
        assert_eq!(play(2, Turn { buys: vec![1], ..offer(3) }), Ok(()));
        assert_eq!(play(1, word("kiwi")), Err(5));
        assert_eq!(play(1, word("banana")), Ok(()));
        assert_eq!(play(2, Turn { products: vec![(1, 'a')], ..Turn::default() }), Ok(()));

        assert!(matches!(out.sent().last(), Some((_, Event::Result(_)))));
        assert_eq!(market.gain(seat(2)).to_string(), "0.3");
    }
}
