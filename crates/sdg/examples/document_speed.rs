//! Times the reading and writing of a full-size raw material, beside quick-xml's bare tokenizer.

use std::hint::black_box;
use std::time::{Duration, Instant};

use gamehall_game::{Chance, Framing};
use gamehall_maxcsp::{Constraint, Formula, Relation};
use gamehall_sdg::{Documents, read_material, write_material};
use quick_xml::events::Event;

fn main() {
    let mut chance = Chance::new(1);
    let constraint = |_| Constraint {
        weight: 1 + chance.below(1000),
        relation: Relation(chance.below(256) as u8),
        vars: [1, 34, 67].map(|lowest| lowest + chance.below(33) as u32),
    };
    let formula = Formula::Csp((0..2000).map(constraint).collect());
    let mut document = Vec::new();
    write_material(&formula, &mut document);

    let baseline = least(|| count_attributes(&document));
    for (job, time) in [
        ("tokenize (baseline)", baseline),
        ("frame", least(|| Documents::default().scan(&document))),
        ("read", least(|| read_material(&document))),
        ("write", least(|| write_material(&formula, &mut Vec::new()))),
    ] {
        let ratio = time.div_duration_f64(baseline);
        println!("{job:20} {:5} µs {ratio:5.1} times the baseline", time.as_micros());
    }
}

fn count_attributes(document: &[u8]) -> usize {
    let (mut reader, mut count) = (quick_xml::Reader::from_reader(document), 0);
    loop {
        match reader.read_event() {
            Ok(Event::Empty(element)) => count += element.attributes().count(),
            Ok(Event::Eof) | Err(_) => return count,
            Ok(_) => {}
        }
    }
}

/// The shortest of many runs, which other work on the machine disturbs least.
fn least<T>(job: impl Fn() -> T) -> Duration {
    let once = |_| {
        let start = Instant::now();
        black_box(job());
        start.elapsed()
    };
    (0..300).map(once).min().unwrap_or_default()
}
