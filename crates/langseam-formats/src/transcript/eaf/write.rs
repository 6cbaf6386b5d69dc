//! Adds a word tier and a language tier under each chosen tier.

use std::borrow::Cow;

use langseam_core::{Language, Message, Setting, Token, message};

use super::{Chosen, ID_PREFIX, LANGUAGES_TYPE, Places, WORDS_TYPE};
use crate::lines::line_end;
use crate::transcript::mixture::mixture;
use crate::transcript::original::Copy;
use crate::{Renderer, visible};

/// Each of our types, with its constraint and what that means.
const TYPES: [[&str; 3]; 2] = [
    [WORDS_TYPE, "Symbolic_Subdivision", "Ordered parts of a parent annotation"],
    [LANGUAGES_TYPE, "Symbolic_Association", "One value for a parent annotation"],
];

/// Returns whether any tier kept what an earlier run put under it, which its owner may have corrected.
pub(in crate::transcript) fn write(
    copy: &mut Copy<'_>,
    places: &Places,
    tokens: &[Token<'_>],
    renderer: &Renderer,
) -> Result<bool, Message> {
    let (kept, written): (Vec<_>, Vec<_>) =
        places.tiers.iter().partition(|tier| !tier.ours.is_empty() && !renderer.replace);
    if let Some(name) = written.iter().find_map(|tier| tier.dependant.as_ref()) {
        return Err(message![
            format!("the tier `{name}` hangs under the words that "),
            Setting::Replace,
            " would remove; delete it first, or leave ",
            Setting::Replace,
            " out"
        ]);
    }
    let (mut xml, mut edits) = (Xml { text: String::new(), line_end: line_end(copy.source) }, Vec::new());
    let mut ids =
        (1_u64..).map(|number| format!("{ID_PREFIX}{number}")).filter(|id| !places.ids.contains(id));
    let mut names = places.tier_names.clone();
    for (name, source) in written.iter().flat_map(|tier| &tier.ours) {
        names.remove(name);
        edits.push((source.clone(), String::new()));
    }
    for tier in &written {
        let [words, languages] = ["words", "languages"].map(|part| {
            let numbered = (2_u64..).map(|number| format!("{}-{part}-{number}", tier.name));
            let mut choices = std::iter::once(format!("{}-{part}", tier.name)).chain(numbered);
            choices.find(|name| names.insert(name.clone())).expect("the choices have no end")
        });
        let mut word_ids = Vec::new();
        xml.open_tier(tier, &words, WORDS_TYPE, &tier.name);
        for (utterance, own) in &tier.utterances {
            let first = word_ids.len();
            for (at, id) in
                own.clone().filter(|&at| tokens[at].text.contains(char::is_alphanumeric)).zip(&mut ids)
            {
                let previous = word_ids[first..].last().map(|(_, id): &(_, String)| id.as_str());
                xml.annotation(&id, utterance, previous, tokens[at].text);
                word_ids.push((at, id));
            }
        }
        xml.line(1, &["</TIER>"]);
        xml.open_tier(tier, &languages, LANGUAGES_TYPE, &words);
        for ((at, word), id) in word_ids.iter().zip(&mut ids) {
            xml.annotation(&id, word, None, &label(&tokens[*at]));
        }
        xml.line(1, &["</TIER>"]);
    }
    if !written.is_empty() {
        edits.push((places.tiers_end..places.tiers_end, std::mem::take(&mut xml.text)));
        for [name, constraint, _] in TYPES.into_iter().filter(|[name, ..]| !places.type_names.contains(*name))
        {
            let fixed = "\" GRAPHIC_REFERENCES=\"false\" TIME_ALIGNABLE=\"false\"/>";
            xml.line(
                1,
                &["<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID=\"", name, "\" CONSTRAINTS=\"", constraint, fixed],
            );
        }
        edits.push((places.types_end..places.types_end, std::mem::take(&mut xml.text)));
        for [_, name, meaning] in TYPES.into_iter().filter(|[_, name, _]| !places.constraints.contains(*name))
        {
            xml.line(1, &["<CONSTRAINT DESCRIPTION=\"", meaning, "\" STEREOTYPE=\"", name, "\"/>"]);
        }
        edits.push((places.constraints_end..places.constraints_end, xml.text));
    }
    copy.edit(edits);
    Ok(!kept.is_empty())
}

fn label<'a>(token: &Token<'a>) -> Cow<'a, str> {
    match mixture(token) {
        Some([stem, affix]) => format!("{stem}+{affix}").into(),
        None => token.language.map_or("other", Language::code).into(),
    }
}

/// Elements, each line with its line end before it, indented as ELAN does.
struct Xml<'a> {
    text: String,
    line_end: &'a str,
}

impl Xml<'_> {
    fn line(&mut self, depth: usize, parts: &[&str]) {
        self.text.push_str(self.line_end);
        self.text.extend(std::iter::repeat_n("    ", depth).chain(parts.iter().copied()));
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.text.extend([" ", name, "=\""]);
        // A parser turns white space in an attribute into spaces, unless it is written as a number.
        for c in escaped(value).chars() {
            match c {
                '\t' | '\n' | '\r' => self.text.push_str(&format!("&#{};", u32::from(c))),
                c => self.text.push(c),
            }
        }
        self.text.push('"');
    }

    fn open_tier(&mut self, chosen: &Chosen, name: &str, kind: &str, parent: &str) {
        self.line(1, &["<TIER ANNOTATOR=\"langseam\""]);
        self.attribute("LINGUISTIC_TYPE_REF", kind);
        self.attribute("PARENT_REF", parent);
        if !chosen.participant.is_empty() {
            self.attribute("PARTICIPANT", &chosen.participant);
        }
        self.attribute("TIER_ID", name);
        self.text.push('>');
    }

    fn annotation(&mut self, id: &str, parent: &str, previous: Option<&str>, value: &str) {
        self.line(2, &["<ANNOTATION>"]);
        self.line(3, &["<REF_ANNOTATION ANNOTATION_ID=\"", id, "\""]);
        self.attribute("ANNOTATION_REF", parent);
        previous.into_iter().for_each(|id| self.attribute("PREVIOUS_ANNOTATION", id));
        self.text.push('>');
        self.line(4, &["<ANNOTATION_VALUE>", &escaped(&visible(value)), "</ANNOTATION_VALUE>"]);
        self.line(3, &["</REF_ANNOTATION>"]);
        self.line(2, &["</ANNOTATION>"]);
    }
}

fn escaped(text: &str) -> Cow<'_, str> {
    quick_xml::escape::escape(text)
}
