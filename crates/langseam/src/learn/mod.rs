//! The default method: from a sample to a model.
//!
//! Junk is set aside, the classes are found and named in a part of the corpus, and the whole then refines them.

mod advice;
mod conviction;
mod finish;
mod junk;
mod leads;
mod lexicon;
mod naming;
mod placing;
mod search;
mod spectral;
mod split;
mod stage;
mod study;
#[cfg(test)]
mod tests;
mod voters;
pub(crate) mod writing;

use advice::Advice;
use placing::Placing;
use study::Study;

use crate::context::{Context, Scratch};
use crate::corpus::Corpus;
use crate::model::{Knowledge, Learnt};
use crate::{Method, Note, Options, Sample};

/// The classes are looked for in this many words. More find a rarer language, and take longer.
const SEARCHED_WORDS: usize = 50_000;

pub(crate) fn learn(sample: &Sample, options: &Options, progress: &(dyn Fn(f32) + Sync)) -> Learnt {
    let (whole, noise) = Corpus::read(sample);
    let clean = junk::clean(&whole, &noise);
    let (mut corpus, _) = whole.part(|at| clean[at]);
    let joined = corpus.join_single_words();
    if corpus.types.is_empty() {
        return Learnt::nothing(whole.types.len());
    }
    progress(0.1);

    let (part, numbers) = corpus.spread(SEARCHED_WORDS);
    let part = Study::new(part, Method::Auto);
    let (placing, mut study) =
        rayon::join(|| Placing::new(&part, options), || Study::new(corpus, options.method));
    let Placing { search, leads, doubtful, .. } = placing;
    let wanted = options.languages.count();
    let groups =
        if wanted == Some(1) { vec![(0..search.classes.len()).collect()] } else { search.languages() };
    let unled = search.classes.iter().all(|class| class.lead.is_none());
    if unled && !search::can_split(&study.corpus) && groups.len() < wanted.unwrap_or(2) {
        return Learnt::nothing(whole.types.len());
    }
    progress(0.6);

    if doubtful {
        study.expect_faint_class();
    }
    let mut advice = Advice::default();
    advice.score(&study.corpus, &leads.sources);
    advice.assign(&leads, &search);
    let mut lexicon = study.widen(&search.lexicon, &numbers);
    lexicon.bars = writing::bars(&study.systems, &search.systems());
    let mut scratch = Scratch::default();
    if lexicon.classes() > 1 {
        study.learn(&mut lexicon, &stage::REFINE, &mut advice, &mut scratch);
        progress(0.8);
    }
    study.learn(&mut lexicon, &stage::SETTLE, &mut advice, &mut scratch);

    let mut notes = Vec::new();
    let languages =
        naming::name((&study, &lexicon.shares), (&search.classes, groups), &leads, options, &mut notes);
    if doubtful {
        notes.push(Note::Untrustworthy);
    } else if wanted.is_none() && languages.len() == 1 && search::can_split(&study.corpus) {
        notes.push(Note::OneLanguage);
    }
    let mut learnt = finish::finish(&study, lexicon, (&languages, !doubtful), &mut advice, &mut scratch);
    if let (true, Context::Markov(chain)) = (joined, &mut learnt.context) {
        chain.join_sentences();
    }
    if wanted != Some(1) && languages.len() == 1 {
        learnt.calibration =
            learnt.calibration.map(|calibration| calibration.of_one_language(whole.types.len()));
    }
    learnt.knowledge = Knowledge { sources: leads.sources, blends: advice.blends };
    learnt.describe(&whole, languages);
    learnt.summary.notes = notes;
    learnt.learn_kinds(&whole);
    learnt
}
