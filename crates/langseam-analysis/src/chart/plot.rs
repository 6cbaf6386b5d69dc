//! What a chart of points and curves shows.

/// Panels side by side that share a vertical axis and a legend. It displays as an SVG element.
#[derive(Clone, Debug)]
pub struct Chart {
    /// The heading.
    pub title: String,
    /// A line below it, on what was measured.
    pub subtitle: String,
    /// What runs across.
    pub x_label: String,
    /// What runs up.
    pub y_label: String,
    /// How each panel's horizontal axis is laid over its points.
    pub x_scale: Scale,
    /// The bottom and the top of the vertical axis.
    pub y_range: [f64; 2],
    /// From left to right.
    pub panels: Vec<Panel>,
}

/// How values are spaced along an axis.
#[derive(Clone, Copy, Debug)]
pub enum Scale {
    /// Evenly, over at least this span, so that rounding is not blown up into a difference.
    Linear(f64),
    /// By their logarithms. Values must be above zero.
    Logarithmic,
}

/// One plot of a chart.
#[derive(Clone, Debug)]
pub struct Panel {
    /// The heading above it.
    pub title: String,
    /// Later ones are drawn on top. Series of one name look alike in every panel; five look different.
    pub series: Vec<Series>,
}

/// Values under one entry of the legend.
#[derive(Clone, Debug)]
pub struct Series {
    /// The legend's words.
    pub name: String,
    /// What is drawn.
    pub marks: Marks,
}

/// A way of drawing values. Points are `[x, y]`.
#[derive(Clone, Debug)]
pub enum Marks {
    /// A symbol at each point.
    Points(Vec<[f64; 2]>),
    /// The same, joined by a line.
    Curve(Vec<[f64; 2]>),
    /// A line across the panel at this height.
    Level(f64),
}

impl Marks {
    pub(super) fn points(&self) -> &[[f64; 2]] {
        match self {
            Self::Points(points) | Self::Curve(points) => points,
            Self::Level(_) => &[],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_lone_points_get_an_axis() {
        let text = || "<b a=\"&\">\x1b".to_owned();
        for marks in [Marks::Points(vec![[3.0, 50.0]]), Marks::Curve(Vec::new()), Marks::Level(50.0)] {
            for x_scale in [Scale::Linear(0.0), Scale::Logarithmic] {
                let series = vec![Series { name: text(), marks: marks.clone() }];
                let (title, subtitle, x_label, y_label) = (text(), text(), text(), text());
                let panels = vec![Panel { title: text(), series }];
                let chart =
                    Chart { title, subtitle, x_label, y_label, x_scale, y_range: [0.0, 100.0], panels };
                let svg = chart.to_string();
                assert_eq!(svg.matches("&lt;b a=&quot;&amp;&quot;&gt;").count(), 7);
                assert!(!["<b", "\x1b", "NaN", "inf"].iter().any(|part| svg.contains(part)), "{svg}");
            }
        }
    }
}
