//! Applies a person's answers for single words, which override the model's.

use std::ops::Range;

use crate::{Answer, Fix, Kind, Language, Tagged, Tagger, Token};

/// An answered word's emission in the other classes. Zero could leave a sentence without any path.
const RULED_OUT: f32 = 1e-6;

/// A fix, by its word's place in the batch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fixed {
    word: usize,
    answer: Answer,
    /// The word's own row of emissions.
    row: u32,
}

impl Tagger {
    /// Finds the words of a passage that has just been read as `pieces`.
    pub(super) fn place_fixes(&mut self, fixes: &[Fix], pieces: Range<usize>) {
        let (pieces, languages) = (&self.batch.pieces[pieces], self.model.summary().classes.len());
        self.fixed.extend(fixes.iter().filter_map(|&Fix { start, answer }| {
            let piece = pieces[..pieces.partition_point(|piece| piece.offset <= start)].last()?;
            let starts = &self.batch.starts[piece.words.clone()];
            let word = piece.words.start
                + starts
                    .binary_search(&(start - piece.offset + piece.origin as usize).try_into().ok()?)
                    .ok()?;
            let exists = !matches!(answer, Answer::Language(language) if language >= languages);
            exists.then(|| Fixed { word, answer, row: self.batch.numbers[word] })
        }));
    }

    /// Runs `decode` with each answered word fixed to one class, so that the answer informs its neighbours.
    pub(super) fn with_fixes(&mut self, decode: impl FnOnce(&mut Self)) {
        let rows = self.cache.emissions.len();
        self.fixed.sort_by_key(|fixed| fixed.word);
        for &Fixed { word, answer, row } in &self.fixed {
            if let Answer::Language(language) = answer
                && let Some(class) = self.model.0.class_of(language, &self.cache.emissions[row as usize])
            {
                let pinned = self.cache.emissions.len();
                self.cache.emissions.resize(pinned + 1);
                self.cache.emissions[pinned].fill(RULED_OUT);
                self.cache.emissions[pinned][class] = 1.0;
                self.batch.numbers[word] = pinned as u32;
            }
        }
        decode(self);
        self.cache.emissions.resize(rows);
        self.fixed.iter().for_each(|fixed| self.batch.numbers[fixed.word] = fixed.row);
    }

    /// Overwrites the decoded classes with the answered languages.
    pub(super) fn apply_fixes(&mut self) {
        let parameters = &*self.model.0;
        for &Fixed { word, answer, row } in &self.fixed {
            if let Answer::Language(language) = answer {
                let class = parameters.class_of(language, &self.cache.emissions[row as usize]);
                self.classes[word] = class.unwrap_or(parameters.classes() + language) as u16;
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
