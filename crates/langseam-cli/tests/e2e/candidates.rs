//! Codes and tags as candidates, and `--exclude`.

use serde_json::Value;

use crate::harness::*;

const PORTUGUESE: &str = "Não sei se vou conseguir chegar antes do jantar, mas depois eu te ligo";

fn languages(flags: &str, text: &str) -> String {
    span_languages(&Folder::new().run(&format!("segment --to spans {flags}"), text).ok()).join(" ")
}

#[test]
fn any_number_of_candidates_may_be_absent() {
    let flags = "-l en,de,fr,es,it,nl,pl,tr,fi,pt,ru,zh";
    assert_eq!(languages(flags, PORTUGUESE), "pt");
    let summary = Folder::new().run(&format!("segment {flags}"), PORTUGUESE).stderr;
    assert!(!summary.contains(" 0.0%"), "{summary}");
}

#[test]
fn a_tag_is_echoed_and_scored_as_its_language() {
    assert_eq!(languages("-l en,pt-BR", PORTUGUESE), "pt-BR");
    let gold: String = PORTUGUESE.split(' ').map(|word| format!("{word}\tpor\n")).collect();
    let scores = Folder::new().run("evaluate - --from tokens -l en,pt-BR --to json", gold).ok();
    assert_eq!(serde_json::from_str::<Value>(&scores).unwrap()["accuracy"], 100.0);
}

#[test]
fn hints_take_tags() {
    let list: String = (0..30).map(|rank| word(1, rank) + "\n").collect();
    let folder = Folder::new().with("list", list).with("labels", gold(20).replace("qaa", "qaa-Latn"));
    for (flags, labels) in [
        ("-l qaa,qab-Latn --words qab=list", ["qaa", "qab-Latn"]),
        ("-l 2 --labels labels", ["qaa-Latn", "qab"]),
    ] {
        let stats = folder.run(&format!("stats --no-builtin --to json {flags}"), text(ENOUGH)).ok();
        assert_eq!(list_of_languages(&stats), labels, "{flags}");
    }
}

fn list_of_languages(stats: &str) -> Vec<String> {
    serde_json::from_value(serde_json::from_str::<Value>(stats).unwrap()["languages"].take()).unwrap()
}

#[test]
fn an_answer_may_be_a_tag() {
    let folder = Folder::with_model().with("a.txt", text(5));
    let first = &sentences(1)[0][0].0;
    let table = format!("doc,position,before,word,after,answer\n1,1,,{first},…,HI-latn\n");
    let output = folder.with("t.csv", table).run("segment a.txt -m model --corrections t.csv", "").ok();
    assert_eq!(rows(&output)[0][..2], [first, "hi-Latn"]);
}

#[test]
fn no_word_gets_an_excluded_language() {
    assert_eq!(languages("--quiet", PORTUGUESE), "pt");
    for flags in ["--exclude la,pt", "--exclude por --exclude la --no-learning"] {
        assert!(languages(flags, PORTUGUESE).split(' ').all(|code| code != "pt"), "{flags}");
    }
}

#[test]
fn slips_in_codes_are_refused_or_pointed_out() {
    let folder = Folder::with_model();
    for (flags, saying) in [
        ("-l pt-BR,por-br", "`por-br` is twice"),
        ("-l pt_BR", "tags such as hi-Latn"),
        ("-l en,es --exclude spa", "`spa` is in both"),
        ("--exclude Latin", "its ISO 639 code is la"),
        ("--exclude la -m model", "--model"),
    ] {
        folder.run(&format!("segment {flags}"), "a").fails(2, &[saying]);
    }
    assert!(folder.run("segment -l en-es", "a").stderr.contains("write en,es"));
    assert!(folder.run("segment --exclude xx", "a").stderr.contains("excludes nothing"));
}
