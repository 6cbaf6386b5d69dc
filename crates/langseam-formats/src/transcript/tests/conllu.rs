use langseam_core::Passage;
use proptest::prelude::*;
use proptest::sample::select;

use super::{CONLLU, Job, seeded};
use crate::{Document, OutputFormat};

fn job(words: &str) -> Job {
    Job::new("a.conllu", words)
}

/// A sentence from lines of ID, FORM, UPOS and MISC, with spaces between the cells and `;` between the lines.
fn sentence(lines: &str) -> String {
    let line = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [id, form, upos, misc] => format!("{id}\t{form}\t_\t{upos}\t_\t_\t_\t_\t_\t{misc}\n"),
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
                    4-5 parkear _ CSID=MIXED|CSPoint=park§ear|Lang=en; 4 park X CSID=MIXED|Lang=en; \
                    5 ear X CSID=MIXED|Lang=en; 5.1 la X _; 6 . X _";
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
        for ours in ["CSID=MIXED|CSPoint=park§ear|Lang=en", "CSID=MIXED|Lang=en", "Lang=en", "Lang=es"] {
            bare = bare.replace(&format!("|{ours}"), "").replace(ours, "_");
        }
        prop_assert_eq!(bare, input);
    }
}
