//! Mail through the real command.

use crate::harness::*;

const MAILBOX: &[u8] = include_bytes!("../../../../examples/emails.mbox");
const GOLD: &str = include_str!("../../../../examples/emails.gold.tsv");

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
    let read = Folder::new().run("segment", MAILBOX).ok();
    let (read, gold) = (words(&read), words(GOLD));
    assert_eq!(read.iter().zip(&gold).find(|(read, gold)| read != gold), None);
    assert_eq!(read.len(), gold.len());
    assert!(gold.len() > 5000);
}

#[test]
fn a_maildir_gives_its_messages_and_reports_the_broken_one() {
    let folder = Folder::new()
        .with("cur/1.host", "From: Ana <ana@example.org>\n\nedno")
        .with("cur/2.host", "no headers")
        .with("new/3.txt", "From: bo@example.org\n\ndrei")
        .with("tmp/4.host", "From: bo@example.org\n\nunfinished")
        .with("dovecot-uidlist", "index");
    let run = folder.run("segment .", "");
    assert_eq!(forms(&run.stdout), ["# speaker = Ana", "edno", "# speaker = bo@example.org", "drei"]);
    assert_eq!(run.stderr.matches("2.host: line 1: message 1 is left out").count(), 1);
    assert_eq!(run.status, Some(1));
}

#[test]
fn the_samples_names_and_mixed_words_are_found() {
    let tokens = Folder::new().run("segment", MAILBOX).ok();
    let kind_and_split =
        |form: &str| rows(&tokens).iter().find(|cells| cells[0] == form).map(|cells| (cells[2], cells[4]));
    assert_eq!(kind_and_split("Mila"), Some(("name", "_")));
    assert_eq!(kind_and_split("Ordnung"), Some(("word", "_")));
    assert_eq!(kind_and_split("Kindergartena"), Some(("mixed", "Kindergarten§a")));
}

#[test]
fn a_mail_programs_folder_gives_only_its_living_mail() {
    let message = |status: &str, body: &str| {
        format!("From \nX-Mozilla-Status: {status}\nTo: bo@example.org\n\n{body}\n\n")
    };
    let folder = Folder::new()
        .with("Local/Inbox", message("0001", "edno") + &message("0009", "deleted"))
        .with("Local/Inbox.msf", "// an index")
        .with("Local/Inbox.sbd/Work.2004", message("0000", "dwe"))
        .with("Local/Trash", message("0001", "deleted"))
        .with("Local/Trash.msf", "// an index")
        .with("Local/msgFilterRules.dat", "version=nine")
        .with("Maildir/cur/1.Thost!2,S", "To: bo@example.org\n\ntri")
        .with("Maildir/cur/2.host!2,ST", "To: bo@example.org\n\ndeleted")
        .with("Maildir/new/3.host", "To: bo@example.org\n\nvier");
    let run = folder.run("segment . --no-learning", "");
    assert!(run.stderr.contains("as deleted: 1.") && run.stderr.contains("Inbox.msf"), "{}", run.stderr);
    assert_eq!(forms(&run.ok()), ["edno", "dwe", "tri", "vier"]);
}

#[test]
fn one_note_says_how_much_was_left_out_and_what_keeps_it() {
    let message = "To: bo@example.org\n\n> theirs\nmine\n-- \nAna";
    let folder = Folder::new().with("a.eml", message).with("b.eml", message);
    let run = folder.run("segment .", "");
    assert_eq!(
        run.stderr.matches("2 as quotation, 4 as signature. --keep-quoted").count(),
        1,
        "{}",
        run.stderr
    );
    assert_eq!(words(&run.ok()), ["mine", "mine"]);
    let run = folder.run("segment a.eml --keep-quoted", "");
    assert!(!run.stderr.contains("quotation"));
    assert_eq!(words(&run.ok()), ["theirs", "mine", "Ana"]);
}
