//! Simulated texts whose languages are known, each with what the user tells.

use fastrand::Rng;
use langseam_core::{Languages, Options};
use langseam_profiles::{Language, Profile};

use crate::texts::{self, Sentence, Text, Token};

/// The languages that are mixed into others most, English several times.
const GUESTS: [&str; 14] =
    ["en", "en", "en", "en", "en", "en", "fr", "fr", "es", "es", "ru", "de", "id", "pt"];

/// Languages that are close to each other.
const RELATIVES: [&str; 12] = [
    "es pt ca it fr la ro",
    "nl af de en",
    "da nb sv is",
    "cs sk pl",
    "hr sl cs",
    "ru uk be bg mk",
    "ru kk mn",
    "tr az",
    "fi et",
    "hi mr",
    "ar fa ur",
    "zu sn sw lg ts tn",
];

const LAUGHS: [&str; 6] = ["ha", "ja", "he", "wk", "hi", "xa"];

pub struct Material {
    pub news: Vec<Text>,
    pub declarations: Vec<Text>,
    pub corpora: Vec<Text>,
}

pub struct Case {
    pub group: String,
    pub is_real: bool,
    pub sentences: Vec<Sentence>,
    pub options: Options,
    /// Languages whose profiles are replaced by weak ones, with this log prior.
    pub weakened: Vec<(&'static str, f32)>,
}

/// A number between two others, each doubling as likely as the next.
fn between(random: &mut Rng, low: f32, high: f32) -> f32 {
    low * (high / low).powf(random.f32())
}

fn pick<'a, T>(random: &mut Rng, all: &'a [T]) -> &'a T {
    &all[random.usize(..all.len())]
}

impl Material {
    /// A text of between so many words.
    pub fn case(&self, random: &mut Rng, (fewest, most): (f32, f32)) -> Case {
        let (words, kind) = (between(random, fewest, most) as usize, random.f32());
        let is_real = kind < 0.4;
        let host = match kind {
            _ if is_real => pick(random, &self.corpora),
            ..0.45 => self.news.iter().find(|text| text.group == "en").expect("there is English"),
            ..0.9 => pick(random, &self.news),
            _ => pick(random, &self.declarations),
        };
        let main = host.language();
        let is_pure = is_real && random.f32() < 0.25;
        let own = *pick(random, &texts::languages(&host.sentences));
        let keeps = |sentence: &Sentence| {
            !is_pure || sentence.iter().all(|token| token.language.is_none_or(|label| label == own))
        };
        let mut sentences = excerpt(random, host, words, keeps);
        let is_log = !is_real && words > 40 && random.f32() < if main == "en" { 0.6 } else { 0.02 };
        if is_log {
            sentences = log(random, &sentences);
        }
        let guests = if is_log {
            0
        } else if is_real {
            usize::from(random.f32() < 0.06)
        } else {
            *pick(random, &[0, 0, 0, 0, 1, 1, 1, 1, 1, 2])
        };
        for _ in 0..guests {
            let guest = self.guest(random, main);
            mix(random, &mut sentences, guest);
        }
        if !is_real && words > 40 {
            self.add_junk(random, &mut sentences);
        }

        let mut present = if is_real { texts::languages(&host.sentences) } else { vec![main] };
        present.extend(texts::languages(&sentences));
        present.sort_unstable();
        present.dedup();
        let (mut options, mut weakened) =
            (Options { seed: random.u64(..), ..Options::default() }, Vec::new());
        for &language in &present {
            let is_main = language == main;
            let log_prior = Language::find(language)
                .into_iter()
                .flat_map(Language::profiles)
                .map(|at| Profile::all()[at].log_prior());
            // The most written languages always have a profile.
            let is_top = log_prior.fold(f32::MIN, f32::max) > -2.5;
            match random.f32() * if is_main { 1.0 } else { 4.0 } {
                _ if is_main && host.is_source => options.exclude.push(language.into()),
                _ if is_top => {}
                ..0.13 => options.exclude.push(language.into()),
                ..0.6 if !is_real => weakened.push((language, -4.0 - 6.0 * random.f32())),
                _ => {}
            }
        }
        match random.f32() {
            ..0.27 => {
                let absent = (random.f32() < 0.5).then(|| self.guest(random, main).language());
                let told = present.iter().copied().chain(absent.filter(|absent| !present.contains(absent)));
                // A language whose profile is hidden is told by a code that has none.
                let code = |(code, last): (&str, char)| {
                    if options.exclude.iter().any(|hidden| hidden == code) {
                        format!("qa{last}")
                    } else {
                        code.into()
                    }
                };
                options.languages = Languages::Codes(told.zip('a'..).map(code).collect());
            }
            ..0.42 if words > 400 => options.builtin = false,
            _ => {}
        }
        Case { group: host.group.clone(), is_real, sentences, options, weakened }
    }

    fn guest(&self, random: &mut Rng, host: &str) -> &Text {
        let relatives: Vec<_> = RELATIVES
            .iter()
            .filter(|group| group.split(' ').any(|code| code == host))
            .flat_map(|group| group.split(' '))
            .collect();
        let code = match random.f32() {
            ..0.25 if !relatives.is_empty() => *pick(random, &relatives),
            ..0.85 => *pick(random, &GUESTS),
            _ => &pick(random, &self.news).group,
        };
        let found = self.news.iter().find(|text| text.group == code && code != host);
        found.unwrap_or_else(|| self.guest(random, host))
    }

    /// Adds what is no language: laughter, speakers' labels or names. Some texts lose their capitals.
    fn add_junk(&self, random: &mut Rng, sentences: &mut [Sentence]) {
        let rate = between(random, 0.2, 1.0);
        let donor = self.guest(random, "");
        let is_name = |token: &Token| {
            token.form.is_ascii() && token.form.starts_with(char::is_uppercase) && donor.group != "de"
        };
        let runs = donor
            .sentences
            .iter()
            .flat_map(|sentence| sentence[1..].chunk_by(|a, b| is_name(a) && is_name(b)));
        let mut names: Vec<Sentence> = runs.filter(|run| is_name(&run[0])).map(<[_]>::to_vec).collect();
        random.shuffle(&mut names);
        let joints: Vec<_> = Language::find(&donor.group)
            .into_iter()
            .flat_map(Language::profiles)
            .take(1)
            .flat_map(|at| Profile::all()[at].commonest().take(4))
            .collect();
        let (kind, laugh) = (random.f32(), *pick(random, &LAUGHS));
        for sentence in sentences {
            match kind {
                _ if kind < 0.5 && random.f32() > rate => {}
                ..0.08 => sentence.push(Token::new(
                    laugh.repeat(random.usize(2..7)) + *pick(random, &["", "", "a", "h", "ah"]),
                    None,
                )),
                ..0.14 if !names.is_empty() => {
                    _ = sentence.splice(
                        ..0,
                        [pick(random, &names[..names.len().min(4)])[0].clone(), Token::new(":", None)],
                    )
                }
                ..0.5 if !names.is_empty() => {
                    // Some names hold a function word, as in "Bank of England".
                    let mut name = pick(random, &names).clone();
                    if random.f32() < 0.15 {
                        name.push(Token::new(pick(random, &joints).0, None));
                        name.extend(pick(random, &names).iter().cloned());
                    }
                    let at = random.usize(..=sentence.len());
                    sentence.splice(at..at, name);
                }
                ..0.6 => sentence.iter_mut().for_each(|token| token.form = token.form.to_lowercase()),
                _ => {}
            }
        }
    }
}

/// The lines of a log, a table or a program, made of these sentences' words. A column holds a few keywords, or
/// identifiers (clipped words and numbers, run together), or a comment.
fn log(random: &mut Rng, sentences: &[Sentence]) -> Vec<Sentence> {
    let words: Vec<_> = sentences.iter().flatten().filter(|token| token.language.is_some()).collect();
    if words.is_empty() {
        return sentences.to_vec();
    }
    let column = |random: &mut Rng| {
        let (is_keyword, digits, initials, joint) =
            (random.f32() < 0.3, random.f32().powi(2), random.f32(), *pick(random, &["", "", "-"]));
        let entry = |random: &mut Rng| -> Token {
            if is_keyword {
                return (*pick(random, &words)).clone();
            }
            let part = |random: &mut Rng| -> String {
                let letters = match random.f32() < initials {
                    true => (0..random.usize(1..5))
                        .filter_map(|_| pick(random, &words).form.chars().next())
                        .collect(),
                    false => pick(random, &words).form.chars().take(random.usize(2..8)).collect::<String>(),
                };
                letters.to_lowercase()
                    + &if random.f32() < digits { random.u8(..20).to_string() } else { String::new() }
            };
            Token::new((0..random.usize(1..3)).map(|_| part(random)).collect::<Vec<_>>().join(joint), None)
        };
        (0..between(random, 2.0, if is_keyword { 20.0 } else { 1000.0 }) as usize)
            .map(|_| entry(random))
            .collect::<Vec<_>>()
    };
    let columns: Vec<_> = (0..random.usize(2..7)).map(|_| column(random)).collect();
    let (commented, numbered) = (random.f32(), random.f32());
    let line = |sentence: &Sentence| {
        let mut line = Sentence::new();
        for column in &columns {
            line.push(column[between(random, 1.0, column.len() as f32 + 1.0) as usize - 1].clone());
            line.extend((random.f32() < numbered / 2.0).then(|| Token::new("12", None)));
        }
        line.extend(
            sentence.iter().take(if random.f32() < commented { random.usize(1..9) } else { 0 }).cloned(),
        );
        line
    };
    sentences.iter().chain(sentences).chain(sentences).map(line).collect()
}

/// About so many tokens, from some sentence on.
fn excerpt(
    random: &mut Rng,
    text: &Text,
    mut words: usize,
    keeps: impl Fn(&Sentence) -> bool,
) -> Vec<Sentence> {
    let first = random.usize(..text.sentences.len());
    let all =
        text.sentences[first..].iter().chain(&text.sentences[..first]).filter(|sentence| keeps(sentence));
    let take = |sentence: &Sentence| {
        let taken = sentence.len().min(words);
        words -= taken;
        (taken > 0).then(|| sentence[..taken].to_vec())
    };
    all.map_while(take).collect()
}

/// Puts in some of a guest's text, as single words, phrases, sentences or one block.
fn mix(random: &mut Rng, sentences: &mut Vec<Sentence>, guest: &Text) {
    let words = sentences.iter().map(Vec::len).sum::<usize>() as f32;
    let (kind, share) = (random.f32(), between(random, 0.015_f32.max(1.0 / words).min(0.5), 0.8));
    let share = if kind < 0.3 { share.min(0.2) } else { share };
    let taken =
        excerpt(random, guest, ((share * words) as usize).max(1) * if kind < 0.3 { 3 } else { 1 }, |_| true);
    let mut insert = |random: &mut Rng, tokens: &[Token]| {
        let sentence = random.usize(..sentences.len());
        let at = random.usize(..=sentences[sentence].len());
        sentences[sentence].splice(at..at, tokens.iter().cloned());
    };
    match kind {
        _ if words == 0.0 => {}
        ..0.3 => {
            let content =
                taken.iter().flatten().filter(|token| token.language.is_some() && token.form.len() > 4);
            content
                .take((share * words) as usize + 1)
                .for_each(|token| insert(random, std::slice::from_ref(token)));
        }
        ..0.7 => {
            let longest = random.usize(2..9);
            for mut rest in taken.iter().map(Vec::as_slice) {
                while let Some(phrase) = rest
                    .split_off(..random.usize(1..=longest).min(rest.len()))
                    .filter(|phrase| !phrase.is_empty())
                {
                    insert(random, phrase);
                }
            }
        }
        ..0.9 => taken
            .into_iter()
            .for_each(|sentence| sentences.insert(random.usize(..=sentences.len()), sentence)),
        _ => sentences.extend(taken),
    }
}
