//! Tokens meant for machines: links, addresses, mentions, hashtags, paths, base64 and code.

use super::links::{FILE_TYPES, GENERIC_DOMAINS, OTHER_DOMAINS};
use super::shape::{LETTER, SPACED, UNSPACED, cell, is_alphanumeric, is_letter, listed, run};
use super::word::{is_base64, is_inclusive_ending};

/// The shortest run of base64 that is known without padding. Shorter ones would take `ta3/m3a/3la`.
const SHORTEST_BASE64: usize = 20;

/// Finds such tokens in one chunk.
///
/// A name or path that proves to be ordinary words is not looked at again for each of them, which keeps the
/// work linear. The fields say how many cells are left in the chunk where looking is next worth it.
pub(super) struct Machine {
    next_name: usize,
    next_path: usize,
}

impl Default for Machine {
    fn default() -> Self {
        Self { next_name: usize::MAX, next_path: usize::MAX }
    }
}

impl Machine {
    /// The length of the token at the start of `cells`, which are the rest of the chunk. `attached` says
    /// that a letter or digit comes just before.
    pub(super) fn token(&mut self, cells: &[u8], attached: bool) -> Option<usize> {
        prefixed(cells).or_else(|| self.path(cells, attached)).or_else(|| self.name(cells))
    }

    fn path(&mut self, cells: &[u8], attached: bool) -> Option<usize> {
        let rooted = !attached
            && matches!(cells, [b'/' | b'\\', ..] | [b'.' | b'~', b'/', ..] | [b'.', b'.', b'/', ..]);
        if cells.len() > self.next_path || !rooted && !is_alphanumeric(cells[0]) && cells[0] != b'+' {
            return None;
        }
        let whole = run(cells, |cell| is_alphanumeric(cell) || b"/\\._-+~".contains(&cell));
        self.next_path = cells.len() - whole;
        let path = trimmed(&cells[..whole]);
        let steps = path.split(|&cell| cell == b'/' || cell == b'\\').count();
        let address = cell(cells, whole) == b'@';
        let file = steps > 1 && (has_known_ending(path) || path.contains(&b'_'));
        if !address && (file || rooted && (steps > 2 || steps > 1 && matches!(cells[0], b'.' | b'~'))) {
            return Some(tail(cells, path.len(), b"<>\",;"));
        }
        let padding = run(&cells[whole..], |cell| cell == b'=');
        let padded = matches!(padding, 1 | 2)
            && whole >= 6
            && (whole + padding).is_multiple_of(4)
            && !is_alphanumeric(cell(cells, whole + padding));
        let random = path.len() >= SHORTEST_BASE64 && is_base64(path);
        let base64 = !address && path.is_ascii() && !path.contains(&b'.') && (padded || random);
        base64.then(|| if padded { whole + padding } else { path.len() })
    }

    fn name(&mut self, cells: &[u8]) -> Option<usize> {
        let first = run(&cells[..cells.len().min(3)], |cell| cell == b'_');
        if cells.len() > self.next_name || !is_alphanumeric(cell(cells, first)) {
            return None;
        }
        let whole = name_length(cells);
        self.next_name = cells.len() - whole;
        let name = trimmed(&cells[..whole]);
        let after = &cells[name.len()..];
        if cell(cells, whole) == b'@' {
            let host = trimmed(&cells[whole + 1..][..name_length(&cells[whole + 1..])]);
            if host.len() > 2 {
                return Some(whole + 1 + host.len());
            }
        }
        let domain = || name.rsplit(|&cell| cell == b'.').next().filter(|last| last.len() < name.len());
        let has_path = matches!(after, [b'/', ..] | [b':', b'0'..=b'9', b'0'..=b'9', ..]);
        if has_known_ending(name)
            || has_path
                && domain().is_some_and(|last| {
                    matches!(last.len(), 2..=6) && last.iter().all(u8::is_ascii_lowercase)
                })
        {
            let more = has_path || matches!(after, [b'?' | b'#', next, ..] if is_alphanumeric(*next));
            return Some(if more { link(cells, name.len()) } else { name.len() });
        }
        let snake_case =
            (first + 1..name.len()).any(|at| name[at] == b'_' && !is_inclusive_ending(&name[at..]));
        let dunder = first == 2 && after.starts_with(b"__");
        let code = match after {
            [b'=', b'=', next, ..] | [b'=', next, ..] | [b':', b':', next, ..] if is_alphanumeric(*next) => {
                true
            }
            [b'=', b'"' | b'\'', ..] | [b'(', b')' | b'"', ..] => true,
            [b'+' | b'-' | b'*' | b'!', b'=', next, ..] if is_alphanumeric(*next) => true,
            [b'(', ..] if cells.ends_with(b");") => true,
            [b'(' | b'[', ..] => snake_case || domain().is_some(),
            _ => false,
        };
        if code {
            Some(tail(cells, name.len(), b""))
        } else {
            (snake_case || dunder).then(|| name.len() + run(after, |cell| cell == b'_'))
        }
    }
}

/// The tokens that announce themselves: `https://`, `www.`, `C:\`, `@name`, `#tag`, `&name;`, `</p>`.
fn prefixed(cells: &[u8]) -> Option<usize> {
    let near = &cells[..cells.len().min(16)];
    let word = |from: usize| from + run(&near[from..], |cell| cell.is_ascii_alphanumeric());
    match cells {
        [b'@' | b'#', UNSPACED, ..] => Some(1 + run(&cells[1..], |cell| cell == UNSPACED)),
        [b'@', next, ..] if is_alphanumeric(*next) || *next == b'_' => {
            let whole = 1 + name_length(&cells[1..]);
            Some(whole - cells[..whole].iter().rev().take_while(|cell| b".-+%'".contains(cell)).count())
        }
        [b'#', next, ..] if is_alphanumeric(*next) => {
            Some(1 + run(&cells[1..], |cell| is_alphanumeric(cell) || cell == b'_'))
        }
        [b'&', b'a'..=b'z' | b'#', ..] => (cell(cells, word(2)) == b';').then(|| word(2) + 1),
        [b'<', b'/', b'a'..=b'z', ..] => (cell(cells, word(2)) == b'>').then(|| word(2) + 1),
        [b'<', b'a'..=b'z', ..] => cells[word(1)..].starts_with(b"/>").then(|| word(1) + 2),
        [b'w', b'w', b'w', b'.', next, ..] if is_alphanumeric(*next) => Some(link(cells, 5)),
        [b'a'..=b'z', b':', b'\\', next, ..] if is_alphanumeric(*next) => Some(link(cells, 4)),
        [b'a'..=b'z', ..] => {
            let (scheme, rest) = cells.split_at(word(0));
            let opaque =
                cell(rest, 0) == b':' && is_alphanumeric(cell(rest, 1)) && listed("mailto doi urn", scheme);
            (opaque || rest.starts_with(b"://")).then(|| link(cells, scheme.len() + 2))
        }
        _ => None,
    }
}

/// The length of the host, user name or identifier at the start of `cells`. An ellipsis ends it.
fn name_length(cells: &[u8]) -> usize {
    let belongs = |at: &usize| match cells[*at] {
        b'.' => cell(cells, at + 1) != b'.',
        cell => is_alphanumeric(cell) || b"_-+%'".contains(&cell),
    };
    (0..cells.len()).take_while(belongs).count()
}

/// Without the punctuation at its end.
fn trimmed(cells: &[u8]) -> &[u8] {
    &cells[..cells.iter().rposition(|&cell| is_alphanumeric(cell)).map_or(0, |last| last + 1)]
}

fn has_known_ending(name: &[u8]) -> bool {
    // Some languages hang an ending on a host: `example.com'da`.
    let labels = name.split(|&cell| cell == b'.').skip(1);
    let labels = labels.map(|label| &label[..run(label, |cell| cell != b'\'')]);
    let before_dot = name.windows(2).any(|pair| is_alphanumeric(pair[0]) && pair[1] == b'.');
    before_dot
        && !name.windows(2).any(|pair| pair == b"..")
        && name.iter().copied().any(is_letter)
        && (labels.clone().any(|label| listed(GENERIC_DOMAINS, label))
            || labels.last().is_some_and(|last| listed(OTHER_DOMAINS, last) || listed(FILE_TYPES, last)))
}

fn link(cells: &[u8], known: usize) -> usize {
    tail(cells, known, b"<>\"")
}

/// Where a link, path or piece of code ends, given its first `known` cells: before any of `ends`, a bracket
/// that it did not open, or the sentence's own punctuation.
fn tail(cells: &[u8], known: usize, ends: &[u8]) -> usize {
    let (mut end, mut depth) = (known, 0_usize);
    for (at, &cell) in cells.iter().enumerate().skip(known) {
        match cell {
            _ if ends.contains(&cell) => break,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth == 0 => break,
            b')' | b']' | b'}' => (depth, end) = (depth - 1, at + 1),
            b'"' if cells.get(known + 1) == Some(&cell) => end = at + 1,
            b'.' | b',' | b';' | b':' | b'!' | b'?' | b'\'' | b'"' | b'*' => {}
            // Chinese runs straight on after a link, but can also be a step of its path.
            UNSPACED if matches!(cells[at - 1], b'/' | b'\\' | b'=' | UNSPACED) => end = at + 1,
            b'!'..=b'~' | LETTER | SPACED => end = at + 1,
            _ => break,
        }
    }
    end
}
