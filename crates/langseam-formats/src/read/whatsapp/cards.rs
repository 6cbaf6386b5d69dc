//! Polls and events, in which the app's labels stand round the sender's words. They are known by their shape, so
//! in any language.

use super::stamp::is_mark;

/// The digits of a time in milliseconds since 1970.
const TIME_DIGITS: usize = 13;

/// The sender's words in a message with these lines, if it is a poll or an event.
pub(super) fn own_lines<'a>(
    first: &'a str,
    rest: impl Iterator<Item = &'a str> + Clone,
) -> Option<Vec<&'a str>> {
    let title = after_label(first)?;
    let rest = rest.map(|line| line.trim_start_matches(is_mark).trim_end());
    if title.is_empty() && rest.clone().any(|line| option(line).is_some()) {
        return Some(rest.map(|line| option(line).unwrap_or(line)).collect());
    }
    // An event's first field is its start, as in `Event Start time: 1700000000000`.
    let (label, start) = rest.clone().next()?.split_once(": ")?;
    let is_number = |value: &str| value.bytes().all(|byte| byte.is_ascii_digit());
    let own = |line: &'a str| match line.split_once(": ") {
        Some((_, value)) if is_number(value) || matches!(value, "true" | "false") => None,
        Some((other, value)) if other.split(' ').next() == label.split(' ').next() => {
            Some(value).filter(|value| !value.starts_with("https://"))
        }
        _ => Some(line),
    };
    (start.len() == TIME_DIGITS && is_number(start))
        .then(|| [title].into_iter().chain(rest.filter_map(own)).collect())
}

/// What follows one word in capitals and a colon, as in `POLL:` or `EVENT: Dinner`.
fn after_label(line: &str) -> Option<&str> {
    let end = line.find(|c: char| !c.is_alphabetic() || c.is_lowercase()).filter(|&end| end > 0)?;
    Some(line[end..].trim_start().strip_prefix(':')?.trim_start())
}

/// The `Home` of `OPTION: Home (1 vote)`.
fn option(line: &str) -> Option<&str> {
    let (text, votes) = after_label(line)?.strip_suffix(')')?.rsplit_once(" (")?;
    votes.contains(char::is_numeric).then_some(text)
}
