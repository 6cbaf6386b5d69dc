//! CHAT, CoNLL-U and ELAN through the commands.

use serde_json::Value;

use crate::harness::{ENOUGH, Folder, rows, sentences, text};

const EAF: &str = include_str!("../../../../examples/formats/market.eaf");

/// A transcript in which language 0 is Spanish and language 1 English, with or without its marks.
fn transcript(marked: bool) -> String {
    let word = |(form, language): (String, usize)| form + if marked && language == 1 { "@s " } else { " " };
    let utterance = |words: Vec<_>| format!("*CHI:\t{}.\n", words.into_iter().map(word).collect::<String>());
    let utterances: String = sentences(ENOUGH).into_iter().map(utterance).collect();
    format!("@UTF8\n@Begin\n@Languages:\tspa, eng\n{utterances}@End\n")
}

/// The same as a treebank, with two-letter codes.
fn treebank() -> String {
    let line = |((form, language), id): ((String, usize), usize)| {
        format!("{id}\t{form}\t_\tNOUN\t_\t_\t_\t_\t_\tLang={}\n", ["es", "en"][language])
    };
    let sentence = |words: Vec<_>| words.into_iter().zip(1..).map(line).collect::<String>() + "\n";
    sentences(ENOUGH).into_iter().map(sentence).collect()
}

fn folder() -> Folder {
    Folder::with_model()
        .with("bare.cha", transcript(false))
        .with("gold.cha", transcript(true))
        .with("gold.conllu", treebank())
        .with("talk.eaf", EAF)
}

const NAMED: &str = "--no-builtin --languages es,eng --labels gold.conllu";

#[test]
fn codes_of_two_and_three_letters_are_one_language() {
    let scores =
        folder().run(&format!("evaluate gold.cha gold.conllu --to json {NAMED} --labels gold.cha"), "");
    let scores: Value = serde_json::from_str(&scores.ok()).unwrap();
    let languages: Vec<_> =
        scores["languages"].as_array().unwrap().iter().map(|one| &one["language"]).collect();
    assert_eq!(languages, ["spa", "eng"]);
    assert!(scores["accuracy"].as_f64().unwrap() > 98.0, "{scores}");
    folder().run("segment bare.cha --languages es,spa", "").fails(2, &["twice"]);
}

#[test]
fn a_transcript_without_marks_is_no_gold() {
    folder().run("evaluate bare.cha --model model", "").fails(1, &["bare.cha", "language marks"]);
}

#[test]
fn each_input_gets_its_labels_in_its_own_format() {
    let folder = folder();
    let run = folder.run(&format!("segment bare.cha gold.cha gold.conllu talk.eaf -o out/ {NAMED}"), "");
    assert!(run.stderr.contains("out/gold.cha, out/gold.conllu: the input's own"), "{}", run.stderr);
    run.ok();
    for kept in ["gold.cha", "gold.conllu"] {
        assert_eq!(folder.read(&format!("out/{kept}")), folder.read(kept));
    }
    let given = |name: &str| -> Vec<String> {
        let output = folder.run(&format!("segment {name} --model model"), "").ok();
        rows(&output).iter().map(|row| row[5].to_owned()).collect()
    };
    let (ours, gold) = (given("out/bare.cha"), given("gold.cha"));
    assert!(100 * ours.iter().zip(&gold).filter(|(one, other)| one == other).count() > 98 * gold.len());
    assert!(given("out/talk.eaf").iter().any(|label| label != "_"));
    let replaced = folder.run(&format!("segment --to chat --replace {NAMED}"), transcript(true)).ok();
    assert_eq!(replaced, folder.run(&format!("segment bare.cha --to chat {NAMED}"), "").ok());
}

#[test]
fn what_a_format_cannot_hold_is_refused_before_anything_is_written() {
    let folder = folder().with("a.txt", text(3));
    for (arguments, saying) in [
        ("bare.cha --model model -o out.cha", "--languages spa,eng"),
        ("gold.conllu --model model -o out.conllu", "L1 has no name"),
        ("talk.eaf --model model -o out.eaf", "L1 has no name"),
        ("a.txt --model model -o out.cha", "only into an input of that format"),
        ("bare.cha --model model -o out.eaf", "only into an input of that format"),
        ("bare.cha gold.cha --model model -o out.cha", "folder"),
        ("gold.conllu a.txt --model model -o out.conllu", "folder"),
    ] {
        folder.run(&format!("segment {arguments}"), "").fails(2, &[saying]);
        assert!(!folder.path(arguments.rsplit(' ').next().unwrap()).exists());
    }
    let folder = folder.with("odd.conllu", treebank().replace("=es", "=xx"));
    let arguments = "segment bare.cha --no-builtin --languages xx,en --labels odd.conllu --to chat";
    folder.run(arguments, "").fails(2, &["ISO 639-3", "`xx`"]);
}

#[test]
fn tiers_are_chosen_by_name() {
    let output = folder().run("segment talk.eaf --model model --tier notes", "").ok();
    assert_eq!(rows(&output).iter().map(|row| row[0]).collect::<Vec<_>>(), ["traffic", "noise"]);
    folder().run("segment talk.eaf --model model --tier C", "").fails(1, &["talk.eaf", "line", "`notes`"]);
}
