//! `--merge`.

use crate::harness::*;

const LEARN: &str = "-l 2 --no-builtin";

/// A few words of language 0, and then a few of language 1.
fn both() -> String {
    [0, 1].map(|language| (0..5).map(|rank| word(language, rank)).collect::<Vec<_>>().join(" ")).join(" ")
}

#[test]
fn classes_are_renamed_or_joined() {
    let folder = Folder::with_model();
    for (flags, expected) in [
        ("--merge L2=nhi", &["L1", "nhi"][..]),
        ("--merge l1=hi-Latn --merge L2=en", &["hi-Latn", "en"]),
        ("--merge L1,L2=nhi", &["nhi"]),
        ("--merge L2=L1", &["L1"]),
        ("--merge L1=es --merge L2=spa", &["spa"]),
        ("--merge L1=es --merge spa=gn", &["gn", "L2"]),
    ] {
        let output = folder.run(&format!("segment -m model --to spans {flags}"), both()).ok();
        assert_eq!(span_languages(&output), expected, "{flags}");
    }
}

#[test]
fn a_merge_is_saved_while_learning_or_afterwards() {
    let folder = Folder::with_model();
    let learnt = folder.run(&format!("train {LEARN} --merge L1,L2=nhi -o at-once"), text(ENOUGH));
    assert!(
        learnt.stderr.contains("Learnt 1 language") && learnt.stderr.contains("nhi 100.0%"),
        "{learnt:?}"
    );
    let later = folder.run("train -m model --merge L1,L2=nhi -o later", "");
    assert!(later.stderr.contains("nhi 100.0%"), "{later:?}");
    assert!(folder.read("at-once") == folder.read("later"));
    assert_eq!(span_languages(&folder.run("segment -m later --to spans", both()).ok()), ["nhi"]);
    folder.run("train -m model --merge L1=nhi -o model", "").fails(2, &["model"]);
}

#[test]
fn every_command_sees_the_merged_labels() {
    let folder = Folder::with_model();
    let run = |command: &str| {
        folder.run(&format!("{command} -m model --merge L1=pt-BR --merge L2=de"), gold(40)).ok()
    };
    let stats: serde_json::Value = serde_json::from_str(&run("stats --to json")).unwrap();
    assert_eq!(stats["languages"], serde_json::json!(["pt-BR", "de"]));
    assert!(run("report").contains("Portuguese"));
    assert!(run("review --ignore-labels").lines().nth(1).unwrap().contains(",pt-BR: "));
    let scores: serde_json::Value = serde_json::from_str(&run("evaluate - --to json")).unwrap();
    assert_eq!(scores["languages"][0]["class"], "pt-BR");
}

#[test]
fn transcripts_get_a_tags_plain_code_where_they_need_one() {
    let chat = format!("@UTF8\n@Begin\n@Participants:\tA Adult\n*A:\t{} .\n@End\n", both());
    let folder = Folder::with_model().with("a.cha", chat);
    let run = |format: &str, second: &str| {
        folder
            .run(&format!("segment a.cha -m model --merge L1=hi-Latn --merge L2={second} --to {format}"), "")
            .ok()
    };
    let chat = run("chat", "pt-BR");
    assert!(chat.contains("@Languages:\thin, por\n") && chat.matches("@s:por").count() == 5, "{chat}");
    let one_language = run("chat", "hi");
    assert!(one_language.contains("@Languages:\thin\n") && !one_language.contains("@s"), "{one_language}");
    let treebank = run("conllu", "pt-BR");
    assert_eq!(["Lang=hi\n", "Lang=pt\n"].map(|label| treebank.matches(label).count()), [5, 5]);
}

#[test]
fn a_wrong_merge_says_what_would_do() {
    let folder = Folder::with_model();
    for (flags, saying) in [
        ("segment -m model --merge L1,L3=nhi", "no class `L3` to merge; the model has L1, L2"),
        ("segment -m model --merge L1=Nahuatl", "`Nahuatl` is no language code"),
        ("segment -m model --merge L1,L2", "as in L1,L2=nhi"),
        ("segment --no-learning --merge L1=nhi", "--no-learning"),
        ("stats --given-labels --merge L1=nhi", "--given-labels"),
    ] {
        folder.run(flags, both()).fails(2, &[saying]);
    }
}
