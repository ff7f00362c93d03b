//! Times prices, and compares searched raw material with the hardest full formula.
//!
//! `cargo run --release -p gamehall-maxcsp --example sdg-maths -- [SECONDS] [TYPE/VARS/CONSTRAINTS/WEIGHT]...`
//!
//! Each search gets work worth about SECONDS, so its result repeats.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use gamehall_game::Chance;
use gamehall_maxcsp::{
    Budget, Finisher, FormulaType, Recipe, Relation, RelationSet, Search, limit_price, price,
};

const CASES: [&str; 12] = [
    "22/22/50/1000",
    "2/22/100/1000",
    "126/9/12/1000",
    "126/15/35/1000",
    "22/22/50/1",
    "6/30/300/1000",
    "18,42,149/20/70/50",
    "2:0,3:3/20/60/1000",
    "3:0,3:3/100/2000/1000",
    "126/100/2000/1000",
    "2/100/2000/1000",
    "22/100/2000/1000",
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let seconds: f64 = args.next().map_or(Ok(2.0), |it| it.parse())?;
    let mut cases: Vec<String> = args.collect();
    if cases.is_empty() {
        time_prices();
        cases = CASES.map(String::from).into();
    }
    println!("case\tfull formula\tfound\tvariables\tsize\tseconds");
    cases.iter().try_for_each(|case| compare(case, seconds))
}

fn time_prices() {
    println!("relations\tmedian, µs\tslowest, µs");
    let mut chance = Chance::new(1);
    let mut relations = Vec::from_iter((0..=u8::MAX).map(Relation));
    for count in [1, 2, 3, 4, 16, 256] {
        let mut times: Vec<Duration> = Vec::new();
        for _ in 0..2000 {
            chance.shuffle(&mut relations);
            let set = RelationSet::new(relations[..count].iter().copied());
            let formula_type = FormulaType::Csp(set.expect("there is a relation"));
            times.push(
                quickest(|| limit_price(formula_type)).max(quickest(|| price(formula_type, 100))),
            );
        }
        times.sort_unstable();
        let [median, slowest] = [1000, 1999].map(|at| times[at].as_secs_f64() * 1e6);
        println!("{count}\t{median:.1}\t{slowest:.1}");
    }
}

/// The least of three timings, which leaves out other programs' share of the machine.
fn quickest<T>(job: impl Fn() -> T) -> Duration {
    let time = |_| {
        let start = Instant::now();
        black_box(job());
        start.elapsed()
    };
    (0..3).map(time).min().unwrap_or_default()
}

fn compare(case: &str, seconds: f64) -> Result<(), Box<dyn Error>> {
    let [text, variables, constraints, weight] = case.split('/').collect::<Vec<_>>()[..] else {
        return Err("a case is written TYPE/VARS/CONSTRAINTS/WEIGHT".into());
    };
    let budget = Budget::new(variables.parse()?, constraints.parse()?, weight.parse()?);
    let (formula_type, start) = (text.parse()?, Instant::now());
    let found = Search::for_work((seconds * 1e9) as u64).hardest(formula_type, budget)?;
    let spent = start.elapsed().as_secs_f64();
    let reached = Finisher::for_work(100_000_000).finish(&found.formula).tally.quality();
    if (reached - found.quality).abs() > 1e-9 {
        return Err(
            format!("{case}: said to be {}, but finished at {reached}", found.quality).into()
        );
    }
    let full = Recipe::full(formula_type, budget)?.quality();
    let (variables, size) = (found.formula.variables().len(), found.formula.len());
    println!("{case}\t{full:.4}\t{reached:.4}\t{variables}\t{size}\t{spent:.1}");
    Ok(())
}
