//! What the inside of a gene looks like, against the DNA between genes.

use super::frames::{UNKNOWN, bases};
use super::shares;

/// Typical genes, and those richer in A and T, which often came from another genome.
pub(super) const KINDS: usize = 2;
/// The amino acid of each codon in the standard code, AAA to TTT.
const AMINO_ACIDS: &[u8; 64] = b"KNKNTTTTRSRSIIMIQHQHPPPPRRRRLLLLEDEDAAAAGGGGVVVV*Y*YSSSS*CWCLFLF";
/// Roughly how many of a hundred residues are each amino acid; `*` is a stop that this genome reads through.
/// It only starts the learning off in the right frame: where G and C abound, wrong frames are long too.
#[rustfmt::skip]
const USAGE: [(u8, f64); 21] = [
    (b'A', 9.0), (b'C', 1.0), (b'D', 5.5), (b'E', 6.5), (b'F', 4.0), (b'G', 7.0), (b'H', 2.0),
    (b'I', 6.0), (b'K', 5.0), (b'L', 10.0), (b'M', 2.5), (b'N', 4.0), (b'P', 4.0), (b'Q', 4.0),
    (b'R', 5.0), (b'S', 6.0), (b'T', 5.5), (b'V', 7.0), (b'W', 1.0), (b'Y', 3.0), (b'*', 1.5),
];
/// How strongly each codon position follows the genome's share of G and C.
const GC_RESPONSE: [f64; 3] = [0.7, 0.45, 1.8];
/// The second kind starts with this much of the genome's share of G and C.
const SECOND_KIND_GC: f64 = 0.8;
/// The codons by which each estimate leans on the next simpler one. Fewer let a false gene vouch for itself.
const SMOOTHING: f64 = 1000.0;

/// By the codon before, then by the codon.
pub(super) type Pairs<T> = Vec<[T; UNKNOWN + 1]>;

pub(super) fn no_pairs() -> Pairs<f64> {
    vec![[0.0; UNKNOWN + 1]; UNKNOWN + 1]
}

/// Non-coding DNA: the probability of each base after two others, indexed as the codon that they make.
#[derive(Clone)]
pub(super) struct Background(Vec<f64>);

impl Background {
    /// From counts of triplets on both strands, drawn towards independent bases with this share of G and C.
    pub fn new(triplets: &[f64], gc: f64) -> Self {
        let prior = [1.0 - gc, gc, gc, 1.0 - gc].map(|share| share / 2.0);
        Self(triplets[..64].chunks(4).flat_map(|counts| shares(counts, &prior, 40.0)).collect())
    }

    /// The probability of `codon` after `before`.
    pub fn after(&self, before: usize, codon: usize) -> f64 {
        let six = before << 6 | codon;
        self.0[six >> 4 & 63] * self.0[six >> 2 & 63] * self.0[codon]
    }

    /// The probability of a codon after anything.
    pub fn codon(&self, codon: usize) -> f64 {
        (0..16).map(|before| self.after(before, codon)).sum::<f64>() / 16.0
    }
}

/// The share of each codon that is to be expected of a kind of gene before any is seen.
fn expected_codons(gc: f64, stops: &[u8]) -> Vec<f64> {
    let weight = |codon: usize| {
        let acid = AMINO_ACIDS[codon];
        let usage = USAGE.iter().find(|(known, _)| *known == acid).map_or(0.0, |(_, usage)| *usage);
        let synonyms = AMINO_ACIDS.iter().filter(|&&other| other == acid).count() as f64;
        let bias = bases(codon).map(|base| if base == 1 || base == 2 { gc } else { 1.0 - gc });
        let bias: f64 = bias.iter().zip(GC_RESPONSE).map(|(bias, response)| bias.powf(response)).product();
        if stops.contains(&(codon as u8)) { 0.0 } else { usage / synonyms * bias }
    };
    shares(&(0..64).map(weight).collect::<Vec<_>>(), &[0.0; 64], 0.0)
}

/// For each kind of gene, the log odds of a codon after another; last, those of DNA with every base alike.
/// They are 0 for an unknown codon, and for a stop in a gene.
pub(super) fn log_odds(
    counts: &[Pairs<f64>; KINDS],
    background: &Background,
    gc: f64,
    stops: &[u8],
) -> Pairs<[f32; KINDS + 1]> {
    let mut table = vec![[[0.0; KINDS + 1]; UNKNOWN + 1]; UNKNOWN + 1];
    for (before, codon) in (0..64).flat_map(|before| (0..64).map(move |codon| (before, codon))) {
        table[before][codon][KINDS] = -(64.0 * background.after(before, codon)).ln() as f32;
    }
    for (kind, counts) in counts.iter().enumerate() {
        let after = |ending: &dyn Fn(usize) -> bool| -> Vec<f64> {
            (0..64)
                .map(|codon| (0..64).filter(|&b| ending(b)).map(|before| counts[before][codon]).sum())
                .collect()
        };
        let expected = expected_codons([gc, gc * SECOND_KIND_GC][kind], stops);
        let overall = shares(&after(&|_| true), &expected, SMOOTHING);
        let by_last_base = [0, 1, 2, 3].map(|base| shares(&after(&|b| b & 3 == base), &overall, SMOOTHING));
        for before in 0..64 {
            let coding = shares(&counts[before][..64], &by_last_base[before & 3], SMOOTHING);
            for codon in (0..64).filter(|&codon| coding[codon] > 0.0) {
                table[before][codon][kind] = (coding[codon] / background.after(before, codon)).ln() as f32;
            }
        }
    }
    table
}
