//! Reads a transcript's headers and tiers.

use std::ops::Range;

use langseam_core::{Setting, message};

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
    // With a mark anywhere, unmarked words are gold too. So the first mark starts the reading again.
    if let Some(places) = parse_as(text, table, false)? {
        return Ok(places);
    }
    table.clear();
    parse_as(text, table, true).map(Option::unwrap_or_default)
}

/// An utterance that waits for its `%mor`, with the date before it.
type Waiting<'a> = (Utterance<'a>, &'a str, Option<String>);

/// `None` if the transcript proves to have marks, and was not taken to be `marked`.
fn parse_as<'a>(text: &'a str, table: &mut Table, marked: bool) -> Result<Option<Places>, Error> {
    let (mut places, mut last, mut date, mut speaker) = (Places::default(), None::<Waiting<'a>>, None, None);
    let mut push_last = |last: Option<Waiting<'a>>, places: &mut Places| {
        let Some((utterance, mor, date)) = last else { return };
        date.iter().for_each(|date| table.push_comment(&["date = ", date].concat()));
        if utterance.items.iter().any(|item| item.form.is_some())
            && speaker.replace(utterance.speaker) != Some(utterance.speaker)
        {
            table.push_comment(&["speaker = ", utterance.speaker].concat());
        }
        push(&utterance, mor, marked, table, places);
    };
    for tier in tiers(text) {
        let invalid = |problem| Err(invalid_at(text, tier.text.start, problem));
        let (name, content) = name(text, &tier);
        let is = |header: &str| name.eq_ignore_ascii_case(header);
        match (name.as_bytes().first(), content) {
            (Some(b'*'), Some(content)) if !name.contains(char::is_whitespace) => {
                if last.is_none() {
                    places.first_utterance = tier.text.start;
                }
                let utterance = utterance::parse(text, content, &mut places.marks)?;
                if !marked && !places.marks.is_empty() {
                    return Ok(None);
                }
                let next = (Utterance { speaker: &name[1..], ..utterance }, "", date.take());
                push_last(last.replace(next), &mut places);
            }
            (Some(b'*'), _) => return invalid("the speaker has no colon; write, say, `*CHI:` and a tab"),
            (_, Some(content)) if is("%mor") => {
                last.iter_mut().for_each(|last| last.1 = &text[content.clone()]);
            }
            _ if (is("@Begin") || is("@Languages")) && last.is_some() => {
                return invalid("another transcript starts here; keep each in a file of its own");
            }
            _ if is("@Begin") || is("@UTF8") && last.is_none() => places.after_begin = tier.next,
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
                let problem = message![
                    "a line of CHAT starts with @, * or %, or with a tab where it continues the last; \
                     mend it, or name the file's real format with ",
                    Setting::From
                ];
                return Err(invalid_at(text, tier.text.start, problem));
            }
        }
    }
    push_last(last, &mut places);
    Ok(Some(places))
}

fn push(utterance: &Utterance<'_>, mor: &str, marked: bool, table: &mut Table, places: &mut Places) {
    let first = places.tokens.len();
    let languages = &places.languages;
    let own = utterance.precode.or(languages.first().map(String::as_str)).map_or("_".into(), label_of);
    // A bare `@s` is the other of the first two languages.
    let other = match &languages[..] {
        [one, other, ..] | [other, one, ..] if same_language(one, &own) => label_of(other),
        _ => "foreign".into(),
    };
    let mut cells = String::new();
    for (item, tag) in utterance.items.iter().zip(mor::tags(mor, &utterance.items)) {
        let Item { form: Some(form), is_word, mark, mark_at, .. } = item else { continue };
        let label = match mark.map(|codes| codes.trim_start_matches(':')) {
            _ if !marked => "_",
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
        cells.clear();
        cells.extend([label, "\t"]);
        table.push_token(form, [&cells, tag.unwrap_or("_")]);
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
