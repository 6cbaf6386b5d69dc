//! A corpus made ready to learn from, and the round in which spelling, context and lexicon teach each other.

use std::sync::OnceLock;

use super::lexicon::{Evidence, LEAK, Lexicon};
use super::sources::SourceMixture;
use super::stage::Stage;
use super::voters::Voters;
use crate::Method;
use crate::context::{Chain, Context, Gap, Mixture, Scratch};
use crate::corpus::Corpus;
use crate::lanes;
use crate::spelling::Spellings;
use crate::table::{self, Table};
use crate::text::{self, Case, Script};

/// Rounds of Baum-Welch that adapt the chain to how often words are inserted. Only the transitions across a space
/// adapt: with the others, a class drifts towards a kind of word, such as backchannels.
const ADAPTING_ROUNDS: usize = 2;

/// As a lesson in spelling, a type weighs these powers of its count, up to a limit, and of how sure its class is, over
/// this power of its length: a long word is one lesson, not many.
const COUNT_POWER: f32 = 0.2;
const MOST_COUNT: f32 = 30.0;
const CERTAINTY_POWER: i32 = 3;
const LENGTH_POWER: f32 = 0.6;
const USUAL_LENGTH: f32 = 6.0;

/// How far a word with a capital moves towards saying nothing of its neighbours, as a name would not.
const NAME_SILENCE: f32 = 0.5;

#[derive(Debug)]
pub(super) struct Study {
    pub(super) corpus: Corpus,
    pub(super) spellings: Spellings,
    /// Each type's script.
    pub(super) scripts: Vec<Script>,
    pub(super) method: Method,
    voters: Voters,
    /// For each type: its weight as a lesson in spelling, and the share of its tokens that have a capital mid-sentence.
    worths: Vec<f32>,
    pub(super) capitals: Vec<f32>,
    pooled: OnceLock<Table>,
    /// Whether a class hardly shows in the text, and needs every word that it can get.
    faint: bool,
}

impl Study {
    pub(super) fn new(corpus: Corpus, method: Method) -> Self {
        let keys: Vec<_> = corpus.keys.iter().map(String::as_str).collect();
        let scripts = keys.iter().map(|key| text::script(key)).collect();
        let worth = |(key, count): (&&str, &f32)| {
            let length = key.chars().count() as f32 / USUAL_LENGTH;
            lanes::exp(COUNT_POWER * lanes::ln(count.min(MOST_COUNT)) - LENGTH_POWER * lanes::ln(length))
        };
        let worths = keys.iter().zip(&corpus.counts).map(worth).collect();
        let mut capitals = vec![0.0; keys.len()];
        for at in (0..corpus.types.len())
            .filter(|&at| corpus.cases[at] == Case::Title && corpus.gaps[at] < Gap::SENTENCE)
        {
            capitals[corpus.types[at] as usize] += 1.0 / corpus.counts[corpus.types[at] as usize];
        }
        let (spellings, voters) = (Spellings::new(&keys), Voters::new(&corpus));
        Self {
            scripts,
            pooled: OnceLock::new(),
            spellings,
            voters,
            worths,
            capitals,
            faint: false,
            corpus,
            method,
        }
    }

    pub(super) fn expect_faint_class(&mut self) {
        self.faint = true;
        self.spellings.expect_faint_class();
    }

    /// The context that learning starts from.
    pub(super) fn context(&self, prior: &[f32]) -> Context {
        match self.method {
            Method::Hmm => Context::Markov(Chain::sticky(prior, 1)),
            Method::Lda => Context::Mixture(Mixture::new(prior)),
            _ => Context::Markov(Chain::sticky(prior, 2)),
        }
    }

    /// Each class's share of the tokens, and how likely it is to give each type.
    pub(super) fn emissions(&self, shares: &Table) -> (Vec<f32>, Table) {
        let prior = table::shares(shares.weighted_sum(self.corpus.counts.iter().copied()));
        let emissions =
            Table::from_fn(shares.len(), prior.len(), |number, class| shares[number][class] / prior[class]);
        (prior, emissions)
    }

    /// The shares that spelling learns from.
    pub(super) fn lessons(&self, lexicon: &Lexicon, stage: &Stage) -> Table {
        let mut shares = lexicon.shares.clone();
        shares.cells_mut().iter_mut().for_each(|share| *share *= 1.0 + stage.sharpening * (*share - 1.0));
        shares.rows_mut().for_each(table::normalise);
        let rows = shares.rows_mut().zip(lexicon.shares.rows()).zip(&self.worths);
        for ((row, belief), worth) in rows.filter(|_| stage.discerning && !self.faint) {
            let weight = worth * belief[table::best(belief)].powi(CERTAINTY_POWER);
            row.iter_mut().for_each(|share| *share *= weight);
        }
        shares
    }

    /// The types' spelling, scored as that of one language.
    pub(super) fn pooled(&self) -> &Table {
        self.pooled.get_or_init(|| self.spellings.left_out(&Table::filled(self.corpus.keys.len(), 1, 1.0)))
    }

    /// The words of a class, with their counts there.
    pub(super) fn counts_of(&self, posteriors: &Table, class: usize) -> Vec<(&str, f32)> {
        let words = self.corpus.keys.iter().zip(&self.corpus.counts).zip(posteriors.rows());
        words
            .filter(|(_, row)| row[class] > 0.01)
            .map(|((key, count), row)| (key.as_str(), count * row[class]))
            .collect()
    }

    /// The words that tell which language a class of this writing system is, each with its count there. Names and
    /// laughter count for little.
    pub(super) fn words_of(&self, posteriors: &Table, class: usize, system: Script) -> Vec<(&str, f32)> {
        let word = |number: usize| {
            let (key, share) = (self.corpus.keys[number].as_str(), posteriors[number][class]);
            let telling = if text::is_laughter(key) { 0.05 } else { 1.0 - 0.75 * self.capitals[number] };
            (key, self.corpus.counts[number] * share * telling)
        };
        let is_own =
            |&number: &usize| posteriors[number][class] > 0.1 && self.scripts[number].system() == system;
        (0..posteriors.len()).filter(is_own).map(word).collect()
    }

    /// Carries over what was learnt from a part of the corpus, whose types have these `numbers` here. The
    /// other types start from their spelling.
    pub(super) fn widen(&self, learnt: &Lexicon, numbers: &[u32]) -> Lexicon {
        let copy = |from: &Table, to: &mut Table| {
            numbers
                .iter()
                .zip(from.rows())
                .for_each(|(&number, row)| to[number as usize].copy_from_slice(row));
        };
        let mut shares = Table::filled(self.corpus.keys.len(), learnt.classes(), 0.0);
        copy(&learnt.shares, &mut shares);
        let (mut shares, priors) = (self.spellings.left_out(&shares), learnt.class_priors(&[]));
        for row in shares.rows_mut() {
            row.iter_mut().zip(&priors[0]).for_each(|(score, &prior)| *score += lanes::ln(prior));
            table::softmax(row);
            row.iter_mut().for_each(|share| *share += LEAK);
        }
        copy(&learnt.shares, &mut shares);
        Lexicon::new(shares)
    }

    /// Runs a stage's rounds, and returns the last one's spelling scores.
    pub(super) fn learn(
        &self,
        lexicon: &mut Lexicon,
        stage: &Stage,
        mixture: &mut SourceMixture,
        scratch: &mut Scratch,
    ) -> Table {
        let sharing = self.method != Method::Hmm;
        let mut spelled = Table::default();
        for _ in 0..stage.rounds {
            let (prior, mut emissions) = self.emissions(&lexicon.for_tokens);
            for (row, capitals) in
                emissions.rows_mut().zip(&self.capitals).filter(|_| stage.discerning && !self.faint)
            {
                row.iter_mut().for_each(|emission| *emission += NAME_SILENCE * capitals * (1.0 - *emission));
            }
            let around;
            (spelled, around) = rayon::join(
                || {
                    let mut spelled = self.spellings.left_out(&self.lessons(lexicon, stage));
                    mixture.inform(&mut spelled, &lexicon.shares, &self.corpus.counts);
                    spelled
                },
                || {
                    let words = self.corpus.words(&emissions);
                    let rounds = if stage.insertions { ADAPTING_ROUNDS } else { 0 };
                    self.context(&prior).learn(words, rounds, Gap::SPACE, scratch).around(words, scratch)
                },
            );
            lexicon.update(
                &self.voters,
                &Evidence { spelled: &spelled, around, prior: &prior, sharing },
                stage,
            );
        }
        spelled
    }
}
