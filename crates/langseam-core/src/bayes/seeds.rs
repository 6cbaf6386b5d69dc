//! What the user's labels decide: how many classes there are, where they start, and their names.

use super::bag::Bags;
use super::em::{Counts, NaiveBayes};
use crate::hints::LanguageHints;
use crate::matrix::{self, Matrix};
use crate::{Languages, MAX_LANGUAGES, Options};

/// The slides' number of languages, for when nothing says otherwise.
const USUAL_LANGUAGES: usize = 2;

/// The labelled words of each language that gets a class.
#[derive(Debug)]
pub(super) struct SeedLabels<'a> {
    /// For each language, its code if that is known.
    codes: Vec<Option<&'a str>>,
    /// Each word with its language and count.
    words: Vec<(&'a str, usize, f32)>,
    /// For each language, the sum of those counts.
    sizes: Vec<f32>,
}

impl<'a> SeedLabels<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        let size = |told: &LanguageHints| told.labelled.values().sum::<f32>();
        let mut told: Vec<_> = options.hints.languages.iter().filter(|told| size(told) > 0.0).collect();
        told.sort_by(|a, b| size(b).total_cmp(&size(a)));
        let commonest = |count| (0..count).map(|at| told.get(at).map(|told| told.code.as_str())).collect();
        let codes: Vec<_> = match &options.languages {
            Languages::Codes(codes) => codes.iter().map(|code| Some(code.as_str())).collect(),
            Languages::Count(count) => commonest(*count),
            Languages::Auto => {
                let common = options.hints.main_languages().count();
                commonest(common.clamp(USUAL_LANGUAGES, MAX_LANGUAGES))
            }
        };
        let (mut words, mut sizes) = (Vec::new(), vec![0.0; codes.len()]);
        for told in told {
            let same = |code: &Option<&str>| code.is_some_and(|code| code.eq_ignore_ascii_case(&told.code));
            if let Some(language) = codes.iter().position(same) {
                words.extend(told.labelled.iter().map(|(key, &count)| (key.as_str(), language, count)));
                sizes[language] = size(told);
            }
        }
        Self { codes, words, sizes }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether every language has some, so that they make a model by themselves.
    pub(super) fn are_complete(&self) -> bool {
        !self.sizes.contains(&0.0)
    }

    /// The keys whose bags must follow those of the corpus.
    pub(super) fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.words.iter().map(|&(key, ..)| key)
    }

    fn bags<'b>(&self, bags: &'b Bags) -> impl Iterator<Item = (&'b [u32], usize, f32)> {
        let places = bags.len() - self.words.len()..;
        self.words.iter().zip(places).map(|(&(_, language, count), at)| (bags.of(at), language, count))
    }

    /// The counts that EM starts from: uniform without labels. Beside languages that have labels, one that has
    /// none starts as the whole text, whose words have these `counts`.
    pub(super) fn start(&self, bags: &Bags, counts: &[f32]) -> Counts {
        let mut start = Counts::filled(bags, self.codes.len(), if self.is_empty() { 1.0 } else { 0.0 });
        self.bags(bags).for_each(|(bag, language, count)| start.add(bag, language, count));
        let weight = self.sizes.iter().fold(0.0, |most, &size| size.max(most)) / counts.iter().sum::<f32>();
        for class in (0..self.sizes.len()).filter(|&class| self.sizes[class] == 0.0 && !self.is_empty()) {
            counts.iter().enumerate().for_each(|(at, count)| start.add(bags.of(at), class, weight * count));
        }
        start
    }

    /// Each class's code, by where the labelled words ended up: a class can drift from the language that it
    /// started as, and annealing forgets its start. Languages without labels cannot be told from each other.
    pub(super) fn names(&self, bags: &Bags, parameters: &NaiveBayes) -> Vec<Option<String>> {
        let classes = self.codes.len();
        let mut found = Matrix::filled(classes, classes, 0.0);
        for (bag, language, count) in self.bags(bags) {
            let weight = |class| bag.iter().map(|&gram| parameters.grams[gram as usize][class]).sum::<f32>();
            let scores: Vec<_> = (0..classes).map(|class| parameters.priors[class] + weight(class)).collect();
            found[language][matrix::argmax(&scores)] += count;
        }
        let mut languages: Vec<_> = (0..classes).collect();
        let pairs = || (0..classes).flat_map(|a| (0..a).map(move |b| (a, b)));
        while let Some((a, b)) = pairs().find(|&(a, b)| {
            let (of_a, of_b) = (&found[languages[a]], &found[languages[b]]);
            of_a[b] + of_b[a] > of_a[a] + of_b[b]
        }) {
            languages.swap(a, b);
        }
        let unlabelled = self.sizes.iter().filter(|&&size| size == 0.0).count();
        let known = |language: usize| self.sizes[language] > 0.0 || unlabelled == 1;
        languages.into_iter().map(|at| self.codes[at].filter(|_| known(at)).map(str::to_owned)).collect()
    }
}
