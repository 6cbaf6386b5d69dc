//! Each type's belief about how it is used: its spelling is the prior, and its tokens' contexts vote.
//!
//! A type belongs to one class, and is used at home, as an occasional insertion in other classes, or mostly
//! as one; or else two classes share it, at one of three ratios. Without the insertions, a borrowed word
//! that is frequent enough would be voted into the language that borrows it.

use super::stage::Stage;
use crate::context::MOST_CLASSES;
use crate::corpus::Corpus;
use crate::knob;
use crate::lanes::{Lanes, WIDTH, vectorised};
use crate::table::{self, Table};

/// The ways to use a word of one class: the share of its tokens at home, and how likely that is beforehand.
fn habits() -> [(f32, f32); HABITS] {
    [(1.0, 1.0), (knob("f1", 0.5), knob("l1", 0.05)), (knob("f2", 0.1), knob("l2", 0.02))]
}
const HABITS: usize = 3;

/// The first class's shares in a word of two.
fn ratios() -> [f32; 3] {
    let f = knob("sf", 0.15);
    [f, 0.5, 1.0 - f]
}

/// The most tokens of a type that vote; they speak for the rest.
const MOST_VOTERS: usize = 256;

/// Types are grouped by the doubling of their counts, up to this many groups. An inserted language has
/// many of the rare words and few of the frequent ones.
const BANDS: usize = 7;

fn band(count: f32) -> usize {
    ((count as u32).max(1).ilog2() as usize).min(BANDS - 1)
}

/// The tokens that vote, for each block of sixteen types.
#[derive(Debug)]
pub(super) struct Voters {
    /// A token for each lane, where that lane's type has so many.
    tokens: Vec<[u32; WIDTH]>,
    /// Where each block starts in `tokens`, and where the last ends.
    blocks: Vec<usize>,
    /// For each type: its tokens, and those that may vote.
    counts: Table,
    totals: Table,
}

impl Voters {
    pub(super) fn new(corpus: &Corpus) -> Self {
        // A token beside its own type would only hear its own echo.
        let reach = knob("echo", 2.0) as usize;
        let voters = (0..corpus.types.len()).filter(|&at| {
            let near = &corpus.types[at.saturating_sub(reach)..corpus.types.len().min(at + reach + 1)];
            near.iter().filter(|&&number| number == corpus.types[at]).count() == 1
        });
        let voters: Vec<_> = voters.map(|at| (at as u32, corpus.types[at] as usize)).collect();
        let mut totals = vec![0; corpus.counts.len()];
        voters.iter().for_each(|&(_, number)| totals[number] += 1);
        let mut blocks = vec![0];
        for totals in totals.chunks(WIDTH) {
            blocks.push(
                blocks[blocks.len() - 1]
                    + totals.iter().fold(0, |most, &total| total.max(most)).min(MOST_VOTERS),
            );
        }
        let mut tokens = vec![[0; WIDTH]; blocks[blocks.len() - 1]];
        let mut seen = vec![0; totals.len()];
        for (token, number) in voters {
            let seat = seen[number] * MOST_VOTERS / totals[number].max(MOST_VOTERS);
            tokens[blocks[number / WIDTH] + seat][number % WIDTH] = token;
            seen[number] += 1;
        }
        let totals = Table::from_fn(totals.len(), 1, |number, _| totals[number] as f32);
        Self {
            tokens,
            blocks,
            totals,
            counts: Table::from_fn(seen.len(), 1, |number, _| corpus.counts[number]),
        }
    }
}

/// What is believed of a corpus's types.
#[derive(Clone, Debug)]
pub(super) struct Lexicon {
    /// Each type's share in each class.
    pub(super) shares: Table,
    /// The same as one of its tokens may see it: without that token's vote.
    pub(super) for_tokens: Table,
    /// For each type, log odds for each class from whatever else is known.
    pub(super) bias: Table,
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
}

/// A way to use a word.
struct Usage {
    /// The class that it belongs to, another, and its share in the first.
    origin: (usize, usize, f32),
    /// For each class, how much that context favours it.
    favour: [f32; MOST_CLASSES],
}

impl Lexicon {
    pub(super) fn new(shares: Table) -> Self {
        Self {
            for_tokens: shares.clone(),
            bias: Table::filled(shares.len(), shares.columns(), 0.0),
            habit_counts: Table::filled(BANDS, shares.columns() * HABITS, 0.0),
            shares,
        }
    }

    pub(super) fn classes(&self) -> usize {
        self.shares.columns()
    }

    /// For each band, the share of its types in each class.
    pub(super) fn type_priors(&self, counts: &[f32], by_band: bool) -> Table {
        let overall = table::shares(self.shares.weighted_sum(std::iter::repeat(1.0)));
        let weight = knob("bw", 10.0);
        let mut priors = Table::from_fn(BANDS, self.classes(), |_, class| weight * overall[class]);
        for (shares, &count) in self.shares.rows().zip(counts).filter(|_| by_band) {
            priors[band(count)].iter_mut().zip(shares).for_each(|(prior, share)| *prior += share);
        }
        priors.rows_mut().for_each(table::normalise);
        priors
    }

    /// Moves the beliefs towards what the evidence says.
    pub(super) fn update(&mut self, voters: &Voters, evidence: &Evidence<'_>, stage: &Stage) {
        let habits = &habits()[..if stage.insertions { HABITS } else { 1 }];
        let type_priors = self.type_priors(voters.counts.cells(), stage.by_band);
        let mut habit_priors = Table::filled(BANDS * self.classes(), habits.len(), 0.0);
        let (total, weight) = (habits.iter().map(|habit| habit.1).sum::<f32>(), knob("pc", 20.0));
        for (priors, counts) in habit_priors.rows_mut().zip(self.habit_counts.cells().chunks(HABITS)) {
            priors
                .iter_mut()
                .enumerate()
                .for_each(|(at, prior)| *prior = counts[at] + weight * habits[at].1 / total);
            table::normalise(priors);
        }
        let usages = usages(evidence.prior, habits, stage.sharing);
        update(self, voters, evidence, stage, &usages, &type_priors, &habit_priors);
    }
}

fn usages(prior: &[f32], habits: &[(f32, f32)], sharing: bool) -> Vec<Usage> {
    let classes = prior.len();
    let leak = knob("leak", 1e-3);
    let usage = |origin, use_in: &dyn Fn(usize) -> f32| Usage {
        origin,
        favour: std::array::from_fn(|class| {
            prior.get(class).map_or(0.0, |prior| (use_in(class) + leak) / prior)
        }),
    };
    let mut usages = Vec::new();
    for own in 0..classes {
        for &(home, _) in habits {
            let abroad = (1.0 - home) / (1.0 - prior[own]).max(1e-6);
            usages.push(usage((own, own, 1.0), &|class| {
                if class == own { home } else { abroad * prior[class] }
            }));
        }
    }
    for (first, second) in
        (0..classes).flat_map(|first| (first + 1..classes).map(move |second| (first, second)))
    {
        for ratio in ratios().into_iter().filter(|_| sharing) {
            let use_in =
                |class| ratio * f32::from(class == first) + (1.0 - ratio) * f32::from(class == second);
            usages.push(usage((first, second, ratio), &use_in));
        }
    }
    usages
}

vectorised! {
    fn update(
        lexicon: &mut Lexicon,
        voters: &Voters,
        evidence: &Evidence<'_>,
        stage: &Stage,
        usages: &[Usage],
        type_priors: &Table,
        habit_priors: &Table,
    ) {
        let (classes, habits) = (lexicon.classes(), habit_priors.columns());
        let types = lexicon.shares.weighted_sum(std::iter::repeat(1.0));
        let (hom, sh, hn, leak) = (knob("hom", 0.1), knob("sh", 1e-5), knob("hn", 0.5), knob("eleak", 1e-3));
        let [mut priors, mut votes, mut belief] = std::array::from_fn(|_| vec![Lanes::ZERO; usages.len()]);
        let [mut by_spelling, mut coincidence, mut allowed, mut shares] = std::array::from_fn(|_| vec![Lanes::ZERO; classes]);
        let hcap = knob("hcap", 0.3);
        let sat = if stage.insertions { knob("sat2", 1e9) } else { knob("sat", 1e9) };
        lexicon.habit_counts.cells_mut().fill(0.0);
        for (block, range) in voters.blocks.windows(2).enumerate() {
            let present = voters.counts.lanes(block, 0);
            let counts = present.max(Lanes::ONE);
            let bands = counts.0.map(band);

            let (trust, root) = (counts.powf(-stage.spelling_decay) * stage.spelling, counts.powf(hn));
            for class in 0..classes {
                let spelled = evidence.spelled.lanes(block, class);
                let bias = lexicon.bias.lanes(block, class);
                allowed[class] = bias.at_least(-100.0, Lanes::ZERO, bias);
                by_spelling[class] = spelled * trust + bias + Lanes::from_fn(|lane| type_priors[bands[lane]][class]).ln();
                // The chance that this class has, by coincidence, a word of its own that is spelt the same.
                coincidence[class] = (spelled.exp() * root * (hom * types[class])).min(Lanes::splat(hcap)) + root * sh;
            }
            Lanes::softmax(&mut by_spelling);
            for (at, usage) in usages.iter().enumerate() {
                let (first, second, ratio) = usage.origin;
                priors[at] = if first == second {
                    by_spelling[first] * Lanes::from_fn(|lane| habit_priors[bands[lane] * classes + first][at % habits])
                } else {
                    by_spelling[first] * coincidence[second] * ratio + by_spelling[second] * coincidence[first] * (1.0 - ratio)
                }
                .ln() + allowed[first] + allowed[second];
            }

            let total = voters.totals.lanes(block, 0);
            let voting = total.min(Lanes::splat(MOST_VOTERS as f32));
            let counts = total.max(Lanes::ONE);
            vote(&voters.tokens[range[0]..range[1]], voting, evidence.around, usages, &mut votes, &mut belief);
            // Tokens of one type are far from independent, so together they weigh only a power of their number.
            let weight = (counts / (counts / sat + 1.0)).powf(1.0 - stage.damping) / voting.max(Lanes::ONE) * stage.context;
            for (table, weight, tally) in [
                (&mut lexicon.shares, weight, true),
                (&mut lexicon.for_tokens, weight * (Lanes::ONE - Lanes::ONE / counts), false),
            ] {
                for at in 0..usages.len() {
                    belief[at] = priors[at] + votes[at] * weight;
                }
                Lanes::softmax(&mut belief);
                shares.fill(Lanes::splat(if tally { 1e-6 } else { leak }));
                for (usage, &belief) in usages.iter().zip(&belief) {
                    let (first, second, ratio) = usage.origin;
                    shares[first] += belief * ratio;
                    shares[second] += belief * (1.0 - ratio);
                }
                Lanes::normalise(&mut shares);
                for class in 0..classes {
                    let old = table.lanes(block, class);
                    table.set_lanes(block, class, old * stage.momentum + shares[class] * (1.0 - stage.momentum));
                }
                for at in (0..classes * habits).filter(|_| tally && habits > 1) {
                    let belief = belief[at] * present.min(Lanes::ONE);
                    (0..WIDTH).for_each(|lane| lexicon.habit_counts[bands[lane]][at] += belief.0[lane]);
                }
            }
        }
    }
}

/// Sets `votes` to the log likelihood ratio of a block's contexts under each usage.
#[inline(always)]
fn vote(
    tokens: &[[u32; WIDTH]],
    voting: Lanes,
    around: &Table,
    usages: &[Usage],
    votes: &mut [Lanes],
    products: &mut [Lanes],
) {
    // So many ratios can be multiplied before a logarithm without leaving the range of the numbers.
    const BATCH: usize = 6;
    let (classes, cells) = (around.columns(), around.cells());
    let mut context = [Lanes::ZERO; MOST_CLASSES];
    votes.fill(Lanes::ZERO);
    for (batch, tokens) in tokens.chunks(BATCH).enumerate() {
        products.fill(Lanes::ONE);
        for (seat, tokens) in (batch * BATCH + 1..).zip(tokens) {
            for class in 0..classes {
                context[class] = Lanes::from_fn(|lane| cells[tokens[lane] as usize * classes + class]);
            }
            for (product, usage) in products.iter_mut().zip(usages) {
                let mut ratio = Lanes::ZERO;
                for class in 0..classes {
                    ratio += context[class] * usage.favour[class];
                }
                *product *= voting.at_least(seat as f32, ratio, Lanes::ONE);
            }
        }
        for (vote, product) in votes.iter_mut().zip(&*products) {
            *vote += product.ln();
        }
    }
}
