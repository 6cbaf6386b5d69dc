//! Turns what was learnt into a model.

use super::hypothesis::Class;
use super::lexicon::{LEAK, Lexicon};
use super::sources::SourceMixture;
use super::stage;
use super::study::Study;
use crate::context::{Gap, Scratch};
use crate::lanes;
use crate::model::{Calibration, Guess, Identity, Known, Learnt, Scripts};
use crate::table::Table;
use crate::text::Script;

/// Rounds of Baum-Welch for the model's chain, with the lexicon frozen.
const CHAIN_ROUNDS: usize = 6;

/// The most that the corpus's own rarest words may on average suggest an unknown language, in nats. It binds
/// where spelling predicts little, as in Chinese or a tiny corpus.
const OWN_STRANGENESS: f32 = -0.7;

pub(super) fn finish(
    study: &Study,
    mut lexicon: Lexicon,
    (described, languages, trustworthy): (&[Class], &[Identity], bool),
    mixture: &mut SourceMixture,
    scratch: &mut Scratch,
) -> Learnt {
    let corpus = &study.corpus;
    let classes = lexicon.classes();
    let spelling = study.spellings.compile(&study.lessons(&lexicon, &stage::LAST));
    let spelled = study.learn(&mut lexicon, &stage::LAST, mixture, scratch);
    let (prior, emissions) = study.emissions(&lexicon.for_tokens);
    let context = study.context(&prior).learn(corpus.words(&emissions), CHAIN_ROUNDS, Gap::SENTENCE, scratch);
    let tokens = corpus.types.len() as f32;
    let mut guess = Guess {
        suspicion: 1.0,
        trust: stage::LAST.spelling,
        log_priors: lexicon.class_priors(&corpus.counts)[0].iter().map(|&prior| lanes::ln(prior)).collect(),
        leak: LEAK,
        prior,
        new_words: (corpus.counts.iter().filter(|&&count| count == 1.0).count() as f32 + 1.0)
            / (tokens + 1.0),
        letters_only: false,
    };
    let mut rows = Table::filled(corpus.keys.len(), classes + 2, 0.0);
    let mut doubt = 0.0;
    let mut scores = spelling.score(&corpus.keys);
    scores
        .rows_mut()
        .zip(spelled.rows())
        .for_each(|(scores, spelled)| scores[..classes].copy_from_slice(spelled));
    guess.emissions(
        &mut scores,
        &corpus.counts.iter().map(|count| (count - 1.0) / tokens).collect::<Vec<_>>(),
    );
    for (number, scores) in scores.rows().enumerate() {
        let row = &mut rows[number];
        row[..classes].copy_from_slice(&emissions[number]);
        row[classes..].copy_from_slice(&[scores[classes], Calibration::familiarity(corpus.counts[number])]);
        let shares = scores.iter().zip(&guess.prior).map(|(emission, prior)| emission * prior);
        doubt += 1.0 - shares.fold(0.0, f32::max);
    }
    let rarest = rows.rows().zip(&corpus.counts).filter(|(_, count)| **count == 1.0);
    let (sum, count) =
        rarest.fold((0.0, 1.0), |(sum, count), (row, _)| (sum + lanes::ln(row[classes]), count + 1.0));
    guess.suspicion = lanes::exp((OWN_STRANGENESS - sum / count).min(0.0));
    rows.rows_mut().for_each(|row| row[classes] *= guess.suspicion);

    let label =
        |class| languages.iter().position(|language| language.classes.contains(&class)).map(|at| at as u8);
    let labels: Vec<_> = (0..=classes).map(label).collect();
    let set_aside: Vec<_> = labels[..classes].iter().map(Option::is_none).collect();
    let mut written = study.scripts.clone();
    written.extend([*b"Hani", *b"Hira", *b"Kana"].map(Script));
    written.sort_unstable();
    written.dedup();
    // A class that is set aside keeps only the scripts of some language, so that the profiles see any other.
    let is_shown = |script| (0..classes).any(|class| !set_aside[class] && described[class].writes(script));
    let scripts = |class: &Class| {
        written.iter().copied().filter(|&script| class.writes(script) && is_shown(script)).collect()
    };
    let scripts = Scripts::new(described.iter().map(scripts).collect());
    rows.rows_mut().zip(&study.scripts).for_each(|(row, &script)| scripts.mask(script, &mut row[..=classes]));
    let known = Known::new(&corpus.keys, rows);
    Learnt {
        calibration: Some(Calibration::new(doubt / corpus.keys.len() as f32, languages.len(), trustworthy)),
        labels,
        context: context.with_unknown(&set_aside),
        spelling,
        guess,
        known,
        scripts,
        ..Learnt::nothing(0)
    }
}
