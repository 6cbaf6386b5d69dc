//! Decides which lines of a body are the writer's own.

use super::history::{self, Title};
use super::plain::Line;
use super::{attribution, signature};

/// The writer's share of a text part.
pub(super) struct Own<'a> {
    /// The lines, with an empty one wherever something was left out.
    pub lines: Vec<&'a str>,
    /// Whether the part ends inside someone else's message.
    pub ends_in_other_message: bool,
}

pub(super) fn own_lines<'a>(lines: &'a [Line]) -> Own<'a> {
    let mut kept: Vec<bool> = lines.iter().map(|line| !line.quoted).collect();
    let mut prefixes = Vec::new();
    let end = drop_attributions(lines, &mut kept, &mut prefixes);
    let mut ends_in_other_message = end < lines.len();
    kept[end..].fill(false);
    let mut at = 0;
    while at < end {
        let Some(copy) = kept[at].then(|| copied_message(&lines[at..end])).flatten() else {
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
    drop_signatures(lines, &mut kept);
    let mut lines: Vec<_> =
        lines.iter().zip(kept).map(|(line, kept)| if kept { line.text.trim_end() } else { "" }).collect();
    for (at, length) in prefixes {
        lines[at] = lines[at].get(..length).unwrap_or_default().trim_end();
    }
    Own { lines, ends_in_other_message }
}

/// Drops each "X wrote:". Returns where one brings in a message without quote marks, else the number of lines.
/// `prefixes` gets the line and length of any words that were typed in front of one.
fn drop_attributions(lines: &[Line], kept: &mut [bool], prefixes: &mut Vec<(usize, usize)>) -> usize {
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
            } else if !quote_awaits {
                end = first_dropped;
            }
        }
        quote_awaits = false;
    }
    end
}

/// How many lines at the start of `lines` are the title and headers of another message and, unless it is marked
/// as a quotation, that message.
fn copied_message(lines: &[Line]) -> Option<usize> {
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
    if is_marked {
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

fn drop_signatures(lines: &[Line], kept: &mut [bool]) {
    let mut at = 0;
    // A signature reaches no further than the run of the writer's lines that it is in.
    for run in kept.chunk_by_mut(|a, b| a == b) {
        let lines = &lines[at..at + run.len()];
        at += run.len();
        let mut line = if run[0] { 0 } else { run.len() };
        while line < run.len() {
            let length = signature::length(&lines[line..]);
            run[line..line + length.unwrap_or(0)].fill(false);
            line += length.unwrap_or(1);
        }
    }
}
