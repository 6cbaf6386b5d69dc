//! Documents as strips, with a lane for each language.

use std::fmt::{Display, Formatter, Result};

use super::svg::{Frame, LOOKS, MARGIN, WIDTH, escape, shortened, text, width_of};

const LANE: f64 = 9.0;
const GAP: f64 = 8.0;
/// The least height of a mark, so that one word among hundreds shows.
const THINNEST: f64 = 1.5;

/// A strip for each document, from top to bottom. It displays as an SVG element.
#[derive(Debug)]
pub(crate) struct Strips {
    pub frame: Frame,
    pub strips: Vec<Strip>,
}

#[derive(Debug)]
pub(crate) struct Strip {
    /// The document's number, by which a page can open it.
    pub document: u64,
    pub label: String,
    /// From start to end, how many words each series has in each part.
    pub parts: Vec<Vec<u32>>,
    /// What stands after the strip.
    pub note: String,
}

impl Display for Strips {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let widest =
            |part: fn(&Strip) -> &str| self.strips.iter().map(|s| width_of(part(s))).fold(0.0, f64::max);
        let left = MARGIN + widest(|strip| &strip.label) + 14.0;
        let width = WIDTH - MARGIN - widest(|strip| &strip.note) - 14.0 - left;
        let lanes = self.frame.series.len().min(LOOKS);
        let height = LANE * lanes.max(2) as f64;
        let top = self.frame.open(f, (height + GAP) * self.strips.len() as f64 + GAP)?;
        for (row, strip) in self.strips.iter().enumerate() {
            let y = top + (height + GAP) * row as f64;
            let title = escape(&strip.label);
            writeln!(f, r#"<g class="strip" data-document="{}"><title>{title}</title>"#, strip.document)?;
            let baseline = y + height / 2.0 + 4.5;
            text(f, [left - 10.0, baseline], r#"text-anchor="end""#, &shortened(&strip.label))?;
            text(f, [WIDTH - MARGIN, baseline], r#"class="soft" text-anchor="end""#, &strip.note)?;
            writeln!(
                f,
                r#"<rect class="plot" x="{left:.1}" y="{y}" width="{width:.1}" height="{height}"/>"#
            )?;
            (0..lanes).try_for_each(|lane| strip.lane(f, lane, [left, y + LANE * lane as f64, width]))?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

impl Strip {
    /// Draws one series' share of each part. The first lane stands on the second, which hangs from it.
    fn lane(&self, f: &mut Formatter<'_>, series: usize, [left, top, width]: [f64; 3]) -> Result {
        let size = |part: &[u32]| part.iter().copied().map(f64::from).sum::<f64>();
        let total: f64 = self.parts.iter().map(|part| size(part)).sum();
        let (base, direction) = if series == 0 { (top + LANE, -1.0) } else { (top, 1.0) };
        write!(f, r#"<path class="c{series}" fill="currentColor" d="M{left:.1} {base}"#)?;
        let (mut done, mut last) = (0.0, 0.0);
        for part in &self.parts {
            let share = part.get(series).map_or(0.0, |&words| f64::from(words) / size(part));
            let height = if share > 0.0 { (LANE * share).max(THINNEST) } else { 0.0 };
            if height != last {
                write!(f, "H{:.1}V{:.1}", left + width * done / total, base + direction * height)?;
            }
            (done, last) = (done + size(part), height);
        }
        writeln!(f, r#"H{:.1}V{base}z"/>"#, left + width)
    }
}
