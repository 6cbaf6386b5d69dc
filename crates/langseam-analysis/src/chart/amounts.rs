//! Plain bars from zero, each with its figure.

use std::fmt::{Display, Formatter, Result};

use super::svg::{Frame, MARGIN, Paint, WIDTH, shortened, style, text, width_of};

const PITCH: f64 = 30.0;
const THICKNESS: f64 = 20.0;
/// So that the least of amounts is still seen.
const LEAST_LENGTH: f64 = 1.5;

/// A bar for each amount, from top to bottom. It displays as an SVG element.
#[derive(Clone, Debug)]
pub struct Amounts {
    /// The heading.
    pub title: String,
    /// A line below it, on what was measured.
    pub subtitle: String,
    /// The bars.
    pub amounts: Vec<Amount>,
}

/// One bar of [`Amounts`].
#[derive(Clone, Debug)]
pub struct Amount {
    /// What stands before the bar.
    pub label: String,
    /// Its length, above zero.
    pub value: f64,
    /// What stands after it.
    pub note: String,
    /// Bars of one series have one colour.
    pub series: usize,
}

impl Display for Amounts {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let most = |part: fn(&Amount) -> f64| self.amounts.iter().map(part).fold(0.0, f64::max);
        let left = MARGIN + most(|amount| width_of(&amount.label)) + 14.0;
        let room = WIDTH - MARGIN - most(|amount| width_of(&amount.note)) - 14.0 - left;
        let (title, subtitle) = (self.title.clone(), self.subtitle.clone());
        let frame = Frame { name: String::new(), title, subtitle, series: Vec::new(), paint: Paint::Plain };
        // There is no legend to leave room for.
        let top = frame.open(f, PITCH * self.amounts.len() as f64 - 8.0)? - 24.0;
        style(f)?;
        for (row, amount) in self.amounts.iter().enumerate() {
            let y = top + PITCH * (row as f64 + 0.5);
            let length = (room * amount.value / most(|amount| amount.value)).max(LEAST_LENGTH);
            text(f, [left - 10.0, y + 4.5], r#"text-anchor="end""#, &shortened(&amount.label))?;
            frame.fill(f, amount.series, [left, y - THICKNESS / 2.0, length, THICKNESS])?;
            text(f, [left + length + 8.0, y + 4.5], r#"class="strong""#, &amount.note)?;
        }
        writeln!(f, "</svg>")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_in_proportion_and_none_vanishes() {
        let amount = |value| Amount { label: String::new(), value, note: String::new(), series: 0 };
        let amounts = [200.0, 50.0, 0.01].map(amount).into();
        let svg = Amounts { title: String::new(), subtitle: String::new(), amounts }.to_string();
        for length in ["812.0", "203.0", "1.5"] {
            assert!(svg.contains(&format!(r#"width="{length}" height="20.0""#)), "{svg}");
        }
    }
}
