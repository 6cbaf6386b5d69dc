//! The learner as a whole, on planted languages.

use fastrand::Rng;

use crate::{Hints, Languages, Method, Model, Note, Options, train};

/// Each language's consonants and vowels. They overlap, as real alphabets do.
const ALPHABETS: [(&str, &str); 5] =
    [("ptkmnsl", "aei"), ("bdgrszn", "oue"), ("fhjwlrt", "yia"), ("бдгрзлм", "аоу"), ("cqxvmb", "äöu")];

/// Word number `rank` of a language: the frequent ones are short.
fn word(language: usize, rank: usize) -> String {
    let mut random = Rng::with_seed((language * 100_000 + rank) as u64);
    let (consonants, vowels) = ALPHABETS[language];
    let mut pick = |letters: &str| random.choice(letters.chars().collect::<Vec<_>>()).unwrap();
    (0..1 + (rank + 2).ilog(6)).flat_map(|_| [pick(consonants), pick(vowels)]).collect()
}

/// Sentences in languages drawn from `languages`, with some words inserted from the others, and each word's language.
fn planted(languages: &[usize], sentences: usize, seed: u64) -> (String, Vec<usize>) {
    let (mut random, mut text, mut gold) = (Rng::with_seed(seed), String::new(), Vec::new());
    for _ in 0..sentences {
        let own = languages[random.usize(..languages.len())];
        for _ in 0..10 {
            let language = if random.f32() < 0.05 { languages[random.usize(..languages.len())] } else { own };
            text += &(word(language, 1500f32.powf(random.f32()) as usize) + " ");
            gold.push(language);
        }
        text += "\n";
    }
    (text, gold)
}

fn options(languages: Languages) -> Options {
    Options { languages, builtin: false, ..Options::default() }
}

fn labels(model: &Model, text: &str) -> Vec<String> {
    model.tagger().tag(text).tokens().filter_map(|token| Some(token.language?.to_string())).collect()
}

/// The share of the words that have their language's commonest label, if no two languages have the same.
fn accuracy(labels: &[String], gold: &[usize]) -> f32 {
    let mut pairs = std::collections::BTreeMap::new();
    labels.iter().zip(gold).for_each(|pair| *pairs.entry(pair).or_insert(0) += 1);
    let mut pairs: Vec<_> = pairs.into_iter().filter(|((label, _), _)| *label != "und").collect();
    pairs.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut matched: Vec<((&String, &usize), usize)> = Vec::new();
    for pair in pairs {
        if matched.iter().all(|other| other.0.0 != pair.0.0 && other.0.1 != pair.0.1) {
            matched.push(pair);
        }
    }
    matched.iter().map(|pair| pair.1).sum::<usize>() as f32 / gold.len() as f32
}

#[test]
fn the_number_of_languages_is_worked_out() {
    for count in 1..=ALPHABETS.len() {
        let (text, gold) = planted(&(0..count).collect::<Vec<_>>(), 300 * count, 1);
        let model = train([&text], &options(Languages::Auto)).unwrap();
        assert_eq!(model.summary().classes.len(), count);
        assert!(accuracy(&labels(&model, &text), &gold) > 0.97, "{count} languages");
        assert_eq!(model.summary().notes.contains(&Note::OneLanguage), count == 1);
    }
}

#[test]
fn every_word_level_method_labels_new_text_after_saving() {
    let ((text, _), (new, gold)) = (planted(&[0, 1], 400, 1), planted(&[0, 1], 100, 2));
    for method in [Method::Auto, Method::Hmm, Method::Lda] {
        let options = Options { method, ..options(Languages::Count(2)) };
        let bytes = train([&text], &options).unwrap().to_bytes();
        assert_eq!(bytes, train([&text], &options).unwrap().to_bytes());
        assert!(accuracy(&labels(&Model::from_bytes(&bytes).unwrap(), &new), &gold) > 0.97, "{method:?}");
    }
}

#[test]
fn a_split_that_is_only_asked_for_says_so_and_is_unsure() {
    let (text, _) = planted(&[0], 300, 1);
    let model = train([&text], &options(Languages::Count(2))).unwrap();
    assert!(model.summary().notes.contains(&Note::Untrustworthy));
    assert!(model.tagger().tag(&text).tokens().all(|token| token.confidence <= 0.9));
}

#[test]
fn junk_and_a_third_language_take_no_class() {
    let (text, gold) = planted(&[0, 0, 0, 1], 800, 1);
    let mut random = Rng::with_seed(1);
    let mut noise = |length| (0..length).map(|_| random.alphanumeric()).collect::<String>();
    let hashes: String = (0..300).map(|_| format!("{} {} {}\n", noise(12), noise(9), noise(16))).collect();
    let code: String =
        (0..600).map(|_| format!("if (self {}) {{ return value[{}]; }}\n", noise(3), noise(4))).collect();
    let signature = "with kind regards from the office of worldwide widgets\n".repeat(400);
    for junk in [hashes, code, signature, planted(&[2], 50, 2).0] {
        let model = train([&text, &junk], &options(Languages::Count(2))).unwrap();
        assert!(accuracy(&labels(&model, &text), &gold) > 0.97, "{}", &junk[..40]);
    }
}

#[test]
fn a_language_or_script_that_a_model_never_saw_is_undetermined() {
    let model = train([&planted(&[0, 1], 600, 1).0], &options(Languages::Count(2))).unwrap();
    let undetermined = |languages: &[usize]| {
        let labels = labels(&model, &planted(languages, 100, 2).0);
        labels.iter().filter(|label| *label == "und").count() as f32 / labels.len() as f32
    };
    assert!(undetermined(&[0, 1]) < 0.005);
    assert!(undetermined(&[2]) > 0.9);
    assert_eq!(labels(&model, &format!("{} 北京 {}", word(0, 1), word(0, 2)))[1], "und");
}

#[test]
fn single_words_in_another_script_are_found() {
    let (text, _) = planted(&[3], 300, 1);
    let insert = |(at, own): (usize, &str)| if at % 41 == 7 { word(0, at) } else { own.to_owned() };
    let text = text.split(' ').enumerate().map(insert).collect::<Vec<_>>().join(" ");
    let model = train([&text], &options(Languages::Auto)).unwrap();
    let mut tagger = model.tagger();
    assert!(
        tagger
            .tag(&text)
            .tokens()
            .all(|token| token.text.is_ascii() == (token.language.unwrap().code() == "L2"))
    );
}

#[test]
fn one_language_in_two_scripts_is_one_language() {
    let (cyrillic, other) = (planted(&[3], 300, 1).0, planted(&[0], 150, 2).0);
    let romanised = any_ascii::any_ascii(&planted(&[3], 300, 3).0);
    let model = train([&cyrillic, &romanised, &other], &options(Languages::Auto)).unwrap();
    for (text, code) in [(cyrillic, "L1"), (romanised, "L1"), (other, "L2")] {
        assert!(labels(&model, &text).iter().all(|label| label == code));
    }
}

#[test]
fn a_few_words_name_the_classes_whichever_is_larger() {
    let (text, gold) = planted(&[0, 0, 0, 0, 0, 0, 0, 1], 600, 1);
    let codes = Languages::Codes(vec!["qaa".into(), "qab".into()]);
    for hinted in [&[0][..], &[1], &[0, 1]] {
        let mut hints = Hints::default();
        for (&language, rank) in hinted.iter().flat_map(|language| (1..4).map(move |rank| (language, rank))) {
            hints.add_word(["qaa", "qab"][language], &word(language, rank), None);
        }
        let labels = labels(&train([&text], &Options { hints, ..options(codes.clone()) }).unwrap(), &text);
        let right = labels.iter().zip(&gold).filter(|&(label, &language)| label == ["qaa", "qab"][language]);
        assert!(right.count() * 100 > 97 * gold.len(), "{hinted:?}");
    }
    let notes = train([&text], &options(codes)).unwrap().summary().notes.clone();
    assert!(notes.contains(&Note::WhichIsWhich(vec!["qaa".into(), "qab".into()])));
}

#[test]
#[cfg(feature = "builtin")]
fn a_profile_names_its_script_beside_a_language_without_one() {
    let text = "ngurra kurlu yanurna kuyu kurlangu pirrarni jalangu 我们今天去学校";
    let languages = Languages::Codes(vec!["zh".into(), "qaa".into()]);
    let model = train([text], &Options { languages, ..Options::default() }).unwrap();
    let codes: Vec<_> = model.summary().classes.iter().map(|class| class.code.as_str()).collect();
    assert_eq!(codes, ["qaa", "zh"]);
    assert_eq!(labels(&model, text)[6..], ["qaa", "zh", "zh", "zh", "zh"]);
}

#[test]
fn samples_alone_label_one_sentence() {
    let mut hints = Hints::default();
    hints.add_sample("qaa", &planted(&[0], 100, 1).0);
    hints.add_sample("qab", &planted(&[1], 100, 2).0);
    let text = [word(0, 1400), word(0, 3), word(1, 1300), word(1, 2)].join(" ");
    let model = train([&text], &Options { hints, ..options(Languages::Auto) }).unwrap();
    assert_eq!(labels(&model, &text), ["qaa", "qaa", "qab", "qab"]);
}

#[test]
fn a_model_holds_words_but_no_links_addresses_or_numbers() {
    let text = planted(&[0, 1], 100, 1).0
        + "secretword https://example.org/hidden who@example.net 5550123 @handle\n";
    let bytes = train([&text], &options(Languages::Count(2))).unwrap().to_bytes();
    let holds = |part: &str| memchr::memmem::find(&bytes, part.as_bytes()).is_some();
    assert!(holds("secretword") && !["hidden", "example", "5550123", "handle"].into_iter().any(holds));
}

#[cfg(feature = "builtin")]
#[test]
fn profiles_label_one_sentence_in_any_script() {
    for (text, expected) in [
        ("I told her que no puedo ir tomorrow", "en en en es es es es en"),
        ("Я вчера купил новый телефон and it is really good", "ru ru ru ru ru en en en en en"),
        ("मैं office जा रहा हूँ", "hi en hi hi hi"),
        ("أنا going to the store الآن", "ar en en en en ar"),
        ("This is a plain sentence in one language", "en en en en en en en en"),
        ("wchera besche mnogo hubawo", "bg bg bg bg"),
    ] {
        assert_eq!(labels(&train([text], &Options::default()).unwrap(), text).join(" "), expected);
    }
}

proptest::proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn any_text_gives_a_sound_model_and_probabilities(
        text in "(ab|the|que|да|中|ω|Ab|'|1|[.,]| |\n){0,300}",
        count in 0usize..5,
        builtin: bool,
    ) {
        let languages = match count {
            0 => Languages::Auto,
            4 => Languages::Codes(vec!["en".into(), "ru".into(), "qaa".into()]),
            count => Languages::Count(count),
        };
        let model = train([&text], &Options { builtin, ..options(languages) }).unwrap();
        let mut tagger = Model::from_bytes(&model.to_bytes()).unwrap().tagger();
        proptest::prop_assert!(tagger.tag(&text).tokens().all(|token| (0.0..=1.0).contains(&token.confidence)));
    }
}
