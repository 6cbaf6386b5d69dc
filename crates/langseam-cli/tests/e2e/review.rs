//! `review` and `--corrections`.

use std::collections::HashSet;

use crate::harness::{ENOUGH, Folder, documents, each, gold, rows, sentences, text, word};

const HEADER: &str = "doc,position,before,word,after,answer,label,confidence,given,choices";
const LEARN: &str = "--languages 2 --no-builtin";

type Table = Vec<Vec<String>>;

/// The rows of a table in which no cell needs quotes.
fn table(csv: &str) -> Table {
    assert_eq!(csv.lines().next(), Some(HEADER));
    csv.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

fn csv(table: &[Vec<String>]) -> String {
    table.iter().fold(format!("{HEADER}\n"), |csv, row| csv + &row.join(",") + "\n")
}

/// A folder with a model, `a.txt`, and its table.
fn reviewed(sentences: usize, rows: usize) -> (Folder, Table) {
    let folder = Folder::with_model().with("a.txt", text(sentences));
    let table = table(&folder.run(&format!("review a.txt -m model --rows {rows}"), "").ok());
    (folder, table)
}

/// A row's place among the words of its document.
fn place(row: &[String]) -> usize {
    row[1].parse::<usize>().unwrap() - 1
}

fn words(output: &str) -> Vec<Vec<&str>> {
    rows(output).into_iter().filter(|row| row[2] != "other").collect()
}

fn answered(row: &[String], answer: &str) -> Vec<String> {
    [&row[..5], &[answer.to_owned()], &row[6..]].concat()
}

fn other(label: &str) -> &'static str {
    if label == "L1" { "L2" } else { "L1" }
}

#[test]
fn rows_are_distinct_words_at_their_places_in_a_document_of_many_batches() {
    let (folder, table) = reviewed(6000, 200);
    let truth = sentences(6000).concat();
    assert_eq!(table.iter().map(|row| &row[3]).collect::<HashSet<_>>().len(), 200);
    for row in &table {
        assert_eq!((&row[3], &row[5][..]), (&truth[place(row)].0, ""));
    }
    assert!(table.iter().any(|row| place(row) > truth.len() * 3 / 4));
    assert_eq!(folder.run("review a.txt -m model --threads 3", "").ok(), csv(&table));

    let flipped: Table = table.iter().map(|row| answered(row, other(&row[6]))).collect();
    let output =
        folder.with("t.csv", csv(&flipped)).run("segment -m model --corrections t.csv", text(6000)).ok();
    let words = words(&output);
    assert!(flipped.iter().all(|row| words[place(row)][1..4] == [&row[5], "word", "1.000"]));
}

#[test]
fn every_answer_reaches_every_output_and_is_not_asked_again() {
    let (folder, table) = reviewed(20, 5);
    let answers = [&other(&table[0][6]).to_lowercase(), "NAME", " Mixed", "either", "French"];
    let filled: Table = table.iter().zip(answers).map(|(row, answer)| answered(row, answer)).collect();
    let folder = folder.with("1.csv", csv(&filled[..2])).with("2.csv", csv(&filled[2..]));
    let run = |command: &str| {
        folder.run(&format!("{command} a.txt -m model --corrections 1.csv --corrections 2.csv"), "").ok()
    };
    let output = run("segment");
    let found: Vec<_> = table.iter().map(|row| words(&output)[place(row)].clone()).collect();
    assert_eq!(found.iter().map(|row| row[2]).collect::<Vec<_>>(), ["word", "name", "mixed", "word", "word"]);
    assert_eq!([found[0][1], found[3][3], found[4][1]], [other(&table[0][6]), "1.000", "fr"]);
    // `documents` checks that the spans agree with the tokens.
    let objects = documents(&run("segment --to jsonl"));
    assert_eq!(each(&objects, "kind"), rows(&output).iter().map(|row| row[2]).collect::<Vec<_>>());
    for (format, sign) in [("spans", "\tfr\n"), ("csv", ",fr,word,"), ("color", "fr")] {
        assert!(run(&format!("segment --to {format}")).contains(sign), "{format}");
    }
    let uncorrected = folder.run("stats a.txt -m model --to json", "").ok();
    assert!(run("stats --to json").contains("\"fr\"") && !uncorrected.contains("\"fr\""));
    let again = self::table(&run("review"));
    assert!(again.iter().all(|row| table.iter().all(|asked| asked[1] != row[1])));
}

#[test]
fn an_answer_teaches_the_other_tokens_of_its_word_unless_the_model_is_given() {
    let (odd, beside) = ("schwila", word(0, 1));
    let text = format!("{odd}\n\n{odd}\n\n{}", text(ENOUGH));
    let folder = Folder::new().with("a.txt", text);
    let run = |command: &str| folder.run(command, "").ok();
    run(&format!("train a.txt {LEARN} -o plain"));
    let label = words(&run("segment a.txt -m plain"))[1][1].to_owned();
    let choices = &table(&folder.run("review -m plain", beside).ok())[0][9];
    std::fs::write(folder.path("t.csv"), format!("{HEADER}\n1,1,,{odd},,{},,,,{choices}\n", other(&label)))
        .unwrap();

    let first_two = |output: &str| [0, 1].map(|at| words(output)[at][1].to_owned());
    assert_eq!(first_two(&run("segment a.txt -m plain --corrections t.csv")), [other(&label), &label]);
    let taught = run(&format!("segment a.txt {LEARN} --corrections t.csv"));
    assert_eq!(first_two(&taught), [other(&label); 2]);
    run(&format!("train a.txt {LEARN} --corrections t.csv -o taught"));
    assert_eq!(run("segment a.txt -m taught --corrections t.csv"), taught);
}

#[test]
fn answers_follow_their_class_when_the_labels_swap() {
    let (folder, table) = reviewed(ENOUGH, 1);
    let second = sentences(2000).into_iter().filter(|words| words.iter().all(|word| word.1 == 1));
    let more: String =
        second.map(|words| words.into_iter().map(|word| word.0 + " ").collect::<String>() + "\n").collect();
    let folder = folder.with("b.txt", more).with("t.csv", csv(&[answered(&table[0], "L1")]));
    let output = folder.run(&format!("segment a.txt b.txt {LEARN} --corrections t.csv"), "").ok();
    let words = words(&output);
    assert_eq!(words.iter().find(|row| row[0] == word(0, 1)).unwrap()[1], "L2");
    assert_eq!(words[place(&table[0])][1], "L2");
}

#[test]
fn enough_codes_name_the_classes() {
    let (folder, table) = reviewed(ENOUGH, 200);
    let truth = sentences(ENOUGH).concat();
    let filled: Table = table.iter().map(|row| answered(row, ["qaa", "QAB"][truth[place(row)].1])).collect();
    let output = folder
        .with("t.csv", csv(&filled))
        .run(&format!("segment a.txt {LEARN} --corrections t.csv"), "")
        .ok();
    let right =
        words(&output).iter().zip(&truth).filter(|(row, word)| row[1] == ["qaa", "qab"][word.1]).count();
    assert!(right * 100 > truth.len() * 99, "{right} of {}", truth.len());
}

#[test]
fn a_row_that_no_longer_fits_is_reported_and_changes_nothing() {
    let [a, b, c] = [1, 2, 3].map(|rank| word(0, rank));
    let folder = Folder::with_model().with("t.csv", format!("{HEADER}\n1,2,{a},{b},{c},name\n"));
    let run = |text: &str, flags: &str| folder.run(&format!("segment -m model{flags}"), text);
    assert_eq!(words(&run(&format!("{a} {b} {c}"), " --corrections t.csv").ok())[1][2], "name");
    for text in [
        format!("{c} {b} {c}"),
        format!("{a} {b} {a}"),
        format!("{a} {c} {c}"),
        format!("{a} {a} {b} {c}"),
        format!("{a}\n\n{a} {b} {c}"),
    ] {
        let corrected = run(&text, " --corrections t.csv");
        assert_eq!(corrected.stdout, run(&text, "").ok());
        corrected.fails(1, &["t.csv: line 2", &b, "not corrected"]);
    }
}

#[test]
fn a_row_keeps_to_its_file() {
    let folder = Folder::with_model().with("in/a.txt", "mala kopi").with("in/b.txt", "mala kopi");
    let folder = folder.with("t.csv", format!("{HEADER}\n./in/b.txt:1,1,,mala,kopi,name\n"));
    let output = folder.run("segment in -m model --corrections t.csv", "").ok();
    assert_eq!(words(&output).iter().map(|row| row[2]).collect::<Vec<_>>(), ["word", "word", "name", "word"]);
    folder.run("segment in -m model --corrections t.csv -o out/", "").ok();
    let has_name = |file: &str| String::from_utf8(folder.read(file)).unwrap().contains("\tname\t");
    assert_eq!(["out/a.txt.tokens", "out/b.txt.tokens"].map(has_name), [false, true]);
    let folder = folder.with("t.csv", format!("{HEADER}\n1,1,,mala,kopi,name\n"));
    folder.run("segment in -m model --corrections t.csv", "").fails(1, &["several words fit"]);
}

#[test]
fn tables_are_read_as_they_are_saved_again_or_masked() {
    let run = |table: &[u8]| {
        let folder = Folder::with_model().with("t", table);
        folder.run(
            "segment -m model --corrections t",
            "# doc = 007\nmala\nana@example.org\n-kopé\ntupa\n".replacen("#", "# columns = form\n#", 1),
        )
    };
    let utf16 = "\u{feff}doc\tposition\tbefore\tword\tafter\tanswer\r\n007\t2\tmala ana@example.org\t-kopé\ttupa\tname\r\n";
    for table in [
        "doc,position,before,word,after,answer\n007,2,mala ana@example.org,'-kopé,tupa,name".into(),
        "\u{feff}My answers\r\n\r\nAnswer;Note;Word;Doc;Position;Before;After\r\n;;;;;;\r\nName;;-kopé;7;2,0;mala ana@example.org;tupa\r\n".into(),
        "doc,position,before,word,after,answer\n\"[doc]\",\"2\",\"mala [address]\",\"'-kopé\",\"tupa\",\"name\"\n".into(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    ] {
        assert_eq!(words(&run(&table).ok())[1][..3], ["-kopé", "L1", "name"]);
    }
    let row = |answer: &str| format!("{HEADER}\n7,2,,-kopé,,{answer}\n");
    run(row("maybe").as_bytes()).fails(1, &["line 2", "`maybe` is no answer"]);
    run(row("L1").as_bytes()).fails(1, &["line 2", "choices"]);
    run(row("zz").as_bytes()).fails(1, &["line 2", "no ISO 639 code"]);
    run(b"word,answer\nmala,name\n").fails(1, &["no header has the columns"]);
}

#[test]
fn a_table_with_answers_is_never_overwritten() {
    let (folder, table) = reviewed(20, 3);
    for name in ["t.csv", "t.xlsx", "t.csv", "t.xlsx"] {
        folder.run(&format!("review a.txt -m model -o {name}"), "").ok();
        assert!(
            folder
                .run(&format!("segment a.txt -m model --corrections {name}"), "")
                .stderr
                .contains("is empty")
        );
    }
    let legacy = [HEADER.as_bytes(), b"\n1,1,,caf\xe9,,?\n"].concat();
    for content in [csv(&[answered(&table[0], "name")]).into_bytes(), legacy] {
        std::fs::write(folder.path("t.csv"), &content).unwrap();
        for command in ["review a.txt -m model", "segment a.txt -m model", "train a.txt"] {
            folder.run(&format!("{command} -o t.csv"), "").fails(2, &["t.csv holds answers"]);
        }
        assert_eq!(folder.read("t.csv"), content);
    }
    let folder = folder.with("t.csv", "doc,position,before,word,after,Antwort\n1,1,,mala,,name\n");
    folder.run("review a.txt -m model -o t.csv", "").fails(2, &["t.csv exists"]);
}

#[test]
fn marked_input_lists_where_we_disagree() {
    let planted = format!("{0}\tqaa\n{0}\tqab\n{0}\tqaa\n\n{1}", word(0, 1), gold(100));
    let folder = Folder::with_model().with("gold.tokens", planted);
    let listed = table(&folder.run("review gold.tokens -m model", "").ok());
    assert!(listed.iter().all(|row| (row[6] == "L1") == (row[8] == "qab")), "{listed:?}");
    assert!(listed.iter().any(|row| row[1] == "2" && row[8] == "qab"));
    assert_eq!(table(&folder.run("review gold.tokens -m model --ignore-labels", "").ok()).len(), 200);

    let filled: Table = listed.iter().map(|row| answered(row, other(&row[6]))).collect();
    let scores = folder
        .with("t.csv", csv(&filled))
        .run("evaluate gold.tokens -m model --corrections t.csv --to json", "")
        .ok();
    assert_eq!(serde_json::from_str::<serde_json::Value>(&scores).unwrap()["accuracy"], 100.0);
}

#[test]
fn text_stays_text_in_the_table() {
    let table = Folder::with_model().run("review -m model", "=1+1 mala\u{1b}[2J @kopi").ok();
    assert!(table.contains(",'=1+1,mala") && !table.contains('\u{1b}'), "{table}");
}

#[test]
fn a_word_answered_as_mixed_is_marked_in_a_treebank() {
    let folder = Folder::new().with("t.csv", format!("{HEADER}\n1,2,ich,habe,keine,mixed\n"));
    let output = folder.run("segment -l de,tr --to conllu --corrections t.csv", "ich habe keine Zeit").ok();
    assert!(
        output.lines().any(|line| line.starts_with("2\thabe") && line.contains("CSID=MIXED")),
        "{output}"
    );
}

#[test]
fn a_row_for_a_file_that_is_not_read_says_so() {
    let table = "doc,position,before,word,after,answer\nb.txt:1,1,,da,,name\n";
    let folder = Folder::with_model().with("a.txt", "da").with("b.txt", "ne").with("todo.csv", table);
    folder.run("segment a.txt -m model --corrections todo.csv", "").fails(1, &["no such document"]);
    folder.run("segment b.txt -m model --corrections todo.csv", "").fails(1, &["with this context"]);
}
