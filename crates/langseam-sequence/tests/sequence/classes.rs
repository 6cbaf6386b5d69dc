//! Planted borders are found, with and without labels.

use fastrand::Rng;
use langseam_sequence::{Format, Labels, Sequences, discover, predict};

use crate::{dna, on_any_threads, scores, written};

/// Asserts that `discover` finds the borders between `parts` and no other, each to within `slack` symbols.
#[track_caller]
fn finds_borders(parts: &[String], classes: usize, slack: usize) {
    let sequences = Sequences::parse(&format!(">s\n{}\n", parts.concat())).unwrap();
    let bed = on_any_threads(|| written(&discover(&sequences, classes, 0).unwrap(), Format::Bed));
    let ends: Vec<usize> =
        bed.lines().map(|line| line.split('\t').nth(2).unwrap().parse().unwrap()).collect();
    assert_eq!(ends.len(), parts.len(), "{bed}");
    let mut planted = 0;
    for (part, end) in parts.iter().zip(ends) {
        planted += part.len();
        assert!(end.abs_diff(planted) <= slack, "{end} for {planted}");
    }
}

#[test]
fn borders_between_compositions() {
    for (seed, shares) in [&[0.35, 0.65][..], &[0.2, 0.5, 0.8]].into_iter().enumerate() {
        let mut random = Rng::with_seed(seed as u64);
        let part = |at: usize| dna(random.usize(800..3000), shares[at % shares.len()], &mut random);
        finds_borders(&(0..12).map(part).collect::<Vec<_>>(), shares.len(), 60);
    }
}

#[test]
fn borders_that_only_pairs_of_bases_show() {
    let mut random = Rng::with_seed(2);
    let part = |at: usize| {
        let mut base = 0;
        let next = |_| {
            base = if random.f64() < 0.3 { (base + at % 2) % 4 } else { random.usize(..4) };
            ['A', 'C', 'G', 'T'][base]
        };
        (0..2000).map(next).collect()
    };
    finds_borders(&(0..8).map(part).collect::<Vec<_>>(), 2, 60);
}

#[test]
fn a_rare_island_across_the_seam_of_two_blocks() {
    let mut random = Rng::with_seed(3);
    finds_borders(
        &[(398_000, 0.4), (5000, 0.6), (30_000, 0.4)].map(|(n, gc)| dna(n, gc, &mut random)),
        2,
        100,
    );
}

#[test]
fn borders_in_a_protein() {
    let mut random = Rng::with_seed(4);
    let letters = ["AILMFVWGAILVST", "DEKRNQSTGPHYCA"];
    let part =
        |at: usize| (0..80).map(|_| char::from(random.choice(letters[at % 2].bytes()).unwrap())).collect();
    finds_borders(&(0..10).map(part).collect::<Vec<_>>(), 2, 8);
}

#[test]
fn classes_that_are_only_chance_are_called_so() {
    let sequences = Sequences::parse(&format!(">s\n{}\n", dna(20_000, 0.4, &mut Rng::with_seed(9)))).unwrap();
    assert!(discover(&sequences, 2, 0).unwrap().summary()[0].contains("no more than by chance"));
}

/// Learns from all records but the last five. Returns the summary's first line and the accuracy on those.
fn learn(records: &[(String, String)]) -> (String, f64) {
    let (mut fasta, mut labels) = (String::new(), [String::new(), String::new()]);
    for (at, (symbols, classes)) in records.iter().enumerate() {
        fasta += &format!(">r{at}\n{symbols}\n");
        labels[usize::from(at + 5 >= records.len())] += &format!(">r{at}\n{classes}\n");
    }
    let sequences = Sequences::parse(&fasta).unwrap();
    let predicted = || predict(&sequences, &Labels::parse(&labels[0], &sequences).unwrap(), 0).unwrap();
    assert_eq!(on_any_threads(|| written(&predicted(), Format::Fasta)).matches('>').count(), 5);
    let annotation = predicted();
    (annotation.summary().remove(0), scores(&annotation, &labels[1], &sequences).accuracy)
}

#[test]
fn long_labelled_regions_get_a_markov_model() {
    let mut random = Rng::with_seed(5);
    let record = |_| {
        let parts =
            [(0.45, "o"), (0.6, "i"), (0.45, "o")].map(|(gc, label)| (random.usize(500..1500), gc, label));
        parts
            .into_iter()
            .map(|(length, gc, label)| (dna(length, gc, &mut random), label.repeat(length)))
            .unzip()
    };
    let (learnt, accuracy) = learn(&(0..12).map(record).collect::<Vec<_>>());
    assert!(learnt.contains("Markov") && accuracy > 0.93, "{learnt} {accuracy}");
}

#[test]
fn labels_that_follow_from_neighbours_get_networks() {
    let mut random = Rng::with_seed(6);
    let record = |_| {
        let acids: Vec<u8> = (0..60).map(|_| random.choice(*b"ACDEFGHIKLMNPQRSTVWY").unwrap()).collect();
        let label = |at: usize| {
            if acids.get(at + 4).is_some_and(|acid| b"AELMQKR".contains(acid)) { 'H' } else { 'C' }
        };
        (String::from_utf8(acids.clone()).unwrap(), (0..60).map(label).collect())
    };
    let (learnt, accuracy) = learn(&(0..30).map(record).collect::<Vec<_>>());
    assert!(learnt.contains("networks") && accuracy > 0.97, "{learnt} {accuracy}");
}
