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

/// Whether a label is a field's name, such as `Date` or `Example 2`.
pub(super) fn is_field(name: &str) -> bool {
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ').to_lowercase();
    FIELDS.split(' ').any(|field| field == name)
}

/// The labels of a text, and how often each occurs.
pub(super) struct Speakers<'a> {
    counts: HashMap<&'a str, usize>,
    /// Whether most labels end in a tab, and whether most are in small letters. If not, such labels are speech.
    tabs: bool,
    small_letters: bool,
}

impl<'a> Speakers<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut counts, mut all, mut tabs, mut small) = (HashMap::new(), 0, 0, 0);
        for label in lines(text).filter_map(|(line, _)| Label::of(&text[line])) {
            *counts.entry(label.name).or_default() += 1;
            all += 1;
            tabs += usize::from(label.style == Style::Tab);
            small += usize::from(!label.is_capitalised());
        }
        Self { counts, tabs: 2 * tabs > all, small_letters: 2 * small > all }
    }

    pub fn has(&self, label: &Label<'_>) -> bool {
        let fits = match label.style {
            Style::Colon => true,
            Style::Tab => self.tabs,
            Style::Heading => self.recurs(label) || label.name.contains(' '),
        };
        fits && (label.is_capitalised() || self.small_letters && self.recurs(label))
    }

    pub fn recurs(&self, label: &Label<'_>) -> bool {
        self.counts.get(label.name).is_some_and(|&count| count > 1)
    }

    pub fn any_recurs(&self) -> bool {
        self.counts.values().any(|&count| count > 1)
    }
}
