//! The text that cases are made from: one-language sentences, and word-labelled corpora.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use langseam_core::Kind;
use langseam_profiles::{Language, Profile};

use crate::packages::Packages;

/// A declaration is used with its language's profile only where that rests on at least so many words, of which the
/// declaration is then a small part.
const LARGE_SOURCE: u32 = 60_000;

/// Gold labels that are no language.
const NOT_LANGUAGES: [&str; 5] = ["name", "mixed", "ambiguous", "foreign", "other"];

#[derive(Clone)]
pub struct Token {
    pub form: String,
    pub language: Option<&'static str>,
    /// Names, mixed words and their splits in bytes, as far as a corpus annotates them.
    pub kind: Kind,
    pub split: Option<usize>,
}

impl Token {
    pub fn new(form: impl Into<String>, language: Option<&'static str>) -> Self {
        Self { form: form.into(), language, kind: Kind::Word, split: None }
    }
}

pub type Sentence = Vec<Token>;

pub struct Text {
    /// The unit that is left out of a fit as a whole: a language or a corpus.
    pub group: String,
    pub sentences: Vec<Sentence>,
    /// Whether its language's profile was made mostly from this very text, and so must be hidden.
    pub is_source: bool,
}

impl Text {
    /// Its commonest language.
    pub fn language(&self) -> &'static str {
        languages(&self.sentences)[0]
    }
}

/// The languages with over 1% of the labels, commonest first.
pub fn languages(sentences: &[Sentence]) -> Vec<&'static str> {
    let mut labels: Vec<_> =
        sentences.iter().take(3000).flatten().filter_map(|token| token.language).collect();
    labels.sort_unstable();
    let mut runs: Vec<_> =
        labels.chunk_by(|a, b| a == b).filter(|run| 100 * run.len() > labels.len()).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    runs.into_iter().map(|run| run[0]).collect()
}

/// The sentences as one text, a line each, and the ranges of its tokens.
pub fn joined(sentences: &[Sentence]) -> (String, Vec<std::ops::Range<usize>>) {
    let (mut text, mut ranges) = (String::new(), Vec::new());
    for sentence in sentences {
        for Token { form, .. } in sentence {
            ranges.push(text.len()..text.len() + form.len());
            text.extend([form, " "]);
        }
        text.push('\n');
    }
    (text, ranges)
}

/// The code that langseam gives a language.
fn code(label: &str) -> &'static str {
    Language::find(label).map_or_else(|| &*label.to_owned().leak(), |language| language.code)
}

fn sentence(line: &str, language: &'static str) -> Sentence {
    let token = |(at, range): (usize, std::ops::Range<usize>)| {
        let form = &line[range];
        // A capital inside a sentence is mostly a name's, and Latin letters in another script are of any language.
        let is_name = at > 0 && form.starts_with(char::is_uppercase) && language != "de";
        let is_foreign = form.is_ascii()
            && 2 * line.chars().filter(char::is_ascii_alphabetic).count()
                < line.chars().filter(|c| c.is_alphabetic()).count();
        Token::new(form, (!is_name && !is_foreign && form.contains(char::is_alphabetic)).then_some(language))
    };
    langseam_core::tokenize(line).into_iter().enumerate().map(token).collect()
}

/// Lingua's test sentences, which its models were not counted from.
pub fn news(home: &Path) -> Result<Vec<Text>> {
    let packages = Packages::fetch(&home.join("../distil/sources/Cargo.toml"))?;
    let text = |row: &str| {
        let (label, name) = row.split_once('\t').context("lingua.tsv has two columns")?;
        let lines = String::from_utf8(
            packages.read(&format!("lingua-{name}-language-model"), "testdata/sentences.txt")?,
        )?;
        let sentences = lines.lines().map(|line| sentence(line, code(label))).collect();
        Ok(Text { group: code(label).into(), sentences, is_source: false })
    };
    include_str!("../../distil/lingua.tsv").lines().skip(1).map(text).collect()
}

/// The Universal Declaration of Human Rights, in the languages that have a profile.
pub fn declarations(lexicons: &Path) -> Result<Vec<Text>> {
    let mut texts = Vec::new();
    for path in sorted(&lexicons.join("udhr/data/udhr"))? {
        let xml = fs::read_to_string(&path)?;
        let label = xml.split_once("iso639-3=").and_then(|(_, rest)| rest.get(1..4));
        let Some(language) = label.and_then(Language::find) else { continue };
        let paragraphs = xml.split("<para>").skip(1).filter_map(|rest| rest.split('<').next());
        let sentences: Vec<_> = paragraphs.map(|line| sentence(line, language.code)).collect();
        let is_source =
            language.profiles().any(|number| Profile::all()[number].source_words() < LARGE_SOURCE);
        if sentences.iter().flatten().filter(|token| token.language.is_some()).count() > 500 {
            texts.push(Text { group: language.code.into(), sentences, is_source });
        }
    }
    Ok(texts)
}

/// Each folder's `gold.tsv`: a form, its label, its part of speech and its split on each line,
/// and an empty line between sentences.
pub fn corpora(folder: &Path) -> Result<Vec<Text>> {
    let corpus = |path: &Path| {
        let gold = fs::read_to_string(path.join("gold.tsv"))?;
        let token = |line: &str| {
            let (form, rest) = line.split_once('\t')?;
            let mut cells = rest.split('\t');
            let label = cells.next()?;
            let is_language = !NOT_LANGUAGES.contains(&label) && form.contains(char::is_alphabetic);
            let kind = [Kind::Name, Kind::Mixed]
                .into_iter()
                .find(|kind| kind.as_str() == label)
                .unwrap_or(Kind::Word);
            Some(Token {
                kind,
                split: cells.nth(1).and_then(|split| split.find('§')),
                ..Token::new(form, is_language.then(|| code(label)))
            })
        };
        let sentences = gold.split("\n\n").map(|block| block.lines().filter_map(token).collect::<Sentence>());
        let group = path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Text {
            group,
            sentences: sentences.filter(|sentence| !sentence.is_empty()).collect(),
            is_source: false,
        })
    };
    let all = sorted(folder)?.iter().map(|path| corpus(path)).collect::<Result<Vec<_>>>()?;
    Ok(all.into_iter().filter(|text| text.sentences.iter().map(Vec::len).sum::<usize>() > 1000).collect())
}

fn sorted(folder: &Path) -> Result<Vec<std::path::PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
