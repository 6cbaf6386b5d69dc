//! Which files an output may replace, and which are not read as a corpus again.

use crate::harness::*;

fn chat(sentences: &[Vec<(String, usize)>]) -> String {
    let line = |words: &Vec<(String, usize)>| {
        format!("*ANA:\t{} .\n", words.iter().map(|(form, _)| &form[..]).collect::<Vec<_>>().join(" "))
    };
    format!("@UTF8\n@Begin\n@Languages:\tqaa\n{}@End\n", sentences.iter().map(line).collect::<String>())
}

const NAMED: &str = "-m model --merge L1=qaa --merge L2=qab";

#[test]
fn a_forgotten_output_name_costs_no_transcript() {
    let all = sentences(80);
    let (first, second) = (chat(&all[..40]), chat(&all[40..]));
    let folder = Folder::with_model().with("a.cha", &first).with("b.cha", &second).with("out/b.cha", &first);
    for command in ["train", "report", "stats", "segment", "review", "evaluate"] {
        folder.run(&format!("{command} {NAMED} -o a.cha b.cha"), "").fails(2, &["a.cha exists", "--force"]);
    }
    folder.run(&format!("segment {NAMED} b.cha -o out"), "").fails(2, &["b.cha exists"]);
    assert_eq!([folder.read("a.cha"), folder.read("out/b.cha")], [first.as_bytes(); 2]);

    folder.run(&format!("segment {NAMED} --force -o a.cha b.cha"), "").ok();
    // Now it is an earlier output, even after the input has grown.
    let folder = folder.with("b.cha", chat(&all[35..]));
    folder.run(&format!("segment {NAMED} -o a.cha b.cha"), "").ok();
}

/// Every kind of result, under a name for it.
const RESULTS: [(&str, &[&str]); 6] = [
    ("segment", &["tokens", "jsonl", "spans", "csv", "tsv", "xlsx", "conllu", "csv.gz", "txt --to color"]),
    ("stats", &["txt", "csv", "xlsx", "json"]),
    ("evaluate", &["txt", "json", "text --show"]),
    ("review", &["csv", "xlsx"]),
    ("report", &["html"]),
    ("train", &["model", "model.zst"]),
];

#[test]
fn every_result_replaces_its_own_kind_and_no_other() {
    let folder = Folder::with_model().with("a.tokens", gold(30));
    for (command, endings) in RESULTS {
        for ending in endings {
            let name = format!("{command}.{}", ending.split(' ').next().unwrap());
            std::fs::write(folder.path(&name), "").unwrap();
            let run = || folder.run(&format!("{command} a.tokens {NAMED} -o {command}.{ending}"), "");
            run().ok();
            run().ok();
            let other = if command == "train" { "stats --to json" } else { "train" };
            folder.run(&format!("{other} -m model -o {name}"), "").fails(2, &["--force"]);
        }
    }
}

#[test]
fn files_that_only_look_like_ours_are_kept() {
    let folder = Folder::with_model().with("in.txt", text(3));
    for (name, content) in [
        ("gold.tokens", "# columns = form label\nja\tde\n"),
        ("posts.csv", "doc,text\n1,ja da\n"),
        ("posts.jsonl", "{\"id\":\"1\",\"text\":\"ja\",\"tokens\":[\"ja\"]}\n"),
        ("tree.conllu", "1\tja\t_\t_\t_\t_\t_\t_\t_\tLang=de\n\n"),
        ("copy.txt", &text(3)),
    ] {
        std::fs::write(folder.path(name), content).unwrap();
        folder.run(&format!("segment in.txt {NAMED} -o {name}"), "").fails(2, &["--force"]);
    }
}

#[test]
fn a_result_inside_the_corpus_is_not_counted() {
    let folder = Folder::with_model().with("c/a.txt", text(20)).with("c/b.txt", word(1, 7));
    let stats = |what: &str| folder.run(&format!("stats {what} --to json --resamples 0"), "").ok();
    let alone = stats("c -m model");
    for (command, endings) in RESULTS.into_iter().filter(|(command, _)| *command != "evaluate") {
        for ending in endings {
            for _ in 0..2 {
                folder.run(&format!("{command} c {NAMED} -o c/{command}.{ending}"), "").ok();
            }
            assert_eq!(stats("c -m model"), alone, "{command}.{ending}");
        }
    }
}

#[test]
fn labelled_text_counts_where_its_original_does_not() {
    let folder =
        Folder::with_model().with("c/a.csv", format!("text\n{}", text(20))).with("d/b.txt", word(1, 7));
    let words = |what: &str| {
        let output = folder.run(&format!("stats {what} --to json --resamples 0"), "").ok();
        serde_json::from_str::<serde_json::Value>(&output).unwrap()["overall"]["words"].as_u64().unwrap()
    };
    let alone = words("c -m model");
    folder.run("segment c -m model -o d/a.tokens", "").ok();
    assert_eq!(words("d -m model"), alone + 1);
    assert_eq!(words("c d -m model"), alone + 1);
    assert_eq!(words("c d --given-labels"), alone);
}

#[test]
fn an_encoding_is_advised_and_taken_for_one_file() {
    let folder = Folder::with_model().with("c/new.txt", "Größe").with("c/old/it's.txt", b"gr\xfc\xdfe");
    folder.run("segment c -m model", "").fails(1, &[r"--encoding 'windows-1252=c/old/it'\''s.txt'"]);
    for flags in ["windows-1252=c/old/it's.txt", "latin-1=./c/old/", "latin-1=c --encoding utf-8=c/new.txt"] {
        let output = folder.run(&format!("segment c -m model --encoding {flags}"), "").ok();
        assert_eq!(rows(&output).iter().map(|row| row[0]).collect::<Vec<_>>(), ["Größe", "grüße"]);
    }
    folder.run("segment c -m model --encoding latin-1=c/odl", "").fails(2, &["c/odl", "does not exist"]);
}
