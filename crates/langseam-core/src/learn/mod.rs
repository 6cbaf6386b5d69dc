//! The default method: from a sample to a model.
//!
//! Junk is set aside, the classes are chosen on a part of the corpus, and they are then trained on all of it. A
//! text that is too short for that, or in too many languages, is left to the profiles.

mod hints;
mod hypothesis;
mod junk;
mod languages;
mod lexicon;
mod moves;
mod parameters;
mod search;
mod separation;
mod sources;
mod spectral;
mod split;
mod survey;
#[cfg(test)]
mod tests;
mod trainer;
mod votes;
mod writing;

use std::sync::Arc;

use search::SearchResult;
use sources::{Hinted, SourceScores};
use survey::Survey;
use trainer::Trainer;

use crate::classifier::Classifiers;
use crate::context::{Context, Scratch};
use crate::corpus::Corpus;
use crate::identify::{Candidates, Restrictions};
use crate::kinds::{self, Kinds, LabelledCorpus};
use crate::model::{OpenSet, Parameters};
use crate::tuning::corpus::{LEARNT_BONUS, MIN_TOKENS, MIN_TYPES, SEARCHED_WORDS, SHORT_TEXT};
use crate::tuning::stages;
use crate::{Method, Note, Options, Sample};

pub(crate) fn learn(
    sample: &Sample,
    options: &Options,
    classifiers: Option<Arc<dyn Classifiers>>,
    progress: &(dyn Fn(f32) + Sync),
) -> Parameters {
    let (whole, noise) = Corpus::read(sample);
    let mut restrictions = Restrictions::new(options);
    let candidates = Candidates::new(&restrictions, options.builtin, classifiers);
    let hinted = Hinted::new(options, &candidates);
    // A count means exactly so many languages, so no document may bring another.
    let is_open = !candidates.priors.is_empty() && options.languages.count().is_none();
    let clean = junk::clean(&whole, &noise);
    let (mut corpus, _) = whole.part(|at| clean[at]);
    let joined = corpus.join_single_words();

    let mut survey = None;
    if is_open && hinted.hints.is_empty() && options.method == Method::Auto {
        survey = match corpus.types.len() <= SHORT_TEXT {
            true => Some(Survey::new(&whole, SEARCHED_WORDS, &candidates)),
            false => Survey::of_collection(&whole, &candidates),
        };
    }
    progress(0.1);
    let mut model = match survey.as_ref().map(Survey::learnable) {
        None => learn_classes((&corpus, &whole), options, (hinted, &candidates), progress),
        Some(Some(large)) => learn_classes((&large, &large), options, (hinted, &candidates), progress),
        Some(None) => Parameters::nothing(whole.types.len()),
    };
    if let (true, Context::Markov(chain)) = (joined, &mut model.context) {
        chain.join_sentences();
    }
    if is_open {
        restrictions.seen =
            model.summary.classes.iter().map(|class| (class.code.clone(), LEARNT_BONUS)).collect();
        if let Some(survey) = &survey {
            restrictions.seen.extend(survey.seen(&candidates));
            model.absorb(survey.summary(whole.types.len(), &candidates));
        }
        model.open = Some(OpenSet::new(restrictions, survey.is_some()));
    }
    model
}

/// Learns from `corpus`, which is the `whole` without its junk.
fn learn_classes(
    (corpus, whole): (&Corpus, &Corpus),
    options: &Options,
    (hinted, candidates): (Hinted, &Candidates),
    progress: &(dyn Fn(f32) + Sync),
) -> Parameters {
    let is_large = corpus.types.len() >= MIN_TOKENS && corpus.keys.len() >= MIN_TYPES;
    let is_one_system =
        corpus.keys.iter().all(|key| writing::system(key) == writing::system(&corpus.keys[0]));
    let count = options.languages.count();
    let knows_nothing = candidates.priors.is_empty() && hinted.hints.is_empty() && count != Some(1);
    if corpus.types.is_empty() || knows_nothing && !is_large && is_one_system {
        return Parameters::nothing(whole.types.len());
    }
    let (part, numbers) = corpus.spread(SEARCHED_WORDS);
    let part = Trainer::new(&part, Method::Auto);
    let (SearchResult { hypothesis, missed }, trainer) = rayon::join(
        || search::choose(&part, &SourceScores::new(part.corpus, &hinted, candidates), options),
        || Trainer::new(corpus, options.method),
    );
    progress(0.6);

    let mut classes = hypothesis.classes;
    let is_forced = classes.iter().any(|class| !class.anchors.is_empty());
    let sources = SourceScores::new(trainer.corpus, &hinted, candidates);
    let mut mixture = sources.mixture(&classes);
    let mut lexicon = trainer.extend_lexicon(&hypothesis.lexicon, &numbers);
    lexicon.mask = trainer.mask(&classes);
    let mut scratch = Scratch::default();
    trainer.train(&mut lexicon, &stages::REFINE, &mut mixture, &mut scratch);
    progress(0.8);

    let mut notes = Vec::new();
    hypothesis::name(&mut classes, &lexicon.posteriors, &trainer, &sources);
    let (languages, reliabilities) =
        languages::identify((&trainer, &lexicon.posteriors), &classes, &sources, count, &mut notes);
    if options.languages == crate::Languages::Auto && languages.len() == 1 && is_large {
        notes.push(Note::OneLanguage);
    }
    let mut model =
        parameters::build(&trainer, lexicon, (&classes, &languages, is_forced), &mut mixture, &mut scratch);
    model.reliabilities = reliabilities;
    model.set_missed(numbers.iter().map(|&number| trainer.corpus.keys[number as usize].as_str()).zip(missed));
    model.sources = hinted.into_sources(mixture, candidates);
    let token_languages = model.describe(whole, languages, &options.hints);
    let with_words = model.summary.classes.iter().filter(|class| class.share > 0.0).count();
    notes.extend((is_forced || count.is_some_and(|count| with_words < count)).then_some(Note::Untrustworthy));
    model.summary.notes.splice(..0, notes);
    if !model.summary.classes.is_empty() {
        let codes = model.summary.classes.iter().map(|class| class.code.as_str()).collect();
        model.kinds =
            Kinds::learn(&LabelledCorpus::new(whole, token_languages, codes), &*candidates.classifiers);
        model.summary.notes.extend(kinds::lacks_capitals(whole).then_some(Note::NoCapitals));
    }
    model
}
