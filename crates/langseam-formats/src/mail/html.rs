//! HTML as lines that are quoted or not.
//!
//! The tags are read as a stream. Building the tree that a browser would takes quadratic time on deep
//! nesting, and all that matters here is which few elements are open.

use std::convert::Infallible;

use encoding_rs::UTF_8;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::plain::{Line, has_quote_mark, is_lookalike};
use crate::html::{self, Hidden, Layout};

/// The elements whose extent matters. Mail programs put their quotations and signatures in these.
const TRACKED: [&[u8]; 5] = [b"span", b"div", b"blockquote", b"pre", b"table"];

/// What the open elements make of the text inside them.
#[derive(Clone, Copy, Default)]
struct Context {
    quoted: bool,
    signature: bool,
    preformatted: bool,
    in_history: bool,
}

struct Element {
    /// An index into `TRACKED`.
    tag: usize,
    inside: Context,
    /// On Gmail's wrapper round an earlier message: how many lines and blockquotes came before it.
    history: Option<(usize, usize)>,
}

/// What the attributes of a start tag say.
#[derive(Default)]
struct Marks {
    quote: bool,
    history: bool,
    rest_is_quoted: bool,
    signature: bool,
    hidden: bool,
    indent_only: bool,
    preformatted: bool,
}

impl Marks {
    fn read(&mut self, attribute: &[u8], value: &[u8]) {
        let value = String::from_utf8_lossy(value);
        match attribute {
            // Outlook puts `x_` before the names in a message that passes through it.
            b"class" | b"id" => {
                value.split_whitespace().for_each(|name| match name.trim_start_matches("x_") {
                    "gmail_quote" | "protonmail_quote" => self.history = true,
                    "yahoo_quoted" | "moz-forward-container" | "OLK_SRC_BODY_SECTION" | "zmail_extra" => {
                        self.quote = true
                    }
                    "divRplyFwdMsg" | "mail-editor-reference-message-container" => self.rest_is_quoted = true,
                    "gmail_signature" | "moz-signature" | "Signature" | "protonmail_signature_block" => {
                        self.signature = true
                    }
                    _ => {}
                })
            }
            b"style" => {
                let style = value.replace(' ', "").to_ascii_lowercase();
                self.preformatted |= style.contains("white-space:pre");
                // The indent button of Gmail and Apple Mail makes a blockquote without the bar of a quotation.
                self.indent_only = style.contains("border:none") && !style.contains("border-left");
            }
            b"type" => self.quote |= value.eq_ignore_ascii_case("cite"),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Page {
    lines: Vec<Line<'static>>,
    line: String,
    open: Vec<Element>,
    open_counts: [usize; TRACKED.len()],
    hidden: Hidden,
    blockquotes: usize,
    rest_is_quoted: bool,
}

impl Page {
    fn context(&self) -> Context {
        self.open.last().map(|element| element.inside).unwrap_or_default()
    }

    fn end_line(&mut self) {
        let text = std::mem::take(&mut self.line);
        let is_marked =
            self.context().quoted || self.rest_is_quoted || has_quote_mark(&text) && !is_lookalike(&text);
        let quoted = is_marked && !text.is_empty();
        if !text.is_empty() || self.lines.last().is_some_and(|line| !line.is_blank()) {
            self.lines.push(Line { text: text.into(), quoted, signature: self.context().signature });
        }
    }

    /// Breaks the line where a block starts or ends.
    fn edge(&mut self, name: &[u8]) {
        let layout = html::layout(name);
        if matches!(layout, Layout::Paragraph | Layout::Block) && !self.line.is_empty() {
            self.end_line();
        }
        match layout {
            Layout::Paragraph => self.end_line(),
            Layout::Cell | Layout::Object => self.text(" "),
            Layout::Block | Layout::Inline => {}
        }
    }

    fn start(&mut self, name: &[u8], marks: &Marks) {
        if self.hidden.start(name) {
            return;
        } else if name == b"br" {
            self.end_line();
        }
        self.edge(name);
        if !html::is_void(name) && (marks.hidden || html::is_hidden(name)) {
            return self.hidden.open(name);
        }
        self.rest_is_quoted |= marks.rest_is_quoted && !self.context().quoted;
        let Some(tag) = TRACKED.iter().position(|&tracked| tracked == name) else { return };
        let outside = self.context();
        let is_quotation = name == b"blockquote" && !marks.indent_only;
        self.blockquotes += usize::from(is_quotation);
        let inside = Context {
            quoted: outside.quoted || is_quotation || marks.quote,
            signature: outside.signature || marks.signature,
            preformatted: outside.preformatted || marks.preformatted || name == b"pre",
            in_history: outside.in_history || marks.history,
        };
        if (inside.quoted, inside.signature) != (outside.quoted, outside.signature) && !self.line.is_empty() {
            self.end_line();
        }
        let history = (marks.history && !outside.in_history).then_some((self.lines.len(), self.blockquotes));
        self.open.push(Element { tag, inside, history });
        self.open_counts[tag] += 1;
    }

    fn end(&mut self, name: &[u8]) {
        if self.hidden.end(name) {
            return;
        }
        self.edge(name);
        let Some(tag) = TRACKED.iter().position(|&tracked| tracked == name) else { return };
        // A stray end tag closes nothing, and a misplaced `</span>` does not close a block.
        if self.open_counts[tag] > 0
            && (name != b"span" || self.open.last().is_some_and(|last| last.tag == tag))
        {
            while self.close() != Some(tag) {}
        }
    }

    /// Closes the innermost element, and tells which it was.
    fn close(&mut self) -> Option<usize> {
        if (self.context().quoted || self.context().signature) && !self.line.is_empty() {
            self.end_line();
        }
        let element = self.open.pop()?;
        self.open_counts[element.tag] -= 1;
        // With blockquotes in the wrapper, what stands between them is the writer's reply.
        if let Some((first, blockquotes)) = element.history
            && blockquotes == self.blockquotes
        {
            self.lines[first..].iter_mut().for_each(|line| line.quoted = !line.is_blank());
        }
        Some(element.tag)
    }

    fn text(&mut self, text: &str) {
        let context = self.context();
        if self.hidden.is_open() {
            return;
        }
        let mut rest = text;
        // Words with single spaces between them, which is nearly all text, are copied at once.
        while let Some(at) = irregular_space(rest) {
            self.words(&rest[..at]);
            let mut after = rest[at..].chars();
            if after.next() == Some('\n') && context.preformatted {
                self.end_line();
            } else {
                self.words(" ");
            }
            rest = after.as_str();
        }
        self.words(rest);
    }

    fn words(&mut self, words: &str) {
        let follows_space = self.line.is_empty() || self.line.ends_with(' ');
        self.line.push_str(if follows_space { words.trim_start_matches(' ') } else { words });
    }
}

/// Where the first white space other than one plain space is.
fn irregular_space(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    (0..bytes.len()).find(|&at| {
        // The last pair is a no-break space.
        matches!(bytes[at..], [b'\t' | b'\n' | b'\r' | b'\x0c', ..] | [b' ', b' ', ..] | [0xc2, 0xa0, ..])
    })
}

/// The visible text of `html`.
pub(super) fn lines(html: &str) -> Vec<Line<'static>> {
    let mut page = Page::default();
    let (mut tag, mut attribute, mut marks) = (Vec::new(), Vec::new(), Marks::default());
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent<'_>, _: Span<()>| -> Option<Infallible> {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                name.clone_into(&mut tag);
                marks = Marks::default();
            }
            CallbackEvent::AttributeName { name } => {
                marks.hidden |= name == b"hidden";
                name.clone_into(&mut attribute);
            }
            CallbackEvent::AttributeValue { value } => {
                marks.hidden |= attribute == b"style" && html::hides(value);
                if TRACKED.contains(&&tag[..]) {
                    marks.read(&attribute, value);
                }
            }
            CallbackEvent::CloseStartTag { .. } => page.start(&tag, &marks),
            CallbackEvent::EndTag { name } => page.end(name),
            CallbackEvent::String { value } => page.text(&UTF_8.decode_without_bom_handling(value).0),
            _ => {}
        }
        None
    });
    // Inside `<style>` and `<script>`, a `<` starts no tag.
    emitter.naively_switch_states(true);
    let Ok(()) = Tokenizer::new_with_emitter(html, emitter).finish();
    page.end_line();
    while page.close().is_some() {}
    page.lines
}
