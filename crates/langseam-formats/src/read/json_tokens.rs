//! Reads our own `jsonl` back, as ready-made tokens with their labels.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use langseam_core::{Message, Setting, message};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::json::{Members, Text, cause, cell};
use super::roles;
use super::token_rows::one_line;
use crate::limits::MAX_TOKEN_COLUMNS;
use crate::{Columns, Document, Metadata};

const OUR_COLUMNS: [&str; 4] = ["label", "kind", "confidence", "split"];

#[derive(Deserialize)]
struct Token<'a> {
    #[serde(borrow)]
    text: Text<'a>,
    start: usize,
    end: usize,
    language: Option<Text<'a>>,
    kind: Option<Text<'a>>,
    confidence: Option<&'a RawValue>,
    split: Option<Text<'a>>,
    #[serde(default)]
    given: Members<'a>,
}

#[derive(Deserialize)]
struct Fact<'a> {
    start: usize,
    #[serde(borrow)]
    key: Text<'a>,
    value: Text<'a>,
}

#[derive(Deserialize)]
struct Record<'a> {
    id: Option<&'a RawValue>,
    text: &'a RawValue,
    #[serde(borrow)]
    tokens: Vec<Token<'a>>,
    spans: &'a RawValue,
    #[serde(default)]
    metadata: Vec<Fact<'a>>,
}

pub(super) struct Labelled {
    id: String,
    text: String,
    tokens: Vec<Range<usize>>,
    metadata: Vec<Metadata>,
    names: Arc<[String]>,
    cells: String,
}

impl Labelled {
    /// The document of a record, if the record is of our making.
    pub fn of(members: &Members<'_>, number: u64) -> Result<Option<Self>, Message> {
        let member = |name: &str| members.0.iter().find(|(found, _)| found == name).map(|(_, value)| *value);
        let (Some(tokens), Some(spans), Some(text)) = (member("tokens"), member("spans"), member("text"))
        else {
            return Ok(None);
        };
        // Other tools write members of these names too.
        if !has_languages(spans) && tokens.get() != "[]" {
            return Ok(None);
        }
        let tokens: Vec<Token<'_>> = serde_json::from_str(tokens.get()).map_err(|error| cause(&error))?;
        let facts = member("metadata").map_or("[]", RawValue::get);
        let metadata = serde_json::from_str(facts).map_err(|error| cause(&error))?;
        Self::new(Record { id: member("id"), text, tokens, spans, metadata }, number).map(Some)
    }

    /// The same in one pass over a line, if nothing is wrong with it.
    pub fn of_line(line: &str, number: u64) -> Option<Self> {
        let record: Record<'_> = serde_json::from_str(line).ok()?;
        (line.starts_with('{') && has_languages(record.spans)).then(|| Self::new(record, number).ok())?
    }

    fn new(record: Record<'_>, number: u64) -> Result<Self, Message> {
        let Record { id, text, tokens, metadata: facts, .. } = record;
        let id = id.map(cell).transpose()?.filter(|id| !id.is_empty());
        let (id, text) = (id.map_or_else(|| number.to_string(), Cow::into_owned), cell(text)?.into_owned());
        let (mut metadata, mut byte_of) = (Vec::new(), offsets(&text));
        for Fact { start, key: Text(key), value: Text(value) } in facts {
            let at =
                byte_of(start).ok_or("its metadata is out of order or beyond its text; label it again")?;
            metadata.push(Metadata::new(at, &key, &value));
        }
        drop(byte_of);
        let (ranges, (names, cells)) = (ranges(&tokens, &text)?, cells(&tokens)?);
        Ok(Self { id, text, tokens: ranges, metadata, names, cells })
    }

    pub fn document(&self) -> Document<'_> {
        Document {
            tokens: Some(&self.tokens),
            metadata: &self.metadata,
            columns: Some(Columns { names: &self.names, cells: &self.cells }),
            ..Document::new(&self.id, &self.text)
        }
    }
}

fn has_languages(spans: &RawValue) -> bool {
    spans.get().contains("\"language\"")
}

/// Turns rising offsets in code points into bytes.
fn offsets(text: &str) -> impl FnMut(usize) -> Option<usize> {
    let (mut rest, mut count) = (text.chars(), 0);
    move |offset| {
        if let Some(last) = offset.checked_sub(count)?.checked_sub(1) {
            rest.nth(last)?;
        }
        count = offset;
        Some(text.len() - rest.as_str().len())
    }
}

fn ranges(tokens: &[Token<'_>], text: &str) -> Result<Vec<Range<usize>>, Message> {
    let mut byte_of = offsets(text);
    let range = |token: &Token<'_>| {
        let range = byte_of(token.start).zip(byte_of(token.end)).map(|(start, end)| start..end);
        let fits = |range: &Range<usize>| !range.is_empty() && one_line(&text[range.clone()]) == token.text.0;
        range.filter(fits).ok_or_else(|| {
            message![
                format!("its token at {} does not match its text; ", token.start),
                "to label the text anew, pass ",
                Setting::TextColumn.is("text")
            ]
        })
    };
    tokens.iter().map(range).collect()
}

/// The names of the tokens' columns, and a line of cells for each token.
fn cells(tokens: &[Token<'_>]) -> Result<(Arc<[String]>, String), Message> {
    let (mut given, mut cells) = (Vec::<&str>::new(), String::new());
    for token in tokens {
        let confidence = token.confidence.map_or("", RawValue::get);
        let [language, kind, split] = [&token.language, &token.kind, &token.split]
            .map(|text| text.as_ref().map_or("", |Text(text)| text));
        [language, kind, confidence, split].iter().for_each(|cell| cells.extend([&one_line(cell), "\t"]));
        let mut row = Vec::new();
        for (index, (name, value)) in token.given.0.iter().enumerate() {
            let usual = Some(index).filter(|&index| given.get(index) == Some(&&name[..]));
            let column =
                usual.or_else(|| given.iter().position(|known| known == name)).unwrap_or_else(|| {
                    given.push(name);
                    given.len() - 1
                });
            if given.len() > MAX_TOKEN_COLUMNS {
                return Err(message![
                    "its tokens have too many columns; pass ",
                    Setting::TextColumn.is("text")
                ]);
            }
            row.resize(row.len().max(column + 1), Cow::from(""));
            row[column] = cell(value)?;
        }
        row.iter().for_each(|cell| cells.extend([&one_line(cell), "\t"]));
        cells.pop();
        cells.push('\n');
    }
    let mut names = OUR_COLUMNS.map(str::to_owned).to_vec();
    for name in given {
        let mut name = if name == "label" { "given".to_owned() } else { roles::key(name) };
        while name.is_empty() || names.contains(&name) {
            name.insert_str(0, "given_");
        }
        names.push(name);
    }
    Ok((names.into(), cells))
}
