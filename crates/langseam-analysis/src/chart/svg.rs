//! What every kind of chart is drawn with. Lengths are in pixels.

use std::fmt::{Formatter, Result};

use langseam_formats::visible;

use super::style::{DARK, LIGHT};

pub(super) const WIDTH: f64 = 880.0;
/// A generous width for a letter, since the reader's font is not known.
pub(super) const LETTER: f64 = 7.0;
pub(super) const MARGIN: f64 = 20.0;
/// The most letters of a label beside a row.
const LABEL_LETTERS: usize = 36;
const LEGEND_PITCH: f64 = 22.0;

/// How many series look different.
pub(crate) const LOOKS: usize = HATCHES.len();
/// Lines in a tile of 6 by 6, which tell filled areas apart without their colour.
const HATCHES: [&str; 8] = [
    "",
    "M-1 1l2-2M0 6l6-6M5 7l2-2",
    "M2 3h2",
    "M-1 5l2 2M0 0l6 6M5-1l2 2",
    "M0 3h6",
    "M3 0v6",
    "M0 0l6 6M0 6l6-6",
    "M0 3h6M3 0v6",
];

/// The heading and the legend of a chart of filled areas. Its style sheet is left to the page.
#[derive(Debug)]
pub(crate) struct Frame {
    /// Unique within a page, and fit to be an id and a file's name.
    pub name: String,
    pub title: String,
    pub subtitle: String,
    /// The name of each series.
    pub series: Vec<String>,
    pub paint: Paint,
}

/// How the series of a chart differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Paint {
    Hatched,
    /// By colour, where their places tell them apart too.
    Plain,
    /// By hatching alone, where colours would be taken for the series of other charts.
    Grey,
}

impl Frame {
    /// Opens a chart with `room` below its legend, and returns where that starts.
    pub(super) fn open(&self, f: &mut Formatter<'_>, room: f64) -> std::result::Result<f64, std::fmt::Error> {
        let mut next = [MARGIN, 66.0];
        let place = |name: &String| {
            let width = 40.0 + width_of(name);
            if next[0] + width > WIDTH {
                next = [MARGIN, next[1] + LEGEND_PITCH];
            }
            next[0] += width;
            [next[0] - width, next[1]]
        };
        let places: Vec<_> = self.series.iter().map(place).collect();
        let top = next[1] + 28.0;
        open(f, &self.title, top + room)?;
        for (at, lines) in HATCHES.iter().enumerate().take(self.series.len()).skip(1) {
            let tile = r#"width="6" height="6" patternUnits="userSpaceOnUse""#;
            let lines =
                format!(r#"<path class="hatch" stroke-opacity=".7" stroke-width="1.2" d="{lines}"/>"#);
            writeln!(f, r#"<pattern id="{}-{at}" {tile}>{lines}</pattern>"#, self.name)?;
        }
        text(f, [MARGIN, 32.0], r#"class="strong" font-size="17""#, &self.title)?;
        text(f, [MARGIN, 53.0], r#"class="soft""#, &self.subtitle)?;
        for (at, (name, [x, y])) in self.series.iter().zip(places).enumerate() {
            self.fill(f, at, [x, y, 18.0, 13.0])?;
            text(f, [x + 24.0, y + 11.0], "", &shortened(name))?;
        }
        Ok(top)
    }

    /// Fills a rectangle (left, top, width, height) as a series.
    pub(super) fn fill(
        &self,
        f: &mut Formatter<'_>,
        series: usize,
        [x, y, width, height]: [f64; 4],
    ) -> Result {
        let look = series % LOOKS;
        let shape = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        let (class, opacity) = match self.paint {
            Paint::Hatched => (format!("c{look}"), 0.85),
            Paint::Plain => (format!("c{look}"), 1.0),
            Paint::Grey => ("level".into(), 1.0 / (1.0 + 0.6 * look as f64)),
        };
        write!(f, r#"<rect class="{class}" fill="currentColor" fill-opacity="{opacity:.2}" {shape}/>"#)?;
        if look > 0 && self.paint != Paint::Plain {
            write!(f, r#"<rect fill="url(#{}-{look})" {shape}/>"#, self.name)?;
        }
        writeln!(f)
    }
}

pub(super) fn open(f: &mut Formatter<'_>, title: &str, height: f64) -> Result {
    let size = format!(r#"width="{WIDTH}" height="{height}""#);
    let frame = format!(r#"{size} viewBox="0 0 {WIDTH} {height}""#);
    writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" class="chart palette" role="img" {frame}>"#)?;
    writeln!(f, "<title>{}</title>", escape(title))?;
    writeln!(f, r#"<rect class="paper" {size} rx="8"/>"#)
}

/// The style sheet of a chart that stands alone.
pub(super) fn style(f: &mut Formatter<'_>) -> Result {
    writeln!(f, "<style>{LIGHT}@media(prefers-color-scheme:dark){{{DARK}}}</style>")
}

pub(super) fn text(f: &mut Formatter<'_>, [x, y]: [f64; 2], attributes: &str, words: &str) -> Result {
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escape(words))
}

/// A label that fits beside a row.
pub(super) fn shortened(label: &str) -> String {
    match label.chars().nth(LABEL_LETTERS) {
        Some(_) => label.chars().take(LABEL_LETTERS - 1).chain(['…']).collect(),
        None => label.to_owned(),
    }
}

/// The room that a label needs once it is shortened. East Asian letters are twice as wide as others.
pub(super) fn width_of(label: &str) -> f64 {
    let width = |c: char| {
        if c >= '\u{2e80}' {
            2.0
        } else if c.is_uppercase() {
            1.35
        } else {
            1.0
        }
    };
    LETTER * label.chars().take(LABEL_LETTERS).map(width).sum::<f64>()
}

/// Text as it may stand in XML or HTML, between tags or double quotes.
pub fn escape(words: &str) -> String {
    let words = visible(words).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
