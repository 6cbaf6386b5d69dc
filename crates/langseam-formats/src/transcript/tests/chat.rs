use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{CHAT, Job, seeded, without};

const COMMENT: &str = "@Comment:\tThe languages were marked by a program, langseam, and may be wrong.\n";

fn transcript(languages: &str, utterances: &[&str]) -> String {
    let lines: String = utterances.iter().map(|words| format!("*CHI:\t{words}\n")).collect();
    format!("@UTF8\n@Begin\n@Languages:\t{languages}\n{lines}@End\n")
}

fn job(words: &str) -> Job {
    Job::new("a.cha", words)
}

fn labels(languages: &str, utterance: &str) -> String {
    job("").column(&transcript(languages, &[utterance]), "label")
}

#[track_caller]
fn marks(job: &Job, utterance: &str, expected: &str) {
    let output = job.write(&transcript("spa, eng", &[utterance]));
    assert_eq!(output.split_once("*CHI:\t").unwrap().1, format!("{expected}\n@End\n"));
}

#[test]
fn only_words_and_punctuation_are_tokens() {
    let utterance = "+< &-um &+sh &=laughs &*MOT:yes (be)cause, ice+cream (.) (1.5) <xxx 0is> [/] goed [: went] \
                     [= a b] n:o^w ⌈2°hi°⌉2 ↫b-b↫boy↗ “la@si” perro$n ok+... \u{15}1_2\u{15} [+ bch]";
    let expected = "because/_ ,/_ ice-cream/_ goed/_ now/_ hi/_ boy/_ la/_ perro/_ ok/_ +.../_";
    assert_eq!(labels("eng", utterance), expected);
}

#[test]
fn a_run_of_signs_is_read_in_one_step() {
    assert_eq!(labels("eng", &["a ", &"/.".repeat(400_000)].concat()), "a/_");
}

#[test]
fn marks_are_gold() {
    for (utterance, expected) in [
        (
            "la dog@s oui@s:fra a@s:eng+spa b@s:eng&spa .",
            "la/spa dog/eng oui/fra a/mixed b/ambiguous ./other",
        ),
        ("+< [- eng] the perro@s$n la@si b@sl", "the/eng perro/spa la/_ b/_"),
        ("[- fra] oui quoi@s", "oui/fra quoi/foreign"),
        ("un <big oui@s:fra> [@s] dog [@s:eng] y", "un/spa big/eng oui/fra dog/eng y/spa"),
        ("[- eng] +< the", "the/eng"),
        ("la &-um@s", "la/spa"),
        ("la la@si [= dog@s] .", "la/_ la/_ ./_"),
    ] {
        assert_eq!(labels("spa, eng", utterance), expected);
    }
}

#[test]
fn tags_follow_the_words_that_mor_analyses() {
    let tags = |tiers| job("").column(&transcript("eng", &[tiers]), "upos");
    let tiers = "<I go> [//] &-uh wanna [: want to] , xxx it's [e] undo Ann's .\n\
                 %mor:\tv|want inf|to cm|cm un#v|do\n\tn:prop|Ann~cop|be .";
    assert_eq!(tags(tiers), "I/_ go/_ wanna/v ,/_ it's/_ undo/v Ann's/n:prop ./_");
    assert_eq!(tags("one two .\n%mor:\tnum|one ."), "one/_ two/_ ./_");
    assert_eq!(labels("spa, eng", "Ann@s va\n%mor:\tpropn|Ann verb|ir"), "Ann/name va/spa");
}

#[test]
fn speakers_and_the_date_are_metadata() {
    let found = job("").metadata(CHAT);
    assert_eq!(found[..3], ["quieres: date = 2021-05-03", "quieres: speaker = MOT", "I: speaker = CHI"]);
}

#[test]
fn each_kind_of_label_has_its_mark() {
    let job = job("the dog because ice-cream doggy park§ear *oui ?hm");
    marks(&job, "la dog es grande .", "la dog@s:eng es grande .");
    marks(&job, "la dog.", "la dog@s:eng.");
    marks(&job, "+< +\" dog !", "+< +\" [- eng] dog !");
    marks(&job, "&-um <the dog> [/] perro$n .", "[- eng] &-um <the dog> [/] perro@s:spa$n .");
    marks(&job, "y\n\t(be)cause, la ice+cream es", "y\n\t(be)cause@s:eng, la ice+cream@s:eng es");
    marks(&job, "la doggy@c dog [: the dog] .", "la doggy@c dog@s:eng [: the@s:eng dog@s:eng] .");
    marks(&job, "a parkear", "a parkear@s:eng+spa");
    marks(&job, "oui parkear", "[- fra] oui parkear@s:eng+spa");
    marks(&job, "hm hm dog", "[- eng] hm@s:und hm@s:und dog");
}

#[test]
fn the_header_declares_what_is_used() {
    let job = job("dog *oui ?hm");
    let header = |input: &str| job.write(input).split('*').next().unwrap().replace(COMMENT, "");
    let start = "@UTF8\n@Begin\n@Languages:\t";
    assert_eq!(
        header(&transcript("eng,\n\tdeu ", &["la", "hm"])),
        format!("{start}eng,\n\tdeu, spa, und \n")
    );
    assert_eq!(header(&transcript("en", &["dog oui dog"])), format!("{start}en, fra\n"));
    assert_eq!(header("@UTF8\n@Begin\n*CHI:\tla dog dog"), format!("{start}eng, spa\n"));
    let unknown = transcript("spa", &["hm ."]);
    assert_eq!(job.write(&unknown), unknown);
}

#[test]
fn a_marked_transcript_is_changed_only_when_told() {
    let input = transcript("spa, eng", &["la dog .", "un perro@s ."]);
    let (output, outcome) = job("dog").write_bytes(input.as_bytes());
    assert_eq!((output, outcome.kept), (input.into_bytes(), true));
    let job = job("dog").replacing();
    marks(&job, "[- eng] la@s &-um@s es@s:spa$n [: es@s] dog .", "la &-um es$n [: es] dog@s:eng .");
    marks(&job, "<la es> [@s] <la es> [@s:eng] [/] y [@s] .", "la es <la es> [/] y .");
    marks(&job, "[- eng] +< no<la>[@s]es\n [@s], y", "+< no la es\n , y");
}

#[test]
fn marks_on_what_gets_no_label_outlive_replacing() {
    let job = job("dog big").replacing();
    marks(&job, "un dog@s [: doggy@s] &-um@s:eng es .", "un dog@s:eng [: doggy@s:eng] &-um@s:eng es .");
    marks(&job, "un tet@s:eng [: tête@s:fra] 0is@s es .", "un tet [: tête@s:fra] 0is@s:eng es .");
    marks(&job, "[- eng] la es &-eh@s .", "la es &-eh .");
    marks(&job, "&-eh@s:spa big dog .", "[- eng] &-eh@s:spa big dog .");
    marks(&job, "la <&-um &=laughs> [@s:eng] b@l@s:fra .", "la &-um@s:eng &=laughs b@l .");
    assert!(job.write(&transcript("spa, eng", &["la .", "[- eng] &-um ."])).contains("[- eng] &-um ."));
    assert!(job.write(&transcript("spa, eng", &["la .", "<&-um> [@s] ."])).contains("[- eng] &-um ."));
}

#[test]
fn a_word_that_is_valid_in_only_some_languages_keeps_its_own() {
    let job = job("the dog mao1 ha#").replacing();
    for (languages, utterance, expected) in [
        ("zho, eng", "the dog mao1 .", "[- eng] the dog mao1@s:zho ."),
        ("zho, eng", "the dog &+ma1 &=sings:b2 .", "[- eng] the dog &+ma1@s:zho &=sings:b2 ."),
        ("zho, eng", "the dog [: gou3] .", "[- eng] the dog [: gou3@s:zho] ."),
        ("zho, eng", "the dog wang1@o .", "the@s:eng dog@s:eng wang1@o ."),
        ("eng, tha", "the dog maa4@c [@s:tha] .", "[- tha] the@s:eng dog@s:eng maa4@c ."),
        ("ara, eng", "the ha# dog .", "[- eng] the ha#@s:ara dog ."),
        ("ara, eng", "the ⌈2dog⌉2 .", "[- eng] the ⌈2dog⌉2 ."),
        ("ara, yue", "the l#@c a1@f [@s] .", "the l#@c a1@f [@s] ."),
    ] {
        let output = job.write(&transcript(languages, &[utterance]));
        assert!(output.contains(&format!("*CHI:\t{expected}\n")), "{output}");
    }
}

#[test]
fn a_long_transcript_comes_in_pieces_and_is_written_whole() {
    let mut utterances = vec!["la casa es un dog grande ."; 9000];
    utterances.push("oui .");
    let (input, job) = (transcript("spa, eng", &utterances), job("dog *oui"));
    let mut pieces = Vec::new();
    job.each(input.as_bytes(), |document| pieces.push((document.text.lines().count(), document.piece)))
        .unwrap();
    let (last, others) = pieces.split_last().unwrap();
    assert!(others.len() > 2 && others[0].1.first && last.1.last && !last.1.first);
    assert!(others.iter().all(|(lines, piece)| *lines == 1024 && !piece.last));
    let expected = input.replace("dog", "dog@s:eng").replace("oui", "[- fra] oui");
    assert!(job.write(&input) == expected.replacen("eng\n", &format!("eng, fra\n{COMMENT}"), 1));
    // A mark in the last piece makes the first gold, and keeps the file as it is.
    let marked = input.replace("oui", "oui@s:fra y");
    assert!(job.column(&marked, "label").starts_with("la/spa") && job.write(&marked) == marked);
}

#[test]
fn faults_have_a_line_and_a_remedy() {
    let deep = "<".repeat(129);
    for (utterance, saying) in [
        ("ok\n\tgoed [: went .", ["line 5", "add its `]`"]),
        ("ok \u{15}1_2", ["line 4", "bullet"]),
        ("ok\nloose words", ["line 5", "tab"]),
        ("ok\n*MOT hello", ["line 5", "colon"]),
        ("ok\n@End\n@Begin", ["line 6", "file of its own"]),
        (&deep, ["line 4", "128 deep"]),
        (&"a ".repeat(600_000), ["line 4", "1 MiB"]),
    ] {
        job("").refuses(&transcript("eng", &[utterance]), &saying);
    }
}

const PARTS: [&str; 20] = [
    "la",
    "año",
    "dog",
    "oui",
    "hm",
    "parkear",
    "(be)cause",
    "ice+cream",
    "dog$n",
    "b@l",
    "&-um",
    "xxx",
    ",",
    "<la dog> [/]",
    "dog [: la dog]",
    "(.)",
    "\u{15}1_2\u{15}",
    "\n\tdog",
    "°la°",
    "0 [=! dog]",
];

fn utterances() -> impl Strategy<Value = Vec<String>> {
    let (starts, ends) =
        (select(&["", "+< ", "+, "][..]), select(&[" .", "?", " +...", "", " !\n%com:\tla"][..]));
    let parts = (starts, prop::collection::vec(select(&PARTS[..]), 0..8), ends);
    prop::collection::vec(parts.prop_map(|(start, parts, end)| [start, &parts.join(" "), end].concat()), 0..8)
}

fn labelling() -> impl Strategy<Value = Job> {
    subsequence(&["dog", "*oui", "?hm", "park§ear", "because", "ice-cream", "b"][..], 0..=7)
        .prop_map(|words| job(&words.join(" ")))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn replacing_the_marks_of_any_utterance_keeps_its_tokens(
        parts in prop::collection::vec(select(&[
            "la", "dog", "ma1", "ha#", "b@l", "&-um", "&+a1@f", "0is", "dog@s", "la@s:yue+eng", "[- eng]", "[@s]",
            "[@s:a b]", "[: dog]", "[: a1@s ,]", "[:: la]", "[:]", "[/]", "<", ">", "+<", ".",
        ][..]), 0..12),
    ) {
        let (input, job) = (transcript("yue, eng", &["la .", &parts.join(" ")]), job("dog ?ma1").replacing());
        prop_assert_eq!(job.column(&job.write(&input), "upos"), job.column(&input, "upos"));
    }

    #[test]
    fn our_marks_are_all_that_changes(utterances in utterances(), job in labelling(), other in labelling()) {
        let input = transcript("spa, eng, fra, und", &utterances.iter().map(String::as_str).collect::<Vec<_>>());
        let output = job.write(&input);
        let mut bare = without(&output.replacen(COMMENT, "", 1), "[- ", "] ");
        for code in ["eng+spa", "spa", "eng", "fra", "und"] {
            bare = bare.replace(&format!("@s:{code}"), "");
        }
        prop_assert_eq!(&bare, &input);
        if output != input {
            prop_assert_eq!(&job.clone().replacing().write(&other.write(&input)), &output);
        }
        for (form, label) in job.column(&output, "label").split(' ').filter_map(|token| token.split_once('/')) {
            let token = job.token(form, 0, form.len());
            let code = token.language.map(|language| ["spa", "eng", "fra", "und"][language.index().unwrap_or(3)]);
            let expected = if token.split.is_some() { "mixed" } else { code.unwrap_or("other") };
            let has_marks = output.contains("@s:") || output.contains("[- ");
            prop_assert_eq!(label, if has_marks && form != "b" { expected } else { "_" });
        }
    }
}
