//! Which of a transcript's labels name speakers.

use std::collections::HashMap;

use crate::lines::lines;
use crate::speech::{Label, Style};

/// Labels of forms, headers, logs and asides. The rules on recurrence do most of the work, in any language.
const FIELDS: &str = "date time place location duration length title subject topic project study file filename \
    recording transcriber transcript participants speakers attendees keywords language languages name age gender \
    from to cc sent author abstract summary source url link id type category tags description \
    note notes nb ps tip hint example exercise solution warning caution important error info debug \
    input output ingredients pros cons definition translation \
    fecha hora lugar duración título tema nombre edad nota ejemplo data local duração nome idade exemplo \
    lieu durée titre nom âge remarque exemple datum ort dauer titel thema hinweis beispiel aufgabe lösung \
    дата место тема пример примечание 日期 时间 地点 注 例";
/// How the words for the parts in an interview start.
const ROLE_STEMS: &str = "interview speaker respondent participant moderator facilitator researcher informant \
    entrevista hablante locut enquêt intervist sprecher befragte интервьюер респондент 采访 受访 访谈";
/// The most names that are counted. Any short line may be one, and speakers appear early.
const MAX_NAMES: usize = 10_000;

/// Whether a label is a field's name, such as `Date` or `Example 2`.
pub(super) fn is_field(name: &str) -> bool {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').to_lowercase();
    FIELDS.split(' ').any(|field| field == name)
}

/// Whether a label is a part in an interview, such as `Interviewer` or `Speaker 2`.
pub(super) fn is_role(name: &str) -> bool {
    let name = name.to_lowercase();
    ROLE_STEMS.split(' ').any(|stem| name.starts_with(stem))
}

/// The labels of a text.
pub(super) struct Speakers<'a> {
    /// The first label with each name, and how many have it.
    counts: HashMap<&'a str, (Label<'a>, usize)>,
    /// Whether most of those that recur are of each of these kinds. If not, a label of that kind is speech.
    tabs: bool,
    headings: bool,
    alone: bool,
    small_letters: bool,
}

impl<'a> Speakers<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut counts = HashMap::new();
        for label in lines(text).filter_map(|(line, _)| Label::of(&text[line])) {
            let is_plausible = label.style != Style::Alone || label.is_capitalised();
            if is_plausible && (counts.len() < MAX_NAMES || counts.contains_key(label.name)) {
                counts.entry(label.name).or_insert((label, 0)).1 += 1;
            }
        }
        let count = |test: fn(&Label<'_>) -> bool| -> usize {
            counts.values().filter(|(label, count)| *count > 1 && test(label)).map(|(_, count)| count).sum()
        };
        let (all, alone) = (count(|_| true), count(|label| label.style == Style::Alone));
        Self {
            tabs: 2 * count(|label| label.style == Style::Tab) > all,
            headings: 2 * count(|label| label.style == Style::Heading) > all,
            // Short answers recur too, so any other kind of label goes first.
            alone: alone > 0 && alone == all,
            small_letters: 2 * count(|label| !label.is_capitalised()) > all,
            counts,
        }
    }

    pub fn has(&self, label: &Label<'_>) -> bool {
        let fits = match label.style {
            // As in `Ruiz, Ana:`, and unlike `Well, Ana:`.
            Style::Colon => self.recurs(label) || !label.name.contains(','),
            Style::Tab => self.tabs,
            Style::Heading => self.headings || self.recurs(label),
            Style::Alone => self.alone && (self.recurs(label) || is_role(label.name)),
        };
        fits && (label.is_capitalised() || self.small_letters && self.recurs(label))
    }

    pub fn recurs(&self, label: &Label<'_>) -> bool {
        self.counts.get(label.name).is_some_and(|&(_, count)| count > 1)
    }

    pub fn any_recurs(&self) -> bool {
        self.counts.values().any(|(label, count)| *count > 1 && self.has(label))
    }
}
