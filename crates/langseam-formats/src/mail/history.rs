//! Recognises where an earlier message is copied in without quote marks.

use super::attribution::has_address;
use super::phrases::{
    COLONS, DATE, END_OF_FORWARDED, FORWARDED, FROM, ORIGINAL, SUBJECT, TO, fold, is_framed,
};
use super::plain::Line;

/// The most bytes in a title or a header's name. Longer ones are prose.
const MAX_TITLE_BYTES: usize = 160;
const MAX_LABEL_BYTES: usize = 30;
/// How many lines are searched for copied headers. A list of recipients may be wrapped over several.
const MAX_HEADER_LINES: usize = 16;

/// What a line such as `-----Original Message-----` announces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Title {
    Original,
    Forwarded,
    End,
}

pub(super) fn title(text: &str) -> Option<Title> {
    let text = text.trim();
    let is_framed = is_framed(text);
    if text.len() > MAX_TITLE_BYTES || !is_framed && !text.ends_with(COLONS) {
        return None;
    }
    let words = fold(text.trim_matches(|c: char| !c.is_alphanumeric()));
    // A framed title may go on to name the sender.
    let is = |phrase: &str| words == phrase || is_framed && phrase.contains(' ') && words.starts_with(phrase);
    if FORWARDED.iter().any(is) {
        Some(Title::Forwarded)
    } else if is_framed && ORIGINAL.iter().any(is) {
        Some(Title::Original)
    } else {
        END_OF_FORWARDED.iter().any(is).then_some(Title::End)
    }
}

/// How many lines the copied headers at the start of `lines` have, if there are any.
pub(super) fn header_block(lines: &[Line]) -> Option<usize> {
    let first = label(&lines.first()?.text)?;
    if ![&FROM, &DATE, &SUBJECT].iter().any(|list| list.contains(&first)) {
        return None;
    }
    let (mut sender, mut has_date, mut has_recipient, mut has_subject) = (None, false, false, false);
    let mut length = 0;
    let mut after_blank = false;
    for (at, line) in lines.iter().enumerate().take(MAX_HEADER_LINES).take_while(|(_, line)| !line.quoted) {
        match label(&line.text) {
            Some(label) if FROM.contains(&label) => sender = Some(&line.text),
            Some(label) if DATE.contains(&label) => has_date = true,
            Some(label) if TO.contains(&label) => has_recipient = true,
            Some(label) if SUBJECT.contains(&label) => has_subject = true,
            _ if line.is_blank() => {
                after_blank = true;
                continue;
            }
            _ if after_blank || length == 1 && !FROM.contains(&first) => break,
            _ => {}
        }
        (length, after_blank) = (at + 1, false);
    }
    // "From: Berlin", "To: Sofia" and "Date: 5 May" are a journey.
    let is_mail = if has_subject {
        has_date || has_recipient || has_address(sender?)
    } else {
        has_date && has_address(sender?)
    };
    (sender.is_some() && is_mail).then_some(length)
}

/// What stands before the colon of `From: ...` or `*From:* ...`.
fn label(text: &str) -> Option<String> {
    let start = &text[..text.floor_char_boundary(MAX_LABEL_BYTES)];
    let end = start.find(':').or_else(|| start.find('：'))?;
    Some(fold(start[..end].trim_matches(|c: char| c == '*' || c.is_whitespace())))
}
