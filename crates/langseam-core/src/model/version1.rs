//! Opens a model of format 1.

use serde::Deserialize;

use super::{Calibration, Guess, Knowledge, Known, Learnt, Scripts};
use crate::Summary;
use crate::context::Context;
use crate::kinds::Kinds;
use crate::spelling::Spelling;
use crate::table;
use crate::text::{self, Folding, Script};

/// Its parts have today's types, but it knew the scripts only of all its classes together.
#[derive(Deserialize)]
struct Version1 {
    summary: Summary,
    labels: Vec<Option<u8>>,
    context: Context,
    known: Known,
    spelling: Spelling,
    knowledge: Knowledge,
    guess: Guess,
    calibration: Option<Calibration>,
    kinds: Kinds,
    scripts: Vec<Script>,
}

pub(super) fn decode(body: &[u8]) -> Option<Learnt> {
    let Version1 { summary, labels, context, known, spelling, knowledge, guess, calibration, kinds, scripts } =
        postcard::from_bytes(body).ok()?;
    let rest = Learnt { folding: Folding::Canonical, ..Learnt::nothing(0) };
    let mut learnt =
        Learnt { summary, labels, context, known, spelling, knowledge, guess, calibration, kinds, ..rest };
    if !learnt.is_sound() {
        return None;
    }
    // A class has the scripts of its words. Format 1 took Chinese characters, kana and Hangul for one script.
    let classes = learnt.classes() - 1;
    let eastern = [*b"Hani", *b"Hira", *b"Kana", *b"Hang"].map(Script);
    let mut of_classes = vec![if learnt.known.len() == 0 { scripts } else { Vec::new() }; classes];
    for (key, emissions) in learnt.known.rows_mut().filter(|_| classes > 0) {
        let posteriors: Vec<_> =
            learnt.guess.prior.iter().zip(&*emissions).map(|(prior, emission)| prior * emission).collect();
        let (own, script) = (&mut of_classes[table::best(&posteriors)], text::script(key));
        own.extend((!own.contains(&script)).then_some(script));
    }
    for own in of_classes.iter_mut().filter(|own| own.iter().any(|script| script.is_kana())) {
        own.extend(&eastern[..3]);
    }
    learnt.scripts = Scripts::new(of_classes);
    Some(learnt)
}
