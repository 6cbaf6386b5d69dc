//! `identify` and `filter`.

use serde_json::{Value, json};

use crate::harness::*;

/// So many words of language 0, and then so many of language 1.
fn words(first: usize, second: usize) -> String {
    let own = |language, count| (0..count).map(move |rank| word(language, rank % 4));
    own(0, first).chain(own(1, second)).collect::<Vec<_>>().join(" ")
}

fn answers(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["langseam"].take()).collect()
}

#[test]
fn the_answer_has_the_shares_of_the_words() {
    let lines = [words(8, 0), words(4, 12), "12 !".into(), words(5, 5)].join("\n");
    let output = Folder::with_model().run("identify -m model --document line --spans", &lines).ok();
    assert!(output.starts_with(r#"{"id":"1","langseam":{"language":"L1","confidence":"#), "{output}");
    let found = answers(&output);
    assert_eq!([&found[0]["shares"], &found[0]["mixed"]], [&json!({"L1": 1.0}), &json!(false)]);
    assert_eq!(
        [&found[1]["language"], &found[1]["shares"]],
        [&json!("L2"), &json!({"L2": 0.75, "L1": 0.25})]
    );
    assert_eq!(found[1]["spans"][1]["start"], words(4, 0).chars().count() + 1);
    assert!(found[1]["mixed"] == true && found[1]["confidence"].as_f64() > Some(0.95));
    let nothing = json!({"language": "und", "confidence": 0.0, "shares": {}, "mixed": false, "alternatives": [],
        "spans": [{"start": 0, "end": 4, "language": "und"}]});
    assert_eq!(found[2], nothing);
    // Either of two equal languages may be the main one.
    let both =
        [&found[3]["confidence"], &found[3]["alternatives"][0]["confidence"]].map(|p| p.as_f64().unwrap());
    assert!(both[1] > 0.1 && (both[0] + both[1] - 1.0).abs() < 0.02, "{both:?}");
}

#[test]
fn a_record_gains_one_member_and_keeps_every_byte() {
    let head =
        format!(r#"{{ "id":7, "text":"{}", "n":1.50,"nul":null,"A b":{{"k":[1e3,"\u00e9"]}}"#, words(6, 0));
    let folder = Folder::with_model().with("a.jsonl", format!("{head} }}\r\n{head}}}"));
    let output = folder.run("identify -m model a.jsonl", "").ok();
    let lines: Vec<_> = output.split_inclusive('\n').collect();
    assert!(lines.iter().all(|line| line.starts_with(&format!("{head},\"langseam\":{{"))), "{output}");
    assert!(lines[0].ends_with("} }\r\n") && lines[1].ends_with("}}\n"), "{output}");
    // A pipe is known for JSON, and an earlier answer is replaced.
    assert_eq!(folder.run("identify -m model", &output).ok(), output);

    let array =
        folder.with("a.json", format!("[{head}}},\n  {head}}}]")).run("identify -m model a.json", "").ok();
    assert_eq!(serde_json::from_str::<Value>(&array).unwrap()[1]["langseam"], answers(&output)[1]);
}

#[test]
fn a_table_gains_columns() {
    let (one, two) = (words(6, 0), words(0, 6));
    let folder = Folder::with_model()
        .with("a.csv", format!("\u{feff}Posts\r\nn;text;note\r\n007;\"{one}\n{one}\";a,b\r\n2;{two}"))
        .with("one.csv", format!("text\n{one}, {one}\n"));
    let output = folder.run("identify -m model a.csv", "").ok();
    let header = "n;text;note;langseam_language;langseam_confidence;langseam_shares;langseam_mixed;langseam_alternatives";
    assert!(
        output.starts_with(&format!("\u{feff}Posts\r\n{header}\r\n007;\"{one}\n{one}\";a,b;L1;")),
        "{output}"
    );
    assert!(output.contains(&format!("\r\n2;{two};;L2;")) && output.contains(r#";"{""L2"":1.000}";false;"#));
    let folder = folder.with("b.csv", &output);
    assert_eq!(folder.run("identify -m model b.csv", "").ok(), output);
    assert!(folder.run("identify -m model one.csv", "").ok().contains(&format!("\n\"{one}, {one}\",L1,")));
    folder.run("identify -m model -o ids.tsv", &one).ok();
    assert!(folder.read("ids.tsv").starts_with(b"id\tlangseam_language\t"));
}

#[test]
fn each_condition_passes_its_documents() {
    let lines = [words(8, 0), words(6, 4), words(4, 6), words(0, 8), "42".into()].map(|line| line + "\n");
    let folder = Folder::with_model().with("a.txt", lines.concat());
    let filter =
        |flags: &str| folder.run(&format!("filter a.txt --document line -m model --merge L1=de {flags}"), "");
    for (flags, passing) in [
        ("--keep deu", &[0, 1][..]),
        ("--drop de,und", &[2, 3]),
        ("--keep de --min-share 0.9", &[0]),
        ("--keep de --min-share 0.4", &[0, 1, 2]),
        ("--keep de,L2 --min-share 1", &[0, 1, 2, 3]),
        ("--drop L2 --min-share 0.1", &[0, 4]),
        ("--min-share 0.7", &[0, 3]),
        ("--mixed", &[1, 2]),
        ("--unmixed --keep L2", &[3]),
    ] {
        assert_eq!(
            filter(flags).ok(),
            passing.iter().map(|&at| &lines[at][..]).collect::<String>(),
            "{flags}"
        );
    }
    assert!(filter("--keep sv").stderr.contains("no word the label `sv`"));
    for (flags, saying) in [
        ("-q", "--keep"),
        ("--mixed --unmixed", "cannot be used"),
        ("--min-share 90", "from 0 to 1"),
        ("--keep German", "is de"),
        ("--keep de --drop deu", "in both"),
    ] {
        filter(flags).fails(2, &[saying]);
    }
}

#[test]
fn a_filter_writes_the_inputs_own_bytes() {
    type Encode = fn(&str) -> Vec<u8>;
    let (kept, dropped) = (words(9, 0) + " \u{e9}", words(0, 9));
    let long = format!("{kept}\n").repeat(9000);
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = |text: &str| text.chars().map(|c| c as u8).collect();
    let plain = |text: &str| text.as_bytes().to_vec();
    let cases: [(&str, &str, [String; 3], Encode); 6] = [
        (
            "a.txt",
            "-q",
            [format!(" {kept}\r\n{kept} \r\n\r\n"), format!("{dropped}\n\n\n"), kept.clone()],
            plain,
        ),
        (
            "b.txt",
            "-q",
            [format!("{long}\n"), format!("{dropped}\n").repeat(9000) + "\n", long.clone()],
            utf16,
        ),
        (
            "c.txt",
            "--document=line",
            [format!("{kept}\r\n"), format!("{dropped}\r\n"), format!("{kept}\n")],
            plain,
        ),
        ("a.jsonl", "-q", [&kept, &dropped, &long].map(|text| format!("{{\"text\": {text:?} }} \n")), plain),
        (
            "a.csv",
            "--encoding=latin-1",
            [format!("n,text\n1,\"{kept}\"\n"), format!("2,{dropped}\n"), format!("3,{kept}")],
            latin,
        ),
        ("a.tsv", "-q", ["id\ttext\n".into(), format!("1\t{dropped}\n"), format!("2\t{kept}\t\n")], utf16),
    ];
    for (name, flag, [first, second, third], encode) in cases {
        let folder = Folder::with_model().with(name, encode(&[&first[..], &second, &third].concat()));
        for _ in 0..2 {
            folder.run(&format!("filter -m model --keep L1 {flag} {name} -o out/"), "").ok();
            assert!(folder.read(&format!("out/{name}")) == encode(&[&first[..], &third].concat()), "{name}");
        }
    }
}

#[test]
fn several_inputs_make_one_file_or_are_refused() {
    let line = words(7, 0);
    let folder = Folder::with_model()
        .with("a.txt", &line)
        .with("b.txt", words(9, 0))
        .with("a.csv", format!("text,n\n{line},1"))
        .with("b.csv", format!("n,text\n1,{line}"))
        .with("a.tokens", gold(3));
    let filter = |inputs: &str| folder.run(&format!("filter -m model --keep L1 {inputs}"), "");
    assert_eq!(filter("a.txt a.txt").ok(), format!("{line}\n\n{line}"));
    assert_eq!(filter("a.csv a.csv").ok(), format!("text,n\n{line},1\n{line},1"));
    filter("a.csv b.csv").fails(1, &["differ", "-o"]);
    filter("a.tokens").fails(1, &["--to jsonl"]);
    filter("-o b.txt a.txt").fails(2, &["--force"]);
    assert!(
        folder.run("identify -m model a.csv a.txt", "").ok().starts_with(r#"{"id":"a.csv:1","langseam""#)
    );
}

#[test]
fn a_long_document_is_answered_as_its_spans_are() {
    let folder = Folder::with_model().with("a.txt", text(9000));
    let found = answers(&folder.run("identify -m model a.txt --spans --threads 3", "").ok());
    let labelled = documents(&folder.run("segment -m model a.txt --to jsonl", "").ok());
    assert_eq!((found.len(), &found[0]["spans"]), (1, &labelled[0]["spans"]));
    let count = |wanted: &[&str]| {
        each(&labelled, "language").iter().filter(|code| wanted.contains(code)).count() as f64
    };
    assert!(
        (found[0]["shares"]["L2"].as_f64().unwrap() - count(&["L2"]) / count(&["L1", "L2", "und"])).abs()
            < 0.001
    );
}

#[test]
fn answers_inside_the_corpus_are_not_read_again() {
    let folder = Folder::with_model().with("c/a.jsonl", json!({"text": text(5)}).to_string());
    let alone = folder.run("identify -m model c", "").ok();
    for output in ["c/out.jsonl", "c/ids.csv"].repeat(2) {
        folder.run(&format!("identify -m model c -o {output}"), "").ok();
    }
    assert_eq!(folder.run("identify -m model c", "").ok(), alone);
}
