//! Open reading frames: every place where a gene could lie.

use std::ops::Range;

/// A codon is a number, two bits a base, with the first base highest. This one has an ambiguous base.
pub(super) const UNKNOWN: usize = 64;
pub(super) const TAA: u8 = 0b11_00_00;
pub(super) const TAG: u8 = 0b11_00_10;
pub(super) const TGA: u8 = 0b11_10_00;
/// ATG, GTG and TTG.
pub(super) const STARTS: [u8; 3] = [0b00_11_10, 0b10_11_10, 0b11_11_10];
/// The shortest gene, in bases. Shorter ones are real but cannot be told from chance.
pub(super) const MIN_GENE: usize = 90;
/// The shortest part of a gene at the edge of a contig.
pub(super) const MIN_PARTIAL: usize = 60;

/// The codons of one frame from a stop to the next, by their positions on their own strand.
pub(super) struct Frame {
    /// 0 for forward, 1 for reverse.
    pub strand: usize,
    /// The first place at which a gene could start.
    pub first: usize,
    /// Just after the stop, or after the last whole codon.
    pub end: usize,
    /// Whether it comes in over the contig's edge, so that a gene needs no start codon.
    pub open_start: bool,
    pub open_end: bool,
}

/// A stretch of DNA without a gap.
pub(super) struct Contig {
    /// For each strand, read in its own direction, the codon that starts at each position.
    pub codons: [Vec<u8>; 2],
    pub length: usize,
    pub frames: Vec<Frame>,
}

impl Contig {
    pub fn new(bases: &[u8], stops: &[u8]) -> Self {
        let codon =
            |b: &[u8]| if b[0] | b[1] | b[2] > 3 { UNKNOWN as u8 } else { b[0] << 4 | b[1] << 2 | b[2] };
        // Ambiguous bases are 4, and stay above 3.
        let reverse = bases.windows(3).rev().map(|b| codon(&[b[2] ^ 3, b[1] ^ 3, b[0] ^ 3]));
        let codons: [Vec<u8>; 2] = [bases.windows(3).map(codon).collect(), reverse.collect()];
        let is_stop: [bool; 256] = std::array::from_fn(|codon| stops.contains(&(codon as u8)));
        let mut frames = Vec::new();
        for (strand, codons) in codons.iter().enumerate() {
            for offset in 0..3 {
                let mut add = |from: usize, end: usize, open_end: bool| {
                    let open_start = from == offset;
                    let shortest = if open_start || open_end { MIN_PARTIAL } else { MIN_GENE };
                    let mut places = (from..(end + 1).saturating_sub(shortest)).step_by(3);
                    if let Some(first) = places.find(|&at| open_start || STARTS.contains(&codons[at])) {
                        frames.push(Frame { strand, first, end, open_start, open_end });
                    }
                };
                let mut from = offset;
                for at in (offset..codons.len()).step_by(3).filter(|&at| is_stop[usize::from(codons[at])]) {
                    add(from, at + 3, false);
                    from = at + 3;
                }
                add(from, from + bases.len().saturating_sub(from) / 3 * 3, true);
            }
        }
        Self { codons, length: bases.len(), frames }
    }

    /// Positions on a strand as positions on the forward strand, or the other way.
    pub fn flipped(&self, strand: usize, range: Range<usize>) -> Range<usize> {
        if strand == 0 { range } else { self.length - range.end..self.length - range.start }
    }
}

/// The three bases of a codon.
pub(super) fn bases(codon: usize) -> [usize; 3] {
    [codon >> 4, codon >> 2 & 3, codon & 3]
}
