//! Mailboxes, metadata, broken messages and limits.

use std::io::{Read, repeat};
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{body, left_out, read, read_with};
use crate::mail::fault::{MAX_HEADER_BYTES, MAX_MESSAGE_BYTES, MAX_NESTING, MAX_PARTS, MAX_TEXT_BYTES};
use crate::{Error, ReadOptions, open};

const SEPARATOR: &str = "From ana@example.org Mon Oct  4 19:12:00 2004\n";

fn mailbox(bodies: &[&str]) -> String {
    bodies.iter().map(|body| format!("{SEPARATOR}From: ana@example.org\n\n{body}\n\n")).collect()
}

fn texts(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    read(name, bytes).into_iter().map(|item| item.unwrap().0).collect()
}

#[test]
fn a_mailbox_is_known_by_its_extension_or_its_start_however_it_was_saved() {
    let clean = mailbox(&["edno", "zwei"]);
    let saved = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        format!("\n\n{clean}"),
        clean.trim().into(),
    ];
    for name in ["a.mbox", "A.MBX", "Inbox", "-"] {
        for bytes in &saved {
            assert_eq!(texts(name, bytes), ["edno", "zwei"], "{name} {bytes:?}");
        }
    }
    assert_eq!(texts("a.eml", "From: ana@example.org\r\redno\rzwei"), ["edno\nzwei"]);
    assert!(texts("empty.mbox", "").is_empty());
}

#[test]
fn separators_of_other_programs_start_messages() {
    for line in [
        "From - Mon Oct 04 19:12:00 2004",
        "From ana at example.org  Mon Oct  4 19:12:00 2004",
        "From 17@xxx Mon Oct 04 19:12:00 +0000 2004",
        "From MAILER-DAEMON",
        "From ",
    ] {
        assert_eq!(
            texts("a.mbox", mailbox(&["edno", "zwei"]).replace(SEPARATOR, &format!("{line}\n"))),
            ["edno", "zwei"],
            "{line}"
        );
    }
}

#[test]
fn thunderbirds_bare_separators_mix_with_dated_ones() {
    let bodies = ["edno\n\nFrom \nhere on", "zwei", "tri"];
    let later = mailbox(&bodies[1..]).replace(SEPARATOR, "From \n");
    let first = mailbox(&bodies[..1]);
    for bytes in [first.clone() + &later, first.replace(SEPARATOR, "From \n") + &later] {
        for saved in
            [bytes.replace('\n', "\r\n"), bytes.replace("From \n", "From\n"), format!("\u{feff}{bytes}")]
        {
            assert_eq!(texts("Sent", saved), ["edno\n\nFrom\nhere on", "zwei", "tri"]);
        }
    }
    let broken = read("a.mbox", mailbox(&["edno"]) + "From \nContent-Transfer-Encoding: base64\n\n?");
    assert!(broken[1].as_ref().unwrap_err().starts_with("line 6: message 2"));
}

#[test]
fn deleted_messages_are_passed_over_and_counted() {
    let message =
        |header: &str| format!("{SEPARATOR}{header}\nFrom: ana@example.org\n\n{}\n\n", header.len());
    let deleted =
        ["X-Mozilla-Status: 0008", "x-mozilla-status: 801b", "X-Mozilla-Status2: 10200000", "X-Status: AD"];
    let kept = ["X-Mozilla-Status: 8003", "X-Mozilla-Status2: 00000008", "X-Status: Delivered"];
    let bytes = deleted.map(message).concat() + &kept.map(message).concat();
    assert_eq!(texts("Inbox", &bytes), kept.map(|header| header.len().to_string()));
    assert!(left_out("Inbox", &bytes)[0].ends_with("deleted: 4."));
    assert_eq!(texts("saved.eml", message(deleted[0])), ["22"]);
}

#[test]
fn headers_of_older_programs_are_read() {
    for (header, entry) in [
        ("Date: 4 Oct 2004 09:05 EST", "date = 2004-10-04T09:05:00-05:00"),
        ("Date: Mon, 4 Oct 04 21:12 +0200 (CEST)", "date = 2004-10-04T21:12:00+02:00"),
        ("Date: Mon, 4 Oct 104 21:12:09 UT", "date = 2004-10-04T21:12:09Z"),
        ("Date: Mon,\n 4 Oct 2004 21:12", "date = 2004-10-04T21:12:00Z"),
        ("From: bo.li at example.org (Bo Li)", "speaker = Bo Li"),
        ("Subject: =?iso-8859-9?q?=DDzmir=92e?=", "subject = İzmir’e"),
    ] {
        assert_eq!(read("a.eml", format!("{header}\n\nx")).remove(0).unwrap().1, [entry]);
    }
}

#[test]
fn from_in_a_body_is_kept_whether_escaped_or_not() {
    let bodies = [
        "a\n\n>From here on",
        "a\n\nFrom 9:00 on, in 2005\nNote: b",
        "a\n>>From a quote",
        "a\n>one\n>From a quote",
    ];
    assert_eq!(texts("a.mbox", mailbox(&bodies)), ["a\n\nFrom here on", bodies[1], "a", "a"]);
}

#[test]
fn author_date_and_subject_are_metadata_on_one_line_each() {
    let message = "From: =?iso-8859-1?q?J=FCrgen?= <j@example.org>\nDate: Mon, 4 Oct 2004 21:12:00 +0200\n\
                   Subject: =?utf-8?q?a=0A=23_doc=09b?=\n c\n\nhallo";
    let metadata = read("a.eml", message).remove(0).unwrap().1;
    assert_eq!(metadata, ["speaker = Jürgen", "date = 2004-10-04T21:12:00+02:00", "subject = a # doc b c"]);
    let raw = b"From: j@example.org\nDate: soon\nSubject: Gr\xfc\xdfe\nContent-Type: text/plain; charset=latin1\n\nx";
    assert_eq!(read("a.eml", raw).remove(0).unwrap().1, ["speaker = j@example.org", "subject = Grüße"]);
}

#[test]
fn a_broken_message_is_reported_with_its_line_and_the_rest_go_on() {
    let items =
        read("a.mbox", format!("{}{SEPARATOR}no headers\n\n{}", mailbox(&["edno"]), mailbox(&["drei"])));
    assert!(
        items[1]
            .as_ref()
            .unwrap_err()
            .starts_with("line 6: message 2 is left out: it does not start with mail")
    );
    assert_eq!((items.len(), &*items[2].as_ref().unwrap().0), (3, "drei"));
}

#[test]
fn a_body_without_its_empty_line_is_not_lost() {
    assert_eq!(
        texts("a.eml", "From: ana@example.org\nHi Bo,\nsee this: edno\n\nzwei"),
        ["Hi Bo,\nsee this: edno\n\nzwei"]
    );
    assert_eq!(texts("a.eml", "Subject: badly\nfolded\nFrom: ana@example.org\n\nedno"), ["edno"]);
    assert_eq!(texts("a.eml", "From: ana@example.org"), [""]);
    assert_eq!(body("multipart/mixed; boundary=b", "--b\nedno\n--b--").unwrap(), "edno");
    assert!(read("a.eml", "\n")[0].as_ref().unwrap_err().contains("it is empty"));
}

#[test]
fn threads_change_nothing() {
    let bodies: Vec<_> = (0..900).map(|number| format!("{number} {}", "x".repeat(3000))).collect();
    let bytes = mailbox(&bodies.iter().map(String::as_str).collect::<Vec<_>>());
    for threads in [1, 2, 5] {
        let items = read_with("a.mbox", bytes.as_bytes(), &ReadOptions { threads, ..ReadOptions::default() });
        assert!(items.into_iter().map(|item| item.unwrap().0).eq(bodies.iter().cloned()));
    }
}

#[test]
fn a_file_that_is_no_mailbox_is_an_error() {
    for (bytes, cause) in [(&b"just text\n"[..], "`from = text`"), (b"\xff\xfeF\0r\0o\0m\0", "UTF-16")] {
        let error = open(Box::new(bytes), Path::new("a.mbox"), &ReadOptions::default()).unwrap().advance();
        assert!(
            matches!(error, Err(Error::Invalid { line: 1, problem }) if problem.to_string().contains(cause))
        );
    }
}

#[test]
fn a_message_over_the_size_limit_is_passed_over() {
    let (start, end) = (mailbox(&["big"]), format!("\n{}", mailbox(&["small"])));
    let source =
        start.as_bytes().chain(repeat(b'x').take(MAX_MESSAGE_BYTES as u64 + 200_000)).chain(end.as_bytes());
    let mut reader = open(Box::new(source), Path::new("a.mbox"), &ReadOptions::default()).unwrap();
    assert!(reader.advance().unwrap_err().to_string().contains("larger than 256 MiB"));
    assert!(reader.advance().unwrap());
    assert_eq!((reader.document().id, reader.document().text), ("2", "small"));
}

#[test]
fn text_headers_parts_and_nesting_have_limits() {
    assert!(body("text/plain", "x".repeat(MAX_TEXT_BYTES + 1)).unwrap_err().contains("16 MiB of text"));
    assert!(
        body(&format!("text/plain\nX-Long: {}", "x".repeat(MAX_HEADER_BYTES)), "a")
            .unwrap_err()
            .contains("of headers")
    );
    assert!(
        body("multipart/mixed; boundary=b", "--b\n".repeat(MAX_PARTS + 1))
            .unwrap_err()
            .contains("10000 parts")
    );
    assert!(body(&format!("text/plain{}", "; a=b".repeat(2000)), "a").unwrap_err().contains("8 KiB"));
    let nested = |depth: usize| {
        let levels: String = (1..depth)
            .map(|n| format!("--{}\nContent-Type: multipart/mixed; boundary={n}\n\n", n - 1))
            .collect();
        body("multipart/mixed; boundary=0", format!("{levels}--{}\n\ncore", depth - 1))
    };
    assert_eq!(nested(MAX_NESTING).unwrap(), "core");
    assert!(nested(MAX_NESTING + 1).unwrap_err().contains("nested more than 32 deep"));
}

/// Pieces that the reader gives a meaning to.
const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\r\n",
    " ",
    ">",
    "> ",
    "-- ",
    "--",
    "--b",
    "--b--",
    "=",
    "=C3",
    "é",
    "写道：",
    ":",
    "From: ",
    "To: ",
    "Subject: ",
    "On 5 May 2004 10:00, ",
    "<a@example.org>",
    " wrote:",
    "-----Original Message-----",
    "--- Forwarded message ---",
    "--- End forwarded message ---",
    "<div>",
    "</div>",
    "<blockquote>",
    "</blockquote>",
    "<div class=gmail_quote>",
    "<br>",
    "<span>",
    "</span>",
    "\0",
    "Content-Type: text/html",
    "Content-Transfer-Encoding: quoted-printable",
    "word",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(1000) })]

    #[test]
    fn nothing_in_a_message_disturbs_the_next(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40),
        kind in prop::sample::select(&["text/plain", "text/plain; format=flowed; delsp=yes", "text/html", "multipart/mixed; boundary=b"][..]),
    ) {
        let items = read("a.mbox", format!("{SEPARATOR}Content-Type: {kind}\n\n{}\n{}", pieces.concat(), mailbox(&["next"])));
        prop_assert_eq!(items.len(), 2);
        prop_assert_eq!(&items[1].as_ref().unwrap().0, "next");
    }

    #[test]
    fn wrapping_is_undone_at_any_usual_width(words in prop::collection::vec("[a-zäщ]{1,12}", 1..80), width in 60..90_usize) {
        let mut lines = vec![words[0].clone()];
        for word in &words[1..] {
            match lines.last_mut() {
                Some(line) if line.chars().count() + 1 + word.chars().count() <= width => *line += &format!(" {word}"),
                _ => lines.push(word.clone()),
            }
        }
        prop_assert_eq!(body("text/plain", lines.join("\n")).unwrap(), words.join(" "));
        prop_assert_eq!(body("text/plain; format=flowed", lines.join(" \n")).unwrap(), words.join(" "));
    }
}
