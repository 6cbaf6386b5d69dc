//! Chooses whom each profile borrows from.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::draft::Draft;
use crate::evidence::Evidence;
use crate::lexicon::Source;
use crate::loan::{Lender, Loan};

/// A lender has at least so many times the borrower's text.
const LEAST_RATIO: f64 = 4.0;
/// Shorter words, in bytes, are shared by chance.
const LEAST_LENGTH: usize = 5;
/// A loan's share for each share of the borrower's words that the lender has. More wins the borrower its own text;
/// less keeps it from taking the lender's.
const SHARE_PER_OVERLAP: f64 = 1.5;
const MOST_SHARE: f64 = 0.8;
/// What a borrower in the Latin script takes from English, for names and international words.
const ENGLISH_SHARE: f64 = 0.03;

pub struct Lenders<'a> {
    all: Vec<(&'a Evidence, Lender)>,
}

impl<'a> Lenders<'a> {
    pub fn among(drafts: &[Draft<'a>]) -> Lenders<'a> {
        let lending = drafts.par_iter().filter(|draft| draft.evidence.lends());
        Lenders { all: lending.map(|draft| (draft.evidence, Lender::of(draft))).collect() }
    }

    /// The loans of each draft.
    pub fn loans(&self, drafts: &[Draft]) -> Vec<Vec<Loan<'_>>> {
        let mut holders = FxHashMap::<&str, Vec<usize>>::default();
        for (at, (_, lender)) in self.all.iter().enumerate() {
            lender.words.keys().for_each(|word| holders.entry(word).or_default().push(at));
        }
        let loans = |draft: &Draft| {
            let evidence = draft.evidence;
            if evidence.is_broad() || evidence.romanised {
                return Vec::new();
            }
            // A dialect's conversational words were chosen for differing from the standard, so they overlap little.
            let is_dialect = evidence.variety.code != evidence.variety.language && evidence.has(Source::Talk);
            let standard =
                self.loan(evidence.variety.language, evidence.tag, MOST_SHARE).filter(|_| is_dialect);
            let relative = standard.or_else(|| self.nearest(draft, &holders));
            relative.into_iter().chain(self.loan("en", evidence.tag, ENGLISH_SHARE)).collect()
        };
        drafts.par_iter().map(loans).collect()
    }

    fn loan(&self, code: &str, tag: &str, share: f64) -> Option<Loan<'_>> {
        let (_, lender) =
            self.all.iter().find(|(lender, _)| (lender.variety.code, lender.tag) == (code, tag))?;
        Some(Loan { lender, share })
    }

    /// A loan from the lender that has most of the draft's words.
    fn nearest(&self, draft: &Draft, holders: &FxHashMap<&str, Vec<usize>>) -> Option<Loan<'_>> {
        let (mut shared, mut total) = (vec![0.0; self.all.len()], 0.0);
        for (word, count) in draft.types.iter().filter(|(word, _)| word.len() >= LEAST_LENGTH) {
            total += count;
            holders.get(word.as_str()).into_iter().flatten().for_each(|&at| shared[at] += count);
        }
        let suits = |lender: &Evidence| {
            lender.tag == draft.evidence.tag && lender.tokens() > LEAST_RATIO * draft.evidence.tokens()
        };
        let candidates =
            self.all.iter().zip(shared).filter(|((lender, _), shared)| *shared > 0.0 && suits(lender));
        let ((_, lender), shared) = candidates.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Loan { lender, share: (SHARE_PER_OVERLAP * shared / total).min(MOST_SHARE) })
    }
}
