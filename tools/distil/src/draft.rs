//! A profile's sources, mixed and respelt, before anything is borrowed or pruned.

use crate::evidence::Evidence;
use crate::gram::Counts;
use crate::lexicon::Words;
use crate::spelling::{self, Han};
use crate::{events, mixture};

pub struct Draft<'a> {
    pub evidence: &'a Evidence,
    /// Each word's share of new text. What is left is for the character model.
    pub words: Words,
    /// How much each word teaches the character model.
    pub types: Words,
    /// The events of Lingua's table.
    pub ngrams: Counts,
}

impl<'a> Draft<'a> {
    pub fn of(evidence: &'a Evidence, han: &Han) -> Draft<'a> {
        let mut words = mixture::words(&evidence.lexicons);
        let mut types = mixture::types(&evidence.lexicons);
        let mut ngrams = mixture::flattened(&evidence.ngrams);
        for (share, spelling) in spelling::variants(evidence.variety.code, evidence.tag, han) {
            spelling::respell(&mut words, share, &spelling);
            spelling::respell(&mut types, share, &spelling);
            events::respell(&mut ngrams, share, &spelling);
        }
        Draft { evidence, words, types, ngrams }
    }
}
