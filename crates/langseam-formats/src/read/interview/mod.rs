//! Reads an interview's transcript: turns that start with a speaker's name.

mod detect;
mod speakers;

use langseam_core::{Setting, message};

use super::extract::Extract;
use crate::lines::lines;
use crate::speech::{Brackets, Label, Style, ends_sentence, leading_stamp};
pub(super) use detect::{is_document, is_text};
use speakers::{Speakers, is_field, is_role};

/// The most words in a title or a field above the first turn. A longer line is somebody's text, and is kept.
const HEADING_WORDS: usize = 12;
/// The most lines that are left out so.
const HEADING_LINES: usize = 30;
/// A line that is shorter was not broken for its length.
const WRAPPED_BYTES: usize = 50;

/// The speech of `text`, a line for each paragraph.
pub(super) fn extract(text: &str) -> Extract {
    let (speakers, brackets) = (Speakers::of(text), Brackets::of(text));
    let (mut extract, mut paragraph, mut speech) = (Extract::default(), String::new(), String::new());
    let mut flush = |paragraph: &mut String, extract: &mut Extract| {
        brackets.speech(paragraph, &mut speech);
        extract.push_line(&speech);
        paragraph.clear();
    };
    let (mut in_header, mut has_turn, mut headings) = (speakers.any_recurs(), false, 0);
    let (mut is_wrapped, mut next_time) = (false, None);
    for line in lines(text).map(|(range, _)| text[range].trim()) {
        let shape = Label::of(line);
        let label = shape.filter(|label| speakers.has(label) && (!is_wrapped || speakers.recurs(label)));
        let stamp =
            leading_stamp(line).filter(|(_, rest)| rest.is_empty() || !line.as_bytes()[0].is_ascii_digit());
        let words = label.map(|label| label.rest).or(stamp.map(|(_, rest)| rest)).unwrap_or(line);
        if in_header && !words.is_empty() {
            let is_sentence = words.split_whitespace().nth(HEADING_WORDS).is_some() || ends_sentence(words);
            let is_turn = label.is_some_and(|label| speakers.recurs(&label));
            let is_field =
                shape.is_some_and(|shape| is_field(shape.name) && !is_turn || names_a_person(&shape));
            if headings < HEADING_LINES && (is_field || !(is_sentence || is_turn || has_turn)) {
                headings += 1;
                continue;
            }
            in_header = !(is_sentence && (has_turn || label.is_some()));
        }
        if label.is_some() || stamp.is_some() || !is_wrapped || line.is_empty() {
            flush(&mut paragraph, &mut extract);
        }
        if let Some(label) = label {
            extract.turn.set_speaker(label.name);
            extract.turn.set_milliseconds(label.milliseconds.or(next_time), None);
            has_turn |= speakers.recurs(&label);
        } else if let Some((time, _)) = stamp {
            extract.turn.set_milliseconds(Some(time), None);
        }
        if !line.is_empty() {
            // A time on a line of its own may stand above the label that it belongs to.
            next_time = stamp.filter(|(_, rest)| rest.is_empty()).map(|(time, _)| time);
        }
        paragraph.extend([words, " "]);
        is_wrapped = line.len() >= WRAPPED_BYTES && !ends_sentence(line) && !line.ends_with([']', ')', '#']);
    }
    flush(&mut paragraph, &mut extract);
    extract.notes.extend((headings > 0).then(|| {
        let what = if headings == 1 { "1 line".into() } else { format!("{headings} lines") };
        message![
            "left out as the interview's heading: ",
            what,
            "; to label every line, pass ",
            Setting::From.is("text")
        ]
    }));
    extract
}

/// Whether a label only says who has a role, as in `Interviewer: Ana Ruiz`.
fn names_a_person(label: &Label<'_>) -> bool {
    let is_name = |name: Label<'_>| {
        name.style == Style::Alone && name.name.starts_with(char::is_uppercase) && name.is_capitalised()
    };
    is_role(label.name) && label.rest.contains(' ') && Label::of(label.rest).is_some_and(is_name)
}
