//! Reads word lists, samples and labelled tokens.

use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail};
use langseam::{Hints, Languages};
use langseam_formats::{ReadOptions, find_label, open, read_to_string, short_code, unpacked};

use crate::Usage;
use crate::flags::{Learning, Reading};
use crate::values::code;
use crate::word_list::word_list;

/// A hint that is in no file, with its language's code first.
#[derive(Clone)]
pub enum Hint {
    /// An entry of a word list, with its count if it has one.
    Word(String, String, Option<f64>),
    /// Running text.
    Sample(String, String),
    /// A labelled token.
    Label(String, String),
}

pub(crate) fn read(flags: &Learning, reading: &Reading) -> Result<Hints> {
    let mut hints = Hints::default();
    let mut codes = Codes::default();
    if let Some(Languages::Codes(told)) = &flags.languages {
        codes.told = told.clone();
    }
    let text = |path: &Path| -> Result<String> {
        let text = read_to_string(unpacked(Box::new(File::open(path)?), path)?, reading.encoding)?;
        if !text.contains(char::is_alphabetic) {
            bail!("the file holds no words");
        }
        Ok(text)
    };
    let name = |path: &Path| path.display().to_string();
    for (code, path) in &flags.words {
        let (code, list) = (codes.spelling(code), text(path).with_context(|| name(path))?);
        word_list(&list, |word, count| hints.add_word(code, word, count)).with_context(|| name(path))?;
    }
    for (code, path) in &flags.sample {
        hints.add_sample(codes.spelling(code), &text(path).with_context(|| name(path))?);
    }
    for path in &flags.labels {
        labels(path, reading, |code, form| hints.add_label(codes.spelling(code), form))
            .with_context(|| name(path))?;
    }
    for hint in &flags.in_memory {
        let (Hint::Word(given, text, _) | Hint::Sample(given, text) | Hint::Label(given, text)) = hint;
        let code = codes.spelling(&code(given).map_err(Usage)?);
        match hint {
            Hint::Word(.., count) => hints.add_word(code, text, *count),
            Hint::Sample(..) => hints.add_sample(code, text),
            Hint::Label(..) => hints.add_label(code, text),
        }
    }
    Ok(hints)
}

/// Spells the hints' labels, so that `DE`, `de` and `deu` are one language, spelt as it was first given.
#[derive(Default)]
struct Codes {
    /// The candidates.
    told: Vec<String>,
    /// The spelling of each label met so far, by its short code.
    met: HashMap<String, String>,
}

impl Codes {
    fn spelling(&mut self, code: &str) -> &str {
        let told = || find_label(&self.told, code).map(|at| self.told[at].as_str());
        self.met.entry(short_code(code)).or_insert_with(|| told().unwrap_or(code).to_owned())
    }
}

/// Reports the language and form of each token of a file that is labelled with a language.
fn labels(path: &Path, reading: &Reading, mut add: impl FnMut(&str, &str)) -> Result<()> {
    let options = ReadOptions {
        labelled: true,
        encoding: reading.encoding,
        tiers: reading.tier.clone(),
        ..ReadOptions::default()
    };
    let mut reader = open(Box::new(File::open(path)?), path, &options)?;
    let mut found = false;
    while reader.advance()? {
        for given in reader.document().given() {
            if let Some(code) = given.language().filter(|code| Languages::is_tag(code)) {
                add(code, given.form);
                found = true;
            }
        }
    }
    if !found {
        bail!("no token is labelled with a language; write a token a line, then a tab and a code such as de");
    }
    Ok(())
}
