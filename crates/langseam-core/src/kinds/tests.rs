//! Two invented languages with planted names and mixed words.

use fastrand::Rng;

use super::*;
use crate::{Kind, Languages, Model, Note, Options};

const SUFFIXES: [[&str; 3]; 2] = [["lan", "mio", "numa"], ["ekt", "yrz", "esk"]];
const PREFIX: &str = "olu";
const NAMES: [&str; 4] = ["Bacho", "Chobbi", "Jabcho", "Hobja"];

/// The second language capitalises its nouns, which follow one of its first two words.
struct World {
    small_words: [Vec<String>; 2],
    nouns: [Vec<String>; 2],
}

impl World {
    fn new() -> Self {
        let mut rng = Rng::with_seed(1);
        let mut words = |language: usize, syllables: usize, count: usize| -> Vec<String> {
            let (consonants, vowels) = [("lmnpv", "aiou"), ("krstzg", "eyä")][language];
            let mut pick = |letters: &str| rng.choice(letters.chars().collect::<Vec<_>>());
            (0..count)
                .map(|_| [consonants, vowels].repeat(syllables).into_iter().filter_map(&mut pick).collect())
                .collect()
        };
        Self { small_words: [words(0, 2, 30), words(1, 2, 30)], nouns: [words(0, 3, 300), words(1, 3, 300)] }
    }

    /// A sentence a line. So many in a hundred of the first language's nouns have a stem of the second.
    fn text(&self, mixing: u32) -> String {
        let mut rng = Rng::with_seed(2);
        let mut text = String::new();
        for line in 0..1200 {
            let (language, mut words) = (line / 4 % 2, Vec::new());
            let small = &self.small_words[language];
            for _ in 0..2 {
                words.extend([30, 30, 30, 2].map(|among| small[rng.usize(..among)].clone()));
                let mixed = language == 0 && rng.u32(..100) < mixing;
                let stem = &self.nouns[if mixed { 1 } else { language }][rng.usize(..300)];
                let noun = match rng.usize(usize::from(mixed) * 2..6) {
                    ending @ 2..5 => format!("{stem}{}", SUFFIXES[language][ending - 2]),
                    5 if language == 0 => format!("{PREFIX}{stem}"),
                    _ => stem.clone(),
                };
                words.push(if language == 1 { title(&noun) } else { noun });
            }
            if language == 0 {
                let name = rng.usize(..16);
                words.splice(
                    2..2,
                    NAMES.iter().skip(name).take(if name < 4 { 2 } else { 0 }).map(|&name| name.into()),
                );
                words.splice(1..1, rng.bool().then(|| "I".into()));
            }
            text += &(title(&words.join(" ")) + ".\n");
        }
        text
    }

    /// A sentence of one language with `words` in its middle.
    fn around(&self, language: usize, words: &str) -> String {
        let small = &self.small_words[language];
        format!("{} {} {} {words} {} {}.", title(&small[5]), small[6], small[0], small[7], small[8])
    }
}

fn title(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// A model that has been saved and loaded.
fn model(text: &str) -> Model {
    let options = Options { languages: Languages::Count(2), builtin: false, ..Options::default() };
    Model::from_bytes(&crate::train([text], &options).unwrap().to_bytes()).unwrap()
}

/// The tokens of one kind, with `§` at their splits.
fn found(model: &Model, text: &str, kind: Kind) -> Vec<String> {
    let show = |token: crate::Token<'_>| match token.split {
        Some(at) => format!("{}§{}", &token.text[..at], &token.text[at..]),
        None => token.text.into(),
    };
    model.tagger().tag(text).tokens().filter(|token| token.kind == kind).map(show).collect()
}

#[test]
fn names_are_told_from_other_capitals() {
    let world = World::new();
    let text = world.text(0);
    let model = model(&text);
    let planted: Vec<_> = text.split(' ').filter(|word| NAMES.contains(word)).collect();
    assert_eq!(found(&model, &text, Kind::Name), planted);
    assert!(model.summary().notes.is_empty());

    let names = |text: &str| found(&model, text, Kind::Name);
    let small = &world.small_words[0];
    assert_eq!(names(&format!("Bacho {} {}.", small[3], small[4])), ["Bacho"]);
    assert_eq!(names(&world.around(0, "Pamiba")), ["Pamiba"]);
    let headline = world.around(0, "pamiba").split(' ').map(title).collect::<Vec<_>>().join(" ");
    let first = format!("Pamiba {} {}.", small[3], small[4]);
    for text in [headline.to_uppercase(), headline, first, world.around(1, "Krestegy"), world.around(0, "I")]
    {
        assert_eq!(names(&text), [""; 0], "{text}");
    }
}

#[test]
fn text_without_capitals_has_a_note_and_no_names() {
    let text = World::new().text(0).to_lowercase();
    let model = model(&text);
    assert_eq!(model.summary().notes, [Note::NoCapitals]);
    assert_eq!(found(&model, &text, Kind::Name), [""; 0]);
}

#[test]
fn mixed_words_are_split_and_take_their_stems_language() {
    let world = World::new();
    let text = world.text(10);
    let model = model(&text);
    let split = |word: &str| {
        let word = word.trim_end_matches('.');
        let is_stem = |stem: &&str| world.nouns[1].iter().any(|noun| noun == stem);
        let suffixed = SUFFIXES[0]
            .iter()
            .find_map(|suffix| Some(format!("{}§{suffix}", word.strip_suffix(suffix).filter(is_stem)?)));
        suffixed.or_else(|| Some(format!("{PREFIX}§{}", word.strip_prefix(PREFIX).filter(is_stem)?)))
    };
    let planted: Vec<_> = text.split_whitespace().filter_map(split).collect();
    let mixed = found(&model, &text, Kind::Mixed);
    let right = mixed.iter().filter(|word| planted.contains(word)).count();
    assert!(right * 100 >= mixed.len() * 95, "{right} of {} are right", mixed.len());
    assert!(right * 100 >= planted.len() * 80, "{right} of {} are found", planted.len());

    // A new word, typed with a combining accent that its key lacks.
    let is_new =
        |stem: &&String| text.contains(&format!(" {} ", title(stem))) && !text.contains(stem.as_str());
    let stem = world.nouns[1].iter().filter(is_new).find(|stem| stem.contains('ä')).unwrap();
    let typed = stem.replace('ä', "a\u{308}");
    let (text, mut tagger) = (world.around(0, &format!("{typed}NUMA")), model.tagger());
    let tokens: Vec<_> = tagger.tag(text.as_str()).tokens().collect();
    assert_eq!(tokens[3].split, Some(typed.len()));
    assert_eq!(tokens[3].affix_language, tokens[2].language);
    assert!(tokens[3].language != tokens[2].language && tokens[4].language == tokens[2].language);
    let name = world.around(0, &format!("{}'numa", title(stem)));
    assert_eq!(found(&model, &name, Kind::Name), [format!("{}§'numa", title(stem))]);
}

#[test]
fn mixing_switches_itself_off_where_there_is_none() {
    let text = World::new().text(0);
    let model = model(&text);
    assert!(model.0.kinds.mixing.is_none());
    assert_eq!(found(&model, &text, Kind::Mixed), [""; 0]);
}

#[test]
fn a_word_is_mixed_only_while_its_languages_are_apart() {
    let world = World::new();
    let cyrillic = |line: usize| {
        (0..7).map(|at| ["ой", "да", "нет", "мы", "так"][(line + at * at) % 5]).collect::<Vec<_>>()
    };
    let third: String = (0..2000).map(|line| cyrillic(line).join(" ") + ".\n").collect();
    let text = world.text(10);
    let options = Options { languages: Languages::Count(3), builtin: false, ..Options::default() };
    let model = crate::train([&text, &third], &options).unwrap();
    let code = |text: &str| model.tagger().tag(text).spans().next().unwrap().language.code().to_owned();
    let [first, second, third] =
        [world.around(0, ""), world.around(1, ""), "да мы так".into()].map(|text| code(&text));
    let merged = |from: [&String; 2]| {
        let merged = model.clone().merged(&from.map(String::clone), "qaa").unwrap();
        Model::from_bytes(&merged.to_bytes()).unwrap()
    };
    let mixed = found(&model, &text, Kind::Mixed);
    assert!(mixed.len() > 50, "{mixed:?}");

    let apart = merged([&second, &third]);
    assert_eq!(found(&apart, &text, Kind::Mixed), mixed);
    // No word of the text has this stem with a suffix of the first language.
    let stem = world.nouns[1]
        .iter()
        .find(|stem| text.contains(&format!(" {} ", title(stem))) && !text.contains(*stem));
    let (sentence, mut tagger) = (world.around(0, &format!("{}numa", stem.unwrap())), apart.tagger());
    let token = tagger.tag(sentence.as_str()).tokens().nth(3).unwrap();
    assert_eq!([token.language, token.affix_language].map(|part| part.unwrap().code()), ["qaa", &first]);

    let joined = merged([&first, &second]);
    assert_eq!(found(&joined, &(text + &sentence), Kind::Mixed), [""; 0]);
}

#[test]
fn parts_that_do_not_fit_are_refused() {
    let text = World::new().text(10);
    let mut kinds = std::sync::Arc::into_inner(model(&text).0).unwrap().kinds;
    assert!(kinds.validate(2) && !kinds.validate(1) && !kinds.validate(3));
    kinds.words[0].mixed_word = Some(MixedWord { stem: 0, affix: 2, split: 1, probability: 1.0 });
    assert!(!kinds.validate(2));
}

#[test]
fn a_word_left_out_scores_as_if_it_had_not_been_learnt() {
    let keys = ["pavo", "mila", "kerst", "milavo"].map(String::from);
    let learn = |last: f32| {
        let shares = matrix::Matrix::from_fn(4, 1, |word, _| if word == 3 { last } else { 1.0 });
        ngrams::HashedNgrams::learn(&keys, &shares)
    };
    let error = |part: &str, edges, own: f32| {
        (learn(1.0).score(part, edges, &[own])[0] - learn(0.0).score(part, edges, &[0.0])[0]).abs()
    };
    assert!(error("milavo", (true, true), 1.0) < 1e-3);
    // The other part's counts stay in, so a part only comes close.
    assert!(error("lavo", (false, true), 1.0) < 0.5 * error("lavo", (false, true), 0.0));
}
