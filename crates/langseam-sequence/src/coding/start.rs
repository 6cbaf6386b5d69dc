//! What marks a gene's start: its codon, the codons after it, and often a ribosome binding site before it.

use super::content::Background;
use super::frames::{STARTS, UNKNOWN, bases};
use super::shares;

/// The fewest bases between the site and the start codon, and how many distances are tried.
const NEAREST: usize = 3;
const DISTANCES: usize = 11;
/// The Shine-Dalgarno sequence AGGAGG, from which the site is learnt.
const CONSENSUS: [usize; 6] = [0, 2, 2, 0, 2, 2];
/// A gene's first codons differ from its others. This many are counted, leaning on the others by so many codons,
/// and their evidence has this weight: at 1 it draws starts into the DNA before the gene.
const HEAD: usize = 10;
const HEAD_PRIOR: f64 = 2000.0;
const HEAD_WEIGHT: f64 = 0.6;

pub(super) struct StartCounts {
    codons: [f64; STARTS.len()],
    site: [[f64; 4]; 6],
    /// The last is for no site.
    distances: [f64; DISTANCES + 1],
    head: [f64; UNKNOWN + 1],
}

impl StartCounts {
    pub const ZERO: Self = Self {
        codons: [0.0; 3],
        site: [[0.0; 4]; 6],
        distances: [0.0; DISTANCES + 1],
        head: [0.0; UNKNOWN + 1],
    };
}

pub(super) struct Start {
    codon_log_odds: Vec<f64>,
    /// The odds of each triplet as the site's first half, and as its second.
    halves: [[f64; UNKNOWN + 1]; 2],
    distances: Vec<f64>,
    /// The log odds of each codon in a gene's head against the rest of it.
    head: Vec<f64>,
}

impl Start {
    /// `body` counts the codons of whole genes.
    pub fn new(counts: &StartCounts, body: &[f64], background: &Background) -> Self {
        let codons = shares(&counts.codons, &[0.8, 0.12, 0.08], 20.0);
        let odds = |(share, codon): (&f64, u8)| (share / background.codon(codon.into())).ln();
        let site: [Vec<f64>; 6] = std::array::from_fn(|at| {
            let prior: [f64; 4] = std::array::from_fn(|base| if base == CONSENSUS[at] { 0.7 } else { 0.1 });
            shares(&counts.site[at], &prior, 20.0)
        });
        let halves = [0, 3].map(|from| {
            std::array::from_fn(|triplet| match triplet {
                UNKNOWN => 1.0,
                _ => {
                    (0..3).map(|at| site[from + at][bases(triplet)[at]]).product::<f64>()
                        / background.codon(triplet)
                }
            })
        });
        let mut prior = [0.5 / DISTANCES as f64; DISTANCES + 1];
        prior[DISTANCES] = 0.5;
        let distances = shares(&counts.distances, &prior, 20.0);
        let body = shares(body, &[1.0 / 65.0; UNKNOWN + 1], 65.0);
        let head = shares(&counts.head, &body, HEAD_PRIOR);
        let mut head: Vec<f64> =
            head.iter().zip(body).map(|(head, body)| HEAD_WEIGHT * (head / body).ln()).collect();
        head[UNKNOWN] = 0.0;
        Self { codon_log_odds: codons.iter().zip(STARTS).map(odds).collect(), halves, distances, head }
    }

    /// The odds of a site at each distance before `at`, and of none.
    fn sites(&self, codons: &[u8], at: usize) -> [f64; DISTANCES + 1] {
        std::array::from_fn(|distance| {
            let odds = |from: usize| {
                self.halves[0][usize::from(codons[from])] * self.halves[1][usize::from(codons[from + 3])]
            };
            self.distances[distance] * site_position(at, distance).map_or(1.0, odds)
        })
    }

    /// The log odds of the start codon `STARTS[which]` at `at`.
    pub fn log_odds(&self, codons: &[u8], at: usize, which: usize) -> f64 {
        let head: f64 = head(codons, at).map(|codon| self.head[codon]).sum();
        self.codon_log_odds[which] + head + self.sites(codons, at).iter().sum::<f64>().ln()
    }

    pub fn count(&self, codons: &[u8], at: usize, which: usize, weight: f64, counts: &mut StartCounts) {
        counts.codons[which] += weight;
        head(codons, at).for_each(|codon| counts.head[codon] += weight);
        let sites = self.sites(codons, at);
        let scale = weight / sites.iter().sum::<f64>();
        for (distance, odds) in sites.iter().enumerate() {
            counts.distances[distance] += scale * odds;
            let Some(from) = site_position(at, distance) else { continue };
            for (site, &triplet) in counts.site.iter_mut().zip(&codons[from..]) {
                if usize::from(triplet) != UNKNOWN {
                    site[bases(triplet.into())[0]] += scale * odds;
                }
            }
        }
    }
}

fn head(codons: &[u8], start: usize) -> impl Iterator<Item = usize> {
    (1..=HEAD).map(move |codon| usize::from(codons[start + 3 * codon]))
}

fn site_position(start: usize, distance: usize) -> Option<usize> {
    start.checked_sub(CONSENSUS.len() + NEAREST + distance).filter(|_| distance < DISTANCES)
}
