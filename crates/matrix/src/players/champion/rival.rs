//! What the champion believes about how one rival chooses: a posterior over theories and noise.

use super::blend::Blend;
use super::noise::{NOISES, Noise};
use super::outlook::Outlook;
use super::regard::Regard;
use super::rule::Rule;
use super::scores::{Odds, Scores, add, dot, favourite, uniform};
use super::{Part, Parts};

/// The chance, in each game, that a rival changes its ways altogether.
const CHANGE: f64 = 0.001;
/// The prior probability that a rival is fickle: that it draws a theory anew for each game.
const FICKLE: f64 = 0.02;
/// How far the first game moves a fickle rival's shares.
const SHARE_RATE: f64 = 0.3;
/// The prior weight of each blend, on the scale of the rules' weights.
const BLEND: f64 = 1.0;
/// Forecasts use at most so many theories, and none less likely than this.
const SHORTLIST: (usize, f64) = (16, 0.003);

/// How a rival scores its strategies, offers included.
#[derive(Clone, Copy)]
enum Theory {
    Listed(Rule, Regard),
    /// An index into the rival's blends.
    Blended(usize),
}

/// A number for each kind of noise.
type ByNoise = [f64; NOISES.len()];

struct Hypothesis {
    theory: Theory,
    prior: f64,
    /// The probability that the rival keeps to the theory, with each kind of noise.
    posterior: ByNoise,
    /// In what share of the games it follows the theory, if it is fickle.
    share: f64,
}

/// A theory that forecasts go by.
struct Suspect {
    theory: Theory,
    /// The probability that it holds in the next game, with each kind of noise and with any.
    by_noise: ByNoise,
    weight: f64,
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
    /// The probability that it is fickle.
    fickle: f64,
    shortlist: Vec<Suspect>,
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
            let posterior = NOISES.map(|(_, noise)| (1.0 - FICKLE) * prior * noise);
            Hypothesis { theory, prior, posterior, share: prior }
        };
        let hypotheses = theories.into_iter().map(hypothesis).collect();
        let mut rival = Self { player, hypotheses, blends, fickle: FICKLE, shortlist: Vec::new() };
        rival.draw_up_shortlist();
        rival
    }

    /// Its choice under the offers of `paid`. `bare` is the same game without any.
    pub(super) fn forecast(&self, paid: &Outlook, bare: &Outlook) -> Forecast {
        let (strategies, unit) = (paid.survey.strategies(self.player), paid.survey.unit);
        let (mut odds, mut covered, mut sharpness) = (Odds::default(), 0.0, 0.0);
        for suspect in &self.shortlist {
            let (scores, mut part) = (self.scores(suspect.theory, paid, bare), Odds::default());
            for ((noise, _), weight) in NOISES.into_iter().zip(suspect.by_noise) {
                if weight > 0.0 {
                    add(&mut part, weight, &noise.odds(&scores[..strategies], unit));
                }
            }
            add(&mut odds, 1.0, &part);
            covered += suspect.weight;
            sharpness += dot(&part, &part) / suspect.weight;
        }
        let doubt = if covered > 0.0 { sharpness - dot(&odds, &odds) / covered } else { 0.0 };
        // The many theories that are not on the shortlist point every way.
        add(&mut odds, (1.0 - covered).max(0.0), &uniform(strategies));
        Forecast { odds, doubt }
    }

    /// Whether it may well reason about what the others are offered.
    pub(super) fn is_strategic(&self) -> bool {
        let strategic = self.shortlist.iter().filter(|suspect| match suspect.theory {
            Theory::Listed(rule, regard) => rule.is_strategic() && regard.sees_offers(),
            Theory::Blended(index) => self.blends[index].is_strategic(),
        });
        strategic.map(|suspect| suspect.weight).sum::<f64>() > 0.3
    }

    /// Roughly the work of one forecast, where finding the equilibria takes `solving`.
    pub(super) fn effort(&self, solving: usize) -> usize {
        let (mut rules, mut solves) = (0, false);
        for suspect in &self.shortlist {
            rules += 2;
            match suspect.theory {
                Theory::Listed(rule, _) => solves |= matches!(rule, Rule::Equilibrium(..)),
                Theory::Blended(index) => rules += self.blends[index].size(),
            }
        }
        10 * rules + if solves { solving } else { 0 }
    }

    /// Takes in one game. `evidence` is how well each of its strategies explains the payoffs.
    pub(super) fn learn(&mut self, paid: &Outlook, bare: &Outlook, evidence: &Odds) {
        let likelihoods = self.likelihoods(paid, bare, evidence);
        let explained = || self.hypotheses.iter().zip(&likelihoods);
        let if_steady: f64 = explained().map(|(it, fits)| dot(&it.posterior, fits)).sum();
        let if_fickle: f64 = explained().map(|(it, fits)| it.share * fits[0]).sum();

        // Bayes' rule, and then a little of the prior again, for a rival who changes.
        let scale = (1.0 - CHANGE) / (if_steady + self.fickle * if_fickle);
        let rate = SHARE_RATE / (1.0 + paid.survey.past.games as f64).sqrt();
        self.fickle = self.fickle * if_fickle * scale + CHANGE * FICKLE;
        for (it, fits) in self.hypotheses.iter_mut().zip(&likelihoods) {
            for ((posterior, fit), (_, noise)) in it.posterior.iter_mut().zip(fits).zip(NOISES) {
                *posterior = *posterior * fit * scale + CHANGE * (1.0 - FICKLE) * it.prior * noise;
            }
            // Shares go only part of the way, so that they settle on a mixture.
            it.share *= 1.0 - rate + rate * fits[0] / if_fickle;
            it.share += CHANGE * (it.prior - it.share);
        }
        self.draw_up_shortlist();

        let chosen = favourite(evidence);
        if evidence[chosen] > 0.9 {
            self.blends.iter_mut().for_each(|blend| blend.learn(paid, self.player, chosen));
        }
    }

    /// How well each hypothesis explains `evidence`.
    fn likelihoods(&self, paid: &Outlook, bare: &Outlook, evidence: &Odds) -> Vec<ByNoise> {
        let (strategies, unit) = (paid.survey.strategies(self.player), paid.survey.unit);
        let mut last = None;
        let explain = |hypothesis: &Hypothesis| {
            let scores = self.scores(hypothesis.theory, paid, bare);
            let likelihood = |(noise, _): (Noise, f64)| {
                dot(&noise.odds(&scores[..strategies], unit), evidence).max(1e-4)
            };
            // Neighbours differ in their regard alone, which often makes no difference.
            last.take_if(|(same, _)| *same != scores);
            last.get_or_insert_with(|| (scores, NOISES.map(likelihood))).1
        };
        self.hypotheses.iter().map(explain).collect()
    }

    fn scores(&self, theory: Theory, paid: &Outlook, bare: &Outlook) -> Scores {
        match theory {
            Theory::Listed(rule, regard) => {
                let seen = if regard.sees_offers() { paid } else { bare };
                let scores = rule.scores(seen, self.player);
                regard.apply(&scores, &paid.bonuses[self.player], paid.survey.unit)
            }
            Theory::Blended(index) => self.blends[index].scores(paid, self.player),
        }
    }

    fn draw_up_shortlist(&mut self) {
        let (longest, least) = SHORTLIST;
        let suspect = |&Hypothesis { theory, posterior: mut by_noise, share, .. }: &Hypothesis| {
            by_noise[0] += self.fickle * share;
            let weight = Some(by_noise.iter().sum::<f64>()).filter(|&weight| weight > least)?;
            // An unlikely kind of noise is not worth working out in every forecast.
            let by_noise = by_noise.map(|part| if part > weight / 50.0 { part } else { 0.0 });
            Some(Suspect { theory, by_noise, weight: by_noise.iter().sum() })
        };
        self.shortlist = self.hypotheses.iter().filter_map(suspect).collect();
        self.shortlist.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        self.shortlist.truncate(longest);
    }
}
