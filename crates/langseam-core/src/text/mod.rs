//! From text to tokens, and from a word to the key that it is learnt under.
//!
//! Text is first cut at ASCII white space into chunks. Everything here is a pure function of one chunk, so
//! the tagger does the work once for each distinct chunk.

mod entity;
mod key;
pub mod links;
mod machine;
mod marks;
mod script;
mod shape;
mod split;
#[cfg(test)]
mod tests;
mod unspaced;
mod word;

pub(crate) use key::{Folding, key, offset_in_word};
pub(crate) use script::{Script, script};
pub(crate) use split::{role, split};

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

/// Whether a character closes a sentence.
pub(crate) fn is_stop(c: char) -> bool {
    shape::is_stop(shape::class(c))
}

/// Whether a key is laughter or a drawn-out sound, such as `hahaha`, `jajaja`, `wkwkwk` or `hmm`, which says
/// nothing of its language.
pub(crate) fn is_laughter(key: &str) -> bool {
    let (mut letters, mut distinct, mut length) = (['\0'; 4], 0, 0);
    for c in key.chars() {
        length += 1;
        if !letters.contains(&c) {
            let Some(free) = letters.get_mut(distinct) else { return false };
            (*free, distinct) = (c, distinct + 1);
        }
    }
    let has = |sounds: &str| letters.iter().any(|&letter| sounds.contains(letter));
    match distinct {
        ..=2 => length >= 4 && has("hjxхه") || length >= 6 || key.starts_with("wkw") || key == "hmm",
        3 => length >= 7 && has("hjwх"),
        _ => length >= 10 && has("hjwх"),
    }
}
