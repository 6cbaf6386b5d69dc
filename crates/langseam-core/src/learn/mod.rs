//! The default method: from a sample to a model.
//!
//! Junk is set aside, the classes are chosen and named in a part of the corpus, and the whole then refines them. A
//! text that is too short for that, or in too many languages, is left to the profiles.

mod finish;
mod hints;
mod hypothesis;
mod junk;
mod languages;
mod lexicon;
mod moves;
mod search;
mod separation;
mod sources;
mod spectral;
mod split;
mod stage;
mod study;
mod survey;
#[cfg(test)]
mod tests;
mod voters;
mod writing;

use std::sync::Arc;

use search::Choice;
use sources::{Hinted, Sources};
use study::Study;
use survey::Survey;

use crate::context::{Context, Scratch};
use crate::corpus::Corpus;
use crate::decision::Decider;
use crate::identify::{Candidates, Restrictions};
use crate::model::{Learnt, Open};
use crate::{Method, Note, Options, Sample};

/// The classes are looked for in this many words. More find a rarer language, and take longer.
const SEARCHED_WORDS: usize = 50_000;

/// Up to this many words, the profiles know better than the text.
const SHORT_TEXT: usize = 50;

/// With fewer words or types and nothing else to go on, classes are wrong too often to be worth giving.
const LEAST_WORDS: usize = 400;
const LEAST_TYPES: usize = 60;

/// The nats by which a learnt language's prior rises: enough for any to cost nothing.
const LEARNT_BONUS: f32 = 20.0;

pub(crate) fn learn(
    sample: &Sample,
    options: &Options,
    decider: Option<Arc<dyn Decider>>,
    progress: &(dyn Fn(f32) + Sync),
) -> Learnt {
    let (whole, noise) = Corpus::read(sample);
    let mut restrictions = Restrictions::new(options);
    let candidates = Candidates::new(&restrictions, options.builtin, decider);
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
    let mut learnt = match survey.as_ref().map(Survey::learnable) {
        None => learn_classes((corpus, &whole), options, (hinted, &candidates), progress),
        Some(Some(large)) => learn_classes((large.clone(), &large), options, (hinted, &candidates), progress),
        Some(None) => Learnt::nothing(whole.types.len()),
    };
    if let (true, Context::Markov(chain)) = (joined, &mut learnt.context) {
        chain.join_sentences();
    }
    if is_open {
        restrictions.seen =
            learnt.summary.classes.iter().map(|class| (class.code.clone(), LEARNT_BONUS)).collect();
        if let Some(survey) = &survey {
            restrictions.seen.extend(survey.seen(&candidates));
            learnt.absorb(survey.summary(whole.types.len(), &candidates));
        }
        learnt.open = Some(Open::new(restrictions, survey.is_some()));
    }
    learnt
}

/// Learns from `corpus`, which is the `whole` without its junk.
fn learn_classes(
    (corpus, whole): (Corpus, &Corpus),
    options: &Options,
    (hinted, candidates): (Hinted, &Candidates),
    progress: &(dyn Fn(f32) + Sync),
) -> Learnt {
    let is_large = corpus.types.len() >= LEAST_WORDS && corpus.keys.len() >= LEAST_TYPES;
    let is_one_system =
        corpus.keys.iter().all(|key| writing::system(key) == writing::system(&corpus.keys[0]));
    let count = options.languages.count();
    let knows_nothing = candidates.priors.is_empty() && hinted.hints.is_empty() && count != Some(1);
    if corpus.types.is_empty() || knows_nothing && !is_large && is_one_system {
        return Learnt::nothing(whole.types.len());
    }
    let (part, numbers) = corpus.spread(SEARCHED_WORDS);
    let part = Study::new(part, Method::Auto);
    let (Choice { hypothesis, doubts }, mut study) = rayon::join(
        || search::choose(&part, &Sources::new(&part.corpus, &hinted, candidates), options),
        || Study::new(corpus, options.method),
    );
    progress(0.6);

    let mut classes = hypothesis.classes;
    let doubtful =
        classes.iter().any(|class| class.hint.is_none() && class.log_odds <= 0.0 && class.required);
    if doubtful {
        study.expect_faint_class();
    }
    let sources = Sources::new(&study.corpus, &hinted, candidates);
    let mut mixture =
        sources.mixture(&classes.iter().map(|class| class.sources(&sources)).collect::<Vec<_>>());
    let mut lexicon = study.widen(&hypothesis.lexicon, &numbers);
    lexicon.bars = writing::script_mask(&study.scripts, &classes);
    let mut scratch = Scratch::default();
    if lexicon.classes() > 1 {
        study.learn(&mut lexicon, &stage::REFINE, &mut mixture, &mut scratch);
        progress(0.8);
    }
    study.learn(&mut lexicon, &stage::SETTLE, &mut mixture, &mut scratch);

    let mut notes = Vec::new();
    hypothesis::name(&mut classes, &lexicon.shares, &study, &sources);
    let (languages, reliabilities) =
        languages::identify((&study, &lexicon.shares), &classes, &sources, count, &mut notes);
    if doubtful {
        notes.push(Note::Untrustworthy);
    } else if options.languages == crate::Languages::Auto && languages.len() == 1 && is_large {
        notes.push(Note::OneLanguage);
    }
    let mut learnt =
        finish::finish(&study, lexicon, (&classes, &languages, !doubtful), &mut mixture, &mut scratch);
    learnt.reliabilities = reliabilities;
    learnt.set_doubts(numbers.iter().map(|&number| study.corpus.keys[number as usize].as_str()).zip(doubts));
    learnt.knowledge = hinted.into_knowledge(mixture, candidates);
    learnt.describe(whole, languages, &options.hints);
    learnt.summary.notes.splice(..0, notes);
    learnt.learn_kinds(whole);
    learnt
}
