//! Mail through the real command.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

fn segment(input: &Path) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_langseam"));
    command.args(["segment", "--quiet", "--to", "tokens"]).arg(input).output().unwrap()
}

/// The first cell of each token's line, and the speakers among them.
fn forms(tokens: &str) -> Vec<&str> {
    let kept = tokens.lines().filter(|line| line.contains('\t') || line.starts_with("# speaker"));
    kept.filter_map(|line| line.split('\t').next()).collect()
}

/// The same without punctuation, where the tokeniser and the gold file may differ.
fn words(tokens: &str) -> Vec<&str> {
    let runs = forms(tokens).into_iter().flat_map(|form| form.split(|c: char| !c.is_alphanumeric()));
    runs.filter(|run| !run.is_empty()).collect()
}

#[test]
fn the_sample_mailbox_has_the_words_and_writers_of_its_gold_file() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let output = segment(&examples.join("emails.mbox"));
    assert!(output.status.success());
    let read = String::from_utf8(output.stdout).unwrap();
    let gold = fs::read_to_string(examples.join("emails.gold.tsv")).unwrap();
    let (read, gold) = (words(&read), words(&gold));
    assert_eq!(read.iter().zip(&gold).find(|(read, gold)| read != gold), None);
    assert_eq!(read.len(), gold.len());
    assert!(gold.len() > 5000);
}

#[test]
fn a_maildir_gives_its_messages_and_reports_the_broken_one() {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in [
        ("cur/1.host", "From: Ana <ana@example.org>\n\nedno"),
        ("cur/2.host", "no headers"),
        ("new/3.txt", "From: bo@example.org\n\ndrei"),
        ("tmp/4.host", "From: bo@example.org\n\nunfinished"),
        ("dovecot-uidlist", "index"),
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let output = segment(folder.path());
    let tokens = String::from_utf8(output.stdout).unwrap();
    assert_eq!(forms(&tokens), ["# speaker = Ana", "edno", "# speaker = bo@example.org", "drei"]);
    assert_eq!(
        String::from_utf8(output.stderr).unwrap().matches("2.host: line 1: message 1 is left out").count(),
        1
    );
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn the_samples_names_and_mixed_words_are_found() {
    let output = segment(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/emails.mbox"));
    let tokens = String::from_utf8(output.stdout).unwrap();
    let kind_and_split = |form: &str| {
        let mut rows = tokens.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        rows.find(|cells| cells[0] == form).map(|cells| (cells[2], cells[4]))
    };
    assert_eq!(kind_and_split("Mila"), Some(("name", "_")));
    assert_eq!(kind_and_split("Ordnung"), Some(("word", "_")));
    assert_eq!(kind_and_split("Kindergartena"), Some(("mixed", "Kindergarten§a")));
}
