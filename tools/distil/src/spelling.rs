//! The ways in which people spell a language that its news text does not show.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::UnicodeScript;

use crate::events::respell;
use crate::gram::{Counts, EDGE};
use crate::language::Language;

/// The share of text typed without diacritics. More suits chat; less tells apart relatives that differ in them.
const PLAIN_SHARE: f64 = 0.1;

/// Folds the events as langseam folds a word, drops other scripts, and mixes in the other usual spellings.
pub fn as_typed(events: &mut Counts, language: &Language, simplified: &FxHashMap<char, char>) {
    respell(events, 1.0, folded);
    events.retain(|gram, _| gram.symbols().all(|symbol| symbol == EDGE || language.writes(symbol)));
    match language.code {
        "zh" => respell(events, 0.7, |letter| simplified.get(&letter).unwrap_or(&letter).to_string()),
        "sr" => respell(events, 0.5, |letter| {
            replaced(
                letter,
                "аa бb вv гg дd ђđ еe жž зz иi јj кk лl љlj мm нn њnj оo пp рr сs тt ћć уu фf хh цc чč џdž шš",
            )
        }),
        "ro" => respell(events, 0.6, |letter| replaced(letter, "şș ţț")),
        "fa" => respell(events, 0.7, |letter| replaced(letter, "يی كک")),
        _ => {}
    }
    if language.scripts.contains(&"Latn") || language.code == "el" {
        respell(events, PLAIN_SHARE, plain);
    }
}

/// A lower-case letter as it stands in a key. Where that adds a mark, which ends a run of letters, the base.
fn folded(letter: char) -> String {
    replaced(letter, "ßss ςσ ևեւ ſs ﬁfi ﬂfl").nfc().filter(|&part| !is_combining_mark(part)).collect()
}

fn plain(letter: char) -> String {
    replaced(letter, "ıi łl đd øo əe ðd þth æae œoe").nfd().filter(|&part| !is_combining_mark(part)).collect()
}

/// Each of `rules` is a letter and then what replaces it.
fn replaced(letter: char, rules: &str) -> String {
    rules.split(' ').find_map(|rule| rule.strip_prefix(letter)).map_or_else(|| letter.into(), String::from)
}

/// What comes between the runs of letters of one word. Lingua's tables treat each as the edge of a word.
pub struct Joints {
    /// Each joint, with the probability that it follows a run.
    pub joints: Vec<(char, f64)>,
    /// The share of runs that have no letter, as after a final vowel sign.
    pub empty_runs: f64,
}

impl Joints {
    /// The tables say nothing of joints, so these are round figures for each kind of script.
    pub fn of(language: &Language) -> Joints {
        let apostrophe = match language.code {
            "en" | "fr" | "it" | "ca" | "cy" | "lg" => 0.03,
            "tr" | "ga" | "nl" | "af" | "uk" | "be" | "sw" | "ts" | "he" => 0.005,
            _ => 0.001,
        };
        let (marked, empty_runs) = match language.scripts[0] {
            "Deva" | "Beng" | "Gujr" | "Guru" | "Taml" | "Telu" => (0.6, 0.3),
            "Thai" => (0.4, 0.15),
            "Arab" | "Hebr" => (0.02, 0.005),
            _ => (0.0, 0.001),
        };
        // Arabic's vowel marks belong to no one script.
        let is_own = |mark: char| match language.scripts[0] {
            "Arab" => ('\u{64b}'..='\u{652}').contains(&mark),
            script => mark.script().short_name() == script,
        };
        let marks: Vec<char> =
            ('\0'..'\u{1000}').filter(|&c| marked > 0.0 && is_combining_mark(c) && is_own(c)).collect();
        let mut joints = vec![('\'', apostrophe), ('-', 0.005)];
        if language.code == "ja" {
            // The mark of a long vowel belongs to no script, so the table lacks it.
            joints.push(('ー', 0.04));
        }
        joints.extend(marks.iter().map(|&mark| (mark, marked / marks.len() as f64)));
        Joints { joints, empty_runs }
    }

    /// The entropy of what follows a run, in nats.
    pub fn entropy(&self) -> f64 {
        self.joints.iter().map(|joint| joint.1).chain([self.stop()]).map(|share| -share * share.ln()).sum()
    }

    /// The probability that a run is the last of its word.
    pub fn stop(&self) -> f64 {
        1.0 - self.joints.iter().map(|(_, probability)| probability).sum::<f64>()
    }
}
