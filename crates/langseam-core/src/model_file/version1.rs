//! Opens a model of format 1.

use super::record::Record;
use super::schema::{Script as ScriptRecord, Version1Parts};
use crate::matrix;
use crate::model::{Parameters, Scripts};
use crate::text::{self, Folding, Script};

/// Format 1 ends with the scripts of all its classes together.
pub(super) fn decode(body: &[u8]) -> Option<Parameters> {
    let (parts, scripts): (Version1Parts, Vec<ScriptRecord>) = postcard::from_bytes(body).ok()?;
    let (mut parameters, scripts) =
        (Parameters { folding: Folding::Canonical, ..parts.restore() }, scripts.restore());
    if !parameters.validate() {
        return None;
    }
    // A class has the scripts of its words. Format 1 took Chinese characters, kana and Hangul for one script.
    let classes = parameters.classes() - 1;
    let eastern = [*b"Hani", *b"Hira", *b"Kana", *b"Hang"].map(Script);
    let mut of_classes = vec![if parameters.known.len() == 0 { scripts } else { Vec::new() }; classes];
    for (key, emissions) in parameters.known.rows_mut().filter(|_| classes > 0) {
        let posteriors: Vec<_> = parameters
            .unknown_words
            .prior
            .iter()
            .zip(&*emissions)
            .map(|(prior, emission)| prior * emission)
            .collect();
        let (own, script) = (&mut of_classes[matrix::argmax(&posteriors)], text::script(key));
        own.extend((!own.contains(&script)).then_some(script));
    }
    for own in of_classes.iter_mut().filter(|own| own.iter().any(|script| script.is_kana())) {
        own.extend(&eastern[..3]);
    }
    parameters.scripts = Scripts::new(of_classes);
    Some(parameters)
}
