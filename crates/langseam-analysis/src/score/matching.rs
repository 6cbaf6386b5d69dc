//! Matches classes without names to gold languages.

/// The class for each language that gets the most words right, no class serving twice. `table[language][class]`
/// counts words. A language goes without only if classes are too few, and among equals the earlier class wins.
///
/// The work is exponential in the number of classes, which a model bounds.
pub(crate) fn best_matching(table: &[Vec<usize>], classes: usize) -> Vec<Option<usize>> {
    let spare = table.len().saturating_sub(classes);
    // most[language][used]: the most words that this language and the later ones can get from the other classes.
    let mut most = vec![vec![0; 1 << classes]; table.len() + 1];
    let best = |most: &[Vec<usize>], language: usize, used: usize| {
        let free = (0..classes).filter(|class| used >> class & 1 == 0);
        let with =
            free.map(|class| (table[language][class] + most[language + 1][used | 1 << class], Some(class)));
        let without =
            (language < spare + used.count_ones() as usize).then(|| (most[language + 1][used], None));
        with.chain(without).rev().max_by_key(|&(words, _)| words).unwrap_or_default()
    };
    for language in (0..table.len()).rev() {
        most[language] = (0..1 << classes).map(|used| best(&most, language, used).0).collect();
    }
    let mut used = 0;
    (0..table.len())
        .map(|language| best(&most, language, used).1.inspect(|class| used |= 1 << class))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn by_enumeration(table: &[Vec<usize>], free: &[usize]) -> usize {
        let Some((row, later)) = table.split_first() else { return 0 };
        let without = |class| free.iter().copied().filter(|&other| other != class).collect::<Vec<_>>();
        let with = free.iter().map(|&class| row[class] + by_enumeration(later, &without(class)));
        with.fold(by_enumeration(later, free), usize::max)
    }

    #[test]
    fn the_largest_cell_may_have_to_give_way() {
        assert_eq!(best_matching(&[vec![5, 4], vec![4, 0]], 2), [Some(1), Some(0)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_matching_is_better(table in prop::collection::vec(prop::collection::vec(0..6usize, 4), 0..6), classes in 0..=4usize) {
            let matching = best_matching(&table, classes);
            let words: usize = matching.iter().zip(&table).filter_map(|(class, row)| Some(row[(*class)?])).sum();
            prop_assert_eq!(words, by_enumeration(&table, &(0..classes).collect::<Vec<_>>()));
            let used: std::collections::HashSet<_> = matching.iter().flatten().collect();
            prop_assert_eq!(used.len(), classes.min(table.len()));
            prop_assert_eq!(used.len(), matching.iter().flatten().count());
        }
    }
}
