//! The choice of languages, on the invented Bulgarian-German e-mails and on model-written sentences.
#![cfg(feature = "builtin")]

use std::sync::LazyLock;

use langseam_core::{Hints, Kind, Languages, Model, Note, Options, train};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const FRENCH: &str = "nous irons demain matin au marché avec les enfants pour acheter des légumes";

const SENTENCES: [(&str, &str); 8] = [
    ("en", "the children were playing in the garden when it suddenly started to rain"),
    ("fr", FRENCH),
    ("es", "mañana por la tarde vamos a visitar a mis abuelos que viven en el campo"),
    ("it", "domani mattina andiamo tutti insieme al mare con i nostri amici"),
    ("pl", "wczoraj wieczorem poszliśmy z przyjaciółmi do kina na nowy film"),
    ("fi", "huomenna menemme koko perheen kanssa mökille ja lämmitämme saunan"),
    ("sw", "kesho asubuhi tutakwenda sokoni kununua matunda na mboga"),
    ("uk", "завтра вранці ми поїдемо до бабусі, яка живе біля річки"),
];

/// The e-mails' sentences, each a line of words with their labels.
static MAIL: LazyLock<Vec<Vec<(&str, &str)>>> = LazyLock::new(|| {
    let gold = include_str!("../../../examples/emails.gold.tsv");
    let word = |row: &'static str| {
        row.split_once('\t').and_then(|(form, rest)| Some((form, rest.split('\t').next()?)))
    };
    gold.split("\n\n").map(|sentence| sentence.lines().filter_map(word).collect()).collect()
});

/// So many sentences from the `first` on.
fn mail(first: usize, sentences: usize) -> String {
    let line =
        |words: &Vec<(&str, &str)>| words.iter().map(|word| word.0).collect::<Vec<_>>().join(" ") + "\n";
    MAIL.iter().skip(first).take(sentences).map(line).collect()
}

fn told(codes: &[&str]) -> Options {
    Options {
        languages: Languages::Codes(codes.iter().map(|&code| code.into()).collect()),
        ..Options::default()
    }
}

fn labels(model: &Model, text: &str) -> Vec<String> {
    model.tagger().tag(text).tokens().filter_map(|token| Some(token.language?.to_string())).collect()
}

fn codes(model: &Model) -> Vec<&str> {
    let mut codes: Vec<_> = model.summary().classes.iter().map(|class| class.code.as_str()).collect();
    codes.sort_unstable();
    codes
}

/// The share of the words of `text` that two models label differently.
fn changed(one: &Model, other: &Model, text: &str) -> f32 {
    let (one, other) = (labels(one, text), labels(other, text));
    one.iter().zip(&other).filter(|(a, b)| a != b).count() as f32 / one.len() as f32
}

#[test]
fn both_languages_are_named_and_a_stray_sentence_keeps_its_own() {
    let text = format!("{}{FRENCH}\n{}", mail(0, 300), mail(300, 300));
    let french = |model: &Model| {
        let mut tagger = model.tagger();
        let spans = tagger.tag(&text).spans().filter(|span| span.language.code() == "fr");
        spans
            .map(|span| (text[span.start..span.end].trim(), span.language.index(), span.language.number()))
            .collect::<Vec<_>>()
    };
    assert!(french(&train([&text], &Options::default()).unwrap()).iter().any(|span| span.0 == FRENCH));

    let model = Model::from_bytes(&train([&mail(0, 600)], &Options::default()).unwrap().to_bytes()).unwrap();
    assert_eq!(codes(&model), ["bg", "de"]);
    assert_eq!(french(&model), [(FRENCH, None, model.codes().iter().position(|&code| code == "fr"))]);
    assert_eq!(labels(&model, "das Wort 사랑 ist schön"), ["de", "de", "ko", "de", "de"]);
}

#[test]
fn a_count_or_codes_admit_no_other_language() {
    for options in [told(&["bg", "de"]), Options { languages: Languages::Count(2), ..Options::default() }] {
        let model = train([&mail(0, 300)], &options).unwrap();
        assert_eq!(labels(&model, "das Wort 사랑 ist schön"), ["de", "de", "und", "de", "de"]);
        assert!(!labels(&model, FRENCH).contains(&"fr".into()));
    }
}

#[test]
fn a_count_is_met_or_its_lack_is_noted() {
    let bulgarian = MAIL.iter().filter(|words| words.iter().all(|word| word.1 != "de"));
    let lines: Vec<_> =
        bulgarian.map(|words| words.iter().map(|word| word.0).collect::<Vec<_>>().join(" ")).collect();
    for (sentences, count) in [(1, 2), (60, 2), (300, 2), (300, 3)] {
        let text = lines[..sentences].join("\n");
        let model =
            train([&text], &Options { languages: Languages::Count(count), ..Options::default() }).unwrap();
        let used = model.summary().classes.iter().filter(|class| class.share > 0.0).count();
        assert!(used == count || sentences == 1, "{sentences}: {:?}", model.summary());
        assert!(model.summary().notes.contains(&Note::Untrustworthy), "{sentences}: {:?}", model.summary());
    }
}

#[test]
fn capitalised_words_in_a_script_without_capitals_are_names() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = |letters: &str| -> String {
        (0..6).filter_map(|_| random.choice(letters.chars().collect::<Vec<_>>())).collect()
    };
    let mut line = || {
        format!(
            "{} B{} M{} {}\n",
            [(); 5].map(|()| word("אבגדהו")).join(" "),
            word("aeilnr"),
            word("aeilnr"),
            word("אבגדהו")
        )
    };
    let text: String = (0..200).map(|_| line()).collect();
    let mut tagger = train([&text], &Options { builtin: false, ..Options::default() }).unwrap().tagger();
    assert!(tagger.tag(&text).tokens().all(|token| (token.kind == Kind::Name) == token.text.is_ascii()));
}

#[test]
fn a_collection_is_as_right_as_its_sentences_alone() {
    let model = train(SENTENCES.map(|sentence| sentence.1), &Options::default()).unwrap();
    for (code, sentence) in SENTENCES {
        assert!(labels(&model, sentence).iter().all(|label| label == code), "{code}");
    }
    assert_eq!(model.summary().classes.len(), SENTENCES.len());
}

#[test]
fn a_collection_learns_its_large_languages() {
    let letters: Vec<_> = (0..30).map(|letter| mail(15 * letter, 15)).collect();
    let others = SENTENCES.iter().cycle().take(100).map(|sentence| sentence.1);
    let model = train(letters.iter().map(String::as_str).chain(others), &Options::default()).unwrap();
    for (code, sentence) in SENTENCES {
        assert!(labels(&model, sentence).iter().all(|label| label == code), "{code}");
    }
    let alone = train(&letters, &Options::default()).unwrap();
    assert!(letters.iter().map(|letter| changed(&model, &alone, letter)).sum::<f32>() / 30.0 < 0.02);
}

#[test]
fn listed_words_in_a_second_script_keep_their_language() {
    let spelt = ["zhe4", "ge4", "hen3", "hao3"];
    let line = |at: usize| {
        format!(
            "我们今天{}去学校 {} 看朋友\n{}",
            ["早上", "下午", "晚上"][at % 3],
            spelt[at % 4],
            mail(at, 1)
        )
    };
    let mut hints = Hints::default();
    spelt.into_iter().for_each(|word| hints.add_word("zh", word, None));
    let model =
        train([&(0..100).map(line).collect::<String>()], &Options { hints, ..told(&["zh", "bg", "de"]) })
            .unwrap();
    assert!(
        spelt
            .iter()
            .all(|word| labels(&model, &format!("我们 {word} 看朋友")).iter().all(|label| label == "zh"))
    );
}

#[test]
fn a_hint_that_the_text_overrules_is_reported() {
    let mut hints = Hints::default();
    ["und", "nicht", "ich", "mnogo"].into_iter().for_each(|word| hints.add_word("de", word, None));
    let model = train([&mail(0, 600)], &Options { hints, ..Options::default() }).unwrap();
    let is_reported = model.summary().notes.contains(&Note::Overruled("de".into(), vec!["mnogo".into()]));
    assert!(is_reported != (labels(&model, "towa e mnogo hubawo")[2] == "de"));
}

#[test]
fn a_log_is_one_language() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut line = || {
        let name: String = (0..random.usize(3..7)).map(|_| random.lowercase()).collect();
        let action =
            random.choice(["started", "stopped", "failed to load", "is waiting for", "removed"]).unwrap();
        format!(
            "12:{:02} {} {action} lib{name}{} x86-64\n",
            random.u8(..60),
            random.choice(["info", "warning", "error"]).unwrap(),
            random.u8(..4)
        )
    };
    let model = train([&(0..1500).map(|_| line()).collect::<String>()], &Options::default()).unwrap();
    assert_eq!(model.summary().classes.len(), 1, "{:?}", model.summary());
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_absent_candidate_or_another_order_changes_almost_no_label(
        (first, sentences) in (0..400_usize, prop::sample::select(vec![10, 40, 200])),
        absent in prop::sample::select(vec!["fi", "zh", "hu", "ko", "sw", "pl", "el", "it"]),
    ) {
        let text = mail(first, sentences);
        let learn = |codes: &[&str]| train([&text], &told(codes)).unwrap();
        let plain = learn(&["bg", "de"]);
        prop_assert_eq!(changed(&plain, &learn(&["de", "bg"]), &text), 0.0);
        prop_assert!(changed(&plain, &learn(&["de", absent, "bg"]), &text) < 0.01);
    }

    #[test]
    fn five_stray_tokens_change_almost_no_label(
        (first, sentences) in (0..400_usize, prop::sample::select(vec![40, 200])),
        strays in prop::collection::vec("[α-ω]{1,6}|[一-龥]{1,2}|[a-z]{4,8}|[א-ת]{2,5}", 5),
        codes: bool,
    ) {
        let (text, options) = (mail(first, sentences), if codes { told(&["bg", "de"]) } else { Options::default() });
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        strays.iter().enumerate().for_each(|(at, stray)| lines[7 * at] += &format!(" {stray}"));
        let [plain, strayed] = [&text, &lines.join("\n")].map(|text| train([text], &options).unwrap());
        prop_assert!(changed(&plain, &strayed, &text) < 0.015);
    }
}
