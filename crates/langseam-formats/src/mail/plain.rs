//! Plain text as lines that are quoted or not.

use std::borrow::Cow;

/// A mail program that wraps a quotation again does so past this column. Lower takes more short replies for
/// the overflow of a quoted line.
const REWRAP_COLUMN: usize = 70;
/// A longer quoted line was not wrapped again.
const REWRAPPED_CHARS: usize = 80;
/// The longest overflow of a quoted line: the word or two that the quote marks pushed out.
const OVERFLOW_CHARS: usize = 20;

/// A line of a body.
#[derive(Debug, Default)]
pub(super) struct Line<'a> {
    pub text: Cow<'a, str>,
    /// Whether the line is marked as someone else's.
    pub quoted: bool,
    /// Whether it is marked as a part of a signature, as only HTML can.
    pub signature: bool,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        !self.quoted && self.text.trim_start().is_empty()
    }

    /// Makes it an ordinary line, without any quote marks.
    pub fn unmark(&mut self) {
        if self.quoted && has_quote_mark(&self.text) {
            let rest =
                self.text.trim_start().trim_start_matches(char::is_uppercase).trim_start_matches(['>', ' ']);
            self.text = rest.to_owned().into();
        }
        (self.quoted, self.signature) = (false, false);
    }
}

/// The lines of text that is not flowed.
pub(super) fn fixed(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<_> = text
        .lines()
        .map(|text| Line { text: text.into(), quoted: has_quote_mark(text), signature: false })
        .collect();
    for at in 0..lines.len() {
        let before = at.checked_sub(1).map(|before| &lines[before]).filter(|line| line.quoted);
        let quote_follows = lines.get(at + 1).is_some_and(|line| line.quoted);
        let line = &lines[at];
        lines[at].quoted = match before {
            Some(before) if !line.quoted => quote_follows && is_overflow(&line.text, &before.text),
            None if line.quoted && at > 0 && ends_inside_brackets(&lines[at - 1].text) => false,
            None if line.quoted && !quote_follows => !is_lookalike(&line.text),
            _ => line.quoted,
        };
    }
    lines
}

/// Whether `text` starts with `>`, or with initials as in `RD> `.
pub(super) fn has_quote_mark(text: &str) -> bool {
    let text = text.trim_start();
    let rest = text.trim_start_matches(char::is_uppercase);
    match text[..text.len() - rest.len()].chars().count() {
        0 => rest.starts_with('>'),
        2 | 3 => rest == ">" || rest.starts_with("> ") || rest.starts_with(">>"),
        _ => false,
    }
}

/// Whether the `>` that starts a lone line belongs to a face or a number, as in `>:(` and `>50 people`.
pub(super) fn is_lookalike(text: &str) -> bool {
    let rest = text.trim_start().strip_prefix('>').unwrap_or_default();
    rest.starts_with(|c: char| c.is_ascii_digit())
        || [":", "_<", ".<", "<", "="].iter().any(|s| rest.starts_with(s))
}

/// Whether `text` ends in `<` and a link or an address, so that a `>` on the next line only closes it.
fn ends_inside_brackets(text: &str) -> bool {
    text.rsplit_once('<')
        .is_some_and(|(_, rest)| !rest.contains(['>', ' ']) && (rest.contains('@') || rest.contains("://")))
}

/// Whether `text`, between two quoted lines, is the end of the first that lost its mark by being wrapped again.
fn is_overflow(text: &str, before: &str) -> bool {
    let Some(word) = text.split_whitespace().next() else { return false };
    let is_sentence = text.starts_with(char::is_uppercase) && text.ends_with(['.', '?', '!']);
    !is_sentence
        && text.chars().count() <= OVERFLOW_CHARS
        && before.chars().count() <= REWRAPPED_CHARS
        && before.chars().count() + 1 + word.chars().count() > REWRAP_COLUMN
        && !before.trim_end().ends_with(['.', '?', '!', ':', ')'])
}

/// The lines of `format=flowed` text (RFC 3676), with each paragraph on one.
pub(super) fn flowed(text: &str, delete_space: bool) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut open_depth = None;
    for line in text.lines() {
        let content = line.trim_start_matches('>');
        let depth = line.len() - content.len();
        let content = content.strip_prefix(' ').unwrap_or(content);
        let is_separator = content == "-- ";
        let flows = content.ends_with(' ') && !is_separator;
        let content = if flows && delete_space { &content[..content.len() - 1] } else { content };
        match lines.last_mut() {
            Some(last) if open_depth == Some(depth) && !is_separator && !content.is_empty() => {
                last.text.to_mut().push_str(content);
            }
            _ => lines.push(Line { text: content.into(), quoted: depth > 0, signature: false }),
        }
        open_depth = flows.then_some(depth);
    }
    lines
}
