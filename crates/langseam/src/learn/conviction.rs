//! Whether the two parts of a split are languages, or only topics, speakers or kinds of word.

use super::split::Split;
use crate::context::Gap;
use crate::corpus::Corpus;
use crate::table::Table;
use crate::text::Case;

/// A split that is at least this convincing is one of languages. Less takes genres for languages; more misses
/// rare and related ones.
pub(super) const CONVINCING: f32 = 0.8;

/// So many pairs that lead nowhere are added, or a handful would convince.
const DOUBT: f32 = 8.0;

/// How much a split looks like one of languages: from 0 to about 2.
///
/// The main test is what follows two words of a part. A kind of word comes in pairs at most, and a topic is
/// broken up by everyone's function words; only a language goes on. The weights were chosen to part true splits
/// from the best false ones, in some hundred corpora of one language and of several.
pub(super) fn of(corpus: &Corpus, split: &Split) -> f32 {
    let thirds = thirds(corpus);
    let persistence = |part: usize| {
        let share = |table: &Table, at: usize| table[corpus.types[at] as usize][part];
        let pair = |at: usize| share(&split.by_lexicon, at - 2) * share(&split.by_lexicon, at - 1);
        let pairs = DOUBT + thirds.iter().map(|&at| pair(at)).sum::<f32>();
        // How far the third word moves from chance towards the part.
        let beyond_chance = |table: &Table| {
            let chance = table.weighted_sum(corpus.counts.iter().copied())[part] / corpus.types.len() as f32;
            thirds.iter().map(|&at| pair(at) * (share(table, at) - chance)).sum::<f32>()
                / pairs
                / (1.0 - chance)
        };
        beyond_chance(&split.by_spelling) + 0.5 * beyond_chance(&split.by_lexicon)
    };
    // Genres differ little in spelling. But vowel harmony differs much, so spelling alone must not convince.
    let distinctness = 3.0 * split.gain.clamp(0.0, 0.12) + (split.gain - 0.2).clamp(0.0, 0.2);
    (persistence(0) + 2.0 * persistence(1)) / 3.0 + distinctness
}

/// The tokens that follow two other words closely. Words with capitals do not count, since names go on too.
fn thirds(corpus: &Corpus) -> Vec<usize> {
    let tokens = corpus.types.len();
    let count = |wanted: &dyn Fn(usize) -> bool| (0..tokens).filter(|&at| wanted(at)).count();
    // Text that is all in capitals, or a word a line, has to do without those tests.
    let capitals_tell = 2 * count(&|at| corpus.cases[at] == Case::Lower) > tokens;
    let widest = if corpus.is_word_list() { Gap::Sentence } else { Gap::Space };
    let leads =
        |at: usize| corpus.gaps[at + 1] <= widest && (corpus.cases[at] == Case::Lower || !capitals_tell);
    let differ = |at: usize| matches!(corpus.types[at - 2..=at], [a, b, c] if a != b && b != c && a != c);
    (2..tokens).filter(|&at| leads(at - 2) && leads(at - 1) && differ(at)).collect()
}
