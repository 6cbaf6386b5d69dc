//! Writes a chart as SVG. Lengths are in pixels.

use std::fmt::{Display, Formatter, Result};

use super::axis::Axis;
use super::plot::{Chart, Marks, Panel, Series};
use super::svg::{LETTER, WIDTH, open, style, text};

const HEIGHT: f64 = 420.0;
/// The edges of the area that the panels share, and the room between two of them.
const LEFT: f64 = 64.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 128.0;
const BOTTOM: f64 = HEIGHT - 60.0;
const GUTTER: f64 = 20.0;
/// The least room between two labels of an axis.
const TICK_ROOM: f64 = 44.0;

/// A circle, a diamond, a square and two triangles, as paths from their centre.
const SYMBOLS: [&str; 5] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
    "m0-6.5 6.5 6.5-6.5 6.5-6.5-6.5z",
    "m-3.5-3.5h7v7h-7z",
    "m0-5 5 8.5h-10z",
    "m0 5 5-8.5h-10z",
];
const DASHES: [&str; 5] = ["none", "7 4", "2 3", "10 3 2 3", "4 8"];

/// How a series is told from the others: by its place among the levels, or among the rest.
#[derive(Clone, Copy)]
struct Look(usize);

impl Display for Chart {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        open(f, &self.title, HEIGHT)?;
        style(f)?;
        text(f, [LEFT, 32.0], r#"class="strong" font-size="17""#, &self.title)?;
        text(f, [LEFT, 53.0], r#"class="soft""#, &self.subtitle)?;
        text(f, [LEFT.midpoint(RIGHT), HEIGHT - 16.0], r#"text-anchor="middle""#, &self.x_label)?;
        let upright = r#"text-anchor="middle" transform="rotate(-90)""#;
        text(f, [-TOP.midpoint(BOTTOM), 24.0], upright, &self.y_label)?;

        let mut x = LEFT;
        for series in self.legend() {
            let points = if let Marks::Level(_) = series.marks { &[][..] } else { &[[x + 13.0, 80.0]] };
            self.look(series).draw(f, &series.marks, &[[x, 80.0], [x + 26.0, 80.0]], points)?;
            text(f, [x + 32.0, 84.5], "", &series.name)?;
            x += 46.0 + LETTER * series.name.chars().count() as f64;
        }
        for (value, label) in self.y_ticks() {
            text(f, [LEFT - 8.0, self.y(value) + 4.5], r#"class="soft" text-anchor="end""#, &label)?;
        }
        let pitch = (RIGHT - LEFT + GUTTER) / self.panels.len() as f64;
        for (at, panel) in self.panels.iter().enumerate() {
            self.panel(f, panel, LEFT + pitch * at as f64, pitch - GUTTER)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Chart {
    fn y(&self, value: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * Axis::between(self.y_range).share(value)
    }

    fn y_ticks(&self) -> Vec<(f64, String)> {
        Axis::between(self.y_range).ticks(8.0)
    }

    /// The first series of each name.
    fn legend(&self) -> Vec<&Series> {
        let mut legend: Vec<&Series> = Vec::new();
        for series in self.panels.iter().flat_map(|panel| &panel.series) {
            if legend.iter().all(|known| known.name != series.name) {
                legend.push(series);
            }
        }
        legend
    }

    fn look(&self, series: &Series) -> Look {
        let level = |series: &Series| matches!(series.marks, Marks::Level(_));
        let earlier = self.legend().into_iter().take_while(|known| known.name != series.name);
        Look(earlier.filter(|known| level(known) == level(series)).count() % SYMBOLS.len())
    }

    fn panel(&self, f: &mut Formatter<'_>, panel: &Panel, left: f64, width: f64) -> Result {
        let points = panel.series.iter().flat_map(|series| series.marks.points());
        let axis = Axis::around(points.map(|point| point[0]), self.x_scale);
        let x = |value| left + width * axis.share(value);
        let height = BOTTOM - TOP;
        writeln!(f, r#"<rect class="plot" x="{left:.1}" y="{TOP}" width="{width:.1}" height="{height}"/>"#)?;
        text(f, [left + width / 2.0, TOP - 11.0], r#"class="strong" text-anchor="middle""#, &panel.title)?;
        for (value, _) in self.y_ticks() {
            writeln!(f, r#"<path class="grid" d="M{left:.1} {:.1}h{width:.1}"/>"#, self.y(value))?;
        }
        // A label at the very edge would run into the next panel's.
        let inside = |(value, label): &(f64, String)| {
            (x(*value) - left - width / 2.0).abs()
                < (width + GUTTER - LETTER * label.chars().count() as f64) / 2.0
        };
        for (value, label) in axis.ticks(width / TICK_ROOM).into_iter().filter(inside) {
            writeln!(f, r#"<path class="grid" d="M{:.1} {TOP}v{}"/>"#, x(value), height + 4.0)?;
            text(
                f,
                [x(value), BOTTOM + 19.0],
                r#"class="soft" font-size="11" text-anchor="middle""#,
                &label,
            )?;
        }
        panel.series.iter().try_for_each(|series| {
            let points: Vec<_> = series.marks.points().iter().map(|&[a, b]| [x(a), self.y(b)]).collect();
            let line = match series.marks {
                Marks::Level(value) => &[left, left + width].map(|x| [x, self.y(value)])[..],
                _ => &points,
            };
            self.look(series).draw(f, &series.marks, line, &points)
        })
    }
}

impl Look {
    /// Draws the `line` if such marks have one, and a symbol at each of the `points`.
    fn draw(self, f: &mut Formatter<'_>, marks: &Marks, line: &[[f64; 2]], points: &[[f64; 2]]) -> Result {
        let (colour, dash) = match marks {
            Marks::Level(_) => ("level".to_owned(), DASHES[self.0]),
            _ => (format!("c{}", self.0), DASHES[0]),
        };
        if !matches!(marks, Marks::Points(_)) {
            let line: Vec<_> = line.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).collect();
            let line = line.join(" ");
            writeln!(f, r#"<polyline class="line {colour}" stroke-dasharray="{dash}" points="{line}"/>"#)?;
        }
        let symbol = SYMBOLS[self.0];
        points
            .iter()
            .try_for_each(|[x, y]| writeln!(f, r#"<path class="mark {colour}" d="M{x:.1} {y:.1}{symbol}"/>"#))
    }
}
