//! How far an accuracy on few sentences can be trusted.

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.96;

/// A 95% interval in percent, from each sentence's right and scored words.
///
/// It is Wilson's score interval. The words of a sentence tend to be wrong together, so they count as only so
/// many independent words as would give the variance seen between sentences.
pub(super) fn interval(sentences: &[[usize; 2]]) -> [f64; 2] {
    let sentences = || sentences.iter().map(|counts| counts.map(|count| count as f64));
    let words: f64 = sentences().map(|[_, all]| all).sum();
    let share = sentences().map(|[right, _]| right).sum::<f64>() / words;
    let variance: f64 = sentences().map(|[right, all]| ((right - share * all) / words).powi(2)).sum();
    let independent = if variance > 0.0 { words.min(share * (1.0 - share) / variance) } else { words };
    let pull = Z * Z / independent;
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    [-reach, reach].map(|reach| 100.0 * ((share + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_that_are_wrong_together_count_once() {
        let rounded = |sentences: &[[usize; 2]]| interval(sentences).map(|end| (10.0 * end).round() / 10.0);
        let sentences = |length| [vec![[length, length]; 8], vec![[0, length]; 2]].concat();
        // Wilson's interval for 8 of 10, for 80 of 100 and for 10 of 10.
        assert_eq!(rounded(&sentences(1)), [49.0, 94.3]);
        assert_eq!(rounded(&sentences(10)), [49.0, 94.3]);
        assert_eq!(rounded(&[[8, 10]; 10]), [71.1, 86.7]);
        assert_eq!(rounded(&[[1, 1]; 10]), [72.2, 100.0]);
    }
}
