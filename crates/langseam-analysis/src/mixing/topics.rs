//! Learns topics from one language's words, by non-negative factorisation of their tf-idf weights.

use std::cmp::Reverse;
use std::io;

use fastrand::Rng;

use super::resample::Resampler;
use super::store::LabelStore;
use crate::interner::NONE;

/// A document with fewer distinct informative words than these gets no topic. Fewer would make topics of noise.
pub(super) const FEWEST_WORDS: usize = 4;
/// The most topics that are learnt unasked; more make a table that is hard to read.
const MOST_TOPICS: usize = 8;
/// The commonest words are stop words: so many, but no more than one in so many of the vocabulary.
const STOP_WORDS: usize = 150;
const STOP_ONE_IN: usize = 30;
/// The size of the vocabulary, and about how many of its tokens are learnt from. Both bound the time.
const MOST_WORDS: usize = 20_000;
const SAMPLE_WORDS: u64 = 200_000;
/// A sample has about so many documents at least, however long they are.
const SAMPLE_DOCUMENTS: u64 = 200;
/// Rounds of factorisation; topics hardly move after these.
const ROUNDS: usize = 40;
const TYPICAL_WORDS: usize = 8;

/// Each informative word of a document and its tf-idf weight, scaled to length 1.
type Weights = Vec<(usize, f32)>;

#[derive(Default)]
pub(super) struct TopicModel {
    /// Each document's topic, from 1, or [`NONE`].
    pub topics: Vec<u8>,
    /// Each topic's typical forms.
    pub typical: Vec<Vec<u32>>,
}

/// Learns from the words in `language` of those `forms` that are `usable`.
pub(super) fn learn(
    store: &mut LabelStore,
    language: u32,
    forms: usize,
    usable: impl Fn(u32) -> bool,
    count: Option<usize>,
    resampler: Resampler,
) -> io::Result<TopicModel> {
    let (mut document_frequency, mut documents) = (vec![0_u64; forms], 0_u64);
    bags(store, language, forms, |bag| {
        bag.iter().for_each(|&(form, _)| document_frequency[form as usize] += 1);
        documents += u64::from(!bag.is_empty());
    })?;
    let mut words: Vec<_> = (0..forms as u32).filter(|&form| document_frequency[form as usize] > 1).collect();
    words.sort_by_key(|&form| Reverse(document_frequency[form as usize]));
    let stop = STOP_WORDS.min(words.len() / STOP_ONE_IN);
    let informative = |&form: &u32| document_frequency[form as usize] < documents && usable(form);
    let words: Vec<_> = words.into_iter().skip(stop).filter(informative).take(MOST_WORDS).collect();
    let mut known = vec![None; forms];
    for (word, &form) in words.iter().enumerate() {
        known[form as usize] = Some((
            word,
            (documents as f32 / document_frequency[form as usize] as f32).ln().max(f32::EPSILON),
        ));
    }
    let weigh = |bag: &[(u32, u32)], weights: &mut Weights| {
        let weight = |&(form, count): &(u32, u32)| {
            let (word, idf) = known[form as usize]?;
            Some((word, if count == 1 { idf } else { idf * (1.0 + (count as f32).ln()) }))
        };
        weights.clear();
        weights.extend(bag.iter().filter_map(weight));
        let length = weights.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        weights.iter_mut().for_each(|(_, weight)| *weight /= length);
        weights.len() >= FEWEST_WORDS
    };

    let occurrences: u64 = words.iter().map(|&form| document_frequency[form as usize]).sum();
    let rate = (SAMPLE_WORDS as f64 / occurrences as f64).max(SAMPLE_DOCUMENTS as f64 / documents as f64);
    let (mut sample, mut weights, mut rng) = (Vec::new(), Weights::new(), resampler.rng());
    bags(store, language, forms, |bag| {
        if rng.f64() < rate && weigh(bag, &mut weights) {
            sample.push(weights.clone());
        }
    })?;
    if sample.len() < 2 {
        return Ok(TopicModel::default());
    }
    let count = count.unwrap_or((sample.len() / 2).isqrt().clamp(2, MOST_TOPICS));
    let count = count.clamp(1, sample.len().min(u8::MAX.into()));
    let basis = factorise(&sample, words.len(), count, &mut rng);

    let (mut topics, mut scores) = (Vec::new(), vec![0.0; count]);
    bags(store, language, forms, |bag| {
        scores.fill(0.0);
        if weigh(bag, &mut weights) {
            weights
                .iter()
                .for_each(|&(word, weight)| add(&mut scores, weight, &basis[word * count..][..count]));
        }
        let best =
            (0..count).filter(|&topic| scores[topic] > 0.0).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
        topics.push(best.map_or(NONE as u8, |topic| topic as u8 + 1));
    })?;
    let typical = |topic: usize| {
        let weight = |word: usize| basis[word * count + topic];
        let mut best: Vec<_> = (0..words.len()).filter(|&word| weight(word) > 0.0).collect();
        best.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
        best.iter().take(TYPICAL_WORDS).map(|&word| words[word]).collect()
    };
    Ok(TopicModel { topics, typical: (0..count).map(typical).collect() })
}

/// Gives `visit` each document's forms in one language, with their counts.
fn bags(
    store: &mut LabelStore,
    language: u32,
    forms: usize,
    mut visit: impl FnMut(&[(u32, u32)]),
) -> io::Result<()> {
    let (mut bag, mut places, mut current) = (Vec::<(u32, u32)>::new(), vec![0_u32; forms], None);
    store.replay(|utterance| {
        if current.replace(utterance.document).is_some_and(|last| last != utterance.document) {
            visit(&bag);
            bag.clear();
        }
        for word in utterance.segments.iter().filter(|word| word.language == language) {
            // A place left from an earlier document holds another form, or nothing.
            let place = &mut places[word.form as usize];
            match bag.get_mut(*place as usize) {
                Some((form, count)) if *form == word.form => *count = count.saturating_add(1),
                _ => {
                    *place = bag.len() as u32;
                    bag.push((word.form, 1));
                }
            }
        }
    })?;
    current.iter().for_each(|_| visit(&bag));
    Ok(())
}

#[inline]
fn add(sum: &mut [f32], weight: f32, row: &[f32]) {
    sum.iter_mut().zip(row).for_each(|(sum, term)| *sum += weight * term);
}

/// Each word's weight in each topic, a topic having length 1. The method is hierarchical alternating least squares.
fn factorise(documents: &[Weights], words: usize, topics: usize, rng: &mut Rng) -> Vec<f32> {
    let mut basis: Vec<_> = (0..words * topics).map(|_| rng.f32()).collect();
    let mut mixtures = vec![0.0; documents.len() * topics];
    for _ in 0..ROUNDS {
        let mut products = vec![0.0; mixtures.len()];
        for (product, document) in products.chunks_mut(topics).zip(documents) {
            document
                .iter()
                .for_each(|&(word, weight)| add(product, weight, &basis[word * topics..][..topics]));
        }
        improve(&mut mixtures, &products, &basis, topics);
        let mut products = vec![0.0; basis.len()];
        for (mixture, document) in mixtures.chunks(topics).zip(documents) {
            document.iter().for_each(|&(word, weight)| add(&mut products[word * topics..], weight, mixture));
        }
        improve(&mut basis, &products, &mixtures, topics);
    }
    for topic in 0..topics {
        let length = basis.chunks(topics).map(|row| row[topic] * row[topic]).sum::<f32>().sqrt();
        basis.chunks_mut(topics).for_each(|row| row[topic] /= length.max(f32::MIN_POSITIVE));
    }
    basis
}

/// One sweep of coordinate descent on a `factor`, given the `other` and its `products` with the data.
fn improve(factor: &mut [f32], products: &[f32], other: &[f32], topics: usize) {
    let mut gram = vec![0.0; topics * topics];
    for row in other.chunks(topics) {
        gram.chunks_mut(topics).zip(row).for_each(|(sums, &weight)| add(sums, weight, row));
    }
    for (row, product) in factor.chunks_mut(topics).zip(products.chunks(topics)) {
        for (topic, gram) in gram.chunks(topics).enumerate().filter(|(topic, gram)| gram[*topic] > 0.0) {
            let explained: f32 = row.iter().zip(gram).map(|(weight, overlap)| weight * overlap).sum();
            row[topic] = (row[topic] + (product[topic] - explained) / gram[topic]).max(0.0);
        }
    }
}
