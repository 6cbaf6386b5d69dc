//! Tells an interview from prose that has colons too: notes, glossaries, forms, logs and reported speech.

use std::collections::HashSet;

use super::speakers::{Speakers, is_field, is_role};
use crate::lines::lines;
use crate::speech::{Brackets, Label, Style, ends_sentence, leading_stamp};

/// The most paragraphs above the first turn.
const HEADING_PARAGRAPHS: usize = 30;

/// Whether the start of a text file is that of an interview.
pub(in crate::read) fn is_text(head: &str) -> bool {
    Evidence::of(head, false).is_some_and(|evidence| evidence.is_interview())
}

/// Whether the text of a Word document is an interview. There its turns may be a table's rows, and a document
/// that is nothing but one or two turns counts too.
pub(in crate::read) fn is_document(text: &str) -> bool {
    Evidence::of(&text[..text.floor_char_boundary(64 << 10)], true).is_some_and(|evidence| {
        let Evidence { turns, unlabelled, .. } = &evidence;
        let is_excerpt = turns.len() <= 2 && *unlabelled == 0 && turns.iter().all(|t| ends_sentence(t.rest));
        is_excerpt || evidence.is_interview()
    })
}

/// What the first line after a label looks like.
#[derive(Clone, Copy, PartialEq)]
enum Wording {
    Speech,
    /// A list, a path, an address, a version or a title.
    Data,
    /// Too short to tell, as `Yes` and `Oslo` are.
    Either,
}

impl Wording {
    fn of(text: &str) -> Self {
        let words = || text.split(' ');
        let is_title = words().nth(1).is_some() && words().all(|word| word.starts_with(char::is_uppercase));
        let is_list = text.starts_with(['*', '•', '+']) || text.starts_with("- ");
        let has_code = text.contains(['_', '@', '`', '|', '\\'])
            || ["://", "::", ">="].iter().any(|code| text.contains(code));
        let is_figures =
            5 * words().filter(|word| word.contains(|c: char| c.is_ascii_digit())).count() >= words().count();
        match ends_sentence(text) {
            _ if is_list || has_code => Self::Data,
            true => Self::Speech,
            false if is_title || is_figures => Self::Data,
            false if text.chars().count() >= 15 => Self::Speech,
            false => Self::Either,
        }
    }
}

struct Evidence<'a> {
    speakers: Speakers<'a>,
    turns: Vec<Label<'a>>,
    /// How many paragraphs have no speaker's label, and how many of those stand above the first turn.
    unlabelled: usize,
    headings: usize,
}

impl<'a> Evidence<'a> {
    /// `None` if there is no turn near the start.
    fn of(text: &'a str, tabs: bool) -> Option<Self> {
        let all = || lines(text).map(|(line, _)| text[line].trim());
        all()
            .filter(|line| !line.is_empty())
            .take(HEADING_PARAGRAPHS)
            .find_map(|line| Label::of(line).filter(Label::is_capitalised))?;
        let (speakers, mut turns, mut unlabelled, mut headings) = (Speakers::of(text), Vec::new(), 0, 0);
        let (mut starts_paragraph, mut awaits_speech, mut time) = (true, false, None);
        for line in all() {
            let label = Label::of(line).filter(|label| {
                let is_reported = label.rest.starts_with(['"', '“', '„', '«', '「', '『']);
                (tabs || label.style != Style::Tab)
                    && speakers.has(label)
                    && label.is_capitalised()
                    && !is_field(label.name)
                    && !is_reported
            });
            match (label, turns.last_mut()) {
                _ if line.is_empty() => {}
                (Some(label), _) => turns.push(Label { milliseconds: label.milliseconds.or(time), ..label }),
                (None, Some(Label { rest, .. })) if awaits_speech => *rest = line,
                // A time stamp or a note on its own line is no sign of prose.
                (None, _) if line.starts_with(['[', '(']) || !line.contains(char::is_alphabetic) => {}
                (None, last) => {
                    unlabelled += usize::from(starts_paragraph);
                    headings += usize::from(starts_paragraph && last.is_none());
                }
            }
            time = leading_stamp(line).filter(|(_, rest)| rest.is_empty()).map(|(time, _)| time);
            starts_paragraph = line.is_empty() || ends_sentence(line);
            awaits_speech = label.map_or(awaits_speech && line.is_empty(), |label| label.rest.is_empty());
        }
        (!turns.is_empty()).then_some(Self { speakers, turns, unlabelled, headings })
    }

    fn is_interview(&self) -> bool {
        let turns = &self.turns;
        let count = |test: &dyn Fn(&Label<'_>) -> bool| turns.iter().filter(|turn| test(turn)).count();
        let names: HashSet<_> = turns.iter().map(|turn| turn.name).collect();
        let has_role = names.iter().any(|name| is_role(name));
        let recurring = count(&|turn| self.speakers.recurs(turn));
        let mut words = String::new();
        let mut wording = |turn: &Label<'_>| {
            Brackets::Notes.speech(turn.rest, &mut words);
            Wording::of(&words)
        };
        let wordings: Vec<_> = turns.iter().map(&mut wording).collect();
        let [spoken, data] =
            [Wording::Speech, Wording::Data].map(|kind| wordings.iter().filter(|&&w| w == kind).count());
        let paragraphs = self.unlabelled - self.headings;
        if names.len() < 2 || 3 * spoken < turns.len() {
            return false;
        }
        // Roles and time stamps are seldom found elsewhere, so they allow long turns and short transcripts.
        let times = || turns.iter().filter_map(|turn| turn.milliseconds);
        if has_role || 2 * times().count() > turns.len() && times().is_sorted() {
            let is_short = turns.len() == 2 && self.unlabelled == 0;
            return is_short || 3 * recurring >= turns.len() && paragraphs <= 4 * turns.len();
        }
        let runs = turns.chunk_by(|one, next| one.name == next.name).count();
        let alternate = runs > names.len() && 3 * runs >= turns.len();
        // The fields of records come round in one order, which three speakers do not keep for long.
        let is_form = names.len() > 2
            && turns.len() >= 2 * names.len()
            && turns.iter().zip(&turns[names.len()..]).all(|(one, later)| one.name == later.name)
            && 2 * count(&|turn| ends_sentence(turn.rest)) <= turns.len();
        // Headings and refrains stand alone too.
        alternate
            && 8 * data <= turns.len()
            && count(&|turn| turn.style == Style::Alone) == 0
            && !is_form
            && 2 * recurring >= turns.len()
            && 2 * paragraphs + self.headings / 2 <= turns.len()
    }
}
