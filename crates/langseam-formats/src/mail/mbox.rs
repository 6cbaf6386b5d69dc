//! Splits an mbox (RFC 4155) into messages, holding one at a time.

use std::io::{self, BufRead, Read};

use super::fault::MAX_MESSAGE_BYTES;
use super::phrases::{has_clock, has_year};

/// A long line is read in pieces of this size, so that a message over the limit is never held whole.
const PIECE_BYTES: u64 = 1 << 16;

/// A message as it is stored.
pub(super) struct Stored {
    /// The line of its file on which it starts.
    pub line: u64,
    /// Its headers and body, cut short once they pass the limit on size.
    pub bytes: Vec<u8>,
}

/// The messages of a mailbox, with their `>From` lines restored.
pub(super) struct Mbox<R> {
    input: R,
    lines_read: u64,
    /// The line of the separator that was read last, until its message is returned.
    separator: Option<u64>,
    has_separators: bool,
    /// The first header of the next message, where it had to be read to know that one starts.
    ahead: Vec<u8>,
    /// Whether the first separator has a form of its own, so that any `From ` after an empty line must count.
    is_loose: bool,
}

impl<R: BufRead> Mbox<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            lines_read: 0,
            separator: None,
            has_separators: false,
            ahead: Vec::new(),
            is_loose: false,
        }
    }

    /// Whether any `From` line has been met.
    pub fn has_separators(&self) -> bool {
        self.has_separators
    }

    pub fn next_message(&mut self) -> io::Result<Option<Stored>> {
        let mut bytes = std::mem::take(&mut self.ahead);
        let mut previous = 0;
        let mut at_line_start = bytes.last().is_none_or(|&last| last == b'\n');
        loop {
            let start = bytes.len();
            let ended = self.input.by_ref().take(PIECE_BYTES).read_until(b'\n', &mut bytes)? == 0;
            let whole_line = std::mem::replace(&mut at_line_start, bytes.ends_with(b"\n"));
            self.lines_read += u64::from(whole_line);
            let (before, line) = bytes.split_at(start);
            self.is_loose |= self.lines_read == 1
                && whole_line
                && line.starts_with(b"From ")
                && !is_separator(line)
                && !is_bare_separator(line);
            let is_loose_separator =
                self.is_loose && line.starts_with(b"From ") && before[previous..].trim_ascii().is_empty();
            let follows_bare_separator =
                whole_line && is_bare_separator(&before[previous..]) && is_header(line);
            if ended || whole_line && (is_loose_separator || is_separator(line)) || follows_bare_separator {
                if follows_bare_separator {
                    self.ahead = bytes.split_off(start);
                }
                bytes.truncate(if follows_bare_separator { previous } else { start });
                self.has_separators |= !ended;
                let next = (!ended).then(|| self.lines_read - u64::from(follows_bare_separator));
                let line = std::mem::replace(&mut self.separator, next);
                if line.is_some() || !without_preamble(&bytes).is_empty() {
                    return Ok(Some(Stored { line: line.unwrap_or(1), bytes }));
                }
                return if ended { Ok(None) } else { self.next_message() };
            } else if start > MAX_MESSAGE_BYTES {
                bytes.truncate(start);
            } else if whole_line {
                if is_escaped(&bytes[start..], &bytes[previous..start]) {
                    bytes.remove(start);
                }
                previous = start;
            }
        }
    }
}

/// `bytes` without the byte-order mark and empty lines that an editor may have put first.
pub(super) fn without_preamble(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start()
}

/// Whether `line` is `From SENDER DATE`. Not every program escapes a body's "From here on", so the word
/// alone does not start a message.
pub(super) fn is_separator(line: &[u8]) -> bool {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let Some(rest) = line.strip_prefix(b"From ") else { return false };
    let rest = String::from_utf8_lossy(rest);
    let (sender, date) = rest.trim_end().split_once(' ').unwrap_or((rest.trim_end(), ""));
    let is_sender = sender.contains('@') || matches!(sender, "-" | "MAILER-DAEMON");
    let is_weekday = |word: &str| matches!(word, "Mon" | "Tue" | "Wed" | "Thu" | "Fri" | "Sat" | "Sun");
    let is_dated = has_clock(date) && has_year(date);
    is_sender && date.is_empty() || is_dated && (is_sender || date.split([' ', ',']).any(is_weekday))
}

/// Whether `line` is `From` and nothing else, as Thunderbird writes it. It starts a message if a header follows.
pub(super) fn is_bare_separator(line: &[u8]) -> bool {
    line.strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(line)
        .strip_prefix(b"From")
        .is_some_and(|rest| rest.trim_ascii().is_empty())
}

/// Whether `line` starts like `Name: value`.
pub(super) fn is_header(line: &[u8]) -> bool {
    let name = line.iter().take_while(|&&byte| byte.is_ascii_graphic() && byte != b':').count();
    name > 0 && line[name..].starts_with(b": ")
}

/// Whether the mailbox added the first `>` of `line`. The mboxo dialect leaves a quoted `>From` as it is,
/// which shows in the line before being quoted in the same tight style.
fn is_escaped(line: &[u8], previous: &[u8]) -> bool {
    let marks = line.iter().take_while(|&&byte| byte == b'>').count();
    let in_tight_quote = matches!(previous, [b'>', next, ..] if next.is_ascii_alphanumeric());
    marks > 0 && line[marks..].starts_with(b"From ") && (marks > 1 || !in_tight_quote)
}
