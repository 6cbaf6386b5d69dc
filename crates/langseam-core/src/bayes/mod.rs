//! The slides' methods: a mixture of Naive Bayes models of characters, learnt by EM or by annealing.

mod bag;
mod em;
mod labels;
mod settings;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use bag::Bags;
use em::Parameters;
use labels::Labels;
pub use settings::{Em, Schedule};

use crate::context::{Chain, Context};
use crate::corpus::Corpus;
use crate::model::{Guess, Identity, Known, Learnt};
use crate::spelling::Spelling;
use crate::spelling::grams::EMPTY;
use crate::table::Table;
use crate::{Error, Languages, Method, Note, Options, Sample, lanes, text};

/// With fewer words than this, or fewer distinct ones, EM would only memorise them.
const FEWEST_WORDS: usize = 100;
const FEWEST_TYPES: usize = 30;

/// The chance of the unknown class, which the slides do not have. Only a strange script outweighs it.
const UNKNOWN: f32 = 1e-9;

/// Checks the options that only these methods have or refuse.
pub(crate) fn check(options: &Options) -> Result<(), Error> {
    let (em, schedule) = match options.method {
        Method::Em(em) => (em, None),
        Method::Annealing(em, schedule) => (em, Some(schedule)),
        _ => return Ok(()),
    };
    em.check().and(schedule.map_or(Ok(()), Schedule::check)).map_err(Error::Options)?;
    let told = &options.hints.languages;
    let unlabelled = Labels::new(options).is_empty();
    let problem = if told.iter().any(|told| !told.listed.is_empty()) {
        "em and annealing start from labels, not from word lists or samples; leave those out, or use another method"
    } else if unlabelled && told.iter().any(|told| !told.labelled.is_empty()) {
        "none of the labels is in one of the languages named; name the languages as the labels do"
    } else if em.iterations == 0 && unlabelled {
        "with 0 iterations the model comes from labels alone; give labels, or allow some iterations"
    } else {
        return Ok(());
    };
    Err(Error::Options(problem.into()))
}

/// Learns by EM, at each γ of the schedule if there is one.
pub(crate) fn learn(
    sample: &Sample,
    options: &Options,
    (em, schedule): (Em, Option<Schedule>),
    progress: &dyn Fn(f32),
) -> Learnt {
    let (corpus, _) = Corpus::read(sample);
    let labels = Labels::new(options);
    let enough = corpus.types.len() >= FEWEST_WORDS && corpus.keys.len() >= FEWEST_TYPES;
    if !enough && !labels.are_complete() {
        return Learnt::nothing(corpus.types.len());
    }
    let keys = || corpus.keys.iter().map(String::as_str).chain(labels.keys());
    let bags = Bags::new(keys(), em.order);
    let mut counts = labels.start(&bags, &corpus.counts);
    let iterates = enough && em.iterations > 0;
    if iterates {
        let gammas: Vec<_> = schedule.map_or(vec![1.0], |schedule| schedule.gammas().collect());
        let reported = gammas.iter().enumerate().map(|(step, &gamma)| {
            progress(step as f32 / gammas.len() as f32);
            gamma
        });
        let mut random = Rng::with_seed(options.seed);
        counts = em::anneal(counts, (&bags, &corpus.counts), reported, em.iterations, &mut random);
    }
    let parameters = counts.estimate();
    // Labels alone say nothing of a script that only the text has.
    let unlearnt = if iterates || !labels.are_complete() { 0 } else { corpus.keys.len() };
    let mut learnt = model(&bags, &parameters, keys().skip(unlearnt));
    let identity = |(class, code)| Identity { classes: vec![class], code, closest: None };
    learnt.describe(
        &corpus,
        labels.names(&bags, &parameters).into_iter().enumerate().map(identity).collect(),
        &crate::Hints::default(),
    );
    if let Languages::Codes(codes) = &options.languages {
        let is_used = |code: &&String| learnt.summary.classes.iter().any(|class| class.code == **code);
        let left: Vec<_> = codes.iter().filter(|code| !is_used(code)).cloned().collect();
        learnt.summary.notes.extend((!left.is_empty()).then_some(Note::WhichIsWhich(left)));
    }
    learnt.summary.log_likelihood = Some(parameters.expect(&bags, &corpus.counts, 1.0).fit);
    learnt
}

/// The model that gives every word, new or not, the mixture's own posterior. It has no summary yet.
fn model<'a>(bags: &Bags, parameters: &Parameters, keys: impl Iterator<Item = &'a str>) -> Learnt {
    let languages = parameters.priors.len();
    let classes = languages + 1;
    // Where the automaton falls back on a shorter n-gram, or on none, the whole one was never seen.
    let mut weights = Table::filled(bags.grams.len(), 2 * classes, 0.0);
    for (row, feature) in weights.rows_mut().zip(&bags.features) {
        let scores = feature.map_or(&parameters.unseen[..], |feature| &parameters.grams[feature as usize]);
        row[..languages].copy_from_slice(scores);
    }
    weights[EMPTY as usize][classes..][..languages].copy_from_slice(&parameters.unseen);

    let prior: Vec<_> = parameters.priors.iter().map(|&prior| lanes::exp(prior)).collect();
    let mut scripts: Vec<_> = keys.map(text::script).collect();
    scripts.sort_unstable();
    scripts.dedup();
    Learnt {
        labels: vec![None; classes],
        context: Context::Markov(Chain::independent(&[&prior[..], &[UNKNOWN]].concat())),
        known: Known::none(classes + 1),
        spelling: Spelling::new(bags.grams.clone(), weights),
        guess: Guess {
            trust: 1.0,
            suspicion: 1.0,
            log_priors: parameters.priors.clone(),
            prior,
            letters_only: true,
            ..Guess::default()
        },
        scripts: crate::model::Scripts::new(vec![scripts; languages]),
        ..Learnt::nothing(0)
    }
}
