//! The text that a browser shows of an HTML page, without its code.
//!
//! The tags are read as a stream, since building the tree takes quadratic time on deep nesting.

use std::ops::Range;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer, naive_next_state};

use super::mask::{Gap, Mask};
use crate::html::{self, Hidden, Layout};
use crate::read::extract::Extract;

/// The elements of code, and others whose content is no running text.
const NOT_TEXT: [&[u8]; 9] =
    [b"code", b"kbd", b"samp", b"var", b"tt", b"svg", b"math", b"select", b"textarea"];
/// A `<pre>` is prose, such as a poem or archived mail, if it has this many words, and this many for each symbol.
const PROSE_WORDS: usize = 8;

/// Whether a file starts as a page does. Unless it must be `whole`, a fragment that starts with a block counts.
pub(in crate::read) fn starts(head: &str, whole: bool) -> bool {
    let mut rest = head.trim_start();
    while let Some(end) = [("<?", "?>"), ("<!--", "-->")].iter().find(|(open, _)| rest.starts_with(open)) {
        rest = rest.split_once(end.1).map_or("", |(_, after)| after.trim_start());
    }
    let Some(tag) = rest.strip_prefix('<') else { return false };
    let tag = tag[..tag.floor_char_boundary(20)].to_ascii_lowercase();
    let name = tag.split([' ', '>', '\t', '\r', '\n']).next().unwrap_or_default();
    let is_fragment =
        matches!(name, "head" | "body" | "meta" | "div" | "p" | "h1" | "article" | "section" | "table");
    name == "html"
        || tag.starts_with("!doctype html")
        || !whole && is_fragment && rest.contains("</") && !head.contains("<?xml")
}

pub(in crate::read) fn extract(source: &str) -> Extract {
    let mut page = Page::new(source);
    page.read(0..source.len());
    page.finish()
}

pub(super) struct Page<'a> {
    pub mask: Mask<'a>,
    hidden: Hidden,
    /// The text of an open `<pre>`, which is kept only if it proves to be prose.
    preformatted: Option<Vec<Range<usize>>>,
}

impl<'a> Page<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { mask: Mask::new(source), hidden: Hidden::default(), preformatted: None }
    }

    /// Reads a range of the source as HTML.
    pub fn read(&mut self, range: Range<usize>) {
        let (source, base) = (&self.mask.source[range.clone()], range.start);
        let (mut name, mut attribute, mut hides) = (Vec::new(), Vec::new(), false);
        // The text is what lies between the tags, since the tokenizer's own has its references decoded.
        let (mut text_start, mut text_end) = (0, 0);
        let emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, span: Span<usize>| {
            match event {
                CallbackEvent::String { .. } => text_end = span.end,
                CallbackEvent::Error(_) => {}
                CallbackEvent::AttributeName { name } => {
                    hides |= name == b"hidden";
                    name.clone_into(&mut attribute);
                }
                CallbackEvent::AttributeValue { value } => {
                    hides |= attribute == b"style" && html::hides(value)
                }
                CallbackEvent::CloseStartTag { self_closing } => {
                    text_start = span.end;
                    self.start(&name, hides);
                    // XHTML has `<script/>`, which must not swallow the page.
                    if !self_closing {
                        return naive_next_state(&name);
                    }
                    self.end(&name);
                }
                markup => {
                    self.text(base + std::mem::replace(&mut text_start, span.end)..base + span.start);
                    match markup {
                        CallbackEvent::OpenStartTag { name: opened } => {
                            opened.clone_into(&mut name);
                            hides = false;
                        }
                        CallbackEvent::EndTag { name } => self.end(name),
                        _ => {}
                    }
                }
            }
            None
        });
        let mut tokenizer = Tokenizer::new_with_emitter(source, emitter);
        while let Some(Ok(state)) = tokenizer.next() {
            tokenizer.set_state(state);
        }
        drop(tokenizer);
        self.text(base + text_start..base + text_end);
    }

    pub fn text(&mut self, range: Range<usize>) {
        match &mut self.preformatted {
            _ if self.hidden.is_open() || range.is_empty() => {}
            Some(ranges) => ranges.push(range),
            None => self.mask.keep(range),
        }
    }

    pub fn start(&mut self, name: &[u8], hides: bool) {
        if self.hidden.start(name) {
            return;
        }
        self.mask.separate(gap(name));
        if !html::is_void(name) && (hides || html::is_hidden(name) || NOT_TEXT.contains(&name)) {
            // Ruby's readings stand inside their word.
            self.mask.separate(if matches!(name, b"rt" | b"rp") { Gap::None } else { Gap::Space });
            self.hidden.open(name);
        } else if name == b"pre" {
            self.preformatted.get_or_insert_default();
        }
    }

    pub fn end(&mut self, name: &[u8]) {
        if self.hidden.end(name) && self.hidden.is_open() {
            return;
        }
        if name == b"pre" {
            self.end_preformatted();
        }
        self.mask.separate(gap(name));
    }

    fn end_preformatted(&mut self) {
        let (ranges, source) = (self.preformatted.take().unwrap_or_default(), self.mask.source);
        let texts = || ranges.iter().filter_map(|range| source.get(range.clone()));
        let words = texts().flat_map(str::split_whitespace).count();
        let symbols = texts().flat_map(str::bytes).filter(|byte| b"{}[]()=_$\\|".contains(byte)).count();
        if words < PROSE_WORDS * symbols.max(1) {
            return;
        }
        for (mut start, text) in
            ranges.iter().filter_map(|range| Some((range.start, source.get(range.clone())?)))
        {
            for line in text.split_inclusive('\n') {
                self.mask.keep(start..start + line.len());
                self.mask.separate(if line.ends_with('\n') { Gap::Line } else { Gap::None });
                start += line.len();
            }
        }
    }

    pub fn finish(mut self) -> Extract {
        self.end_preformatted();
        self.mask.finish()
    }
}

fn gap(name: &[u8]) -> Gap {
    match html::layout(name) {
        _ if name == b"br" => Gap::Line,
        Layout::Paragraph | Layout::Block | Layout::Cell => Gap::Line,
        Layout::Object => Gap::Space,
        Layout::Inline => Gap::None,
    }
}
