//! Columns side by side.

use std::fmt::{Display, Formatter, Result};

use super::axis::Axis;
use super::svg::{Frame, MARGIN, WIDTH, shortened, text};

const HEIGHT: f64 = 190.0;
const LEFT: f64 = 60.0;
/// The share of a group's room that its columns take.
const FILLED: f64 = 0.76;

/// For each group, a column for each series. It displays as an SVG element.
#[derive(Debug)]
pub(crate) struct Columns {
    pub frame: Frame,
    /// What runs across.
    pub x_label: String,
    /// Each group's label, and each series' percentage in it.
    pub groups: Vec<(String, Vec<f64>)>,
}

impl Display for Columns {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let bottom = self.frame.open(f, HEIGHT + 58.0)? + HEIGHT;
        let highest = self.groups.iter().flat_map(|group| &group.1).copied().fold(1.0, f64::max);
        let axis = Axis::between([0.0, highest * 1.05]);
        let width = WIDTH - MARGIN - LEFT;
        for (value, label) in axis.ticks(6.0) {
            let y = bottom - HEIGHT * axis.share(value);
            writeln!(f, r#"<path class="grid" d="M{LEFT} {y:.1}h{width}"/>"#)?;
            text(
                f,
                [LEFT - 8.0, y + 4.0],
                r#"class="soft" font-size="12" text-anchor="end""#,
                &(label + "%"),
            )?;
        }
        let pitch = width / self.groups.len() as f64;
        for (at, (label, values)) in self.groups.iter().enumerate() {
            let (middle, each) = (LEFT + pitch * (at as f64 + 0.5), pitch * FILLED / values.len() as f64);
            text(f, [middle, bottom + 18.0], r#"font-size="12" text-anchor="middle""#, &shortened(label))?;
            for (series, &value) in values.iter().enumerate().filter(|(_, value)| **value > 0.0) {
                let (x, height) =
                    (middle - pitch * FILLED / 2.0 + each * series as f64, HEIGHT * axis.share(value));
                self.frame.fill(f, series, [x, bottom - height, each * 0.92, height])?;
            }
        }
        text(f, [LEFT + width / 2.0, bottom + 42.0], r#"class="soft" text-anchor="middle""#, &self.x_label)?;
        writeln!(f, "</svg>")
    }
}
