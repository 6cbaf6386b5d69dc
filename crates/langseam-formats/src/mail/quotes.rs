//! Decides which lines of a body are the writer's own. Where a rule is in doubt, they are.

use super::history::{self, Title};
use super::left_out::LeftOut;
use super::plain::Line;
use super::{attribution, signature};

/// The most words in a greeting.
const GREETING_WORDS: usize = 4;

/// What the rest of a message says of a text part.
pub(super) struct Context<'a> {
    /// The `From:` header.
    pub sender: &'a str,
    /// Whether the message needs no words from this part: it has some already, or it is forwarded.
    pub may_be_empty: bool,
}

/// The writer's share of a text part.
pub(super) struct Own<'a> {
    /// The lines, with an empty one wherever something was left out.
    pub lines: Vec<&'a str>,
    pub left_out: LeftOut,
    /// Whether the part ends inside someone else's message.
    pub ends_in_other_message: bool,
}

pub(super) fn own_lines<'a>(lines: &'a [Line], context: &Context<'_>) -> Own<'a> {
    let mut kept: Vec<bool> = lines.iter().map(|line| !line.quoted).collect();
    // Where no words stand above an unmarked copy, the answer must be inside it or below it.
    let first_words = lines.iter().position(has_words).unwrap_or(lines.len());
    let has_answer_above = |at: usize| context.may_be_empty || first_words < at;
    let mut prefixes = Vec::new();
    let end = drop_attributions(lines, &mut kept, &mut prefixes, has_answer_above);
    let mut ends_in_other_message = end < lines.len();
    kept[end..].fill(false);
    let mut at = 0;
    while at < end {
        let copy = kept[at].then(|| copied_message(&lines[at..end], has_answer_above(at))).flatten();
        let Some(copy) = copy else {
            at += 1;
            continue;
        };
        ends_in_other_message |= at + copy == lines.len();
        kept[at..at + copy].fill(false);
        // Outlook draws a rule above the copy.
        if let Some(above) = (0..at).rfind(|&above| !kept[above] || !lines[above].is_blank()) {
            kept[above] &= !lines[above].text.trim().bytes().all(|byte| matches!(byte, b'_' | b'-'));
        }
        at += copy;
    }
    let (all, unquoted) = (count(lines, |_| true), count(lines, |at| kept[at]));
    drop_signatures(lines, &mut kept, context);
    let signature = unquoted - count(lines, |at| kept[at]);
    let left_out = LeftOut { lines: all, quoted: all - unquoted, signature, ..LeftOut::default() };
    let mut lines: Vec<_> =
        lines.iter().zip(kept).map(|(line, kept)| if kept { line.text.trim_end() } else { "" }).collect();
    for (at, length) in prefixes {
        lines[at] = lines[at].get(..length).unwrap_or_default().trim_end();
    }
    Own { lines, left_out, ends_in_other_message }
}

/// How many of the lines at the `wanted` indexes hold more than quote marks.
fn count(lines: &[Line], wanted: impl Fn(usize) -> bool) -> u64 {
    let is_written = |line: &Line| line.text.bytes().any(|byte| byte > b' ' && byte != b'>');
    lines.iter().enumerate().filter(|&(at, line)| wanted(at) && is_written(line)).count() as u64
}

/// Whether a line may be the writer's and says more than a greeting does.
fn has_words(line: &Line) -> bool {
    let text = line.text.trim();
    let is_greeting =
        text.ends_with([',', '，', '،']) && text.split_whitespace().nth(GREETING_WORDS).is_none();
    let is_written = text.contains(|c: char| c.is_alphanumeric() || !c.is_ascii());
    !line.quoted && is_written && !is_greeting && !signature::is_formula(text)
}

/// Drops each "X wrote:". Returns where one brings in a message without quote marks, else the number of lines.
/// `prefixes` gets the line and length of any words that were typed in front of one.
fn drop_attributions(
    lines: &[Line],
    kept: &mut [bool],
    prefixes: &mut Vec<(usize, usize)>,
    has_answer_above: impl Fn(usize) -> bool,
) -> usize {
    let mut end = lines.len();
    // Whether a quotation further down still lacks an attribution: people greet between the two.
    let mut quote_awaits = false;
    let mut next = lines.len();
    for at in (0..lines.len()).rev().filter(|&at| !lines[at].is_blank()) {
        let below = std::mem::replace(&mut next, at);
        quote_awaits |= lines[at].quoted;
        let quote_follows = lines.get(below).is_some_and(|line| line.quoted);
        let Some(found) = kept[at].then(|| attribution::ending_at(lines, at, quote_follows)).flatten() else {
            continue;
        };
        let first_dropped = found.start + usize::from(found.own_bytes > 0);
        kept[first_dropped..=at].fill(false);
        if found.own_bytes > 0 {
            prefixes.push((found.start, found.own_bytes));
        }
        if found.is_certain && !quote_follows {
            let is_set_off = |line: &Line| line.text.starts_with(['|', '\t']) || line.text.starts_with("  ");
            if lines.get(below).is_some_and(is_set_off) {
                let block = (below..lines.len())
                    .take_while(|&at| kept[at] && (is_set_off(&lines[at]) || lines[at].is_blank()));
                let length = block.count();
                kept[below..below + length].fill(false);
            } else if !quote_awaits && has_answer_above(first_dropped) {
                end = first_dropped;
            } else if !quote_awaits {
                // Only the paragraph right under the attribution is surely the other's, and only if more follows.
                let paragraph = (at + 1..end).find(|&at| lines[at].is_blank()).unwrap_or(end);
                if (paragraph..end).any(|at| kept[at] && has_words(&lines[at])) {
                    kept[at..paragraph].fill(false);
                }
            }
        }
        quote_awaits = false;
    }
    end
}

/// How many lines at the start of `lines` are the title and headers of another message and, unless it is marked
/// as a quotation or must hold the answer, that message.
fn copied_message(lines: &[Line], has_answer_above: bool) -> Option<usize> {
    let title = history::title(&lines[0].text);
    if title == Some(Title::End) {
        return Some(1);
    }
    let next_written =
        |from: usize| (from..lines.len()).find(|&at| !lines[at].is_blank()).unwrap_or(lines.len());
    let start = if title.is_some() { next_written(1) } else { 0 };
    let headers = history::header_block(&lines[start..]);
    if title.is_none() && headers.is_none() {
        return None;
    }
    let body = next_written(start + headers.unwrap_or(0));
    // A forwarded message may well start with a quotation of its own.
    let is_marked = lines.get(body).is_some_and(|line| line.quoted)
        && (title != Some(Title::Forwarded) || headers.is_none());
    if is_marked || !has_answer_above && title != Some(Title::Forwarded) {
        return Some(body);
    }
    let mut depth = 1;
    let closing = lines[body..].iter().position(|line| {
        match history::title(&line.text) {
            Some(Title::Forwarded) => depth += 1,
            Some(Title::End) => depth -= 1,
            _ => {}
        }
        depth == 0
    });
    Some(closing.map_or(lines.len(), |closing| body + closing + 1))
}

fn drop_signatures(lines: &[Line], kept: &mut [bool], context: &Context<'_>) {
    let mut at = 0;
    // A signature reaches no further than the run of the writer's lines that it is in.
    for run in kept.chunk_by_mut(|a, b| a == b) {
        let lines = &lines[at..at + run.len()];
        at += run.len();
        let mut line = if run[0] { 0 } else { run.len() };
        let is_divided = signature::divides(&lines[line..], context.sender);
        while line < run.len() {
            let length = signature::length(&lines[line..], context.sender, is_divided);
            run[line..line + length.unwrap_or(0)].fill(false);
            line += length.unwrap_or(1);
        }
    }
    // People type into the block that their program has marked as a signature. Then nothing stands outside it.
    let own = || lines.iter().zip(&*kept).filter(|(_, kept)| **kept).map(|(line, _)| line);
    let holds_message = !context.may_be_empty
        && own().any(|line| line.signature && signature::is_prose(&line.text))
        && !own().any(|line| !line.signature && has_words(line));
    if !holds_message {
        lines.iter().zip(kept).for_each(|(line, kept)| *kept &= !line.signature);
    }
}
