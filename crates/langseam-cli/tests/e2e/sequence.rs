//! The `sequence` command. Its methods are tested in their own crate.

use crate::harness::{Folder, rows};

fn two_parts(name: &str) -> String {
    format!(">{name} a toy\n{}\n{}\n", "ATTAT".repeat(60), "GCCGG".repeat(40))
}

#[test]
fn the_format_follows_the_flag_then_the_extension() {
    let folder = Folder::new().with("in.fa", two_parts("toy"));
    let bed = folder.run("sequence --classes 2", two_parts("toy")).ok();
    let cells: Vec<_> = rows(&bed).iter().map(|row| row[..4].join(" ")).collect();
    assert_eq!(cells, ["toy 0 300 1", "toy 300 500 2"]);
    folder.run("sequence in.fa -o out.gff3", "").ok();
    assert!(folder.read("out.gff3").starts_with(b"##gff-version 3\n##sequence-region toy 1 500\n"));
    folder.run("sequence in.fa -o out.gff3 --to bed --threads 3", "").ok();
    assert_eq!(folder.read("out.gff3"), bed.as_bytes());
}

#[test]
fn scores_keep_out_of_the_segments() {
    let folder = Folder::new().with("in.fa", two_parts("toy")).with("truth.bed", "toy\t250\t500\n");
    let scores = folder.run("sequence in.fa --reference truth.bed -o out.bed", "").ok();
    assert_eq!(scores, "symbols\t500\naccuracy\t0.9000\nmatthews\t0.8165\n");
    let run = folder.run("sequence in.fa --reference truth.bed --quiet", "");
    assert_eq!(run.stderr, scores.replace('\t', " "));
    assert_eq!(run.ok().as_bytes(), folder.read("out.bed"));
}

#[test]
fn compressed_labels_teach_the_other_records() {
    let folder =
        Folder::new().with("one.fa", two_parts("a")).with("both.fa", two_parts("a") + &two_parts("b"));
    folder.run("sequence one.fa -o labels.fa.gz", "").ok();
    let output = folder.run("sequence both.fa --labels labels.fa.gz --to fasta", "").ok();
    assert_eq!(output.replace('\n', ""), format!(">b{}{}", "1".repeat(300), "2".repeat(200)));
    folder.run("sequence both.fa --labels labels.fa.gz --classes 3", "").fails(2, &["2 classes, not 3"]);
}

#[test]
fn only_an_earlier_annotation_is_replaced() {
    let folder = Folder::new().with("a.fa", two_parts("toy")).with("b.fa", two_parts("other"));
    let folder = folder.with("copy.fa", two_parts("toy")).with("own.bed", "toy\t0\t9\tgene\t0\t+\n");
    for name in ["b.fa", "copy.fa", "own.bed"] {
        folder.run(&format!("sequence -o {name} a.fa"), "").fails(2, &["--force"]);
    }
    for name in ["out.bed", "out.gff3", "out.fa"].repeat(2) {
        folder.run(&format!("sequence -o {name} a.fa"), "").ok();
    }
}

#[test]
fn mistakes_name_their_file_and_lose_nothing() {
    let folder = Folder::new().with("in.fa", two_parts("toy")).with("old.bed", "toy\t0\t9\n");
    folder.run("sequence in.fa -o in.fa", "").fails(2, &["would overwrite in.fa"]);
    folder.run("sequence in.fa --reference old.bed -o old.bed", "").fails(2, &["would overwrite old.bed"]);
    folder
        .run("sequence in.fa --preset coding --force -o old.bed", "")
        .fails(1, &["in.fa: 500 bases", "at least 10000"]);
    folder.run("sequence in.fa --preset coding --classes 2", "").fails(2, &["--classes"]);
    folder.run("sequence --labels -", "").fails(2, &["standard input"]);
    folder.run("sequence none.fa", "").fails(1, &["none.fa"]);
    folder.run("sequence", ">a\x1b[2J\nAC\nA7\n").fails(1, &["standard input: line 3: record `a␛[2J`: '7'"]);
    assert_eq!(folder.read("old.bed"), b"toy\t0\t9\n");
}
