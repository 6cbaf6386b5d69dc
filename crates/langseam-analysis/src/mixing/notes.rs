//! What a reader must know of the figures.

use super::options::Options;
use super::resample::{FEWEST_UNITS, MOST_RESAMPLED_GROUPS};
use super::results::{Breakdown, Effect, Figures, Tokens, Unit};
use super::topics::FEWEST_WORDS;

/// A language with a smaller share is pointed out, since a few stray words change the M-index as a whole language does.
const RARE_SHARE: f64 = 0.01;

pub(crate) const INSERTION: &str = "An insertion is a run of one word in an utterance that has others.";

pub(super) const NO_TAGS: &str = "The input has no parts of speech, so these are frequency bands. To get parts of \
    speech, run a tagger such as UDPipe, Stanza or spaCy and pass its CoNLL-U, or tokens with a `upos` column; \
    CHAT's %mor tier serves too.";

pub(super) const BANDS: &str = "A band is how often a word occurs in this corpus. The words of a rarer language are \
    rarer, so some effect is to be expected.";

pub(super) fn topics(language: &str, any: bool) -> String {
    let enough = format!("{FEWEST_WORDS} or more distinct words of {language} that tell documents apart");
    if any {
        format!(
            "Topics are learnt from the words of {language} only. A document gets one if it has {enough}."
        )
    } else {
        format!("No topics could be learnt: that takes several documents with {enough}.")
    }
}

pub(super) fn overall(figures: &Figures, tokens: Tokens, options: &Options) -> Vec<String> {
    if figures.words == 0 {
        return vec!["No word has a language, so there is nothing to measure.".into()];
    }
    let mut notes = Vec::new();
    if options.resamples > 0 {
        let resampled = match figures.resampled {
            Some(Unit::Sentences) => format!(
                "There are fewer than {FEWEST_UNITS} documents, so the 95% intervals resample sentences, and are \
                 too narrow if neighbouring sentences are alike."
            ),
            Some(_) => "The 95% intervals resample whole documents.".into(),
            None => format!("There are fewer than {FEWEST_UNITS} sentences, too few for intervals."),
        };
        notes.push(resampled + " Intervals leave out labelling error: they take every label to be right.");
    }
    notes.push(format!("{INSERTION} Burstiness uses the population's standard deviation."));
    let rare = figures.languages.iter().filter(|share| share.share < RARE_SHARE).count();
    if rare > 0 && figures.languages.len() > 2 {
        notes.push(format!(
            "The M-index falls with the number of languages, and {rare} of these {} have under {}% of the words each.",
            figures.languages.len(),
            100.0 * RARE_SHARE
        ));
    }
    if tokens.names > 0 {
        let counted = "Names that have a language count as words.";
        notes.push(if options.count_names { counted } else { "Names are left out." }.into());
    }
    notes
}

pub(super) fn breakdown(breakdown: &Breakdown, options: &Options) -> Vec<String> {
    let mut notes = Vec::new();
    let Breakdown { by, groups, words_left_out: words, documents_left_out: documents, effect, .. } =
        breakdown;
    if *words > 0 {
        notes.push(format!("Left out for having no {by}: words {words}, whole documents {documents}."));
    }
    if options.resamples == 0 {
        return notes;
    }
    let resampled = |unit| groups.iter().filter(|group| group.figures.resampled == unit).count();
    if resampled(Some(Unit::Sentences)) > 0 {
        notes.push(format!(
            "Where there are fewer than {FEWEST_UNITS} documents, intervals resample sentences."
        ));
    }
    if resampled(None) > 0 {
        let capped = groups.len() - resampled(None) == MOST_RESAMPLED_GROUPS;
        notes.push(match capped {
            true => format!("Only the {MOST_RESAMPLED_GROUPS} largest groups have intervals."),
            false => "Some groups are too small for intervals.".into(),
        });
    }
    match effect {
        Some(Effect { test: None, .. }) => notes.push(
            "There is no test: with so few documents, a difference between groups cannot be told from one between \
             documents."
                .into(),
        ),
        Some(Effect { test: Some(test), .. }) if test.moved == Unit::Sentences => notes.push(
            "There are too few documents and speakers to move, so the test moves sentences. Its p is too small if \
             neighbouring sentences are alike."
                .into(),
        ),
        _ => {}
    }
    notes
}
