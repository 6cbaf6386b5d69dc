use langseam_core::Passage;
use proptest::prelude::*;
use proptest::sample::select;

use super::{CONLLU, Job, seeded};
use crate::{Document, OutputFormat};

fn job(words: &str) -> Job {
    Job::new("a.conllu", words)
}

/// A sentence from lines of ID, FORM, UPOS, perhaps FEATS, and MISC, with spaces between the cells and `;` between the lines.
fn sentence(lines: &str) -> String {
    let line = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [id, form, upos, misc] => format!("{id}\t{form}\t_\t{upos}\t_\t_\t_\t_\t_\t{misc}\n"),
        [id, form, upos, features, misc] => {
            format!("{id}\t{form}\t{form}\t{upos}\t_\t{features}\t_\t_\t_\t{misc}\n")
        }
        _ => panic!("{line}"),
    };
    lines.split("; ").map(line).collect::<String>() + "\n"
}

#[test]
fn attributes_are_gold() {
    let input = sentence(
        "1 a X Lang=tr; 2 b X CSID=DE; 3 cd X CSID=MIXED|CSPoint=c§d|Lang=qtd; 4 e X CSID=LANG3|Lang=en; \
         5 F PROPN CSID=MIXED; 6 . PUNCT CSID=OTHER; 6.1 g X Lang=de; 7 h X OrigLang=de",
    );
    assert_eq!(job("").column(&input, "label"), "a/tr b/de cd/mixed e/foreign F/name ./other h/_");
    assert_eq!(job("").column(&input, "split"), "a/_ b/_ cd/c§d e/_ F/_ ./_ h/_");
}

#[test]
fn a_multiword_token_counts_once() {
    let input = sentence(
        "1-2 ab _ Lang=de; 1 a ADP Lang=tr; 2 b DET _; 3-4 cd _ _; 3 c NOUN Lang=de; 3.1 x X _; 4 d AUX Lang=tr; \
         5-6 ef _ _; 5 e ADJ Lang=tr; 6 f AUX Lang=tr; 7 g X _",
    );
    assert_eq!(job("").column(&input, "label"), "ab/de cd/mixed ef/tr g/_");
    assert_eq!(job("").column(&input, "upos"), "ab/ADP cd/NOUN ef/ADJ g/X");
}

#[test]
fn labels_go_into_misc() {
    let input = "1 la X _; 2 oui X SpaceAfter=No; 3 hm X _; 4-5 parkear _ _; 4 park X _; 5 ear X _; 5.1 la X _; 6 . X _";
    let expected = "1 la X Lang=es; 2 oui X SpaceAfter=No|Lang=fr; 3 hm X _; \
                    4-5 parkear _ CSID=MIXED|CSPoint=park§ear|Lang=es; 4 park X CSID=MIXED|Lang=es; \
                    5 ear X CSID=MIXED|Lang=es; 5.1 la X _; 6 . X _";
    assert_eq!(job("*oui ?hm park§ear").write(&sentence(input)), sentence(expected));
}

#[test]
fn existing_values_stay_unless_replaced() {
    let input =
        sentence("1 la X A=1|Lang=de|Z=2; 2 es X CSID=MIXED|CSPoint=e§s; 3 y X _; 4 5 X CSID=TR|Lang=tr");
    let (output, outcome) = job("").write_bytes(input.as_bytes());
    assert_eq!((output, outcome.kept), (input.replace("\t_\n", "\tLang=es\n").into_bytes(), true));
    let expected =
        sentence("1 la X A=1|Lang=es|Z=2; 2 es X CSID=ES|Lang=es; 3 y X Lang=es; 4 5 X CSID=OTHER");
    assert_eq!(job("").replacing().write(&input), expected);
}

#[test]
fn a_word_annotated_by_other_guidelines_gets_no_lang() {
    let own = "1 la DET Gender=Fem L; 2 es AUX _ L; 3 y X Gender=Fem L; 4 un X L; 5 en X L; 6 de X L; 7 a X L; 8 o X L";
    let input = format!("{own}; 9 dog NOUN Gender=Fem _; 10 big X Foreign=Yes _; 11 parkear VERB Mood=Sub _");
    let expected = format!(
        "{own}; 9 dog NOUN Gender=Fem CSID=EN; 10 big X Foreign=Yes Lang=en; \
         11 parkear VERB Mood=Sub CSID=MIXED|CSPoint=park§ear|Lang=es"
    );
    let mut job = job("dog big park§ear");
    let input = sentence(&input.replace(" L;", " _;"));
    let output = job.write(&input);
    assert_eq!(output, sentence(&expected.replace(" L;", " Lang=es;")));
    assert!(job.column(&output, "label").ends_with("dog/en big/en parkear/mixed"));
    job.options.default_language = Some("eng".into());
    let output = job.write(&input);
    assert!(output.contains("AUX\t_\t_\t_\t_\t_\tCSID=ES\n") && output.contains("Fem\t_\t_\t_\tLang=en\n"));
}

#[test]
fn a_treebank_of_two_languages_shows_what_each_permits() {
    let usual = sentence("1 la NOUN Gender=Fem _; 2 dog NOUN Number=Sing _").repeat(12);
    let input = usual + &sentence("1 dog NOUN Gender=Fem _");
    let output = Job::new("qaa_talk-ud-dev.conllu", "dog").write(&input);
    assert_eq!(["Lang=es", "Lang=en", "CSID=EN"].map(|mark| output.matches(mark).count()), [12, 12, 1]);
}

#[test]
fn replacing_leaves_a_lang_that_the_features_need() {
    let input =
        "1 la DET Case=Abl Lang=tr; 2 es X Case=Dat Lang=de; 3 y X Case=Dat Lang=es; 4 hm X Case=Dat Lang=de";
    assert_eq!(job("?hm").replacing().write(&sentence(input)), sentence(&input.replacen("=de", "=es", 1)));
}

#[test]
fn gold_that_marks_only_foreign_words_needs_its_language() {
    let input = sentence(
        "1 je X _; 2 veux X _; 3 un X _; 4 job X Lang=en; 5 ya X Foreign=Yes _; 6 da X Foreign=Yes OrigLang=ru; 7 ! X _",
    );
    let labelled = |name, language: Option<&str>| {
        let mut job = Job::new(name, "");
        (job.options.labelled, job.options.default_language) = (true, language.map(str::to_owned));
        job
    };
    let expected = "je/fr veux/fr un/fr job/en ya/foreign da/ru !/_";
    assert_eq!(labelled("a.conllu", Some("fr")).column(&input, "label"), expected);
    assert_eq!(labelled("fr_talk-ud-test.conllu", None).column(&input, "label"), expected);
    assert_eq!(labelled("a.conllu", Some("und")).column(&input, "label"), expected.replace("/fr", "/und"));
    for name in ["a.conllu", "my_corpus.conllu", "qaa_talk-ud-test.conllu"] {
        labelled(name, None).refuses(&input, &["3 of 6 words", "`default_language = es`"]);
    }
    assert_eq!(job("").column(&input, "label"), expected.replace("/fr", "/_"));
}

#[test]
fn a_malformed_sentence_is_reported_and_copied() {
    let good = sentence("1 la X _; 2 es X _");
    for (bad, saying) in [
        (sentence("1 si X _; 1 no X _"), "ID 1 is repeated"),
        (sentence("1 si X _; 3 no X _; 2 ya X _"), "ID 2 is repeated or out of order"),
        (sentence("1 si X _; 2 no X _; 1 ya X _"), "put an empty line"),
        (sentence("1 si X _; two no X _"), "an ID such as"),
        (sentence("1 si X _").replace("\n\n", "\n2\tno\n\n"), "this line has 2"),
    ] {
        let marked = good.replace("\t_\n", "\tLang=es\n");
        job("").refuses(&[&*good, &bad, &good].concat(), &["this sentence gets no labels", saying]);
        assert_eq!(job("").write(&[&*bad, &good, &bad].concat()), [&*bad, &marked, &bad].concat());
        assert_eq!(job("").write(&bad.repeat(1500)), bad.repeat(1500));
    }
}

#[test]
fn comments_are_metadata() {
    let expected =
        ["Yarın: sent_id = campus-1", "Yarın: speaker = A", "Ich: sent_id = campus-2", "Ich: speaker = B"];
    assert_eq!(job("").metadata(CONLLU), expected);
}

#[test]
fn a_long_document_is_cut_where_its_context_is() {
    let one = sentence("1 la X _; 2 es X _");
    let input =
        [&one.repeat(2500), "# newdoc id = b\n", &one.repeat(1024), "# newdoc\n", &one, "\n# end"].concat();
    let mut pieces = Vec::new();
    let add = |document: &Document<'_>| {
        let cut = Passage::text(document.text).first_cut();
        assert_eq!(cut, (!document.piece.last).then_some(document.text.len()));
        pieces.push(format!("{} {} {}", document.id, document.piece.first, document.piece.last));
    };
    job("").each(input.as_bytes(), add).unwrap();
    assert_eq!(pieces, ["1 true false", "1 false false", "1 false true", "b true true", "3 true true"]);
    assert_eq!(job("").write(&input), input.replace("\t_\n", "\tLang=es\n"));
}

#[test]
fn another_format_becomes_a_treebank_without_trees() {
    let input = "# columns = form upos\n# doc = a/b\n# speaker = A\nla\tDET\ndog\tn\n\n# sent_id = s2\n.\n";
    let output = Job::new("a.tokens", "dog").write_as(OutputFormat::Conllu, input.as_bytes()).0;
    let expected = "# newdoc id = a/b\n# speaker = A\n# sent_id = a_b-0\n# text = la dog\n\
                    1\tla\t_\tDET\t_\t_\t_\t_\t_\tLang=es\n2\tdog\t_\t_\tn\t_\t_\t_\t_\tLang=en\n\n\
                    # sent_id = s2\n# text = .\n1\t.\t_\t_\t_\t_\t_\t_\t_\t_\n\n";
    assert_eq!(String::from_utf8(output).unwrap(), expected);
}

#[test]
fn faults_have_a_line_and_a_remedy() {
    job("").refuses(&CONLLU.replace('\t', ";"), &["line 5", "tabs", "has 1"]);
    job("").refuses(&CONLLU.replace("\n\n", "\n"), &["line 15", "empty line"]);
    job("").refuses(&CONLLU.replace("4.1\t", "x\t"), &["line 20", "ID"]);
    job("").refuses(&sentence(&format!("1 {} X _", "a".repeat(2 << 20))), &["line 1", "1 MiB"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn our_attributes_are_all_that_changes(
        sentences in prop::collection::vec((
            select(&["", "\n", "# newdoc\n", "# text = Lang\n", " \t\n#\n"][..]),
            prop::collection::vec((
                select(&["la", "dog", "año", "hm", "parkear", ".", "_", "#"][..]),
                select(&["_", "SpaceAfter=No", "A=b|Gloss=x§y", "_\t\t"][..]),
                0..4,
            ), 1..6),
        ), 0..6),
        end in select(&["\n", "\r\n", "\r"][..]),
    ) {
        let (job, mut input, mut expected) = (job("dog ?hm park§ear"), String::new(), Vec::new());
        for (before, tokens) in sentences {
            let lines = tokens.iter().zip((1..).step_by(2)).map(|((form, misc, shape), id)| match shape {
                0 => format!("{id}-{} {form} _ {misc}; {id} a X {misc}; {} b X _", id + 1, id + 1),
                1 => format!("{id} {form} X {misc}; {id}.1 la X _"),
                _ => format!("{id} {form} X {misc}"),
            });
            input += &[before, &sentence(&lines.collect::<Vec<_>>().join("; "))].concat().replace('\n', end);
            expected.extend(tokens.iter().map(|(form, ..)| match *form {
                "la" | "año" => format!("{form}/es"),
                "dog" => "dog/en".into(),
                "parkear" => "parkear/mixed".into(),
                _ => format!("{form}/_"),
            }));
        }
        let output = job.write(&input);
        prop_assert_eq!(job.column(&output, "label"), expected.join(" "));
        let mut bare = output;
        for ours in ["CSID=MIXED|CSPoint=park§ear|Lang=es", "CSID=MIXED|Lang=es", "Lang=en", "Lang=es"] {
            bare = bare.replace(&format!("|{ours}"), "").replace(ours, "_");
        }
        prop_assert_eq!(bare, input);
    }
}
