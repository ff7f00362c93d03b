//! The built-in players: they keep the rules under any settings, and the champion wins.

use gamehall_game::{Chance, Input, Moment, Outcome, Setup, testing};
use gamehall_maxcsp::Formula;
use gamehall_sdg::{Action, Sdg, Turn};

use crate::support::settings;

/// Plays a match, which panics at any illegal action, and shows `watch` the champion's turns.
fn play(table: &str, names: &[&str], seed: u64, mut watch: impl FnMut(&Turn)) -> Vec<Outcome> {
    let setup = Setup::new(settings(table), names.len(), seed);
    let mut spectator = |moment: &Moment<'_, Sdg>| {
        if let Some(Input::Act(seat, Action::Turn(turn))) = moment.input
            && names[seat.index()] == "champion"
        {
            watch(turn);
        }
    };
    testing::play(&setup, &mut testing::builtins::<Sdg>(&setup, names), &mut spectator).0
}

#[test]
fn under_any_settings_all_keep_the_rules_and_the_champion_stays_solvent() {
    let choices: [(&str, &[&str]); 9] = [
        ("domain", &["'csp'", "'cnf'"]),
        ("mode", &["'sync'", "'sync'", "'async'"]),
        ("init", &["1.5", "3", "100"]),
        ("mindec", &["0.000000001", "0.01", "0.3", "1", "5"]),
        ("max_offers", &["1", "5", "1000"]),
        ("max_vars", &["3", "4", "12", "1000000"]),
        ("max_constraints", &["1", "2", "13", "500"]),
        ("max_weight", &["1", "3", "9223372036854775807"]),
        ("max_clause_length", &["2", "3", "7", "100"]),
    ];
    for seed in 0..40 {
        let mut chance = Chance::new(seed);
        let chosen =
            choices.map(|(key, values)| format!("{key}={}", values[chance.index(values.len())]));
        let table = format!("max_turns=4;{}", chosen.join(";"));
        let mut names = ["champion", "symmetric", "limit", "random"];
        chance.shuffle(&mut names);
        for (name, outcome) in names.iter().zip(play(&table, &names, seed, |_| {})) {
            assert!(*name != "champion" || outcome.fault.is_none(), "{table}: {outcome:?}");
        }
    }
}

#[test]
fn the_champion_survives_without_money() {
    for seed in 0..6 {
        let mut names = ["champion", "limit", "symmetric"];
        names.rotate_right(seed % 3);
        let outcomes = play("init=0.000000001;max_constraints=500", &names, seed as u64, |_| {});
        assert_eq!(outcomes[seed % 3].fault, None);
    }
}

#[test]
fn the_champion_beats_the_others_in_both_domains_and_modes() {
    let (mut beaten, mut met) = (0, 0);
    for table in
        ["domain='csp'", "domain='cnf'", "domain='csp';mode='async'", "domain='cnf';mode='async'"]
    {
        let tables = [["random", "symmetric"], ["symmetric", "limit"], ["symmetric", "symmetric"]];
        for (seat, [first, second]) in tables.into_iter().enumerate() {
            let mut names = ["champion", first, second];
            names.rotate_right(seat);
            let outcomes =
                play(&format!("max_turns=10;max_constraints=500;{table}"), &names, 7, |_| {});
            beaten += outcomes.iter().filter(|it| it.score < outcomes[seat].score).count();
            met += 2;
        }
    }
    assert!(10 * beaten >= 9 * met, "{beaten} of {met}");
}

#[test]
fn the_champion_repeats_from_its_seed() {
    let setup = Setup::new(settings("max_turns=3;max_constraints=30"), 3, 1);
    let transcript = || testing::transcript::<Sdg>(&setup, &["limit", "champion", "symmetric"]);
    assert_eq!(transcript(), transcript());
}

#[test]
fn the_champion_hides_the_symmetry_of_its_material() {
    let mut delivered: Vec<Formula> = Vec::new();
    let outcomes = play("max_turns=6", &["champion", "symmetric"], 1, |turn| {
        delivered.extend(turn.materials.iter().map(|(_, material)| Formula::clone(material)));
    });
    delivered.retain(|material| material.len() > 100);
    assert!(delivered.len() > 5 && outcomes[0].score > outcomes[1].score);
    assert!((1..delivered.len()).all(|at| !delivered[..at].contains(&delivered[at])));
}
