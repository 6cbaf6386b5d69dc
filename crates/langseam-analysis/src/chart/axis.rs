//! Places values along an axis, and picks round ones to label.

use super::plot::Scale;

/// The room left beyond the outermost points, as a share of their span.
const MARGIN: f64 = 0.1;

#[derive(Debug)]
pub(super) struct Axis {
    /// The ends, as logarithms if the scale is.
    ends: [f64; 2],
    logarithmic: bool,
}

impl Axis {
    pub fn between(ends: [f64; 2]) -> Self {
        Self { ends, logarithmic: false }
    }

    pub fn around(values: impl Iterator<Item = f64>, scale: Scale) -> Self {
        let (logarithmic, least) = match scale {
            Scale::Linear(least) => (false, least),
            Scale::Logarithmic => (true, 1.0),
        };
        let values = values.map(|value| if logarithmic { value.log10() } else { value });
        let ends = values.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let [low, high] = ends.unwrap_or_default();
        let span = Some((high - low).max(least)).filter(|&span| span > 0.0).unwrap_or(1.0);
        Self { ends: [-1.0, 1.0].map(|side| low.midpoint(high) + side * (0.5 + MARGIN) * span), logarithmic }
    }

    /// How far along a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        let [low, high] = self.ends;
        let value = if self.logarithmic { value.log10() } else { value };
        ((value - low) / (high - low)).clamp(0.0, 1.0)
    }

    /// Round values with their labels, no closer than one in `parts` of the axis.
    pub fn ticks(&self, parts: f64) -> Vec<(f64, String)> {
        let [low, high] = self.ends;
        let least = ((high - low) / parts).max(f64::from(u8::from(self.logarithmic)));
        let power = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * power);
        let tick = |count: i64| {
            let place = count as f64 * step;
            let (value, finest) =
                if self.logarithmic { (10f64.powf(place), place) } else { (place, step.log10()) };
            let decimals = (-finest - 1e-9).ceil() as usize;
            (value, format!("{value:.decimals$}").replace('-', "−"))
        };
        ((low / step).ceil() as i64..=(high / step).floor() as i64).map(tick).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_have_the_decimals_that_they_need() {
        let labels = |axis: Axis| axis.ticks(4.0).into_iter().map(|tick| tick.1).collect::<Vec<_>>();
        assert_eq!(labels(Axis::between([40.0, 100.0])), ["40", "60", "80", "100"]);
        assert_eq!(labels(Axis::between([-17.33, -17.01])), ["−17.3", "−17.2", "−17.1"]);
        assert_eq!(labels(Axis::around([900.0, 2e4].into_iter(), Scale::Logarithmic)), ["1000", "10000"]);
    }
}
