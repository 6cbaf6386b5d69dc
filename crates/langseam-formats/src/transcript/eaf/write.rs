//! Adds a word tier and a language tier under each chosen tier.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::io;

use langseam_core::{Setting, message};

use super::speech::Speech;
use super::tiers::{LANGUAGES_TYPE, WORDS_TYPE};
use super::xml::Tier;
use crate::lines::line_end;
use crate::transcript::labels::{Label, Labels};
use crate::transcript::splicer::Splicer;
use crate::visible;

/// What the ids of our annotations start with. ELAN numbers its own `a1`, `a2`, ..., so its count stays true.
const ID_PREFIX: &str = "ls";

/// Each of our types, with its constraint and what that means.
const TYPES: [[&str; 3]; 2] = [
    [WORDS_TYPE, "Symbolic_Subdivision", "Ordered parts of a parent annotation"],
    [LANGUAGES_TYPE, "Symbolic_Association", "One value for a parent annotation"],
];

/// `wanted` are the names or types of the tiers that were read. Returns whether any tier kept what an earlier run
/// put under it, which its owner may have corrected.
pub(in crate::transcript) fn write(
    splicer: &mut Splicer<'_>,
    labels: &Labels,
    wanted: &[String],
    replace: bool,
) -> io::Result<bool> {
    let speech = Speech::parse(splicer.source(), wanted).map_err(io::Error::other)?;
    let file = &speech.file;
    let (mut written, mut removed, mut names) = (Vec::new(), Vec::new(), file.tier_names.clone());
    for &tier in &speech.chosen {
        let (ours, dependants) = earlier_tiers(&speech, tier);
        if !ours.is_empty() && !replace {
            continue;
        } else if let Some(&dependant) = dependants.first() {
            return Err(io::Error::other(message![
                format!("the tier `{}` hangs under the words that ", file.tiers[dependant].name),
                Setting::Replace,
                " would remove; delete it first, or leave ",
                Setting::Replace,
                " out"
            ]));
        }
        for &tier in &ours {
            names.remove(&file.tiers[tier].name);
            removed.push((file.tiers[tier].source.clone(), String::new()));
        }
        written.push(tier);
    }
    if written.is_empty() {
        return Ok(!speech.chosen.is_empty());
    }
    splicer.edit(&mut removed)?;

    // For each tier, its utterances, each with the number of its first token.
    let (mut utterances, mut count) = (HashMap::<_, Vec<_>>::new(), 0);
    for &utterance in &speech.utterances {
        utterances.entry(file.annotations[utterance].tier()).or_default().push((utterance, count));
        count += speech.tokens(utterance).1.len();
    }
    let taken = file.annotations.iter().filter_map(|one| file[one.id].strip_prefix(ID_PREFIX)?.parse().ok());
    let taken: HashSet<u64> = taken.collect();
    let mut ids = (1..).filter(|number| !taken.contains(number));
    let mut xml = Xml { line_end: line_end(splicer.source()), at: file.tiers_end, splicer };
    for number in &written {
        let tier = &file.tiers[*number];
        let [words, languages] = ["words", "languages"].map(|part| {
            let numbered = (2_u64..).map(|number| format!("{}-{part}-{number}", tier.name));
            let mut choices = std::iter::once(format!("{}-{part}", tier.name)).chain(numbered);
            choices.find(|name| names.insert(name.clone())).expect("the choices have no end")
        });
        let mut labelled = Vec::new();
        xml.open_tier(tier, &words, WORDS_TYPE, &tier.name)?;
        for &(utterance, first) in utterances.get(number).into_iter().flatten() {
            let ((value, tokens), mut previous) = (speech.tokens(utterance), None);
            let tokens = tokens.into_iter().map(|token| &value[token]).zip(labels.from(first));
            for ((form, label), id) in
                tokens.filter(|(form, _)| form.contains(char::is_alphanumeric)).zip(&mut ids)
            {
                xml.annotation(id, &file[file.annotations[utterance].id], previous.replace(id), form)?;
                labelled.push((id, label));
            }
        }
        xml.line(1, "</TIER>")?;
        xml.open_tier(tier, &languages, LANGUAGES_TYPE, &words)?;
        for ((word, label), id) in labelled.into_iter().zip(&mut ids) {
            xml.annotation(id, &format!("{ID_PREFIX}{word}"), None, &Label::tier_value(label))?;
        }
        xml.line(1, "</TIER>")?;
    }
    xml.at = file.types_end;
    for [name, constraint, _] in TYPES.into_iter().filter(|[name, ..]| !file.type_names.contains(*name)) {
        let fixed = r#"GRAPHIC_REFERENCES="false" TIME_ALIGNABLE="false""#;
        xml.line(
            1,
            &format!(r#"<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="{name}" CONSTRAINTS="{constraint}" {fixed}/>"#),
        )?;
    }
    xml.at = file.constraints_end;
    for [_, name, meaning] in TYPES.into_iter().filter(|[_, name, _]| !file.constraints.contains(*name)) {
        xml.line(1, &format!(r#"<CONSTRAINT DESCRIPTION="{meaning}" STEREOTYPE="{name}"/>"#))?;
    }
    Ok(written.len() < speech.chosen.len())
}

/// The tiers that an earlier run put under `tier`, and the tiers of someone else's that hang under those.
fn earlier_tiers(speech: &Speech, tier: usize) -> (Vec<usize>, Vec<usize>) {
    let (tiers, ancestors) = (&speech.file.tiers, &speech.ancestors);
    let is_our_words = |at: usize| tiers[at].kind == WORDS_TYPE && ancestors[at].first() == Some(&tier);
    (speech.below(tier))
        .filter(|&at| is_our_words(at) || ancestors[at].iter().any(|&above| is_our_words(above)))
        .partition(|&at| is_our_words(at) || tiers[at].kind == LANGUAGES_TYPE)
}

/// Inserts elements at one place of the source, each line with its line end before it, indented as ELAN does.
struct Xml<'a, 'b> {
    splicer: &'a mut Splicer<'b>,
    at: usize,
    line_end: &'b str,
}

impl Xml<'_, '_> {
    fn line(&mut self, depth: usize, line: &str) -> io::Result<()> {
        let out = self.splicer.cut(self.at..self.at)?;
        out.extend([self.line_end].into_iter().chain(std::iter::repeat_n("    ", depth)).chain([line]));
        Ok(())
    }

    /// A parser turns white space in an attribute into spaces, and parsers differ over the older encodings, so
    /// such characters are written as numbers.
    fn escaped(&self, text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        for c in quick_xml::escape::escape(text).chars() {
            if matches!(c, '\t' | '\n' | '\r') || !c.is_ascii() && !self.splicer.is_unicode() {
                _ = write!(escaped, "&#{};", u32::from(c));
            } else {
                escaped.push(c);
            }
        }
        escaped
    }

    /// An attribute with the space before it; nothing if its value is empty.
    fn attribute(&self, name: &str, value: &str) -> String {
        if value.is_empty() { String::new() } else { [" ", name, "=\"", &self.escaped(value), "\""].concat() }
    }

    fn open_tier(&mut self, speech: &Tier, name: &str, kind: &str, parent: &str) -> io::Result<()> {
        let values = [
            ("LINGUISTIC_TYPE_REF", kind),
            ("PARENT_REF", parent),
            ("PARTICIPANT", &speech.participant),
            ("TIER_ID", name),
        ];
        let attributes = values.map(|(name, value)| self.attribute(name, value)).concat();
        self.line(1, &format!(r#"<TIER ANNOTATOR="langseam"{attributes}>"#))
    }

    fn annotation(&mut self, id: u64, parent: &str, previous: Option<u64>, value: &str) -> io::Result<()> {
        let parent = self.attribute("ANNOTATION_REF", parent);
        let previous =
            previous.map(|id| format!(r#" PREVIOUS_ANNOTATION="{ID_PREFIX}{id}""#)).unwrap_or_default();
        self.line(2, "<ANNOTATION>")?;
        self.line(3, &format!(r#"<REF_ANNOTATION ANNOTATION_ID="{ID_PREFIX}{id}"{parent}{previous}>"#))?;
        self.line(
            4,
            &["<ANNOTATION_VALUE>", &self.escaped(&visible(value)), "</ANNOTATION_VALUE>"].concat(),
        )?;
        self.line(3, "</REF_ANNOTATION>")?;
        self.line(2, "</ANNOTATION>")
    }
}
