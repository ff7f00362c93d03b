//! Measures the champion's points at tables of three.
//!
//! `cargo run --release -p gamehall-sdg --example sdg-champion -- [OPPONENTS] [MATCHES] [SEED] [KEY=VALUE]...`
//!
//! OPPONENTS is `builtins`, `strangers`, or two names with a comma. Each KEY is an `[sdg]` setting.
//! Unless they are given, both domains and both modes are played.

mod character;
mod stranger;

use std::error::Error;
use std::time::{Duration, Instant};

use gamehall_game::{Hosted, Moment, Player, Seat, Setup, testing};
use gamehall_sdg::{Options, Sdg, Settings};
use serde_json::{Map, Value};

use crate::stranger::Stranger;

const BUILTINS: [&str; 3] = ["random", "limit", "symmetric"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let opponents = args.next().unwrap_or_else(|| "builtins".into());
    let matches: u64 = args.next().map_or(Ok(24), |it| it.parse())?;
    let seed: u64 = args.next().map_or(Ok(1), |it| it.parse())?;
    let mut given = Map::new();
    for arg in args {
        let (key, value) = arg.split_once('=').ok_or("a setting is written KEY=VALUE")?;
        given.insert(key.into(), value.parse().unwrap_or_else(|_| value.into()));
    }
    let tables: Vec<[&str; 2]> = match (opponents.as_str(), opponents.split_once(',')) {
        (_, Some((first, second))) => vec![[first, second]],
        ("strangers", _) => {
            vec![["stranger"; 2], ["stranger", "random"], ["stranger", "symmetric"]]
        }
        _ => (0..3).flat_map(|a| (a..3).map(move |b| [BUILTINS[a], BUILTINS[b]])).collect(),
    };
    println!("domain\tmode\topponents\tpoints\tscore\tfaults\tms/match\tslowest turn, ms");
    for (domain, mode) in [("csp", "sync"), ("cnf", "sync"), ("csp", "async"), ("cnf", "async")] {
        let mut options =
            Map::from_iter([("domain".into(), domain.into()), ("mode".into(), mode.into())]);
        options.extend(given.clone());
        if options["domain"] == domain && options["mode"] == mode {
            let settings = serde_json::from_value::<Options>(Value::Object(options))?.try_into()?;
            for table in &tables {
                println!(
                    "{domain}\t{mode}\t{}\t{}",
                    table.join(","),
                    measure(settings, *table, matches, seed)
                );
            }
        }
    }
    Ok(())
}

/// Plays the six seatings in turn, and returns the columns from `points` on.
fn measure(settings: Settings, [first, second]: [&str; 2], matches: u64, seed: u64) -> String {
    let (mut points, mut score, mut faults, mut slowest) = (0.0, 0.0, 0, Duration::ZERO);
    let start = Instant::now();
    for number in 0..matches {
        let mut names =
            if number % 6 < 3 { ["champion", first, second] } else { ["champion", second, first] };
        let seat = (number % 3) as usize;
        names.rotate_right(seat);
        let setup = Setup::new(settings, 3, seed * 1_000_000 + number);
        let mut players = [0, 1, 2].map(|index| player(names[index], &setup, Seat::at(index)));
        let mut last = Instant::now();
        let mut stopwatch = |_: &Moment<'_, Sdg>| {
            slowest = slowest.max(std::mem::replace(&mut last, Instant::now()).elapsed());
        };
        let (outcomes, _) = testing::play(&setup, &mut players, &mut stopwatch);
        let place = |index: usize| (outcomes[index].fault.is_none(), outcomes[index].score);
        let beaten = |other| f64::from(place(seat).cmp(&place(other)) as i8 + 1) / 4.0;
        points += beaten((seat + 1) % 3) + beaten((seat + 2) % 3);
        score += outcomes[seat].score.to_f64();
        faults += u32::from(outcomes[seat].fault.is_some());
    }
    let (count, spent) = (matches as f64, start.elapsed().as_secs_f64() * 1e3);
    format!(
        "{:.3}\t{:.2}\t{faults}\t{:.0}\t{}",
        points / count,
        score / count,
        spent / count,
        slowest.as_millis()
    )
}

fn player(name: &str, setup: &Setup<Settings>, seat: Seat) -> Box<dyn Player<Sdg>> {
    let seed = setup.player_seed(seat);
    Sdg::builtin(name)
        .map_or_else(|| Box::new(Stranger::new(seed)) as _, |it| (it.create)(seat, seed))
}
