//! What each label stood for when a table was written, so that an answer can follow its class.

use langseam::Summary;

/// How many of its typical words stand for a class. An odd few outvote a word that changes sides.
const WITNESSES: usize = 7;

/// The cell that offers a model's languages, as in `L1: the of and | L2: de la que`.
pub fn choices(summary: &Summary) -> String {
    let choices = summary.classes.iter().map(|class| {
        let plain = class.typical.iter().filter(|word| !word.contains(['|', ':', ' ']));
        plain.take(WITNESSES).fold(format!("{}:", class.code), |choice, word| choice + " " + word)
    });
    choices.collect::<Vec<_>>().join(" | ")
}
