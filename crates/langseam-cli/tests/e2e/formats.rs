use crate::harness::*;

#[test]
fn all_formats_agree_on_long_and_short_documents() {
    let text =
        text(2500) + "\n" + &"1 2 3 4 5 6 7 8 9 10 11 12 13\n".repeat(2100) + &text(30) + "\n" + &text(3);
    let folder = Folder::with_model().with("in.txt", &text);
    let run = |format: &str| {
        Run::of(folder.command(&format!("segment in.txt -m model --to {format}")).env("NO_COLOR", "1"), b"")
            .ok()
    };
    let documents = documents(&run("jsonl"));
    assert!(
        documents.iter().map(|document| document["text"].as_str().unwrap()).eq(text.trim_end().split("\n\n"))
    );

    let tokens = run("tokens");
    for (column, key) in ["text", "language", "kind"].into_iter().enumerate() {
        assert!(rows(&tokens).iter().map(|row| row[column]).eq(each(&documents, key)));
    }
    let confidences = documents
        .iter()
        .flat_map(|document| list(document, "tokens"))
        .map(|token| token["confidence"].as_f64());
    assert!(rows(&tokens).iter().map(|row| row[3].parse().ok()).eq(confidences));

    let mut spans = String::new();
    for document in &documents {
        for span in list(document, "spans") {
            spans +=
                &format!("{}\t{}\t{}\t{}\n", document["id"], span["start"], span["end"], span["language"])
                    .replace('"', "");
        }
    }
    assert!(run("spans") == spans);

    let color = run("color");
    let runs = color
        .split_once("\n\n")
        .unwrap()
        .1
        .split('[')
        .skip(1)
        .map(|run| run.split_once(']').unwrap().0.split_once(' ').unwrap());
    let bracketed = runs.flat_map(|(code, words)| words.split(' ').map(move |word| (word, code)));
    assert!(bracketed.eq(rows(&tokens).iter().filter(|row| row[1] != "_").map(|row| (row[0], row[1]))));
}

#[test]
fn color_has_a_legend_and_a_colour_for_each_language() {
    let (a, b) = (word(0, 1), word(1, 1));
    let output = Folder::with_model().run("segment -m model --to color", format!("{a} {a}, {b} {b}!")).ok();
    assert!(output.starts_with("\x1b[38;5;32m■ L1\x1b[0m  \x1b[38;5;172m■ L2"), "{output:?}");
    assert!(
        output.ends_with(&format!("\x1b[38;5;32m{a} {a}\x1b[0m, \x1b[38;5;172m{b} {b}\x1b[0m!\n\n")),
        "{output:?}"
    );
}

#[test]
fn tokens_come_out_with_their_breaks_metadata_and_columns() {
    let input = "# columns = form label upos split\n# a title\n# doc = d 1\n# speaker = A\nNew York\tname\tPROPN\n\
                 .\tother\n# speaker = B\n#\t\tSYM\n\n# sent = 2\nab\tmixed\t_\ta§b\n\n# the end\n# doc = empty\n";
    let output = Folder::with_model().run("segment -m model", input).ok();
    let theirs = |line: &str| match &line.split('\t').collect::<Vec<_>>()[..] {
        [form, _, _, _, _, rest @ ..] => format!("{form}|{}\n", rest.join("|")),
        _ => format!("{line}\n"),
    };
    assert_eq!(
        output.lines().map(theirs).collect::<String>(),
        "# columns = form label kind confidence split given upos given_split\n# a title\n# doc = d 1\n# speaker = A\n\
         New York|name|PROPN|_\n.|other|_|_\n# speaker = B\n#|_|SYM|_\n\n# sent = 2\nab|mixed|_|a§b\n\n# the end\n# doc = empty\n"
    );
}

#[test]
fn jsonl_carries_metadata_and_columns() {
    let input = "# columns = form label\n# doc = d\n# speaker = A\né\tfr\n\n# speaker = B\nb\n";
    let found = documents(&Folder::with_model().run("segment -m model --to jsonl", input).ok());
    assert_eq!((&found[0]["id"], &found[0]["text"]), (&"d".into(), &"é\nb".into()));
    assert_eq!(found[0]["metadata"][1], serde_json::json!({"start": 2, "key": "speaker", "value": "B"}));
    assert_eq!(found[0]["tokens"][0]["given"]["label"], "fr");
}

#[test]
fn our_tokens_read_back() {
    let folder = Folder::with_model();
    let first = folder.run("segment -m model --from tokens", gold(1500)).ok();
    let second = folder.run("segment -m model", &first).ok();
    assert!(second.starts_with("# columns = form label kind confidence split given given_kind given_confidence given_split given_given\n"));
    assert_eq!(first.lines().count(), second.lines().count());
    assert!(
        rows(&second).iter().zip(rows(&first)).all(|(new, old)| new[..5] == old[..5] && new[5..] == old[1..])
    );
}

#[test]
fn an_inputs_own_labels_are_not_looked_at() {
    let learn =
        |gold: String| Folder::new().run("segment --from tokens --to spans -l 2 --no-builtin", gold).ok();
    assert_eq!(learn(gold(ENOUGH)), learn(gold(ENOUGH).replace("qab", "qaa")));
}

#[test]
fn a_folder_is_read_in_order_with_ids_that_name_the_file() {
    let folder = Folder::with_model()
        .with("in/b.txt", "b\n\nb")
        .with("in/a/z.tsv", "z\n")
        .with("in/.hidden", "\0\0\0\0\0");
    let found = documents(&folder.run("segment -m model --to jsonl in -", "c").ok());
    let ids: Vec<_> =
        found.iter().map(|document| document["id"].as_str().unwrap().replace('\\', "/")).collect();
    assert_eq!(ids, ["in/a/z.tsv:1", "in/b.txt:1", "in/b.txt:2", "-:1"]);
}

#[test]
fn other_encodings_are_read_when_marked_or_named() {
    let folder = Folder::with_model();
    let expected = folder.run("segment -m model", "grüße").ok();
    let utf16: Vec<u8> = "\u{feff}grüße".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(folder.run("segment -m model --encoding latin-1", utf16).ok(), expected);
    assert_eq!(folder.run("segment -m model --encoding latin-1", b"gr\xfc\xdfe").ok(), expected);
}
