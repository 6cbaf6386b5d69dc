//! Exported chats. All the names and messages are invented.

mod common;

use common::{config, read, read_with};
use langseam_formats::{DateOrder, InputFormat, ReadOptions};
use proptest::prelude::*;

fn dates(documents: Vec<String>) -> Vec<String> {
    let date =
        |document: String| document.split_once("|date = ").map_or("", |(_, date)| &date[..10]).to_owned();
    documents.into_iter().map(date).collect()
}

fn chat(dates: &str) -> String {
    dates.split(' ').map(|date| format!("{date}, 10:00 - Ana: ja\n")).collect()
}

#[test]
fn every_region_gives_the_same_date() {
    for stamp in [
        "28/01/2024, 15:30 -",
        "1/28/24, 3:30\u{202f}PM -",
        "28.01.24, 3:30 nachm. -",
        "28/1/2024, 3:30 p.\u{a0}m. -",
        "28/01/2024 à 15:30 -",
        "28/01/24 15.30 -",
        "28-01-2024 15:30 -",
        "28.1.2024 klo 15.30 -",
        "28.01.24 г., 15:30 ч. -",
        "2024-01-28, 3:30 p.m. -",
        "2024-01-28 15 h 30 -",
        "2024. 01. 28. 15:30 -",
        "2024. 1. 28. 오후 3:30 -",
        "2024/1/28 下午3:30 -",
        "2024年1月28日 15:30 -",
        "28.01.2024 ÖS 3:30 -",
        "15:30, 28/01/2024 -",
        "28/1/67 15:30 -",
        "\u{200f}٢٨\u{200f}/١\u{200f}/٢٠٢٤، ٣:٣٠ م -",
        "[28.01.24, 15:30:00]",
        "[1/28/24, 3:30:00\u{202f}PM]",
        "[28/1/2567 BE 15:30:00]",
        "[2024/01/28 15:30:00]",
        "28/01/2024 15:30:00:",
    ] {
        let found = read("chat.txt", format!("\u{feff}{stamp} Ana B: ja: da\r\n\r\nso\r\n")).ok();
        assert_eq!(found, ["1|ja: da\n\nso|speaker = Ana B|date = 2024-01-28T15:30:00"], "{stamp}");
    }
    assert!(read("chat.txt", "1/28/24, 12:05 AM - Ana: ja").ok()[0].ends_with("T00:05:00"));
    assert!(read("chat.txt", "1/28/24, 12:05 PM - Ana: ja").ok()[0].ends_with("T12:05:00"));
    assert!(read("chat.txt", "1/28/24, 3:05 xyz - Ana: ja").ok()[0].ends_with("date = 2024-01-28"));
}

#[test]
fn only_the_senders_own_words_are_text() {
    let android = [
        "Messages and calls are end-to-end encrypted.",
        "Ana changed the subject to \"Trip: Rome\"",
        "Ana: <Media omitted> ",
        "Ana: <Без медиафайлов>",
        "Ana: Waiting for this message. This may take a while.",
        "Ana: Contact card omitted",
        "Ana: video note omitted",
        "Ana: Diese Nachricht wurde gelöscht.",
        "Ana: location: https://maps.google.com/?q=1,2",
        "Ana: \u{200e}IMG-20240128-WA0001.jpg (archivo adjunto)\none",
        "Ana: plan.pdf (file attached)\nplan.pdf",
        "Ana: two <This message was edited>",
        "\u{202a}+00\u{a0}123\u{202c}: see plan.pdf (final) <big hug>\n1.2.2024 18:00 - dinner",
    ];
    let android: String = android.map(|line| format!("28/01/2024, 15:30 - {line}\n")).concat();
    let iphone = "[28.01.24, 15:30:00] Trip: \u{200e}Nachrichten sind verschlüsselt.\n\
        \u{200e}[28.01.24, 15:30:00] Ana: \u{200e}Bild weggelassen\n\
        \u{200e}[28.01.24, 15:30:00] Ana: plan.pdf • \u{200e}3 pages \u{200e}document omitted\n\
        \u{200e}[28.01.24, 15:30:00] Ana: one \u{200e}<attached: 00000012-PHOTO.jpg>\n\
        [28.01.24, 15:30:00] Ana: image omitted\n\
        [28.01.24, 15:30:00] ~\u{202f}Ana: two \u{200e}<Diese Nachricht wurde bearbeitet.>\n";
    let said = |chat: &str| -> Vec<_> {
        read("x.txt", chat)
            .ok()
            .iter()
            .map(|found| found.replace("|date = 2024-01-28T15:30:00", ""))
            .collect()
    };
    let last = "3|see plan.pdf (final) <big hug>\n1.2.2024 18:00 - dinner|speaker = +00 123";
    assert_eq!(said(&android), ["1|one|speaker = Ana", "2|two|speaker = Ana", last]);
    assert_eq!(said(iphone), ["1|one|speaker = Ana", "2|two|speaker = Ana"]);
}

#[test]
fn polls_events_places_and_mentions_keep_only_what_was_typed() {
    for (message, own) in [
        (
            "POLL:\nKino heute?\nOPTION: ja (yes) (2 votes)\nOPTION: nein (0 votes)",
            "Kino heute?\nja (yes)\nnein",
        ),
        ("ОПРОС:\nкуда?\nВАРИАНТ: домой (1 голос)", "куда?\nдомой"),
        (
            "EVENT: Fiesta\nEvent Start time: 1712345678000\nEvent Cancelled: true\nEvent Description: trae pan\nps: y vino",
            "Fiesta\ntrae pan\nps: y vino",
        ),
        ("dile a @\u{2068}~Bo Li\u{2069} y @\u{2068}Cy\u{2069} que sí", "dile a y que sí"),
        ("Café Sol: https://foursquare.com/v/51a2\nCalle Mayor 3", ""),
        ("Localização em tempo real compartilhada", ""),
        ("Mensaje\u{a0}eliminado", ""),
        ("TODO:\nAna: pan (2 kilos)", "TODO:\nAna: pan (2 kilos)"),
        ("OJO: llama\nmi número: 123", "OJO: llama\nmi número: 123"),
        ("hola @bo", "hola @bo"),
    ] {
        let found = read("x.txt", format!("28/01/2024, 15:30 - Ana: {message}\n")).ok();
        assert_eq!(found.first().map_or("", |found| found.split('|').nth(1).unwrap()), own);
    }
}

#[test]
fn the_whole_file_settles_day_against_month() {
    let settled = |written: &str| dates(read("x.txt", chat(written)).ok());
    assert_eq!(settled("1/2/24 13/2/24"), ["2024-02-01", "2024-02-13"]);
    assert_eq!(settled("1/2/24 2/13/24"), ["2024-01-02", "2024-02-13"]);
    assert_eq!(settled("5/2/24 3/4/24"), ["2024-02-05", "2024-04-03"]);
    assert_eq!(settled("3/3/24"), ["2024-03-03"]);
    assert_eq!(settled("24-01-30 24-01-31 24-02-01"), ["2024-01-30", "2024-01-31", "2024-02-01"]);
    for open in ["1/2/24 3/4/24", "13/1/24 1/14/24", "1402/11/08 1402/11/09"] {
        let found = read("x.txt", chat(open));
        assert!(found.notes[0].contains("`date_order = dmy`"));
        assert_eq!(dates(found.ok()), ["", ""]);
    }
    let told = ReadOptions { date_order: Some(DateOrder::Mdy), ..ReadOptions::default() };
    assert_eq!(dates(read_with("x.txt", chat("1/2/24"), &told).ok()), ["2024-01-02"]);
}

#[test]
fn a_diary_is_no_export() {
    let diary = "28/01/2024, 15:30 - went to the market";
    assert_eq!(read("x.txt", diary).ok(), [format!("1|{diary}")]);
    let told = ReadOptions { format: Some(InputFormat::WhatsApp), ..ReadOptions::default() };
    read_with("x.txt", "ja da", &told).fails(&["`from = text`"]);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_date_is_right_or_withheld(
        mut days in prop::collection::vec((20..23u8, 1..=12u8, prop_oneof![4 => 1..=12u8, 1 => 13..=28u8]), 1..5),
        month_first: bool,
    ) {
        days.sort();
        let spelt = |&(y, m, d): &(u8, u8, u8)| if month_first { format!("{m}/{d}/{y}") } else { format!("{d}/{m}/{y}") };
        let found = dates(read("x.txt", chat(&days.iter().map(spelt).collect::<Vec<_>>().join(" "))).ok());
        let right: Vec<_> = days.iter().map(|(y, m, d)| format!("20{y}-{m:02}-{d:02}")).collect();
        prop_assert!(found == right || days.iter().all(|day| day.2 <= 12) && found == vec![""; days.len()]);
    }
}
