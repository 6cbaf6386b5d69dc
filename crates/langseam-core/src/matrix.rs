//! A dense matrix, usually with a row for each word and a column for each class.

use crate::lanes::{Lanes, WIDTH};

/// Rows of equal length in one flat array.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Matrix {
    pub(crate) columns: usize,
    pub(crate) cells: Vec<f32>,
}

impl Matrix {
    pub(crate) fn filled(rows: usize, columns: usize, value: f32) -> Self {
        Self { columns, cells: vec![value; rows * columns] }
    }

    /// No rows yet.
    pub(crate) fn with_capacity(rows: usize, columns: usize) -> Self {
        Self { columns, cells: Vec::with_capacity(rows * columns) }
    }

    pub(crate) fn from_fn(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> f32) -> Self {
        let mut matrix = Self::filled(rows, columns, 0.0);
        for (row, cells) in matrix.rows_mut().enumerate() {
            cells.iter_mut().enumerate().for_each(|(column, value)| *value = cell(row, column));
        }
        matrix
    }

    #[inline]
    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// Whether it has this shape and only finite numbers, as one from a file must.
    pub(crate) fn validate(&self, rows: usize, columns: usize) -> bool {
        self.columns == columns
            && self.cells.len() == rows * columns
            && self.cells.iter().all(|x| x.is_finite())
    }

    #[inline]
    pub(crate) fn cells(&self) -> &[f32] {
        &self.cells
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [f32] {
        &mut self.cells
    }

    pub(crate) fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.cells.chunks_exact(self.columns)
    }

    pub(crate) fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, f32> {
        self.cells.chunks_exact_mut(self.columns)
    }

    #[inline]
    pub(crate) fn push(&mut self, row: &[f32]) {
        self.cells.extend_from_slice(&row[..self.columns]);
    }

    /// Adds a row that is the same as another.
    pub(crate) fn push_copy(&mut self, row: usize) {
        self.cells.extend_from_within(row * self.columns..(row + 1) * self.columns);
    }

    /// Changes the number of rows; new ones are zero.
    pub(crate) fn resize(&mut self, rows: usize) {
        self.cells.resize(rows * self.columns, 0.0);
    }

    /// The sum of the rows, each times its weight.
    pub(crate) fn weighted_sum(&self, weights: impl IntoIterator<Item = f32>) -> Vec<f32> {
        let mut sums = vec![0.0; self.columns];
        for (row, weight) in self.rows().zip(weights) {
            sums.iter_mut().zip(row).for_each(|(sum, cell)| *sum += f64::from(cell * weight));
        }
        sums.into_iter().map(|sum| sum as f32).collect()
    }

    /// One column of a block of sixteen rows. Lanes past the last row hold zero.
    #[inline(always)]
    pub(crate) fn lanes(&self, block: usize, column: usize) -> Lanes {
        let first = block * WIDTH * self.columns + column;
        Lanes::from_fn(|lane| self.cells.get(first + lane * self.columns).copied().unwrap_or(0.0))
    }

    #[inline(always)]
    pub(crate) fn set_lanes(&mut self, block: usize, column: usize, lanes: Lanes) {
        let cells = self.cells[block * WIDTH * self.columns + column..].iter_mut();
        cells.step_by(self.columns).zip(lanes.0).for_each(|(cell, value)| *cell = value);
    }
}

impl std::ops::Index<usize> for Matrix {
    type Output = [f32];

    #[inline]
    fn index(&self, row: usize) -> &[f32] {
        &self.cells[row * self.columns..][..self.columns]
    }
}

impl std::ops::IndexMut<usize> for Matrix {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.cells[row * self.columns..][..self.columns]
    }
}

/// Scales a row to add up to one.
pub(crate) fn normalise(row: &mut [f32]) {
    let total: f32 = row.iter().sum();
    row.iter_mut().for_each(|cell| *cell /= total);
}

/// Turns a row of log scores into probabilities, and returns the logarithm of the sum that they had.
#[inline(always)]
pub(crate) fn softmax(row: &mut [f32]) -> f32 {
    let top = row.iter().fold(row[0], |top, &cell| if cell > top { cell } else { top });
    row.iter_mut().for_each(|cell| *cell = crate::lanes::exp(*cell - top));
    let total: f32 = row.iter().sum();
    row.iter_mut().for_each(|cell| *cell /= total);
    top + crate::lanes::ln(total)
}

/// The index of a row's largest number, the first if they tie.
pub(crate) fn argmax(row: &[f32]) -> usize {
    (1..row.len()).fold(0, |best, at| if row[at] > row[best] { at } else { best })
}

/// Counts as a distribution, with add-one smoothing.
pub(crate) fn add_one_smoothed(mut counts: Vec<f32>) -> Vec<f32> {
    counts.iter_mut().for_each(|count| *count += 1.0);
    normalise(&mut counts);
    counts
}

/// The posteriors of a mixture whose components give each row these log scores, after so many rounds of EM on
/// their weights.
pub(crate) fn weightsposteriors(scores: &Matrix, rounds: usize) -> Matrix {
    let (mut posteriors, mut weights) = (scores.clone(), vec![1.0; scores.columns]);
    for _ in 0..rounds {
        for (row, scores) in posteriors.rows_mut().zip(scores.rows()) {
            (0..row.len()).for_each(|at| row[at] = scores[at] + crate::lanes::ln(weights[at]));
            softmax(row);
        }
        weights = add_one_smoothed(posteriors.weighted_sum(std::iter::repeat(1.0)));
    }
    posteriors
}
