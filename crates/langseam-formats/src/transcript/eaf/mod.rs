//! ELAN annotation files, by the schema `EAFv3.0.xsd`, whose order of elements holds for earlier versions too.

mod gold;
mod read;
mod tiers;
mod write;
mod xml;

use std::collections::HashSet;
use std::ops::Range;

use super::original;
use super::whole::WholeReader;
use crate::limits::MAX_EAF_BYTES;
use crate::{ReadOptions, Reader, Source};
pub(super) use write::write;

/// The linguistic types of the tiers that we add, by which we know them again.
const WORDS_TYPE: &str = "langseam-words";
const LANGUAGES_TYPE: &str = "langseam-languages";
/// What the ids of our annotations start with. ELAN numbers its own `a1`, `a2`, ..., so its count stays true.
const ID_PREFIX: &str = "ls";

/// What a file has, and where in its source our additions belong.
#[derive(Debug, Default)]
pub(super) struct Places {
    tiers: Vec<Chosen>,
    /// Where the last tier and the last linguistic type end, and the last element that no constraint may precede.
    tiers_end: usize,
    types_end: usize,
    constraints_end: usize,
    /// The names of all tiers, types and constraints, and those ids that look like ours.
    tier_names: HashSet<String>,
    type_names: HashSet<String>,
    constraints: HashSet<String>,
    ids: HashSet<String>,
}

/// A tier that is labelled.
#[derive(Debug)]
struct Chosen {
    name: String,
    participant: String,
    /// Each annotation's id and tokens.
    utterances: Vec<(String, Range<usize>)>,
    /// The names and places of the tiers that an earlier run put under it.
    ours: Vec<(String, Range<usize>)>,
    /// A tier of someone else's that hangs under those.
    dependant: Option<String>,
}

pub(crate) fn open<'a>(source: Source<'a>, options: &ReadOptions) -> Box<dyn Reader + 'a> {
    Box::new(WholeReader::new(source, options, &["label"], MAX_EAF_BYTES, |text, options, table| {
        read::parse(text, &options.tiers, table).map(original::Places::Eaf)
    }))
}

/// Whether a file's first characters are those of an annotation file.
pub(crate) fn starts(head: &str) -> bool {
    head.trim_start().starts_with('<') && head.contains("<ANNOTATION_DOCUMENT")
}
