//! The table of languages.

use anyhow::{Result, bail};
use unicode_script::UnicodeScript;

/// A row of `languages.tsv`.
pub struct Language {
    pub code: &'static str,
    pub iso639_3: &'static str,
    pub name: &'static str,
    /// ISO 15924 codes.
    pub scripts: Vec<&'static str>,
    /// How widely it is written, from 0 to 4.
    pub reach: usize,
    /// How many n-grams it keeps beyond single letters. Close relatives get as many as each other, so that
    /// neither fits better for its size alone; a language with a script to itself needs few.
    pub ngrams: usize,
    /// Its name among lingua's crates.
    pub lingua: &'static str,
}

impl Language {
    pub fn all() -> Result<Vec<Language>> {
        let parse = |row: &'static str| {
            let [code, iso639_3, name, scripts, reach, ngrams, lingua] =
                row.split('\t').collect::<Vec<_>>()[..]
            else {
                bail!("languages.tsv: expected seven columns in {row:?}");
            };
            Ok(Language {
                code,
                iso639_3,
                name,
                scripts: scripts.split(' ').collect(),
                reach: reach.parse()?,
                ngrams: ngrams.parse()?,
                lingua,
            })
        };
        include_str!("../languages.tsv").lines().skip(1).map(parse).collect()
    }

    pub fn writes(&self, letter: char) -> bool {
        self.scripts.contains(&letter.script().short_name())
    }
}
