//! The profiles alone, through the model that learns nothing. The sentences are model-written.

use proptest::prelude::*;

use crate::{Languages, Model, Options};

const GERMAN: &str = "wir fahren am Sonntag mit den Kindern an den See";
const FRENCH: &str = "nous irons demain matin au marché avec les enfants";
const MIXED: [&str; 4] = [
    "I told my brother que no podemos salir esta noche because it is raining",
    "Мы вчера долго гуляли по городу and then we went home",
    "ich habe keine Zeit dafür ama yarın sana yardım edebilirim",
    "今天晚上我们一起吃饭 if you are free",
];

fn options(told: &str) -> Options {
    let codes = told.split(',').map(String::from).collect();
    Options {
        languages: if told.is_empty() { Languages::Auto } else { Languages::Codes(codes) },
        ..Options::default()
    }
}

fn labels_under(options: &Options, text: &str) -> Vec<String> {
    let mut tagger = Model::builtin(options).unwrap().tagger();
    tagger.tag(text).tokens().filter_map(|token| Some(token.language?.to_string())).collect()
}

/// The languages of the runs of words.
fn runs(told: &str, text: &str) -> String {
    let mut labels = labels_under(&options(told), text);
    labels.dedup();
    labels.join(" ")
}

#[test]
fn a_sentence_takes_the_languages_that_it_needs() {
    for (text, expected) in MIXED.into_iter().zip(["en es en", "ru en", "de tr", "zh en"]) {
        assert_eq!(runs("", text), expected, "{text}");
    }
    assert_eq!(
        runs("", "Angela Whitfield rencontrera Siddharth Krishnamurthy à Nairobi avant la fin du mois"),
        "fr"
    );
}

#[test]
fn rare_languages_and_romanised_ones_are_named() {
    for (text, expected) in [
        ("Ol pikinini i go long skul na ol i lainim planti samting", "tpi"),
        ("Il-ġurnata t-tajba, illum se mmorru l-baħar mat-tfal", "mt"),
        ("hum log kal subah gaon ja rahe hain", "hi"),
        ("privet kak u tebya dela segodnya vecherom", "ru"),
        ("ಕನ್ನಡ", "kn"),
        ("ქართული", "ka"),
    ] {
        assert_eq!(runs("", text), expected, "{text}");
    }
}

#[test]
fn chinese_japanese_and_korean_are_told_apart() {
    assert_eq!(runs("", "他们说这个很简单。でも私にはとても難しいです。정말 어려워요"), "zh ja ko");
    assert_eq!(runs("zh-Hant,zh-Hans", "我们学习汉语已经两年了。"), "zh-Hans");
    assert_eq!(runs("zh-Hant,zh-Hans", "我們學習漢語已經兩年了。"), "zh-Hant");
}

#[test]
fn presentation_forms_and_vowel_marks_change_nothing() {
    for (written, plain) in
        [("Ｓｅｅ", "see"), ("ｶﾞｲﾄﾞ", "ガイド"), ("مَدْرَسَة", "مدرسة"), ("שָׁלוֹם", "שלום"), ("ﻻ", "لا")]
    {
        assert_eq!(crate::keys(written)[0].0, plain);
    }
}

#[test]
fn an_absent_code_takes_no_word_and_another_script_takes_no_code() {
    assert_eq!(runs("zh,en", "明天会下雨吗"), "zh");
    assert_eq!(runs("ru,pl", "jutro rano pojedziemy do babci na wieś"), "pl");
    assert_eq!(runs("de,fr", &format!("{GERMAN} θάλασσα {FRENCH}")), "de und fr");
    assert_eq!(runs("en,ru", "αύριο το πρωί θα πάμε όλοι μαζί στη θάλασσα"), "und");
}

#[test]
fn a_script_subtag_limits_its_label_and_tags_are_echoed() {
    let (native, romanised) = ("हम कल सुबह गाँव जा रहे हैं", "hum kal subah gaon ja rahe hain");
    assert_eq!(runs("hi-Latn,hi-Deva", &format!("{native}\n{romanised}")), "hi-Deva hi-Latn");
    assert_eq!(runs("hi-Latn,en", native), "und");
    assert_eq!(runs("pt-BR,SPA", "amanhã nós vamos à praia com as crianças"), "pt-BR");
}

#[test]
fn a_told_code_without_a_profile_takes_what_no_other_explains() {
    assert_eq!(
        runs("qaa,en", "ngurrakurlu yanurna kuyukurlangu pirrarni and then we all went home"),
        "qaa en"
    );
}

#[test]
fn an_excluded_language_is_never_given() {
    let labels = labels_under(
        &Options { exclude: vec!["fra".into()], ..Options::default() },
        &format!("{FRENCH}\n{GERMAN}"),
    );
    assert!(!labels.contains(&"fr".into()));
    assert_eq!(labels.last().unwrap(), "de");
}

#[test]
fn a_doubtful_answer_has_a_low_confidence() {
    let mut tagger = Model::builtin(&Options::default()).unwrap().tagger();
    let mut confidence = |text| tagger.tag(text).tokens().next().unwrap().confidence;
    assert!(confidence("de") < 0.7);
    assert!(confidence(FRENCH) > 0.9);
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn absent_candidates_and_the_order_of_codes_change_no_label(
        text in prop::sample::select(&MIXED[..]),
        codes in Just(vec!["en", "es", "ru", "de", "tr", "zh"]).prop_shuffle(),
        absent in prop::sample::subsequence(vec!["fi", "hu", "ko", "sw", "vi", "el", "th", "eu", "he"], 0..4),
    ) {
        let told = [codes, absent].concat().join(",");
        prop_assert_eq!(labels_under(&options(&told), text), labels_under(&options("de,en,es,ru,tr,zh"), text));
    }

    #[test]
    fn any_text_gets_probabilities(text in "([a-zA-Zéа-я]{1,9} |[中文のሰلπ한]{1,3}[ .\n]|haha ){0,30}", told in "|en|qaa,ru|zh-Hant,ko") {
        let mut tagger = Model::builtin(&options(&told)).unwrap().tagger();
        prop_assert!(tagger.tag(&text).tokens().all(|token| (0.0..=1.0).contains(&token.confidence)));
    }
}
