use proptest::prelude::*;

use super::{Job, seeded};

/// A TextGrid as Praat saves it, with an interval for each second.
fn long(tiers: &[(&str, &[&str])]) -> String {
    let mut text = format!(
        "File type = \"ooTextFile\"\nObject class = \"TextGrid\"\n\nxmin = 0 \nxmax = 9 \ntiers? <exists> \n\
         size = {} \nitem []: \n",
        tiers.len()
    );
    for (number, (name, values)) in (1..).zip(tiers) {
        text +=
            &format!("    item [{number}]:\n        class = \"IntervalTier\" \n        name = \"{name}\" \n");
        text +=
            &format!("        xmin = 0 \n        xmax = 9 \n        intervals: size = {} \n", values.len());
        for (end, value) in (1..).zip(*values) {
            text += &format!("        intervals [{end}]:\n            xmin = {} \n", end - 1);
            text += &format!(
                "            xmax = {end} \n            text = \"{}\" \n",
                value.replace('"', "\"\"")
            );
        }
    }
    text
}

/// The same in the short form.
fn short(long: &str) -> String {
    let (start, rest) = long.split_once("\n\n").unwrap();
    let values = rest.lines().filter_map(|line| line.split_once("= ").or(line.split_once("? ")));
    values.fold(format!("{start}\n\n"), |text, (_, value)| text + value.trim_end() + "\n")
}

const ANA: (&str, &[&str]) = ("Ana", &["quiero \"sweet\" papas [laughs]", "", "dos"]);
const IVO: (&str, &[&str]) = ("Ivo", &["", "I know.", ""]);

#[test]
fn intervals_come_in_the_order_of_time_with_their_speakers() {
    let job = Job::new("-", "");
    for input in [long(&[ANA, IVO]), short(&long(&[ANA, IVO])).replacen("\n2\n", "\n2 ! \"tiers\" 3\n", 1)] {
        assert_eq!(job.column(&input, "label").replace("/_", ""), "quiero \" sweet \" papas I know . dos");
        assert_eq!(
            job.metadata(&input)[3..6],
            ["I: speaker = Ivo", "I: start_time = 1.000", "I: end_time = 2.000"]
        );
    }
}

#[test]
fn a_language_tier_is_added_in_the_file_s_own_form_and_encoding() {
    let job = Job::new("a.TextGrid", "sweet I know");
    let added = [("Ana-languages", &["es en es", "", "es"][..]), ("Ivo-languages", &["", "en", ""])];
    let (input, output) = (long(&[ANA, IVO]), long(&[ANA, IVO, added[0], added[1]]));
    assert_eq!(job.write(&input), output);
    assert_eq!(job.write(&short(&input)), short(&output));
    let utf16 = |text: &str| -> Vec<_> {
        ["\u{feff}", &text.replace('\n', "\r\n")].concat().encode_utf16().flat_map(u16::to_be_bytes).collect()
    };
    assert_eq!(job.write_bytes(&utf16(&input)).0, utf16(&output));
    assert_eq!(job.column(&output, "label"), "quiero/es \"/_ sweet/en \"/_ papas/es I/en know/en ./_ dos/es");

    let corrected = output.replace("es en es", "en");
    let (kept, outcome) = job.write_bytes(corrected.as_bytes());
    assert!(outcome.kept && kept == corrected.as_bytes());
    assert_eq!(job.replacing().write(&corrected), output);
}

#[test]
fn an_aligner_s_words_are_read_without_its_phones_and_silences() {
    let input =
        long(&[("Ana - words", &["ya", "voy", "sil", "ok"]), ("Ana - phones", &["j", "a", "b", "o"])]);
    let job = Job::new("a.TextGrid", "");
    job.each(input.as_bytes(), |document| assert_eq!(document.text, "ya voy\nok")).unwrap();
    assert_eq!(job.metadata(&input)[0], "ya: speaker = Ana");
    let both = long(&[("words", &["ya", "voy"]), ("utterance", &["Ya voy"]), ("language", &["es"])]);
    assert_eq!(job.column(&both, "label"), "Ya/es voy/es");
}

#[test]
fn tiers_with_the_same_boundaries_must_be_chosen_between() {
    let input = long(&[("Quechua", &["ari", "mana", "ari"]), ("English", &["yes", "no", "yes"])]);
    let mut job = Job::new("a.TextGrid", "");
    job.refuses(&input, &["not clear", "`Quechua`, `English`"]);
    job.options.tiers = vec!["quechua".into()];
    assert_eq!(job.column(&input, "label"), "ari/_ mana/_ ari/_");
    job.options.tiers = vec!["Aymara".into()];
    job.refuses(&input, &["no interval tier is called `Aymara`"]);
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    let (job, input) = (Job::new("a.TextGrid", ""), long(&[ANA]));
    job.refuses(&input[..input.len() - 4], &["it ends where a text in quotes"]);
    job.refuses(&input.replace("xmax = 1 ", "xmax = 1,5 "), &["line 17", "a time such as"]);
    job.refuses(&input.replace("size = 3", "size = 2"), &["more tiers or intervals"]);
    job.refuses(&input.replace("size = 3", "size = 99999999999"), &["it ends"]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_written_back_gives_each_word_its_label(values in prop::collection::vec("(si|yes|[ \n\"!=]){0,9}", 0..9)) {
        let input = long(&[("A", &values.iter().map(String::as_str).collect::<Vec<_>>())]);
        let job = Job::new("a.TextGrid", "yes");
        let (before, after) = (job.column(&input, "label"), job.column(&job.write(&input), "label"));
        prop_assert_eq!(after.replace("/es", "/_").replace("/en", "/_"), before);
        for token in after.split(' ').filter(|token| token.starts_with(char::is_alphabetic)) {
            prop_assert_eq!(token.ends_with("/en"), token.starts_with("yes/"));
            prop_assert!(!token.ends_with('_'));
        }
    }
}
