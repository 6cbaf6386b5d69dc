//! Matches classes without names to gold languages.

/// The class for each language that gets the most words right, no class serving twice. `table[language][class]`
/// counts words. A language goes without only if classes are too few, and among equals the earlier class wins.
pub(crate) fn best_matching(table: &[Vec<usize>], classes: usize) -> Vec<Option<usize>> {
    let languages = table.len();
    // The preferences for early places only break ties: all of them together weigh less than one word.
    let word = (languages * languages * classes + 1) as i128;
    let gain = |language: usize, class: usize| {
        table[language][class] as i128 * word + ((languages - language) * (classes - class)) as i128
    };
    if classes <= languages {
        return assignment(classes, languages, |class, language| -gain(language, class));
    }
    let mut matched = vec![None; languages];
    let owners = assignment(languages, classes, |language, class| -gain(language, class));
    for (class, language) in owners.into_iter().enumerate() {
        language.into_iter().for_each(|language| matched[language] = Some(class));
    }
    matched
}

/// The Hungarian algorithm: each column's row in the cheapest way to give every row a column of its own. There
/// must be no more rows than columns. It takes O(rows² columns).
fn assignment(rows: usize, columns: usize, cost: impl Fn(usize, usize) -> i128) -> Vec<Option<usize>> {
    // One more column holds the row that is being placed.
    let (root, mut owners) = (columns, vec![None; columns + 1]);
    let (mut row_potentials, mut column_potentials) = (vec![0; rows], vec![0; columns + 1]);
    for new_row in 0..rows {
        owners[root] = Some(new_row);
        let (mut slack, mut parents) = (vec![i128::MAX; columns], vec![root; columns]);
        let (mut reached, mut current) = (vec![false; columns + 1], root);
        // Grows shortest alternating paths until one ends in a free column.
        while let Some(row) = owners[current] {
            reached[current] = true;
            let open = || (0..columns).filter(|&column| !reached[column]);
            for column in open() {
                let reduced = cost(row, column) - row_potentials[row] - column_potentials[column];
                if reduced < slack[column] {
                    (slack[column], parents[column]) = (reduced, current);
                }
            }
            current = open().min_by_key(|&column| slack[column]).expect("some column is free");
            let step = slack[current];
            open().for_each(|column| slack[column] -= step);
            for column in (0..=columns).filter(|&column| reached[column]) {
                owners[column].into_iter().for_each(|row| row_potentials[row] += step);
                column_potentials[column] -= step;
            }
        }
        while current != root {
            owners[current] = owners[parents[current]];
            current = parents[current];
        }
    }
    owners.truncate(columns);
    owners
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

    #[test]
    fn among_equals_the_earlier_class_wins() {
        assert_eq!(best_matching(&[vec![0, 3, 3, 0], vec![0; 4]], 4), [Some(1), Some(0)]);
        assert_eq!(best_matching(&[vec![2], vec![2]], 1), [Some(0), None]);
    }

    #[test]
    fn hundreds_of_classes_are_matched() {
        let own = |language: usize| language * 7 % 300;
        let row =
            |language| (0..300).map(|class| if class == own(language) { 9 } else { class % 5 }).collect();
        let table: Vec<_> = (0..200).map(row).collect();
        assert!(best_matching(&table, 300).into_iter().eq((0..200).map(|language| Some(own(language)))));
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
