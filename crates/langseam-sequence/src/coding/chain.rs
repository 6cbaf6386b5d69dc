//! Forward-backward over every chain of candidate genes.
//!
//! A chain's weight is the product of its genes' odds and of a weight for the gap before each.

use std::ops::Range;

use super::frames::MIN_PARTIAL;

/// Neighbours overlap by less than this. No gene is shorter, so none lies inside another.
pub(super) const OVERLAP: usize = MIN_PARTIAL;
/// From this gap on, a gene does not depend on the one before.
pub(super) const FAR: usize = 60;

pub(super) struct Link {
    pub range: Range<usize>,
    pub strand: usize,
    pub log_odds: f64,
}

/// A number for each kind of gap: a weight's logarithm, or a count.
#[derive(Clone)]
pub(super) struct Gaps {
    /// By the two genes' strands, then by the gap plus [`OVERLAP`].
    pub near: [[f64; OVERLAP + FAR]; 4],
    /// For a longer gap, or a chain's first gene.
    pub far: f64,
}

impl Gaps {
    pub const ZERO: Self = Self { near: [[0.0; OVERLAP + FAR]; 4], far: 0.0 };
}

pub(super) struct Posterior {
    /// The logarithm of the summed weight of all chains, the empty one included.
    pub log_odds: f64,
    /// The probability of each link.
    pub links: Vec<f64>,
}

pub(super) fn log_add(a: f64, b: f64) -> f64 {
    a.max(b) + (-(a - b).abs()).exp().ln_1p()
}

/// Sums over the chains of `links`, which are sorted by start, and adds the expected gaps to `counts`.
pub(super) fn posterior(links: &[Link], gaps: &Gaps, mut counts: Option<&mut Gaps>) -> Posterior {
    let mut by_end: Vec<usize> = (0..links.len()).collect();
    by_end.sort_by_key(|&link| links[link].range.end);
    // The links that end near the start of `link`, from the rank `from` on, each with its kind of gap.
    let near = |link: usize, from: usize| {
        let Link { range, strand, .. } = &links[link];
        let before =
            by_end[from..].iter().take_while(|&&other| links[other].range.end < range.start + OVERLAP);
        before.map(move |&o| (o, 2 * links[o].strand + strand, range.start + OVERLAP - links[o].range.end))
    };

    // ending[i] = odds[i] * (far * closed[passed[i]] + sum of ending[j] * near[j, i])
    // closed[k] = 1 + sum of ending[j] over the k links that end first
    let mut ending = vec![0.0; links.len()];
    let mut passed = vec![0; links.len()];
    let mut closed = vec![0.0];
    let close = |closed: &mut Vec<f64>, ending: &[f64], position: usize| {
        while let Some(&link) =
            by_end.get(closed.len() - 1).filter(|&&l| links[l].range.end + FAR <= position)
        {
            closed.push(log_add(closed[closed.len() - 1], ending[link]));
        }
    };
    for (at, link) in links.iter().enumerate() {
        close(&mut closed, &ending, link.range.start);
        passed[at] = closed.len() - 1;
        let terms = || near(at, passed[at]).map(|(other, pair, gap)| ending[other] + gaps.near[pair][gap]);
        let far = closed[passed[at]] + gaps.far;
        let top = terms().fold(far, f64::max);
        let sum: f64 = terms().chain([far]).map(|term| (term - top).exp()).sum();
        ending[at] = link.log_odds + top + sum.ln();
    }
    close(&mut closed, &ending, usize::MAX);

    // Probability flows back through the same sums, to each term by its share.
    let mut probabilities = vec![0.0; links.len()];
    let (mut rank, mut in_closed) = (links.len(), 1.0);
    for (at, link) in links.iter().enumerate().rev() {
        while rank > passed[at] {
            let flow = in_closed * (ending[by_end[rank - 1]] - closed[rank]).exp();
            probabilities[by_end[rank - 1]] += flow;
            in_closed -= flow;
            rank -= 1;
        }
        let (own, entry) = (probabilities[at], ending[at] - link.log_odds);
        let far = own * (closed[rank] + gaps.far - entry).exp();
        in_closed += far;
        counts.iter_mut().for_each(|counts| counts.far += far);
        for (other, pair, gap) in near(at, rank) {
            let flow = own * (ending[other] + gaps.near[pair][gap] - entry).exp();
            probabilities[other] += flow;
            counts.iter_mut().for_each(|counts| counts.near[pair][gap] += flow);
        }
    }
    Posterior { log_odds: closed[links.len()], links: probabilities }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_agree_with_listing_every_chain() {
        for seed in 0..50 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut links: Vec<Link> = (0..10)
                .map(|_| {
                    let start = random.usize(..600);
                    let range = start..start + MIN_PARTIAL + random.usize(..100);
                    Link { range, strand: random.usize(..2), log_odds: 6.0 * random.f64() - 2.0 }
                })
                .collect();
            links.sort_by_key(|link| link.range.start);
            let mut gaps = Gaps { far: -1.5, ..Gaps::ZERO };
            gaps.near.as_flattened_mut().fill_with(|| -3.0 * random.f64());

            let (mut total, mut each, mut expected) = (0.0, [0.0; 10], Gaps::ZERO);
            'chains: for subset in 0..1 << 10 {
                let chosen: Vec<usize> = (0..10).filter(|at| subset >> at & 1 == 1).collect();
                let mut near = Vec::new();
                for pair in chosen.windows(2) {
                    let (a, b) = (&links[pair[0]], &links[pair[1]]);
                    if a.range.end >= b.range.start + OVERLAP {
                        continue 'chains;
                    } else if b.range.start < a.range.end + FAR {
                        near.push((2 * a.strand + b.strand, b.range.start + OVERLAP - a.range.end));
                    }
                }
                let far = (chosen.len() - near.len()) as f64;
                let odds: f64 = chosen.iter().map(|&at| links[at].log_odds).sum();
                let weight =
                    (odds + far * gaps.far + near.iter().map(|&(p, g)| gaps.near[p][g]).sum::<f64>()).exp();
                total += weight;
                expected.far += far * weight;
                chosen.iter().for_each(|&at| each[at] += weight);
                near.iter().for_each(|&(pair, gap)| expected.near[pair][gap] += weight);
            }

            let mut counts = Gaps::ZERO;
            let found = posterior(&links, &gaps, Some(&mut counts));
            let agree = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| (a - b / total).abs() < 1e-9);
            assert!((found.log_odds - total.ln()).abs() < 1e-9);
            assert!(agree(&found.links, &each) && agree(&[counts.far], &[expected.far]));
            assert!(agree(counts.near.as_flattened(), expected.near.as_flattened()));
        }
    }
}
