//! Writes a transcript with its languages marked.

use std::collections::BTreeSet;
use std::io;
use std::ops::Range;

use langseam_core::code::{find_label, is_code_or_und, long_code, plain_code};

use super::header::{Header, OUR_COMMENT};
use super::marking::{Marking, commonest};
use super::tier::tiers;
use super::utterance::{self, Utterance};
use crate::lines::line_end;
use crate::transcript::labels::Labels;
use crate::transcript::splicer::Splicer;

/// Returns whether the transcript kept marks of its own, and with them everything else.
pub(in crate::transcript) fn write(
    splicer: &mut Splicer<'_>,
    mut labels: Labels,
    replace: bool,
) -> io::Result<bool> {
    let source = splicer.source();
    let header = Header::parse(source).map_err(io::Error::other)?;
    if header.is_marked && !replace {
        return Ok(true);
    }
    let Some(first) = header.first_utterance.filter(|_| labels.has_languages()) else { return Ok(false) };
    // A language that the transcript declares keeps that spelling.
    labels.respell(|label| match find_label(&header.languages, &plain_code(label)) {
        Some(at) => header.languages[at].clone(),
        None => long_code(label).unwrap_or_else(|| plain_code(label)),
    });
    let commonest = || commonest(labels.from(0).flatten().map(|label| label.code), "");
    let default = header.language_of(None).or_else(commonest).unwrap_or_default();

    let (added, end) = (undeclared(source, &header, &labels, default)?.join(", "), line_end(source));
    let (at, languages) = match header.languages_end {
        Some(at) if added.is_empty() => (at, added),
        Some(at) => (at, format!("{}{added}", if header.languages.is_empty() { "\t" } else { ", " })),
        None => (header.after_begin, format!("@Languages:\t{added}{end}")),
    };
    let mut edits = vec![(at..at, languages), (first..first, [OUR_COMMENT, end].concat())];
    edits.extend(header.our_comment.clone().map(|line| (line, String::new())));
    splicer.edit(&mut edits)?;

    for_each_marking(source, &header, &labels, default, |utterance, marking| {
        edits.extend(utterance.marks.iter().map(|mark| (mark.clone(), gap(source, mark).to_owned())));
        if marking.language != default {
            edits.push((utterance.precode_at..utterance.precode_at, format!("[- {}] ", marking.language)));
        }
        edits.extend(marking.marks(utterance).map(|(at, label)| match label.affix {
            Some(affix) => (at..at, format!("@s:{}+{affix}", label.code)),
            None => (at..at, format!("@s:{}", label.code)),
        }));
        splicer.edit(&mut edits)
    })?;
    Ok(false)
}

/// Visits the utterances that have a valid marking. The others stay as they are.
fn for_each_marking<'a>(
    source: &'a str,
    header: &'a Header,
    labels: &'a Labels,
    default: &'a str,
    mut visit: impl FnMut(&Utterance<'a>, &Marking<'a>) -> io::Result<()>,
) -> io::Result<()> {
    let mut labels = labels.from(0);
    tiers(source, 0).filter_map(|tier| tier.utterance()).try_for_each(|content| {
        let utterance = utterance::parse(source, content).map_err(io::Error::other)?;
        Marking::of(&utterance, &mut labels, header, default)
            .map_or(Ok(()), |marking| visit(&utterance, &marking))
    })
}

/// The codes that the marks will use and `@Languages` lacks: the default, then in the model's order.
fn undeclared<'a>(
    source: &'a str,
    header: &'a Header,
    labels: &'a Labels,
    default: &'a str,
) -> io::Result<Vec<&'a str>> {
    let is_declared = |code: &str| header.languages.iter().any(|declared| declared == code);
    // The utterances are parsed once more only if there may be such a code.
    if !header.is_marked && labels.codes().all(is_declared) {
        return Ok(Vec::new());
    }
    let mut used = BTreeSet::from([default]);
    for_each_marking(source, header, labels, default, |utterance, marking| {
        used.extend(
            marking.marks(utterance).flat_map(|(_, label)| [Some(label.code), label.affix]).flatten(),
        );
        used.insert(marking.language);
        Ok(())
    })?;
    used.retain(|code| is_code_or_und(code) && !is_declared(code));
    let mut ordered: Vec<_> =
        [default].into_iter().chain(labels.codes()).filter(|code| used.remove(code)).collect();
    ordered.extend(used);
    Ok(ordered)
}

/// What takes the place of an old mark: a space where nothing else would keep two words apart.
fn gap(source: &str, mark: &Range<usize>) -> &'static str {
    let is_in_word = source[mark.start..].starts_with('@');
    let is_apart = source[..mark.start].ends_with([' ', '\t', '<'])
        || source[mark.end..].chars().next().is_none_or(|c| c.is_whitespace() || ">,[".contains(c));
    if is_in_word || is_apart { "" } else { " " }
}
