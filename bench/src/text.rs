//! Makes the texts, a line at a time and the same on every run.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::iter::{from_fn, repeat_with};
use std::path::{Path, PathBuf};

use fastrand::Rng;
use lingua_chinese_language_model::CHINESE_TESTDATA_DIRECTORY;
use lingua_english_language_model::ENGLISH_TESTDATA_DIRECTORY;
use lingua_russian_language_model::RUSSIAN_TESTDATA_DIRECTORY;

use crate::size::Size;

/// The percentage of words that are new in a text made of lingua's sentences, of which there are only a thousand.
const NEW_WORDS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Text {
    /// The user's text to learn from.
    Learn,
    /// The user's text to label, over again if it is too short.
    Label,
    /// The same with this percentage of its words made new.
    Growing(u8),
    Russian,
    Chinese,
}

pub type Lines = Box<dyn Iterator<Item = String>>;

impl Text {
    /// Its lines up to `size`, none of them blank. `given` is the user's text, which has been checked.
    pub fn lines(self, given: &Path, size: Size, seed: u64) -> Lines {
        let mut rng = Rng::with_seed(seed);
        let mut lines: Lines = match self {
            Self::Learn | Self::Label => cycle(given.into()),
            Self::Growing(share) => {
                Box::new(cycle(given.into()).map(move |line| renew(&line, share, &mut rng)))
            }
            Self::Russian | Self::Chinese => with_english(self, rng),
        };
        let mut done = 0;
        Box::new(from_fn(move || {
            lines.next().filter(|_| done < size.whole()).inspect(|line| done += size.of(line))
        }))
    }
}

fn cycle(path: PathBuf) -> Lines {
    let files = repeat_with(move || File::open(&path)).map_while(Result::ok);
    let lines = files.flat_map(|file| BufReader::new(file).lines().map_while(Result::ok));
    Box::new(lines.filter(|line| !line.trim().is_empty()))
}

/// Gives a percentage of the words five more letters, out of the line's own.
fn renew(line: &str, share: u8, rng: &mut Rng) -> String {
    let (mut out, mut letters) = (String::new(), Vec::new());
    for word in line.split_inclusive(' ') {
        let (stem, rest) = word.split_at(word.trim_end_matches(|c: char| !c.is_alphabetic()).len());
        out += stem;
        if !stem.is_empty() && rng.u8(..100) < share {
            if letters.is_empty() {
                letters.extend(line.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphabetic()));
            }
            out.extend(repeat_with(|| letters[rng.usize(..letters.len())]).take(5));
        }
        out += rest;
    }
    out
}

/// Lines that start as one of lingua's test sentences in that language, and end as an English one.
fn with_english(text: Text, mut rng: Rng) -> Lines {
    let (own, space) = match text {
        Text::Chinese => (&CHINESE_TESTDATA_DIRECTORY, ""),
        _ => (&RUSSIAN_TESTDATA_DIRECTORY, " "),
    };
    let [own, english] = [own, &ENGLISH_TESTDATA_DIRECTORY].map(|folder| {
        let sentences = folder.get_file("sentences.txt").and_then(|file| file.contents_utf8());
        sentences.expect("lingua's models come with sentences").lines().collect::<Vec<_>>()
    });
    Box::new(repeat_with(move || {
        let [start, end] = [&own, &english].map(|sentences| {
            renew(sentences[rng.usize(..sentences.len())].trim_end_matches(['.', '。']), NEW_WORDS, &mut rng)
        });
        let words: Vec<_> = end.split(' ').collect();
        format!("{start}{space}{}.", words[rng.usize(..words.len())..].join(" "))
    }))
}
