use serde_json::Value;

use crate::harness::*;

fn evaluate(folder: &Folder, flags: &str, gold: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("evaluate - --to json {flags}"), gold).ok()).unwrap()
}

#[test]
fn segment_is_train_and_then_segment_with_the_model() {
    for (name, content) in [("in.txt", text(ENOUGH)), ("in.tsv", gold(ENOUGH))] {
        let folder = Folder::new().with(name, content);
        let trained = folder.run(&format!("train {name} -o model"), "");
        assert!(trained.stderr.contains("holds words of its corpus"));
        folder.run(&format!("train {name} -o again --threads 1"), "").ok();
        assert!(folder.read("model") == folder.read("again"));
        let direct = folder.run(&format!("segment {name}"), "").ok();
        assert!(direct == folder.run(&format!("segment {name} --model model"), "").ok());
    }
}

#[test]
fn a_model_holds_no_links_addresses_or_numbers() {
    let folder = Folder::new();
    let text = text(ENOUGH).replace(".\n", " https://secret.example secret@example.org 5551234.\n");
    folder.run("train -o model -l 2", text).ok();
    let model = String::from_utf8_lossy(&folder.read("model")).into_owned();
    assert!(!model.contains("secret") && !model.contains("5551234"));
}

#[test]
fn the_summary_shows_each_class_unless_quiet() {
    let summary = Folder::new().run("segment -l 2 --no-builtin", text(ENOUGH)).stderr;
    for (language, code) in ["L1", "L2"].into_iter().enumerate() {
        let line = summary.lines().find(|line| line.trim_start().starts_with(code)).expect(&summary);
        assert!(line.contains('%') && (0..4).any(|rank| line.contains(&word(language, rank))), "{summary}");
    }
    assert_eq!(Folder::new().run("segment -l 2 --quiet", text(ENOUGH)).stderr, "");
}

#[test]
fn hints_name_the_classes() {
    let list: String = (0..30).map(|rank| format!("{}\t{}\n", word(1, rank), 100 - rank)).collect();
    let sample: Vec<_> = (0..60).map(|rank| word(1, rank)).collect();
    let folder = Folder::new().with("list", list).with("sample", sample.join(" ")).with("labels", gold(20));
    for flags in ["--words QAB=list", "--sample qab=sample", "--labels labels"] {
        let found = evaluate(&folder, &format!("--no-builtin -l qab,qaa {flags}"), &gold(ENOUGH));
        assert!(found["accuracy"].as_f64().unwrap() > 97.0, "{flags}: {found}");
    }
}

#[test]
fn evaluate_scores_languages_and_leaves_out_the_rest() {
    let (a, b) = (word(0, 1), word(1, 1));
    let gold =
        format!("{a}\tqaa\n{a}\tQAA\n{a}\tqaa\n{a}\tname\n{a}\tqab\n\n{b}\tqab\n{b}\tmixed\n!\tother\n");
    let folder = Folder::with_model();
    let found = evaluate(&folder, "-m model", &gold);
    assert_eq!([&found["words"], &found["accuracy"], &found["majority"]], [5.0, 80.0, 60.0]);
    assert_eq!(found["confusion"], serde_json::json!([[3, 0], [1, 1]]));
    let shown = folder.run("evaluate - -m model --show", &gold).ok();
    assert!(shown.contains(&format!("{a} {a} {a} {a} [{a} qab→qaa]\n{b} {b} !")), "{shown}");
    let has = |row: &str| shown.lines().any(|line| line.split_whitespace().eq(row.split(' ')));
    assert!(has("accuracy 80.00") && has("qaa L1 3 75.00 100.00 85.71") && has("qab 1 1"), "{shown}");
}

#[test]
fn our_own_output_serves_as_gold() {
    let folder = Folder::with_model();
    let output = folder.run("segment -m model --from tokens", gold(50)).ok();
    assert_eq!(evaluate(&folder, "-m model", &output)["accuracy"], 100.0);
}

#[test]
fn demo_shows_the_sample_in_two_colours() {
    let output = Folder::new().run("demo", "").ok();
    assert!(["\x1b[38;5;32m", "\x1b[38;5;172m"].iter().all(|color| output.matches(color).count() > 100));
}

#[test]
fn languages_lists_the_profiles() {
    let listed = Folder::new().run("languages", "").ok();
    let rows = rows(&listed);
    assert_eq!(rows[0], ["code", "iso3", "scripts", "name", "words", "romanised"]);
    assert_eq!(rows.len(), 1 + langseam::BuiltinLanguage::all().count());
    let row = |code| rows.iter().find(|row| row[0] == code).unwrap();
    assert_eq!((&row("de")[..4], row("de")[5]), (&["de", "deu", "Latn", "German"][..], "no"));
    assert_eq!(row("sr")[..4], ["sr", "srp", "Cyrl,Latn", "Serbian"]);
    assert!(row("de")[4].parse::<u32>().unwrap() > 10_000 && row("hi")[5] == "yes");
}

#[test]
fn each_shell_gets_the_commands_flags_and_formats() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = folder.run(&format!("completions {shell}"), "").ok();
        assert!(
            ["review", "given-labels", "no-learning", "exclude", "merge"]
                .iter()
                .all(|name| script.contains(name)),
            "{shell}"
        );
    }
    folder.run("completions csh", "").fails(2, &["bash"]);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_command_and_a_format() {
    let script = Folder::new().run("completions bash", "").ok();
    for (line, expected) in
        [("seg", "segment"), ("segment --to con", "conllu"), ("stats --giv", "--given-labels")]
    {
        let ask = format!(
            "{script}\nCOMP_WORDS=(langseam {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _langseam langseam ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo ${{COMPREPLY[@]}}"
        );
        let mut bash = std::process::Command::new("bash");
        let pipe = std::process::Stdio::piped;
        assert_eq!(Run::of(bash.stdin(pipe()).stdout(pipe()), ask.as_bytes()).ok().trim(), expected);
    }
}

#[test]
fn a_catalogues_code_is_the_language_and_an_unknown_one_is_pointed_out() {
    let folder = Folder::new();
    let text = "I told her dass ich morgen nicht kommen kann";
    assert!(folder.run("segment -l eng,ger --to CoNLLu", text).ok().contains("Lang=de"));
    assert!(folder.run("segment -l en,ge", text).stderr.contains("`ge` is no ISO 639 code"));
}
