//! Files as people save them, and mistakes in them.

use fastrand::Rng;
use langseam_sequence::{Error, Format, Labels, Reference, Sequences, discover, find_genes, predict};

use crate::{scores, written};

fn toy(name: &str) -> String {
    format!(">{name}\n{}\n{}\n", "ATTAT".repeat(60), "GCCGG".repeat(40))
}

fn segmented(fasta: &str, format: Format) -> String {
    written(&discover(&Sequences::parse(fasta).unwrap(), 2, 0).unwrap(), format)
}

#[track_caller]
fn refused<T>(result: Result<T, Error>, saying: &str) {
    let message = result.err().expect("it should be refused").to_string();
    assert!(message.contains(saying), "{message}");
}

#[test]
fn layout_and_case_do_not_matter() {
    let clean = toy("a") + &toy("b");
    let variants = [
        clean.to_lowercase(),
        clean.replace('T', "U"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \n\n").replace("TATA", "TA TA"),
        clean.replace(">b", "\u{feff}> b the second\n; a comment"),
        format!(">empty\n{}", clean.trim_end()),
    ];
    for variant in variants {
        assert_eq!(segmented(&variant, Format::Bed), segmented(&clean, Format::Bed));
    }
}

#[test]
fn ambiguous_bases_take_their_neighbours_class() {
    let fasta = toy("a").replacen("ATTATATTATATTAT", "ATRYSWKMBDHVNXn", 2);
    assert_eq!(segmented(&fasta, Format::Fasta), segmented(&toy("a"), Format::Fasta));
}

#[test]
fn names_stay_text() {
    let fasta = toy("=a;b%\x1bé");
    assert!(segmented(&fasta, Format::Gff3).contains("\n%3Da%3Bb%25%1B%C3%A9\tlangseam\tregion\t1\t300\t"));
    assert!(segmented(&fasta, Format::Bed).starts_with("%3Da;b%␛é\t0\t300\t"));
    assert!(segmented(&fasta, Format::Fasta).starts_with(">=a;b%␛é\n111"));
    assert!(segmented(&toy("gi|1|NC_1.2"), Format::Gff3).contains("\ngi|1|NC_1.2\t"));
}

#[test]
fn bad_sequences_are_refused_with_record_and_line() {
    let cases = [
        (">a\nACGT\n>b\r\nAC\r\nA-T\r\n", "line 5: record `b`: '-' is not"),
        (">a\nACGé\n", "line 2: record `a`: 'é' is not"),
        (">a\nACGTACGT\n>b\nACGTACGT\nACEGT\n", "line 5: record `b`: 'E' is not a base"),
        (">a x\nAC\n>a y\nAC\n", "line 3: record `a`: line 1 has the same name"),
        ("\n>\nAC\n", "line 2: this record has no name"),
        ("ACGT\n", "line 1: this is not FASTA"),
        ("@read\nACGT\n+\nIIII\n", "FASTQ"),
        (">a\n", "no sequence"),
    ];
    cases.into_iter().for_each(|(text, saying)| refused(Sequences::parse(text), saying));
}

#[test]
fn too_little_to_learn_from_is_refused() {
    let gaps = Sequences::parse(&format!(">a\nACGT{}\n", "N".repeat(20_000))).unwrap();
    refused(find_genes(&gaps), "too few to learn genes");
    refused(discover(&gaps, 2, 0), "4 symbols are too few");
    refused(find_genes(&Sequences::parse(">p\nMKLEF*\n").unwrap()), "looks like protein");
}

#[test]
fn labels_and_references_must_fit_the_sequences() {
    let sequences = Sequences::parse(">a\nMKLE\n>b\nMKF\n").unwrap();
    let learn = |text| predict(&sequences, &Labels::parse(text, &sequences)?, 0);
    refused(learn(">b\n>a\nHHC\n"), "line 2: record `a`: it has 3 labels for 4 symbols");
    refused(learn(">c\nHHC\n"), "line 1: record `c`: no sequence has this name");
    refused(learn(">a\nHHCC\n>b\nHHC\n"), "none is left to predict");
    refused(learn(">a\nHHHH\n"), "only one label");
    let reference = |text| Reference::parse(text, &sequences);
    refused(learn(">a\nHHCC\n>b\n").unwrap().score(&reference(">a\nHHCC\n").unwrap()), "covers none");
    refused(reference("a\t0\t2\nb\t1\t4\n"), "line 2: record `b`: 4 is past its 3 symbols");
    refused(reference("chr1\t0\t2\n"), "line 1: record `chr1`: no sequence");
    refused(reference("#\na\t3\t2\n"), "line 2: this is not BED or GFF3");
    refused(reference("# nothing\n"), "no interval");
}

#[test]
fn a_reference_means_the_same_in_every_form() {
    let sequences = Sequences::parse(&toy("a")).unwrap();
    let annotation = discover(&sequences, 2, 0).unwrap();
    let forms = [
        "a\t250\t500\n".into(),
        "track name=x\r\n\r\na 400 500\r\na 250 450\r\n".into(),
        "a\t0\t250\tsea\na\t250\t500\tan island\n".into(),
        "##gff-version 3\na\tx\tgene\t1\t9\t.\t+\t.\t.\na\tx\tCDS\t251\t500\t.\t+\t0\t.\n##FASTA\n>a\n"
            .into(),
        format!(">a\n{}{}\n", "2".repeat(250), "1".repeat(250)),
    ];
    for form in forms {
        assert_eq!(scores(&annotation, &form, &sequences).accuracy, 0.9, "{form}");
    }
    assert_eq!(scores(&annotation, "a\tx\tCDS\t301\t510\t.\t+\t0\t.\n", &sequences).accuracy, 0.98);
}

#[test]
fn odd_sequences_get_a_label_for_each_symbol() {
    for seed in 0..15 {
        let mut random = Rng::with_seed(seed);
        let motifs = ["A", "N", "NNNNNNNNNNNN", "ATG", "TAA", "CAT", "GCC", "TTA", "R", "ATGGCC"];
        let motifs = random.choose_multiple(motifs, 1 + seed as usize % 5);
        let (mut fasta, mut length) = (String::new(), 0);
        for (at, most) in [2, 3, 30, 70, 200, 5000].into_iter().enumerate() {
            let bases: String = (0..random.usize(..most)).map(|_| *random.choice(&motifs).unwrap()).collect();
            fasta += &format!(">{at}\n{bases}\n");
            length += bases.len();
        }
        let sequences = Sequences::parse(&fasta).unwrap();
        for annotation in [find_genes(&sequences), discover(&sequences, 3, seed)].iter().flatten() {
            assert_eq!(written(annotation, Format::Fasta).replace('\n', "").len(), length + 2 * 6);
            assert!(!written(annotation, Format::Gff3).contains("NaN"), "{motifs:?}");
        }
    }
}
