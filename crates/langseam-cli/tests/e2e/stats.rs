use serde_json::Value;

use crate::harness::*;

/// Messages from an address and a phone number, over two months.
fn messages() -> Folder {
    let speakers = ["Ana <ana@example.org>", "+1 305 555 0142", "=Ivo"];
    let text = text(ENOUGH);
    let row =
        |(at, line): (usize, &str)| format!("{},2024-0{}-15,\"{line}\"\n", speakers[at % 3], 1 + at % 2);
    let rows: String = text.lines().enumerate().map(row).collect();
    Folder::with_model().with("secret.csv", format!("speaker,date,text\n{rows}"))
}

#[test]
fn figures_hide_identities_and_ignore_threads() {
    let folder = messages();
    let stats = |flags: &str| {
        folder
            .run(
                &format!("stats secret.csv -m model --by speaker,month,topic,pos --resamples 199 {flags}"),
                "",
            )
            .ok()
    };
    let json = stats("--to json --threads 1");
    assert_eq!(json, stats("--to json --threads 3"));
    let found: Value = serde_json::from_str(&json).unwrap();
    assert!(found["overall"]["cmi"].as_f64().unwrap() > 0.0);
    assert_eq!(found["breakdowns"][1]["groups"][1]["name"], "2024-02");
    let csv = stats("--to csv");
    assert!(csv.contains("\nspeaker,'=Ivo,"));
    for output in [json, csv, stats("--to table")] {
        assert!(output.contains("Speaker 2") && output.contains("labelling error"));
        assert!(!output.contains("example.org") && !output.contains("555 0142"));
    }
    assert!(stats("--show-identities").contains("ana@example.org"));
    folder.run("stats secret.csv -m model --by age", "").fails(2, &["`age`", "speaker, date"]);
    folder.run("stats secret.csv --given-labels", "").fails(1, &["no word"]);
}

#[test]
fn a_model_holds_no_metadata_or_paths() {
    let folder = messages().with("more.txt", "zlatka (at) example (dot) org\n".repeat(20));
    folder.run("train secret.csv more.txt -o learnt", "").ok();
    let model = folder.read("learnt");
    for private in ["example.org", "555 0142", "Ivo", "2024-0", "secret", "zlatka"] {
        assert!(!model.windows(private.len()).any(|bytes| bytes == private.as_bytes()), "{private}");
    }
}

#[test]
fn an_ambiguous_date_is_named_until_its_order_is_told() {
    let folder = Folder::with_model().with("a.csv", format!("date,text\n04.05.2024,{}\n", word(0, 1)));
    folder.run("stats a.csv -m model --by month", "").fails(2, &["`04.05.2024`", "--date-order dmy"]);
    assert!(folder.run("stats a.csv -m model --by month --date-order mdy", "").ok().contains("2024-04"));
}

#[test]
fn a_workbook_has_the_cells_of_the_csv() {
    let folder = messages();
    let texts = ["out.csv", "out.xlsx"].map(|name| {
        folder.run(&format!("stats secret.csv -m model --by month --resamples 19 -o {name}"), "").ok();
        folder.run(&format!("segment {name} -m model --text-column group"), "").ok()
    });
    assert!(texts[0].contains("# words_l1 = ") && texts[0].len() > 1000);
    texts[0]
        .lines()
        .zip(texts[1].lines())
        .for_each(|(csv, xlsx)| assert_eq!(csv.strip_suffix(".0").unwrap_or(csv), xlsx));
}

#[test]
fn the_seed_of_the_intervals_goes_with_a_model() {
    let folder = messages();
    let stats =
        |seed| folder.run(&format!("stats secret.csv -m model --resamples 19 --seed {seed}"), "").ok();
    assert_ne!(stats(1), stats(2));
}

#[test]
fn a_report_takes_further_breakdowns() {
    let folder = messages();
    let page = folder.run("report secret.csv -m model --resamples 0 --by month", "").ok();
    assert!(page.contains("Languages by month") && page.contains("Languages by speaker"));
    folder.run("report secret.csv -m model --by age", "").fails(2, &["`age`"]);
}

#[test]
fn a_value_typed_in_another_way_is_the_same_group() {
    let table = "speaker,sex,text\nIván,M,a b\nIva\u{301}n,m,a b\nIVÁN,m,a b\nm,F,a b\n";
    let folder = Folder::with_model().with("a.csv", table.replace("a b", &word(0, 1)));
    let found: Value =
        serde_json::from_str(&folder.run("stats a.csv -m model --by speaker,sex --to json", "").ok())
            .unwrap();
    let groups = |at: usize| -> Vec<_> {
        let named = |group: &Value| format!("{} {}", group["name"].as_str().unwrap(), group["words"]);
        list(&found["breakdowns"][at], "groups").iter().map(named).collect()
    };
    assert_eq!([groups(0), groups(1)], [["Iván 3", "m 1"], ["M 3", "F 1"]]);
}
