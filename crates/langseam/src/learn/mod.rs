//! The default method: from a sample to a model.

mod conviction;
mod finish;
mod junk;
mod lexicon;
mod search;
mod spectral;
mod split;
mod stage;
mod study;
pub(crate) mod writing;

use search::Search;
use study::Study;

use crate::context::Scratch;
use crate::corpus::Corpus;
use crate::model::Learnt;
use crate::{MAX_LANGUAGES, Note, Options, Sample, knob};

pub(crate) fn learn(sample: &Sample, options: &Options, progress: &(dyn Fn(f32) + Sync)) -> Learnt {
    let (whole, in_code) = Corpus::read(sample);
    let clean = junk::clean(&whole, &in_code);
    let (corpus, _) = whole.part(|at| clean[at]);
    let wanted = options.languages.count();
    progress(0.1);

    let (part, numbers) = corpus.spread(knob("search", 40000.0) as usize);
    let (part, study) =
        rayon::join(|| Study::new(part, options.method), || Study::new(corpus, options.method));
    let mut search = Search::new(&part, options.seed);
    if part.corpus.types.len() < search::LEAST_WORDS && search.systems.len() < wanted.unwrap_or(2)
        || search.systems.is_empty()
    {
        return Learnt::nothing(whole.types.len());
    }
    let mut notes = Vec::new();
    if wanted != Some(1) {
        search.split_naturally(wanted);
    }
    let languages =
        |search: &Search<'_>| writing::languages(&part.corpus, &search.lexicon.shares, &search.systems);
    let count =
        |languages: &[usize]| languages.iter().enumerate().filter(|&(class, &first)| class == first).count();
    let mut doubtful = false;
    while count(&languages(&search)) < wanted.unwrap_or(1) {
        let Some(convincing) = search.split_anyway() else { break };
        doubtful |= !convincing;
    }
    if doubtful {
        notes.push(Note::Untrustworthy);
    }
    let languages = if wanted == Some(1) { vec![0; search.systems.len()] } else { languages(&search) };
    progress(0.6);

    let mut lexicon = study.widen(&search.lexicon, &numbers);
    lexicon.bias = writing::bars(&study.systems, &search.systems);
    let mut scratch = Scratch::default();
    if lexicon.classes() > 1 {
        study.learn(&mut lexicon, &stage::refine(), &mut scratch);
        progress(0.8);
        study.learn(&mut lexicon, &stage::settle(), &mut scratch);
    }
    let mut learnt = finish::finish(&study, lexicon, &mut scratch);
    let mut identities: Vec<_> = (0..languages.len())
        .map(|first| crate::model::Identity {
            classes: (0..languages.len()).filter(|&class| languages[class] == first).collect(),
            ..Default::default()
        })
        .filter(|identity| !identity.classes.is_empty())
        .collect();
    let size = |identity: &crate::model::Identity| {
        identity.classes.iter().map(|&class| learnt.guess.prior[class]).sum::<f32>()
    };
    identities.sort_by(|a, b| size(b).total_cmp(&size(a)));
    identities.truncate(wanted.unwrap_or(MAX_LANGUAGES));
    learnt.describe(&whole, identities);
    learnt.summary.notes.extend(notes);
    learnt
}
