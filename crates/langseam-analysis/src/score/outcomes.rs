//! Each token's gold label beside the answer that it got.

use std::ops::Range;

use hashbrown::HashMap;
use langseam_core::code::short_code;
use langseam_core::{Kind, Language, Tagged};
use langseam_formats::{Document, marked_split, thousandths};

use super::scored::{is_language, is_stray, is_word};
use crate::interner::Interner;

/// The labelled tokens of gold documents, in order.
#[derive(Debug, Default)]
pub struct Outcomes {
    /// The forms, with what separates them in their documents.
    pub(super) text: String,
    /// Each token's place there.
    pub(super) forms: Vec<Range<usize>>,
    pub(super) tokens: Vec<Outcome>,
    labels: Interner,
    /// The gold labels by their short codes, so that `spa` and `es` are one, spelt as it came first.
    gold: HashMap<String, Label>,
    /// The same by each spelling that has come up.
    spellings: HashMap<String, Label>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Label(u32);

impl Label {
    /// Its place in [`Outcomes::labels`].
    pub fn place(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub(super) struct Outcome {
    pub is_word: bool,
    pub gold: Label,
    pub answer: Label,
    pub kind: Kind,
    /// In thousandths, as it is written, so that a score of our output file comes out the same.
    pub confidence: u16,
    /// If the gold has a split, whether the answer has the same.
    pub same_split: Option<bool>,
}

impl Outcomes {
    /// Adds a document or piece with ready-made tokens, and its labelling. Gold labels may be in any letter case.
    pub fn add(&mut self, document: &Document<'_>, tagged: Tagged<'_>) {
        let offset = self.text.len();
        self.text.push_str(document.text);
        if document.piece.last && !document.text.is_empty() {
            self.text.push_str("\n\n");
        }
        for (given, token) in document.given().zip(tagged.tokens()) {
            let outcome = Outcome {
                is_word: is_word(token.text),
                gold: self.gold_number(given.label),
                answer: self.number(token.language.map_or("_", Language::code)),
                kind: token.kind,
                confidence: thousandths(token.confidence),
                same_split: given.split.map(|split| marked_split(&token).as_deref() == Some(split)),
            };
            self.tokens.push(outcome);
            self.forms.push(offset + token.start..offset + token.end);
        }
    }

    /// The same without their text, which takes most of the memory and only [`Self::marked_text`] needs.
    pub fn without_text(self) -> Self {
        Self { text: String::new(), forms: Vec::new(), ..self }
    }

    /// Adds the outcomes that follow these.
    pub fn append(&mut self, later: Self) {
        let offset = self.text.len();
        let numbers: Vec<_> = later.labels.iter().map(|label| self.number(label)).collect();
        let mut gold_numbers = numbers.clone();
        for label in later.gold.values().map(|label| label.place()) {
            gold_numbers[label] = self.gold_number(later.labels.get(label as u32));
        }
        self.text.push_str(&later.text);
        self.forms.extend(later.forms.iter().map(|form| offset + form.start..offset + form.end));
        self.tokens.extend(later.tokens.into_iter().map(|token| Outcome {
            gold: gold_numbers[token.gold.place()],
            answer: numbers[token.answer.place()],
            ..token
        }));
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.iter()
    }

    pub(super) fn label(&self, label: Label) -> &str {
        self.labels.get(label.0)
    }

    /// Tells whether a token is one of the [`scored_words`](super::scored_words).
    pub(super) fn is_scored(&self) -> impl Fn(&&Outcome) -> bool {
        let mut counts = vec![0; self.labels.len()];
        self.tokens.iter().for_each(|token| counts[token.gold.place()] += usize::from(token.is_word));
        counts
            .iter_mut()
            .zip(self.labels())
            .for_each(|(count, label)| *count *= usize::from(is_language(label)));
        let words = counts.iter().sum();
        move |token| token.is_word && !is_stray(counts[token.gold.place()], words)
    }

    pub(super) fn find(&self, label: &str) -> Option<Label> {
        self.labels.find(label).map(Label)
    }

    fn gold_number(&mut self, label: &str) -> Label {
        self.spellings.get(label).copied().unwrap_or_else(|| {
            let code = short_code(label);
            let number = self.gold.get(&code).copied().unwrap_or_else(|| self.number(&label.to_lowercase()));
            self.gold.insert(code, number);
            self.spellings.insert(label.to_owned(), number);
            number
        })
    }

    fn number(&mut self, label: &str) -> Label {
        Label(self.labels.add(label))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Evaluation, Matching};

    #[test]
    fn names_and_mixed_words_are_scored_by_kind() {
        let mut outcomes = Outcomes::default();
        for (gold, kind, same_split) in [
            ("de", Kind::Word, None),
            ("de", Kind::Mixed, None),
            ("name", Kind::Name, None),
            // A mixed name is a missed name, and no false mixed word.
            ("name", Kind::Mixed, Some(true)),
            ("mixed", Kind::Mixed, Some(true)),
            ("mixed", Kind::Mixed, Some(false)),
            ("mixed", Kind::Mixed, None),
            ("mixed", Kind::Word, Some(false)),
            ("mixed", Kind::Name, Some(true)),
        ] {
            let (gold, answer) = (outcomes.number(gold), outcomes.number("L1"));
            outcomes.tokens.push(Outcome { is_word: true, gold, answer, kind, confidence: 1000, same_split });
        }
        let found = Evaluation::of(&outcomes, Matching::OneToOne).unwrap();
        assert_eq!((found.agreement.words, found.names.unwrap().f1), (2, 50.0));
        assert_eq!(found.mixed.map(|mixed| (mixed.precision, mixed.recall)), Some((75.0, 60.0)));
        assert_eq!(found.split_accuracy, Some(50.0));
    }
}
