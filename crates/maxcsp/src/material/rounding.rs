//! Whole weights in nearly given proportions.

/// More precision than this in the heaviest weight buys nothing.
const HEAVIEST: f64 = 1e9;

/// Some ways to make the `ideal` weights whole, coarsest first, for the caller to judge.
///
/// A weight above `weight_limit` takes repeated constraints, so `fits` says what can be afforded.
/// A light weight may become 0. `tries` is the number of ways of each kind.
pub(super) fn roundings(
    ideal: &[f64],
    weight_limit: u64,
    tries: u32,
    fits: impl Fn(&[u64]) -> bool,
) -> Vec<Vec<u64>> {
    let largest = ideal.iter().copied().fold(0.0, f64::max);
    let smallest =
        ideal.iter().copied().filter(|&it| it * HEAVIEST > largest).fold(largest, f64::min);
    let rounded =
        |scale: f64| -> Vec<u64> { ideal.iter().map(|it| (it * scale).round() as u64).collect() };

    let without_repeats = (weight_limit as f64).min(HEAVIEST) / largest;
    let (mut affordable, mut too_much) = (without_repeats / 2.0, HEAVIEST / largest);
    for _ in 0..12 {
        let scale = (affordable * too_much).sqrt();
        *(if fits(&rounded(scale)) { &mut affordable } else { &mut too_much }) = scale;
    }

    // Rounding hurts the lightest weight most, so most scales make that one exact.
    let coarse = (1..=tries).map(|lightest| f64::from(lightest) / smallest);
    let below = |top: f64| {
        (0..tries).flat_map(move |less| {
            [smallest, largest]
                .map(|exact| ((top * exact + 1e-9).floor() - f64::from(less)) / exact)
        })
    };
    let scales = coarse.chain(below(without_repeats)).chain(below(affordable)).chain([affordable]);
    let mut ways: Vec<Vec<u64>> = Vec::new();
    for way in scales.map(rounded) {
        if way.iter().any(|&weight| weight > 0) && !ways.contains(&way) && fits(&way) {
            ways.push(way);
        }
    }
    ways
}
