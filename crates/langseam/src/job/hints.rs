//! Reads word lists, samples and labelled tokens.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use langseam_core::code::{find_label, short_code};
use langseam_core::{Hints, Languages, Setting};
use langseam_formats::{ReadOptions, decompressed, open, read_to_string};

use super::word_list::word_list;
use crate::error::{About, JobError, Result, misuse};
use crate::settings::{Learning, Reading, Source};

pub(super) fn read(settings: &Learning, reading: &Reading) -> Result<Hints> {
    let (mut hints, mut codes) = (Hints::default(), Codes { told: settings.codes(), met: HashMap::new() });
    let empty = |setting| misuse![setting, " holds no word with a language code"];
    for (code, list) in &settings.words {
        let code = codes.spelling(code);
        let mut add = |word: &str, count| hints.add_word(code, word, count);
        match list {
            Source::File(path) => word_list(&text(path, reading)?, add).about(path.display())?,
            Source::Given(words) if words.is_empty() => return empty(Setting::Words),
            Source::Given(words) => words.iter().for_each(|(word, count)| add(word, *count)),
        }
    }
    for (code, sample) in &settings.sample {
        match sample {
            Source::File(path) => hints.add_sample(codes.spelling(code), &text(path, reading)?),
            Source::Given(text) if !text.contains(char::is_alphabetic) => return empty(Setting::Sample),
            Source::Given(text) => hints.add_sample(codes.spelling(code), text),
        }
    }
    for tokens in &settings.labels {
        let mut found = false;
        // `name`, `other` and the like teach nothing.
        let mut add = |form: &str, code: &str| {
            if Languages::is_tag(code) {
                hints.add_label(codes.spelling(code), form);
                found = true;
            }
        };
        match tokens {
            Source::File(path) => labels(path, reading, add).map_err(|error| error.about_file(path))?,
            Source::Given(tokens) => tokens.iter().for_each(|(form, code)| add(form, code)),
        }
        match tokens.file() {
            _ if found => {}
            None => return empty(Setting::Labels),
            Some(path) => {
                let problem = "no token is labelled with a language; write a token a line, then a tab and a code such as de";
                return Err(JobError::input(problem).about(path.display()));
            }
        }
    }
    Ok(hints)
}

fn text(path: &Path, reading: &Reading) -> Result<String> {
    let read = || -> Result<String> {
        let text =
            read_to_string(decompressed(Box::new(File::open(path)?), path)?, reading.encoding_of(path))?;
        if text.contains(char::is_alphabetic) {
            Ok(text)
        } else {
            Err(JobError::input("the file holds no words"))
        }
    };
    read().map_err(|error| error.about_file(path))
}

/// Spells the hints' labels, so that `DE`, `de` and `deu` are one language, spelt as it was first given.
struct Codes<'a> {
    /// The candidates.
    told: &'a [String],
    /// The spelling of each label met so far, by its short code.
    met: HashMap<String, String>,
}

impl Codes<'_> {
    fn spelling(&mut self, code: &str) -> &str {
        let told = || find_label(self.told, code).map(|at| self.told[at].as_str());
        self.met.entry(short_code(code)).or_insert_with(|| told().unwrap_or(code).to_owned())
    }
}

/// Reports the form and language of each labelled token of a file.
fn labels(path: &Path, reading: &Reading, mut add: impl FnMut(&str, &str)) -> Result<()> {
    let (encoding, tiers) = (reading.encoding_of(path), reading.tier.clone());
    // Labels on only some words are hints all the same.
    let default_language = reading.default_language.clone().or(Some("und".into()));
    let options = ReadOptions { labelled: true, encoding, tiers, default_language, ..ReadOptions::default() };
    let mut reader = open(Box::new(File::open(path)?), path, &options)?;
    while reader.advance()? {
        for given in reader.document().given() {
            given.language().inspect(|code| add(given.form, code));
        }
    }
    Ok(())
}
