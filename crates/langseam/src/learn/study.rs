//! A corpus made ready to learn from, and the round in which spelling, context and lexicon teach each other.

use super::lexicon::{Evidence, Lexicon, Voters};
use super::stage::Stage;
use crate::Method;
use crate::context::{Chain, Context, Mixture, Scratch};
use crate::corpus::Corpus;
use crate::spelling::Spellings;
use crate::table::{self, Table};

#[derive(Debug)]
pub(super) struct Study {
    pub(super) corpus: Corpus,
    pub(super) spellings: Spellings,
    pub(super) method: Method,
    voters: Voters,
}

impl Study {
    pub(super) fn new(corpus: Corpus, method: Method) -> Self {
        let keys: Vec<_> = corpus.keys.iter().map(String::as_str).collect();
        Self { spellings: Spellings::new(&keys), voters: Voters::new(&corpus), corpus, method }
    }

    /// The context that learning assumes. It stays fixed: learnt along with the lexicon, it lets a class
    /// drift towards a kind of word, such as backchannels.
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

    /// The shares that spelling learns from. Squaring them keeps doubtful words from blurring the classes.
    pub(super) fn lessons(lexicon: &Lexicon) -> Table {
        let mut shares = lexicon.shares.clone();
        let hard = crate::knob("hard", 0.5);
        shares.cells_mut().iter_mut().for_each(|share| *share *= 1.0 - hard + hard * *share);
        shares.rows_mut().for_each(table::normalise);
        shares
    }

    /// Runs a stage's rounds, and returns the last one's spelling scores.
    pub(super) fn learn(&self, lexicon: &mut Lexicon, stage: &Stage, scratch: &mut Scratch) -> Table {
        let stage = Stage { sharing: stage.sharing && self.method != Method::Hmm, ..*stage };
        let mut spelled = Table::default();
        for _ in 0..stage.rounds {
            let (prior, emissions) = self.emissions(&lexicon.for_tokens);
            let around;
            (spelled, around) = rayon::join(
                || self.spellings.left_out(&Self::lessons(lexicon)),
                || self.context(&prior).around(self.corpus.words(&emissions), scratch),
            );
            lexicon.update(&self.voters, &Evidence { spelled: &spelled, around, prior: &prior }, &stage);
        }
        spelled
    }
}
