//! Small pieces of HTML. Arguments are plain text unless their names say otherwise.

use std::fmt::Display;

use crate::chart::{Frame, LOOKS, escape};
use crate::mixing::Interval;

/// A part of the page, which the menu links to.
pub(super) struct Section {
    pub id: String,
    pub heading: String,
    pub html: String,
}

impl Section {
    pub fn new(id: &str, heading: &str, html: String) -> Self {
        Self { id: id.into(), heading: heading.into(), html }
    }
}

/// A count with its thousands set off.
pub(super) fn number(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", number(count / 1000), count % 1000) }
}

pub(super) fn counted(count: u64, singular: &str) -> String {
    format!("{} {}", number(count), noun(count, singular))
}

/// The singular or the plural, as `count` needs.
pub(super) fn noun(count: u64, singular: &str) -> String {
    let plural = if singular.ends_with("ch") { "es" } else { "s" };
    format!("{singular}{}", if count == 1 { "" } else { plural })
}

pub(super) fn decimal(value: f64, decimals: usize) -> String {
    format!("{value:.decimals$}").replace('-', "−")
}

pub(super) fn percent(share: f64) -> String {
    decimal(100.0 * share, 1) + "%"
}

pub(super) fn percents([low, high]: Interval) -> String {
    format!("{}–{}", decimal(100.0 * low, 1), percent(high))
}

pub(super) fn paragraph(class: &str, text: &str) -> String {
    // The notes of other modules mark code as a terminal's reader expects.
    let parts = escape(text);
    let parts = parts.split('`').enumerate();
    let parts =
        parts.map(|(at, part)| if at % 2 == 1 { format!("<code>{part}</code>") } else { part.into() });
    format!("<p class=\"{class}\">{}</p>\n", parts.collect::<String>())
}

/// A word in the look of the language that has this place.
pub(super) fn key(place: usize, text: &str) -> String {
    format!(r#"<bdi class="key c{}">{}</bdi>"#, look(place), escape(text))
}

/// A table whose first column heads its rows. The column `prose`, if any, holds words and not figures.
pub(super) fn table(label: &str, header: &[String], rows: &[Vec<String>], prose: Option<usize>) -> String {
    let row = |cells: &[String], heads: bool| {
        let cells = cells.iter().enumerate().map(|(at, cell)| {
            let (name, scope) = match (heads, at) {
                (true, _) => ("th", r#" scope="col""#),
                (_, 0) => ("th", r#" scope="row""#),
                _ => ("td", ""),
            };
            let class = if Some(at) == prose { r#" class="words""# } else { "" };
            format!("<{name}{scope}{class}>{}</{name}>", escape(cell))
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let (head, body) = (row(header, true), rows.iter().map(|cells| row(cells, false)).collect::<String>());
    let label = escape(label);
    format!(
        r#"<div class="scroll"><table aria-label="{label}"><thead>{head}</thead><tbody>{body}</tbody></table></div>"#
    )
}

pub(super) fn folded(summary: &str, html: &str) -> String {
    format!("<details><summary>{}</summary>{html}</details>\n", escape(summary))
}

/// A chart with its caption and the button that saves it. A `tall` one scrolls.
pub(super) fn figure(frame: &Frame, svg: &impl Display, caption: &str, tall: bool) -> String {
    let (class, name, title) =
        (if tall { "scroll tall" } else { "scroll" }, &frame.name, escape(&frame.title));
    let button =
        format!(r#"<button data-chart="{name}" aria-label="Download SVG: {title}">Download SVG</button>"#);
    let caption = format!("<figcaption><span>{}</span>{button}</figcaption>", escape(caption));
    format!("<figure><div class=\"{class}\">{svg}</div>{caption}</figure>\n")
}

/// The look of the language at this place. As in the charts, the rarest ones share the last.
pub(super) fn look(place: usize) -> usize {
    place.min(LOOKS - 1)
}
