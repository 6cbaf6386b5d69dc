//! Relabels with the built-in profiles the text that a model's own classes may not explain.

use std::ops::Range;

use super::identification::{ProfileRivals, likeliest, likeliest_by_score};
use crate::batch::BatchPiece;
use crate::context::Gap;
use crate::identify::{self, Document, DocumentLanguage};
use crate::lanes::vectorised;
use crate::model::{OpenLabels, Parameters};
use crate::text::{self, Case};
use crate::tuning::identification::HYPOTHESIS_TEMPERATURE;
use crate::tuning::tagging::{
    CAPITALISED_SURPRISE, DOCUMENT_WORDS, MIN_PROFILE_CONFIDENCE, MIN_SURPRISE, STRAY_NAME, STRAY_SHARE,
    STRAY_WORDS, SURPRISE_BIAS, SURPRISE_RANGE,
};
use crate::{Passage, Tagger};

/// A word's evidence that its sentence is in none of a model's languages, in quarters of a nat, from its emission
/// in the class for unknown text.
pub(super) fn surprise(unknown: f32, case: Case) -> i8 {
    let nats = crate::lanes::ln(unknown) + SURPRISE_BIAS;
    match case {
        // Only a script that the model lacks scores this high.
        _ if nats > 10.0 => i8::MAX,
        Case::Lower => (4.0 * nats.clamp(SURPRISE_RANGE.0, SURPRISE_RANGE.1)) as i8,
        _ => (4.0 * nats.clamp(SURPRISE_RANGE.0, CAPITALISED_SURPRISE)) as i8,
    }
}

impl Tagger {
    /// Relabels the batch's words by the profiles where the model calls for that. Each passage comes with the number
    /// of its pieces.
    pub(super) fn consult_profiles(&mut self, passages: &[(Passage<'_>, usize)]) {
        self.by_profiles.clear();
        self.profile_rivals.clear();
        let model = self.model.clone();
        let Some(open) = &model.0.open else { return };
        let mut ranges = Vec::new();
        if open.always {
            self.batch
                .pieces
                .iter()
                .for_each(|piece| cut(&self.batch.gaps, piece.words.clone(), &mut ranges));
        } else {
            surprising(&self.batch.numbers, &self.batch.gaps, &self.cache.surprises, &mut ranges);
        }
        let texts = passages.iter().flat_map(|(passage, count)| std::iter::repeat_n(passage.text, *count));
        let (mut texts, mut text, mut piece) = (texts.enumerate(), "", None);
        let mut keys = Vec::new();
        for words in ranges {
            while piece.is_none_or(|piece: usize| self.batch.pieces[piece].words.end <= words.start) {
                let (next, own) = texts.next().expect("every word is in a piece");
                (piece, text) = (Some(next), own);
            }
            let read = &self.batch.pieces[piece.unwrap_or_default()];
            keys.resize(keys.len().max(words.len()), (String::new(), Case::Lower));
            for ((key, case), word) in keys.iter_mut().zip(words.clone()) {
                *case = text::key(&text[self.place(read, word)], key);
            }
            let tokens = keys
                .iter()
                .zip(&self.batch.gaps[words.clone()])
                .map(|((key, case), &gap)| (key.as_str(), *case, gap));
            let labels = model.0.open_labels().expect("the model is open");
            if !open.always
                && !identify::has_rival(
                    tokens.clone().map(|token| token.0),
                    &labels.learnt_profiles,
                    &labels.candidates,
                )
            {
                continue;
            }
            let document = Document::new(&tokens.collect::<Vec<_>>(), &labels.candidates, &labels.learnt);
            self.profile_rivals
                .extend(document.languages.iter().map(|found| rivals(found, words.clone(), labels)));
            self.relabel(words, &document, &model.0, labels);
        }
    }

    /// Where a word of this piece lies in its passage.
    fn place(&self, piece: &BatchPiece, word: usize) -> Range<usize> {
        let (start, chunks) = (self.batch.starts[word], &self.batch.chunks.ranges()[piece.chunks.clone()]);
        let chunk = chunks.partition_point(|chunk| chunk[0] <= start) - 1;
        let ([first, mut end], found) = (chunks[chunk], self.batch.found[piece.chunks.start + chunk]);
        if !found.is_plain() {
            let tokens = self.reader.tokens(found);
            end = first + tokens[tokens.partition_point(|part| first + part.start <= start) - 1].end;
        }
        piece.offset + (start - piece.origin) as usize..piece.offset + (end - piece.origin) as usize
    }

    fn relabel(
        &mut self,
        words: Range<usize>,
        document: &Document,
        parameters: &Parameters,
        labels: &OpenLabels,
    ) {
        let always = parameters.open.as_ref().is_some_and(|open| open.always);
        let length = words.len() as f32;
        let is_stray = |label: u16| {
            let is_sure = |found: &&DocumentLanguage| {
                found.name.probability >= STRAY_NAME && found.label == Some(label)
            };
            document.languages.iter().filter(is_sure).any(|found| {
                found.share * length >= (STRAY_SHARE * length).clamp(STRAY_WORDS.0, STRAY_WORDS.1)
            })
        };
        for (word, &(label, confidence)) in words.zip(&document.words) {
            let own = parameters.label(self.classes[word]);
            let replaces = match (label, own) {
                (_, None) => always || label.is_some() && confidence >= MIN_PROFILE_CONFIDENCE,
                (Some(label), Some(_)) => !labels.learnt.contains(&label) && (always || is_stray(label)),
                (None, Some(own)) => {
                    always && labels.learnt.iter().any(|&label| labels.numbers[usize::from(label)] == own)
                }
            };
            if replaces {
                let unknown = parameters.classes() as u16 - 1;
                self.classes[word] =
                    label.map_or(unknown, |label| unknown + 1 + labels.numbers[usize::from(label)]);
                self.by_profiles.push((word, confidence));
            }
        }
    }
}

/// The other languages that one of a document's may be. For one that got no label, that is its closest profile's.
fn rivals(found: &DocumentLanguage, words: Range<usize>, labels: &OpenLabels) -> ProfileRivals {
    let number = |label: u16| labels.numbers[usize::from(label)];
    let of_profile = |profile: usize| labels.candidates.priors[profile].label.map(number);
    let language = found.label.map(number);
    let others = found.name.ranking.iter().filter_map(|&(profile, score)| {
        Some((of_profile(profile).filter(|&other| Some(other) != language)?, score / HYPOTHESIS_TEMPERATURE))
    });
    let rivals = match language {
        Some(_) => likeliest_by_score(others),
        None => likeliest(
            found
                .name
                .profile
                .and_then(of_profile)
                .map(|closest| (closest, found.name.probability))
                .into_iter(),
        ),
    };
    ProfileRivals { words, language, rivals }
}

/// Adds the documents of one piece's words.
fn cut(gaps: &[Gap], words: Range<usize>, documents: &mut Vec<Range<usize>>) {
    let mut first = words.start;
    while first < words.end {
        let latest = words.end.saturating_sub(DOCUMENT_WORDS / 3);
        let end = (first + DOCUMENT_WORDS..latest).find(|&at| gaps[at] == Gap::START).unwrap_or(words.end);
        documents.push(std::mem::replace(&mut first, end)..end);
    }
}

vectorised! {
    /// Adds the runs of surprising sentences. No run crosses the start of a stretch.
    fn surprising(numbers: &[u32], gaps: &[Gap], surprises: &[i8], runs: &mut Vec<Range<usize>>) {
        let (mut sum, mut at) = (0, 0);
        while at < numbers.len() {
            let carried = std::hint::select_unpredictable(gaps[at] >= Gap::SENTENCE, 0, i32::max(sum, 0));
            sum = carried + i32::from(surprises[numbers[at] as usize]);
            at += 1;
            if sum >= MIN_SURPRISE {
                let start = (0..at).rfind(|&at| gaps[at] >= Gap::SENTENCE).unwrap_or(0);
                at = (at..gaps.len()).find(|&at| gaps[at] >= Gap::SENTENCE).unwrap_or(gaps.len());
                match runs.last_mut() {
                    Some(last) if last.end == start && gaps[start] != Gap::START => last.end = at,
                    _ => runs.push(start..at),
                }
            }
        }
    }
}
