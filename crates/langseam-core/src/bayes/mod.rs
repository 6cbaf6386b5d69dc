//! The slides' methods: a mixture of Naive Bayes models of characters, learnt by EM or by annealing.

mod bag;
mod em;
mod seeds;

#[cfg(test)]
mod tests;

use fastrand::Rng;

use bag::Bags;
use em::NaiveBayes;
use seeds::SeedLabels;

use crate::context::{Chain, Context};
use crate::corpus::Corpus;
use crate::matrix::Matrix;
use crate::model::{ClassGroup, EmissionTable, Parameters, UnknownWordModel};
use crate::spelling::CharacterModel;
use crate::spelling::grams::EMPTY;
use crate::{Em, Error, Languages, Note, Options, Sample, Schedule, lanes, text};

/// With fewer words than this, or fewer distinct ones, EM would only memorise them.
const FEWEST_WORDS: usize = 100;
const FEWEST_TYPES: usize = 30;

/// The chance of the unknown class, which the slides do not have. Only a strange script outweighs it.
const UNKNOWN: f32 = 1e-9;

/// Refuses the hints that these methods cannot use.
fn check_hints(options: &Options, em: Em) -> Result<(), Error> {
    let told = &options.hints.languages;
    let unlabelled = SeedLabels::new(options).is_empty();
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
) -> Result<Parameters, Error> {
    check_hints(options, em)?;
    let (corpus, _) = Corpus::read(sample);
    let labels = SeedLabels::new(options);
    let enough = corpus.types.len() >= FEWEST_WORDS && corpus.keys.len() >= FEWEST_TYPES;
    if !enough && !labels.are_complete() {
        return Ok(Parameters::nothing(corpus.types.len()));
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
    let mixture = counts.estimate();
    // Labels alone say nothing of a script that only the text has.
    let unlearnt = if iterates || !labels.are_complete() { 0 } else { corpus.keys.len() };
    let mut model = to_parameters(&bags, &mixture, keys().skip(unlearnt));
    let group = |(class, code)| ClassGroup { classes: vec![class], code, closest: None };
    model.describe(
        &corpus,
        labels.names(&bags, &mixture).into_iter().enumerate().map(group).collect(),
        &crate::Hints::default(),
    );
    if let Languages::Codes(codes) = &options.languages {
        let is_used = |code: &&String| model.summary.classes.iter().any(|class| class.code == **code);
        let left: Vec<_> = codes.iter().filter(|code| !is_used(code)).cloned().collect();
        model.summary.notes.extend((!left.is_empty()).then_some(Note::WhichIsWhich(left)));
    }
    model.summary.log_likelihood = Some(mixture.expect(&bags, &corpus.counts, 1.0).fit);
    Ok(model)
}

/// The model that gives every word, new or not, the mixture's own posterior. It has no summary yet.
fn to_parameters<'a>(bags: &Bags, mixture: &NaiveBayes, keys: impl Iterator<Item = &'a str>) -> Parameters {
    let languages = mixture.priors.len();
    let classes = languages + 1;
    // Where the automaton falls back on a shorter n-gram, or on none, the whole one was never seen.
    let mut weights = Matrix::filled(bags.grams.len(), 2 * classes, 0.0);
    for (row, feature) in weights.rows_mut().zip(&bags.features) {
        let scores = feature.map_or(&mixture.unseen[..], |feature| &mixture.grams[feature as usize]);
        row[..languages].copy_from_slice(scores);
    }
    weights[EMPTY as usize][classes..][..languages].copy_from_slice(&mixture.unseen);

    let prior: Vec<_> = mixture.priors.iter().map(|&prior| lanes::exp(prior)).collect();
    let mut scripts: Vec<_> = keys.map(text::script).collect();
    scripts.sort_unstable();
    scripts.dedup();
    Parameters {
        labels: vec![None; classes],
        context: Context::Markov(Chain::independent(&[&prior[..], &[UNKNOWN]].concat())),
        known: EmissionTable::none(classes + 1),
        spelling: CharacterModel::new(bags.grams.clone(), weights),
        unknown_words: UnknownWordModel {
            inverse_temperature: 1.0,
            unknown_scale: 1.0,
            log_priors: mixture.priors.clone(),
            prior,
            letters_only: true,
            ..UnknownWordModel::default()
        },
        scripts: crate::model::Scripts::new(vec![scripts; languages]),
        ..Parameters::nothing(0)
    }
}
