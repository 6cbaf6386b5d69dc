//! Bars that are each divided among the series.

use std::fmt::{Display, Formatter, Result};

use super::svg::{Frame, MARGIN, WIDTH, shortened, text, width_of};

const PITCH: f64 = 24.0;
const THICKNESS: f64 = 16.0;

/// A bar for each group, from top to bottom. It displays as an SVG element.
#[derive(Debug)]
pub(crate) struct Bars {
    pub frame: Frame,
    pub bars: Vec<Bar>,
}

#[derive(Debug)]
pub(crate) struct Bar {
    pub label: String,
    /// Each series' percentage.
    pub shares: Vec<f64>,
    /// The interval of the first of them.
    pub interval: Option<[f64; 2]>,
    /// What stands after the bar.
    pub note: String,
}

impl Display for Bars {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let widest =
            |part: fn(&Bar) -> &str| self.bars.iter().map(|bar| width_of(part(bar))).fold(0.0, f64::max);
        let left = MARGIN + widest(|bar| &bar.label) + 14.0;
        let right = WIDTH - MARGIN - widest(|bar| &bar.note) - 14.0;
        let x = |share: f64| left + (right - left) * share.clamp(0.0, 100.0) / 100.0;
        let height = PITCH * self.bars.len() as f64;
        let top = self.frame.open(f, height + 36.0)?;
        for share in [0.0, 25.0, 50.0, 75.0, 100.0] {
            writeln!(f, r#"<path class="grid" d="M{:.1} {top}v{}"/>"#, x(share), height + 3.0)?;
            let look = r#"class="soft" font-size="12" text-anchor="middle""#;
            text(f, [x(share), top + height + 18.0], look, &format!("{share}%"))?;
        }
        for (row, bar) in self.bars.iter().enumerate() {
            let y = top + PITCH * (row as f64 + 0.5);
            text(f, [left - 10.0, y + 4.5], r#"text-anchor="end""#, &shortened(&bar.label))?;
            text(f, [WIDTH - MARGIN, y + 4.5], r#"class="soft" text-anchor="end""#, &bar.note)?;
            let mut before = 0.0;
            for (series, &share) in bar.shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
                let area = [x(before), y - THICKNESS / 2.0, x(before + share) - x(before), THICKNESS];
                self.frame.fill(f, series, area)?;
                before += share;
            }
            if let Some([low, high]) = bar.interval.map(|ends| ends.map(x)) {
                let path = format!("M{low:.1} {}v8m0-4H{high:.1}m0-4v8", y - 4.0);
                writeln!(f, r#"<path class="hatch" fill="none" stroke-width="3.2" d="{path}"/>"#)?;
                writeln!(f, r#"<path class="whisker" fill="none" stroke-width="1.4" d="{path}"/>"#)?;
            }
        }
        writeln!(f, "</svg>")
    }
}
