//! Fits any number of languages into a table or chart: the first ones by name, and the rest as one.

use std::ops::AddAssign;

/// How many languages a summary or table names before it pools the rest. A web shard has hundreds.
pub const LISTED_LANGUAGES: usize = 12;

/// The columns for some languages, which are in order of importance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listed {
    /// How many have a column of their own.
    pub named: usize,
    /// How many share the last column.
    pub pooled: usize,
}

impl Listed {
    /// For so many `languages`, of which the first `most` are named. One more is not worth pooling.
    pub fn of(languages: usize, most: usize) -> Self {
        let named = if languages > most + 1 { most } else { languages };
        Self { named, pooled: languages - named }
    }

    pub fn columns(self) -> usize {
        self.named + usize::from(self.pooled > 0)
    }

    /// The columns' headings.
    pub fn names(self, languages: &[String]) -> Vec<String> {
        let rest = (self.pooled > 0).then(|| format!("{} more", self.pooled));
        languages[..self.named].iter().cloned().chain(rest).collect()
    }

    /// The sum in each column of some values, each with its language's place.
    pub fn sums<T: AddAssign + Clone + Default>(self, values: impl Iterator<Item = (usize, T)>) -> Vec<T> {
        let mut sums = vec![T::default(); self.columns()];
        values.for_each(|(place, value)| sums[place.min(self.columns() - 1)] += value);
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_or_more_languages_past_the_limit_share_a_column() {
        let names = ["en", "es", "fr", "de"].map(String::from);
        let values = || [(0, 5), (2, 1), (3, 2)].into_iter();
        assert_eq!(Listed::of(4, 2).names(&names), ["en", "es", "2 more"]);
        assert_eq!(Listed::of(4, 2).sums(values()), [5, 0, 3]);
        assert_eq!(Listed::of(4, 3).names(&names), names);
        assert_eq!(Listed::of(4, 3).sums(values()), [5, 0, 1, 2]);
    }
}
