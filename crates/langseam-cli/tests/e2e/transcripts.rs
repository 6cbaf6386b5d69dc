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

fn talk(languages: &str, utterances: &[&str]) -> String {
    let lines: String = utterances.iter().map(|words| format!("*MOT:\t{words}\n")).collect();
    format!("@UTF8\n@Begin\n@Languages:\t{languages}\n{lines}@End\n")
}

const ENGLISH: &str = "where did you put the other shoe this morning ?";

#[test]
fn declared_languages_are_the_candidates_under_their_own_codes() {
    for (code, own) in [
        ("nor", ["kan du hente skoene dine nå ?", "vi skal snart spise middag ."]),
        ("bos", ["hajde da idemo kući sada .", "ona ne zna šta hoće ."]),
        ("zsm", ["saya mau makan nasi sekarang .", "dia tidak ada di rumah ."]),
    ] {
        let input = talk(&format!("{code}, eng"), &[own[0], ENGLISH, own[1]]);
        let folder =
            Folder::new().with("talk/a.cha", &input).with("talk/0metadata.cdc", "@UTF8\nTitle:\tTalk");
        for flags in ["", " --no-learning"] {
            let output = folder.run(&format!("segment talk --to chat{flags}"), "").ok();
            let lines: Vec<_> = output.lines().filter(|line| !line.starts_with("@Comment")).collect();
            assert_eq!(lines.join("\n") + "\n", input.replace("\twhere", "\t[- eng] where"));
        }
        assert_eq!(rows(&folder.run("segment talk", "").ok())[0][1], code);
    }
    // The writer knows the declared code of a language that was told by another.
    let input = talk("eng, nor", &["vi skal snart spise middag ."]);
    assert!(Folder::new().run("segment --to chat -l en,nb", input).ok().contains("eng, nor\n@Comment"));
}

#[test]
fn a_language_that_is_not_declared_is_still_found() {
    let spanish = ["mañana vamos a comer en casa de la abuela .", "no quiero que te vayas tan pronto ."];
    for languages in ["spa", "spa, cat"] {
        let output =
            Folder::new().run("segment --to chat", talk(languages, &[spanish[0], ENGLISH, spanish[1]])).ok();
        assert!(
            output.contains(&format!("{languages}, eng\n")) && output.contains("[- eng] where"),
            "{output}"
        );
    }
}

#[test]
fn a_treebank_that_marks_only_foreign_words_is_scored_on_all() {
    let folder = folder().with("some.conllu", treebank().replace("Lang=es", "_"));
    folder.run("evaluate some.conllu --model model", "").fails(1, &["no `Lang`", "--default-language es"]);
    let scores = |arguments: &str| folder.run(&format!("evaluate {arguments} --model model"), "").ok();
    assert_eq!(scores("some.conllu --default-language es"), scores("gold.conllu"));
    folder.run("evaluate some.conllu --default-language Spanish", "").fails(2, &["Spanish"]);
}
