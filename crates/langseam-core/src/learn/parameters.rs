//! Turns the trained classes into a model's parameters.

use super::hypothesis::LatentClass;
use super::lexicon::Lexicon;
use super::sources::SourceMixture;
use super::trainer::Trainer;
use crate::context::Scratch;
use crate::lanes;
use crate::matrix::Matrix;
use crate::model::{Calibration, ClassGroup, EmissionTable, Parameters, Scripts, UnknownWordModel};
use crate::text::Script;
use crate::tuning::stages;
use crate::tuning::training::{FINAL_BAUM_WELCH_ROUNDS, MAX_OWN_UNKNOWN_SCORE, POSTERIOR_FLOOR};

pub(super) fn build(
    trainer: &Trainer,
    mut lexicon: Lexicon,
    (latent, languages, is_forced): (&[LatentClass], &[ClassGroup], bool),
    mixture: &mut SourceMixture,
    scratch: &mut Scratch,
) -> Parameters {
    let corpus = trainer.corpus;
    let classes = lexicon.classes();
    let spelling = trainer.characters.compile(&lexicon.posteriors);
    let scored = trainer.train(&mut lexicon, &stages::LAST, mixture, scratch);
    let (prior, emissions) = trainer.emissions(&lexicon.token_posteriors);
    let context =
        trainer.context(&prior).baum_welch(corpus.words(&emissions), FINAL_BAUM_WELCH_ROUNDS, scratch);
    let tokens = corpus.types.len() as f32;
    let mut unknown_words = UnknownWordModel {
        unknown_scale: 1.0,
        inverse_temperature: stages::LAST.inverse_temperature,
        log_priors: lexicon.class_priors(&corpus.counts)[0].iter().map(|&prior| lanes::ln(prior)).collect(),
        posterior_floor: POSTERIOR_FLOOR,
        prior,
        new_words: (corpus.counts.iter().filter(|&&count| count == 1.0).count() as f32 + 1.0)
            / (tokens + 1.0),
        letters_only: false,
    };
    let mut rows = Matrix::filled(corpus.keys.len(), classes + 2, 0.0);
    let mut ambiguity = 0.0;
    let mut scores = spelling.score(&corpus.keys);
    scores
        .rows_mut()
        .zip(scored.rows())
        .for_each(|(scores, scored)| scores[..classes].copy_from_slice(scored));
    unknown_words.emissions(
        &mut scores,
        &corpus.counts.iter().map(|count| (count - 1.0) / tokens).collect::<Vec<_>>(),
    );
    for (number, scores) in scores.rows().enumerate() {
        let row = &mut rows[number];
        row[..classes].copy_from_slice(&emissions[number]);
        row[classes..].copy_from_slice(&[scores[classes], Calibration::familiarity(corpus.counts[number])]);
        let posteriors = scores.iter().zip(&unknown_words.prior).map(|(emission, prior)| emission * prior);
        ambiguity += 1.0 - posteriors.fold(0.0, f32::max);
    }
    let rarest = rows.rows().zip(&corpus.counts).filter(|(_, count)| **count == 1.0);
    let (sum, count) =
        rarest.fold((0.0, 1.0), |(sum, count), (row, _)| (sum + lanes::ln(row[classes]), count + 1.0));
    unknown_words.unknown_scale = lanes::exp((MAX_OWN_UNKNOWN_SCORE - sum / count).min(0.0));
    rows.rows_mut().for_each(|row| row[classes] *= unknown_words.unknown_scale);

    let label =
        |class| languages.iter().position(|language| language.classes.contains(&class)).map(|at| at as u8);
    let labels: Vec<_> = (0..=classes).map(label).collect();
    let set_aside: Vec<_> = labels[..classes].iter().map(Option::is_none).collect();
    let mut written = trainer.scripts.clone();
    written.extend([*b"Hani", *b"Hira", *b"Kana"].map(Script));
    written.sort_unstable();
    written.dedup();
    // A class that is set aside keeps only the scripts of some language, so that the profiles see any other.
    let is_shown = |script| (0..classes).any(|class| !set_aside[class] && latent[class].writes(script));
    let scripts = |class: &LatentClass| {
        written.iter().copied().filter(|&script| class.writes(script) && is_shown(script)).collect()
    };
    let scripts = Scripts::new(latent.iter().map(scripts).collect());
    rows.rows_mut()
        .zip(&trainer.scripts)
        .for_each(|(row, &script)| scripts.mask(script, &mut row[..=classes]));
    let known = EmissionTable::new(&corpus.keys, rows);
    Parameters {
        calibration: Some(Calibration::new(ambiguity / corpus.keys.len() as f32, languages.len(), is_forced)),
        labels,
        context: context.with_unknown(&set_aside),
        spelling,
        unknown_words,
        known,
        scripts,
        ..Parameters::nothing(0)
    }
}
