//! The elements of an annotation file that we need.

use std::collections::HashSet;
use std::ops::{Index, Range};

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use crate::Error;
use crate::limits::{
    MAX_EAF_ELEMENTS, MAX_EAF_TEXT_BYTES, MAX_EAF_TIERS, MAX_NAME_BYTES, MAX_NESTING, MAX_UTTERANCE_BYTES,
};
use crate::lines::invalid_at;

#[derive(Default)]
pub(super) struct File {
    pub tiers: Vec<Tier>,
    /// The annotations of every tier, in the file's order.
    pub annotations: Vec<Annotation>,
    /// The id and the time of each slot. One without a time has that of the slot before it.
    pub slots: Vec<(Text, u32)>,
    /// The ids and values of both. A string for each would take several times the memory.
    strings: String,
    pub tier_names: HashSet<String>,
    pub type_names: HashSet<String>,
    pub constraints: HashSet<String>,
    /// Where in the source the last tier and the last linguistic type end, and the last element that no constraint
    /// may precede.
    pub tiers_end: usize,
    pub types_end: usize,
    pub constraints_end: usize,
}

/// The start and end of a string that a [`File`] holds.
#[derive(Clone, Copy)]
pub(super) struct Text(u32, u32);

impl Index<Text> for File {
    type Output = str;

    fn index(&self, Text(start, end): Text) -> &str {
        &self.strings[start as usize..end as usize]
    }
}

pub(super) struct Tier {
    pub name: String,
    pub kind: String,
    pub parent: String,
    pub participant: String,
    pub annotations: Range<usize>,
    /// Its element, with the white space before it.
    pub source: Range<usize>,
}

pub(super) struct Annotation {
    pub id: Text,
    pub tier: u32,
    pub anchor: Anchor,
    value: Text,
}

impl Annotation {
    pub fn tier(&self) -> usize {
        self.tier as usize
    }
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    /// The time slots where it starts and ends.
    Slots([Text; 2]),
    /// The ids of its parent annotation and of the sibling before it, which may be empty.
    Reference { parent: Text, previous: Text },
}

/// The elements that are open, as far as they matter.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Document,
    Tier,
    Annotation,
    Value,
    Type,
    BeforeVocabularies,
    Other,
}

pub(super) fn parse(text: &str) -> Result<File, Error> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    // The parser would skip a second byte-order mark without counting it.
    if text.starts_with('\u{feff}') {
        return Err(invalid_at(text, 0, "the file has two byte-order marks; save it again from ELAN"));
    }
    let (mut file, mut open, mut closed) = (File::default(), Vec::new(), false);
    loop {
        let start = reader.buffer_position() as usize;
        let broken = |cause: &dyn std::fmt::Display| {
            invalid_at(
                text,
                start,
                format!("this is not a well-formed ELAN file ({cause}); save it again from ELAN"),
            )
        };
        let event = reader.read_event().map_err(|error| broken(&error))?;
        let too_much = |problem| invalid_at(text, start, problem);
        match (event, open.last() == Some(&Open::Value)) {
            (Event::Start(_), _) if open.len() == MAX_NESTING => {
                return Err(broken(&format!("elements are nested over {MAX_NESTING} deep")));
            }
            (Event::Start(_), _) if closed => return Err(broken(&"a second document starts here")),
            (Event::Start(element), _) => {
                let start = text[..start].trim_ascii_end().len();
                open.push(file.start(&element, &open, start).map_err(|cause| broken(&cause))?);
                file.check_size().map_err(too_much)?;
            }
            (Event::End(_), _) => {
                file.end(open.pop(), reader.buffer_position() as usize);
                closed = open.is_empty();
            }
            (Event::Text(text), true) => file.extend_value(&text.xml10_content()).map_err(too_much)?,
            (Event::CData(text), true) => file.extend_value(&text.xml10_content()).map_err(too_much)?,
            (Event::GeneralRef(name), true) => {
                let character = name.resolve_char_ref().map_err(|error| broken(&error))?.map(String::from);
                // Entities of the file's own are never expanded: they could name other files, or multiply.
                let known = character.as_deref().or(resolve_xml_entity(&name));
                file.extend_value(known.ok_or_else(|| broken(&"an unknown entity"))?).map_err(too_much)?;
            }
            (Event::Eof, _) if closed => return Ok(file),
            (Event::Eof, _) => return Err(broken(&"it ends before </ANNOTATION_DOCUMENT>")),
            _ => {}
        }
    }
}

/// The values of these attributes; empty for one that is missing.
fn attributes<const N: usize>(element: &BytesStart<'_>, names: [&str; N]) -> Result<[String; N], String> {
    let mut values = [const { String::new() }; N];
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| error.to_string())?;
        if let Some(at) = names.iter().position(|&name| name == attribute.key.as_ref()) {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            values[at] = value.map_err(|error| error.to_string())?.into_owned();
            if values[at].len() > MAX_NAME_BYTES {
                return Err(format!("a {} is longer than {MAX_NAME_BYTES} bytes", names[at]));
            }
        }
    }
    Ok(values)
}

impl File {
    pub fn value(&self, annotation: usize) -> &str {
        &self[self.annotations[annotation].value]
    }

    fn keep(&mut self, text: &str) -> Text {
        self.strings.push_str(text);
        Text((self.strings.len() - text.len()) as u32, self.strings.len() as u32)
    }

    /// Appends to the value of the last annotation, which is the last of the strings.
    fn extend_value(&mut self, text: &str) -> Result<(), String> {
        let last = self.annotations.len() - 1;
        if self.value(last).len() + text.len() > MAX_UTTERANCE_BYTES {
            return Err(format!("an annotation is larger than {} MiB; split it", MAX_UTTERANCE_BYTES >> 20));
        }
        self.annotations[last].value.1 = self.keep(text).1;
        self.check_size()
    }

    fn check_size(&self) -> Result<(), String> {
        let excess = if self.annotations.len() + self.slots.len() > MAX_EAF_ELEMENTS {
            format!("{MAX_EAF_ELEMENTS} annotations and time slots")
        } else if self.tiers.len() + self.type_names.len() + self.constraints.len() > MAX_EAF_TIERS {
            format!("{MAX_EAF_TIERS} tiers and types")
        } else if self.strings.len() > MAX_EAF_TEXT_BYTES {
            format!("{} MiB of annotations", MAX_EAF_TEXT_BYTES >> 20)
        } else {
            return Ok(());
        };
        Err(format!("the file has over {excess}; split it"))
    }

    fn start(&mut self, element: &BytesStart<'_>, open: &[Open], at: usize) -> Result<Open, String> {
        Ok(match (open, element.name().as_ref()) {
            ([], "ANNOTATION_DOCUMENT") => Open::Document,
            ([], _) => return Err("its root is not ANNOTATION_DOCUMENT".into()),
            ([_, Open::Other], "TIME_SLOT") => {
                let [id, value] = attributes(element, ["TIME_SLOT_ID", "TIME_VALUE"])?;
                let time = value.trim().parse().unwrap_or(self.slots.last().map_or(0, |slot| slot.1));
                let id = self.keep(&id);
                self.slots.push((id, time));
                Open::Other
            }
            ([_], "TIER") => {
                let [name, kind, parent, participant] =
                    attributes(element, ["TIER_ID", "LINGUISTIC_TYPE_REF", "PARENT_REF", "PARTICIPANT"])?;
                if name.is_empty() || !self.tier_names.insert(name.clone()) {
                    return Err("a tier has no name of its own".into());
                }
                let annotations = self.annotations.len()..self.annotations.len();
                self.tiers.push(Tier { name, kind, parent, participant, annotations, source: at..at });
                Open::Tier
            }
            ([_, Open::Tier, _], name @ ("ALIGNABLE_ANNOTATION" | "REF_ANNOTATION")) => {
                let is_reference = name == "REF_ANNOTATION";
                let names = match is_reference {
                    true => ["ANNOTATION_ID", "ANNOTATION_REF", "PREVIOUS_ANNOTATION"],
                    false => ["ANNOTATION_ID", "TIME_SLOT_REF1", "TIME_SLOT_REF2"],
                };
                let [id, first, second] = attributes(element, names)?.map(|value| self.keep(&value));
                if self[id].is_empty() {
                    return Err("an annotation has no id".into());
                }
                let anchor = match is_reference {
                    true => Anchor::Reference { parent: first, previous: second },
                    false => Anchor::Slots([first, second]),
                };
                let (tier, value) = (self.tiers.len() as u32 - 1, self.keep(""));
                self.annotations.push(Annotation { id, tier, anchor, value });
                Open::Annotation
            }
            ([.., Open::Annotation], "ANNOTATION_VALUE") => Open::Value,
            ([_], "LINGUISTIC_TYPE") => {
                self.type_names.extend(attributes(element, ["LINGUISTIC_TYPE_ID"])?);
                Open::Type
            }
            ([_], "CONSTRAINT") => {
                self.constraints.extend(attributes(element, ["STEREOTYPE"])?);
                Open::BeforeVocabularies
            }
            ([_], "LOCALE" | "LANGUAGE") => Open::BeforeVocabularies,
            _ => Open::Other,
        })
    }

    fn end(&mut self, element: Option<Open>, at: usize) {
        let Self { tiers, annotations, tiers_end, types_end, constraints_end, .. } = self;
        match (element, tiers.last_mut()) {
            (Some(Open::Tier), Some(tier)) => {
                (tier.source.end, tier.annotations.end) = (at, annotations.len());
                (*tiers_end, *types_end, *constraints_end) = (at, at, at);
            }
            (Some(Open::Type), _) => (*types_end, *constraints_end) = (at, at),
            (Some(Open::BeforeVocabularies), _) => *constraints_end = at,
            _ => {}
        }
    }
}
