//! Logistic regression with a few hidden units beside it, for what the features mean only together.

/// The log odds are the first unit's sum, plus each other unit's softsign times its output weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// For each unit: its output weight, its bias, and a weight for each feature.
    pub units: Vec<Vec<f32>>,
}

impl Network {
    /// Reads a row of numbers for each unit; a line that starts with `#` is a comment.
    ///
    /// # Panics
    /// If a cell is no number.
    pub fn parse(text: &str) -> Self {
        let unit =
            |row: &str| row.split('\t').map(|cell| cell.parse().expect("a weight is a number")).collect();
        Self { units: text.lines().filter(|row| !row.starts_with('#')).map(unit).collect() }
    }

    /// The log odds for these features.
    pub fn log_odds(&self, features: &[f32]) -> f32 {
        debug_assert_eq!(
            self.units[0].len(),
            features.len() + 2,
            "the weights were fitted to other features"
        );
        let output = |(at, unit): (usize, &Vec<f32>)| {
            let sum = unit[1]
                + unit[2..].iter().zip(features).map(|(weight, feature)| weight * feature).sum::<f32>();
            unit[0] * if at == 0 { sum } else { sum / (1.0 + sum.abs()) }
        };
        self.units.iter().enumerate().map(output).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worked_example() {
        // 0.5 + 2 - 3 from the linear unit, and 4 * 3 / (1 + 3) from the other.
        let network = Network::parse("# comment\n1\t0.5\t2\t-1\n4\t-1\t1\t1\n");
        assert_eq!(network.log_odds(&[1.0, 3.0]), 2.5);
    }
}
