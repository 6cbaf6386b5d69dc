use proptest::prelude::*;
use serde::de::value::{Error, SeqDeserializer};

use super::recognise::recognise_among;
use super::*;
use crate::text::{self, Case, Role};

const GERMAN: &str = "Ich weiß noch nicht, ob wir morgen zu deiner Schwester fahren können, weil das Auto seit \
    gestern in der Werkstatt steht und der Zug am Sonntag nur alle zwei Stunden fährt";
const DUTCH: &str = "Ik heb vandaag geen tijd om naar de winkel te gaan, want mijn moeder komt op bezoek en het huis \
    is nog niet schoon, maar morgen wil ik wel met je mee als het niet regent";
const FRISIAN: &str = "Ik ha hjoed gjin tiid om nei de winkel te gean, want ús mem komt op besite en it hûs is noch \
    net skjin, mar moarn wol ik wol mei dy mei as it net reint en dan kinne wy tegearre nei it doarp fytse";
const INDONESIAN: &str = "Aku belum bisa datang ke rumah kamu hari ini karena masih banyak pekerjaan di kantor, \
    tapi besok pagi kita bisa makan bersama di warung yang dekat pasar itu";
const JAVANESE: &str = "Aku durung iso teko nang omahmu dino iki mergo isih akeh gawean nang kantor, nanging sesuk \
    esuk awake dhewe iso mangan bareng nang warung sing cedhak pasar kuwi";
const ROMANISED_BULGARIAN: &str = "Dnes nqma da moga da doida pri teb zashtoto imam mnogo rabota, no utre shte se \
    vidim sled obqd i shte otidem zaedno na razhodka v parka ako vremeto e hubavo";
const ROMANISED_HINDI: &str = "Main aaj tumhare ghar nahi aa sakta kyunki mujhe bahut kaam hai lekin kal subah hum \
    saath mein khana khayenge aur phir bazaar chalenge";
const SPANISH: &str =
    "No sé si vamos a poder ir mañana a casa de tu hermana porque el coche sigue en el taller";
const PORTUGUESE: &str =
    "Não sei se vamos poder ir amanhã à casa da tua irmã porque o carro ainda está na oficina";

fn language(code: &str) -> BuiltinLanguage {
    BuiltinLanguage::find(code).unwrap()
}

fn keys(sentence: &str) -> Vec<(String, Case)> {
    let mut keys = Vec::new();
    for chunk in sentence.split_whitespace() {
        text::split(chunk, |range, role| {
            if role == Role::Word {
                let mut key = String::new();
                let case = text::key(&chunk[range], &mut key);
                keys.push((key, case));
            }
        });
    }
    keys
}

fn presence(sentence: &str) -> Presence {
    let keys = keys(sentence);
    present(&[keys.iter().map(|(key, case)| (key.as_str(), *case)).collect::<Vec<_>>()])
}

fn named(sentence: &str) -> String {
    let found = presence(sentence).languages;
    let mut codes: Vec<_> =
        found.iter().filter(|found| found.strong).map(|found| found.language.code).collect();
    codes.sort_unstable();
    codes.join(" ")
}

fn name_without(absent: &str, sentence: &str) -> Option<&'static str> {
    let keys = keys(sentence);
    let words: Vec<_> = keys.iter().map(|(key, _)| (key.as_str(), 1.0)).collect();
    let languages: Vec<_> = BuiltinLanguage::all().filter(|language| language.code != absent).collect();
    recognise_among(&languages, &words).filter(|found| found.strong).map(|found| found.closest.code)
}

/// Letters ` ab`, the joint `-`, and the n-grams `a `, ` a`, `ab` and ` ab`, written by the documented format.
fn tiny() -> Vec<u8> {
    let mut bytes = vec![1, 1, 1, 0, 3, 0, 6, 0, 4, 0];
    bytes.extend(b"Latn");
    bytes.extend("- ab".chars().flat_map(|symbol| u32::from(symbol).to_le_bytes()));
    bytes.extend([0_u16, 1, 2, 3, 3, 3, 4].iter().flat_map(|start| start.to_le_bytes()));
    bytes.extend([1, 0, 1, 0]);
    bytes.extend([-24_i8, 72, 64, 56, 1, 2, 4, -8].map(i8::cast_unsigned));
    bytes
}

#[test]
fn the_format_scores_as_worked_by_hand() {
    let profile = Profile::from_bytes(&tiny()).unwrap();
    for (key, steps) in [
        ("a", (-16 + 2) + (-8 + 1)),
        ("ab", (-16 + 2) + (-24 + 4 - 8) - 8),
        ("bab", -24 - 16 + (-24 + 4) - 8),
        ("a-a", 2 * ((-16 + 2) + (-8 + 1)) - 24),
        ("axb", (-16 + 2) - 176 - 24 - 8),
    ] {
        assert_eq!(profile.table().log_probability(key), steps as f32 / 8.0, "{key}");
    }
    assert!(profile.covers(Script::LATIN) && !profile.covers(text::script("да")));
}

#[test]
fn the_profiles_are_sound_and_within_their_budget() {
    assert_eq!(BuiltinLanguage::all().count(), 75);
    assert!(
        BuiltinLanguage::all().map(|language| language.profile().bytes().len()).sum::<usize>() <= 6_000_000
    );
    for language in BuiltinLanguage::all() {
        let loaded = Profile::from_bytes(language.profile().bytes()).unwrap();
        assert!(language.scripts.iter().all(|tag| loaded.covers(Script(tag.as_bytes().try_into().unwrap()))));
    }
}

#[test]
fn short_words_take_the_share_that_they_have_in_english() {
    let english = language("en").profile();
    let mut words = vec![String::new()];
    let mut total = 0.0;
    for _ in 0..3 {
        words =
            words.iter().flat_map(|word| ('a'..='z').map(move |letter| format!("{word}{letter}"))).collect();
        total += words.iter().map(|word| english.table().log_probability(word).exp()).sum::<f32>();
    }
    assert!((0.35..0.5).contains(&total), "{total}");
    assert!((0.03..0.07).contains(&english.table().log_probability("the").exp()));
}

#[test]
fn codes_of_every_kind_find_their_profile() {
    for (codes, expected) in [
        ("de DE deu Ger", "de"),
        ("no nor nb nob", "nb"),
        ("nn nno", "nn"),
        ("ms may zsm", "ms"),
        ("zh chi cmn", "zh"),
        ("tl fil", "tl"),
        ("hbs sh sr", "sr"),
    ] {
        assert!(codes.split(' ').all(|code| language(code).code == expected), "{codes}");
    }
    for code in ["fy", "jv", "arq", "yue", "und", "", "d", "al", "alb=", "é"] {
        assert!(BuiltinLanguage::find(code).is_none(), "{code}");
    }
}

#[test]
fn a_class_is_named_only_for_its_own_language() {
    for (code, sentence) in
        [("de", GERMAN), ("nl", DUTCH), ("id", INDONESIAN), ("es", SPANISH), ("pt", PORTUGUESE)]
    {
        assert_eq!(name_without("", sentence), Some(code));
    }
    for sentence in [FRISIAN, JAVANESE, ROMANISED_BULGARIAN, ROMANISED_HINDI, "la", "ሰላም ነው", ""] {
        assert_eq!(name_without("", sentence), None, "{sentence}");
    }
    for (code, sentence) in [("de", GERMAN), ("nl", DUTCH), ("es", SPANISH), ("pt", PORTUGUESE)] {
        assert_eq!(name_without(code, sentence), None, "{code}");
    }
}

#[test]
fn a_large_class_is_judged_by_the_common_words_that_it_should_have() {
    let name = |sentence: &str| name_without("", &format!("{sentence} ").repeat(100));
    assert_eq!(
        name("वह आज सुबह अपने दोस्त के साथ बाज़ार में गया और दुकान से बच्चों को किताब देने की बात कर रहा है"),
        Some("hi")
    );
    // Nepali, and then inserted English nouns.
    assert_eq!(name("म आज बिहान साथी सँग बजार गएको थिएँ र त्यहाँ धेरै मानिस थिए तर पसल बन्द छ"), None);
    assert_eq!(
        name("meeting deadline weekend feedback workshop update schedule shopping holiday"),
        Some("en")
    );
}

#[test]
fn a_sentence_shows_its_languages() {
    for (sentence, codes) in [
        ("I told her que no puedo ir tomorrow", "en es"),
        ("Ich habe das meeting leider vergessen", "de en"),
        ("Bugün çok müde bin ich", "de tr"),
        ("bugun cok yoruldum ama it was worth it", "en tr"),
        ("I will call you завтра", "en ru"),
        ("我们今天有meeting，明天休息。", "en zh"),
        ("我們今天有meeting，明天休息。", "en zh"),
        ("新しいカメラ is great", "en ja"),
        ("मुझे यह movie बहुत पसंद है", "en hi"),
        ("سأذهب إلى the meeting غدا", "ar en"),
        ("Danas je lepo vreme i deca se igraju pored reke", "sr"),
        ("Данас је лепо време и деца се играју поред реке", "sr"),
        ("Saya tak boleh datang esok kerana kereta rosak", "ms"),
        ("Yesterday we met Giovanni Esposito and Małgorzata Kowalczyk in Düsseldorf", "en"),
        ("The area is π times the square of the radius", "en"),
        (GERMAN, "de"),
        (INDONESIAN, "id"),
    ] {
        assert_eq!(named(sentence), codes, "{sentence}");
    }
}

#[test]
fn a_language_without_a_profile_takes_no_name_and_hides_none() {
    for (sentence, codes) in [
        (format!("{ROMANISED_BULGARIAN} {GERMAN}"), "de"),
        (format!("{ROMANISED_HINDI} and then we can watch something together"), "en"),
        (format!("{ROMANISED_HINDI} привет"), "ru"),
        ("ሰላም my friend".into(), "en"),
        (FRISIAN.into(), ""),
    ] {
        assert_eq!(named(&sentence), codes, "{sentence}");
    }
    assert!(presence(ROMANISED_HINDI).unprofiled > 0.9);
    assert!(presence("").languages.is_empty());
}

#[test]
fn loading_checks_the_bytes() {
    let load = |bytes: &[u8]| Profile::deserialize(SeqDeserializer::<_, Error>::new(bytes.iter().copied()));
    let bytes = tiny();
    assert_eq!(load(&bytes).unwrap().bytes(), bytes);
    assert!((0..bytes.len()).all(|end| load(&bytes[..end]).is_err()));
    // The version, the order of the letters, the order of the starts, and a label.
    for (at, byte) in [(0, 2), (22, b'c'), (32, 3), (44, 3)] {
        let mut damaged = bytes.clone();
        damaged[at] = byte;
        assert!(load(&damaged).is_err(), "{at}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_damage_makes_scoring_panic(damage in prop::collection::vec((0..56_usize, 0..9_u8), 1..4), key in "[ab x-]{0,9}") {
        let mut bytes = tiny();
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        prop_assert!(Table::open(&bytes).is_none_or(|table| table.log_probability(&key).is_finite()));
    }

    #[test]
    fn the_shares_of_any_text_sum_to_one(sentence in "([a-zA-Zéа-я]{1,9} |[中文のሰلπ]{1,3} ){1,12}") {
        let found = presence(&sentence);
        let total = found.unprofiled + found.languages.iter().map(|found| found.share).sum::<f32>();
        prop_assert!(keys(&sentence).is_empty() || (total - 1.0).abs() < 1e-3, "{found:?}");
    }
}
