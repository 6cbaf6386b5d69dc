//! Recognises the files that a job wrote. Only those may be replaced, and they are not read as a corpus again.

use std::collections::{HashSet, VecDeque};
use std::fs::File;
use std::hash::BuildHasher;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use langseam_analysis::{report, review};
use langseam_core::{Error, Model};
use langseam_formats::{Cells, Reader, decompressed};

/// How much of a file's start tells what it is.
const HEAD_BYTES: u64 = 4096;
/// The first JSON record is read further, since its labels follow its text.
const RECORD_BYTES: u64 = 4 << 20;
/// A run of so many letters seldom occurs in two texts by chance.
const SHINGLE_LETTERS: usize = 12;

/// What a job writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputKind {
    /// Labelled text, in a format that is not the input's own.
    Labels,
    /// Labels without their text.
    Spans,
    /// Records or rows with their documents' languages.
    Records,
    /// Documents' languages without their text.
    Languages,
    /// A model.
    Model,
    /// An HTML report.
    Report,
    /// A review table.
    Review,
    /// Measures of mixing.
    Stats,
    /// Scores against gold labels.
    Scores,
}

impl OutputKind {
    /// What the file at `path` is, if its start shows that a job wrote it.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let mut source = BufReader::new(decompressed(Box::new(File::open(path).ok()?), path).ok()?);
        let mut bytes = Vec::new();
        source.by_ref().take(HEAD_BYTES).read_to_end(&mut bytes).ok()?;
        if bytes.starts_with(b"{") && !bytes.contains(&b'\n') {
            source.take(RECORD_BYTES).read_until(b'\n', &mut bytes).ok()?;
        }
        let head = String::from_utf8_lossy(&bytes);
        let head = head.trim_start_matches('\u{feff}');
        let first = head.lines().next()?;
        let starts = |start: &str| first.starts_with(start);
        let has_tokens = || first.contains(r#""kind":""#) || first.contains(r#""tokens":[],"spans":["#);
        Some(match () {
            // A model's start is a model cut short.
            _ if bytes.contains(&0) && !matches!(Model::from_bytes(&bytes), Err(Error::ForeignModel)) => {
                Self::Model
            }
            _ if report::is_page(&bytes) => Self::Report,
            _ if first.split_once(r#"","langseam":{"#).is_some_and(|(id, _)| is_lone_id(id)) => {
                Self::Languages
            }
            _ if head.starts_with(['{', '[']) && head.contains(r#""langseam":{"language":"#) => Self::Records,
            _ if starts("id,langseam_language,") || starts("id\tlangseam_language\t") => Self::Languages,
            _ if head.contains("langseam_language") && head.contains("langseam_alternatives") => {
                Self::Records
            }
            _ if starts("# columns = form label kind confidence split") => Self::Labels,
            _ if starts(r#"{"id":""#) && first.contains(r#","tokens":["#) && has_tokens() => Self::Labels,
            _ if starts("\x1b[") && first.contains("■ und") || is_span(first) => Self::Spans,
            _ if starts(r#"{"languages":["#) && first.contains(r#"],"tokens":{"all":"#) => Self::Stats,
            _ if first.split_whitespace().take(3).eq(["language", "words", "%"]) => Self::Stats,
            _ if starts(r#"{"tokens":"#) && first.contains(r#","macro_f1":"#) => Self::Scores,
            _ if starts("Scored ") && head.contains("\nmacro-F1") || first.contains("gold→ours") => {
                Self::Scores
            }
            _ if bytes.starts_with(b"PK") || first.contains([',', ';', '\t']) => return Self::of_table(path),
            _ => return None,
        })
    }

    fn of_table(path: &Path) -> Option<Self> {
        let mut cells = Cells::open(Box::new(File::open(path).ok()?), path, "doc", None).ok()?;
        cells.next_sheet().ok()?;
        let (_, header) = cells.next_row().ok()??;
        let has = |names: &[&str]| names.iter().all(|name| header.contains(name));
        if has(&["doc", "position", "form", "label", "kind", "confidence"]) {
            Some(Self::Labels)
        } else if header.join(",").starts_with("by,group,words,") {
            Some(Self::Stats)
        } else {
            is_review(path).then_some(Self::Review)
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Labels | Self::Spans => "labelled text",
            Self::Records | Self::Languages => "identified documents",
            Self::Model => "a model",
            Self::Report => "a report",
            Self::Review => "a review table",
            Self::Stats => "statistics",
            Self::Scores => "scores",
        }
    }
}

/// Review tables are edited, so their header may stand anywhere. A large file is none.
fn is_review(path: &Path) -> bool {
    let is_table =
        path.extension().is_some_and(|found| ["csv", "xlsx"].iter().any(|e| found.eq_ignore_ascii_case(e)));
    is_table
        && path.metadata().is_ok_and(|file| file.len() <= 64 << 20)
        && matches!(review::holds_answers(path), Ok(Some(_)))
}

/// Whether the start of a JSON object holds its id and nothing else.
fn is_lone_id(start: &str) -> bool {
    start.strip_prefix(r#"{"id":""#).is_some_and(|id| !id.contains(r#"",""#))
}

/// Whether a line is the first of the format `spans`.
fn is_span(line: &str) -> bool {
    matches!(line.split('\t').collect::<Vec<_>>()[..], [_, "0", end, code]
        if end.parse::<u64>().is_ok() && code.starts_with(char::is_alphabetic))
}

/// The start of a text as a set of shingles (Broder 1997), which finds it again in another format or after edits.
#[derive(Default)]
pub(crate) struct Opening(pub HashSet<u64>);

impl Opening {
    /// Of the first so many `letters` that `reader` gives. With `labelled`, only text that has labels counts.
    pub fn read(mut reader: Box<dyn Reader + '_>, mut letters: usize, labelled: bool) -> Self {
        let (mut shingles, mut window) = (HashSet::new(), VecDeque::new());
        let hash = |window: &VecDeque<char>| foldhash::fast::FixedState::default().hash_one(window);
        while letters > 0 && reader.advance().unwrap_or(false) {
            let document = reader.document();
            let counts = !labelled || document.given().any(|token| token.language().is_some());
            for letter in document.text.chars().filter(|c| c.is_alphabetic()).take(letters) {
                letters -= 1;
                window.extend(counts.then_some(letter));
                if window.len() > SHINGLE_LETTERS {
                    window.pop_front();
                    shingles.insert(hash(&window));
                }
            }
            if document.piece.last && !window.is_empty() {
                shingles.insert(hash(&window));
                window.clear();
            }
        }
        Self(shingles)
    }

    /// Whether most of it is in `other`.
    pub fn is_in(&self, other: &Self) -> bool {
        2 * self.0.intersection(&other.0).count() > self.0.len()
    }
}
