//! A genome's model of its genes, and a round of EM for it.

use super::chain::{self, FAR, Gaps, Link, OVERLAP};
use super::content::{self, Background, KINDS, Pairs, no_pairs};
use super::frames::{Contig, Frame, MIN_GENE, MIN_PARTIAL, STARTS, UNKNOWN};
use super::shares;
use super::start::{Start, StartCounts};

/// Genes' lengths in codons are taken as log-normal, with this median and this spread of the logarithm.
const MEDIAN_CODONS: f64 = 270.0;
const LENGTH_SPREAD: f64 = 0.75;
/// Codons are not as independent as the model has them. At 1 it finds more false genes; lower, it misses short ones.
const CONTENT_WEIGHT: f64 = 0.7;
/// The shares of the kinds of gene before any is seen.
const KIND_SHARES: [f64; KINDS] = [0.85, 0.15];
/// The log odds that a frame is in DNA of even composition, as RNA genes are, rather than in the usual background.
const RNA_LOG_PRIOR: f64 = -3.0;
/// Gaps are learnt as if this many genes had had any gap alike, and overlaps of about this many bases.
const GAP_PRIOR: f64 = 1000.0;
const OVERLAP_SCALE: f64 = 7.0;
/// A candidate is dropped at this many nats below no gene, or below its frame's best. More is slower, no better.
const BEAM: f64 = 12.0;
/// A candidate less likely than this is not learnt from.
const NEGLIGIBLE: f64 = 0.01;

/// A gene that may be.
pub(super) struct Candidate {
    pub frame: usize,
    /// Its first base, on its own strand.
    pub start: usize,
    /// Which of [`STARTS`] it has, unless it comes in over the edge.
    pub start_codon: Option<usize>,
    pub probability: f64,
    log_odds: f64,
    kinds: [f32; KINDS],
}

/// What the genes are expected to hold under a model.
pub(super) struct Counts {
    pairs: [Pairs<f64>; KINDS],
    kinds: [f64; KINDS],
    start: StartCounts,
    stops: [f64; UNKNOWN],
    pub gaps: Gaps,
    /// The triplets outside genes, on both strands.
    pub non_coding: [f64; UNKNOWN + 1],
}

impl Counts {
    pub fn new() -> Self {
        Self {
            pairs: std::array::from_fn(|_| no_pairs()),
            kinds: [0.0; KINDS],
            start: StartCounts::ZERO,
            stops: [0.0; UNKNOWN],
            gaps: Gaps::ZERO,
            non_coding: [0.0; UNKNOWN + 1],
        }
    }
}

pub(super) struct Model {
    pairs: Pairs<[f32; KINDS + 1]>,
    kinds: Vec<f64>,
    start: Start,
    stop_log_odds: [f64; UNKNOWN],
    gaps: Gaps,
}

impl Model {
    pub fn new(counts: &Counts, background: &Background, gc: f64, stops: &[u8]) -> Self {
        let mut stop_log_odds = [0.0; UNKNOWN];
        let ended = counts.stops.iter().sum::<f64>() + 5.0 * stops.len() as f64;
        for stop in stops.iter().map(|&stop| usize::from(stop)) {
            stop_log_odds[stop] = ((counts.stops[stop] + 5.0) / ended / background.codon(stop)).ln();
        }
        let body: Vec<f64> =
            (0..=UNKNOWN).map(|c| counts.pairs.iter().flatten().map(|row| row[c]).sum()).collect();
        Self {
            pairs: content::log_odds(&counts.pairs, background, gc, stops),
            kinds: shares(&counts.kinds, &KIND_SHARES, 20.0).iter().map(|share| share.ln()).collect(),
            start: Start::new(&counts.start, &body, background),
            stop_log_odds,
            gaps: gap_weights(counts),
        }
    }

    /// The likely candidates, a frame's together and from the shortest, and the contig's log odds against having
    /// no gene.
    pub fn candidates(&self, contig: &Contig, gap_counts: Option<&mut Gaps>) -> (Vec<Candidate>, f64) {
        let (mut candidates, mut of_frame) = (Vec::new(), Vec::new());
        for (index, frame) in contig.frames.iter().enumerate() {
            self.score_frame(&contig.codons[frame.strand], frame, index, &mut of_frame);
            let best = of_frame.iter().map(|candidate| candidate.log_odds).fold(-self.gaps.far, f64::max);
            candidates.extend(of_frame.drain(..).filter(|candidate| candidate.log_odds > best - BEAM));
        }
        let link = |candidate: &Candidate| {
            let Frame { strand, end, .. } = contig.frames[candidate.frame];
            Link { range: contig.flipped(strand, candidate.start..end), strand, log_odds: candidate.log_odds }
        };
        let mut order: Vec<usize> = (0..candidates.len()).collect();
        order.sort_by_cached_key(|&at| link(&candidates[at]).range.start);
        let links: Vec<Link> = order.iter().map(|&at| link(&candidates[at])).collect();
        let posterior = chain::posterior(&links, &self.gaps, gap_counts);
        order
            .iter()
            .zip(posterior.links)
            .for_each(|(&at, probability)| candidates[at].probability = probability);
        candidates.retain(|candidate| candidate.probability > NEGLIGIBLE);
        (candidates, posterior.log_odds)
    }

    /// Walks from a frame's end to its start, and adds a candidate wherever a gene could start.
    fn score_frame(&self, codons: &[u8], frame: &Frame, index: usize, out: &mut Vec<Candidate>) {
        let last = frame.end - 3;
        let stop = if frame.open_end { 0.0 } else { self.stop_log_odds[usize::from(codons[last])] };
        let mut inside = [0.0; KINDS + 1];
        for at in (frame.first..last).step_by(3).rev() {
            let pair = self.pairs[usize::from(codons[at])][usize::from(codons[at + 3])];
            (0..=KINDS).for_each(|kind| inside[kind] += pair[kind]);
            let mut add = |start_codon: Option<usize>| {
                let by_kind: [f64; KINDS] =
                    std::array::from_fn(|kind| self.kinds[kind] + CONTENT_WEIGHT * f64::from(inside[kind]));
                let top = by_kind.into_iter().fold(f64::MIN, f64::max);
                let odds = by_kind.map(|log_odds| (log_odds - top).exp());
                let sum: f64 = odds.iter().sum();
                let start = start_codon.map_or(0.0, |which| self.start.log_odds(codons, at, which));
                let mut open = [start_codon.is_none(), frame.open_end];
                open.rotate_left(frame.strand);
                let rna = chain::log_add(0.0, RNA_LOG_PRIOR + CONTENT_WEIGHT * f64::from(inside[KINDS]));
                let log_odds =
                    top + sum.ln() - rna + start + stop + self.length_log_odds(frame.end - at, open);
                let kinds = odds.map(|odds| (odds / sum) as f32);
                out.push(Candidate {
                    frame: index,
                    start: at,
                    start_codon,
                    probability: 0.0,
                    log_odds,
                    kinds,
                });
            };
            if let Some(which) = STARTS.iter().position(|&start| start == codons[at])
                && frame.end - at >= if frame.open_end { MIN_PARTIAL } else { MIN_GENE }
            {
                add(Some(which));
            }
            if at == frame.first && frame.open_start {
                add(None);
            }
        }
    }

    /// The log probability of a gene's length, which is only a lower bound where it is `open` on the left or right.
    fn length_log_odds(&self, bases: usize, open: [bool; 2]) -> f64 {
        let codons = (bases / 3) as f64;
        if open == [false; 2] {
            let deviation = (codons / MEDIAN_CODONS).ln() / LENGTH_SPREAD;
            return -deviation * deviation / 2.0
                - (codons * LENGTH_SPREAD * std::f64::consts::TAU.sqrt()).ln();
        }
        // A contig starts in a given frame of a gene about as often as between genes, so no gap is paid for.
        let entry = if open[0] { -self.gaps.far } else { 0.0 };
        entry - codons / MEDIAN_CODONS - if open == [true, false] { MEDIAN_CODONS.ln() } else { 0.0 }
    }

    /// Adds what a contig is expected to hold, and returns its log odds against having no gene.
    pub fn count(&self, contig: &Contig, counts: &mut Counts) -> f64 {
        let (candidates, log_odds) = self.candidates(contig, Some(&mut counts.gaps));
        let mut coding = vec![0.0f32; contig.length];
        for of_frame in candidates.chunk_by(|a, b| a.frame == b.frame) {
            let frame = &contig.frames[of_frame[0].frame];
            let codons = &contig.codons[frame.strand];
            // From the longest candidate on, each codon is in all those that have started.
            let mut weights = [0.0; KINDS];
            for (rank, candidate) in of_frame.iter().enumerate().rev() {
                (0..KINDS).for_each(|k| weights[k] += candidate.probability * f64::from(candidate.kinds[k]));
                let until = rank.checked_sub(1).map(|shorter| of_frame[shorter].start);
                for at in (candidate.start..until.unwrap_or(frame.end - 6)).step_by(3) {
                    let (before, codon) = (usize::from(codons[at]), usize::from(codons[at + 3]));
                    (0..KINDS).for_each(|kind| counts.pairs[kind][before][codon] += weights[kind]);
                }
                let weight = weights.iter().sum::<f64>() as f32;
                let covered = contig.flipped(frame.strand, candidate.start..until.unwrap_or(frame.end));
                coding[covered].iter_mut().for_each(|coding| *coding += weight);
                if let Some(which) = candidate.start_codon {
                    self.start.count(
                        codons,
                        candidate.start,
                        which,
                        candidate.probability,
                        &mut counts.start,
                    );
                }
            }
            (0..KINDS).for_each(|kind| counts.kinds[kind] += weights[kind]);
            if !frame.open_end {
                counts.stops[usize::from(codons[frame.end - 3])] += weights.iter().sum::<f64>();
            }
        }
        let triplets = contig.codons[0].iter().zip(contig.codons[1].iter().rev());
        for ((&forward, &reverse), &coding) in triplets.zip(&coding[1..]).filter(|(_, coding)| **coding < 0.9)
        {
            counts.non_coding[usize::from(forward)] += f64::from(1.0 - coding);
            counts.non_coding[usize::from(reverse)] += f64::from(1.0 - coding);
        }
        log_odds
    }
}

/// The log probability of each gap and of the strand after it.
fn gap_weights(counts: &Counts) -> Gaps {
    let Gaps { near, far } = &counts.gaps;
    let genes = near.as_flattened().iter().sum::<f64>() + far;
    let between = counts.non_coding.iter().sum::<f64>() / 2.0;
    // Genes per non-coding base and strand.
    let rate = (far + 1.0) / (between + 300.0) / 2.0;
    let mut weights = Gaps { far: rate.ln(), ..Gaps::ZERO };
    for pair in 0..4 {
        for gap in 0..OVERLAP + FAR {
            // The pair read from the other strand is the same arrangement.
            let seen = near[pair][gap] + near[[3, 1, 2, 0][pair]][gap];
            let prior = rate * (-(OVERLAP.saturating_sub(gap) as f64) / OVERLAP_SCALE).exp();
            weights.near[pair][gap] = ((seen + GAP_PRIOR * prior) / (genes + GAP_PRIOR)).ln();
        }
    }
    weights
}
