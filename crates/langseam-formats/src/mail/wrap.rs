//! Undoes hard line wrapping. A line end ends a sentence, so each one left inside a sentence would cut its context.

/// A line is full only if the next word would take it past this column. Lower joins more verse and addresses.
const NARROWEST: usize = 58;
/// Programs wrap at about this column. A line that is a little longer was edited afterwards.
const USUAL: usize = 76;
/// A paragraph with a line longer than this was not wrapped by a program, so its line ends are the writer's.
const WIDEST: usize = 100;
/// How far short of its paragraph's longest line a full line may stop, since people wrap by eye.
const SLACK: usize = 6;
/// A word this long is a link, which programs let run past the margin.
const UNBREAKABLE: usize = 30;
/// The most words in a farewell or a name under the last line.
const FAREWELL_WORDS: usize = 3;

/// Adds `lines` to `text`, with one empty line between paragraphs.
pub(super) fn append(text: &mut String, lines: &[&str], unwrap: bool) {
    for paragraph in lines.split(|line| line.is_empty()).filter(|paragraph| !paragraph.is_empty()) {
        if !text.is_empty() {
            text.push_str("\n\n");
        }
        let margin = if unwrap && paragraph.len() > 1 { margin(paragraph) } else { None };
        text.push_str(paragraph[0]);
        for (line, next) in paragraph.iter().zip(&paragraph[1..]) {
            if margin.is_some_and(|margin| is_wrapped(line, next, margin)) {
                let next = next.trim_start();
                text.push_str(joint(line, next));
                text.push_str(next);
            } else {
                text.push('\n');
                text.push_str(next);
            }
        }
    }
}

/// The column past which the lines of `paragraph` seem to have been broken.
fn margin(paragraph: &[&str]) -> Option<usize> {
    let mut widest = 0;
    for line in paragraph {
        let width = width(line);
        if width > widest
            && !line.as_bytes().split(|byte| !byte.is_ascii_graphic()).any(|word| word.len() >= UNBREAKABLE)
        {
            widest = width;
        }
    }
    (widest <= WIDEST).then_some(widest.min(USUAL).saturating_sub(SLACK).max(NARROWEST))
}

fn is_wrapped(line: &str, next: &str, margin: usize) -> bool {
    let content = next.trim_start();
    let word = content.split_whitespace().next().unwrap_or_default();
    let word_width = if word.starts_with(is_unspaced) { 2 } else { width(word) };
    let is_indented = next.len() - content.len() > line.len() - line.trim_start().len();
    // A link that is put on a line of its own says nothing about how full the line before it is.
    width(line) + 1 + word_width.min(UNBREAKABLE) > margin
        && !is_list_item(content)
        && (!is_indented || is_list_item(line.trim_start()))
        && !is_farewell(line, content)
        && line.contains(char::is_alphanumeric)
}

fn is_list_item(line: &str) -> bool {
    let Some((marker, _)) = line.split_once([' ', '\t']) else {
        return !line.contains(char::is_alphanumeric);
    };
    let is_number =
        |text: &str| matches!(text.len(), 1 | 2) && text.bytes().all(|byte| byte.is_ascii_digit());
    let in_bracket = marker.trim_start_matches(['(', '[']).strip_suffix([')', ']']);
    matches!(marker, "-" | "*" | "+" | "•" | "·" | "–" | "|" | "[]" | "PS" | "PS:" | "P.S." | "P.S.:")
        || marker.strip_suffix('.').is_some_and(is_number)
        || in_bracket.is_some_and(|label| is_number(label) || label.chars().count() == 1)
}

/// Whether `next` is a farewell or a name that follows the last sentence without an empty line.
fn is_farewell(line: &str, next: &str) -> bool {
    const STOPS: [char; 3] = ['.', '?', '!'];
    (line.ends_with(STOPS) && !next.ends_with(STOPS)
        || next.ends_with(',') && next.starts_with(char::is_uppercase))
        && next.split_whitespace().nth(FAREWELL_WORDS).is_none()
}

/// What stood where the line was broken: nothing after a word's hyphen or in a script without spaces.
fn joint(line: &str, next: &str) -> &'static str {
    let in_word = line.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
    if in_word || line.ends_with(is_unspaced) && next.starts_with(is_unspaced) { "" } else { " " }
}

/// Chinese and Japanese characters, with their punctuation.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3000}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff01}'..='\u{ff60}')
}

/// The columns that `text` fills.
fn width(text: &str) -> usize {
    // Characters below the combining marks, which start with smaller bytes, fill one column each.
    if text.bytes().fold(0, u8::max) < 0xcc {
        text.chars().count()
    } else {
        unicode_width::UnicodeWidthStr::width(text)
    }
}
