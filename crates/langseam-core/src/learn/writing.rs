//! Writing systems. A class has one, but a language may have a class in each of several, or one with its accents and
//! one without.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use langseam_profiles::Profile;

use super::hypothesis::LatentClass;
use crate::MAX_LANGUAGES;
use crate::corpus::Corpus;
use crate::matrix::Matrix;
use crate::text::{self, Script};
use crate::tuning::corpus::{RARE_SCRIPT_TOKENS, RARE_SCRIPT_TYPES, SCRIPT_SHARE};
use crate::tuning::selection::{OVERLAP_WORDS, SAME_LANGUAGE_OVERLAP};

pub(super) fn system(key: &str) -> Script {
    text::script(key).system()
}

/// Whether each type is in a writing system that is common enough to learn.
pub(super) fn common(corpus: &Corpus) -> Vec<bool> {
    let systems: Vec<_> = corpus.keys.iter().map(|key| system(key)).collect();
    let mut sizes = BTreeMap::<Script, (f32, usize)>::new();
    for (&system, count) in systems.iter().zip(&corpus.counts) {
        let (share, types) = sizes.entry(system).or_default();
        (*share, *types) = (*share + count / corpus.types.len() as f32, *types + 1);
    }
    let mut kept: Vec<_> = sizes.into_iter().collect();
    kept.retain(|&(_, (share, types))| {
        share >= SCRIPT_SHARE
            || (share >= SCRIPT_SHARE / 10.0
                && types >= RARE_SCRIPT_TYPES
                && share * corpus.types.len() as f32 >= RARE_SCRIPT_TOKENS)
    });
    kept.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
    kept.truncate(MAX_LANGUAGES);
    systems.iter().map(|&system| kept.iter().any(|kept| kept.0 == system)).collect()
}

/// Groups the classes into languages by their sources.
pub(super) fn languages(corpus: &Corpus, posteriors: &Matrix, classes: &[LatentClass]) -> Vec<Vec<usize>> {
    let language = |class: &LatentClass| {
        class
            .profile
            .filter(|_| class.name.probability >= 0.5)
            .map(|own| Profile::all()[own].language().number())
    };
    let name = |class: &LatentClass| class.hint.map(Err).or(language(class).map(Ok));
    groups(corpus, posteriors, &classes.iter().map(name).collect::<Vec<_>>())
}

/// Groups the classes into languages: those with one name go together, and an unnamed class joins one whose words it
/// repeats in another spelling.
pub(super) fn groups(
    corpus: &Corpus,
    posteriors: &Matrix,
    names: &[Option<impl PartialEq>],
) -> Vec<Vec<usize>> {
    let apart = |a: usize, b: usize| names[a].is_some() && names[b].is_some();
    let words = vec![OnceCell::new(); posteriors.columns()];
    let words = |class: usize| words[class].get_or_init(|| frequent_words(corpus, posteriors, class));
    // Related languages have words in common as they are written, so only what romanising adds is counted.
    let overlap = |a: usize, b: usize| {
        let common = |form: usize| -> f32 {
            words(a)[form]
                .iter()
                .filter_map(|(word, share)| Some(share.min(*words(b)[form].get(word)?)))
                .sum()
        };
        common(1) - common(0)
    };
    let mut languages: Vec<Vec<usize>> = Vec::new();
    for class in 0..posteriors.columns() {
        let is_named_alike = |other: &usize| names[class].is_some() && names[*other] == names[class];
        if let Some(same) = languages.iter_mut().find(|others| others.iter().any(is_named_alike)) {
            same.push(class);
            continue;
        }
        let open = languages.iter_mut().filter(|others| others.iter().all(|&other| !apart(class, other)));
        match open.map(|others| (overlap(class, others[0]), others)).max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((overlap, others)) if overlap >= SAME_LANGUAGE_OVERLAP => others.push(class),
            _ => languages.push(vec![class]),
        }
    }
    languages
}

/// A class's frequent words and their shares of it: as written, and romanised.
fn frequent_words(corpus: &Corpus, posteriors: &Matrix, class: usize) -> [BTreeMap<String, f32>; 2] {
    let counts = posteriors.rows().zip(&corpus.counts).map(|(posteriors, count)| posteriors[class] * count);
    let total: f32 = counts.clone().sum();
    let mut words = [BTreeMap::new(), BTreeMap::new()];
    for (key, count) in corpus.keys.iter().zip(counts).filter(|&(_, count)| count > 0.5).take(OVERLAP_WORDS) {
        for (words, form) in words.iter_mut().zip([key.clone(), any_ascii::any_ascii(key).to_lowercase()]) {
            *words.entry(form).or_default() += count / total;
        }
    }
    words
}
