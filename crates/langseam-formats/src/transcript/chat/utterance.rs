//! Splits a main tier into its tokens, and finds its language marks.

use std::borrow::Cow;
use std::ops::Range;

use super::word::Word;
use crate::Error;
use crate::limits::MAX_NESTING;
use crate::lines::invalid_at;

/// What joins an utterance to an earlier one. A precode follows these.
const LINKERS: [&str; 7] = ["+<", "++", "+^", "+\"", "+,", "+≈", "+≋"];
/// The codes of what `%mor` leaves out: retracings, false starts and excluded words.
const NOT_ANALYSED: [&str; 6] = ["/", "//", "///", "/-", "/?", "e"];
/// How much of a language mark is looked at. Its first codes tell its label, for each word that it governs.
pub(super) const LONGEST_CODES: usize = 32;
/// Stands on both sides of a time stamp.
const BULLET: char = '\u{15}';

#[derive(Default)]
pub(super) struct Utterance<'a> {
    pub precode: Option<&'a str>,
    /// Where a precode belongs. This and the other places are byte offsets of the transcript.
    pub precode_at: usize,
    pub items: Vec<Item<'a>>,
    /// What must go for it to have no language marks.
    pub marks: Vec<Range<usize>>,
}

/// A word, something in the place of one, or a punctuation mark.
#[derive(Default)]
pub(super) struct Item<'a> {
    /// `None` for what is no token, such as a filler.
    pub form: Option<Cow<'a, str>>,
    pub is_word: bool,
    /// Whether CHAT gives it a language: a word or a disfluency does, and an event or a pause does not.
    pub has_language: bool,
    /// The codes of the mark that governs it, which are empty for a bare `@s`.
    pub mark: Option<&'a str>,
    /// Where a mark belongs, if it may have one.
    pub mark_at: Option<usize>,
    /// The languages in which it is valid, if there are some in which it is not.
    pub valid_languages: Option<&'static [&'static str]>,
    /// For a word in `[: ...]`, the index of the item that it replaces.
    pub replaces: Option<usize>,
    /// How many words of `%mor` stand for it.
    pub analysed: usize,
}

/// What the codes in square brackets that come next apply to.
#[derive(Default)]
struct Scope {
    items: Range<usize>,
    /// Where the `<` and `>` of a group stand, unless a code that stays needs them.
    angles: Option<[usize; 2]>,
    is_marked: bool,
    is_left_out: bool,
}

struct Parser<'a> {
    text: &'a str,
    utterance: Utterance<'a>,
    scope: Scope,
}

/// Parses the main tier whose content is at `tier` of a transcript's `text`.
pub(super) fn parse(text: &str, tier: Range<usize>) -> Result<Utterance<'_>, Error> {
    let (text, mut at) = (&text[..tier.end], tier.start);
    let utterance = Utterance { items: Vec::with_capacity(tier.len() / 4), ..Utterance::default() };
    let mut parser = Parser { text, utterance, scope: Scope::default() };
    let (mut groups, mut precode_at) = (Vec::new(), None);
    while let Some(first) = text[at..].chars().next() {
        let (rest, count) = (&text[at..], parser.utterance.items.len());
        let length = length(rest, first).map_err(|problem| invalid_at(text, at, problem))?;
        let (part, range) = (&rest[..length], at..at + length);
        at += length;
        if first.is_whitespace() || first == '+' && LINKERS.contains(&part) {
            continue;
        }
        precode_at.get_or_insert(range.start);
        match first {
            '[' => parser.code(range),
            '<' if groups.len() == MAX_NESTING => {
                let problem = format!("groups are nested over {MAX_NESTING} deep; close each `<` with `>`");
                return Err(invalid_at(text, range.start, problem));
            }
            '<' => groups.push((count, range.start)),
            '>' => {
                let (item, open) = groups.pop().unzip();
                parser.move_scope(item.unwrap_or(count)..count, open.map(|open| [open, range.start]));
            }
            '+' | '.' | '?' | '!' | ',' | ';' | '„' | '‡' => {
                parser.push(Item { form: Some(part.into()), ..Item::default() });
            }
            _ if first == BULLET || ends_word(first) => {}
            _ => {
                let word = parser.word(range);
                parser.push(word);
            }
        }
    }
    parser.move_scope(0..0, None);
    Ok(Utterance { precode_at: precode_at.unwrap_or(tier.end), ..parser.utterance })
}

/// Whether a character can be no part of a word.
#[inline]
fn ends_word(c: char) -> bool {
    match c {
        '<' | '>' | '[' | ']' | ',' | ';' | '"' | BULLET => true,
        _ => c.is_whitespace() || !c.is_ascii() && "„‡“”‹›〔〕⇗↗→↘⇘∞≈≋≡".contains(c),
    }
}

/// The length of the part that `rest` starts with.
fn length(rest: &str, first: char) -> Result<usize, &'static str> {
    let closed = |close: char, problem| rest[1..].find(close).map(|at| at + 2).ok_or(problem);
    match first {
        '[' => closed(']', "a `[` is not closed; add its `]`"),
        BULLET => closed(BULLET, "a time bullet is not closed; mend or delete it"),
        '+' if rest.starts_with("+<") => Ok(2),
        '+' => Ok(rest.find(|c| !"+.?!/\",^≈≋".contains(c)).unwrap_or(rest.len())),
        '.' | '?' | '!' => Ok(1),
        _ if ends_word(first) => Ok(first.len_utf8()),
        _ => {
            let word = &rest[..rest.find(ends_word).unwrap_or(rest.len())];
            // Older transcripts have no space before the terminator.
            let bare = word.trim_end_matches(['.', '?', '!', '+', '/']);
            Ok(if bare.is_empty() { word.len() } else { bare.len() })
        }
    }
}

impl<'a> Parser<'a> {
    fn push(&mut self, item: Item<'a>) {
        let count = self.utterance.items.len();
        self.utterance.items.push(item);
        self.move_scope(count..count + 1, None);
    }

    fn move_scope(&mut self, items: Range<usize>, angles: Option<[usize; 2]>) {
        let old = std::mem::replace(&mut self.scope, Scope { items, angles, ..Scope::default() });
        // A group without a code is invalid, so one that has only a language code goes with it.
        self.utterance
            .marks
            .extend(old.angles.filter(|_| old.is_marked).into_iter().flatten().map(|at| at..at + 1));
    }

    fn word(&mut self, range: Range<usize>) -> Item<'a> {
        let word = Word::parse(&self.text[range.clone()]);
        self.utterance
            .marks
            .extend(word.mark.iter().map(|(mark, _)| range.start + mark.start..range.start + mark.end));
        let form = word.form();
        let has_language = form.is_some() || word.is_disfluency();
        Item {
            is_word: true,
            has_language,
            valid_languages: word.valid_languages().filter(|_| has_language),
            mark_at: word.mark_at.filter(|_| has_language || word.mark.is_some()).map(|at| range.start + at),
            mark: word.mark.map(|(_, codes)| codes),
            replaces: None,
            analysed: usize::from(form.is_some()),
            form,
        }
    }

    /// Takes in a code in square brackets.
    fn code(&mut self, range: Range<usize>) {
        let (text, items) = (self.text, self.scope.items.clone());
        let code = &text[range.start + 1..range.end - 1];
        if let Some(language) = code.strip_prefix('-').map(str::trim).filter(|rest| !rest.is_empty()) {
            self.utterance.precode = Some(language);
            return self
                .utterance
                .marks
                .push(range.start..range.end + usize::from(text[range.end..].starts_with(' ')));
        }
        if let Some(codes) = code.strip_prefix("@s").filter(|rest| rest.is_empty() || rest.starts_with(':')) {
            let codes = codes[..codes.floor_char_boundary(LONGEST_CODES)].trim_start_matches(':');
            if !std::mem::replace(&mut self.scope.is_marked, true) {
                self.utterance.items[items].iter_mut().for_each(|item| item.mark = item.mark.or(Some(codes)));
            }
            // A space that starts a line is what makes it a continuation.
            let spaced =
                text[..range.start].strip_suffix(' ').is_some_and(|rest| !rest.ends_with(['\n', '\r']));
            return self.utterance.marks.push(range.start - usize::from(spaced)..range.end);
        }
        self.scope.angles = None;
        if NOT_ANALYSED.contains(&code) && !std::mem::replace(&mut self.scope.is_left_out, true) {
            self.utterance.items[items].iter_mut().for_each(|item| item.analysed = 0);
        } else if let Some(words) = code.strip_prefix(':') {
            // `%mor` analyses the replacement instead of the word, except after `[::`.
            let replacement = words.trim_start_matches(':');
            let (mut at, mut count) = (range.end - 1 - replacement.len(), 0);
            for word in replacement.split_inclusive(char::is_whitespace) {
                let item = self.word(at..at + word.trim_end().len());
                (count, at) = (count + item.analysed, at + word.len());
                if item.has_language || item.mark.is_some() {
                    // Only a word that would read the same outside the brackets can take a new mark.
                    let is_plain = item.mark.is_some() || length(word, 'a') == Ok(word.trim_end().len());
                    let mark_at = item.mark_at.filter(|_| is_plain);
                    self.utterance.items.push(Item {
                        form: None,
                        analysed: 0,
                        mark_at,
                        replaces: items.clone().next_back(),
                        ..item
                    });
                }
            }
            if let [item] = &mut self.utterance.items[items]
                && !self.scope.is_left_out
                && !words.starts_with(':')
            {
                item.analysed = count;
            }
        }
    }
}
