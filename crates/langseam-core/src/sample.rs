//! A bounded, evenly spread sample of any amount of text.
//!
//! The input is cut into excerpts, and the nth gets the rank `seed + n × golden ratio` (mod 1). The sample
//! is the lowest-ranked excerpts that fit. Those ranks are spread evenly over the input below any
//! threshold, so the size of the input need not be known.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use crate::Passage;
use crate::block::Block;
use crate::passage::Piece;
use crate::scan::{self, Edges};
use crate::text::links::find_addresses;

/// The most words kept. Accuracy levels off well below this; learning time grows with it.
const MOST_WORDS: usize = 400_000;

/// The most bytes kept. It binds only where words average over 30 bytes, as in text without spaces.
const MOST_BYTES: usize = 12 << 20;

/// The most excerpts kept, which bounds the memory spent on tiny documents.
const MOST_EXCERPTS: usize = 200_000;

/// An excerpt ends at the first line end after this many words, or else after twice as many. Longer ones
/// keep more context and come from fewer places.
const EXCERPT_WORDS: usize = 200;

/// The most bytes in an excerpt, for text without spaces.
const EXCERPT_BYTES: usize = 32 << 10;

/// 2⁶⁴ divided by the golden ratio.
const GOLDEN_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// Collects the text to learn from, in bounded memory.
///
/// It keeps everything up to 400,000 words, and beyond that excerpts from all over the input.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    /// By rank.
    kept: BTreeMap<u64, Excerpt>,
    words: usize,
    bytes: usize,
    offered: u64,
    last_rank: u64,
    /// The lowest rank that had to be dropped.
    threshold: Option<u64>,
    joined: OnceLock<Vec<Stretch>>,
}

#[derive(Clone, Debug)]
struct Excerpt {
    /// Its place among all the excerpts offered.
    number: u64,
    /// Whether context runs on from the excerpt before.
    continues: bool,
    words: usize,
    stretch: Stretch,
}

/// A passage that owns its text.
#[derive(Clone, Debug)]
struct Stretch {
    text: String,
    tokens: Option<Vec<Range<usize>>>,
}

impl Sample {
    /// An empty sample whose choices follow `seed`.
    pub fn new(seed: u64) -> Self {
        // By the fraction of √2, so that neighbouring seeds start far apart.
        Self { last_rank: seed.wrapping_mul(0x6a09_e667_f3bc_c909), ..Self::default() }
    }

    /// Offers a document, or one of the pieces that [`Passage::first_cut`] makes of it.
    pub fn add<'a>(&mut self, passage: impl Into<Passage<'a>>) {
        for piece in passage.into().pieces() {
            let excerpts = piece.cut_by(|rest| Some(rest.between_tokens(excerpt_end(rest.text)?)));
            let mut continues = false;
            for excerpt in excerpts {
                let blank = excerpt.text.bytes().all(|byte| byte <= b' ');
                if !blank {
                    self.offer(excerpt, continues);
                }
                continues = !blank;
            }
        }
    }

    /// What was kept, in input order, with neighbouring excerpts of a passage joined again.
    pub(crate) fn passages(&self) -> impl Iterator<Item = Passage<'_>> {
        let joined = self.joined.get_or_init(|| {
            let mut excerpts: Vec<_> = self.kept.values().collect();
            excerpts.sort_unstable_by_key(|excerpt| excerpt.number);
            excerpts.chunk_by(|a, b| b.continues && b.number == a.number + 1).map(join).collect()
        });
        joined.iter().map(|stretch| Passage {
            text: &stretch.text,
            tokens: stretch.tokens.as_deref(),
            fixes: &[],
        })
    }

    #[inline]
    fn offer(&mut self, piece: Piece, continues: bool) {
        self.offered += 1;
        self.last_rank = self.last_rank.wrapping_add(GOLDEN_STEP);
        // Only a ready-made token can be so long, and it would push everything else out.
        let giant = piece.text.len() > MOST_BYTES / 8;
        if !giant && self.threshold.is_none_or(|threshold| self.last_rank < threshold) {
            self.keep(piece, continues);
        }
    }

    fn keep(&mut self, piece: Piece, continues: bool) {
        let own = |token: &Range<usize>| token.start - piece.offset..token.end - piece.offset;
        let tokens = piece.tokens.map(|tokens| tokens.iter().map(own).collect());
        let words = piece.tokens.map_or_else(|| count_words(piece.text), <[_]>::len);
        let stretch = Stretch { text: piece.text.to_owned(), tokens };
        self.kept.insert(self.last_rank, Excerpt { number: self.offered, continues, words, stretch });
        self.words += words;
        self.bytes += piece.text.len();
        while (self.words > MOST_WORDS || self.bytes > MOST_BYTES || self.kept.len() > MOST_EXCERPTS)
            && let Some((rank, dropped)) = self.kept.pop_last()
        {
            self.words -= dropped.words;
            self.bytes -= dropped.stretch.text.len();
            self.threshold = Some(rank);
        }
        self.joined.take();
    }
}

fn join(excerpts: &[&Excerpt]) -> Stretch {
    let mut joined = excerpts[0].stretch.clone();
    for Excerpt { stretch, .. } in &excerpts[1..] {
        let shift = joined.text.len();
        if let Some((tokens, more)) = joined.tokens.as_mut().zip(stretch.tokens.as_ref()) {
            tokens.extend(more.iter().map(|token| token.start + shift..token.end + shift));
        }
        joined.text.push_str(&stretch.text);
    }
    // A plain address is one token and no word. A disguised one has words, which digits keep out of the model.
    let disguised: Vec<_> = find_addresses(&joined.text).filter(|(_, plain)| !plain).collect();
    for (range, _) in disguised {
        let digits: String =
            joined.text[range.clone()].bytes().map(|byte| if byte == b' ' { ' ' } else { '0' }).collect();
        joined.text.replace_range(range, &digits);
    }
    joined
}

/// Where words start, as far as bytes tell: at each chunk, and at each Chinese character.
#[inline]
fn word_starts(block: &Block, chunk_starts: u64) -> u64 {
    chunk_starts | block.between(0xe4, 0xe9)
}

fn count_words(text: &str) -> usize {
    let mut edges = Edges::default();
    scan::blocks(text)
        .map(|(_, block)| word_starts(&block, edges.of(&block).starts).count_ones() as usize)
        .sum()
}

/// Where the first excerpt of a text ends, if before the text does.
#[inline]
fn excerpt_end(text: &str) -> Option<usize> {
    if text.len() < 2 * EXCERPT_WORDS {
        return None;
    }
    let near = &text[..text.floor_char_boundary(EXCERPT_BYTES)];
    let (mut edges, mut words) = (Edges::default(), 0);
    for (at, block) in scan::blocks(near) {
        let masks = edges.of(&block);
        let mut starts = word_starts(&block, masks.starts);
        let through = words + starts.count_ones() as usize;
        if through > 2 * EXCERPT_WORDS || through > EXCERPT_WORDS && masks.line_starts != 0 {
            for before in words..through {
                let bit = starts.trailing_zeros();
                if before == 2 * EXCERPT_WORDS || before >= EXCERPT_WORDS && masks.line_starts >> bit & 1 == 1
                {
                    return Some(at + bit as usize);
                }
                starts &= starts - 1;
            }
        }
        words = through;
    }
    // Half a link would pass for words, so a space is the better place.
    let space = || memchr::memrchr3(b' ', b'\n', b'\t', near.as_bytes());
    (near.len() < text.len()).then(|| space().map_or(near.len(), |at| at + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample_of<'a>(seed: u64, documents: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let mut sample = Sample::new(seed);
        documents.into_iter().for_each(|document| sample.add(document));
        sample.passages().map(|passage| passage.text.to_owned()).collect()
    }

    /// The words `é0`, `é1`, ... with `a_line` of them on each line.
    fn numbered(words: usize, a_line: usize) -> String {
        (0..words).map(|n| format!("é{n}{}", if (n + 1) % a_line == 0 { '\n' } else { ' ' })).collect()
    }

    fn numbers(passage: &str) -> Vec<usize> {
        let number = |word: &str| word.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().unwrap();
        passage.split_whitespace().map(number).collect()
    }

    #[test]
    fn a_small_input_is_kept_as_it_came() {
        let long = numbered(9000, 10);
        assert_eq!(sample_of(0, ["one", " \n", &long, "", "two\n"]), ["one", &long, "two\n"]);
        let full = numbered(MOST_WORDS, 7);
        assert_eq!(sample_of(0, [full.as_str()]).concat(), full);
    }

    #[test]
    fn a_disguised_address_leaves_no_word_to_learn() {
        assert_eq!(sample_of(0, ["to zoë (at) web (dot) de now"]), ["to 0000 0000 000 00000 00 now"]);
    }

    #[test]
    fn a_large_input_gives_even_excerpts_in_order() {
        const WORDS: usize = 3 * MOST_WORDS;
        for a_line in [1, 13, WORDS] {
            let passages: Vec<_> =
                sample_of(0, [numbered(WORDS, a_line).as_str()]).iter().map(|text| numbers(text)).collect();
            let kept = passages.concat();
            assert!((MOST_WORDS - 2 * EXCERPT_WORDS..=MOST_WORDS).contains(&kept.len()));
            assert!(kept.is_sorted_by(|a, b| a < b));
            assert!(kept.len() / passages.len() > EXCERPT_WORDS * 3 / 4);
            assert!(passages.iter().all(|words| words.windows(2).all(|pair| pair[1] == pair[0] + 1)));
            assert!(a_line == WORDS || passages.iter().all(|words| words[0] % a_line == 0));
            for tenth in kept.chunk_by(|a, b| a * 10 / WORDS == b * 10 / WORDS) {
                assert!(tenth.len().abs_diff(MOST_WORDS / 10) < MOST_WORDS / 200, "{}", tenth.len());
            }
        }
    }

    #[test]
    fn the_choice_follows_the_seed_and_not_the_bytes_or_the_feeding() {
        let text = numbered(MOST_WORDS * 3 / 2, 9);
        let chosen = |sample: Vec<String>| sample.iter().map(|text| numbers(text)).collect::<Vec<_>>();
        let expected = chosen(sample_of(1, [text.as_str()]));
        let retyped = text.replace('é', "E\u{301}").replace('\n', "\r\n");
        assert!(chosen(sample_of(1, [retyped.as_str()])) == expected);
        assert!(chosen(sample_of(1, Passage::text(&text).pieces().map(|piece| piece.text))) == expected);
        assert!(chosen(sample_of(2, [text.as_str()])) != expected);
    }

    #[test]
    fn text_without_spaces_and_tiny_documents_are_bounded() {
        let size = |text: String| sample_of(0, [text.as_str()]).concat().len();
        assert!((MOST_BYTES - EXCERPT_BYTES..=MOST_BYTES).contains(&size("ก".repeat(MOST_BYTES / 2))));
        assert!(
            (MOST_WORDS - 2 * EXCERPT_WORDS..=MOST_WORDS).contains(&(size("中".repeat(2 * MOST_WORDS)) / 3))
        );
        assert_eq!(sample_of(0, std::iter::repeat_n("a", 2 * MOST_EXCERPTS)).len(), MOST_EXCERPTS);
    }

    #[test]
    fn ready_made_tokens_stay_whole() {
        let text = "x New York ".repeat(MOST_WORDS);
        let tokens: Vec<_> =
            (0..text.len()).step_by(11).flat_map(|at| [at..at + 1, at + 2..at + 10]).collect();
        let mut sample = Sample::new(0);
        sample.add(Passage::tokens(&text, &tokens));
        let mut count = 0;
        for passage in sample.passages() {
            let forms: Vec<_> =
                passage.tokens.unwrap().iter().map(|token| &passage.text[token.clone()]).collect();
            assert!(forms.iter().all(|form| ["x", "New York"].contains(form)));
            assert_eq!(forms.join(" "), passage.text.trim());
            count += forms.len();
        }
        assert!((MOST_WORDS - 2 * EXCERPT_WORDS..=MOST_WORDS).contains(&count));
    }
}
