//! From text to tokens, and from a word to the key that it is learnt under.
//!
//! Text is first cut at ASCII white space into chunks. Everything here is a pure function of one chunk, so
//! the tagger does the work once for each distinct chunk.

use std::ops::Range;

/// What a token is, as far as its characters tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Evidence for a language.
    Word,
    /// A number, link, address, mention, hashtag, emoji, emoticon, hash, id or piece of code.
    Other,
    /// A mark inside a sentence.
    Punctuation,
    /// A sentence's closing mark.
    Stop,
}

/// How a word uses capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    /// No capital, as in any script without case.
    Lower,
    /// A capital, and either a small letter too or no other letter: `Sofia`, `iPhone`, `I`.
    Title,
    /// Two or more letters, all capitals.
    Upper,
}

/// Reports each token of a chunk, in order, by its byte range.
pub(crate) fn split(chunk: &str, mut token: impl FnMut(Range<usize>, Role)) {
    token(0..chunk.len(), role(chunk));
}

/// The role of a ready-made token, which is never split.
pub(crate) fn role(form: &str) -> Role {
    if form.chars().any(char::is_alphabetic) {
        if form.starts_with(['@', '#']) || form.starts_with("http") { Role::Other } else { Role::Word }
    } else if form.chars().all(|c| ".?!".contains(c)) {
        Role::Stop
    } else if form.chars().all(|c| c.is_ascii_punctuation()) {
        Role::Punctuation
    } else {
        Role::Other
    }
}

/// Replaces `key` with the form that a word is learnt under, which is never empty.
pub(crate) fn key(word: &str, key: &mut String) -> Case {
    key.clear();
    for c in word.chars().flat_map(char::to_lowercase).filter(|&c| c != '\u{307}') {
        if key.chars().rev().take(2).filter(|&before| before == c).count() < 2 {
            key.push(c);
        }
    }
    match word.chars().filter(|c| c.is_uppercase()).count() {
        0 => Case::Lower,
        2.. if !word.chars().any(char::is_lowercase) => Case::Upper,
        _ => Case::Title,
    }
}

/// The byte offset in `word` that answers to the offset `at` in its key.
pub(crate) fn offset_in_word(word: &str, at: usize) -> usize {
    word.floor_char_boundary(at)
}
