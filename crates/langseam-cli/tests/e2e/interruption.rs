//! A kill, a full disk or a closed pipe, for every kind of output.

#![cfg(target_os = "linux")]

use std::collections::BTreeMap;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::harness::*;

/// Each way to write, and a file of over 1 KiB that it replaces.
const WRITERS: [(&str, &str); 13] = [
    ("segment in -m model -o out.tokens", "out.tokens"),
    ("segment in -m model -o out.csv.gz", "out.csv.gz"),
    ("segment in -m model -o out.jsonl.zst", "out.jsonl.zst"),
    ("segment in -m model -o out.xlsx", "out.xlsx"),
    ("segment in -m model -o out/", "out/a.tokens"),
    ("train in -l 2 --no-builtin -o out.model", "out.model"),
    ("report in -m model --resamples 0 -o out.html", "out.html"),
    ("stats in -m model --resamples 0 -o out.json", "out.json"),
    ("stats in -m model --resamples 0 -o out.xlsx", "out.xlsx"),
    ("review in -m model --ignore-labels -o todo.csv", "todo.csv"),
    ("review in -m model --ignore-labels -o todo.xlsx", "todo.xlsx"),
    ("evaluate in -m model --show -o out.txt", "out.txt"),
    ("compare in --starts 1 -o out", "out/table.txt"),
];

const EARLIER: &str = "an earlier file\n";

fn corpus() -> Folder {
    Folder::with_model().with("in/a.tokens", gold(ENOUGH))
}

fn files(folder: &Folder) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder.path("")).into_iter().map(|entry| entry.unwrap().into_path());
    entries.filter(|path| path.is_file()).map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

/// Runs each writer where no file may pass 512 bytes, after a line of `setup` in the shell.
fn with_little_room(setup: &str, check: impl Fn(&str, Run)) {
    for (arguments, output) in WRITERS {
        let folder = corpus().with(output, EARLIER);
        let before = files(&folder);
        let script = format!("{setup}; ulimit -c 0; ulimit -f 1; exec \"$0\" {arguments} --force");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_langseam")]).current_dir(folder.path(""));
        shell.env("TMPDIR", folder.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
        check(output, Run::of(&mut shell, b""));
        assert!(files(&folder) == before, "{arguments}");
    }
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_earlier_file_and_nothing_else() {
    // The system kills a process at the write that passes its limit.
    with_little_room(":", |output, run| assert_eq!(run.status, None, "{output}: {}", run.stderr));
}

#[test]
fn a_full_disk_is_reported_and_leaves_the_earlier_file_and_nothing_else() {
    // Without that signal the write fails, as on a full disk.
    with_little_room("trap '' XFSZ", |output, run| run.fails(1, &[&format!("cannot write {output}")]));
}

#[test]
fn ctrl_c_leaves_the_earlier_file_and_nothing_else() {
    for output in ["out.tokens", "out.jsonl.gz", "out.spans"] {
        let folder = Folder::with_model().with(output, EARLIER);
        let before = files(&folder);
        let mut command = folder.command(&format!("segment -m model --threads 1 --force -o {output}"));
        let mut child = command.env("TMPDIR", folder.path("")).spawn().unwrap();
        // The pipe holds little, so once this is through the output is open, and the command waits for more.
        let mut input = child.stdin.take().unwrap();
        input.write_all(text(9000).replace('\n', "\n\n").repeat(4).as_bytes()).unwrap();
        // A test that runs in the background inherits a deaf ear for Ctrl-C, so the other signal follows it.
        let script = format!("kill -INT {0}; kill -TERM {0}", child.id());
        Command::new("sh").args(["-c", &script]).status().unwrap();
        assert!(child.wait().unwrap().signal().is_some());
        assert!(files(&folder) == before, "{output}");
    }
}

/// Every command that writes to standard output, in each way that it has of writing.
fn printers() -> impl Iterator<Item = String> {
    let formats = "color tokens jsonl spans csv tsv xlsx".split(' ');
    let others = [
        "segment in -l qaa,qab --labels in/a.tokens --no-builtin --replace --to conllu",
        "train in -l 2 --no-builtin -o -",
        "evaluate in -m model",
        "evaluate in -m model --to json",
        "stats in -m model --resamples 0",
        "stats in -m model --resamples 0 --to csv",
        "stats in -m model --resamples 0 --to json",
        "report in -m model --resamples 0",
        "review in -m model",
        "review in -m model --to xlsx",
        "compare in --starts 1",
        "languages",
        "demo",
        "completions bash",
        "--help",
    ];
    formats.map(|format| format!("segment in -m model --to {format}")).chain(others.map(String::from))
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let folder = corpus();
    for arguments in printers() {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(folder.command(&format!("-q {arguments}")).stdout(writer), b"");
        assert_eq!((run.status, run.stderr.as_str()), (Some(0), ""), "{arguments}");
    }
}

#[test]
fn every_command_says_when_standard_output_is_full() {
    let folder = corpus();
    for arguments in printers() {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let run = Run::of(folder.command(&format!("-q {arguments}")).stdout(full), b"");
        assert!(run.status == Some(1) && run.stderr.contains("cannot write"), "{arguments}: {run:?}");
    }
}
