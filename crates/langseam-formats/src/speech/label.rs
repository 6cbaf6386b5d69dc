//! The label at the start of a turn, such as `Ana:` or `[00:01:02] Speaker 1:`.

use super::timestamp::leading_stamp;

/// How far into a line its label may end.
const LABEL_BYTES: usize = 120;
const NAME_WORDS: usize = 4;
/// The longest name in a script without spaces, where a clause would pass for one word.
const UNSPACED_NAME_CHARS: usize = 10;

/// What sets a label apart from the speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Colon,
    /// A tab, as between the cells of a table.
    Tab,
    /// A line of its own with a time stamp, as transcription programs write it.
    Heading,
    /// A line of its own, and nothing else.
    Alone,
}

/// What has the shape of a label. Only the whole transcript shows whether it is one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Label<'a> {
    pub name: &'a str,
    pub style: Style,
    pub milliseconds: Option<u64>,
    /// The rest of the line.
    pub rest: &'a str,
}

impl<'a> Label<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let line = without_line_number(line.trim_start());
        let stamp = leading_stamp(line);
        let line = stamp.map_or(line, |(_, rest)| rest.trim_start_matches([' ', '\t', '-', '–', '|']));
        let unbracketed = line.strip_prefix('[').unwrap_or(line);
        let start = &unbracketed[..unbracketed.floor_char_boundary(LABEL_BYTES)];
        let (name, mut rest) = unbracketed.split_at(name_length(start));
        if unbracketed.len() < line.len() {
            // As in `[SPEAKER_00]:`.
            rest = rest.strip_prefix(']').filter(|rest| rest.starts_with(':'))?;
        }
        let mut milliseconds = stamp.map(|(time, _)| time);
        rest = rest.trim_start_matches([' ', '\u{a0}', '\u{202f}']);
        if let Some((time, after)) = leading_stamp(rest) {
            (milliseconds, rest) = (Some(time), after.trim_start_matches(' '));
        } else if let Some(inside) = rest.strip_prefix(['(', '[']) {
            // As in `Ana (laughing):`.
            let end = inside[..inside.floor_char_boundary(LABEL_BYTES)].find([')', ']'])?;
            rest = inside[end + 1..].trim_start_matches(' ');
        }
        let (style, rest) = match rest.trim_start().strip_prefix([':', '：']) {
            // As in `https://` and `std::io`.
            Some(after) if after.starts_with(['/', '\\', ':']) => return None,
            Some(after) => (Style::Colon, after),
            None if rest.trim().is_empty() => (milliseconds.map_or(Style::Alone, |_| Style::Heading), ""),
            None => (Style::Tab, rest.strip_prefix('\t')?),
        };
        let (name, mut rest) = (name.trim_end(), rest.trim());
        if let Some((time, after)) = leading_stamp(rest)
            && (!rest.starts_with(|c: char| c.is_ascii_digit()) || after.starts_with('\t'))
        {
            (milliseconds, rest) = (Some(time), after.trim_start());
        }
        (is_name(name)
            && !(matches!(style, Style::Heading | Style::Alone) && name.ends_with(['.', ',', '-'])))
        .then_some(Self { name, style, milliseconds, rest })
    }

    /// Whether its name is written as names are: no word but a particle such as `de` starts with a small letter.
    pub fn is_capitalised(&self) -> bool {
        let last = self.name.split(' ').count() - 1;
        let is_particle = |index: usize, word: &str| 0 < index && index < last && word.len() <= 3;
        let mut words = self.name.split(' ').enumerate();
        words.all(|(index, word)| !word.starts_with(char::is_lowercase) || is_particle(index, word))
    }
}

/// `line` without the number that conversation analysts put before it.
fn without_line_number(line: &str) -> &str {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let after = rest.strip_prefix(['.', ')']).unwrap_or(rest);
    if rest.len() < line.len() && after.starts_with([' ', '\t']) { after.trim_start() } else { line }
}

/// How much of the start of `text` could belong to a name. A time stamp ends it.
fn name_length(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| match c {
        '0'..='9' => text[..at].ends_with(' ') && leading_stamp(&text[at..]).is_some(),
        '#' => leading_stamp(&text[at..]).is_some(),
        ' ' | '.' | ',' | '\'' | '-' | '_' | '&' | '/' => false,
        _ => c.is_ascii() && !c.is_ascii_alphabetic() || "：（【，。、？！،؟۔।«»“”„…—–".contains(c),
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

fn is_name(name: &str) -> bool {
    let is_unspaced = name.starts_with(|c| matches!(c, '\u{3040}'..='\u{9fff}'));
    name.starts_with(char::is_alphabetic)
        && name.split_whitespace().count() <= NAME_WORDS
        && !(is_unspaced && name.chars().count() > UNSPACED_NAME_CHARS)
}
