//! The elements of an annotation file that we need.

use std::collections::HashMap;
use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};

use super::Places;
use crate::Error;
use crate::limits::{MAX_NAME_BYTES, MAX_NESTING};
use crate::lines::invalid_at;

#[derive(Default)]
pub(super) struct File {
    pub tiers: Vec<Tier>,
    /// The annotations of every tier, in the file's order.
    pub annotations: Vec<Annotation>,
    /// The time of each slot. One without its own has that of the slot before it.
    pub times: HashMap<String, u64>,
    pub places: Places,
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
    pub id: String,
    pub tier: usize,
    pub anchor: Anchor,
    pub value: String,
}

pub(super) enum Anchor {
    /// The time slots where it starts and ends.
    Slots([String; 2]),
    /// The id of its parent annotation.
    Parent(String),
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
    let (mut file, mut open, mut time, mut closed) = (File::default(), Vec::new(), 0, false);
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
        let value = file.annotations.last_mut().filter(|_| open.last() == Some(&Open::Value));
        match (event, value.map(|annotation| &mut annotation.value)) {
            (Event::Start(_), _) if open.len() == MAX_NESTING => {
                return Err(broken(&format!("elements are nested over {MAX_NESTING} deep")));
            }
            (Event::Start(_), _) if closed => return Err(broken(&"a second document starts here")),
            (Event::Start(element), _) => {
                let start = text[..start].trim_ascii_end().len();
                open.push(file.start(&element, &open, start, &mut time).map_err(|cause| broken(&cause))?);
            }
            (Event::End(_), _) => {
                file.end(open.pop(), reader.buffer_position() as usize);
                closed = open.is_empty();
            }
            (Event::Text(text), Some(value)) => value.push_str(&text.xml10_content()),
            (Event::CData(text), Some(value)) => value.push_str(&text.xml10_content()),
            (Event::GeneralRef(name), Some(value)) => {
                match name.resolve_char_ref().map_err(|e| broken(&e))? {
                    Some(c) => value.push(c),
                    // Entities of the file's own are never expanded: they could name other files, or multiply.
                    None => {
                        value.push_str(resolve_xml_entity(&name).ok_or_else(|| broken(&"an unknown entity"))?)
                    }
                }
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
    fn start(
        &mut self,
        element: &BytesStart<'_>,
        open: &[Open],
        at: usize,
        time: &mut u64,
    ) -> Result<Open, String> {
        Ok(match (open, element.name().as_ref()) {
            ([], "ANNOTATION_DOCUMENT") => Open::Document,
            ([], _) => return Err("its root is not ANNOTATION_DOCUMENT".into()),
            ([_, _], "TIME_SLOT") => {
                let [id, value] = attributes(element, ["TIME_SLOT_ID", "TIME_VALUE"])?;
                *time = value.trim().parse().unwrap_or(*time);
                self.times.insert(id, *time);
                Open::Other
            }
            ([_], "TIER") => {
                let [name, kind, parent, participant] =
                    attributes(element, ["TIER_ID", "LINGUISTIC_TYPE_REF", "PARENT_REF", "PARTICIPANT"])?;
                if name.is_empty() || !self.places.tier_names.insert(name.clone()) {
                    return Err("a tier has no name of its own".into());
                }
                let annotations = self.annotations.len()..self.annotations.len();
                self.tiers.push(Tier { name, kind, parent, participant, annotations, source: at..at });
                Open::Tier
            }
            ([_, Open::Tier, _], name @ ("ALIGNABLE_ANNOTATION" | "REF_ANNOTATION")) => {
                let [id, parent, start, end] = attributes(
                    element,
                    ["ANNOTATION_ID", "ANNOTATION_REF", "TIME_SLOT_REF1", "TIME_SLOT_REF2"],
                )?;
                if id.is_empty() {
                    return Err("an annotation has no id".into());
                }
                let anchor = if name == "REF_ANNOTATION" {
                    Anchor::Parent(parent)
                } else {
                    Anchor::Slots([start, end])
                };
                self.annotations.push(Annotation {
                    id,
                    tier: self.tiers.len() - 1,
                    anchor,
                    value: String::new(),
                });
                Open::Annotation
            }
            ([.., Open::Annotation], "ANNOTATION_VALUE") => Open::Value,
            ([_], "LINGUISTIC_TYPE") => {
                self.places.type_names.extend(attributes(element, ["LINGUISTIC_TYPE_ID"])?);
                Open::Type
            }
            ([_], "CONSTRAINT") => {
                self.places.constraints.extend(attributes(element, ["STEREOTYPE"])?);
                Open::BeforeVocabularies
            }
            ([_], "LOCALE" | "LANGUAGE") => Open::BeforeVocabularies,
            _ => Open::Other,
        })
    }

    fn end(&mut self, element: Option<Open>, at: usize) {
        let Places { tiers_end, types_end, constraints_end, .. } = &mut self.places;
        match (element, self.tiers.last_mut()) {
            (Some(Open::Tier), Some(tier)) => {
                (tier.source.end, tier.annotations.end) = (at, self.annotations.len());
                (*tiers_end, *types_end, *constraints_end) = (at, at, at);
            }
            (Some(Open::Type), _) => (*types_end, *constraints_end) = (at, at),
            (Some(Open::BeforeVocabularies), _) => *constraints_end = at,
            _ => {}
        }
    }
}
