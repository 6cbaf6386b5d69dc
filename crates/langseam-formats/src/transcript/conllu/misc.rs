//! The attributes of the MISC column that tell a word's language.

use langseam_core::Token;

use crate::code::is_code_or_und;
use crate::{marked_split, plain_code, short};

/// What a MISC cell says of the language.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stated<'a> {
    lang: Option<&'a str>,
    csid: Option<&'a str>,
    pub split: Option<&'a str>,
}

impl<'a> Stated<'a> {
    #[inline]
    pub fn of(misc: &'a str) -> Self {
        let mut stated = Self::default();
        attributes(misc).for_each(|attribute| _ = stated.take(attribute));
        stated
    }

    /// Takes in an attribute if it is one of these, and says so.
    #[inline]
    fn take(&mut self, attribute: &'a str) -> bool {
        let fields = [("Lang=", &mut self.lang), ("CSID=", &mut self.csid), ("CSPoint=", &mut self.split)];
        for (key, field) in fields {
            if attribute.as_bytes().get(..key.len()).is_some_and(|at| at.eq_ignore_ascii_case(key.as_bytes()))
            {
                *field = Some(&attribute[key.len()..]);
                return true;
            }
        }
        false
    }

    pub fn is_any(&self) -> bool {
        self.lang.or(self.csid).or(self.split).is_some()
    }

    /// The gold label, in any letter case. Treebanks put `qtd` or the affix's language in a mixed word's `Lang`.
    pub fn label(&self) -> Option<&'a str> {
        let classes =
            [("MIXED", "mixed"), ("LANG3", "foreign"), ("OTHER", "other"), ("AMBIGUOUS", "ambiguous")];
        let class =
            self.csid.and_then(|csid| classes.iter().find(|(name, _)| csid.eq_ignore_ascii_case(name)));
        class.map(|&(_, label)| label).or(self.lang).or(self.csid.filter(|csid| is_code_or_und(csid)))
    }
}

#[inline]
fn attributes(misc: &str) -> impl Iterator<Item = &str> {
    (misc != "_").then(|| short::split(misc, b'|')).into_iter().flatten()
}

/// The code that `Lang` wants for each language met so far, by its number.
#[derive(Default)]
pub(super) struct Labels(Vec<(usize, String)>);

impl Labels {
    fn code(&mut self, token: &Token<'_>) -> Option<&str> {
        let (language, number) = (token.language?, token.language?.number()?);
        let at = self.0.iter().position(|&(known, _)| known == number).unwrap_or_else(|| {
            self.0.push((number, plain_code(language.code())));
            self.0.len() - 1
        });
        Some(&self.0[at].1)
    }

    /// Appends a MISC cell with the token's label: in place of the one that it has, else at its end.
    pub fn put(&mut self, out: &mut String, misc: &str, token: &Token<'_>, is_part: bool) {
        let code = self.code(token);
        if let ("_", Some(code), None) = (misc, code, token.affix_language) {
            out.push_str("Lang=");
            return out.push_str(code);
        }
        let start = out.len();
        let mut add = |parts: [&str; 2]| {
            out.extend(parts);
            out.push('|');
        };
        // A treebank that gives every word a `CSID` still does afterwards.
        let has_csid = Stated::of(misc).csid.is_some();
        let ours = |add: &mut dyn FnMut([&str; 2])| {
            if code.is_some() && token.affix_language.is_some() {
                add(["CSID=", "MIXED"]);
                // The split is of the surface form, and a bar would end the attribute.
                if let Some(split) = marked_split(token).filter(|split| !is_part && !split.contains('|')) {
                    add(["CSPoint=", &split]);
                }
            } else if has_csid && (code.is_some() || token.language.is_none()) {
                add(["CSID=", &code.unwrap_or("other").to_ascii_uppercase()]);
            }
            code.into_iter().for_each(|code| add(["Lang=", code]));
        };
        let mut waiting = Some(ours);
        for attribute in attributes(misc) {
            if !Stated::default().take(attribute) {
                add([attribute, ""]);
            } else if let Some(ours) = waiting.take() {
                ours(&mut add);
            }
        }
        waiting.into_iter().for_each(|ours| ours(&mut add));
        out.truncate(start.max(out.len().saturating_sub(1)));
        if out.len() == start {
            out.push('_');
        }
    }
}
