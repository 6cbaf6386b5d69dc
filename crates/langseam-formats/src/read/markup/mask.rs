//! Copies a source with its markup blanked out, character for character.

use std::iter::repeat_n;
use std::ops::Range;

use crate::read::extract::Extract;
use crate::speech::Turn;

/// What takes the place of markup inside a word. It is invisible, and no part of the word's key.
const WORD_JOINER: char = '\u{2060}';

/// What markup does to the text on either side of it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    /// Nothing: a word may go on.
    #[default]
    None,
    Space,
    /// It ends the sentence.
    Line,
}

pub(super) struct Mask<'a> {
    pub source: &'a str,
    extract: Extract,
    /// How much of the source has been copied or blanked, and what the markup since then amounts to.
    done: usize,
    gap: Gap,
    /// Whether the last word goes on in the next text, whatever white space comes first.
    continues: bool,
}

impl<'a> Mask<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut extract = Extract::default();
        extract.is_blanked = true;
        extract.text.reserve(source.len());
        Self { source, extract, done: 0, gap: Gap::None, continues: false }
    }

    pub fn turn(&mut self) -> &mut Turn {
        &mut self.extract.turn
    }

    pub fn separate(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// Joins the halves of a word that a line's end divides, without its hyphen.
    pub fn continue_word(&mut self) {
        let text = &mut self.extract.text;
        if text.ends_with(['-', '¬', '⸗']) {
            text.pop();
            text.push(WORD_JOINER);
        }
        self.continues = true;
    }

    /// Copies a range of the source that is text, and blanks what came before it. Its line ends become spaces.
    pub fn keep(&mut self, range: Range<usize>) {
        let start = range.start.max(self.done);
        let Some(text) = self.source.get(start..range.end) else { return };
        let (after_space, words) = (text.trim_ascii_start(), text.trim_ascii());
        if after_space.len() < text.len() {
            self.separate(Gap::Space);
        }
        if words.is_empty() {
            return;
        }
        let start = range.end - after_space.len();
        self.blank(start, words);
        for (index, line) in words.split(['\n', '\r']).enumerate() {
            self.extract.push(if index > 0 { " " } else { "" });
            self.extract.push(line);
        }
        self.done = start + words.len();
        self.gap = if self.done < range.end { Gap::Space } else { Gap::None };
    }

    /// Blanks the source up to `end`, where the text `next` starts.
    fn blank(&mut self, end: usize, next: &str) {
        let (count, text) = (self.source[self.done..end].chars().count(), &mut self.extract.text);
        let continues = std::mem::take(&mut self.continues) && self.gap != Gap::Line;
        if continues || self.gap == Gap::None && is_one_word(text, next) {
            text.extend(repeat_n(WORD_JOINER, count));
        } else if count > 0 {
            text.extend(repeat_n(' ', count - 1));
            text.push(if self.gap == Gap::Line && self.done > 0 { '\n' } else { ' ' });
        }
    }

    pub fn finish(mut self) -> Extract {
        self.gap = Gap::Space;
        self.continues = false;
        self.blank(self.source.len(), "");
        self.extract
    }
}

/// Whether two texts with only inline markup between them meet inside a word.
fn is_one_word(before: &str, after: &str) -> bool {
    // A character reference may be a letter.
    let belongs =
        |c: char| c.is_alphabetic() || matches!(c, '\'' | '’' | '-' | '&' | ';' | '\u{300}'..='\u{36f}');
    // The links of a menu often touch, and only their style parts them.
    let starts_anew = before.ends_with(char::is_lowercase) && after.starts_with(char::is_uppercase);
    before.ends_with(belongs) && after.starts_with(belongs) && !starts_anew
}
