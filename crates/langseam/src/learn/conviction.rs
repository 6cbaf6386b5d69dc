//! Whether the two parts of a split are languages, or only topics, speakers or kinds of word.

use super::split::Split;
use super::writing;
use crate::context::Gap;
use crate::corpus::Corpus;
use crate::table::Table;
use crate::text::{Case, Script};

/// A split that is at least this convincing is one of languages. Less takes genres for languages; more misses
/// rare and related ones.
pub(super) const CONVINCING: f32 = 0.83;

/// So many runs that lead nowhere are added, or a handful would convince.
const DOUBT: f32 = 8.0;

/// How much a split looks like one of languages: from 0 to about 2.
///
/// The main test is what follows two or three words of the smaller part. A kind of word comes in pairs at most, and a topic is
/// broken up by everyone's function words; only a language goes on. The weights were chosen to part true splits
/// from the best false ones, in some hundred corpora of one language and of several.
pub(super) fn of(corpus: &Corpus, split: &Split, system: Script) -> f32 {
    let share = |table: &Table, at: usize| table[corpus.types[at] as usize][1];
    let follows = follows(corpus);
    let persistence = |run: usize| {
        let followers =
            (run..follows.len()).filter(|&at| follows[at + 1 - run..=at].iter().all(|&follows| follows));
        let weight =
            |at: usize| (at - run..at).map(|before| share(&split.by_lexicon, before)).product::<f32>();
        let followers: Vec<_> = followers.map(|at| (at, weight(at))).collect();
        let runs = DOUBT + followers.iter().map(|follower| follower.1).sum::<f32>();
        // How far the next word moves from chance towards the part.
        let beyond_chance = |table: &Table| {
            let chance = table.weighted_sum(corpus.counts.iter().copied())[1] / corpus.types.len() as f32;
            followers.iter().map(|&(at, weight)| weight * (share(table, at) - chance)).sum::<f32>()
                / runs
                / (1.0 - chance)
        };
        beyond_chance(&split.by_spelling) + 0.5 * beyond_chance(&split.by_lexicon)
    };
    // Genres differ little in spelling. But vowel harmony differs much, so spelling alone must not convince.
    let distinctness = 3.0 * split.gain.clamp(0.0, 0.12) + (split.gain - 0.2).clamp(0.0, 0.2);
    (persistence(2) + persistence(3)) / 2.0 + if writing::spells_meaning(system) { 0.0 } else { distinctness }
}

/// Whether each token carries on from the one before. A repetition does not, nor a word after one with a
/// capital, since names go on too.
fn follows(corpus: &Corpus) -> Vec<bool> {
    // Text that is all in capitals has to do without that test.
    let capitals_tell =
        2 * corpus.cases.iter().filter(|&&case| case == Case::Lower).count() > corpus.cases.len();
    let follows = |at: usize| {
        corpus.gaps[at] == Gap::SPACE
            && (corpus.cases[at - 1] == Case::Lower || !capitals_tell)
            && !corpus.types[at.saturating_sub(2)..at].contains(&corpus.types[at])
    };
    (0..corpus.types.len()).map(follows).collect()
}
