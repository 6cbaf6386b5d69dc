use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use proptest::prelude::*;

use super::em::Counts;
use super::*;
use crate::Method;
use crate::{Hints, Languages, Model};

/// Words of two invented languages, which share only `a`, in runs of five.
fn text(words: usize) -> String {
    let mut random = Rng::with_seed(1);
    let word = |at: usize| {
        let letters = [b"almnio", b"akrstu"][usize::from(at % 15 >= 10)];
        (0..random.usize(4..9))
            .map(|_| char::from(letters[random.usize(..6)]))
            .chain([' '])
            .collect::<String>()
    };
    (0..words).map(word).collect()
}

fn hints(labels: &[(&str, &str)]) -> Hints {
    let mut hints = Hints::default();
    labels.iter().for_each(|(code, form)| hints.add_label(code, form));
    hints
}

fn options(method: Method, labels: &[(&str, &str)]) -> Options {
    Options { method, hints: hints(labels), ..Options::default() }
}

fn codes(model: &Model, text: &str) -> Vec<String> {
    model.tagger().tag(text).tokens().filter_map(|token| Some(token.language?.to_string())).collect()
}

#[track_caller]
fn assert_near(found: impl IntoIterator<Item = f32>, expected: &[f32]) {
    let found: Vec<_> = found.into_iter().collect();
    let near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
    assert!(near, "{found:?} is not {expected:?}");
}

#[test]
fn one_e_step_and_m_step_match_a_hand_worked_case() {
    // The n-grams are `a`, the word's end and `b`. After smoothing, the first class has them at 1/2, 1/4 and
    // 1/4, the second at 1/4, 1/4 and 1/2, and the classes stand at 3/4 and 1/4.
    let bags = Bags::new(["a", "bb"], 1);
    let grams = Matrix::from_fn(3, 2, |gram, class| [[1.9, 0.9], [0.9, 0.9], [0.9, 1.9]][gram][class]);
    let parameters = Counts { grams, words: vec![2.9, 0.9] }.estimate();

    // `a`, seven times, has 6/64 and 1/64. `bb`, 14 times, has 3/256 and 4/256.
    let found = parameters.expect(&bags, &[7.0, 14.0], 1.0);
    assert_near([found.fit as f32], &[7.0 * (7.0f32 / 64.0).ln() + 14.0 * (7.0f32 / 256.0).ln()]);
    assert_near(found.counts.words.clone(), &[12.0, 9.0]);
    assert_near(found.counts.grams.cells().to_vec(), &[6.0, 1.0, 12.0, 9.0, 12.0, 16.0]);

    let next = found.counts.estimate();
    assert_near(next.priors.iter().map(|p| p.exp()), &[12.1 / 21.2, 9.1 / 21.2]);
    let expected = [6.1 / 30.3, 1.1 / 26.3, 12.1 / 30.3, 9.1 / 26.3, 12.1 / 30.3, 16.1 / 26.3];
    assert_near(next.grams.cells().iter().map(|p| p.exp()), &expected);

    // At γ = 1/2 the odds of `a` are the root of 6.
    let share = 6f32.sqrt() / (6f32.sqrt() + 1.0);
    assert_near(parameters.expect(&bags, &[1.0], 0.5).counts.words, &[share, 1.0 - share]);
}

#[test]
fn the_schedule_rises_by_its_factor_and_ends_at_exactly_one() {
    let gammas: Vec<_> = Schedule::default().gammas().collect();
    assert_near(gammas[..13].to_vec(), &(0..13).map(|step| 0.1 * 1.2f32.powi(step)).collect::<Vec<_>>());
    assert_eq!(gammas[13..], [1.0]);
    assert_eq!(Schedule { start: 0.25, factor: 2.0 }.gammas().collect::<Vec<_>>(), [0.25, 0.5, 1.0]);
}

#[test]
fn annealing_from_one_is_em() {
    // Stopped early, so that two ways to the same optimum still differ.
    let (text, em) = (text(600), Em { order: 1, iterations: 2 });
    for labels in [&[][..], &[("xx", "lima"), ("yy", "kurs")]] {
        let bytes = |method| crate::train([&text], &options(method, labels)).unwrap().to_bytes();
        assert!(bytes(Method::Annealing(em, Schedule { start: 1.0, factor: 1.2 })) == bytes(Method::Em(em)));
        assert!(bytes(Method::Annealing(em, Schedule::default())) != bytes(Method::Em(em)));
    }
}

#[test]
fn planted_languages_are_found_and_named_by_the_labels() {
    let (text, em) = (text(1500), Em { order: 1, ..Em::default() });
    for method in [Method::Em(em), Method::Annealing(em, Schedule::default())] {
        for seed in 0..6 {
            let label = |labels, languages| {
                let options = Options { seed, languages, ..options(method, labels) };
                codes(&crate::train([&text], &options).unwrap(), "Milano, STRUK! да")
            };
            let named = || Languages::Codes(vec!["yy".into(), "XX".into()]);
            assert_eq!(label(&[], Languages::Auto), ["L1", "L2", "und"]);
            assert_eq!(label(&[], named()), ["L1", "L2", "und"]);
            assert_eq!(label(&[("yy", "kurs"), ("xx", "lima")], Languages::Auto), ["xx", "yy", "und"]);
            assert_eq!(label(&[("yy", "kurs")], Languages::Auto), ["L1", "yy", "und"]);
            assert_eq!(label(&[("xx", "lima")], named()), ["XX", "yy", "und"]);
        }
    }
}

#[test]
fn too_little_text_leaves_it_to_the_labels() {
    let label = |labels| {
        let model = crate::train(["lima kurs да"], &options(Method::Em(Em::default()), labels)).unwrap();
        codes(&model, "limo kurt да")
    };
    assert_eq!(label(&[]), ["und"; 3]);
    assert_eq!(label(&[("xx", "lima")]), ["und"; 3]);
    assert_eq!(label(&[("xx", "lima"), ("yy", "kurs")]), ["xx", "yy", "und"]);
}

/// The definition, on strings.
fn padded_grams(word: &str, order: usize) -> Vec<String> {
    let letters = word.to_lowercase().replace(['-', '\''], "");
    let padded: Vec<_> = format!("{}{letters}$", "^".repeat(order - 1)).chars().collect();
    padded.windows(order).map(String::from_iter).collect()
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn em_never_lowers_its_objective(
        words in prop::collection::vec(("[abcd]{1,7}", 1u8..20), 1..60),
        order in 1..=4usize,
        classes in 1..=crate::MAX_LANGUAGES,
        gamma in prop_oneof![Just(1f32), 0.1f32..1.0],
        seed: u64,
    ) {
        let bags = Bags::new(words.iter().map(|(word, _)| word.as_str()), order);
        let counts: Vec<_> = words.iter().map(|&(_, count)| f32::from(count)).collect();
        let mut random = Rng::with_seed(seed);
        let grams = Matrix::from_fn(bags.vocabulary, classes, |_, _| random.f32());
        let (mut found, mut before) = (Counts { grams, words: vec![1.0; classes] }, f64::NEG_INFINITY);
        for _ in 0..25 {
            let parameters = found.estimate();
            let expectation = parameters.expect(&bags, &counts, gamma);
            let objective = parameters.objective(&expectation);
            let rounding = 1e-5 * f64::from(counts.iter().sum::<f32>() / gamma);
            prop_assert!(objective >= before - rounding, "{objective} after {before}");
            (found, before) = (expectation.counts, objective);
        }
    }

    #[test]
    fn the_tagger_gives_the_posteriors_of_the_definition(
        labelled in prop::collection::vec("([ab][cd]?[-']?){0,3}[ef]", 4..30),
        new in prop::collection::vec("([aB][cdz]?[-']?){0,3}[efy]", 1..20),
        order in 1..=4usize,
    ) {
        // Keys squeeze a letter that comes three times, which the definition here does not.
        let plain = |word: &&String| !["aaa", "bbb"].iter().any(|run| word.to_lowercase().contains(run));
        let labels: Vec<_> = ["xx", "yy", "xx"].into_iter().cycle().zip(labelled.iter().filter(plain).map(String::as_str)).collect();
        prop_assume!(labels.len() > 1);
        let model = crate::train([labels[0].1], &options(Method::Em(Em { order, iterations: 0 }), &labels)).unwrap();

        let vocabulary: HashSet<_> = labels.iter().flat_map(|(_, word)| padded_grams(word, order)).collect();
        let joint = |code: &str, word: &str| {
            let own: Vec<_> = labels.iter().filter(|label| label.0 == code).collect();
            let mut counts = HashMap::<String, f64>::new();
            own.iter().flat_map(|(_, word)| padded_grams(word, order)).for_each(|gram| *counts.entry(gram).or_default() += 1.0);
            let total = counts.values().sum::<f64>() + 0.1 * vocabulary.len() as f64;
            let chance = |gram: &String| (counts.get(gram).unwrap_or(&0.0) + 0.1) / total;
            (own.len() as f64 + 0.1) / (labels.len() as f64 + 0.2) * padded_grams(word, order).iter().map(chance).product::<f64>()
        };
        let total = |word: &str| joint("xx", word) + joint("yy", word);
        prop_assert!((model.summary().log_likelihood.unwrap() - total(labels[0].1).ln()).abs() < 1e-3);
        let text = new.iter().chain(&labelled).filter(plain).map(String::as_str).collect::<Vec<_>>().join(" ");
        for token in model.tagger().tag(&text).tokens() {
            let posterior = joint(token.language.unwrap().code(), token.text) / total(token.text);
            prop_assert!(posterior > 0.499 && (posterior - f64::from(token.confidence)).abs() < 1e-3, "{token:?} {posterior}");
        }
    }
}
