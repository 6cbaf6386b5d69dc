//! The streaming readers against plain splitting of the whole text.

use std::path::Path;

use langseam_core::Passage;
use langseam_formats::{InputFormat, ReadOptions, Unit, open};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A document with its pieces put together again.
#[derive(Debug, Default, PartialEq)]
struct Whole {
    id: String,
    text: String,
    labels: Vec<(String, String)>,
    metadata: Vec<(usize, String)>,
}

fn read(input: &str, format: InputFormat, unit: Unit) -> Vec<Whole> {
    let options = ReadOptions { format: Some(format), unit, ..ReadOptions::default() };
    let mut reader = open(Box::new(input.as_bytes()), Path::new(""), &options).unwrap();
    let (mut documents, mut cuts) = (Vec::<Whole>::new(), Vec::new());
    while reader.advance().unwrap() {
        let piece = reader.document();
        assert_eq!(piece.piece.first, cuts.is_empty());
        if piece.piece.first {
            documents.push(Whole { id: piece.id.into(), ..Whole::default() });
        }
        let whole = documents.last_mut().unwrap();
        whole
            .metadata
            .extend(piece.metadata.iter().map(|found| (whole.text.len() + found.at, found.line.clone())));
        whole.labels.extend(piece.given().map(|given| (given.form.into(), given.label.into())));
        cuts.push(whole.text.len());
        whole.text.push_str(piece.text);
        if piece.piece.last {
            for pair in std::mem::take(&mut cuts).windows(2) {
                assert_eq!(Passage::text(&whole.text[pair[0]..]).first_cut(), Some(pair[1] - pair[0]));
            }
        }
    }
    assert!(cuts.is_empty());
    documents
}

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[test]
fn a_table_reads_the_same_however_it_is_saved() {
    let expected = read("ja\tde\n\nda\tbg\n", InputFormat::Tokens, Unit::default());
    assert_eq!(expected[0].labels, [("ja".into(), "de".into()), ("da".into(), "bg".into())]);
    for text in [
        "\u{feff}\r\nja\tde\r\n\r\n\r\nda\tbg",
        "# Columns = Form Label\t\t\nja \t de\t\n\t\t\nda\tbg\t\n",
        "Form\tLabel\nja\tde\n\nda\tbg\n",
        "\"Form\"\t\"Label\"\n\"ja\"\t\"de\"\n\"\"\t\"\"\n\"da\"\t\"bg\"\n",
        "# columns = label form\nde\tja\n\nbg\tda\n",
        "# columns = form label\nja\tde\n\n\u{feff}# columns = form label\nda\tbg\n",
    ] {
        assert_eq!(read(text, InputFormat::Tokens, Unit::default()), expected, "{text:?}");
    }
}

#[test]
fn a_title_above_a_header_is_a_comment_and_a_lone_quote_is_a_token() {
    let found = read("My corpus\t\n\nForm\tLabel\n\"\tother\n", InputFormat::Tokens, Unit::default());
    assert_eq!(found[0].metadata, [(0, "My corpus".into())]);
    assert_eq!(found[0].labels, [("\"".into(), "other".into())]);
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn text_is_split_as_a_whole_would_be(
        paragraphs in prop::collection::vec((" ?[aя😀]{1,30} ?", prop_oneof![1..4usize, 1000..3000usize], "[ \t]{0,2}"), 1..6),
        end in "\n|\r\n|\r",
    ) {
        let texts: Vec<_> = paragraphs.iter().map(|(line, count, _)| vec![line.as_str(); *count].join(&end)).collect();
        let input: String = texts.iter().zip(&paragraphs).map(|(text, (.., blank))| [text, &end, blank, &end].map(String::as_str).concat()).collect();
        let found = |unit| read(&input, InputFormat::Text, unit).into_iter().map(|whole| (whole.id.parse().unwrap(), whole.text));
        prop_assert!(found(Unit::Paragraph).eq((1..).zip(texts)));
        prop_assert!(found(Unit::Line).eq((1..).zip(input.split(&end).map(String::from)).filter(|(_, line)| !line.trim().is_empty())));
        prop_assert!(found(Unit::File).eq([(1, input.clone())]));
    }

    #[test]
    fn tokens_keep_their_labels_and_metadata_across_pieces(
        documents in prop::collection::vec((prop::collection::vec("[aя]{1,20}", 1..5), prop_oneof![1..4usize, 1000..2500usize]), 1..4),
        end in "\n|\r\n|\r",
    ) {
        let (mut input, mut expected) = (String::new(), Vec::new());
        for (number, (forms, sentences)) in documents.iter().enumerate() {
            let mut whole = Whole { id: format!("d{number}"), ..Whole::default() };
            input += &format!("# doc = d{number}{end}");
            for sentence in 0..*sentences {
                input += &format!("# sentence = {sentence}{end}");
                whole.metadata.push((whole.text.len(), format!("sentence = {sentence}")));
                for form in forms {
                    input += &format!("{form}\t{sentence}{end}");
                    whole.labels.push((form.clone(), sentence.to_string()));
                }
                input += &end;
                whole.text += &(forms.join(" ") + "\n");
            }
            whole.text.pop();
            expected.push(whole);
        }
        prop_assert!(read(&input, InputFormat::Tokens, Unit::default()) == expected);
    }
}
