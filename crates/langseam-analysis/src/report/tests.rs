//! What a page holds. How it behaves is tested in a browser, by `scripts/check_report.py`.

use std::sync::Arc;

use langseam_formats::{Columns, Document, Metadata, Piece};
use serde_json::Value;

use super::Report;
use super::batch::ReportBatch;
use super::options::Options;

fn options() -> Options {
    let mut options = Options::default();
    options.mixing.resamples = 0;
    options
}

/// Adds tokens written as `form|label`, with line feeds between sentences.
fn add(report: &mut Report, id: &str, speaker: &str, piece: Piece, labelled: &str) {
    let (mut text, mut tokens, mut cells) = (String::new(), Vec::new(), String::new());
    for token in labelled.split_inclusive([' ', '\n']) {
        let (form, label) = token.trim_end().rsplit_once('|').unwrap();
        tokens.push(text.len()..text.len() + form.len());
        text.extend([form, &token[token.trim_end().len()..]]);
        cells.extend([label, "\n"]);
    }
    let (names, metadata) = (Arc::from(["label".to_owned()]), [Metadata::new(0, "speaker", speaker)]);
    let document = Document {
        tokens: Some(&tokens),
        metadata: if piece.first { &metadata } else { &[] },
        columns: Some(Columns { names: &names, cells: &cells }),
        piece,
        ..Document::new(id, &text)
    };
    let mut batch = ReportBatch::default();
    batch.add_given(&report.options, &document);
    report.append(&mut batch).unwrap();
}

fn data(page: &str) -> Value {
    let json = page.split_once(r#"type="application/json">"#).unwrap().1;
    serde_json::from_str(json.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn nothing_masked_is_in_the_page_and_no_word_without_text() {
    let page = |options: Options| {
        let mut report = Report::new(options);
        let text = "ruf|de kiril@example.org|tr oder|de 0888|other 765|other 432|other https://example.org/pia|mixed";
        add(&mut report, "/home/zlatka/a.txt:1", "+1 305 555 0142", Piece::WHOLE, text);
        add(&mut report, "<m1@example.net>", "Ola <ola@example.com>", Piece::WHOLE, "zwiebel|de yok|tr");
        add(
            &mut report,
            "3",
            "uma (at) example (dot) org",
            Piece::WHOLE,
            "an|de vesna|name [|other at|de ]|other web.de|other",
        );
        report.finish("Chat with +1 305 555 0199.txt", None).unwrap()
    };
    let secrets =
        ["kiril", "0888", "org/pia", "555 0142", "555 0199", "example.net", "ola@", "uma (at)", "vesna"];
    let masked = page(options());
    assert_eq!(secrets.iter().chain(&["zlatka"]).find(|secret| masked.contains(*secret)), None);
    assert!(
        ["Speaker 1", "Speaker 2", "a.txt:1", "Document 2", "zwiebel"].iter().all(|s| masked.contains(s))
    );
    let forms = &data(&masked)["stretches"][0][1][0][0];
    assert_eq!(forms.to_string(), r#"["ruf","[address]","oder","[phone]","","","[link]"]"#);

    let mut open = options();
    open.mixing.show_identities = true;
    let open = page(open);
    assert!(secrets.iter().all(|secret| open.contains(secret)) && !open.contains("zlatka"));

    let bare = page(Options { text: false, ..options() });
    assert!(
        !["zwiebel", "yok", "kiril", "uma (at)"].iter().any(|word| bare.contains(word))
            && bare.contains("M-index")
    );
}

#[test]
fn the_marked_insertions_are_those_that_the_figures_count() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut report = Report::new(options());
    for number in 0..600 {
        let token = |_| {
            let label = random.choice(["de", "de", "tr", "en", "name", "other"]).unwrap();
            format!("w|{label}{}", random.choice([' ', ' ', '\n']).unwrap())
        };
        let text = (0..8).map(token).collect::<String>() + ["w|de\n", "w|tr\n"][number % 2];
        add(&mut report, "d", "A", Piece { first: number % 3 == 0, last: number % 3 == 2 }, &text);
    }
    report.inserted.extend(report.accumulator.last_insertion());
    report.release();
    assert!(report.insertions.total > 500);
    assert_eq!(report.insertions.total, report.accumulator.finish().unwrap().overall.insertions);
}

#[test]
fn a_large_corpus_is_counted_whole_and_shown_in_part() {
    let mut report = Report::new(options());
    // Each `<` takes six bytes in the page, which only writing it finds out.
    let sentence = format!("ein|de {}|other kelime|tr Wort|de\n", "<".repeat(200));
    for number in 1..=1000 {
        add(&mut report, &number.to_string(), "A", Piece::WHOLE, &sentence.repeat(10));
    }
    let page = report.finish("large", None).unwrap();
    assert!(page.len() < 10_000_000);
    assert!(page.contains("holds 15,000 of the 30,000 words") && page.contains("One document in 8 is drawn"));
    assert!(page.contains("kelime</bdi><small>10,000<"));
}

#[test]
fn an_empty_corpus_gives_a_page_that_says_so() {
    assert!(Report::new(options()).finish("nothing", None).unwrap().contains("nothing to measure"));
}

#[test]
fn hundreds_of_languages_keep_their_words_and_share_a_series() {
    let mut report = Report::new(options());
    for number in 0..300 {
        let tag = format!("en-{number:03}");
        add(&mut report, &tag, "A", Piece::WHOLE, &format!("one|{tag} two|{tag}"));
    }
    let page = report.finish("A shard", None).unwrap();
    assert!(page.contains("288 more languages") && page.contains(">293 more<"));
    let data = data(&page);
    let lines = data["stretches"].as_array().unwrap().last().unwrap()[1].as_array().unwrap();
    let language = (lines.last().unwrap()[1][0].as_u64().unwrap() >> 13) as usize - 1;
    assert_eq!(data["languages"][language], "en-299");
}
