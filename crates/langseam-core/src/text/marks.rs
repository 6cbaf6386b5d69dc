//! Punctuation, emoji and emoticons.

use super::Role;
use super::shape::{SYMBOL, Shape, cell, is_alphanumeric, is_stop, run};

/// The longest emoticon or `:shortcode:`, in characters. It bounds the look-ahead.
const LONGEST_EMOTICON: usize = 40;

/// The length and role of the run of punctuation or symbols at cell `at`.
pub(super) fn read(shape: &Shape, at: usize) -> (usize, Role) {
    let cells = &shape.cells[at..];
    match cells[0] {
        first if is_stop(first) => (run(cells, is_stop), Role::Stop),
        // Joiners are invisible, so a family or a flag is a run of symbols like any other.
        SYMBOL => (run(cells, |cell| cell == SYMBOL), Role::Other),
        first if first.is_ascii() => (run(cells, |cell| cell == first), Role::Punctuation),
        _ => {
            let same = |&next: &usize| shape.text(next..next + 1) == shape.text(at..at + 1);
            ((at..shape.cells.len()).take_while(same).count(), Role::Punctuation)
        }
    }
}

/// The length of the emoticon at the start of `cells`. `attached` says that a letter or digit comes just
/// before.
pub(super) fn emoticon(cells: &[u8], attached: bool) -> Option<usize> {
    let near = &cells[..cells.len().min(LONGEST_EMOTICON)];
    let repeated = |at: usize| at + run(&near[at..], |cell| cell == near[at]);
    let is_mouth = |cell: &u8| b")(][dpo/\\|*3svx$@".contains(cell);
    let shortcode = || {
        let name = run(&near[1..], |cell| cell.is_ascii_alphanumeric() || cell == b'_');
        (!attached && name > 2 && cell(near, name + 1) == b':').then_some(name + 2)
    };
    let length = match near {
        [b':', b'a'..=b'z', ..] if shortcode().is_some() => shortcode()?,
        [b':' | b';' | b'=', b'-' | b'\'' | b'^', mouth, ..] if is_mouth(mouth) => repeated(2),
        [b':' | b';' | b'=', mouth, ..] if is_mouth(mouth) => repeated(1),
        [b'x', b'd', ..] | [b'<', b'3', ..] | [b'^', b'^', ..] => repeated(1),
        [b'<', b'/', b'3', ..] | [b'\\', b'o', b'/', ..] | [b'^', b'-', b'^', ..] => 3,
        [left, b'_' | b'.', ..] if b"^-*;><@=+otux".contains(left) => {
            let right = repeated(1);
            let pair = [*left, cell(near, right)];
            (pair[0] == pair[1] || &pair == b"><").then_some(right + 1)?
        }
        _ => return None,
    };
    (!is_alphanumeric(cell(cells, length))).then_some(length)
}
