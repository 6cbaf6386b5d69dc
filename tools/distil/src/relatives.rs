//! Finds the well-described languages that a poorly described one can borrow from.
//!
//! A short or narrow source lacks most of the words of new text. A large relative, or the language that loans come
//! from, has many of them, and would otherwise win on the small language's own text.

use rustc_hash::FxHashMap;

use crate::draft::Draft;
use crate::lexicon::{Source, ranked};
use crate::tune;

/// So many of a lender's commonest words are compared, and lent.
pub const VOCABULARY: usize = 12_000;
/// Shorter words, in bytes, are shared by chance.
const LEAST_LENGTH: usize = 5;

/// A lender's place among the drafts, and the share of the borrower's new words that are like the lender's.
pub type Loan = (usize, f64);

/// The loans of each draft.
pub fn loans(drafts: &[Draft]) -> Vec<Vec<Loan>> {
    let mut lenders = FxHashMap::<&str, Vec<usize>>::default();
    for (at, draft) in drafts.iter().enumerate().filter(|(_, draft)| draft.evidence.lends()) {
        for (word, _) in ranked(&draft.words).into_iter().take(VOCABULARY) {
            lenders.entry(word).or_default().push(at);
        }
    }
    let place = |code: &str, tag: &str| {
        drafts.iter().position(|d| (d.evidence.variety.code, d.evidence.tag) == (code, tag))
    };
    let of = |draft: &Draft| {
        let evidence = draft.evidence;
        if evidence.is_broad() || evidence.romanised {
            return Vec::new();
        }
        let (mut shared, mut total) = (vec![0.0; drafts.len()], 1e-9);
        for (word, count) in draft.types.iter().filter(|(word, _)| word.len() >= LEAST_LENGTH) {
            total += count;
            lenders.get(word.as_str()).into_iter().flatten().for_each(|&at| shared[at] += count);
        }
        let overlaps = shared.into_iter().map(|count| count / total).enumerate();
        let nearest = overlaps
            .filter(|&(at, _)| {
                drafts[at].evidence.tag == evidence.tag
                    && drafts[at].evidence.tokens() > 4.0 * evidence.tokens()
            })
            .max_by(|a, b| a.1.total_cmp(&b.1));
        // A dialect's conversational words were chosen for differing from the standard.
        let standard = place(evidence.variety.language, evidence.tag).filter(|&at| {
            drafts[at].evidence.lends()
                && evidence.variety.code != evidence.variety.language
                && evidence.has(Source::Talk)
        });
        let nearest = nearest
            .filter(|loan| loan.1 > 0.0)
            .map(|(at, overlap)| (at, (tune("OVER", 1.5) * overlap).min(0.8)));
        let mut loans = Vec::from_iter(standard.map(|at| (at, 0.8)).or(nearest));
        loans.extend(place("en", evidence.tag).map(|at| (at, tune("ENG", 0.03))));
        loans
    };
    drafts.iter().map(of).collect()
}
