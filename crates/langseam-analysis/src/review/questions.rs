//! Picks the words to ask about, in bounded memory.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;
use langseam_core::code::plain_code;
use langseam_core::{Kind, Model, Tagged, Token};
use langseam_formats::{Document, Given};

use super::candidate::{Candidate, DocumentWords};
use super::choices::is_unnamed;
use super::table::Row;
use crate::score::best_matching;

/// How many candidate words are kept for each row, and at least. With more, fewer are lost whose expected errors
/// add up only over a large corpus.
const KEPT_PER_ROW: usize = 4;
const LEAST_KEPT: usize = 2000;

/// The most pairs of an input's label and ours. A column with more holds no languages.
const MOST_PAIRS: usize = 4096;

/// The share of a word's other errors that an answer removes is its count to minus this power. More favours
/// rare words, whose answers are sure to hold; less favours frequent ones, which may be of two languages.
const REACH_DECAY: f32 = 0.3;

/// The chance of an error for a word that is `und`, which is often in none of the languages.
const UNDETERMINED_DOUBT: f32 = 0.5;

/// The weight of an error in a name or mixed word, whose language matters less.
const KIND_WEIGHT: f32 = 0.3;

/// A longer token is no word that a person could judge, and may not fit a cell.
const LONGEST_WORD: usize = 256;

/// How many tokens a word has, and the sum and the maximum of their chances of an error.
#[derive(Clone, Copy, Debug, Default)]
struct Uncertainty {
    tokens: f32,
    total: f32,
    most: f32,
}

impl Uncertainty {
    /// Adds more tokens, and returns whether the most doubtful is among them.
    fn add(&mut self, other: Self) -> bool {
        let is_new = other.most > self.most || self.tokens == 0.0;
        (self.tokens, self.total) = (self.tokens + other.tokens, self.total + other.total);
        self.most = self.most.max(other.most);
        is_new
    }

    /// The errors that an answer is expected to remove: its own token's, and a share of the others'. The share
    /// falls with their number, since a frequent word that is still in doubt is mostly one of two languages.
    fn gain(self) -> f32 {
        self.most + (self.total - self.most) * self.tokens.powf(-REACH_DECAY)
    }
}

/// An input's label, and the number of our language.
type Pair = (String, Option<usize>);

/// The best rows for the text seen so far. Each batch makes its own, which are then appended in order.
#[derive(Debug, Default)]
pub struct Questions {
    rows: usize,
    doubtful: HashMap<String, (Uncertainty, Candidate)>,
    /// How often each pair occurs, and its surest tokens.
    marked: BTreeMap<Pair, (usize, Vec<Candidate>)>,
    words: u64,
    /// The words so far of the last document, and whether it began in an earlier batch.
    last: (u64, bool),
}

/// A word, by its document's place in a batch and its own among the batch's words.
#[derive(Clone, Copy, Default)]
struct At(usize, usize);

impl Questions {
    /// The best `rows` of consecutive labelled documents. Words with a fix are left out, and the input's own
    /// labels count only if `given`.
    pub fn of<'a, 'b>(
        labelled: impl Iterator<Item = (Document<'a>, Tagged<'b>)>,
        rows: usize,
        given: bool,
    ) -> Self {
        let mut questions = Self { rows, last: (0, true), ..Self::default() };
        let (mut documents, mut doubtful) = (Vec::new(), HashMap::<Cow<'_, str>, (Uncertainty, At)>::new());
        let mut marked = BTreeMap::<(&str, Option<usize>), Vec<At>>::new();
        let mut tokens = Vec::new();
        for (document, tagged) in labelled {
            let (first, mut labels) = (tokens.len(), document.given().filter(|_| given));
            for token in tagged.tokens() {
                let (label, at) = (labels.next(), At(documents.len(), tokens.len()));
                let Some(language) = token.language else { continue };
                tokens.push(token);
                let is_fixed = document.fixes.binary_search_by_key(&token.start, |fix| fix.start).is_ok();
                if is_fixed || token.text.len() > LONGEST_WORD {
                    continue;
                }
                if let Some(label) = label.as_ref().and_then(Given::language) {
                    marked.entry((label, language.number())).or_default().push(at);
                }
                let doubt = doubt(&token);
                let word = doubtful.entry(lowercase(token.text)).or_default();
                if word.0.add(Uncertainty { tokens: 1.0, total: doubt, most: doubt }) {
                    word.1 = at;
                }
            }
            let in_document = if document.piece.first { (0, false) } else { questions.last };
            let count = (tokens.len() - first) as u64;
            documents.push(DocumentWords {
                document,
                tokens: first..tokens.len(),
                earlier: questions.words,
                in_document,
            });
            (questions.words, questions.last) =
                (questions.words + count, (in_document.0 + count, in_document.1));
        }
        for (word, (doubts, At(document, at))) in best(doubtful, questions.kept()) {
            questions.doubtful.insert(word.into(), (doubts, documents[document].candidate(&tokens, at, "")));
        }
        for ((label, class), mut places) in marked {
            let (count, confidence) = (places.len(), |at: &At| tokens[at.1].confidence);
            places.sort_by(|a, b| confidence(b).total_cmp(&confidence(a)));
            let surest = places.iter().take(rows).map(|at| documents[at.0].candidate(&tokens, at.1, label));
            questions.marked.insert((label.into(), class), (count, surest.collect()));
        }
        questions
    }

    /// Adds those of the documents that come next.
    pub fn append(&mut self, next: Self) {
        let (earlier, in_document) = (self.words, self.last.0);
        let placed = |mut candidate: Candidate| {
            candidate.number += earlier;
            candidate.position += if candidate.continued { in_document } else { 0 };
            candidate
        };
        (self.rows, self.words) = (next.rows, earlier + next.words);
        self.last.0 = next.last.0 + if next.last.1 { in_document } else { 0 };
        for (word, (doubts, candidate)) in next.doubtful {
            match self.doubtful.get_mut(&word) {
                Some(known) => _ = known.0.add(doubts).then(|| known.1 = placed(candidate)),
                None => _ = self.doubtful.insert(word, (doubts, placed(candidate))),
            }
        }
        if self.doubtful.len() > 16 * self.kept() {
            self.doubtful = best(std::mem::take(&mut self.doubtful), 8 * self.kept()).collect();
        }
        for (pair, (count, candidates)) in next.marked {
            if self.marked.len() < MOST_PAIRS || self.marked.contains_key(&pair) {
                let known = self.marked.entry(pair).or_default();
                known.0 += count;
                known.1.extend(candidates.into_iter().map(placed));
                surest(&mut known.1, self.rows);
            }
        }
    }

    /// The rows, the most useful first, for the `model` that labelled the text. If the input has languages of its
    /// own, they are the words on which we disagree, and how many of those there are in all comes too.
    pub fn finish(self, model: &Model) -> (Vec<Row>, Option<usize>) {
        if self.marked.is_empty() {
            let mut words: Vec<_> = best(self.doubtful, self.rows).collect();
            words.sort_unstable_by(|a, b| b.1.0.gain().total_cmp(&a.1.0.gain()).then_with(|| a.0.cmp(&b.0)));
            return (words.into_iter().map(|(_, (_, best))| best.row()).collect(), None);
        }
        let codes = self.given_codes(model);
        let (mut count, mut candidates) = (0, Vec::new());
        for ((label, class), (more, tokens)) in self.marked {
            if class.is_some_and(|class| codes[&class] != plain_code(&label)) {
                count += more;
                candidates.extend(tokens);
            }
        }
        surest(&mut candidates, self.rows);
        (candidates.into_iter().map(|candidate| candidate.row()).collect(), Some(count))
    }

    /// What the input calls each language that we gave, by its number: its plain code, or else the label left over
    /// that shares most words with it.
    fn given_codes(&self, model: &Model) -> BTreeMap<usize, String> {
        let ours = model.codes();
        let classes = (0..model.summary().classes.len()).chain(self.marked.keys().filter_map(|pair| pair.1));
        let mut codes: BTreeMap<_, _> = classes.map(|class| (class, plain_code(ours[class]))).collect();
        let named: BTreeSet<_> = codes.values().filter(|code| !is_unnamed(code)).cloned().collect();
        let given: BTreeSet<_> = self.marked.keys().map(|(label, _)| plain_code(label)).collect();
        let is_free = |code: &String| is_unnamed(code) || !given.contains(code);
        let free: Vec<_> = codes.iter().filter(|(_, code)| is_free(code)).map(|(&class, _)| class).collect();
        let mut labels = BTreeMap::<_, Vec<_>>::new();
        for ((label, class), (count, _)) in &self.marked {
            let label = plain_code(label);
            if let Some(at) = class.and_then(|class| free.binary_search(&class).ok())
                && !named.contains(&label)
            {
                labels.entry(label).or_insert_with(|| vec![0; free.len()])[at] += count;
            }
        }
        let (labels, table): (Vec<_>, Vec<_>) = labels.into_iter().unzip();
        codes.extend(free.iter().map(|&class| (class, String::new())));
        let matched = best_matching(&table, free.len()).into_iter().zip(labels);
        codes.extend(matched.filter_map(|(at, label)| Some((free[at?], label))));
        codes
    }

    fn kept(&self) -> usize {
        self.rows.saturating_mul(KEPT_PER_ROW).max(LEAST_KEPT)
    }
}

/// The chance that an answer would change a word's language for the better.
fn doubt(token: &Token<'_>) -> f32 {
    let is_undetermined = token.language.is_some_and(|language| language.number().is_none());
    let doubt = if is_undetermined { UNDETERMINED_DOUBT } else { 1.0 - token.confidence };
    doubt * if token.kind == Kind::Word { 1.0 } else { KIND_WEIGHT }
}

fn lowercase(word: &str) -> Cow<'_, str> {
    let is_small = word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    if is_small { word.into() } else { word.to_lowercase().into() }
}

/// The `count` words of the highest gain, in no order.
fn best<W: Ord, T>(
    words: HashMap<W, (Uncertainty, T)>,
    count: usize,
) -> impl Iterator<Item = (W, (Uncertainty, T))> {
    let mut words: Vec<_> = words.into_iter().map(|word| (word.1.0.gain(), word)).collect();
    if count < words.len() {
        words.select_nth_unstable_by(count, |a, b| b.0.total_cmp(&a.0).then_with(|| a.1.0.cmp(&b.1.0)));
    }
    words.into_iter().take(count).map(|(_, word)| word)
}

fn surest(candidates: &mut Vec<Candidate>, count: usize) {
    candidates.sort_by(|a, b| b.confidence.total_cmp(&a.confidence).then(a.number.cmp(&b.number)));
    candidates.truncate(count);
}
