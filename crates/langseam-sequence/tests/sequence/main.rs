//! Tests of the public interface, on generated sequences.

mod classes;
mod files;
mod genes;

use fastrand::Rng;
use langseam_sequence::{Annotation, Format, Reference, Scores, Sequences};

fn written(annotation: &Annotation, format: Format) -> String {
    let mut bytes = Vec::new();
    annotation.write(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn scores(annotation: &Annotation, reference: &str, sequences: &Sequences) -> Scores {
    annotation.score(&Reference::parse(reference, sequences).unwrap()).unwrap()
}

/// Independent bases with this share of G and C.
fn dna(length: usize, gc: f64, random: &mut Rng) -> String {
    let base = |_| if random.f64() < gc { ['G', 'C'] } else { ['A', 'T'] }[random.usize(..2)];
    (0..length).map(base).collect()
}

/// Asserts that `work` gives the same text on one thread and on three, and returns it.
fn on_any_threads(work: impl Fn() -> String + Sync) -> String {
    let [one, three] =
        [1, 3].map(|n| rayon::ThreadPoolBuilder::new().num_threads(n).build().unwrap().install(&work));
    assert_eq!(one, three);
    one
}
