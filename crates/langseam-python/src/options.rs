//! Keyword arguments, as the command's flags and hints.

use std::ffi::OsString;
use std::path::PathBuf;

use langseam::Languages;
use langseam_cli::call::{Hint, MAX_THREADS};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::error::wrong_type;
use crate::input::{as_path, doubt_file_name};
use crate::model::Model;
use crate::text::utf8;

pub(crate) const LEARNING: &[&str] = &[
    "languages",
    "exclude",
    "no_learning",
    "merge",
    "method",
    "order",
    "iterations",
    "gamma",
    "gamma_factor",
    "words",
    "sample",
    "labels",
    "builtin",
    "seed",
];
pub(crate) const COUNTING: &[&str] = &[
    "model",
    "given_labels",
    "count_names",
    "show_identities",
    "topic_column",
    "topics",
    "topic_language",
    "resamples",
    "by",
];
const FOR_FILES: &[&str] = &["format", "document", "text_column", "date_order"];
/// The files of hints have an encoding and tiers too.
const FOR_ALL: &[&str] = &["encoding", "tier", "corrections", "threads"];

/// The flags whose keyword has another name.
const RENAMED: [(&str, &str); 3] =
    [("from", "format"), ("no-builtin", "builtin=False"), ("no-text", "text=False")];

#[derive(Default)]
pub(crate) struct Options {
    pub flags: Vec<OsString>,
    pub hints: Vec<Hint>,
    pub model: Option<langseam::Model>,
    pub threads: Option<u16>,
    pub corrects: bool,
    pub merges: bool,
    /// A keyword that only files have a use for.
    pub for_files: Option<String>,
}

impl Options {
    /// Takes the keywords for reading, and those that are `allowed`. None is the same as leaving one out.
    pub fn new<'py>(
        languages: Option<&Bound<'py, PyAny>>,
        keywords: Option<&Bound<'py, PyDict>>,
        allowed: &[&[&str]],
    ) -> PyResult<Self> {
        let (mut options, mut learning) = (Self::default(), None);
        let mut all: Vec<_> =
            languages.map(|value| ("languages".to_owned(), value.clone())).into_iter().collect();
        for (key, value) in keywords.into_iter().flatten() {
            all.push((key.extract()?, value));
        }
        for (key, value) in all {
            let known = || allowed.iter().chain(&[FOR_FILES, FOR_ALL]).flat_map(|keys| keys.iter().copied());
            if !known().any(|known| known == key) {
                let known = known().collect::<Vec<_>>().join(", ");
                return Err(PyTypeError::new_err(format!("there is no option `{key}`; there are {known}")));
            }
            if !value.is_none() {
                options.add(&key, &value)?;
                // The seed serves resampling too, and any model can be merged.
                if LEARNING.contains(&key.as_str()) && !["seed", "merge"].contains(&key.as_str()) {
                    learning = Some(key);
                } else if FOR_FILES.contains(&key.as_str()) {
                    options.for_files = Some(key);
                }
            }
        }
        match learning.filter(|_| options.model.is_some()) {
            Some(key) => {
                Err(PyValueError::new_err(format!("`{key}` is for learning; leave it or `model` out")))
            }
            None => Ok(options),
        }
    }

    fn add(&mut self, key: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        match key {
            "languages" => self.flag(key, with_commas(value)?.into()),
            "merge" => self.merge(value)?,
            "builtin" | "text" => self.switch(&format!("no_{key}"), !value.is_truthy()?),
            "no_learning" | "given_labels" | "count_names" | "show_identities" => {
                self.switch(key, value.is_truthy()?)
            }
            "by" | "tier" | "exclude" => {
                several(value)?.iter().for_each(|one| self.flag(key, one.to_string().into()))
            }
            "format" => self.flag("from", value.to_string().into()),
            "output" => self.flag(key, value.extract::<PathBuf>()?.into()),
            "corrections" => {
                self.corrects = true;
                for table in several(value)? {
                    self.flag(key, table.extract::<PathBuf>()?.into());
                }
            }
            "threads" => {
                self.threads = Some(threads(value)?);
                self.flag(key, value.to_string().into());
            }
            "model" => {
                let model =
                    value.cast::<Model>().map_err(|_| wrong_type(value, "`model` must be a Model"))?;
                self.model = Some(model.get().model.clone());
            }
            "words" | "sample" => {
                let expected = format!("`{key}` must be a dict with a language code for each key");
                for item in items(value)?.ok_or_else(|| wrong_type(value, &expected))? {
                    let (code, value): (String, Bound<'_, PyAny>) = item.extract()?;
                    self.hinted(key, |options| match key {
                        "words" => options.words(&code, &value),
                        _ => options.sample(&code, &value),
                    })?;
                }
            }
            "labels" => self.hinted(key, |options| options.labels(value))?,
            _ => self.flag(key, value.to_string().into()),
        }
        Ok(())
    }

    fn flag(&mut self, key: &str, value: OsString) {
        self.flags.push([format!("--{}=", key.replace('_', "-")).into(), value].into_iter().collect());
    }

    fn switch(&mut self, key: &str, on: bool) {
        self.flags.extend(on.then(|| format!("--{}", key.replace('_', "-")).into()));
    }

    fn coded_file(&mut self, key: &str, code: &str, path: PathBuf) {
        self.flag(key, [OsString::from(format!("{code}=")), path.into()].into_iter().collect());
    }

    /// Takes values of the flag, or a dict from classes to their new label.
    fn merge(&mut self, value: &Bound<'_, PyAny>) -> PyResult<()> {
        self.merges = true;
        let Some(pairs) = items(value)? else {
            several(value)?.iter().for_each(|one| self.flag("merge", one.to_string().into()));
            return Ok(());
        };
        for pair in pairs {
            let [classes, label]: [Bound<'_, PyAny>; 2] = pair.extract()?;
            self.flag("merge", format!("{}={label}", with_commas(&classes)?).into());
        }
        Ok(())
    }

    /// Refuses a hint that tells nothing, as the command does with such a file.
    fn hinted(&mut self, key: &str, add: impl FnOnce(&mut Self) -> PyResult<()>) -> PyResult<()> {
        let before = self.flags.len() + self.hints.len();
        add(self)?;
        if self.flags.len() + self.hints.len() == before {
            return Err(PyValueError::new_err(format!("`{key}` holds no word with a language code")));
        }
        Ok(())
    }

    fn words(&mut self, code: &str, list: &Bound<'_, PyAny>) -> PyResult<()> {
        if let Ok(path) = list.extract() {
            self.coded_file("words", code, path);
        } else if let Some(counts) = items(list)? {
            for item in counts {
                let (word, count): (Bound<'_, PyString>, f64) = item.extract()?;
                if count < 0.0 {
                    return Err(PyValueError::new_err(format!("the count of {word:?} is negative")));
                }
                self.hints.push(Hint::Word(code.to_owned(), owned(&word)?, Some(count)));
            }
        } else {
            for word in several(list)? {
                match as_path(&word)? {
                    Some(path) => self.coded_file("words", code, path),
                    None => self.hints.push(Hint::Word(code.to_owned(), owned(&word)?, None)),
                }
            }
        }
        Ok(())
    }

    fn sample(&mut self, code: &str, texts: &Bound<'_, PyAny>) -> PyResult<()> {
        doubt_file_name(texts)?;
        for text in several(texts)? {
            match as_path(&text)? {
                Some(path) => self.coded_file("sample", code, path),
                None => self.hints.push(Hint::Sample(code.to_owned(), owned(&text)?)),
            }
        }
        Ok(())
    }

    fn labels(&mut self, labels: &Bound<'_, PyAny>) -> PyResult<()> {
        for item in items(labels)?.map_or_else(|| several(labels), Ok)? {
            if let Ok(path) = item.extract::<PathBuf>() {
                self.flag("labels", path.into());
                continue;
            }
            let pair = item.extract::<[Bound<'_, PyAny>; 2]>();
            let [form, code] = pair.map_err(|_| wrong_type(&item, "a label must be a pair (word, code)"))?;
            let code = code.to_string();
            // As in a file, `other` and the like teach nothing.
            if Languages::is_tag(&code) {
                self.hints.push(Hint::Label(code, owned(&form)?));
            }
        }
        Ok(())
    }
}

pub(crate) fn threads(value: &Bound<'_, PyAny>) -> PyResult<u16> {
    let count = value.extract().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or_else(|| PyValueError::new_err(format!("`threads` must be from 1 to {MAX_THREADS}")))
}

/// The items of an iterable, or else the one value.
fn several<'py>(value: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match value.try_iter() {
        Ok(all) if !value.is_instance_of::<PyString>() && !value.is_instance_of::<PyBytes>() => all.collect(),
        _ => Ok(vec![value.clone()]),
    }
}

/// One value or several, as a flag takes them.
fn with_commas(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(several(value)?.iter().map(ToString::to_string).collect::<Vec<_>>().join(","))
}

/// The pairs of a mapping.
fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let mapping = value.cast::<pyo3::types::PyMapping>().ok();
    mapping.map(|mapping| Ok(mapping.items()?.iter().collect())).transpose()
}

fn owned(value: &Bound<'_, PyAny>) -> PyResult<String> {
    let text = value.cast().map_err(|_| wrong_type(value, "a hint's words must be str"))?;
    utf8(text, str::to_owned)
}

/// A message of the command's, with its flags written as keywords.
pub(crate) fn with_keywords(message: &str) -> String {
    let mut parts = message.split("--");
    let mut out = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let end = part.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(part.len());
        let (flag, rest) = part.split_at(end);
        if flag.is_empty() || !out.is_empty() && !out.ends_with([' ', '\'', '`']) {
            out.extend(["--", part]);
            continue;
        }
        let renamed = RENAMED.iter().find(|(name, _)| *name == flag);
        let keyword = renamed.map_or_else(|| flag.replace('-', "_"), |(_, keyword)| (*keyword).to_owned());
        if out.ends_with(['\'', '`']) {
            // The parser's messages show a flag with a name for its value, as in '--order <N>'.
            let rest =
                rest.strip_prefix(" <").and_then(|rest| rest.split_once('>')).map_or(rest, |(_, rest)| rest);
            out.extend([&keyword, rest]);
        } else {
            out.extend(["`", &keyword, "`", rest]);
        }
    }
    out
}
