//! A document's source, and the copying of it with edits.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use langseam_core::{Message, Token};

use super::{chat, conllu, eaf};
use crate::{Document, OutputFormat, Renderer};

/// The stretch of an input that a document or piece was read from. Those of one input tile it.
#[derive(Debug)]
pub struct Original {
    pub(super) text: String,
    pub(super) encoding: &'static Encoding,
    /// Whether a byte-order mark stood before it.
    pub(super) has_bom: bool,
    pub(super) places: Places,
}

/// Where in the source the labels belong.
#[derive(Debug)]
pub(super) enum Places {
    Chat(chat::Places),
    Conllu(Vec<conllu::Place>),
    Eaf(eaf::Places),
}

impl Original {
    pub(crate) fn bytes(&self) -> usize {
        self.text.len()
    }

    /// Appends an edited copy of the text, stored as the input was.
    fn encode(&self, text: &str, out: &mut Vec<u8>) {
        let parts = [if self.has_bom { "\u{feff}" } else { "" }, text];
        let units = parts.iter().flat_map(|part| part.encode_utf16());
        match self.encoding {
            encoding if encoding == UTF_8 => parts.iter().for_each(|part| out.extend(part.as_bytes())),
            encoding if encoding == UTF_16LE => out.extend(units.flat_map(u16::to_le_bytes)),
            encoding if encoding == UTF_16BE => out.extend(units.flat_map(u16::to_be_bytes)),
            encoding => out.extend_from_slice(&encoding.encode(text).0),
        }
    }
}

/// What writing back has to tell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    /// Whether labels of the input stand where ours would have.
    pub kept: bool,
    /// Why the output cannot be written, with the remedy.
    pub refusal: Option<Message>,
}

/// Appends a document in `renderer`'s format, which is one of this module's. `offset` counts the code points of
/// its earlier pieces.
pub(crate) fn write_back(
    out: &mut Vec<u8>,
    document: &Document<'_>,
    offset: u64,
    tokens: &[Token<'_>],
    renderer: &Renderer,
    outcome: &mut Outcome,
) {
    let original = document.original;
    let mut copy =
        Copy { source: original.map_or("", |original| &original.text), done: 0, text: String::new() };
    let kept = match (renderer.format, original.map(|original| &original.places)) {
        (OutputFormat::Chat, Some(Places::Chat(places))) => {
            Ok(chat::write(&mut copy, places, tokens, renderer))
        }
        (OutputFormat::Eaf, Some(Places::Eaf(places))) => eaf::write(&mut copy, places, tokens, renderer),
        (OutputFormat::Conllu, Some(Places::Conllu(places))) => {
            Ok(conllu::write(&mut copy, places, tokens, renderer))
        }
        (OutputFormat::Conllu, _) => return conllu::write_fresh(out, document, offset, tokens),
        _ => Err("this format can be written only into an input of its own".into()),
    };
    match (kept, original) {
        (Ok(kept), Some(original)) => {
            outcome.kept |= kept;
            copy.cut(original.text.len()..original.text.len());
            if renderer.terminal {
                // CHAT's time bullets are control characters, and any input may hold worse ones.
                out.extend_from_slice(crate::visible::visible_lines(&copy.text).as_bytes());
            } else {
                original.encode(&copy.text, out);
            }
        }
        (kept, _) => outcome.refusal = kept.err(),
    }
}

/// A copy of a source that is being made from its start to its end.
pub(super) struct Copy<'a> {
    pub source: &'a str,
    done: usize,
    text: String,
}

impl Copy<'_> {
    /// Copies up to `range` and leaves that out. What is added to the result takes its place.
    pub fn cut(&mut self, range: Range<usize>) -> &mut String {
        self.text.push_str(&self.source[self.done..range.start.max(self.done)]);
        self.done = self.done.max(range.end);
        &mut self.text
    }

    /// Replaces each range. Insertions at one place keep their order.
    pub fn edit(&mut self, mut edits: Vec<(Range<usize>, String)>) {
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        edits.into_iter().for_each(|(range, text)| self.cut(range).push_str(&text));
    }
}
