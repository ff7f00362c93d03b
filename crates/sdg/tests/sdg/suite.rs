//! The suite that every game passes, this game's properties under random play, and golden matches.

use std::collections::BTreeSet;

use gamehall_game::{FaultKind, Hosted, Input, Moment, Record, Setup, replay, testing};
use gamehall_sdg::market::{Change, Entry};
use gamehall_sdg::{Event, Sdg};

use crate::support::*;

#[test]
fn the_generic_suite_passes() {
    let check = |setup: Setup<_>| testing::check::<Sdg>(&setup, &vec!["random"; setup.seats], wild);
    let refused: usize = (0..120).map(varied_setup).map(check).sum();
    assert!(refused > 50, "only {refused} wild actions were refused");
}

#[test]
fn money_is_conserved_and_raw_material_reaches_only_its_buyer() {
    for setup in (0..300).map(varied_setup) {
        let all = setup.settings.terms().init.units() * setup.seats as i64;
        eventful_match(&setup, &mut |moment: &Moment<Sdg>| {
            let accounts: Vec<_> = moment.game.market().accounts().collect();
            assert_eq!(accounts.iter().map(|it| it.balance.units()).sum::<i64>(), all);
            assert!(accounts.iter().all(|it| it.removed || it.balance.units() > 0));
            for (to, event) in moment.sent {
                let Event::State(state) = event else { continue };
                for contract in &state.contracts {
                    let may_see = contract.delivered && *to == contract.buyer.into();
                    assert_eq!(contract.material.is_some(), may_see);
                }
            }
        });
    }
}

#[test]
fn every_honest_archive_passes_its_audit() {
    let (mut rules, mut refunds, mut refusals) = (BTreeSet::new(), 0, 0);
    for setup in (0..1000).map(varied_setup) {
        let record = eventful_match(&setup, &mut |moment: &Moment<Sdg>| {
            for entry in moment.game.market().latest() {
                match entry {
                    Entry::Turn { effects, .. } => refusals += effects.refused.len(),
                    Entry::Removal { rule, refunded, .. } => {
                        rules.insert(*rule);
                        refunds += refunded.len();
                    }
                }
            }
        });
        archive(&setup, &record);
    }
    assert!(
        rules.is_superset(&[3, 4, 5, 6, 7, 9, 10, 11, 13].into()),
        "only {rules:?} were broken"
    );
    assert!(refunds > 100 && refusals > 100, "{refunds} refunds, {refusals} refusals");
}

#[test]
fn no_seat_is_favoured_in_the_asynchronous_game() {
    let mut purchases = [0; 3];
    for seed in 0..150 {
        let setup = Setup::new(settings("mode='async';max_turns=6"), 3, seed);
        let mut players = testing::builtins::<Sdg>(&setup, &["random"; 3]);
        testing::play(&setup, &mut players, &mut |moment: &Moment<Sdg>| {
            if let [Entry::Turn { seat, effects, .. }, ..] = moment.game.market().latest() {
                let bought = effects.transactions.iter().filter(|it| it.change == Change::Bought);
                purchases[seat.index()] += bought.count();
            }
        });
    }
    let (least, most) = (purchases.iter().min().unwrap(), purchases.iter().max().unwrap());
    assert!(most - least < most / 8, "{purchases:?}");
}

#[test]
fn golden_playthroughs() {
    for (name, table) in [("csp_sync", "domain='csp'"), ("cnf_async", "domain='cnf';mode='async'")]
    {
        let setup = Setup::new(settings(&format!("{table};max_turns=2;max_constraints=2")), 2, 5);
        insta::assert_snapshot!(name, testing::transcript::<Sdg>(&setup, &["random"; 2]));
    }
}

#[test]
fn a_match_is_told_in_words_and_in_frames() {
    let mut hall = Hall::new(3, "mode='async';max_turns=2");
    hall.turn(1, &[create("22", "0.5"), create("2", "0.9")]).turn(2, &[]).turn(3, &[]);
    hall.turn(2, &[buy(1)]).turn(3, &[buy(1), reoffer(2, "0.2")]);
    hall.turn(1, &[supply_22(1), buy(3)]).remove(&[3], FaultKind::Crash);
    hall.turn(2, &[finish(1, "1 -2 -3")]);
    let (setup, record) = (hall.setup, hall.played.finish().1);
    let names = ["ada", "bob", "cy"].map(String::from);
    let (mut lines, mut frames) = (Vec::new(), Vec::new());
    let mut watch = |moment: &Moment<Sdg>| {
        Sdg::narrate(moment, &names, &mut lines);
        frames.extend(Sdg::frame(moment).map(|frame| frame.to_string()));
    };
    replay(&setup, &record, &mut watch).unwrap();
    insta::assert_snapshot!("narration", lines.join("\n"));
    insta::assert_snapshot!("frames", frames.join("\n"));
}

#[test]
fn the_stored_form_of_an_action_is_pinned() {
    let actions = [
        finish(3, "1 -2"),
        supply(4, &constraint("300", "6", "3 1 2")),
        supply(5, "<clause weight='3' literals='1 -2'/>"),
        buy(7),
        reoffer(8, "1e-9"),
        create("22 6", "0.5"),
        create("2:0 1:1", "0"),
    ];
    let mut record = Record::default();
    for document in
        ["<join name='a'/>".into(), format!("<turn more='1'>{}</turn>", actions.concat())]
    {
        record.push(&Input::Act(seat(1), read(document).unwrap()));
    }
    let expected: [&[u8]; 9] = [
        &[2, 0, 0, 0, 0, 0],
        &[0, 1, b'a'],
        &[1, 1, 3, 2, 2, 3],
        &[2, 4, 0, 1, 0xac, 2, 6, 3, 1, 2],
        &[5, 1, 1, 3, 2, 2, 3],
        &[1, 7, 1, 8, 2],
        &[2, 0, 2, 6, 22, 0x80, 0x94, 0xeb, 0xdc, 3],
        &[1, 1, 1, 2, 0, 0],
        &[1, 0],
    ];
    assert_eq!(record.to_bytes(), expected.concat());
}
