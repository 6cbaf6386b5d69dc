//! Keyword arguments, as the library's settings.

use std::ffi::OsString;
use std::path::PathBuf;

use langseam::{
    Counting, Filtering, Group, LabelledTokens, Learning, Modelling, Output, Reading, Settings, Source,
    Takes, WordList, thread_count,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::error::{keyword, raised, wrong_type};
use crate::input::{as_path, doubt_file_name};
use crate::model::Model;
use crate::text::utf8;

/// The keywords that texts in memory have no use for. The files of hints have an encoding and tiers too.
const FOR_FILES: [&str; 6] =
    ["format", "document", "text_column", "date_order", "default_language", "keep_quoted"];

/// Which keywords a call takes. Each takes those of the ones before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Scope {
    Labelling,
    Learning,
    Scoring,
    Counting,
    Reporting,
}

fn keywords_of<G: Group>() -> Vec<&'static str> {
    G::OPTIONS.iter().map(|option| keyword(option.name)).collect()
}

impl Scope {
    fn keywords(self) -> Vec<&'static str> {
        let (model, modelling) = keywords_of::<Modelling>().into_iter().partition(|&name| name == "model");
        let added = [
            [keywords_of::<Reading>(), modelling].concat(),
            keywords_of::<Learning>(),
            model,
            keywords_of::<Counting>(),
            vec!["output", "force", "text"],
        ];
        added[..=self as usize].concat()
    }
}

#[derive(Default)]
pub(crate) struct Options {
    pub settings: Settings,
    pub output: Output,
    pub no_text: bool,
    /// A keyword that only files have a use for.
    for_files: Option<String>,
}

impl Options {
    /// None is the same as leaving a keyword out.
    pub fn new<'py>(
        languages: Option<&Bound<'py, PyAny>>,
        keywords: Option<&Bound<'py, PyDict>>,
        scope: Scope,
    ) -> PyResult<Self> {
        Self::taking(languages, keywords, || scope.keywords())
    }

    /// The same, with the keywords that say which documents pass.
    pub fn filtering<'py>(
        languages: Option<&Bound<'py, PyAny>>,
        keywords: Option<&Bound<'py, PyDict>>,
        scope: Scope,
    ) -> PyResult<Self> {
        Self::taking(languages, keywords, || [keywords_of::<Filtering>(), scope.keywords()].concat())
    }

    fn taking<'py>(
        languages: Option<&Bound<'py, PyAny>>,
        keywords: Option<&Bound<'py, PyDict>>,
        known: impl Fn() -> Vec<&'static str>,
    ) -> PyResult<Self> {
        let mut options = Self::default();
        languages.map(|value| options.add("languages", value)).transpose()?;
        for (key, value) in keywords.into_iter().flatten() {
            let (key, known): (String, _) = (key.extract()?, known());
            if !known.contains(&key.as_str()) {
                let known = known.join(", ");
                return Err(PyTypeError::new_err(format!("there is no option `{key}`; there are {known}")));
            }
            if !value.is_none() {
                options.add(&key, &value)?;
                options.for_files = options.for_files.or(FOR_FILES.contains(&key.as_str()).then_some(key));
            }
        }
        options
            .settings
            .reading
            .threads
            .map(|asked| thread_count(Some(asked)))
            .transpose()
            .map_err(raised)?;
        Ok(options)
    }

    pub fn check_for_texts(&self) -> PyResult<()> {
        self.for_files.as_ref().map_or(Ok(()), |key| {
            Err(PyValueError::new_err(format!("`{key}` is for files; pass a pathlib.Path, or leave it out")))
        })
    }

    fn add(&mut self, key: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let Settings { reading, modelling, learning, counting, filtering, .. } = &mut self.settings;
        match key {
            "output" => self.output.path = Some(value.extract()?),
            "force" => self.output.force = value.is_truthy()?,
            "text" => self.no_text = !value.is_truthy()?,
            "builtin" => learning.no_builtin = !value.is_truthy()?,
            "model" => {
                let model =
                    value.cast::<Model>().map_err(|_| wrong_type(value, "`model` must be a Model"))?;
                modelling.model = Some(Source::Given(model.get().0.model.clone()));
            }
            "words" => learning.words = by_code(key, value, word_lists)?,
            "sample" => learning.sample = by_code(key, value, samples)?,
            "labels" => learning.labels = labels(value)?,
            _ => {
                set(reading, key, value)?;
                set(modelling, key, value)?;
                set(learning, key, value)?;
                set(counting, key, value)?;
                set(filtering, key, value)?;
            }
        }
        Ok(())
    }
}

/// Sets the option of this keyword, if `group` has it. A dict's items stand for values of the form `key=value`.
fn set<G: Group>(group: &mut G, key: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
    let Some(option) = G::OPTIONS.iter().find(|option| keyword(option.name) == key) else { return Ok(()) };
    let mut texts: Vec<OsString> = Vec::new();
    match (option.takes, items(value)?) {
        (Takes::Nothing, _) => texts.extend(value.is_truthy()?.then(OsString::new)),
        (Takes::One, _) => texts.push(with_commas(value)?.into()),
        (Takes::Several, None) => {
            for one in several(value)? {
                texts.push(as_path(&one)?.map_or_else(|| one.to_string().into(), PathBuf::into_os_string));
            }
        }
        (Takes::Several, Some(pairs)) => {
            for pair in pairs {
                let [left, right]: [Bound<'_, PyAny>; 2] = pair.extract()?;
                let left = with_commas(&left)?;
                texts.extend(several(&right)?.iter().map(|right| format!("{left}={right}").into()));
            }
        }
    }
    texts.iter().try_for_each(|text| {
        let refusal = |remedy| PyValueError::new_err(format!("invalid value {text:?} for `{key}`: {remedy}"));
        option.set(group, text).map_err(refusal)
    })
}

/// The hints in a dict from codes to what `read` takes.
fn by_code<T>(
    key: &str,
    value: &Bound<'_, PyAny>,
    read: fn(&Bound<'_, PyAny>) -> PyResult<Vec<Source<T>>>,
) -> PyResult<Vec<(String, Source<T>)>> {
    let expected = format!("`{key}` must be a dict with a language code for each key");
    let mut all = Vec::new();
    for item in items(value)?.ok_or_else(|| wrong_type(value, &expected))? {
        let (code, value): (String, Bound<'_, PyAny>) = item.extract()?;
        all.extend(read(&value)?.into_iter().map(|source| (code.trim().to_owned(), source)));
    }
    Ok(all)
}

/// The `items` that `file` takes for files, and then all the others as one, if there are any or no files.
fn sources<T>(
    items: Vec<Bound<'_, PyAny>>,
    file: impl Fn(&Bound<'_, PyAny>) -> PyResult<Option<PathBuf>>,
    entry: impl Fn(&Bound<'_, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<Source<Vec<T>>>> {
    let (mut sources, mut entries) = (Vec::new(), Vec::new());
    for item in items {
        match file(&item)? {
            Some(path) => sources.push(Source::File(path)),
            None => entries.push(entry(&item)?),
        }
    }
    sources.extend((sources.is_empty() || !entries.is_empty()).then_some(Source::Given(entries)));
    Ok(sources)
}

fn word_lists(list: &Bound<'_, PyAny>) -> PyResult<Vec<Source<WordList>>> {
    if let Ok(path) = list.extract() {
        return Ok(vec![Source::File(path)]);
    }
    let Some(counts) = items(list)? else {
        return sources(several(list)?, as_path, |word| Ok((owned(word)?, None)));
    };
    sources(counts, as_path, |item| match item.extract::<(Bound<'_, PyString>, f64)>()? {
        (word, count) if count < 0.0 => {
            Err(PyValueError::new_err(format!("the count of {word:?} is negative")))
        }
        (word, count) => Ok((owned(&word)?, Some(count))),
    })
}

fn samples(texts: &Bound<'_, PyAny>) -> PyResult<Vec<Source<String>>> {
    doubt_file_name(texts)?;
    let joined = |source: Source<Vec<String>>| match source {
        Source::File(path) => Source::File(path),
        Source::Given(texts) => Source::Given(texts.join("\n")),
    };
    Ok(sources(several(texts)?, as_path, owned)?.into_iter().map(joined).collect())
}

fn labels(labels: &Bound<'_, PyAny>) -> PyResult<Vec<Source<LabelledTokens>>> {
    let pair = |item: &Bound<'_, PyAny>| {
        let pair = item.extract::<[Bound<'_, PyAny>; 2]>();
        let [form, code] = pair.map_err(|_| wrong_type(item, "a label must be a pair (word, code)"))?;
        Ok((owned(&form)?, code.to_string()))
    };
    sources(items(labels)?.map_or_else(|| several(labels), Ok)?, |item| Ok(item.extract().ok()), pair)
}

/// The items of an iterable, or else the one value.
fn several<'py>(value: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    match value.try_iter() {
        Ok(all) if !value.is_instance_of::<PyString>() && !value.is_instance_of::<PyBytes>() => all.collect(),
        _ => Ok(vec![value.clone()]),
    }
}

/// One value or several, joined by commas.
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
