use std::path::Path;

use langseam_formats::{ReadOptions, open};

use super::split::Split;
use super::*;

fn gold(tokens: &str) -> Gold {
    let options = ReadOptions { labelled: true, ..ReadOptions::default() };
    let mut reader = open(Box::new(tokens.as_bytes()), Path::new("gold.tsv"), &options).unwrap();
    let mut gold = Gold::default();
    while reader.advance().unwrap() {
        gold.add(&reader.document());
    }
    gold
}

/// A thousand words in sentences of five, a fifth of them in the second language.
fn sentences() -> Gold {
    gold(&"a\txx\nb\txx\nc\tyy\nd\txx\ne\txx\n\n".repeat(200))
}

#[test]
fn only_words_in_small_letters_are_kept() {
    let gold = gold("Don't\tEN\n,\tother\n@ana\ten\nE\u{301}-1x\tfr\n12\ten\n\n!\tother\nSofia\tname\n");
    let forms: Vec<_> = gold.documents.iter().flat_map(gold::GoldDocument::forms).collect();
    assert_eq!(forms, [("dont", true), ("e\u{301}x", false), ("sofia", true)]);
    assert_eq!(gold.labels, ["en", "fr", "name"]);
    assert_eq!(gold.sentences, [0..2, 2..3]);
}

#[test]
fn the_sets_have_their_shares_and_no_word_in_common() {
    for gold in [sentences(), gold(&"a\txx\nc\tyy\n".repeat(1000))] {
        let split = Split::new(&gold, &Plan::default()).unwrap();
        let sets = [&split.unlabelled, &split.validation, &split.test];
        assert_eq!(sets.map(|set| split.scored(set).count() * 1000 / gold.words()), [950, 25, 25]);
        let mut words: Vec<_> = sets.into_iter().flatten().cloned().flatten().collect();
        words.sort_unstable();
        assert!(words.into_iter().eq(0..gold.words()));
    }
}

#[test]
fn smaller_sets_lie_within_larger_ones_of_the_same_seed() {
    let gold = sentences();
    let split = |plan| Split::new(&gold, &plan).unwrap();
    let (whole, small) =
        (split(Plan::default()), split(Plan { unlabelled: 10.0, validation: 1.0, ..Plan::default() }));
    assert_eq!((small.unlabelled.len(), &small.test), (20, &whole.test));
    assert!(
        whole.unlabelled.starts_with(&small.unlabelled) && whole.validation.starts_with(&small.validation)
    );
    assert_ne!(split(Plan { seed: 1, ..Plan::default() }).test, whole.test);
}

#[test]
fn classes_are_named_by_the_validation_set_alone() {
    let gold = sentences();
    let split = Split::new(&gold, &Plan::default()).unwrap();
    let mut answers = split.truth.clone();
    split.scored(&split.validation).for_each(|(at, language)| answers[at] = Some(1 - language as u8));
    split.name(&mut answers);
    assert_eq!([&split.validation, &split.test].map(|set| split.accuracy(set, &answers)), [100.0, 0.0]);
}

#[test]
fn the_table_gives_the_spread_of_the_starts() {
    let run = |(test, log_likelihood)| Run {
        approach: Approach::Em,
        order: Some(2),
        seed: 0,
        log_likelihood: Some(log_likelihood),
        test,
        interval: [test - 1.0, test + 2.0],
        validation: 0.0,
        unlabelled: test + 0.5,
    };
    let runs = [(90.0, -3.0), (50.0, -2.0), (60.0, -4.0), (80.0, -1.0)].map(run).to_vec();
    let table = Comparison { languages: Vec::new(), scored: [0; 3], runs }.to_string();
    let expected = "em 2 4 60.0 59.0-62.0 50.0 90.0 80.0 70.5 18.3".split(' ');
    assert!(table.lines().any(|line| line.split_whitespace().eq(expected.clone())), "{table}");
}
