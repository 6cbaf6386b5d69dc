//! A systematic sample of a stream of unknown length.

/// Every item while they fit a budget; then every second, every fourth and so on.
pub(super) struct SystematicSample<T> {
    budget: usize,
    weight: usize,
    seen: u64,
    stride: u64,
    /// Each with its number in the stream, from 0, and its weight.
    kept: Vec<(u64, usize, T)>,
}

impl<T> SystematicSample<T> {
    pub fn new(budget: usize) -> Self {
        Self { budget, weight: 0, seen: 0, stride: 1, kept: Vec::new() }
    }

    /// Starts the next item, which is made only if it is kept.
    pub fn begin(&mut self, item: impl FnOnce() -> T) {
        if self.seen.is_multiple_of(self.stride) {
            self.kept.push((self.seen, 0, item()));
        }
        self.seen += 1;
    }

    /// The item begun last, if it is kept.
    pub fn current(&mut self) -> Option<&mut T> {
        self.kept.last_mut().filter(|last| last.0 + 1 == self.seen).map(|last| &mut last.2)
    }

    /// Adds to the weight of the item begun last.
    pub fn weigh(&mut self, weight: usize) {
        if let Some(last) = self.kept.last_mut().filter(|last| last.0 + 1 == self.seen) {
            last.1 += weight;
            self.weight += weight;
        }
        while self.weight > self.budget && self.halve() {}
    }

    /// Drops every second item, unless only one is left.
    pub fn halve(&mut self) -> bool {
        if self.kept.len() < 2 {
            return false;
        }
        self.stride *= 2;
        self.kept.retain(|item| item.0.is_multiple_of(self.stride));
        self.weight = self.kept.iter().map(|item| item.1).sum();
        true
    }

    /// One in how many is kept.
    pub fn stride(&self) -> u64 {
        self.stride
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &T)> {
        self.kept.iter().map(|(number, _, item)| (*number, item))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_kept_is_evenly_spread_and_fits() {
        for (count, stride) in [(10, 1), (11, 2), (20, 2), (21, 4), (1000, 128)] {
            let mut sample = SystematicSample::new(30);
            for item in 0..count {
                sample.begin(|| item);
                sample.weigh(3);
            }
            let kept: Vec<u64> = sample.iter().map(|(_, item)| *item).collect();
            assert_eq!(kept, (0..count).step_by(stride).collect::<Vec<_>>());
        }
    }
}
