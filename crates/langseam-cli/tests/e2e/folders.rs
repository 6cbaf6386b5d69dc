//! Many inputs, an output for each, and compression.

use crate::harness::{ENOUGH, Folder, documents, text};

fn corpus() -> Folder {
    Folder::with_model()
        .with("in/a.txt", text(3))
        .with("in/empty.txt", "")
        .with("in/deep/a.csv", format!("author,text\nAna,{}", text(1)))
        .with("in/deep/b.jsonl", "{\"text\":\"ja\"}")
}

fn files(folder: &Folder, name: &str) -> Vec<String> {
    let entries =
        walkdir::WalkDir::new(folder.path(name)).sort_by_file_name().into_iter().map(Result::unwrap);
    let relative = |entry: walkdir::DirEntry| {
        entry.path().strip_prefix(folder.path(name)).unwrap().to_str().unwrap().replace('\\', "/")
    };
    entries.filter(|entry| entry.file_type().is_file()).map(relative).collect()
}

#[test]
fn each_input_gets_what_it_would_get_alone() {
    let folder = corpus().with("in/long.txt", text(5000));
    folder.run("segment -m model in -o out --threads 3", "").ok();
    let names = ["a.txt.tokens", "deep/a.csv", "deep/b.jsonl", "empty.txt.tokens", "long.txt.tokens"];
    assert_eq!(files(&folder, "out"), names);
    for name in names {
        let alone = format!("alone.{}", name.rsplit('.').next().unwrap());
        folder.run(&format!("segment -m model in/{} -o {alone}", name.trim_end_matches(".tokens")), "").ok();
        assert!(folder.read(&alone) == folder.read(&format!("out/{name}")), "{name}");
    }
    folder.run("segment -m model in/a.txt ./in/deep/../deep/a.csv -o two/ --to csv", "").ok();
    assert_eq!(files(&folder, "two"), ["a.txt.csv", "deep/a.csv"]);
}

#[test]
fn one_model_is_learnt_from_all() {
    let lines = text(ENOUGH);
    let folder = lines
        .lines()
        .enumerate()
        .fold(Folder::new(), |folder, (n, line)| folder.with(&format!("in/{n}"), line));
    let run = folder.run("segment in -l 2 --no-builtin -o out", "");
    assert!(run.stderr.contains("Learnt 2 languages"), "{}", run.stderr);
    assert_eq!(files(&folder, "out").len(), ENOUGH);
}

#[test]
fn an_unreadable_file_is_reported_once_and_the_rest_are_done() {
    let late_fault = [text(9000).as_bytes(), b"\xff"].concat();
    let folder = corpus().with("in/b.bin", [0, 1, 2, 3, 4, 5]).with("in/c.txt", late_fault);
    let run = folder.run("segment in missing.txt -l 2 --no-builtin -o out", "");
    assert_eq!(run.stderr.matches("error:").count(), 3, "{}", run.stderr);
    run.fails(1, &["b.bin", "c.txt: line 9001", "missing.txt"]);
    assert_eq!(files(&folder, "out/in").len(), 4);
    let run = folder.run("segment -m model in --to jsonl", "");
    assert_eq!(documents(&run.stdout).len(), 4);
    run.fails(1, &["c.txt"]);
    let folder = folder.with("kept.csv", "earlier");
    folder.run("segment -m model in/b.bin in/c.txt --force -o kept.csv", "").fails(1, &["none of the 2"]);
    assert_eq!(folder.read("kept.csv"), b"earlier");
}

#[test]
fn no_output_takes_the_place_of_an_input_or_of_another() {
    let folder = corpus();
    folder.run("segment -m model in -o in/", "").fails(2, &["another folder"]);
    folder.run("segment -m model in/deep/a.csv -o in/deep", "").fails(2, &["overwrite", "a.csv"]);
    folder.run("segment -m model -o in", "ja").fails(2, &["standard input"]);
    let folder = folder.with("in/a.txt.tokens", "ja");
    folder.run("segment -m model in -o out", "").fails(2, &["a.txt and", "both"]);
    assert!(!folder.path("out").exists());
}

#[test]
fn an_output_folder_inside_the_input_is_not_read_back() {
    let folder = corpus();
    for _ in 0..2 {
        folder.run("segment -m model in -o ./in/out", "").ok();
        assert_eq!(files(&folder, "in/out").iter().filter(|name| !name.starts_with('.')).count(), 4);
    }
}

#[test]
fn a_compressed_model_is_loaded_again() {
    let folder = Folder::with_model();
    folder.run("train -o model.gz --languages 2 --no-builtin", text(ENOUGH)).ok();
    assert_eq!(folder.run("segment -m model.gz", text(3)).ok(), folder.run("segment -m model", text(3)).ok());
}

#[test]
fn compressed_files_are_read_and_written_and_must_be_whole() {
    for extension in ["gz", "zst"] {
        let (folder, name) = (Folder::with_model(), format!("a.tokens.{extension}"));
        folder.run(&format!("segment -m model -o {name}"), text(300)).ok();
        let (packed, plain) = (folder.read(&name), folder.run("segment -m model", text(300)).ok());
        assert!(2 * packed.len() < plain.len());
        let label = |bytes: &[u8]| folder.run("segment -m model", bytes).ok();
        assert_eq!(label(&packed), label(plain.as_bytes()));
        assert_eq!(label(&packed.repeat(2)), label(plain.repeat(2).as_bytes()));
        folder.run(&format!("segment -m model {name} -o out/"), "").ok();
        assert_eq!(label(&folder.read(&format!("out/{name}"))), label(label(&packed).as_bytes()));
        for length in [0, 3, packed.len() / 2, packed.len() - 1] {
            std::fs::write(folder.path(&name), &packed[..length]).unwrap();
            folder.run(&format!("segment -m model {name}"), "").fails(1, &[&name, "truncated"]);
        }
    }
}

#[test]
fn what_lies_beside_a_corpus_is_not_counted() {
    let folder = Folder::with_model().with("in/a.txt", text(50)).with("in/b.html", "<p>a page of text");
    let stats = || folder.run("stats in -m model --to json --resamples 0", "");
    let alone = stats().ok();
    for made in ["review in -o in/todo.csv", "review in -o in/todo.xlsx", "report in -o in/report.html"] {
        folder.run(&format!("{made} -m model"), "").ok();
    }
    for (name, content) in [("a.WAV", "RIFF\0\0"), ("a.pfsx", "<preferences/>"), ("a.eaf.001", "an old copy")]
    {
        std::fs::write(folder.path("in").join(name), content).unwrap();
    }
    std::fs::copy(folder.path("model"), folder.path("in/z.model")).unwrap();
    let run = stats();
    assert!(run.stderr.contains("in/a.WAV, in/a.eaf.001, in/a.pfsx, and 4 more"), "{}", run.stderr);
    assert_eq!(run.ok(), alone);
    assert!(folder.run("segment in/a.pfsx -m model", "").ok().contains("preferences"));
    folder.run("segment in -m model --corrections in/todo.xlsx", "").ok();
}

#[test]
fn outputs_among_the_inputs_are_not_counted_again() {
    let folder = corpus();
    let stats = |what: &str| folder.run(&format!("stats {what} -m model --to json --resamples 0"), "");
    let alone = stats("in").ok();
    for output in ["in/out/", "in/deep/er/est/ --to xlsx"] {
        folder.run(&format!("segment in -m model -o {output}"), "").ok();
        let run = stats("in");
        assert!(run.stderr.contains("labelled copies: in/"), "{}", run.stderr);
        assert_eq!(run.ok(), alone);
    }
    assert_eq!(files(&folder, "in/deep/er/est").len(), 5);
    // Without its original a copy counts, as does a file of the user's own beside it.
    assert_eq!(stats("in/out").stderr, "");
    std::fs::write(folder.path("in/out/own.txt"), "ja").unwrap();
    assert_ne!(stats("in").ok(), alone);
    folder.run("segment in -m model -o input/", "").ok();
    assert!(files(&folder, "input").iter().all(|name| !name.starts_with('.')));
}
