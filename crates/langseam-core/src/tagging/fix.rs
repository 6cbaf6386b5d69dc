//! A person's answers for single words, which go before the model's.

use std::ops::Range;

use crate::model::Learnt;
use crate::{Kind, Language, Tagged, Tagger, Token};

/// An answered word's emission in the other classes. Zero could leave a sentence without any path.
const RULED_OUT: f32 = 1e-6;

/// What a person says of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It is an ordinary word of the language at this place in [`Summary::classes`](crate::Summary::classes).
    Language(usize),
    /// It is a name.
    Name,
    /// It is a mixed word.
    Mixed,
    /// It belongs to either language, so the model's choice is right.
    Either,
}

/// An answer for one word of a [`Passage`](crate::Passage).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fix {
    /// Where the word starts, in bytes.
    pub start: usize,
    /// The answer.
    pub answer: Answer,
}

/// A fix, by its word's place in the batch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fixed {
    word: usize,
    answer: Answer,
    /// The word's own row of emissions.
    row: u32,
}

impl Learnt {
    /// The place of a class's language among the model's codes. Past the model's classes come the languages that
    /// profiles and answers give.
    #[inline]
    pub(super) fn label(&self, class: u16) -> Option<u16> {
        self.labels
            .get(usize::from(class))
            .map_or_else(|| Some(class - self.classes() as u16), |label| label.map(u16::from))
    }

    /// The class of `language` that suits a word with these emissions best, if the language has any.
    pub(crate) fn class_of(&self, language: usize, emissions: &[f32]) -> Option<usize> {
        let own = (0..self.classes()).filter(|&class| self.labels[class].map(usize::from) == Some(language));
        own.max_by(|&a, &b| emissions[a].total_cmp(&emissions[b]))
    }
}

impl Tagger {
    /// Finds the words of a passage that has just been read as `pieces`.
    pub(super) fn place_fixes(&mut self, fixes: &[Fix], pieces: Range<usize>) {
        let (pieces, languages) = (&self.reading.pieces[pieces], self.model.summary().classes.len());
        self.fixed.extend(fixes.iter().filter_map(|&Fix { start, answer }| {
            let piece = pieces[..pieces.partition_point(|piece| piece.offset <= start)].last()?;
            let starts = &self.reading.starts[piece.words.clone()];
            let word = piece.words.start
                + starts
                    .binary_search(&(start - piece.offset + piece.origin as usize).try_into().ok()?)
                    .ok()?;
            let exists = !matches!(answer, Answer::Language(language) if language >= languages);
            exists.then(|| Fixed { word, answer, row: self.reading.numbers[word] })
        }));
    }

    /// Runs `decide` with each answered word open to one class only, so that its neighbours hear of it.
    pub(super) fn with_fixes(&mut self, decide: impl FnOnce(&mut Self)) {
        let rows = self.met.emissions.len();
        self.fixed.sort_by_key(|fixed| fixed.word);
        for &Fixed { word, answer, row } in &self.fixed {
            if let Answer::Language(language) = answer
                && let Some(class) = self.model.0.class_of(language, &self.met.emissions[row as usize])
            {
                let pinned = self.met.emissions.len();
                self.met.emissions.resize(pinned + 1);
                self.met.emissions[pinned].fill(RULED_OUT);
                self.met.emissions[pinned][class] = 1.0;
                self.reading.numbers[word] = pinned as u32;
            }
        }
        decide(self);
        self.met.emissions.resize(rows);
        self.fixed.iter().for_each(|fixed| self.reading.numbers[fixed.word] = fixed.row);
    }

    /// Puts the answered languages in the place of what was decided.
    pub(super) fn apply_fixes(&mut self) {
        let learnt = &*self.model.0;
        for &Fixed { word, answer, row } in &self.fixed {
            if let Answer::Language(language) = answer {
                let class = learnt.class_of(language, &self.met.emissions[row as usize]);
                self.classes[word] = class.unwrap_or(learnt.classes() + language) as u16;
            }
        }
    }
}

impl<'a> Tagged<'a> {
    /// Gives the token of a word the kind and confidence of its answer, if it has one.
    #[cold]
    pub(super) fn with_answer(self, word: usize, mut token: Token<'a>) -> Token<'a> {
        let Tagger { fixed, model, .. } = self.tagger;
        let Ok(at) = fixed.binary_search_by_key(&word, |fixed| fixed.word) else { return token };
        match fixed[at].answer {
            Answer::Name => token.kind = Kind::Name,
            Answer::Mixed => {
                // An answer does not say which the other language is, so it is taken for the commonest.
                let stem = token.language.and_then(Language::number);
                let told = model.0.open_labels().filter(|labels| !labels.candidates.told.is_empty());
                let languages = model.summary().classes.len() + told.map_or(0, |labels| labels.codes.len());
                let other = (0..languages).find(|&other| stem.is_some_and(|stem| stem != other));
                token.affix_language = token.affix_language.or(other.map(|other| self.listed(other as u16)));
                token.kind = Kind::Mixed;
            }
            Answer::Language(_) | Answer::Either => {
                (token.kind, token.split, token.affix_language) = (Kind::Word, None, None);
                if token.language != Some(Language::UNDETERMINED) {
                    token.confidence = 1.0;
                }
            }
        }
        token
    }
}
