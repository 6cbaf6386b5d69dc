//! From bytes to text: by the byte-order mark, else the encoding told, else UTF-8. Nothing is guessed or replaced.

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};
use langseam_core::{Setting, message};

use crate::limits::too_large;
use crate::pause::read_until_pause;
use crate::{Error, Source};

/// How much is read at once: few system calls, and it stays in the cache.
const BLOCK_BYTES: usize = 64 << 10;
/// A file with a NUL is binary when one in so many of its first bytes is a control character. Random bytes
/// have one in ten; a text with a stray NUL has far fewer.
const BINARY_ONE_IN: usize = 14;

/// Reads a whole input as text.
pub fn read_to_string(source: Source<'_>, encoding: Option<&'static Encoding>) -> Result<String, Error> {
    read_whole(source, encoding, usize::MAX)
}

/// Reads a whole input as text, unless that is larger than `limit` bytes.
pub(crate) fn read_whole(
    source: Source<'_>,
    encoding: Option<&'static Encoding>,
    limit: usize,
) -> Result<String, Error> {
    Window::new(source, encoding).read_whole("the file", limit)
}

/// The part of an input's text that is decoded and not yet consumed.
pub(crate) struct Window<'a> {
    source: Source<'a>,
    encoding: &'static Encoding,
    /// `None` for UTF-8, which needs only checking.
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    text: String,
    start: usize,
    line_feeds: u64,
    has_bom: bool,
    started: bool,
    paused: bool,
    ended: bool,
}

impl<'a> Window<'a> {
    pub fn new(source: Source<'a>, encoding: Option<&'static Encoding>) -> Self {
        Self {
            source,
            encoding: encoding.unwrap_or(UTF_8),
            decoder: None,
            bytes: Vec::new(),
            text: String::new(),
            start: 0,
            line_feeds: 0,
            has_bom: false,
            started: false,
            paused: false,
            ended: false,
        }
    }

    #[inline]
    pub fn text(&self) -> &str {
        &self.text[self.start..]
    }

    #[inline]
    pub fn consume(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// The input's encoding, and whether it has a byte-order mark. Known once the window was extended.
    pub fn stored_as(&self) -> (&'static Encoding, bool) {
        (self.encoding, self.has_bom)
    }

    /// The rest of the input, which is `what` a refusal calls it. No more than `limit` bytes are ever reserved.
    pub fn read_whole(&mut self, what: &str, limit: usize) -> Result<String, Error> {
        let mut whole = String::new();
        while self.extend()? {
            let length = whole.len() + self.text().len();
            if length > limit {
                return Err(too_large(1, what, limit, "split it into several files"));
            } else if length > whole.capacity() {
                whole.reserve_exact((length + length / 2).min(limit) - whole.len());
            }
            whole.push_str(self.text());
            self.consume(self.text().len());
        }
        whole.shrink_to_fit();
        Ok(whole)
    }

    /// Whether the window reaches the input's end.
    pub fn ended(&self) -> bool {
        self.ended
    }

    /// Whether all that came before a pause in the input is consumed.
    pub fn is_idle(&self) -> bool {
        self.paused && self.text().is_empty()
    }

    /// Adds more text; `false` if there was none. A long window grows by a share of its length, so that a caller
    /// who searches it anew each time still takes linear time. It stops short where the input pauses after a line.
    pub fn extend(&mut self) -> Result<bool, Error> {
        if self.ended {
            return Ok(false);
        }
        self.text.drain(..std::mem::take(&mut self.start));
        let before = self.text.len();
        while !self.ended && self.text.len() <= before + before / 2 {
            self.read_block()?;
            if self.paused && self.text[before..].contains(['\n', '\r']) {
                break;
            }
        }
        Ok(true)
    }

    fn read_block(&mut self) -> Result<(), Error> {
        self.bytes.reserve(BLOCK_BYTES);
        let held = self.bytes.len();
        self.paused = read_until_pause(&mut self.source, BLOCK_BYTES, &mut self.bytes)?;
        self.ended = !self.paused && self.bytes.len() - held < BLOCK_BYTES;
        // A byte-order mark may be yet to end.
        if self.paused && !self.started && !self.bytes.contains(&b'\n') {
            return Ok(());
        }
        let first = !std::mem::replace(&mut self.started, true);
        if first {
            let mark;
            (self.encoding, mark) = Encoding::for_bom(&self.bytes).unwrap_or((self.encoding, 0));
            self.bytes.drain(..mark);
            self.has_bom = mark > 0;
            self.decoder = (self.encoding != UTF_8).then(|| self.encoding.new_decoder_without_bom_handling());
        }
        let before = self.text.len();
        let valid = self.decode();
        let added = &self.text.as_bytes()[before..];
        if first && (is_binary(added) || !valid && self.decoder.is_none() && self.bytes.contains(&0)) {
            let problem = message![
                "this is a binary file, not text; unpack it or save it as plain text \
                 (for UTF-16 without a byte-order mark, pass ",
                Setting::Encoding.is("utf-16le"),
                ")"
            ];
            return Err(Error::Invalid { line: 1, problem });
        }
        self.line_feeds += memchr::memchr_iter(b'\n', added).count() as u64;
        if !valid {
            let problem = message![
                format!("this is not valid {}; ", self.encoding.name()),
                "save it as UTF-8, or name its encoding, as in ",
                Setting::Encoding.is("windows-1252")
            ];
            return Err(Error::Invalid { line: self.line_feeds + 1, problem });
        }
        self.bytes.drain(..if self.decoder.is_some() { self.bytes.len() } else { added.len() });
        Ok(())
    }

    /// Appends the block's text up to its first fault, and says whether it had none.
    fn decode(&mut self) -> bool {
        if let Some(decoder) = &mut self.decoder {
            let room = decoder.max_utf8_buffer_length_without_replacement(self.bytes.len());
            let mut text = String::with_capacity(room.expect("a block is small"));
            let (result, _) =
                decoder.decode_to_string_without_replacement(&self.bytes, &mut text, self.ended);
            self.text.push_str(&text);
            return result == DecoderResult::InputEmpty;
        }
        // The block may end inside a character, so its last one waits for the next block.
        let last = self.bytes.iter().rev().take(4).position(|&byte| byte & 0xc0 != 0x80);
        let held = last
            .filter(|_| !self.ended && !self.bytes[self.bytes.len() - 1].is_ascii())
            .map_or(0, |back| back + 1);
        let block = &self.bytes[..self.bytes.len() - held];
        let checked = simdutf8::basic::from_utf8(block);
        self.text.push_str(checked.unwrap_or_else(|_| block.utf8_chunks().next().map_or("", |c| c.valid())));
        checked.is_ok()
    }
}

fn is_binary(start: &[u8]) -> bool {
    let odd = |byte: &&u8| **byte < 0x20 && !byte.is_ascii_whitespace() && **byte != 0x1b;
    memchr::memchr(0, start).is_some()
        && start.iter().filter(odd).count() > 3.max(start.len() / BINARY_ONE_IN)
}
