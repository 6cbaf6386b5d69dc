//! Input that pauses, as from `tail -f` or a coprocess.

use std::io::{Read, Write};
use std::sync::mpsc;
use std::time::Duration;

use crate::harness::*;

/// Only a command that waits for more input takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Sends each part, and waits for what a file of all the parts so far gives, before it sends the next.
fn converse(arguments: &str, parts: &[String]) {
    let folder = Folder::with_model();
    let mut child = folder.command(arguments).spawn().unwrap();
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, chunks) = mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = stdout.read(&mut buffer) {
            sender.send(buffer[..length].to_vec()).unwrap();
        }
    });
    let mut received = Vec::new();
    for sent in 1..=parts.len() {
        std::fs::write(folder.path("sent"), parts[..sent].concat()).unwrap();
        let expected = folder.run(&format!("{arguments} sent"), "").ok();
        // A part may come in two, cut anywhere.
        let (start, rest) = parts[sent - 1].as_bytes().split_at(parts[sent - 1].len() / 2);
        stdin.write_all(start).unwrap();
        std::thread::sleep(Duration::from_millis(5));
        stdin.write_all(rest).unwrap();
        while received.len() < expected.len() {
            received
                .extend(chunks.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("{arguments}: part {sent}")));
        }
        assert_eq!(String::from_utf8_lossy(&received), expected, "{arguments}");
    }
    drop(stdin);
    assert!(child.wait().unwrap().success() && chunks.recv().is_err(), "{arguments}");
}

fn lines() -> Vec<String> {
    ["é".to_owned()].into_iter().chain(text(3).lines().map(str::to_owned)).collect()
}

#[test]
fn each_document_is_answered_before_the_next_is_sent() {
    let each = |form: fn(&str) -> String| lines().iter().map(|line| form(line)).collect::<Vec<_>>();
    let mut rows = each(|line| format!("7,{line}\r\n"));
    rows[0].insert_str(0, "n,text\r\n");
    for (reading, parts) in [
        ("--document line", each(|line| format!("{line}\n"))),
        ("--threads 1", each(|line| format!("{line}\n{line}\n\n"))),
        ("--threads 3", each(|line| format!("{{\"text\":\"{line}\"}}\n"))),
        ("--from csv", rows),
    ] {
        for command in ["segment", "segment --to jsonl", "identify", "filter --drop L2"] {
            converse(&format!("{command} -m model {reading}"), &parts);
        }
    }
}

#[test]
fn a_burst_of_many_batches_is_answered_to_its_last_line() {
    converse("segment -m model --document line --to spans", &[text(9000), text(1), text(5000)]);
    converse("identify --no-learning --document line", &["Wir warten auf den Bus\n".into(), "ja\n".into()]);
}

#[test]
fn it_ends_when_its_reader_has_gone_though_the_input_stays_open() {
    let folder = Folder::with_model();
    let mut child = folder.command("identify -m model --document line").spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"word\n").unwrap();
    assert!(child.wait().unwrap().success());
}
