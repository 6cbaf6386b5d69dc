//! Cuts the words into stretches that no context crosses, and groups stretches of similar length for the lanes.

use std::ops::Range;

use super::Gap;
use crate::indices::Indices;
use crate::lanes::{WIDTH, vectorised};

/// A stretch ends at the first sentence break after this many words. Longer ones lose context less often,
/// and fill the lanes less evenly.
const STRETCH: usize = 160;

/// Where a stretch without a sentence break ends.
const LONGEST_STRETCH: usize = 512;

/// Cuts the words of one piece of text into stretches.
#[inline]
pub(crate) fn cut_stretches(mut gaps: &mut [Gap]) {
    while let [first, ..] = gaps {
        *first = Gap::START;
        let latest = gaps.len().min(LONGEST_STRETCH);
        let end = (STRETCH..latest).find(|&at| gaps[at] >= Gap::SENTENCE).unwrap_or(latest);
        gaps = &mut gaps[end..];
    }
}

/// A stretch for each lane; a lane without one has the length zero.
#[derive(Debug, Default)]
pub(super) struct StretchGroup {
    starts: [u32; WIDTH],
    pub(super) lengths: [u32; WIDTH],
    /// The greatest length.
    pub(super) steps: usize,
}

impl StretchGroup {
    #[inline(always)]
    pub(super) fn words(&self, lane: usize) -> Range<usize> {
        self.starts[lane] as usize..(self.starts[lane] + self.lengths[lane]) as usize
    }
}

#[derive(Debug, Default)]
pub(super) struct Stretches {
    /// Where each starts, and where the last ends.
    edges: Indices,
    /// Their numbers, shortest first.
    order: Vec<u32>,
}

impl Stretches {
    /// The stretches of fewer than 2³² words with these gaps.
    pub(super) fn groups(&mut self, gaps: &[Gap]) -> impl Iterator<Item = StretchGroup> {
        assert!(u32::try_from(gaps.len()).is_ok(), "too many words for one batch");
        find_starts(&mut self.edges, gaps);
        self.edges.push(gaps.len(), 1);
        let edges = self.edges.all();
        self.order.clear();
        self.order.extend(0..edges.len() as u32 - 1);
        if self.order.len() > WIDTH {
            // A counting sort, since with a sentence for a document there is a stretch for every few words.
            let lengths = || edges.windows(2).map(|pair| LONGEST_STRETCH.min((pair[1] - pair[0]) as usize));
            let (mut places, mut before) = ([0; LONGEST_STRETCH + 1], 0);
            lengths().for_each(|length| places[length] += 1);
            places.iter_mut().for_each(|place| (*place, before) = (before, before + *place));
            for (stretch, length) in (0..).zip(lengths()) {
                self.order[places[length]] = stretch;
                places[length] += 1;
            }
        }
        self.order.rchunks(WIDTH).map(|stretches| {
            let mut group = StretchGroup::default();
            for (lane, &stretch) in stretches.iter().enumerate() {
                group.starts[lane] = edges[stretch as usize];
                group.lengths[lane] = edges[stretch as usize + 1] - group.starts[lane];
            }
            group.steps = group.lengths.into_iter().max().unwrap_or(0) as usize;
            group
        })
    }
}

vectorised! {
    fn find_starts(starts: &mut Indices, gaps: &[Gap]) {
        starts.find(gaps.len(), |range| gaps[range].iter().map(|&gap| gap == Gap::START));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_end_at_sentence_breaks_where_there_are_any() {
        let starts = |mut gaps: Vec<Gap>| {
            cut_stretches(&mut gaps);
            (0..gaps.len()).filter(|&at| gaps[at] == Gap::START).collect::<Vec<_>>()
        };
        let sentences = (0..450).map(|at| if at % 100 == 0 { Gap::SENTENCE } else { Gap::SPACE });
        assert_eq!(starts(sentences.collect()), [0, 200, 400]);
        assert_eq!(starts(vec![Gap::SPACE; 1100]), [0, 512, 1024]);
        assert_eq!(starts(Vec::new()), [0; 0]);
    }
}
