//! Subtitles, chat exports, and the formats that are refused.

mod common;

use common::{config, read, read_with, zip};
use langseam_formats::{InputFormat, ReadOptions};
use proptest::prelude::*;

const SRT: &str = "1\n00:00:01,000 --> 00:00:02,500\n{\\an8}<i>Hola, <font color=\"red\">qué</font>\ntal</i>\n\n\
    2\n00:00:03,000 --> 00:00:04,000\n[door slams]\n\n\
    3\n01:00:03,000 --> 01:00:04,000\n- ANA: Fine &amp; you?\n- 42\n\n";

#[test]
fn subtitles_read_the_same_however_they_are_saved() {
    for text in [
        SRT.to_owned(),
        format!("\u{feff}\n{}", SRT.replace('\n', " \r\n")),
        SRT.replace('\n', "\r"),
        SRT.replace("\n\n", "\n"),
        SRT.replace(",000", ".0").replace(" --> ", "-->"),
        format!(
            "WEBVTT\nKind: captions\n\nSTYLE\n::cue {{ color: red }}\n\n{}NOTE no\nspeech\n",
            SRT.replace("\n3\n", "\nlast\n")
        ),
    ] {
        for name in ["a.srt", "a.txt"] {
            assert_eq!(
                read(name, &text).ok(),
                ["1|Hola, qué tal\nFine & you?\n42|start_time = 1.000|end_time = 2.500\
                  |speaker = ANA|start_time = 3603.000|end_time = 3604.000|speaker = "],
                "{text}"
            );
        }
    }
    read("a.srt", SRT.replace("00:00:03,000", "00:xx")).fails(&["line 7", "times"]);
    read("a.srt", "only words").fails(&["no line has a cue's times"]);
}

fn vtt(cues: &[&str]) -> String {
    let cues: String =
        cues.iter().map(|cue| format!("00:01.000 --> 00:02.000 align:start\n{cue}\n\n")).collect();
    read("a.vtt", format!("WEBVTT\n\n{cues}"))
        .ok()
        .concat()
        .replace("|start_time = 1.000|end_time = 2.000", "")
}

#[test]
fn a_cue_s_speaker_is_its_voice_or_a_name_that_recurs() {
    assert_eq!(
        vtt(&["<v.loud\u{a0}Ana\u{a0}Luz>sí\nya</v> <v Ivo>no</v>"]),
        "1|sí ya\nno|speaker = Ana Luz|speaker = Ivo"
    );
    assert_eq!(
        vtt(&["Ana Luz: sí", "Ana Luz: ya", "Mira: eso"]),
        "1|sí\nya\nMira: eso|speaker = Ana Luz|speaker = "
    );
}

#[test]
fn captions_that_scroll_give_each_line_once() {
    let cues = [" \nuno<00:00:01.200><c> dos</c>", "uno dos\n ", "uno dos\ntres<00:00:01.500><c> más</c>"];
    assert_eq!(vtt(&cues), "1|uno dos\ntres más");
    assert_eq!(vtt(&["no", "no"]), "1|no\nno");
}

const MESSAGES: &str = r#"[
  {"id": 1, "type": "service", "date": "2024-01-01T09:00:00", "actor": "Ana", "text": ""},
  {"id": 2, "type": "message", "date": "2024-01-01T10:00:00", "from": "Ana", "text": "ya voy"},
  {"id": 3, "type": "message", "from": "Ana", "photo": "a.jpg", "text": ""},
  {"id": 4, "type": "message", "from": null, "from_id": "user7",
   "text": ["run", {"type": "code", "text": "ls"}, {"type": "bold", "text": "ahora"}]},
  {"id": 5, "type": "message", "from": "Ana", "forwarded_from": "Ivo", "text": "da"}
]"#;

#[test]
fn telegram_gives_a_document_for_each_message_with_words() {
    let chat = format!(r#"{{"name": "Casa", "type": "private_group", "id": 9, "messages": {MESSAGES}}}"#);
    let expected = [
        "2|ya voy|speaker = Ana|date = 2024-01-01T10:00:00",
        "4|run ahora|speaker = user7",
        "5|da|speaker = Ivo",
    ];
    assert_eq!(read("result.json", &chat).ok(), expected);
    assert_eq!(read("-", &chat).ok(), expected);
    let sorted = format!(r#"{{"id": 9, "messages": {MESSAGES}, "type": "private_group"}}"#);
    assert_eq!(read("result.json", sorted).ok(), expected);
    let account = format!(r#"{{"about": "Your Telegram data", "chats": {{"about": "", "list": [{chat}]}}}}"#);
    assert_eq!(read("result.json", account).ok(), expected.map(|message| format!("9-{message}|chat = Casa")));
    read("result.json", &chat[..200]).fails(&["line 3", "no whole Telegram export"]);
    read("result.json", chat.replace("ya voy", &"a".repeat(1 << 20))).fails(&["line 3", "larger than 1 MiB"]);
    assert_eq!(read("a.json", r#"{"type": "post", "messages": 2, "text": "hola"}"#).ok().len(), 1);
}

#[test]
fn whatsapp_s_archive_reads_as_the_chat_in_it() {
    let chat: &[u8] = b"28/01/2024, 15:30 - Ana: ya voy\n";
    for name in ["_chat.txt", "Chat de WhatsApp con Ivo.txt", "export/_chat.txt"] {
        let archive =
            zip(&[("a.jpg", b"\xff\xd8"), ("notes.txt", b"no"), (name, chat), ("__MACOSX/_chat.txt", b"")]);
        assert_eq!(read("a.zip", archive).ok(), read("_chat.txt", chat).ok());
    }
    for members in [&[("a/_chat.txt", chat), ("b/_chat.txt", chat)][..], &[("a.txt", b"only words")], &[]] {
        read("a.zip", zip(members)).fails(&["unpack it"]);
    }
}

#[test]
fn a_format_that_is_not_read_is_named_with_a_way_to_convert_it() {
    let text = ReadOptions { format: Some(InputFormat::Text), ..ReadOptions::default() };
    for (name, bytes, saying) in [
        ("a.txt", &b"%PDF-1.4\n%\xe2\xe3"[..], ["PDF", "pdftotext"]),
        ("-", b"{\\rtf1\\ansi hola}", ["RTF", ".docx"]),
        ("a.txt", b"\\ref 1\n\\tx hola\n\\ge hello\n", ["Toolbox", "ELAN"]),
        ("a.xml", b"<?xml version=\"1.0\"?><document><interlinear-text>", ["FLEx", "ELAN"]),
        ("a.EXB", b"<basic-transcription>", ["EXMARaLDA", "export"]),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ["old Word", ".docx"]),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ["Excel", ".xlsx"]),
        ("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ["password", ".docx"]),
        ("a.TextGrid", b"ooBinaryFile\x08TextGrid", ["binary", "Praat"]),
        ("a.conll", b"1\thola\tes\n2\tyou\ten\n", ["CoNLL", "# columns"]),
    ] {
        read(name, bytes).fails(&saying);
        if bytes.is_ascii() {
            assert_eq!(read_with(name, bytes, &text).ok().len(), 1);
        }
    }
    assert_eq!(read("a.conll", "hola\tlang2\nyou\tlang1\n").labels, ["lang2", "lang1"]);
    assert_eq!(read("a.txt", "\\o/ we won\nat last\n").ok().len(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, ..config() })]

    #[test]
    fn each_cue_keeps_its_words_and_times(cues in prop::collection::vec("[a-zя]{1,9}( [a-zя]{1,9}){0,9}", 1..1500)) {
        let cue = |(at, words)| format!("{at}\n00:{:02}:{:02},250 --> 01:00:00,000\n<i>{words}</i>\n\n", at / 60, at % 60);
        let read = read("a.srt", cues.iter().enumerate().map(cue).collect::<String>()).ok().concat();
        let mut parts = read.split('|').skip(1);
        prop_assert!(parts.next().unwrap().lines().eq(&cues));
        let starts = parts.filter_map(|line| line.strip_prefix("start_time = "));
        prop_assert!(starts.eq((0..cues.len()).map(|at| at.to_string() + ".250")));
    }
}
