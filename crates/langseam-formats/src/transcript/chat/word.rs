//! One word of a main tier, such as `(be)cause`, `ice+cream@s:eng` or `perro@s$n`.

use std::borrow::Cow;
use std::ops::Range;

/// Signs of prosody and of conversation analysis, which stand inside words and are no part of their spelling.
const SIGNS: &str = "⁑↑↓↻≠∙∾⤆⤇Ἡ⁇§⁎°∆∇∬∮▁▔◉☺♋Ϋ⌈⌉⌊⌋ˈˌ";

/// The only languages whose words may hold a digit, as a tone or to tell homonyms apart (the validator's E220).
const WITH_DIGITS: &[&str] = &["cym", "hak", "min", "nan", "tha", "vie", "yue", "zho"];
/// The only languages whose words may hold the prefix marker `#` (E763).
const WITH_PREFIX_MARKER: &[&str] = &["ara", "heb"];

pub(super) struct Word<'a> {
    body: &'a str,
    /// Where the language mark stands in it, and the mark's codes, which are empty for a bare `@s`.
    pub mark: Option<(Range<usize>, &'a str)>,
    /// Where a mark belongs. A word takes only one `@`, so there is no place beside another marker.
    pub mark_at: Option<usize>,
}

impl<'a> Word<'a> {
    pub fn parse(text: &'a str) -> Self {
        if !text.bytes().any(|byte| matches!(byte, b'$' | b'@')) {
            return Self { body: text, mark: None, mark_at: Some(text.len()) };
        }
        let end = text.find('$').unwrap_or(text.len());
        let body = &text[..text[..end].find('@').unwrap_or(end)];
        let mark = text[..end].match_indices("@s").find_map(|(at, _)| {
            let rest = &text[at + 2..end];
            let length = match rest.strip_prefix(':') {
                Some(codes) => {
                    1 + codes
                        .bytes()
                        .take_while(|byte| byte.is_ascii_alphabetic() || b"+&".contains(byte))
                        .count()
                }
                // `@si` is singing and `@sl` signing.
                None if rest.starts_with(char::is_alphanumeric) => return None,
                None => 0,
            };
            Some((at..at + 2 + length, rest[..length].trim_start_matches(':')))
        });
        let mark_at = (mark.is_some() || !text.contains('@')).then_some(end);
        Self { body, mark, mark_at }
    }

    /// Whether it is a filler, a fragment or a nonword. These are no tokens, but CHAT gives them a language.
    pub fn is_disfluency(&self) -> bool {
        matches!(self.body.as_bytes(), [b'&', b'-' | b'+' | b'~', _, ..])
    }

    /// The languages in which it is valid, if there are some in which it is not.
    pub fn valid_languages(&self) -> Option<&'static [&'static str]> {
        if !self.body.bytes().any(|byte| byte == b'#' || byte.is_ascii_digit()) {
            None
        } else if self.body.contains('#') {
            Some(WITH_PREFIX_MARKER)
        } else {
            self.without_signs().contains(|c: char| c.is_ascii_digit()).then_some(WITH_DIGITS)
        }
    }

    /// Its spelling; `None` for a filler, fragment, event, pause, omitted word or untranscribed speech.
    pub fn form(&self) -> Option<Cow<'a, str>> {
        let form = self.without_signs();
        let is_pause = self.body.starts_with('(') && !form.contains(char::is_alphabetic);
        let untranscribed =
            ["xxx", "yyy", "www", "xx", "yy"].iter().any(|sign| form.eq_ignore_ascii_case(sign));
        let is_word = form.contains(char::is_alphanumeric) && !form.starts_with(['&', '0']);
        (is_word && !is_pause && !untranscribed).then_some(form)
    }

    fn without_signs(&self) -> Cow<'a, str> {
        if self.body.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return self.body.into();
        }
        let mut form = String::with_capacity(self.body.len());
        // Between two `↫` stands a stutter.
        for part in self.body.split('↫').step_by(2) {
            let mut overlap = false;
            for c in part.chars() {
                // The digit after an overlap sign numbers it.
                let numbers = std::mem::replace(&mut overlap, ('⌈'..='⌋').contains(&c)) && c.is_ascii_digit();
                match c {
                    '+' | '_' => form.push('-'),
                    '(' | ')' | ':' | '^' | '~' => {}
                    _ if numbers || c.is_control() || !c.is_ascii() && SIGNS.contains(c) => {}
                    _ => form.push(c),
                }
            }
        }
        form.into()
    }
}
