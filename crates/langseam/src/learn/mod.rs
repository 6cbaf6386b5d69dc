//! The default method: from a sample to a model.

mod finish;
mod lexicon;
mod search;
mod spectral;
mod split;
mod stage;
mod study;

use lexicon::Lexicon;
use study::Study;

use crate::context::Scratch;
use crate::corpus::Corpus;
use crate::model::Learnt;
use crate::table::Table;
use crate::{Languages, Options, Sample, knob};

pub(crate) fn learn(sample: &Sample, options: &Options, progress: &(dyn Fn(f32) + Sync)) -> Learnt {
    let (corpus, _) = Corpus::read(sample);
    if corpus.types.len() < 100 || corpus.keys.len() < 30 {
        return Learnt::nothing(corpus.types.len());
    }
    let wanted = match &options.languages {
        Languages::Auto => 2,
        Languages::Count(count) => *count,
        Languages::Codes(codes) => codes.len(),
    };
    let (part, numbers) = corpus.spread(knob("search", 40000.0) as usize);
    let (found, study) = rayon::join(
        || search::classes(&Study::new(part, options.method), wanted, options.seed),
        || Study::new(corpus, options.method),
    );
    progress(0.6);
    let priors = found.type_priors(&[], false);
    let mut shares = Table::from_fn(study.corpus.keys.len(), found.classes(), |_, _| 1e-4);
    let mut for_tokens = Table::from_fn(shares.len(), shares.columns(), |_, class| priors[0][class]);
    for (at, &number) in numbers.iter().enumerate() {
        shares[number as usize].copy_from_slice(&found.shares[at]);
        for_tokens[number as usize].copy_from_slice(&found.for_tokens[at]);
    }
    let spelled = study.spellings.left_out(&shares);
    for (number, row) in shares.rows_mut().enumerate().filter(|(_, row)| row.iter().sum::<f32>() < 0.5) {
        row.iter_mut().enumerate().for_each(|(class, p)| *p = spelled[number][class] + priors[0][class].ln());
        crate::table::softmax(row);
        for_tokens[number].iter_mut().zip(row).for_each(|(a, b)| *a = *b + 1e-3);
    }
    let mut lexicon = Lexicon::new(shares);
    lexicon.for_tokens = for_tokens;
    let mut scratch = Scratch::default();
    study.learn(&mut lexicon, &stage::refine(), &mut scratch);
    progress(0.8);
    study.learn(&mut lexicon, &stage::settle(), &mut scratch);
    finish::finish(&study, lexicon, &mut scratch)
}
