//! What is found in sequences.

use std::ops::Range;

use crate::Sequences;

/// The labels of a base in a gene on the forward strand, in one on the reverse strand, and in none.
pub(crate) const FORWARD: u8 = b'+';
pub(crate) const REVERSE: u8 = b'-';
pub(crate) const NON_CODING: u8 = b'.';

/// A gene, or a run of one class.
pub(crate) struct Segment {
    pub range: Range<usize>,
    /// A class's character, or a gene's strand.
    pub label: u8,
    /// The probability of a gene, or the mean probability of a class.
    pub confidence: f32,
    /// Whether a gene runs off the known sequence on the left, and on the right.
    pub open: [bool; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Genes,
    Discovered,
    Predicted,
}

/// The genes or classes of some sequences.
pub struct Annotation<'a> {
    pub(crate) sequences: &'a Sequences,
    pub(crate) origin: Origin,
    /// The index of each record that was to be labelled, and its segments by their starts.
    pub(crate) records: Vec<(usize, Vec<Segment>)>,
    /// What was learnt, in a sentence.
    pub(crate) learnt: String,
}

impl Annotation<'_> {
    /// What was learnt and found, in lines for a person.
    pub fn summary(&self) -> Vec<String> {
        let total: usize = self.records.iter().map(|(at, _)| self.sequences.records[*at].symbols.len()).sum();
        let mut tallies = [(0, 0); 128];
        for segment in self.records.iter().flat_map(|(_, segments)| segments) {
            let (count, symbols) = &mut tallies[usize::from(segment.label)];
            *count += 1;
            *symbols += segment.range.len();
        }
        let noun = if self.origin == Origin::Genes { "gene" } else { "segment" };
        let rows =
            (0..128u8).zip(tallies).filter(|(_, (count, _))| *count > 0).map(|(label, (count, symbols))| {
                let (share, plural) =
                    (100.0 * symbols as f64 / total as f64, if count == 1 { "" } else { "s" });
                format!(
                    "  {} {share:5.1}%  {count} {noun}{plural}, {} long on average",
                    char::from(label),
                    symbols / count
                )
            });
        std::iter::once(self.learnt.clone()).chain(rows).collect()
    }

    /// A label for each symbol of a record. Where genes overlap, the later one has the base.
    pub(crate) fn labels(&self, record: usize, segments: &[Segment]) -> Vec<u8> {
        let mut labels = vec![NON_CODING; self.sequences.records[record].symbols.len()];
        segments.iter().for_each(|segment| labels[segment.range.clone()].fill(segment.label));
        labels
    }
}
