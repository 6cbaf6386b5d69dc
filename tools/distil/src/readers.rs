//! Reads the word lists and texts.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::lexicon::{Lexicon, Source};
use crate::registry::{CODES, Variety};
use crate::script;

/// Files left out: old spellings, and texts that are not in the language that they name.
const SKIPPED: &str = "el-Latn-u-sd-it75 ita_old kat_old spa_old udhr_ckb udhr_vie_han udhr_ron_1953 akk";
/// Tesseract's names that are no ISO 639 code of their language.
const RENAMED: [(&str, &str); 1] = [("kur_ara", "ckb")];
/// Languages that give every noun a capital.
const CAPITAL_NOUNS: [&str; 5] = ["bar", "de", "gsw", "lb", "nds"];
/// What a word counts for if it always has a capital. Names say little of a language, and a source repeats a few.
const NAME_WEIGHT: f64 = 0.2;
/// A ranked list is read this far, and counts as so many words of text.
const RANKED: (usize, f64) = (20_000, 1e6);

/// A lexicon, with its variety and script subtag.
pub type Found = (&'static Variety, &'static str, Lexicon);

/// The folder that holds the lexicons: `given`, or `scratch` once the archives in `given` are unpacked there.
pub fn unpack(given: &Path, scratch: &Path) -> Result<PathBuf> {
    let archives = files(given, "xz")?;
    if archives.is_empty() {
        return Ok(given.to_owned());
    }
    if scratch.exists() {
        fs::remove_dir_all(scratch)?;
    }
    fs::create_dir_all(scratch)?;
    for archive in archives {
        let status = Command::new("tar")
            .arg("-xf")
            .arg(&archive)
            .arg("-C")
            .arg(scratch)
            .status()
            .context("running tar")?;
        ensure!(status.success(), "tar could not unpack {}", archive.display());
    }
    Ok(scratch.to_owned())
}

/// Reads the folder of lexicons, and that of model-written words.
pub fn read(lexicons: &Path, talk: &Path) -> Result<Vec<Found>> {
    type Reader = fn(&str, &str) -> Result<Option<Found>>;
    let mut jobs: Vec<(PathBuf, Reader)> = Vec::new();
    let mut push =
        |paths: Vec<PathBuf>, reader: Reader| jobs.extend(paths.into_iter().map(|path| (path, reader)));
    push(files(&lexicons.join("unilex/data/frequency"), "txt")?, unilex);
    for folder in files(&lexicons.join("langdata"), "")?.iter().filter(|path| path.is_dir()) {
        push(files(folder, "wordlist")?, langdata);
    }
    push(files(&lexicons.join("udhr/data/udhr"), "xml")?, udhr);
    push(files(talk, "txt")?, conversational);
    let run = |(path, reader): &(PathBuf, Reader)| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if SKIPPED.split(' ').any(|skipped| skipped == name) {
            return Ok(None);
        }
        reader(&name, &text(path)?).with_context(|| format!("in {}", path.display()))
    };
    let mut found: Vec<Option<Found>> = jobs.par_iter().map(run).collect::<Result<_>>()?;
    found.push(hinglish(&lexicons.join("hinglish-top/Dataset/Human Annotated Data"))?);
    Ok(found.into_iter().flatten().collect())
}

fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().unwrap_or_default() == extension);
    paths.sort();
    Ok(paths)
}

fn text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))
}

fn variety(name: &str) -> Result<&'static Variety> {
    let code = name.split(['-', '_']).next().unwrap_or(name);
    CODES.get(code).copied().with_context(|| format!("languages.tsv lacks {code}: run languages.py"))
}

/// Finds the lexicon's script, and drops its words in any other.
fn place(variety: &'static Variety, traditional: bool, mut lexicon: Lexicon) -> Option<Found> {
    let tag = match script::of_words(&lexicon.words)? {
        "Hani" | "Hira" | "Kana" if variety.code == "ja" => "Jpan",
        "Hani" if traditional || variety.script == "Hant" => "Hant",
        "Hani" => "Hans",
        "Hang" => "Kore",
        tag => tag,
    };
    let scripts = script::covered(tag);
    let before: f64 = lexicon.words.values().sum();
    lexicon.words.retain(|key, _| script::writes(&scripts, key));
    let scale = before / lexicon.words.values().sum::<f64>();
    lexicon.words.values_mut().for_each(|share| *share *= scale);
    (!lexicon.words.is_empty()).then_some((variety, tag, lexicon))
}

fn capital_weight(variety: &Variety) -> f64 {
    if CAPITAL_NOUNS.contains(&variety.code) { 1.0 } else { NAME_WEIGHT }
}

/// Rows of a form and its frequency in a billion words.
fn unilex(name: &str, text: &str) -> Result<Option<Found>> {
    let size =
        text.lines().find_map(|line| line.strip_prefix("# Corpus-Size: ")).context("no corpus size")?;
    let forms = text.lines().filter_map(|row| {
        let mut cells = row.split('\t');
        Some((cells.next()?, cells.next()?.parse::<f64>().ok()? / 1e9))
    });
    let variety = variety(name)?;
    Ok(place(
        variety,
        false,
        Lexicon::fold(Source::Unilex, size.trim().parse()?, capital_weight(variety), forms),
    ))
}

/// A form on each line, the commonest first. Zipf's law gives the shares.
fn langdata(name: &str, text: &str) -> Result<Option<Found>> {
    let variety = variety(RENAMED.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1))?;
    let forms: Vec<&str> =
        text.lines().take(RANKED.0).filter(|form| form.chars().any(char::is_alphabetic)).collect();
    // A few lists are dictionaries in alphabetical order, which say nothing of frequency.
    let first = &forms[..forms.len().min(200)];
    if first.windows(2).filter(|pair| pair[0] < pair[1]).count() > 130 {
        let (tokens, share) = (forms.len() as f64, 1.0 / forms.len() as f64);
        let forms = forms.into_iter().map(|form| (form, share));
        return Ok(place(
            variety,
            false,
            Lexicon::fold(Source::Dictionary, tokens, capital_weight(variety), forms),
        ));
    }
    let tokens = RANKED.1 * (forms.len() as f64 / RANKED.0 as f64).powi(2);
    let forms = forms.into_iter().zip(3..).map(|(form, rank)| (form, 0.085 / f64::from(rank)));
    Ok(place(
        variety,
        name == "chi_tra",
        Lexicon::fold(Source::Langdata, tokens, capital_weight(variety), forms),
    ))
}

fn udhr(name: &str, xml: &str) -> Result<Option<Found>> {
    let code = xml.split_once("iso639-3=").and_then(|(_, rest)| rest.get(1..4));
    let Some(code) = code.filter(|&code| name.starts_with("udhr_") && code != "und") else { return Ok(None) };
    let paragraphs = xml.split("<para>").skip(1).filter_map(|rest| rest.split('<').next());
    let text = paragraphs.map(unescape).collect::<Vec<_>>().join("\n");
    let variety = variety(code)?;
    let lexicon = Lexicon::count(Source::Udhr, langseam_core::keys(&text).into_iter().map(|(key, _)| key));
    // A few translations are only begun.
    Ok(place(variety, name.ends_with("hant"), lexicon).filter(|found| found.2.words.len() >= 100))
}

fn unescape(xml: &str) -> String {
    let mut parts = xml.split('&');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for (entity, rest) in parts.filter_map(|part| part.split_once(';')) {
        let number = match entity.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok(),
            None => entity.strip_prefix('#').and_then(|decimal| decimal.parse().ok()),
        };
        text.push(number.and_then(char::from_u32).unwrap_or(if entity == "apos" { '\'' } else { ' ' }));
        text += rest;
    }
    text
}

/// The words of each mixed request that its English lacks.
fn hinglish(folder: &Path) -> Result<Option<Found>> {
    let mut keys = Vec::new();
    for path in files(folder, "tsv")? {
        for row in text(&path)?.lines().skip(1) {
            let mut cells = row.split('\t').map(langseam_core::keys);
            let english: BTreeMap<String, bool> = cells.next().unwrap_or_default().into_iter().collect();
            let mixed = cells.next().unwrap_or_default().into_iter();
            keys.extend(mixed.map(|(key, _)| key).filter(|key| !english.contains_key(key)));
        }
    }
    Ok(place(variety("hi")?, false, Lexicon::count(Source::Hinglish, keys.into_iter())))
}

/// Words parted by white space, the commonest first.
fn conversational(name: &str, text: &str) -> Result<Option<Found>> {
    let lines = text.lines().filter_map(|line| line.split('#').next());
    // Zipf's law, flatter at the top than for counted words, since the order is only a guess.
    let forms: Vec<(&str, f64)> =
        lines.flat_map(str::split_whitespace).zip((12..).map(|rank| 0.17 / f64::from(rank))).collect();
    let lexicon = Lexicon::fold(Source::Talk, 4.0 * forms.len() as f64, 1.0, forms.into_iter());
    Ok(place(variety(name)?, name.ends_with("Hant"), lexicon))
}
