//! What holds for a whole transcript: its languages, and whether it has language marks.

use std::ops::Range;

use langseam_core::code::same_language;
use langseam_core::{Message, Setting, message};

use super::tier::{Tier, tiers};
use super::utterance::{self, LONGEST_CODES};
use crate::Error;
use crate::limits::MAX_UTTERANCE_BYTES;
use crate::lines::invalid_at;

/// The header by which our output says that a program marked it.
pub(super) const OUR_COMMENT: &str =
    "@Comment:\tThe languages were marked by a program, langseam, and may be wrong.";

/// The most codes in `@Languages`. Real transcripts have under ten.
const MAX_LANGUAGES: usize = 256;

/// The places are byte offsets of the source.
#[derive(Debug, Default)]
pub(super) struct Header {
    /// The codes of `@Languages`, the default first.
    pub languages: Vec<String>,
    /// Where the last of them ends, if there is such a header.
    pub languages_end: Option<usize>,
    /// Where the line after `@Begin` starts.
    pub after_begin: usize,
    pub first_utterance: Option<usize>,
    /// The line of [`OUR_COMMENT`], from an earlier run.
    pub our_comment: Option<Range<usize>>,
    /// Whether any utterance has a language mark.
    pub is_marked: bool,
}

impl Header {
    /// Also checks that every line is a header or a tier.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut header = Self::default();
        for tier in tiers(text, 0) {
            header.take(text, &tier).map_err(|problem| invalid_at(text, tier.range.start, problem))?;
        }
        Ok(header)
    }

    fn take(&mut self, text: &str, tier: &Tier<'_>) -> Result<(), Message> {
        let (line, has_begun) = (&text[tier.range.clone()], self.first_utterance.is_some());
        match (line.as_bytes()[0], tier.content.clone()) {
            (b'*' | b'%', _) if line.len() > MAX_UTTERANCE_BYTES => {
                return Err(
                    format!("the tier is larger than {} MiB; split it", MAX_UTTERANCE_BYTES >> 20).into()
                );
            }
            (b'*', Some(content)) if !tier.name.contains(char::is_whitespace) => {
                self.first_utterance.get_or_insert(tier.range.start);
                self.is_marked = self.is_marked
                    || line.as_bytes().windows(2).any(|pair| matches!(pair, b"@s" | b"[-"))
                        && utterance::parse(text, content).is_ok_and(|utterance| !utterance.marks.is_empty());
            }
            (b'*', _) => return Err("the speaker has no colon; write, say, `*CHI:` and a tab".into()),
            _ if has_begun && (tier.is("@Begin") || tier.is("@Languages")) => {
                return Err("another transcript starts here; keep each in a file of its own".into());
            }
            (b'@', _) if has_begun => {}
            _ if tier.is("@Begin") || tier.is("@UTF8") => self.after_begin = tier.next,
            (_, Some(content)) if tier.is("@Languages") => {
                let list = text[content.clone()].trim_end_matches(is_gap);
                self.languages = codes(list).take(MAX_LANGUAGES + 1).collect();
                if self.languages.len() > MAX_LANGUAGES
                    || self.languages.iter().any(|code| code.len() > LONGEST_CODES)
                {
                    return Err(
                        "these are no language codes; write, say, `@Languages:`, a tab and `spa, eng`".into(),
                    );
                }
                self.languages_end = Some(content.start + list.len());
            }
            _ if line == OUR_COMMENT => self.our_comment = Some(tier.range.start..tier.next),
            (b'@' | b'%', _) => {}
            _ => {
                return Err(message![
                    "a line of CHAT starts with @, * or %, or with a tab where it continues the last; \
                     mend it, or name the file's real format with ",
                    Setting::From
                ]);
            }
        }
        Ok(())
    }

    /// The language of an utterance with this precode.
    pub fn language_of<'a>(&'a self, precode: Option<&'a str>) -> Option<&'a str> {
        precode.or(self.languages.first().map(String::as_str))
    }

    /// What a bare `@s` means in an utterance in `language`: the other of the first two languages.
    pub fn other_language(&self, language: &str) -> Option<&str> {
        match &self.languages[..] {
            [one, other, ..] | [other, one, ..] if one == language || same_language(one, language) => {
                Some(other)
            }
            _ => None,
        }
    }
}

fn is_gap(c: char) -> bool {
    c == ',' || c == ';' || c.is_whitespace()
}

fn codes(list: &str) -> impl Iterator<Item = String> {
    list.split(is_gap).filter(|code| !code.is_empty()).map(str::to_lowercase)
}

/// The codes of `@Languages` in a transcript's first characters.
pub(crate) fn declared_languages(head: &str) -> Vec<String> {
    let list = tiers(head, 0).find(|tier| tier.is("@Languages")).and_then(|tier| tier.content);
    codes(list.map_or("", |list| &head[list])).collect()
}
