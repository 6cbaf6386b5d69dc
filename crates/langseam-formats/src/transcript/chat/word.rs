//! One word of a main tier, such as `(be)cause`, `ice+cream@s:eng` or `perro@s$n`.

use std::borrow::Cow;
use std::ops::Range;

/// Signs of prosody and of conversation analysis, which stand inside words and are no part of their spelling.
const SIGNS: &str = "⁑↑↓↻≠∙∾⤆⤇Ἡ⁇§⁎°∆∇∬∮▁▔◉☺♋Ϋ⌈⌉⌊⌋ˈˌ";

pub(super) struct Word<'a> {
    body: &'a str,
    /// Where the language mark stands in it, and what follows the mark's `@s`.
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
            Some((at..at + 2 + length, &rest[..length]))
        });
        let other_markers = text.matches('@').count() - usize::from(mark.is_some());
        Self { body, mark, mark_at: (other_markers == 0).then_some(end) }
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
