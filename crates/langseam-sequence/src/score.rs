//! How well an annotation agrees with a reference.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use crate::annotation::{FORWARD, NON_CODING, Origin, REVERSE};
use crate::reference::{Interval, Truth};
use crate::{Annotation, Error, Reference};

/// Figures of agreement. They display as lines of a name, a tab and a value.
#[derive(Debug)]
pub struct Scores {
    /// How many symbols were scored.
    pub symbols: u64,
    /// The share of them with the right label.
    pub accuracy: f64,
    /// Matthews' correlation over symbols, in Gorodkin's form for any number of classes.
    pub matthews: f64,
    genes: Option<GeneCounts>,
}

#[derive(Debug, Default)]
struct GeneCounts {
    reference: usize,
    found: usize,
    same_stop: usize,
    same_ends: usize,
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "symbols\t{}\naccuracy\t{:.4}\nmatthews\t{:.4}",
            self.symbols, self.accuracy, self.matthews
        )?;
        self.genes.iter().try_for_each(|genes| {
            writeln!(f, "reference_genes\t{}\nfound_genes\t{}", genes.reference, genes.found)?;
            writeln!(f, "same_stop\t{}\nsame_start_and_stop\t{}", genes.same_stop, genes.same_ends)
        })
    }
}

impl Annotation<'_> {
    /// Scores the labelled records that `reference` covers. Genes count as coding on either strand.
    pub fn score(&self, reference: &Reference) -> Result<Scores, Error> {
        let is_genes = self.origin == Origin::Genes;
        let unstranded = |label: u8| if is_genes && label == REVERSE { FORWARD } else { label };
        let names = match &reference.0 {
            Truth::Labels(labels) => labels.names.iter().copied().map(unstranded).collect(),
            Truth::Intervals(_) if is_genes => vec![NON_CODING, FORWARD],
            Truth::Intervals(_) => vec![0, 0],
        };
        // Rows are our labels, and columns the reference's classes.
        let mut table = vec![vec![0u64; names.len()]; 128];
        let column_of = |class: usize| names.iter().position(|&name| name != 0 && name == names[class]);
        let columns: Vec<usize> = (0..names.len()).map(|class| column_of(class).unwrap_or(class)).collect();
        for (at, segments) in &self.records {
            let ours = self.labels(*at, segments);
            let truth = match &reference.0 {
                Truth::Labels(labels) => labels.classes[*at].as_deref().unwrap_or_default(),
                Truth::Intervals(intervals) => &covered(&intervals[*at], ours.len())[..],
            };
            for (&label, &class) in ours.iter().zip(truth) {
                table[usize::from(unstranded(label))][columns[usize::from(class)]] += 1;
            }
        }
        let (labels, table): (Vec<u8>, Vec<_>) =
            (0..128).zip(table).filter(|(_, row)| row.iter().any(|&count| count > 0)).unzip();
        if table.is_empty() {
            return Err(Error::Unsuitable("it covers none of the records that were to be labelled".into()));
        }
        let by_name = |label: &u8| {
            let exact = names.iter().position(|name| name == label);
            exact.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(label)))
        };
        let mut pairs: Vec<_> = labels.iter().map(by_name).collect();
        if self.origin == Origin::Discovered || pairs.iter().all(Option::is_none) && labels.len() > 1 {
            pairs = best_pairs(&table);
        }
        let genes = match &reference.0 {
            Truth::Intervals(intervals) if is_genes => self.gene_counts(intervals),
            _ => None,
        };
        Ok(Scores { genes, ..agreement(&table, &pairs) })
    }

    /// Compares whole genes, if the reference gives their strands.
    fn gene_counts(&self, intervals: &[Vec<Interval>]) -> Option<GeneCounts> {
        let stop =
            |range: &Range<usize>, strand| (if strand == FORWARD { range.end } else { range.start }, strand);
        let mut counts = GeneCounts::default();
        for (at, segments) in &self.records {
            let genes = || intervals[*at].iter().filter(|gene| [FORWARD, REVERSE].contains(&gene.strand));
            let stops: HashSet<_> = genes().map(|gene| stop(&gene.range, gene.strand)).collect();
            let whole: HashSet<_> = genes().map(|gene| (&gene.range, gene.strand)).collect();
            counts.reference += whole.len();
            counts.found += segments.len();
            counts.same_stop += segments.iter().filter(|s| stops.contains(&stop(&s.range, s.label))).count();
            counts.same_ends += segments.iter().filter(|s| whole.contains(&(&s.range, s.label))).count();
        }
        Some(counts).filter(|counts| counts.reference > 0)
    }
}

/// 1 for each position in one of the intervals, which are sorted by start; else 0.
fn covered(intervals: &[Interval], length: usize) -> Vec<u8> {
    let mut classes = Vec::with_capacity(length);
    for Interval { range, .. } in intervals {
        classes.resize(classes.len().max(range.start), 0);
        classes.resize(classes.len().max(range.end), 1);
    }
    classes.resize(length, 0);
    classes
}

/// The figures when each row is right in the column that it is paired with.
fn agreement(table: &[Vec<u64>], pairs: &[Option<usize>]) -> Scores {
    let ours: Vec<f64> = table.iter().map(|row| row.iter().sum::<u64>() as f64).collect();
    let theirs: Vec<f64> = (0..table[0].len()).map(|c| table.iter().map(|row| row[c] as f64).sum()).collect();
    let total: f64 = ours.iter().sum();
    let paired = || pairs.iter().enumerate().filter_map(|(row, column)| Some((row, (*column)?)));
    let right = paired().map(|(row, column)| table[row][column]).sum::<u64>() as f64;
    let chance: f64 = paired().map(|(row, column)| ours[row] * theirs[column]).sum();
    let spread = |counts: &[f64]| total * total - counts.iter().map(|count| count * count).sum::<f64>();
    let scale = (spread(&ours) * spread(&theirs)).sqrt();
    let matthews = if scale > 0.0 { (right * total - chance) / scale } else { 0.0 };
    Scores { symbols: total as u64, accuracy: right / total, matthews, genes: None }
}

/// Each row's column in the one-to-one pairing with the largest sum, found over subsets of the columns.
fn best_pairs(table: &[Vec<u64>]) -> Vec<Option<usize>> {
    let size = table.len().max(table[0].len());
    // For each subset: the best sum when the first rows take its columns, and the last of those rows' column.
    let mut best = vec![(0, 0); 1 << size];
    for subset in 1..best.len() {
        let row = table.get(subset.count_ones() as usize - 1);
        let gain = |column| row.and_then(|row| row.get(column)).unwrap_or(&0);
        let columns = (0..size).filter(|column| subset >> column & 1 == 1);
        best[subset] = columns.map(|c| (best[subset ^ 1 << c].0 + gain(c), c)).max().unwrap_or_default();
    }
    let mut pairs = vec![None; size];
    let mut subset = best.len() - 1;
    for pair in pairs.iter_mut().rev() {
        *pair = Some(best[subset].1).filter(|&column| column < table[0].len());
        subset ^= 1 << best[subset].1;
    }
    pairs.truncate(table.len());
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_classes_give_the_usual_matthews_correlation() {
        let scores = agreement(&[vec![6, 1], vec![2, 3]], &[Some(0), Some(1)]);
        assert!((scores.matthews - (6.0 * 3.0 - 2.0) / f64::sqrt(7.0 * 8.0 * 4.0 * 5.0)).abs() < 1e-12);
        assert_eq!((scores.symbols, scores.accuracy), (12, 0.75));
    }

    #[test]
    fn pairing_is_not_greedy_and_leaves_extra_classes_out() {
        assert_eq!(best_pairs(&[vec![10, 9], vec![8, 0], vec![1, 1]]), [Some(1), Some(0), None]);
        assert_eq!(best_pairs(&[vec![1, 2, 7]]), [Some(2)]);
    }
}
