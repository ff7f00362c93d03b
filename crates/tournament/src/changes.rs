//! The changes to a tournament under which its stored matches would no longer be comparable.

use std::collections::BTreeSet;
use std::fmt::Display;

use bytesize::ByteSize;
use humantime::format_duration;
use serde_json::Value;

use crate::{Format, Plan};

/// The longest value of a setting that a message repeats.
const QUOTED: usize = 60;

/// The first setting by which `new` cannot continue `old`, in words.
pub(crate) fn conflict(old: &Plan, new: &Plan) -> Option<String> {
    let times = [
        ("startup", old.limits.startup, new.limits.startup),
        ("timeslot", old.limits.timeslot, new.limits.timeslot),
        ("connect", old.limits.connect, new.limits.connect),
    ];
    let time = |(key, old, new)| {
        changed(key, format_duration(old).to_string(), format_duration(new).to_string())
    };
    changed("game", &old.game, &new.game)
        .or_else(|| tables(old, new))
        .or_else(|| settings(&old.settings, &new.settings))
        .or_else(|| times.into_iter().find_map(time))
        .or_else(|| changed("memory", ByteSize(old.limits.memory), ByteSize(new.limits.memory)))
        .or_else(|| seed(old, new))
        .or_else(|| sampled_names(old, new))
}

fn changed<T: Display + PartialEq>(key: &str, old: T, new: T) -> Option<String> {
    (old != new).then(|| format!("`{key}` has changed from {old} to {new}"))
}

fn tables(old: &Plan, new: &Plan) -> Option<String> {
    use Format::{Gauntlet, RoundRobin, Single};
    let seats = || changed("seats", old.seats, new.seats);
    match (old.format, new.format) {
        // Its one table grows and shrinks with the entrants.
        (Single, Single) => None,
        // A gauntlet is a part of the round robin.
        (RoundRobin | Gauntlet, RoundRobin | Gauntlet) => seats(),
        _ => changed("format", old.format, new.format).or_else(seats),
    }
}

fn settings(old: &Value, new: &Value) -> Option<String> {
    let mut keys = [old, new].into_iter().filter_map(Value::as_object).flat_map(|map| map.keys());
    let key = keys.find(|&key| old[key] != new[key])?;
    let values = [&old[key], &new[key]];
    if values.iter().any(|value| value.is_null() || value.to_string().len() > QUOTED) {
        return Some(format!("`{key}` has changed"));
    }
    changed(key, values[0], values[1])
}

fn seed(old: &Plan, new: &Plan) -> Option<String> {
    match (old.seed_given, new.seed_given) {
        (true, false) => Some("`seed` has been taken out".to_owned()),
        (_, true) if old.seed != new.seed => Some("`seed` has changed".to_owned()),
        _ => None,
    }
}

fn sampled_names(old: &Plan, new: &Plan) -> Option<String> {
    let [before, after] = [old, new]
        .map(|plan| plan.entrants.iter().map(|entrant| &entrant.name).collect::<BTreeSet<_>>());
    let name = before.symmetric_difference(&after).next()?;
    let fate = if after.contains(name) { "is new" } else { "is gone" };
    (new.format == Format::Sampled).then(|| {
        format!(
            "the names of the entrants have changed (`{name}` {fate}), and the tables of \
             `format = \"sampled\"` depend on all of them"
        )
    })
}
