use proptest::prelude::*;
use proptest::sample::select;

use super::{EAF, Job, seeded, without};

fn job(words: &str, tiers: &[&str]) -> Job {
    let mut job = Job::new("a.eaf", words);
    job.options.tiers = tiers.iter().map(|&tier| tier.to_owned()).collect();
    job
}

/// A tier of `(id, anchor, value)`. An anchor is a parent's id, or two time slots as in `0-2`.
fn tier(attributes: &str, annotations: &[(&str, &str, &str)]) -> String {
    let annotation = |(id, anchor, value): &(&str, &str, &str)| {
        let (name, anchor) = match anchor.split_once('-') {
            Some((start, end)) => ("ALIGNABLE", format!("TIME_SLOT_REF1='t{start}' TIME_SLOT_REF2='t{end}'")),
            None => ("REF", format!("ANNOTATION_REF='{anchor}'")),
        };
        format!(
            "<ANNOTATION><{name}_ANNOTATION ANNOTATION_ID='{id}' {anchor}>\
             <ANNOTATION_VALUE>{value}</ANNOTATION_VALUE></{name}_ANNOTATION></ANNOTATION>"
        )
    };
    format!("\n<TIER {attributes}>{}</TIER>", annotations.iter().map(annotation).collect::<String>())
}

fn file(tiers: &[String]) -> String {
    let slots: String =
        (0..9).map(|at| format!("<TIME_SLOT TIME_SLOT_ID='t{at}' TIME_VALUE='{at}'/>")).collect();
    format!("<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{}</ANNOTATION_DOCUMENT>", tiers.concat())
}

fn without_ours(output: &str) -> String {
    let bare = without(output, "\n    <TIER ANNOTATOR=\"langseam\"", "</TIER>");
    let bare = without(&bare, "\n    <LINGUISTIC_TYPE LINGUISTIC_TYPE_ID=\"langseam-", "/>");
    without(&bare, "\n    <CONSTRAINT ", "/>")
}

#[test]
fn speakers_take_turns_in_the_order_of_time() {
    let expected = ["Quiero: speaker = Buyer", "¿Algo: speaker = Seller", "No,: speaker = Buyer"];
    assert_eq!(job("", &[]).metadata(EAF), expected);
    assert_eq!(job("", &["Notes"]).metadata(EAF), ["traffic: speaker = notes"]);
    assert_eq!(job("", &["speech", "B"]).metadata(EAF).len(), 4);
}

#[test]
fn tiers_that_are_not_obvious_must_be_chosen() {
    job("", &["C"]).refuses(EAF, &["`C`", "`tier`", "`notes` (type `speech`)"]);
    job("", &[]).refuses(&EAF.replace("Seller", "Buyer"), &["not clear", "`tier`"]);
    let toolbox = file(&[
        tier("TIER_ID='ref'", &[("a1", "0-1", "story.001")]),
        tier("TIER_ID='tx' PARENT_REF='ref'", &[("a2", "a1", "la <![CDATA[a]]>&#241;o")]),
    ]);
    job("", &[]).refuses(&toolbox, &["not clear", "`tx`"]);
    assert_eq!(job("", &["tx"]).column(&toolbox, "label"), "la/_ año/_");
}

#[test]
fn the_finest_language_tier_is_gold() {
    let input = file(&[
        tier("TIER_ID='A'", &[("u1", "0-4", "La la, big dog"), ("u2", "4-8", "sin nada")]),
        tier("TIER_ID='lang' PARENT_REF='A'", &[("l1", "u1", "es")]),
        tier("TIER_ID='chunk' PARENT_REF='A'", &[("c2", "2-4", "big, dog!"), ("c1", "0-2", "la la")]),
        tier("TIER_ID='Language' PARENT_REF='chunk'", &[("l2", "c2", "EN"), ("l3", "c1", "es")]),
        tier("TIER_ID='tag' PARENT_REF='chunk'", &[("p1", "c2", "np"), ("p2", "c1", "det")]),
    ]);
    assert_eq!(job("", &[]).column(&input, "label"), "La/es la/es ,/_ big/en dog/en sin/_ nada/_");
}

#[test]
fn subdivisions_are_read_in_the_order_of_their_links() {
    let words = [
        ("w3", "u' PREVIOUS_ANNOTATION='w2", "dog"),
        ("w1", "u", "un"),
        ("w2", "u' PREVIOUS_ANNOTATION='w1", "big"),
    ];
    let input = file(&[
        tier("TIER_ID='A'", &[("u", "0-4", "un big dog")]),
        tier("TIER_ID='words' PARENT_REF='A'", &words),
        tier(
            "TIER_ID='lang' PARENT_REF='words'",
            &[("l1", "w2", "en"), ("l2", "w3", "en"), ("l3", "w1", "es")],
        ),
    ]);
    for tiers in [&[][..], &["words"]] {
        assert_eq!(job("", tiers).column(&input, "label"), "un/es big/en dog/en");
    }
    let circle = input.replace("'w1' ANNOTATION_REF='u'", "'w1' ANNOTATION_REF='u' PREVIOUS_ANNOTATION='w3'");
    assert_eq!(job("", &["words"]).column(&circle, "label"), "dog/en un/es big/en");
}

#[test]
fn the_declared_encoding_is_followed() {
    for (name, word) in [("ISO-8859-1", "año"), ("koi8-r", "да"), ("Shift_JIS", "犬"), ("UTF-16", "año")]
    {
        let encoding = encoding_rs::Encoding::for_label(name.as_bytes()).unwrap().output_encoding();
        let input = format!("<?xml version='1.0' encoding='{name}'?>\n")
            + &file(&[tier("TIER_ID='A'", &[("u", "0-1", word)])]);
        let output = job("", &[]).write_bytes(&encoding.encode(&input).0).0;
        assert_eq!(without_ours(&encoding.decode(&output).0), input);
        let mut found = Vec::new();
        job("", &["A-words"]).each(&output, |document| found.push(document.text.to_owned())).unwrap();
        assert_eq!(found, [word]);
    }
}

#[test]
fn a_long_file_comes_in_pieces_and_is_written_whole() {
    let ids: Vec<_> = (0..5000).map(|number| format!("a{number}")).collect();
    let utterances: Vec<_> = ids.iter().map(|id| (&**id, "0-1", "la casa es un dog")).collect();
    let (input, job, mut pieces) = (file(&[tier("TIER_ID='A'", &utterances)]), job("dog", &[]), 0);
    job.each(input.as_bytes(), |_| pieces += 1).unwrap();
    assert!(pieces > 1);
    assert!(job.column(&job.write(&input), "label") == ["la/es casa/es es/es un/es dog/en"; 5000].join(" "));
}

#[test]
fn words_and_languages_hang_under_the_tier() {
    let job = job("fish chip§s ?euros", &["B"]);
    let output = job.write(EAF);
    assert_eq!(without_ours(&output), EAF);
    let expected = "¿/_ Algo/es más/es ?/_ Tenemos/es fish/en &/_ chips/mixed por/es 5/other euros/und ./_";
    assert_eq!(job.column(&output, "label"), expected);
    let in_order = [
        r#"LINGUISTIC_TYPE_REF="langseam-words" PARENT_REF="B" PARTICIPANT="Seller" TIER_ID="B-words">"#,
        r#"ANNOTATION_ID="ls1" ANNOTATION_REF="a3">"#,
        r#"ANNOTATION_ID="ls2" ANNOTATION_REF="a3" PREVIOUS_ANNOTATION="ls1">"#,
        r#"PARENT_REF="B-words" PARTICIPANT="Seller" TIER_ID="B-languages">"#,
        r#"ANNOTATION_ID="ls9" ANNOTATION_REF="ls1">"#,
        ">en+es<",
        r#""langseam-words" CONSTRAINTS="Symbolic_Subdivision""#,
        r#""langseam-languages" CONSTRAINTS="Symbolic_Association""#,
        "<LOCALE",
        r#"STEREOTYPE="Symbolic_Subdivision""#,
    ];
    assert!(in_order.map(|part| output.find(part).expect(part)).is_sorted());
}

#[test]
fn earlier_tiers_stay_unless_replaced() {
    let earlier = job("fish", &[]).write(EAF);
    let (output, outcome) = job("chips", &[]).write_bytes(earlier.as_bytes());
    assert_eq!((output, outcome.kept), (earlier.clone().into_bytes(), true));
    let replaced = job("chips", &[]).replacing().write(&earlier);
    assert_eq!((without_ours(&replaced).as_str(), replaced.matches("<TIER ").count()), (EAF, 7));
    assert!(job("", &[]).column(&replaced, "label").contains("fish/es &/_ chips/en"));
    let glossed = earlier.replace("<!--", &(tier("TIER_ID='gloss' PARENT_REF='B-words'", &[]) + "<!--"));
    let refusal = job("", &[]).replacing().write_bytes(glossed.as_bytes()).1.refusal;
    assert!(refusal.unwrap().to_string().contains("`gloss`"));
}

#[test]
fn our_names_and_ids_give_way() {
    let input = file(&[
        tier("TIER_ID='&lt;\"&#9;'", &[("ls1", "0-1", "la")]),
        tier("TIER_ID='&lt;\"&#9;-words'", &[]),
    ]);
    let output = job("", &[]).write(&input);
    assert!(output.contains(r#"TIER_ID="&lt;&quot;&#9;-words-2""#));
    assert!(output.contains(r#"ANNOTATION_ID="ls2" ANNOTATION_REF="ls1""#));
}

#[test]
fn faults_have_a_line_and_a_remedy() {
    let job = job("", &[]);
    job.refuses(&EAF.replace("&amp;", "&x;"), &["line 29", "entity", "save it again"]);
    job.refuses(&EAF[..EAF.find("<LOCALE").unwrap()], &["line 41", "ends before"]);
    job.refuses(&EAF.replace("</HEADER>", "</HEAD>"), &["line 7", "well-formed"]);
    job.refuses(&EAF.replace("Buyer", &"a".repeat(1025)), &["line 14", "PARTICIPANT", "1024 bytes"]);
    let long = "a ".repeat(400_000);
    job.refuses(&EAF.replace("Quiero", &long.repeat(2)), &["annotation is larger than 1 MiB"]);
    job.refuses(&file(&[tier("TIER_ID='A'", &[("a", "0-1", &*long); 3])]), &["1000000 tokens"]);
    let tiers: Vec<_> = (0..10_001).map(|name| tier(&format!("TIER_ID='{name}'"), &[])).collect();
    job.refuses(&file(&tiers), &["10000 tiers"]);
    job.refuses(&EAF.replace("UTF-8", "EBCDIC"), &["line 1", "`EBCDIC`", "`encoding`"]);
    job.refuses("<html/>", &["line 1", "root"]);
    job.refuses(&file(&["<a>".repeat(200)]), &["128 deep"]);
    job.refuses(&file(&[tier("TIER_ID='A' PARENT_REF='A'", &[])]), &["line 2", "circle"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn our_elements_are_all_that_changes(
        utterances in prop::collection::vec((0..3usize, 0..8, prop::collection::vec(
            select(&["la ", "dog ", "año, ", "parkear ", "犬 ", "&lt;hm&gt; ", "7 ", "\n", "<!-- dog -->"][..]), 0..6,
        )), 0..8),
    ) {
        let tier_of = |speaker: usize| {
            let own = utterances.iter().enumerate().filter(|(_, utterance)| utterance.0 == speaker);
            let own: Vec<_> = own.map(|(at, (_, start, words))| (format!("a{at}"), format!("{start}-8"), words.concat())).collect();
            let own: Vec<_> = own.iter().map(|(id, anchor, value)| (&**id, &**anchor, &**value)).collect();
            tier(&format!("TIER_ID='{speaker}' PARTICIPANT='{speaker}'"), &own)
        };
        let (input, job) = (file(&[0, 1, 2].map(tier_of)), job("dog *犬 ?hm park§ear", &["0", "1", "2"]));
        let output = job.write(&input);
        prop_assert_eq!(without_ours(&output), input);
        let expected = ["la/es", "dog/en", "año/es", ",/_", "parkear/mixed", "犬/fra", "</_", "hm/und", ">/_", "7/other"];
        for token in job.column(&output, "label").split_whitespace() {
            prop_assert!(expected.contains(&token), "{}", token);
        }
    }
}
