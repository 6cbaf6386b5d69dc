//! Interviews, as text and as Word documents.

mod common;

use common::{config, read, read_with, zip};
use langseam_formats::{InputFormat, ReadOptions, Unit, detect};
use proptest::prelude::*;

const PLAIN: &str = "Ana: ¿Dónde creciste?\nIvo: En Lima [laughs] pero (inaudible) we moved.\nAna: ¿Cuándo?\nIvo: A las 10:30.\n";
const SPEECH: &str = "1|¿Dónde creciste?\nEn Lima pero we moved.\n¿Cuándo?\nA las 10:30.\
    |speaker = Ana|speaker = Ivo|speaker = Ana|speaker = Ivo";

fn told(format: InputFormat) -> ReadOptions {
    ReadOptions { format: Some(format), ..ReadOptions::default() }
}

fn format_of(text: &str) -> InputFormat {
    detect(Box::new(text.as_bytes()), "a.txt".as_ref(), &ReadOptions::default()).unwrap()
}

fn speech(turn: &str) -> String {
    let read = read_with("a.txt", format!("A: {turn}"), &told(InputFormat::Interview)).ok().concat();
    read.split('|').nth(1).unwrap_or_default().to_owned()
}

#[test]
fn an_interview_reads_the_same_however_it_is_typed() {
    for text in [
        PLAIN.to_owned(),
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n\r\n")),
        PLAIN.replace('\n', "  \r"),
        PLAIN.replace(": ", ":\t"),
        PLAIN.replace(": ", "\u{a0}: "),
        PLAIN.replace(": ", "："),
        PLAIN.replace(": ", ":\n"),
        PLAIN.replace("Ivo:", "Ivo (laughing):"),
        PLAIN.replace("Ivo:", "[Ivo]:"),
        PLAIN.replace('\n', " #00:01:02-5#\n"),
        PLAIN.lines().zip(1..).map(|(line, number)| format!("{number:02}  {line}\n")).collect(),
    ] {
        assert_eq!(read("a.txt", &text).ok(), [SPEECH], "{text}");
    }
}

#[test]
fn a_turn_has_the_time_of_its_stamp() {
    for layout in [
        "[00:TIME] NAME: ",
        "NAME (TIME): ",
        "NAME: [TIME] ",
        "NAME  TIME\n",
        "00:TIME NAME\n",
        "TIME\nNAME: ",
        "[TIME - 2:00]\nNAME\n",
    ] {
        let turn = |(name, time, words)| layout.replace("NAME", name).replace("TIME", time) + words + "\n\n";
        let turns = [
            ("Speaker 1", "00:05", "Hola."),
            ("Ana de Luz", "01:02", "Hi there."),
            ("Ana de Luz", "01:02", "Yes."),
            ("Speaker 1", "01:30", "Bien."),
        ];
        assert_eq!(
            read("a.txt", turns.map(turn).concat()).ok(),
            ["1|Hola.\nHi there.\nYes.\nBien.|speaker = Speaker 1|start_time = 5.000|speaker = Ana de Luz\
              |start_time = 62.000|speaker = Speaker 1|start_time = 90.000"],
            "{layout}"
        );
    }
}

#[test]
fn the_heading_is_left_out_and_a_note_says_so() {
    let read = read(
        "a.txt",
        format!("Interview 4\nInterviewer: Ana Ruiz\nDate: 3 May 2024\nSetting: a kitchen\n\n{PLAIN}"),
    );
    assert!(read.notes[0].to_string().contains("4 lines"), "{:?}", read.notes);
    assert_eq!(read.ok(), [SPEECH]);
}

#[test]
fn a_turn_goes_on_over_lines_and_paragraphs() {
    let text = "Interviewer: Y luego?\nAna: Pues llegamos muy tarde a la casa de mi abuela y entonces\n\
        Carmen: that is my aunt, abrió.\n\nme dijo: ven.\nInterviewer: Ya.\nAna: Sí.";
    assert_eq!(
        read("a.txt", text).ok(),
        [
            "1|Y luego?\nPues llegamos muy tarde a la casa de mi abuela y entonces Carmen: that is my aunt, abrió.\n\
          me dijo: ven.\nYa.\nSí.|speaker = Interviewer|speaker = Ana|speaker = Interviewer|speaker = Ana"
        ]
    );
}

#[test]
fn notes_are_no_speech_and_asides_are() {
    for (turn, expected) in [
        ("sí [phone rings], claro ((tose mucho)) {NS} no", "sí, claro no"),
        ("also (lacht) ja (unv.) gut (...) so", "also ja gut so"),
        ("Da. (kašlje) Dobro je.", "Da. Dobro je."),
        ("我们（笑）走吧【电话】", "我们走吧"),
        ("ok *laughs* <inaudible 00:01> so 00:12:03 then (01:15) yes", "ok so then yes"),
        ("my sister (la mayor) came in (1995) at 10:30", "my sister (la mayor) came in (1995) at 10:30"),
        ("(be)cause I <3 *you* a [b", "(be)cause I <3 *you* a [b"),
        ("yes[laughs]no", "yes no"),
        ("so (.) [we went] there (0.5) [laughs] (maybe)", "so we went there (maybe)"),
    ] {
        assert_eq!(speech(turn), expected);
    }
}

#[test]
fn interviews_are_known_in_any_script() {
    for text in [
        "Interviewer: Where was that?\nMarisol: En Puebla.\n",
        "Speaker 1\nWhere was that?\n\nSpeaker 2\nEn Puebla.\n\nSpeaker 1\nI see.\n",
        "Ruiz, Ana   0:03\nWhere was that?\nIvo   0:09\nEn Puebla.\nRuiz, Ana   0:15\nI see.\n",
        "I: wo war das denn damals\nB: in der Türkei bei meiner Oma\nI: und dann\nB: sonra geldik buraya işte\n",
        "小王：你今天有meeting吗？\n小李：没有。\n小王：那我们走吧。\n",
        "أحمد: كيف حالك؟\nسارة: بخير.\nأحمد: الحمد لله.\n",
        "Мария: Как дела?\nАйдар: Рәхмәт, нормально.\nМария: Хорошо.\nГость: Привет!\n",
    ] {
        assert_eq!(format_of(text), InputFormat::Interview, "{text}");
    }
}

#[test]
fn prose_with_colons_is_no_interview() {
    let paragraph = "Wir gingen am Morgen los und kamen erst am Abend an.\n\n";
    for text in [
        "Nota: mañana no hay clase.".to_owned(),
        "Ana: that was her name.\nShe lived here.\n".into(),
        "Apple: a round fruit.\nPear: a longer one.\nPlum: a small one.\nFig: a soft one.\n".into(),
        "From: Ana\nTo: Ivo\nSubject: the plan for today\n\nHello.\n\nFrom: Ivo\nTo: Ana\nSubject: the plan\n".into(),
        "Nimi: Aino Maria Virtanen\nOsoite: Mannerheimintie 12\nAmmatti: opettaja\n\n".repeat(4),
        "INFO: the server has started.\nERROR: the disk is full.\n".repeat(5),
        format!("{paragraph}Merke: das ist wichtig.\n\n{paragraph}Übung: lies das laut.\n\n").repeat(4),
        "He said: go home.\nShe said: not yet.\n".repeat(3),
        "他说：“我们走吧。”\n她说：“好的。”\n".repeat(3),
        "host: example.org is the one\nport: the usual one here\n".repeat(3),
        "Verse\nWe walked along the shore.\n\nChorus\nAnd the sea came in again.\n\n".repeat(3),
        "Files: lib/*.c and the others\nHolder: 2004-2011 Some One\nTerms: see the text below.\n\n".repeat(3),
        "Added:\n- A way to undo the last step.\n\nMended:\n- The crash on opening.\n\n".repeat(3),
        "Update: the road is open again.\n".repeat(4),
        "09:00 Opening Words\n10:00 Coffee Break\n11:00 First Session\n12:00 Coffee Break\n".into(),
    ] {
        assert_eq!(format_of(&text), InputFormat::Text, "{text}");
    }
    assert_eq!(
        read_with("a.txt", PLAIN, &ReadOptions { unit: Unit::Line, ..ReadOptions::default() }).ok().len(),
        4
    );
}

fn docx(body: &str) -> Vec<u8> {
    let part =
        format!("<?xml version=\"1.0\"?><w:document xmlns:w=\"w\"><w:body>{body}</w:body></w:document>");
    zip(&[("[Content_Types].xml", b"<Types/>"), ("word/document.xml", part.as_bytes())])
}

fn paragraph(text: &str) -> String {
    let runs: String = text.split_inclusive('a').map(|run| format!("<w:r><w:t>{run}</w:t></w:r>")).collect();
    format!("<w:p><w:pPr><w:tabs><w:tab w:pos=\"720\"/></w:tabs></w:pPr>{runs}</w:p>")
}

#[test]
fn a_word_document_may_hold_its_turns_in_paragraphs_or_in_a_table() {
    let row = |line: &str| {
        let cells: String =
            line.splitn(2, ": ").map(|cell| format!("<w:tc>{}</w:tc>", paragraph(cell))).collect();
        format!("<w:tr>{cells}</w:tr>")
    };
    let table = format!("<w:tbl>{}</w:tbl>", PLAIN.lines().map(row).collect::<String>());
    for body in [PLAIN.lines().map(paragraph).collect(), table] {
        assert_eq!(read("a.docx", docx(&body)).ok(), [SPEECH]);
        assert_eq!(read("-", docx(&body)).ok(), [SPEECH]);
    }
    let excerpt = docx(&paragraph("Ana: Ya voy."));
    assert_eq!(read("a.docx", &excerpt).ok(), ["1|Ya voy.|speaker = Ana"]);
    assert_eq!(read_with("a.docx", &excerpt, &told(InputFormat::Text)).ok(), ["1|Ana: Ya voy."]);
}

#[test]
fn other_word_documents_are_running_text_with_their_changes_accepted() {
    let changed = "<w:p><w:r><w:t>Tom &amp; </w:t></w:r><w:del><w:r><w:delText>old</w:delText></w:r></w:del>\
        <w:ins><w:r><w:t>new</w:t><w:noBreakHyphen/><w:t>ish</w:t></w:r></w:ins>\
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r></w:p><w:p/>";
    assert_eq!(
        read("a.docx", docx(&(paragraph("Una carta.") + changed))).ok(),
        ["1|Una carta.", "2|Tom & new-ish"]
    );
    read("a.docx", &docx("")[..40]).fails(&["cannot unpack"]);
    read("a.docx", zip(&[("a.txt", b"hola")])).fails(&["Word document"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, ..config() })]

    #[test]
    fn every_spoken_word_is_kept_in_order(
        turns in prop::collection::vec(("Ana|Ivo|Speaker 1", "[a-zя]{1,6}( [a-zя]{1,6}){0,20}[.?]"), 1..1500),
    ) {
        let text: String = turns.iter().map(|(name, words)| format!("{name}: [noise] {words}\n")).collect();
        let read = read_with("a.txt", text, &told(InputFormat::Interview)).ok().concat();
        let (mut parts, mut speakers) = (read.split('|').skip(1), Vec::from_iter(turns.iter().map(|turn| &turn.0)));
        prop_assert!(parts.next().unwrap().lines().eq(turns.iter().map(|turn| &turn.1)));
        speakers.dedup();
        prop_assert!(parts.eq(speakers.iter().map(|name| ["speaker = ", name].concat())));
    }
}
