//! Times within a recording.

/// The milliseconds of the `1:02`, `00:01:02,500` or `00:01:02-5` at the start of `text`, and what follows it.
pub(crate) fn clock(text: &str) -> Option<(u64, &str)> {
    let digits = |text: &str| text.bytes().take(10).take_while(u8::is_ascii_digit).count();
    let (first, mut rest) = text.split_at(Some(digits(text)).filter(|count| (1..=3).contains(count))?);
    let (mut seconds, mut fields) = (first.parse::<u64>().ok()?, 1);
    while let Some(field) =
        rest.strip_prefix(':').filter(|field| fields < 3 && matches!(digits(field), 1 | 2))
    {
        let (field, after) = field.split_at(digits(field));
        (seconds, rest, fields) = (60 * seconds + field.parse::<u64>().ok()?, after, fields + 1);
    }
    let mut milliseconds = 1000 * seconds;
    // After a hyphen, f4transkript writes tenths; more digits there start the end of a range.
    let fraction = rest
        .strip_prefix(['.', ',', ':'])
        .or(rest.strip_prefix('-').filter(|tenths| digits(tenths) == 1 && !tenths[1..].starts_with(':')));
    if let Some(fraction) = fraction.filter(|fraction| digits(fraction) > 0) {
        let (fraction, after) = fraction.split_at(digits(fraction));
        let places = fraction.bytes().zip([100, 10, 1]);
        milliseconds += places.map(|(digit, unit)| u64::from(digit - b'0') * unit).sum::<u64>();
        rest = after;
    }
    (fields > 1).then_some((milliseconds, rest))
}

/// The time or range of times at the start of `text`, bare or in brackets: its start, and what follows it.
pub(crate) fn leading_stamp(text: &str) -> Option<(u64, &str)> {
    let pairs = [('[', ']'), ('(', ')'), ('#', '#'), ('<', '>'), ('{', '}'), ('（', '）'), ('【', '】')];
    let brackets = pairs.into_iter().find(|(open, _)| text.starts_with(*open));
    let (start, mut rest) = clock(&text[brackets.map_or(0, |(open, _)| open.len_utf8())..])?;
    if let Some(range) = rest.trim_start_matches(' ').strip_prefix(['-', '–'])
        && let Some((_, after)) = clock(range.strip_prefix("->").unwrap_or(range).trim_start_matches(' '))
    {
        rest = after;
    }
    match brackets {
        Some((_, close)) => Some((start, rest.strip_prefix(close)?)),
        None => (!rest.starts_with(char::is_alphanumeric)).then_some((start, rest)),
    }
}
