//! Random thresholds for Metropolis's rule, drawn far more cheaply than by a generator.

use gamehall_game::Chance;

use crate::finish::vector::LANES;
use crate::finish::weight::Weight;

const DRAWS: usize = 1024;

/// A shuffled sample of the exponential distribution.
pub(super) struct Noise(Vec<f64>);

impl Noise {
    pub(super) fn new(chance: &mut Chance) -> Self {
        // The expected order statistics. They need no logarithm, whose last bit differs between machines.
        let next = |sum: &mut f64, left: usize| {
            *sum += 1.0 / left as f64;
            Some(*sum)
        };
        let mut sample: Vec<f64> = (1..=DRAWS).rev().scan(0.0, next).collect();
        chance.shuffle(&mut sample);
        sample.extend_from_within(..LANES);
        Self(sample)
    }

    /// Makes `scaled` the thresholds at `temperature`.
    pub(super) fn scale<W: Weight>(&self, temperature: f64, scaled: &mut Vec<W>) {
        scaled.clear();
        scaled.extend(self.0.iter().map(|noise| W::from_f64(temperature * noise)));
    }
}

/// A walk through scaled noise. A flip is made if it adds no more to the cost than its threshold.
pub(super) struct Thresholds<'a, W> {
    scaled: &'a [W],
    place: usize,
    stride: usize,
}

impl<'a, W> Thresholds<'a, W> {
    pub(super) fn new(scaled: &'a [W], chance: &mut Chance) -> Self {
        let bits = chance.bits();
        Self { scaled, place: bits as usize % DRAWS, stride: ((bits >> 32) as usize % DRAWS) | 1 }
    }

    /// A threshold for each lane.
    #[inline(always)]
    pub(super) fn draw(&mut self) -> &[W; LANES] {
        self.place = (self.place + self.stride) % DRAWS;
        self.scaled[self.place..].first_chunk().expect("the noise repeats its start at its end")
    }
}
