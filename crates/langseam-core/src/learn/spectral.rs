//! Spectral initialisation: the directions in n-gram space along which neighbouring words are most alike. The
//! strongest is usually the language.
//!
//! With `F` the types' centred and scaled n-gram counts, and `A` the co-occurrence graph of the types, they are the
//! leading eigenvectors of `FᵀAF`. Sixteen are iterated at once, one in each lane.

use crate::context::Gap;
use crate::corpus::Corpus;
use crate::lanes::{Lanes, WIDTH, vectorised};
use crate::spelling::grams::Grams;
use crate::tuning::selection::{POWER_ITERATIONS, RARE_MASS, SPECTRAL_ORDER, SPECTRAL_WINDOW};

/// A sparse matrix, as its entries in order of row.
type Sparse = Vec<(u32, u32, f32)>;

/// Each type's coordinate along each of the `count` leading directions, with mean about zero and variance one.
pub(super) fn directions(corpus: &Corpus, count: usize, random: &mut fastrand::Rng) -> Vec<Vec<f32>> {
    let types = corpus.keys.len();
    let graph = neighbours(corpus);
    let mut degrees = vec![1e-6; types];
    graph.iter().for_each(|&(row, _, weight)| degrees[row as usize] += weight);
    let (features, width) = features(corpus, &degrees);
    let mut basis: Vec<_> = (0..width).map(|_| Lanes::from_fn(|_| random.f32() - 0.5)).collect();
    let (points, products) = iterate(&features, &graph, &degrees, &mut basis);
    let (values, vectors) = eigenvectors(products.map(|lanes| lanes.0));
    let mut order: Vec<_> = (0..WIDTH).collect();
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    let along = |direction: usize| {
        let places: Vec<_> = points.iter().map(|&point| (point * Lanes(vectors[direction])).sum()).collect();
        let spread = (places.iter().map(|place| place * place).sum::<f32>() / types as f32).sqrt().max(1e-20);
        places.into_iter().map(|place| place / spread).collect()
    };
    order.into_iter().take(count).map(along).collect()
}

/// Pairs of types that stand near each other, damped by how many neighbours each has.
fn neighbours(corpus: &Corpus) -> Sparse {
    let mut near = vec![Vec::new(); corpus.keys.len()];
    for (at, &number) in corpus.types.iter().enumerate() {
        let later = (at + 1..corpus.types.len())
            .take(SPECTRAL_WINDOW)
            .take_while(|&other| corpus.gaps[other] < Gap::SENTENCE);
        for other in later.map(|other| corpus.types[other]).filter(|&other| other != number) {
            near[number as usize].push(other);
            near[other as usize].push(number);
        }
    }
    let mut last_seen = vec![u32::MAX; near.len()];
    for (row, near) in (0..).zip(&mut near) {
        near.retain(|&other| std::mem::replace(&mut last_seen[other as usize], row) != row);
    }
    let damping: Vec<_> = near.iter().map(|near| 1.0 / (near.len() as f32).sqrt().sqrt()).collect();
    let pairs = (0..).zip(&near).flat_map(|(row, near)| near.iter().map(move |&other| (row, other)));
    pairs.map(|(row, other)| (row, other, damping[row as usize] * damping[other as usize])).collect()
}

/// Each type's n-grams, scaled so that long words and common n-grams do not dominate; and their number.
fn features(corpus: &Corpus, degrees: &[f32]) -> (Sparse, usize) {
    let (mut grams, mut features) = (Grams::new(SPECTRAL_ORDER), Sparse::new());
    for (row, key) in (0..).zip(&corpus.keys) {
        let first = features.len();
        grams.add(key, |found| features.extend(found.iter().map(|&gram| (row, gram, 0.0))));
        let weight = 1.0 / (features.len() - first) as f32;
        features[first..].iter_mut().for_each(|feature| feature.2 = weight);
    }
    let mut masses = vec![0.0; grams.all.len()];
    features.iter().for_each(|&(row, gram, weight)| masses[gram as usize] += weight * degrees[row as usize]);
    let floor = RARE_MASS * masses.iter().sum::<f32>();
    features.iter_mut().for_each(|feature| feature.2 /= (masses[feature.1 as usize] + floor).sqrt());
    (features, masses.len())
}

vectorised! {
    /// Subspace iteration on `basis`. Returns the types' coordinates in it, and `FᵀAF` projected onto it.
    fn iterate(features: &Sparse, graph: &Sparse, degrees: &[f32], basis: &mut [Lanes]) -> (Vec<Lanes>, [Lanes; WIDTH]) {
        let total: f32 = degrees.iter().sum();
        let [mut points, mut spread] = std::array::from_fn(|_| vec![Lanes::ZERO; degrees.len()]);
        for _ in 0..POWER_ITERATIONS {
            orthonormalise(basis);
            multiply(features, basis, &mut points);
            let mut centre = Lanes::ZERO;
            points.iter().zip(degrees).for_each(|(&point, &degree)| centre += point * (degree / total));
            points.iter_mut().for_each(|point| *point = *point - centre);
            multiply(graph, &points, &mut spread);
            basis.fill(Lanes::ZERO);
            for &(row, gram, weight) in features {
                basis[gram as usize] += spread[row as usize] * weight;
            }
        }
        let products = inner_products(&points, &spread);
        (points, products)
    }
}

#[inline(always)]
fn multiply(matrix: &Sparse, vectors: &[Lanes], result: &mut [Lanes]) {
    result.fill(Lanes::ZERO);
    for entries in matrix.chunk_by(|a, b| a.0 == b.0) {
        let mut sum = Lanes::ZERO;
        for &(_, column, weight) in entries {
            sum += vectors[column as usize] * weight;
        }
        result[entries[0].0 as usize] = sum;
    }
}

#[inline(always)]
fn inner_products(left: &[Lanes], right: &[Lanes]) -> [Lanes; WIDTH] {
    let mut products = [Lanes::ZERO; WIDTH];
    for (left, &right) in left.iter().zip(right) {
        for lane in 0..WIDTH {
            products[lane] += right * left.0[lane];
        }
    }
    products
}

/// Gram-Schmidt across the lanes. A linearly dependent vector becomes zero.
#[inline(always)]
fn orthonormalise(basis: &mut [Lanes]) {
    for lane in 0..WIDTH {
        let mut overlaps = Lanes::ZERO;
        basis.iter().for_each(|&row| overlaps += row * row.0[lane]);
        let square = if overlaps.0[lane] > 1e-20 { overlaps.0[lane] } else { f32::INFINITY };
        let parts = Lanes::from_fn(|other| match other.cmp(&lane) {
            std::cmp::Ordering::Less => 0.0,
            std::cmp::Ordering::Equal => 1.0 - 1.0 / square.sqrt(),
            std::cmp::Ordering::Greater => overlaps.0[other] / square,
        });
        basis.iter_mut().for_each(|row| *row = *row - parts * row.0[lane]);
    }
}

type Square = [[f32; WIDTH]; WIDTH];

/// The eigenvalues of a symmetric matrix and its eigenvectors, one in each row, by Jacobi's rotations.
fn eigenvectors(mut matrix: Square) -> ([f32; WIDTH], Square) {
    const SWEEPS: usize = 8;
    let mut vectors: Square =
        std::array::from_fn(|row| std::array::from_fn(|column| f32::from(row == column)));
    for (p, q) in (0..SWEEPS).flat_map(|_| (0..WIDTH).flat_map(|p| (p + 1..WIDTH).map(move |q| (p, q)))) {
        if matrix[p][q].abs() < 1e-12 {
            continue;
        }
        let half = (matrix[q][q] - matrix[p][p]) / (2.0 * matrix[p][q]);
        let tangent = half.signum() / (half.abs() + (half * half + 1.0).sqrt());
        let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
        let rotate = |a: f32, b: f32| (cosine * (a - tangent * b), cosine * (tangent * a + b));
        for at in 0..WIDTH {
            (matrix[p][at], matrix[q][at]) = rotate(matrix[p][at], matrix[q][at]);
            (vectors[p][at], vectors[q][at]) = rotate(vectors[p][at], vectors[q][at]);
        }
        for row in &mut matrix {
            (row[p], row[q]) = rotate(row[p], row[q]);
        }
    }
    (std::array::from_fn(|at| matrix[at][at]), vectors)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eigenvectors_satisfy_their_definition() {
        let matrix: Square =
            std::array::from_fn(|a| std::array::from_fn(|b| ((a * b + a + b) % 7) as f32 - 3.0));
        let (values, vectors) = eigenvectors(matrix);
        for (value, vector) in values.into_iter().zip(vectors.map(Lanes)) {
            assert!(((vector * vector).sum() - 1.0).abs() < 1e-4);
            assert!(
                (0..WIDTH)
                    .all(|row| ((Lanes(matrix[row]) * vector).sum() - value * vector.0[row]).abs() < 1e-3)
            );
        }
    }
}
