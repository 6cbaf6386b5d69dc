//! Reads a transcript's headers and tiers.

use std::ops::Range;

use super::utterance::{self, Item, LONGEST_CODES, Utterance};
use super::{OUR_COMMENT, Places, mor};
use crate::date::Date;
use crate::lines::{invalid_at, lines};
use crate::read::Table;
use crate::{Error, same_language};

/// A header or tier, with its continuation lines.
struct Tier {
    text: Range<usize>,
    /// Where the line after it starts.
    next: usize,
}

fn tiers(text: &str) -> impl Iterator<Item = Tier> {
    let mut lines = lines(text).filter(|(line, _)| !text[line.clone()].trim().is_empty()).peekable();
    std::iter::from_fn(move || {
        let mut tier = lines.next().map(|(text, next)| Tier { text, next })?;
        while let Some((line, next)) = lines.next_if(|(line, _)| text[line.clone()].starts_with(['\t', ' ']))
        {
            (tier.text.end, tier.next) = (line.end, next);
        }
        Some(tier)
    })
}

/// The name of a header or tier, with its first sign, and the place of what follows the colon.
fn name<'a>(text: &'a str, tier: &Tier) -> (&'a str, Option<Range<usize>>) {
    let line = &text[tier.text.clone()];
    match line.split_once(':') {
        Some((name, _)) => (name.trim_end(), Some(tier.text.start + name.len() + 1..tier.text.end)),
        None => (line.trim_end(), None),
    }
}

pub(super) fn parse(text: &str, table: &mut Table) -> Result<Places, Error> {
    let mut places = Places::default();
    // Whether unmarked words are gold is known only at the end, so the utterances wait.
    let mut utterances: Vec<(Utterance<'_>, &str, Option<String>)> = Vec::new();
    let mut date = None;
    for tier in tiers(text) {
        let invalid = |problem| Err(invalid_at(text, tier.text.start, problem));
        let (name, content) = name(text, &tier);
        let is = |header: &str| name.eq_ignore_ascii_case(header);
        match (name.as_bytes().first(), content) {
            (Some(b'*'), Some(content)) if !name.contains(char::is_whitespace) => {
                if utterances.is_empty() {
                    places.first_utterance = tier.text.start;
                }
                let utterance = utterance::parse(text, content, &mut places.marks)?;
                utterances.push((Utterance { speaker: &name[1..], ..utterance }, "", date.take()));
            }
            (Some(b'*'), _) => return invalid("the speaker has no colon; write, say, `*CHI:` and a tab"),
            (_, Some(content)) if is("%mor") => {
                utterances.last_mut().into_iter().for_each(|last| last.1 = &text[content.clone()]);
            }
            _ if (is("@Begin") || is("@Languages")) && !utterances.is_empty() => {
                return invalid("another transcript starts here; keep each in a file of its own");
            }
            _ if is("@Begin") || is("@UTF8") && utterances.is_empty() => places.after_begin = tier.next,
            (_, Some(content)) if is("@Languages") => {
                let is_gap = |c: char| c == ',' || c == ';' || c.is_whitespace();
                let codes = text[content.clone()].trim_end_matches(is_gap);
                places.languages =
                    codes.split(is_gap).filter(|code| !code.is_empty()).map(str::to_lowercase).collect();
                if places.languages.iter().any(|code| code.len() > LONGEST_CODES) {
                    return invalid(
                        "these are no language codes; write, say, `@Languages:`, a tab and `spa, eng`",
                    );
                }
                places.languages_end = Some(content.start + codes.len());
            }
            (_, Some(content)) if is("@Date") => date = iso_date(text[content].trim()),
            _ if &text[tier.text.clone()] == OUR_COMMENT => {
                places.our_comment = Some(tier.text.start..tier.next)
            }
            (Some(b'@' | b'%'), _) => {}
            _ => {
                return invalid(
                    "a line of CHAT starts with @, * or %, or with a tab where it continues the last; \
                     mend it, or name the file's real format with --from",
                );
            }
        }
    }
    let mut speaker = None;
    for (utterance, mor, date) in &utterances {
        date.iter().for_each(|date| table.push_comment(&["date = ", date].concat()));
        if utterance.items.iter().any(|item| item.form.is_some())
            && speaker.replace(utterance.speaker) != Some(utterance.speaker)
        {
            table.push_comment(&["speaker = ", utterance.speaker].concat());
        }
        push(utterance, mor, table, &mut places);
    }
    Ok(places)
}

fn push(utterance: &Utterance<'_>, mor: &str, table: &mut Table, places: &mut Places) {
    let first = places.tokens.len();
    let languages = &places.languages;
    let own = utterance.precode.or(languages.first().map(String::as_str)).map_or("_".into(), label_of);
    // A bare `@s` is the other of the first two languages.
    let other = match &languages[..] {
        [one, other, ..] | [other, one, ..] if same_language(one, &own) => label_of(other),
        _ => "foreign".into(),
    };
    for (item, tag) in utterance.items.iter().zip(mor::tags(mor, &utterance.items)) {
        let Item { form: Some(form), is_word, mark, mark_at, .. } = item else { continue };
        let label = match mark.map(|codes| codes.trim_start_matches(':')) {
            _ if places.marks.is_empty() => "_",
            _ if !is_word => "other",
            Some(codes) if codes.contains('&') => "ambiguous",
            _ if tag.is_some_and(mor::is_name) => "name",
            Some(codes) if codes.contains('+') => "mixed",
            Some("") => &other,
            Some(code) => &label_of(code),
            // The transcriber could not have marked it.
            None if mark_at.is_none() => "_",
            None => &own,
        };
        table.push_token(form, [&[label, "\t"].concat(), tag.unwrap_or("_")]);
        places.tokens.push(*mark_at);
    }
    table.end_sentence();
    places.utterances.push((utterance.precode_at, first..places.tokens.len()));
}

/// The label for what stands in the place of a code.
fn label_of(code: &str) -> String {
    if crate::code::is_code_or_und(code) { code.to_ascii_lowercase() } else { "ambiguous".into() }
}

/// `25-MAR-2008` as `2008-03-25`.
fn iso_date(date: &str) -> Option<String> {
    let months = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"];
    let (day, rest) = date.split_once('-')?;
    let (month, year) = rest.split_once('-')?;
    let month = months.iter().position(|name| name.eq_ignore_ascii_case(month))? + 1;
    let (year, mut iso) = (year.parse().ok().filter(|year| (1000..10_000).contains(year))?, String::new());
    Date::new(year, month as u16, day.parse().ok()?)?.put(&mut iso, None);
    Some(iso)
}
