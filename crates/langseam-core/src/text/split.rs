//! Cuts a chunk into tokens, by trying each kind of token in turn.

use std::ops::Range;

use super::machine::Machine;
use super::shape::{self, Shape, UNSPACED};
use super::word::{self, TokenType};
use super::{Role, key, marks, unspaced};

/// The most letters in a word's key. Longer runs are data; a higher limit would let them into models.
pub(super) const LONGEST_WORD: usize = 100;

/// The most bytes in a ready-made token that are worth looking at; it only bounds the work on junk.
const LONGEST_FORM: usize = 1 << 22;

/// Reports each token of a chunk, in order, by its byte range.
#[inline]
pub(crate) fn split(chunk: &str, mut token: impl FnMut(Range<usize>, Role)) {
    let (word, mark) = match chunk.as_bytes() {
        [.., b','] => (&chunk[..chunk.len() - 1], Some(Role::Punctuation)),
        [.., b'.' | b'?' | b'!'] => (&chunk[..chunk.len() - 1], Some(Role::Stop)),
        _ => (chunk, None),
    };
    if !is_plain_word(word) {
        return split_by_shape(chunk, &mut token);
    }
    token(0..word.len(), Role::Word);
    if let Some(role) = mark {
        token(word.len()..chunk.len(), role);
    }
}

/// The fast path: nothing but common letters, and not the emoticon `xD`.
fn is_plain_word(text: &str) -> bool {
    (1..=LONGEST_WORD).contains(&text.len())
        && text.chars().all(shape::is_common_letter)
        && !matches!(text.as_bytes(), [b'x' | b'X', b'd' | b'D', ..])
}

pub(super) fn split_by_shape(chunk: &str, token: &mut dyn FnMut(Range<usize>, Role)) {
    let shape = Shape::of(chunk);
    walk(&shape, Role::Other, &mut |cells, role| token(shape.bytes(cells), role));
}

/// The role of a ready-made token, which is never split.
///
/// Whoever made the token took it for one thing, so a word with debris around it is a word, and so is a
/// short ordinal. A link or a long number anywhere in it makes it `Other`, which keeps those out of models.
pub(crate) fn role(form: &str) -> Role {
    if is_plain_word(form) {
        return Role::Word;
    }
    if form.len() > LONGEST_FORM {
        return Role::Other;
    }
    let shape = Shape::of(form);
    let (mut word, mut data, mut other, mut stop) = (false, false, false, false);
    walk(&shape, Role::Word, &mut |cells, role| match role {
        Role::Word => word = true,
        Role::Stop => stop = true,
        Role::Punctuation => {}
        Role::Other => {
            other = true;
            data |= shape.cells[cells].iter().filter(|&&cell| shape::is_alphanumeric(cell)).count() > 2;
        }
    });
    let digits = shape.cells.iter().filter(|cell| cell.is_ascii_digit()).count();
    if word && !data && digits <= word::MOST_DIGITS && !is_too_long(form) {
        Role::Word
    } else if word || other {
        Role::Other
    } else if stop {
        Role::Stop
    } else {
        Role::Punctuation
    }
}

/// Reports each token by its cells; `ordinal` is the role of `1st` and its like.
fn walk(shape: &Shape, ordinal: Role, report: &mut dyn FnMut(Range<usize>, Role)) {
    let mut token = |cells: Range<usize>, role| {
        let data = role == Role::Word && is_too_long(shape.text(cells.clone()));
        report(cells, if data { Role::Other } else { role });
    };
    let mut machine = Machine::default();
    let mut at = 0;
    while let rest @ [first, ..] = &shape.cells[at..] {
        let attached = at > 0 && shape::is_alphanumeric(shape.cells[at - 1]);
        let (length, role) = if *first == b' ' {
            at += 1;
            continue;
        } else if *first == UNSPACED {
            let end = at + shape::run(rest, |cell| cell == UNSPACED);
            unspaced::words(shape, at..end, |cells| token(cells, Role::Word));
            at = end;
            continue;
        } else if let Some(length) = machine.token(rest, attached).or_else(|| marks::emoticon(rest, attached))
        {
            (length, Role::Other)
        } else {
            match word::read(rest, attached) {
                Some((length, TokenType::Word)) => (length, Role::Word),
                Some((length, TokenType::Ordinal)) => (length, ordinal),
                Some((length, TokenType::Data)) => (length, Role::Other),
                None => marks::read(shape, at),
            }
        };
        token(at..at + length, role);
        at += length;
    }
}

fn is_too_long(word: &str) -> bool {
    // Folding turns two bytes into at most three characters, so short words need no key.
    word.len() > LONGEST_WORD / 2 && {
        let mut spelling = String::new();
        key(word, &mut spelling);
        spelling.chars().count() > LONGEST_WORD
    }
}
