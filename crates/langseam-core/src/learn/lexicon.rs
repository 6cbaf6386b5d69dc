//! Each type's belief about how it is used: its spelling is the prior, and its tokens' contexts vote.
//!
//! A type belongs to one class, and is used at home, as an occasional insertion in other classes, or mostly
//! as one; or else two classes share it, at one of three ratios. Without the insertions, a borrowed word
//! that is frequent enough would be voted into the language that borrows it.

use super::stage::Stage;
use super::voters::Voters;
use crate::lanes::{Lanes, WIDTH, vectorised};
use crate::table::{self, Table};

/// The ways to use a word of one class: the share of its tokens at home, and how likely that is beforehand.
const HABITS: [(f32, f32); 3] = [(1.0, 0.93), (0.5, 0.05), (0.075, 0.02)];

/// The first class's shares in a word of two.
const RATIOS: [f32; 3] = [0.13, 0.5, 0.87];

/// Two classes share a word when each has by coincidence one that is so spelt. The chance is this part of what
/// the spelling suggests, up to a limit and above a floor, all rising with the word's count. More takes
/// discourse markers, which sit beside switches, for shared words.
const COINCIDENCE: f32 = 0.02;
const MOST_COINCIDENCE: f32 = 0.15;
const LEAST_COINCIDENCE: f32 = 1e-5;

/// The share of a word's tokens that may stand in any class's context, and that may be in any class.
const STRAY: f32 = 8e-4;
pub(super) const LEAK: f32 = 3e-4;

/// Types are grouped by the doubling of their counts, up to this many groups. An inserted language has
/// many of the rare words and few of the frequent ones.
const BANDS: usize = 7;

/// How many types the overall shares, and the habits' priors, are worth in each band.
const SHARES_WEIGHT: f32 = 10.0;
const HABITS_WEIGHT: f32 = 20.0;

fn band(count: f32) -> usize {
    ((count as u32).max(1).ilog2() as usize).min(BANDS - 1)
}

/// What is believed of a corpus's types.
#[derive(Clone, Debug)]
pub(super) struct Lexicon {
    /// Each type's share in each class.
    pub(super) shares: Table,
    /// The same as one of its tokens may see it: without that token's vote.
    pub(super) for_tokens: Table,
    /// For each type, log odds that keep it out of the classes that it cannot be in.
    pub(super) bars: Table,
    /// For each band: how many types have each class and habit.
    habit_counts: Table,
}

/// What the other parts tell the lexicon.
pub(super) struct Evidence<'a> {
    /// For each type, the log probability of its spelling in each class.
    pub(super) spelled: &'a Table,
    /// For each token, the probability of each class given the other tokens.
    pub(super) around: &'a Table,
    /// Each class's share of the tokens.
    pub(super) prior: &'a [f32],
    /// Whether two classes may share a word.
    pub(super) sharing: bool,
}

/// The ways to use a word: each class with each habit, then the pairs of classes.
struct Usages {
    /// The class that it belongs to, another, and its share in the first.
    origins: Vec<(usize, usize, f32)>,
    /// How much each class's context favours it.
    favours: Table,
    /// For each band, the share of its types in each class; for each band and class, in each habit.
    class_priors: Table,
    habit_priors: Table,
}

impl Lexicon {
    pub(super) fn new(shares: Table) -> Self {
        Self {
            for_tokens: shares.clone(),
            bars: Table::filled(shares.len(), shares.columns(), 0.0),
            habit_counts: Table::filled(BANDS, shares.columns() * HABITS.len(), 0.0),
            shares,
        }
    }

    pub(super) fn classes(&self) -> usize {
        self.shares.columns()
    }

    /// For each band, rarest first, the share of its types in each class. With no `counts`, the bands are alike.
    pub(super) fn class_priors(&self, counts: &[f32]) -> Table {
        let overall = table::shares(self.shares.weighted_sum(std::iter::repeat(1.0)));
        let mut priors = Table::from_fn(BANDS, self.classes(), |_, class| SHARES_WEIGHT * overall[class]);
        for (shares, &count) in self.shares.rows().zip(counts) {
            priors[band(count)].iter_mut().zip(shares).for_each(|(prior, share)| *prior += share);
        }
        priors.rows_mut().for_each(table::normalise);
        priors
    }

    /// Moves the beliefs towards what the evidence says.
    pub(super) fn update(&mut self, voters: &Voters, evidence: &Evidence<'_>, stage: &Stage) {
        let (classes, prior) = (self.classes(), evidence.prior);
        let habits = &HABITS[..if stage.insertions { HABITS.len() } else { 1 }];
        let mut habit_priors = Table::from_fn(BANDS * classes, habits.len(), |row, habit| {
            self.habit_counts.cells()[row * HABITS.len() + habit] + HABITS_WEIGHT * habits[habit].1
        });
        habit_priors.rows_mut().for_each(table::normalise);

        let (mut origins, mut favours) = (Vec::new(), Table::filled(0, classes, 0.0));
        let mut add = |origin, use_in: &dyn Fn(usize) -> f32| {
            origins.push(origin);
            favours
                .push(&(0..classes).map(|class| (use_in(class) + STRAY) / prior[class]).collect::<Vec<_>>());
        };
        for (own, &(home, _)) in (0..classes).flat_map(|own| habits.iter().map(move |habit| (own, habit))) {
            let abroad = (1.0 - home) / (1.0 - prior[own]).max(1e-6);
            add((own, own, 1.0), &|class| if class == own { home } else { abroad * prior[class] });
        }
        let pairs = (0..classes).flat_map(|first| (first + 1..classes).map(move |second| (first, second)));
        for (first, second) in pairs.filter(|_| evidence.sharing) {
            for ratio in RATIOS {
                let use_in =
                    |class| ratio * f32::from(class == first) + (1.0 - ratio) * f32::from(class == second);
                add((first, second, ratio), &use_in);
            }
        }
        let class_priors = self.class_priors(if stage.by_band { voters.counts.cells() } else { &[] });
        update(self, voters, evidence, stage, &Usages { origins, favours, class_priors, habit_priors });
    }
}

vectorised! {
    fn update(lexicon: &mut Lexicon, voters: &Voters, evidence: &Evidence<'_>, stage: &Stage, usages: &Usages) {
        let (classes, habits) = (lexicon.classes(), usages.habit_priors.columns());
        let types = lexicon.shares.weighted_sum(std::iter::repeat(1.0));
        let by_usage = |_| vec![Lanes::ZERO; usages.origins.len()];
        let [mut priors, mut votes, mut belief] = std::array::from_fn(by_usage);
        let by_class = |_| vec![Lanes::ZERO; classes];
        let [mut by_spelling, mut coincidence, mut bars, mut shares] = std::array::from_fn(by_class);
        lexicon.habit_counts.cells_mut().fill(0.0);
        for block in 0..lexicon.shares.len().div_ceil(WIDTH) {
            let present = voters.counts.lanes(block, 0);
            let counts = present.max(Lanes::ONE);
            let bands = counts.0.map(band);

            let (trust, root) = (counts.powf(-stage.spelling_decay) * stage.spelling, counts.powf(0.45));
            for class in 0..classes {
                let spelled = evidence.spelled.lanes(block, class);
                let prior = Lanes::from_fn(|lane| usages.class_priors[bands[lane]][class]);
                bars[class] = lexicon.bars.lanes(block, class);
                by_spelling[class] = spelled * trust + prior.ln() + bars[class];
                let chance = spelled.exp() * root * (COINCIDENCE * types[class]);
                coincidence[class] = chance.min(Lanes::splat(MOST_COINCIDENCE)) + root * LEAST_COINCIDENCE;
            }
            Lanes::softmax(&mut by_spelling);
            for (at, &(first, second, ratio)) in usages.origins.iter().enumerate() {
                let prior = if first == second {
                    let habit = |lane: usize| usages.habit_priors[bands[lane] * classes + first][at % habits];
                    by_spelling[first] * Lanes::from_fn(habit)
                } else {
                    by_spelling[first] * coincidence[second] * ratio
                        + by_spelling[second] * coincidence[first] * (1.0 - ratio)
                };
                priors[at] = prior.ln() + bars[first] + bars[second];
            }

            voters.vote(block, evidence.around, &usages.favours, &mut votes, &mut belief);
            let voting = voters.eligible.lanes(block, 0).max(Lanes::ONE);
            let weight = (voting / (voting / stage.saturation + 1.0)).powf(stage.independence) * stage.context;
            let without_own = weight * (Lanes::ONE - Lanes::ONE / voting);
            for (table, weight, leak) in
                [(&mut lexicon.for_tokens, without_own, LEAK), (&mut lexicon.shares, weight, 1e-6)]
            {
                for at in 0..belief.len() {
                    belief[at] = priors[at] + votes[at] * weight;
                }
                Lanes::softmax(&mut belief);
                shares.fill(Lanes::splat(leak));
                for (&(first, second, ratio), &belief) in usages.origins.iter().zip(&belief) {
                    shares[first] += belief * ratio;
                    shares[second] += belief * (1.0 - ratio);
                }
                Lanes::normalise(&mut shares);
                for class in 0..classes {
                    let kept = table.lanes(block, class) * stage.momentum;
                    table.set_lanes(block, class, kept + shares[class] * (1.0 - stage.momentum));
                }
            }
            for at in (0..classes * habits).filter(|_| stage.insertions) {
                let belief = belief[at] * present.min(Lanes::ONE);
                (0..WIDTH).for_each(|lane| lexicon.habit_counts[bands[lane]][at] += belief.0[lane]);
            }
        }
    }
}
