//! Tables that we write, and reading them back.

use crate::harness::{Folder, documents, each, gold, list, rows, text};

#[test]
fn a_row_has_its_documents_metadata_whenever_that_first_appears() {
    let records = "{\"text\":\"=1 @ana\",\"label\":\"a,b\"}\n{\"text\":\"?\",\"author\":\"-x\\ty\"}\n";
    let folder = Folder::with_model();
    let table = |to: &str| folder.run(&format!("segment -m model --from jsonl --to {to}"), records).ok();
    assert_eq!(
        table("csv"),
        "doc,doc_label,speaker,position,start,end,form,label,kind,confidence,split\n\
         1,\"a,b\",,1,0,1,'=,_,other,1.000,\n\
         1,\"a,b\",,2,1,2,1,_,other,1.000,\n\
         1,\"a,b\",,3,3,7,'@ana,_,other,1.000,\n\
         2,,\"'-x\ty\",1,0,1,?,_,other,1.000,\n"
    );
    assert!(table("tsv").ends_with(
        "1\ta,b\t\t3\t3\t7\t'@ana\t_\tother\t1.000\t\n2\t\t\"'-x\ty\"\t1\t0\t1\t?\t_\tother\t1.000\t\n"
    ));
    assert_eq!(folder.run("segment -m model --to csv", "").ok().lines().count(), 1);
}

#[test]
fn what_we_write_reads_back_with_its_tokens_labels_and_metadata() {
    let odd =
        ["=1+1", "'=1", "''@a", "'a", "\"", "\"\"", "\"a,b\"", "a;b", "_x000D_", "<&>", "007", "\u{1b}", "-"];
    let odd: String = odd.map(|form| format!("{form}\tother\n")).concat();
    // The first document is long enough to be cut into pieces.
    let input = format!(
        "# doc = a\n# speaker = =A\n{}# speaker = \"B\", b\n{odd}\n# doc = b\n{}# doc = b\n{odd}",
        gold(1500),
        gold(2)
    );
    let folder = Folder::with_model().with("in.tokens", input);
    let label = |name: &str| documents(&folder.run(&format!("segment -m model --to jsonl {name}"), "").ok());
    let first = label("in.tokens");
    for name in ["out.csv", "out.tsv", "out.xlsx", "out.jsonl", "out.csv.gz", "out.jsonl.zst"] {
        let format = name.split('.').nth(1).unwrap();
        folder.run(&format!("segment -m model in.tokens --to {format} -o {name}"), "").ok();
        let second = label(name);
        assert_eq!(second.len(), 3, "{name}");
        for (before, after) in first.iter().zip(&second) {
            assert!(
                ["id", "text", "metadata", "spans"].iter().all(|key| before[key] == after[key]),
                "{name}"
            );
        }
        let tokens = second.iter().flat_map(|document| document["tokens"].as_array().unwrap());
        assert!(tokens.map(|token| &token["given"]["label"]).eq(each(&first, "language")), "{name}");
        assert_eq!(each(&first, "text"), each(&second, "text"));
    }
}

#[test]
fn a_long_value_is_written_once_and_reads_back() {
    // The text is long enough to be cut into pieces.
    let (id, note, title) = ("i".repeat(600), "gloß, ".repeat(3000) + "end", "t".repeat(200));
    let record = serde_json::json!({ "id": id, "note": note, "title": title, "text": text(1500) });
    let folder = Folder::with_model().with("in.jsonl", record.to_string());
    for name in ["out.csv", "out.tsv", "out.xlsx"] {
        folder.run(&format!("segment -m model in.jsonl -o {name}"), "").ok();
        let read = documents(&folder.run(&format!("segment -m model --to jsonl {name}"), "").ok());
        let values: Vec<_> = list(&read[0], "metadata").iter().map(|entry| &entry["value"]).collect();
        assert!(read.len() == 1 && read[0]["id"] == id && values == [&note, &title], "{name}");
    }
    let table = String::from_utf8(folder.read("out.csv")).unwrap();
    assert!(table.lines().skip(2).all(|row| row.len() < 400 && row.contains("…\",ttt")));
}

#[test]
fn rare_keys_share_a_column() {
    let record = |n| format!("{{\"text\":\"? !\",\"topic\":\"a\",\"likes\":{{\"u{n}\":{n}}}}}\n");
    let records = (0..300).map(record).collect::<String>() + r#"{"text":"?","author":"Bo"}"#;
    let table = Folder::with_model().run("segment -m model --from jsonl --to tsv", records).ok();
    let rows = rows(&table);
    assert_eq!(rows[0][..5], ["doc", "topic", "speaker", "other_metadata", "position"]);
    assert_eq!([rows[3][3], rows[4][3], rows[601][2]], [r#""{""likes.u1"":""1""}""#, "", "Bo"]);
}

#[test]
fn a_labelled_table_is_gold() {
    let folder = Folder::with_model();
    folder.run("segment -m model -o out.xlsx", text(50)).ok();
    assert!(folder.run("evaluate -m model out.xlsx --to json", "").ok().contains("\"accuracy\":100.0"));
}

#[test]
fn tsv_as_a_name_means_a_table_unless_tokens_were_read() {
    let folder = Folder::with_model().with("gold.tsv", gold(2));
    folder.run("segment -m model gold.tsv -o a.tsv", "").ok();
    folder.run("segment -m model -o b.tsv", text(2)).ok();
    assert!(folder.read("a.tsv").starts_with(b"# columns") && folder.read("b.tsv").starts_with(b"doc\t"));
}

#[test]
fn a_token_too_long_for_a_cell_is_refused() {
    let folder = Folder::with_model();
    folder
        .run("segment -m model --from tokens -o out.xlsx", "1".repeat(40_000))
        .fails(1, &["32767", "--to csv"]);
    assert!(!folder.path("out.xlsx").exists());
}

#[test]
fn a_chat_says_when_its_dates_are_withheld() {
    let run = Folder::with_model().run("segment -m model", "1/2/24, 10:00 - Ana: ja\n");
    assert!(run.stderr.contains("--date-order") && run.ok().contains("# speaker = Ana\nja\t"));
}
