//! What the champion believes about how one rival chooses: a posterior over theories and noise.

use super::blend::Blend;
use super::outlook::Outlook;
use super::rule::{Regard, Rule};
use super::scores::{Odds, Scores, add, dot, favourite, softmax, uniform};
use super::{Part, Parts};

/// The chance, in each game, that a rival changes its ways altogether.
const CHANGE: f64 = 0.002;
/// The prior weight of each blend, on the scale of the rules' weights.
const BLEND: f64 = 1.0;
/// Forecasts use at most so many theories, and none less likely than this.
const SHORTLIST: (usize, f64) = (16, 0.003);

/// How a rival strays from its favourite strategy.
#[derive(Clone, Copy)]
enum Noise {
    /// It plays any strategy in this share of the games.
    Trembles(f64),
    /// It plays nearly as good strategies nearly as often, at a temperature of so many units.
    Wavers(f64),
}

/// Each kind of noise, with its prior probability. The coldest wavering breaks ties by lot.
const NOISES: [(Noise, f64); 8] = [
    (Noise::Trembles(0.002), 0.74),
    (Noise::Trembles(0.08), 0.05),
    (Noise::Trembles(0.2), 0.04),
    (Noise::Trembles(0.45), 0.02),
    (Noise::Wavers(0.001), 0.05),
    (Noise::Wavers(1.0), 0.04),
    (Noise::Wavers(2.5), 0.04),
    (Noise::Wavers(6.0), 0.02),
];

impl Noise {
    fn odds(self, scores: &[f64], unit: f64) -> Odds {
        match self {
            Self::Trembles(share) => {
                let mut odds = uniform(scores.len()).map(|odds| odds * share);
                odds[favourite(scores)] += 1.0 - share;
                odds
            }
            Self::Wavers(temperature) => softmax(scores, temperature * unit),
        }
    }
}

/// How a rival scores its strategies, offers included.
#[derive(Clone, Copy)]
enum Theory {
    Listed(Rule, Regard),
    /// An index into the rival's blends.
    Blended(usize),
}

struct Hypothesis {
    theory: Theory,
    prior: f64,
    /// The probability of the theory together with each kind of noise.
    posterior: [f64; NOISES.len()],
}

impl Hypothesis {
    fn weight(&self) -> f64 {
        self.posterior.iter().sum()
    }
}

/// What a rival is expected to do.
#[derive(Clone, Copy, Default)]
pub(super) struct Forecast {
    pub(super) odds: Odds,
    /// How much the likely theories disagree, from 0 to 1: what its choice would teach.
    pub(super) doubt: f64,
}

pub(super) struct Rival {
    player: usize,
    hypotheses: Vec<Hypothesis>,
    blends: Vec<Blend>,
    /// The likeliest hypotheses, by index.
    shortlist: Vec<usize>,
}

impl Rival {
    pub(super) fn new(player: usize, players: usize, parts: Parts) -> Self {
        let broad = parts.has(Part::Families);
        let rules = if broad { Rule::catalogue(player, players) } else { Rule::FAMILIAR.into() };
        let blends =
            if broad && parts.has(Part::Blends) { Blend::catalogue(player) } else { vec![] };
        let listed = rules.into_iter().flat_map(|(rule, weight)| {
            let regards = Regard::catalogue(rule);
            regards.map(move |(regard, share)| (Theory::Listed(rule, regard), weight * share))
        });
        let blended = (0..blends.len()).map(|index| (Theory::Blended(index), BLEND));
        let theories: Vec<_> = listed.chain(blended).collect();

        let total: f64 = theories.iter().map(|(_, weight)| weight).sum();
        let hypothesis = |(theory, weight): (Theory, f64)| {
            let prior = weight / total;
            Hypothesis { theory, prior, posterior: NOISES.map(|(_, share)| prior * share) }
        };
        let hypotheses = theories.into_iter().map(hypothesis).collect();
        let mut rival = Self { player, hypotheses, blends, shortlist: Vec::new() };
        rival.draw_up_shortlist();
        rival
    }

    /// Its choice under the offers of `paid`. `bare` is the same game without any.
    pub(super) fn forecast(&self, paid: &Outlook, bare: &Outlook) -> Forecast {
        let (strategies, unit) = (paid.survey.strategies(self.player), paid.survey.unit);
        let (mut odds, mut covered, mut sharpness) = (Odds::default(), 0.0, 0.0);
        for hypothesis in self.shortlist.iter().map(|&index| &self.hypotheses[index]) {
            let scores = self.scores(hypothesis.theory, paid, bare);
            let (mut share, mut weight) = (Odds::default(), 0.0);
            let negligible = hypothesis.weight() / 50.0;
            for ((noise, _), &posterior) in NOISES.iter().zip(&hypothesis.posterior) {
                if posterior > negligible {
                    add(&mut share, posterior, &noise.odds(&scores[..strategies], unit));
                    weight += posterior;
                }
            }
            add(&mut odds, 1.0, &share);
            covered += weight;
            sharpness += dot(&share, &share) / weight;
        }
        let doubt = if covered > 0.0 { sharpness - dot(&odds, &odds) / covered } else { 0.0 };
        add(&mut odds, (1.0 - covered).max(0.0), &uniform(strategies));
        Forecast { odds, doubt }
    }

    /// Roughly the work of one forecast, in rows of a matrix looked at.
    pub(super) fn effort(&self, contenders: usize) -> usize {
        let theories = || self.shortlist.iter().map(|&index| self.hypotheses[index].theory);
        let rules = theories().map(|theory| match theory {
            Theory::Listed(..) => 2,
            Theory::Blended(index) => self.blends[index].size(),
        });
        let solves =
            theories().any(|theory| matches!(theory, Theory::Listed(Rule::Equilibrium(..), _)));
        10 * rules.sum::<usize>() + if solves { contenders } else { 0 }
    }

    /// Takes in one game. `evidence` is how well each of its strategies explains the payoffs.
    pub(super) fn learn(&mut self, paid: &Outlook, bare: &Outlook, evidence: &Odds) {
        let (strategies, unit) = (paid.survey.strategies(self.player), paid.survey.unit);
        let (mut total, mut last) = (0.0, None);
        for index in 0..self.hypotheses.len() {
            // Neighbours differ in their regard alone, which often makes no difference.
            let scores = self.scores(self.hypotheses[index].theory, paid, bare);
            let likelihood = |(noise, _): (Noise, f64)| {
                dot(&noise.odds(&scores[..strategies], unit), evidence).max(1e-4)
            };
            let likelihoods = match last {
                Some((same, likelihoods)) if same == scores => likelihoods,
                _ => NOISES.map(likelihood),
            };
            last = Some((scores, likelihoods));
            for (posterior, likelihood) in
                self.hypotheses[index].posterior.iter_mut().zip(likelihoods)
            {
                *posterior *= likelihood;
                total += *posterior;
            }
        }
        let kept = (1.0 - CHANGE) / total;
        for Hypothesis { prior, posterior, .. } in &mut self.hypotheses {
            for (posterior, (_, share)) in posterior.iter_mut().zip(NOISES) {
                *posterior = *posterior * kept + CHANGE * *prior * share;
            }
        }
        self.draw_up_shortlist();

        let chosen = favourite(evidence);
        if evidence[chosen] > 0.9 {
            self.blends.iter_mut().for_each(|blend| blend.learn(paid, self.player, chosen));
        }
    }

    fn scores(&self, theory: Theory, paid: &Outlook, bare: &Outlook) -> Scores {
        match theory {
            Theory::Listed(rule, regard) => {
                let scores =
                    rule.scores(if regard.sees_offers() { paid } else { bare }, self.player);
                regard.apply(&scores, &paid.bonuses[self.player], paid.survey.unit)
            }
            Theory::Blended(index) => self.blends[index].scores(paid, self.player),
        }
    }

    fn draw_up_shortlist(&mut self) {
        let (longest, least) = SHORTLIST;
        let weight = |index: usize| self.hypotheses[index].weight();
        let mut likely: Vec<_> =
            (0..self.hypotheses.len()).filter(|&at| weight(at) > least).collect();
        likely.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
        likely.truncate(longest);
        self.shortlist = likely;
    }
}
