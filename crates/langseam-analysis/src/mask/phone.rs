//! Finds phone numbers: enough digits close together, unless they are clearly dates or amounts.
//!
//! A library of numbering plans would need to know the country, and would let a mistyped number through.

use std::ops::{Range, RangeInclusive};

use icu_properties::props::{Dash, DefaultIgnorableCodePoint, GeneralCategory};
use icu_properties::{CodePointMapData, CodePointSetData};
use langseam_formats::{DateOrder, digit_value};

/// The digits of a phone number, from a local one to the longest that E.164 allows.
const PHONE_DIGITS: RangeInclusive<usize> = 7..=15;
/// What may stand between its digits, beside white space, dashes and invisible characters.
const SEPARATORS: &str = "./()_~·•∙⋅‧・･．／（）ーｰ\u{20e3}";
/// The most of those and of dashes between two digits, as in `) - `.
const MAX_SEPARATORS: usize = 3;
/// A range of years within these is no phone number, though `2015-2080` may be.
const YEARS: RangeInclusive<u16> = 1500..=2049;
/// Words that make an amount of the number beside them, beside the currency symbols.
const CURRENCIES: &str = "ars brl chf cny dollar dollars dólares eur euro euros evra francs gbp idr inr jpy kr kronor \
    lira mxn peso pesos php pln pounds reais rp rs rub rupees rupiah tl usd yen yuan zł евро лв руб рублей 元 円 원";

/// A run of digits.
type Group = Range<usize>;

/// The byte ranges of the phone numbers in `text`, in order.
pub(super) fn find_phone_numbers(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut groups, mut next) = (Vec::new(), Vec::<Group>::new(), 0);
    while let Some(start) = text[next..].find(char::is_numeric).map(|at| next + at) {
        next = text.len() - text[start..].trim_start_matches(char::is_numeric).len();
        let is_time = is_in_time(text, start..next);
        if is_time || groups.last().is_some_and(|last| !is_gap(&text[last.end..start])) {
            found.extend(phone_number(text, &groups));
            groups.clear();
        }
        groups.extend((!is_time).then_some(start..next));
    }
    found.extend(phone_number(text, &groups));
    found
}

/// Whether a group is the hours, minutes or seconds of a time such as `15:30`.
fn is_in_time(text: &str, group: Group) -> bool {
    let (before, after) = (&text.as_bytes()[..group.start], &text.as_bytes()[group.end..]);
    let minutes_follow = matches!(after, [b':', b'0'..=b'5', b'0'..=b'9', ..])
        && !after.get(3).is_some_and(u8::is_ascii_digit);
    group.len() <= 2 && minutes_follow || group.len() == 2 && matches!(before, [.., b'0'..=b'9', b':'])
}

/// Whether this may stand between two digits of one number. A line break may, and a blank line may not.
fn is_gap(gap: &str) -> bool {
    let is_invisible = |c: char| CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c);
    let is_separator = |c: char| SEPARATORS.contains(c) || CodePointSetData::new::<Dash>().contains(c);
    let mut visible = gap.chars().filter(|&c| !c.is_whitespace() && !is_invisible(c));
    visible.by_ref().take(MAX_SEPARATORS).all(is_separator)
        && visible.next().is_none()
        && gap.matches('\n').count() < 2
}

/// The phone number among neighbouring groups, if there is one.
fn phone_number(text: &str, mut groups: &[Group]) -> Option<Range<usize>> {
    let is_international = text[..groups.first()?.start].ends_with(['+', '＋']);
    // A date may come before a number. One after other digits may be a part of it, as in `089 12.10.1980`.
    while !is_international
        && let Some((date, rest)) = groups.split_at_checked(3)
        && is_date(text, date)
        && rest.first().is_none_or(|next| text[date[2].end..next.start].contains(char::is_whitespace))
    {
        groups = rest;
    }
    let (start, end) = (groups.first()?.start, groups.last()?.end);
    let digits: usize = groups.iter().map(|group| length(text, group)).sum();
    // Too many digits in one group are an id, but in several they may be two numbers.
    let fits = PHONE_DIGITS.contains(&digits) || digits > *PHONE_DIGITS.end() && groups.len() > 1;
    let is_other = |part: &[Group]| is_date(text, part) || is_years(text, part) || is_amount(text, part);
    let mut words = groups.chunk_by(|one, next| !text[one.end..next.start].contains(char::is_whitespace));
    if !fits || !is_international && (is_other(groups) || words.all(is_other)) {
        return None;
    }
    let before = text[..start].trim_end_matches(['+', '＋']);
    let closes = text[start..end].contains([')', '）']);
    Some(before.strip_suffix(['(', '（']).filter(|_| closes).unwrap_or(before).len()..end)
}

fn length(text: &str, group: &Group) -> usize {
    text[group.clone()].chars().count()
}

/// The values of exactly `N` groups of up to four digits.
fn values<const N: usize>(text: &str, groups: &[Group]) -> Option<[u16; N]> {
    let value = |group: &Group| {
        let mut digits = Some(text[group.clone()].chars()).filter(|_| length(text, group) <= 4)?;
        digits.try_fold(0, |value, digit| Some(10 * value + digit_value(digit)? as u16))
    };
    <&[Group; N]>::try_from(groups).ok()?.iter().map(value).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Whether the groups are a date with a year of four digits. A shorter date has too few digits to be masked.
fn is_date(text: &str, groups: &[Group]) -> bool {
    let Some(numbers) = values::<3>(text, groups) else { return false };
    let [first, second] = [0, 1].map(|at| text[groups[at].end..groups[at + 1].start].trim());
    let mut lengths = groups.iter().map(|group| length(text, group));
    (first == second && !first.is_empty())
        && numbers.iter().any(|number| YEARS.contains(number))
        && lengths.by_ref().filter(|&digits| digits <= 2).count() == 2
        && [DateOrder::Dmy, DateOrder::Mdy].iter().any(|order| order.date(numbers).is_some())
}

fn is_years(text: &str, groups: &[Group]) -> bool {
    values(text, groups).is_some_and(|[from, to]| from < to && YEARS.contains(&from) && YEARS.contains(&to))
}

/// Whether the groups are an amount. `1.250.000` is one by its shape, but `612.345.678` is also how Spain writes a
/// phone number, and needs a currency beside it.
fn is_amount(text: &str, groups: &[Group]) -> bool {
    let (first, end) = (&groups[0], groups[groups.len() - 1].end);
    let gap = |at: usize| &text[groups[at - 1].end..groups[at].start];
    let last = groups.len() - 1;
    let has_cents = last > 0 && gap(last) == "." && length(text, &groups[last]) <= 2;
    let thousands = last - usize::from(has_cents);
    let is_separator = |gap: &str| matches!(gap, "." | " " | "\u{a0}" | "\u{2009}" | "\u{202f}");
    let is_grouped = (thousands == 0 || length(text, first) <= 3 && is_separator(gap(1)))
        && (1..=thousands).all(|at| length(text, &groups[at]) == 3 && gap(at) == gap(1))
        && text[first.clone()].chars().next().and_then(digit_value) != Some(0);
    let is_millions =
        || thousands == 2 && !has_cents && length(text, first) <= if gap(1) == "." { 2 } else { 1 };
    is_grouped
        && (is_millions()
            || text[..end].ends_with("000.000")
            || has_currency(&text[..first.start], &text[end..]))
}

fn has_currency(before: &str, after: &str) -> bool {
    let is_symbol =
        |c: char| CodePointMapData::<GeneralCategory>::new().get(c) == GeneralCategory::CurrencySymbol;
    let is_name = |word: &str| CURRENCIES.split(' ').any(|name| name == word.to_lowercase());
    let before = before.trim_end_matches([' ', '\u{a0}']);
    let cents = after.strip_prefix(',').filter(|cents| cents.starts_with(char::is_numeric));
    let after = cents
        .map_or(after, |cents| cents.trim_start_matches(char::is_numeric))
        .trim_start_matches([' ', '\u{a0}']);
    let other = |c: char| !c.is_alphabetic();
    let (last, next) =
        (before.rsplit(other).next().unwrap_or_default(), after.split(other).next().unwrap_or_default());
    // A currency with digits on its other side belongs to those.
    let preceding =
        before.strip_suffix(is_symbol).or_else(|| before.strip_suffix(last).filter(|_| is_name(last)));
    let following =
        after.strip_prefix(is_symbol).or_else(|| after.strip_prefix(next).filter(|_| is_name(next)));
    preceding.is_some_and(|rest| !rest.trim_end().ends_with(char::is_numeric))
        || following.is_some_and(|rest| !rest.trim_start().starts_with(char::is_numeric))
}
