//! What a poorly described language borrows from a well described one.
//!
//! A short or narrow source lacks most of the words of new text. A large relative, or the language that loanwords
//! come from, has many of them, and would otherwise win on the small language's own text.

use crate::draft::Draft;
use crate::events;
use crate::gram::{self, Counts};
use crate::lexicon::{self, Words, ranked};
use crate::model::Sample;

/// So many of a lender's commonest words are lent.
const VOCABULARY: usize = 12_000;
/// A lent word teaches the character model by this power of its share. Less suits rare words.
const TYPE_POWER: f64 = 0.2;
/// A lender's word is borrowed less, the more often so much of the borrower's text should have shown it. More
/// keeps the lender's function words out; less suits a source on one subject.
const MOST_TOKENS: f64 = 1000.0;
/// A word that would get less than this share could never be listed.
const LEAST_BORROWED: f64 = 3e-6;
/// A source of so many symbols borrows n-grams at twice the odds that a large one does.
const SMALL_SOURCE: f64 = 10_000.0;
/// Pruning would leave only trigrams of a smaller loan, so only they are counted.
const SMALL_LOAN: f64 = 0.12;

pub struct Lender {
    pub words: Words,
    events: Counts,
    trigrams: Counts,
}

pub struct Loan<'a> {
    pub lender: &'a Lender,
    /// The share of the borrower's text that is like the lender's.
    pub share: f64,
}

impl Lender {
    pub fn of(draft: &Draft) -> Lender {
        let commonest = ranked(&draft.words).into_iter().take(VOCABULARY);
        let words: Words = commonest.map(|(word, share)| (word.to_owned(), share)).collect();
        let least = words.values().copied().fold(1.0, f64::min);
        let (mut events, mut trigrams) = (Counts::default(), Counts::default());
        for (word, share) in &words {
            events::add_word(&mut events, word, (share / least).powf(TYPE_POWER));
        }
        events.iter().for_each(|(gram, &count)| gram::add(&mut trigrams, gram.last(3), count));
        Lender { words, events, trigrams }
    }
}

/// The shares of a draft's words and of those that it borrows.
pub fn words(draft: &Draft, loans: &[Loan]) -> Words {
    let tokens = draft.evidence.tokens().min(MOST_TOKENS);
    let mut words = Words::default();
    for Loan { lender, share } in loans {
        for (word, theirs) in lender.words.iter().filter(|(_, theirs)| share * **theirs > LEAST_BORROWED) {
            lexicon::add(&mut words, word, share * theirs / (1.0 + tokens * theirs));
        }
    }
    let left = 1.0 - words.values().sum::<f64>();
    draft.words.iter().for_each(|(word, share)| lexicon::add(&mut words, word, left * share));
    words
}

/// A borrower's events, and its lenders' at the scale of each loan.
pub fn samples<'a>(events: &'a Counts, loans: &[Loan<'a>]) -> Vec<Sample<'a>> {
    let size = events.values().sum::<f64>() + SMALL_SOURCE;
    let sample = |&Loan { lender, share }: &Loan<'a>| {
        let events = if share < SMALL_LOAN { &lender.trigrams } else { &lender.events };
        (events, share / (1.0 - share) * size / events.values().sum::<f64>())
    };
    [(events, 1.0)].into_iter().chain(loans.iter().map(sample)).collect()
}
