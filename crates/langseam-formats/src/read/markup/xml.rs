//! The text of an XML file. Of TEI it is the source's own words, without the header and the editor's additions.

use std::collections::HashMap;

use langseam_core::{Setting, message};
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::html::Page;
use super::mask::Gap;
use crate::Error;
use crate::limits::MAX_NESTING;
use crate::lines::invalid_at;
use crate::read::extract::Extract;
use crate::speech::clock;

/// Whether a file starts with an XML declaration or with TEI's root.
pub(in crate::read) fn starts(head: &str) -> bool {
    ["<?xml ", "<TEI", "<teiCorpus"].iter().any(|start| head.trim_start().starts_with(start))
}

/// What an element's tags do to the text round them, if its name tells.
fn gap(name: &str) -> Option<Gap> {
    Some(match name {
        "p" | "u" | "s" | "l" | "lg" | "ab" | "sp" | "div" | "head" | "item" | "cell" | "br" => Gap::Line,
        "opener" | "closer" | "salute" | "signed" | "dateline" | "addrLine" | "para" | "li" => Gap::Line,
        "w" | "pc" | "tok" | "token" | "word" | "lb" | "pb" | "cb" | "pause" | "space" => Gap::Space,
        "name" | "persName" | "placeName" | "orgName" | "rs" | "term" | "q" | "said" | "ref" => Gap::None,
        "hi" | "emph" | "foreign" | "seg" | "m" | "c" | "g" | "anchor" | "b" | "i" | "em" | "span" => {
            Gap::None
        }
        "choice" | "sic" | "corr" | "orig" | "reg" | "abbr" | "expan" | "ex" | "am" => Gap::None,
        "add" | "del" | "subst" | "supplied" | "unclear" | "damage" | "app" | "lem" | "rdg" | "fw" => {
            Gap::None
        }
        _ => return None,
    })
}

fn is_hidden(name: &str, is_tei: bool) -> bool {
    let is_about_source =
        matches!(name, "teiHeader" | "facsimile" | "standOff" | "spanGrp" | "interpGrp" | "note")
            || matches!(
                name,
                "desc" | "figDesc" | "stage" | "speaker" | "del" | "fw" | "formula" | "eg" | "egXML"
            );
    matches!(name, "code" | "programlisting" | "script" | "style" | "math") || is_tei && is_about_source
}

/// An open element.
struct Element {
    gap: Gap,
    is_hidden: bool,
    /// Whether it has text of its own, so that an unknown child stands within a sentence.
    has_text: bool,
    /// Whether its children are alternatives, of which the first is read; and whether that has been.
    is_choice: bool,
    has_child: bool,
    /// The speaker round it, if it has its own.
    outer_speaker: Option<String>,
    is_timed: bool,
    /// Where its content starts, if that is a speaker's name.
    name_start: Option<usize>,
}

struct Tree<'a> {
    page: Page<'a>,
    open: Vec<Element>,
    is_tei: bool,
    /// The milliseconds of each point of a TEI timeline, and of its unit.
    times: HashMap<String, u64>,
    unit: f64,
}

pub(in crate::read) fn extract(source: &str) -> Result<Extract, Error> {
    // The parser would skip a second byte-order mark without counting it.
    let xml = source.trim_start_matches('\u{feff}');
    let (mut reader, base) = (quick_xml::Reader::from_str(xml), source.len() - xml.len());
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut tree = Tree {
        page: Page::new(source),
        open: Vec::new(),
        is_tei: false,
        times: HashMap::new(),
        unit: 1000.0,
    };
    loop {
        let start = base + reader.buffer_position() as usize;
        let broken = |cause: &dyn std::fmt::Display| {
            let cause = format!(
                "this is not well-formed XML ({cause}); mend it, or to read it as a browser would, pass "
            );
            invalid_at(source, start, message![cause, Setting::From.is("html")])
        };
        let event = reader.read_event().map_err(|error| broken(&error))?;
        let end = base + reader.buffer_position() as usize;
        // Feeds and exports keep HTML in such a section.
        let is_html = matches!(&event, Event::CData(data) if data.contains("</") || data.contains("<br"));
        let text = match event {
            Event::Start(_) if tree.open.len() == MAX_NESTING => {
                return Err(broken(&format!("elements are nested over {MAX_NESTING} deep")));
            }
            Event::Start(element) => {
                tree.start(&element, end);
                continue;
            }
            Event::End(_) => {
                tree.end(start);
                continue;
            }
            Event::Text(_) | Event::GeneralRef(_) => start..end,
            Event::CData(_) => start + "<![CDATA[".len()..end - "]]>".len(),
            Event::Eof if tree.open.is_empty() => return Ok(tree.page.finish()),
            Event::Eof => return Err(broken(&"it ends inside an element")),
            _ => continue,
        };
        let is_blank = source.get(text.clone()).is_none_or(|text| text.trim_ascii().is_empty());
        match tree.open.last_mut() {
            Some(element) if element.is_hidden || element.is_choice && is_blank => {}
            element => {
                element.into_iter().for_each(|element| element.has_text |= !is_blank);
                if is_html { tree.page.read(text) } else { tree.page.mask.keep(text) }
            }
        }
    }
}

impl Tree<'_> {
    fn start(&mut self, element: &BytesStart<'_>, content: usize) {
        let name = element.local_name();
        let name = name.as_ref();
        let attribute = |wanted: &str| {
            let found = element
                .attributes()
                .with_checks(false)
                .flatten()
                .find(|found| found.key.as_ref() == wanted)?;
            found.normalized_value(XmlVersion::Implicit1_0).ok().map(|value| value.into_owned())
        };
        self.is_tei |= matches!(name, "TEI" | "TEI.2" | "teiCorpus");
        let (in_sentence, in_hidden) = self.open.last_mut().map_or((false, false), |parent| {
            let is_alternative = std::mem::replace(&mut parent.has_child, true) && parent.is_choice;
            (parent.has_text || parent.gap < Gap::Line, parent.is_hidden || is_alternative)
        });
        let is_hidden = in_hidden || is_hidden(name, self.is_tei);
        let unknown = if in_sentence { Gap::Space } else { Gap::Line };
        let mut gap = if in_hidden { Gap::None } else { gap(name).unwrap_or(unknown) };
        let time = |key| self.times.get(attribute(key)?.trim_start_matches('#')).copied();
        let times = if self.times.is_empty() { [None; 2] } else { ["start", "end"].map(time) };
        match name {
            "lb" | "pb" | "cb" if !is_hidden && attribute("break").is_some_and(|value| value == "no") => {
                self.page.mask.continue_word();
                gap = Gap::None;
            }
            "timeline" => {
                self.unit = if attribute("unit").is_some_and(|unit| unit == "ms") { 1.0 } else { 1000.0 }
            }
            "when" => {
                let since = time("since").unwrap_or(0);
                let interval = attribute("interval").and_then(|value| value.parse::<f64>().ok());
                let relative = interval.map(|units| since.saturating_add((units * self.unit).round() as u64));
                let absolute = attribute("absolute").and_then(|value| Some(clock(&value)?.0));
                self.times.extend(attribute("xml:id").map(|id| (id, absolute.or(relative).unwrap_or(0))));
            }
            _ => {}
        }
        let turn = self.page.mask.turn();
        let who = attribute("who").or_else(|| attribute("speaker")).or((name == "sp").then(String::new));
        let outer_speaker = who.filter(|_| !is_hidden).map(|who| {
            let outer = turn.speaker().to_owned();
            turn.set_speaker(&who.replace('#', ""));
            outer
        });
        let is_timed = times[0].is_some() && matches!(name, "u" | "annotationBlock");
        if is_timed {
            turn.set_milliseconds(times[0], times[1]);
        }
        let name_start =
            (name == "speaker" && is_hidden && !in_hidden && turn.speaker().is_empty()).then_some(content);
        self.page.mask.separate(gap);
        let is_choice = self.is_tei && matches!(name, "choice" | "app");
        self.open.push(Element {
            gap,
            is_hidden,
            has_text: false,
            is_choice,
            has_child: false,
            outer_speaker,
            is_timed,
            name_start,
        });
    }

    fn end(&mut self, content_end: usize) {
        let Some(element) = self.open.pop() else { return };
        self.page.mask.separate(element.gap);
        let name = element.name_start.and_then(|start| self.page.mask.source.get(start..content_end));
        let turn = self.page.mask.turn();
        if let Some(name) = name {
            let untagged: String = name.split(['<', '>']).step_by(2).collect();
            turn.set_speaker(
                html_escape::decode_html_entities(&untagged).trim().trim_end_matches(['.', ':']),
            );
        }
        element.outer_speaker.iter().for_each(|outer| turn.set_speaker(outer));
        if element.is_timed {
            turn.set_milliseconds(None, None);
        }
    }
}
