//! Finds the classes, by splitting one at a time.

use super::lexicon::Lexicon;
use super::study::Study;
use super::{split, stage};
use crate::context::Scratch;
use crate::table::{self, Table};

pub(super) fn classes(study: &Study, wanted: usize, seed: u64) -> Lexicon {
    let corpus = &study.corpus;
    let mut lexicon = Lexicon::new(Table::filled(corpus.keys.len(), 1, 1.0));
    while lexicon.classes() < wanted {
        let classes = lexicon.classes();
        let mut best: Option<(f32, Table)> = None;
        for class in 0..classes {
            let (part, numbers) =
                corpus.part(|at| table::best(&lexicon.shares[corpus.types[at] as usize]) == class);
            if part.keys.len() < 2 {
                continue;
            }
            let size = part.keys.len() as f32;
            let split = split::best(&Study::new(part, study.method), seed);
            let mut shares = Table::from_fn(corpus.keys.len(), classes + 1, |number, c| {
                if c < classes { lexicon.shares[number][c] } else { 1e-6 }
            });
            for (halves, &number) in split.lexicon.shares.rows().zip(&numbers) {
                let row = &mut shares[number as usize];
                (row[class], row[classes]) = (row[class] * halves[0], row[class] * halves[1]);
            }
            if best.as_ref().is_none_or(|best| split.merit * size > best.0) {
                best = Some((split.merit * size, shares));
            }
        }
        lexicon = Lexicon::new(best.unwrap().1);
        if classes > 1 {
            study.learn(&mut lexicon, &stage::search(), &mut Scratch::default());
        }
    }
    lexicon
}
