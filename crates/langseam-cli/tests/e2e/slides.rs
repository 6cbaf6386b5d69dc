use serde_json::Value;

use crate::harness::*;

fn accuracy(folder: &Folder, flags: &str, gold: &str) -> f64 {
    let scores = folder.run(&format!("evaluate - --to json {flags}"), gold).ok();
    serde_json::from_str::<Value>(&scores).unwrap()["accuracy"].as_f64().unwrap()
}

#[test]
fn every_method_saves_a_model_that_labels_new_words() {
    let folder = Folder::new().with("in.txt", text(ENOUGH));
    let line = |at: usize| format!("{}\t{}\n", word(at / 10 % 2, 1000 + at), ["qaa", "qab"][at / 10 % 2]);
    let new: String = (0..200).map(line).collect();
    for method in ["auto", "em --order 1", "annealing --order 1", "hmm", "lda"] {
        let flags = format!("in.txt -l 2 --no-builtin --method {method}");
        folder.run(&format!("train {flags} -o model"), "").ok();
        let direct = folder.run(&format!("segment {flags}"), "").ok();
        assert!(direct == folder.run("segment in.txt -m model", "").ok(), "{method}");
        assert!(accuracy(&folder, "-m model", &new) > 90.0, "{method}");
    }
}

#[test]
fn each_flag_of_annealing_changes_the_model() {
    // The invented languages are so unlike that every setting would find the same optimum.
    let folder = Folder::new().with("in.mbox", include_bytes!("../../sample/emails.mbox"));
    let model = |flags: &str| {
        folder.run(&format!("train in.mbox -o model --method {flags}"), "").ok();
        folder.read("model")
    };
    let usual = model("annealing");
    assert!(
        usual == model("annealing --order 2 --iterations 200 --gamma 0.1 --gamma-factor 1.2 --threads 1")
    );
    for flag in ["--order 3", "--iterations 1", "--gamma 0.9", "--gamma-factor 9", "--seed 1"] {
        assert!(usual != model(&format!("annealing {flag}")), "{flag}");
    }
    assert!(model("annealing --gamma 1") == model("em"));
}

#[test]
fn labels_start_and_name_the_classes() {
    let folder = Folder::new().with("labels", gold(20));
    for method in ["em", "em --iterations 0", "annealing --order 1"] {
        let flags = format!("-l qab,qaa --labels labels --method {method}");
        assert!(accuracy(&folder, &flags, &gold(ENOUGH)) > 95.0, "{method}");
    }
}

#[test]
fn flags_that_do_not_fit_the_method_are_usage_errors() {
    let folder = Folder::new().with("labels", gold(2)).with("list", "und\n");
    for (flags, saying) in [
        ("--order 2", "--order goes only with --method em or annealing"),
        ("--method hmm --iterations 5", "--iterations goes only"),
        ("--method em --gamma 0.5", "--gamma goes only with --method annealing"),
        ("--method lda --gamma-factor 2", "--gamma-factor goes only"),
        ("--method em --words de=list", "--words goes only"),
        ("--method annealing --sample de=list", "--sample goes only"),
        ("--method em --order 0", "from 1 to 4"),
        ("--method annealing --order 5", "from 1 to 4"),
        ("--method em --iterations 0", "give labels"),
        ("--method em --labels labels -l de,fr", "none of the labels"),
        ("--method annealing --gamma 0", "above 0"),
        ("--method annealing --gamma NaN", "above 0"),
        ("--method annealing --gamma 1.1", "at most 1"),
        ("--method annealing --gamma-factor 1", "above 1"),
        ("--method annealing --gamma-factor 1.000001", "steps"),
    ] {
        folder.run(&format!("segment {flags}"), text(3)).fails(2, &[saying]);
    }
}

#[test]
fn compare_writes_the_same_table_runs_and_figures_on_any_threads() {
    let folder = Folder::new().with("gold.tsv", gold(ENOUGH));
    let table = folder.run("compare gold.tsv --starts 3 --split 80,10,10 -o a/b --threads 3", "").ok();
    folder.run("compare - --starts 3 --split 80,10,10 -o c --threads 1", gold(ENOUGH)).ok();
    let read = |name: &str| {
        assert!(folder.read(&format!("a/b/{name}")) == folder.read(&format!("c/{name}")), "{name}");
        String::from_utf8(folder.read(&format!("c/{name}"))).unwrap()
    };
    assert_eq!(read("table.txt"), table);
    for start in ["unsupervised", "semi-supervised"] {
        for method in ["em", "annealing"] {
            // In each of four panels the starts and their likeliest, and those two in the legend.
            assert_eq!(read(&format!("{start}-{method}.svg")).matches("class=\"mark").count(), 4 * 4 + 2);
        }
    }
    let runs = read("runs.tsv");
    let runs = rows(&runs);
    assert_eq!(runs.len(), 1 + (3 + 1) + 4 * (4 * 3 + 2) + 4);
    assert_eq!([runs[0][0], runs[0][3], runs[0][8]], ["method", "log_likelihood", "unlabelled"]);
    for run in &runs[1..] {
        let expected = match run[0] {
            "random" => 45.0..=55.0,
            "majority" => 58.0..=70.0,
            "ceiling" | "labels alone" | "hmm" | "lda" | "default" | "default with labels" => 95.0..=100.0,
            _ => 0.0..=100.0,
        };
        assert!(expected.contains(&run[8].parse::<f64>().unwrap()), "{run:?}");
        assert_eq!(run[1].is_empty(), run[3].is_empty());
        assert!(table.contains(&format!("\n{}  ", run[0])));
    }
    assert_ne!(table, folder.run("compare gold.tsv --starts 3 --split 80,10,10 --seed 1", "").ok());
}

#[test]
fn compare_refuses_what_it_cannot_do() {
    let folder = Folder::new().with("runs.tsv", gold(50));
    for flags in ["--split 95,5", "--split 95,5,5", "--split 95,5,0", "--split 90,NaN,5"] {
        folder.run(&format!("compare runs.tsv {flags}"), "").fails(2, &["percentages"]);
    }
    folder.run("compare runs.tsv --starts 0", "").fails(2, &["from 1 to 1000"]);
    folder.run("compare runs.tsv -o .", "").fails(2, &["overwrite"]);
    folder.run("compare runs.tsv -o runs.tsv", "").fails(1, &["names a folder"]);
    assert!(folder.read("runs.tsv") == gold(50).as_bytes());
    folder.run("compare -", gold(50).replace("qab", "qaa")).fails(1, &["from 2 to 8 languages"]);
    folder.run("compare -", "da\tbg\nja\tde\n").fails(1, &["validation set has no word"]);
    folder.run("compare -", gold(8)).fails(1, &["too small"]);
}

#[test]
fn compare_takes_a_languages_two_codes_as_one() {
    let coded = |spanish: &str| gold(ENOUGH / 2).replace("qaa", spanish).replace("qab", "en");
    let table = Folder::new().run("compare - --starts 1 --split 20,10,10", coded("es") + &coded("SPA")).ok();
    assert!(table.starts_with("Scored words of es, en:"), "{table}");
}
