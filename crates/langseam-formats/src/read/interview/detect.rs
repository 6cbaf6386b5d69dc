//! Tells an interview from prose that has colons too: notes, glossaries, forms, logs and reported speech.

use std::collections::HashSet;

use super::speakers::{Speakers, is_field};
use crate::lines::lines;
use crate::speech::{Label, Style, ends_sentence};

/// How the words for the parts in an interview start.
const ROLE_STEMS: &str = "interview speaker respondent participant moderator facilitator researcher informant \
    entrevista hablante locut enquêt intervist sprecher befragte интервьюер респондент 采访 受访 访谈";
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
        all().filter(|line| !line.is_empty()).take(HEADING_PARAGRAPHS).find_map(Label::of)?;
        let (speakers, mut turns, mut unlabelled, mut headings) = (Speakers::of(text), Vec::new(), 0, 0);
        let (mut starts_paragraph, mut awaits_speech) = (true, false);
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
                (Some(label), _) => turns.push(label),
                (None, Some(Label { rest, .. })) if awaits_speech => *rest = line,
                // A time stamp or a note on its own line is no sign of prose.
                (None, _) if line.starts_with(['[', '(']) || !line.contains(char::is_alphabetic) => {}
                (None, last) => {
                    unlabelled += usize::from(starts_paragraph);
                    headings += usize::from(starts_paragraph && last.is_none());
                }
            }
            starts_paragraph = line.is_empty() || ends_sentence(line);
            awaits_speech = label.map_or(awaits_speech && line.is_empty(), |label| label.rest.is_empty());
        }
        (!turns.is_empty()).then_some(Self { speakers, turns, unlabelled, headings })
    }

    fn is_interview(&self) -> bool {
        let turns = &self.turns;
        let count = |test: &dyn Fn(&Label<'_>) -> bool| turns.iter().filter(|turn| test(turn)).count();
        let names: HashSet<_> = turns.iter().map(|turn| turn.name).collect();
        let has_role = names.iter().any(|name| {
            let name = name.to_lowercase();
            ROLE_STEMS.split(' ').any(|stem| name.starts_with(stem))
        });
        let recurring = count(&|turn| self.speakers.recurs(turn));
        let spoken = count(&|turn| ends_sentence(turn.rest) || turn.rest.chars().count() >= 15);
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
        let returns = turns.chunk_by(|one, next| one.name == next.name).count() > names.len();
        // The fields of records come round in one order, which three speakers do not keep for long.
        let is_form = names.len() > 2
            && turns.len() >= 2 * names.len()
            && turns.iter().zip(&turns[names.len()..]).all(|(one, later)| one.name == later.name)
            && 2 * count(&|turn| ends_sentence(turn.rest)) <= turns.len();
        returns
            && !is_form
            && 2 * recurring >= turns.len()
            && 2 * paragraphs + self.headings / 2 <= turns.len()
    }
}
