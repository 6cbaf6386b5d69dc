//! Planted genes are found.

use std::fmt::Write;

use fastrand::Rng;
use langseam_sequence::{Format, Sequences, find_genes};

use crate::{dna, on_any_threads, scores, written};

const USUAL_STOPS: &[&str] = &["TAA", "TAG", "TGA"];

fn reverse_complement(bases: &str) -> String {
    bases.chars().rev().map(|base| ['T', 'G', 'C', 'A']["ACGT".find(base).unwrap()]).collect()
}

/// A genome of 80 genes with codon preferences of its own, and its genes as BED.
fn genome(gc: f64, stops: &[&str]) -> (String, String) {
    let mut random = Rng::with_seed(7);
    let codon = |_| {
        let first = if random.f64() < 0.25 { "G".into() } else { dna(1, gc, &mut random) };
        first + &dna(1, 0.2 + 0.4 * gc, &mut random) + &dna(1, 1.6 * gc - 0.3, &mut random)
    };
    let mut codons: Vec<String> = (0..300).map(codon).collect();
    codons.extend(USUAL_STOPS.iter().flat_map(|&stop| [stop; 5]).map(String::from));
    codons.retain(|codon| !stops.contains(&&codon[..]));
    let (mut bases, mut bed) = (String::new(), String::new());
    for _ in 0..80 {
        let body: String =
            (0..random.usize(100..500)).map(|_| &random.choice(&codons).unwrap()[..]).collect();
        let gene = format!("AGGAGG{}ATG{body}{}", dna(7, gc, &mut random), random.choice(stops).unwrap());
        bases += &dna(random.usize(20..300), gc - 0.05, &mut random);
        let (start, end) = (bases.len(), bases.len() + gene.len());
        if random.bool() {
            writeln!(bed, "g\t{}\t{end}\t.\t0\t+", start + 13).unwrap();
            bases += &gene;
        } else {
            writeln!(bed, "g\t{start}\t{}\t.\t0\t-", end - 13).unwrap();
            bases += &reverse_complement(&gene);
        }
    }
    (bases + &dna(100, gc, &mut random), bed)
}

fn found(fasta: &str, format: Format) -> String {
    written(&find_genes(&Sequences::parse(fasta).unwrap()).unwrap(), format)
}

#[test]
fn genes_and_stops_are_learnt_at_any_composition() {
    let codes = [(0.28, USUAL_STOPS), (0.5, USUAL_STOPS), (0.72, USUAL_STOPS), (0.3, &["TAA", "TAG"][..])];
    for (gc, stops) in codes.into_iter().chain([(0.45, &["TAA", "TGA"][..]), (0.4, &["TGA"][..])]) {
        let (bases, bed) = genome(gc, stops);
        let sequences = Sequences::parse(&format!(">g\n{bases}\n")).unwrap();
        let annotation = find_genes(&sequences).unwrap();
        let learnt = annotation.summary().remove(0);
        assert!(learnt.ends_with(&format!("stop at {}:", stops.join(", "))), "{gc}: {learnt}");
        let scores = scores(&annotation, &bed, &sequences);
        let exact: usize = scores.to_string().split_whitespace().last().unwrap().parse().unwrap();
        assert!(scores.matthews > 0.95 && exact >= 74, "{gc}: {scores}");
    }
}

#[test]
fn our_own_output_is_a_perfect_reference_in_every_format() {
    let sequences = Sequences::parse(&format!(">=g;1%\n{}\n", genome(0.5, USUAL_STOPS).0)).unwrap();
    let annotation = find_genes(&sequences).unwrap();
    for format in [Format::Bed, Format::Gff3, Format::Fasta] {
        assert_eq!(scores(&annotation, &written(&annotation, format), &sequences).accuracy, 1.0);
    }
}

#[test]
fn rna_in_lower_case_gives_the_same_genes() {
    let fasta = format!(">g\n{}\n", genome(0.5, USUAL_STOPS).0);
    assert_eq!(found(&fasta.to_lowercase().replace('t', "u"), Format::Bed), found(&fasta, Format::Bed));
}

#[test]
fn genes_run_off_short_contigs() {
    let (bases, _) = genome(0.6, USUAL_STOPS);
    let contig = |at: usize| format!(">c{at}\n{}\n", &bases[at..bases.len().min(at + 701)]);
    let draft: String = (0..bases.len()).step_by(701).map(contig).collect();
    let labels = |fasta: String| fasta.lines().filter(|line| !line.starts_with('>')).collect::<String>();
    let whole = labels(found(&format!(">g\n{bases}\n"), Format::Fasta));
    let pieces = labels(on_any_threads(|| found(&draft, Format::Fasta)));
    let same = whole.bytes().zip(pieces.bytes()).filter(|(a, b)| a == b).count();
    assert!(same * 100 > 96 * bases.len(), "{same} of {}", bases.len());
}

#[test]
fn a_gap_splits_a_gene_and_an_ambiguous_base_does_not() {
    let (mut bases, bed) = genome(0.5, USUAL_STOPS);
    let place = |line: &str| [1, 2].map(|at| line.split('\t').nth(at).unwrap().parse::<usize>().unwrap());
    let mut long = bed.lines().filter(|line| line.ends_with('+')).map(place).filter(|[a, b]| b - a > 900);
    let ([start, end], [other, other_end]) = (long.next().unwrap(), long.next().unwrap());
    bases.replace_range(start + 300..start + 600, &"N".repeat(300));
    bases.replace_range(other + 400..other + 402, "RN");
    let gff = found(&format!(">g\n{bases}\n"), Format::Gff3);
    let has = |from: usize, to: usize| {
        gff.lines().find(|line| line.contains(&format!("CDS\t{}\t{to}\t", from + 1)))
    };
    assert!(has(start, start + 300).unwrap().ends_with(";partial=right"));
    assert!(has(start + 600, end).unwrap().ends_with(";partial=left"));
    assert!(!has(other, other_end).unwrap().contains("partial"));
}

#[test]
fn random_dna_has_next_to_no_genes() {
    for gc in [0.3, 0.5, 0.7] {
        let bed = found(&format!(">g\n{}\n", dna(100_000, gc, &mut Rng::with_seed(8))), Format::Bed);
        assert!(bed.lines().count() <= 2, "{gc}: {bed}");
    }
}
