//! The attributes of the MISC column that tell a word's language.

use langseam_core::code::{is_code_or_und, plain_code, same_language};
use langseam_core::{Language, Token};

use crate::{marked_split, short};

/// What a MISC cell says of the language.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stated<'a> {
    misc: &'a str,
    pub lang: Option<&'a str>,
    csid: Option<&'a str>,
    pub split: Option<&'a str>,
}

impl<'a> Stated<'a> {
    #[inline]
    pub fn of(misc: &'a str) -> Self {
        let mut stated = Self { misc, ..Self::default() };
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

    /// The gold label of a word with these `features`, in any letter case. Treebanks put `qtd` or the affix's
    /// language in a mixed word's `Lang`.
    pub fn label(&self, features: &str) -> Option<&'a str> {
        let classes =
            [("MIXED", "mixed"), ("LANG3", "foreign"), ("OTHER", "other"), ("AMBIGUOUS", "ambiguous")];
        let class =
            self.csid.and_then(|csid| classes.iter().find(|(name, _)| csid.eq_ignore_ascii_case(name)));
        let label =
            class.map(|&(_, label)| label).or(self.lang).or(self.csid.filter(|csid| is_code_or_und(csid)));
        label.or_else(|| {
            attributes(features).find(|&feature| feature == "Foreign=Yes")?;
            Some(
                attributes(self.misc)
                    .find_map(|attribute| attribute.strip_prefix("OrigLang="))
                    .unwrap_or("foreign"),
            )
        })
    }
}

/// The parts of a MISC or FEATS cell.
#[inline]
pub(super) fn attributes(cell: &str) -> impl Iterator<Item = &str> {
    (cell != "_").then(|| short::split(cell, b'|')).into_iter().flatten()
}

/// The language that a token's `Lang` names. As in the code-switching treebanks, a mixed word's is that of its
/// affix, which its features describe.
pub(super) fn grammar<'a>(token: &Token<'a>) -> Option<Language<'a>> {
    let is_known = |language: &Language<'_>| language.number().is_some();
    token.language.filter(is_known).map(|stem| token.affix_language.filter(is_known).unwrap_or(stem))
}

/// How `Lang` spells the languages of some tokens.
pub(super) struct Codes(Vec<(Option<usize>, String)>);

impl Codes {
    /// The treebank's `own` language keeps its spelling. Any other has its two-letter code, if there is one.
    pub fn of(tokens: &[Token<'_>], own: Option<&str>) -> Self {
        let mut codes = Vec::new();
        for language in tokens.iter().filter_map(grammar) {
            if codes.iter().all(|(number, _)| *number != language.number()) {
                let code = own.filter(|own| same_language(own, language.code())).unwrap_or(language.code());
                codes.push((language.number(), plain_code(code)));
            }
        }
        Self(codes)
    }

    pub fn get(&self, token: &Token<'_>) -> Option<&str> {
        let wanted = grammar(token)?.number();
        self.0.iter().find(|(number, _)| *number == wanted).map(|(_, code)| code.as_str())
    }
}

/// A token's label, as it is written.
pub(super) struct Mark<'a> {
    pub token: &'a Token<'a>,
    pub code: Option<&'a str>,
    /// Whether the code may stand in `Lang`. If not, it stands in `CSID`.
    pub has_lang: bool,
}

impl Mark<'_> {
    /// Appends a MISC cell with the label: in place of the one that it has, else at its end.
    pub fn put(&self, out: &mut String, misc: &str, is_part: bool) {
        let Self { token, code, has_lang } = *self;
        if let ("_", Some(code), None, true) = (misc, code, token.affix_language, has_lang) {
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
            match code {
                Some(_) if token.affix_language.is_some() => {
                    add(["CSID=", "MIXED"]);
                    // The split is of the surface form, and a bar would end the attribute.
                    if let Some(split) = marked_split(token).filter(|split| !is_part && !split.contains('|'))
                    {
                        add(["CSPoint=", &split]);
                    }
                }
                Some(code) if has_csid || !has_lang => add(["CSID=", &code.to_ascii_uppercase()]),
                None if has_csid && token.language.is_none() => add(["CSID=", "OTHER"]),
                _ => {}
            }
            code.filter(|_| has_lang).into_iter().for_each(|code| add(["Lang=", code]));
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
