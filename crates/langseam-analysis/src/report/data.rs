//! The excerpt as the JSON that `assets/text.js` reads.

use std::collections::BTreeMap;

use langseam_core::Kind;
use serde::Serialize;

use super::batch::LineToken;
use super::excerpt::{Excerpt, PlacedLine, TEXT_BYTES};
use super::names::Names;
use crate::review::{COLUMNS, CONTEXT_WORDS};

/// A word is marked as doubtful under this confidence, in percent. Higher catches more errors among more marks.
pub(super) const DOUBTFUL: u8 = 80;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    languages: &'a [String],
    given: bool,
    doubtful: u8,
    columns: &'a [&'a str],
    context_words: usize,
    choices: &'a str,
    /// What a table of corrections may call each document, by its number.
    ids: BTreeMap<u64, String>,
    stretches: Vec<(u64, Vec<LineJson<'a>>)>,
}

/// A line's forms and tags, and how it differs from the line before.
#[derive(Serialize)]
struct LineJson<'a>(Vec<Form<'a>>, Vec<u32>, #[serde(skip_serializing_if = "Changes::is_empty")] Changes);

#[derive(Serialize)]
#[serde(untagged)]
enum Form<'a> {
    Whole(&'a str),
    Split((&'a str, &'a str)),
}

#[derive(Serialize)]
struct Changes {
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    speaker: Option<String>,
}

#[derive(Serialize)]
struct Place {
    document: u64,
    name: String,
    position: u64,
}

impl Changes {
    fn is_empty(&self) -> bool {
        self.place.is_none() && self.speaker.is_none()
    }
}

/// The JSON, fit to stand in a `script` element. `choices` is `None` for the input's own labels. The excerpt is
/// sampled further if it proves larger than was estimated.
pub(super) fn json(excerpt: &mut Excerpt, names: &Names, choices: Option<&str>) -> String {
    loop {
        let mut ids = BTreeMap::new();
        let stretches =
            excerpt.stretches.iter().map(|(number, lines)| (number, rows(lines, names, &mut ids)));
        let data = Data {
            languages: &names.languages,
            given: choices.is_none(),
            doubtful: DOUBTFUL,
            columns: &COLUMNS,
            context_words: CONTEXT_WORDS,
            choices: choices.unwrap_or_default(),
            stretches: stretches.collect(),
            ids,
        };
        let json = serde_json::to_string(&data).expect("its keys are numbers").replace('<', "\\u003c");
        if json.len() <= TEXT_BYTES || !excerpt.stretches.halve() {
            return json;
        }
    }
}

fn rows<'a>(lines: &'a [PlacedLine], names: &Names, ids: &mut BTreeMap<u64, String>) -> Vec<LineJson<'a>> {
    let row = |(at, placed): (usize, &'a PlacedLine)| {
        let last = at.checked_sub(1).map(|at| &lines[at]);
        let place = last.is_none_or(|last| last.document != placed.document).then(|| {
            let (name, id) = names.document(placed.document, &placed.id);
            ids.extend(id.map(|id| (placed.document, id)));
            Place { document: placed.document, name, position: placed.position }
        });
        let speaker = last.map_or("", |last| &last.speaker) != &*placed.speaker;
        let forms = placed.line.forms().map(|(form, token)| match token.split() {
            Some(split) => Form::Split(form.split_at(split)),
            None => Form::Whole(form),
        });
        let tags = placed.line.tokens.iter().map(|token| tag(token, names));
        LineJson(
            forms.collect(),
            tags.collect(),
            Changes { place, speaker: speaker.then(|| names.speaker(&placed.speaker)) },
        )
    };
    lines.iter().enumerate().map(row).collect()
}

/// From the lowest bit: four flags, two bits of kind, seven of doubt in percent, and the language.
fn tag(token: &LineToken, names: &Names) -> u32 {
    let flags = [token.glued, token.inserted, token.numbered, token.masked];
    let flags: u32 = flags.into_iter().enumerate().map(|(bit, set)| u32::from(set) << bit).sum();
    let kind = match token.kind {
        Kind::Word => 0,
        Kind::Name => 1,
        Kind::Mixed => 2,
        Kind::Other => 3,
    };
    let language = token.language.map_or(0, |language| names.place(language) as u32 + 1);
    flags | kind << 4 | u32::from(100 - token.confidence) << 6 | language << 13
}
