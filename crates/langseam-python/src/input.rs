//! Tells what a caller's `texts` are, and reads them a chunk at a time.

use std::path::PathBuf;
use std::sync::Arc;

use langseam::JobError;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyFloat, PyMapping, PyString};

use crate::arrow;
use crate::chunk::{Chunker, Chunks};
use crate::document::Document;
use crate::error::{advise, raised, wrong_type};
use crate::text::{Text, utf8};

/// A longer string is not taken for the name of a file.
const MAX_NAME_LENGTH: usize = 255;

pub(crate) enum Input<'py> {
    Files(Vec<PathBuf>),
    /// Only a `single` text gives a document rather than a list.
    Texts {
        chunks: Chunks<'py>,
        single: bool,
    },
}

impl<'py> Input<'py> {
    pub fn new(texts: &Bound<'py, PyAny>) -> PyResult<Self> {
        if texts.is_instance_of::<PyString>() || texts.is_instance_of::<Text>() || is_missing(texts) {
            return Ok(Self::Texts { chunks: chunked(std::iter::once(Ok(texts.clone()))), single: true });
        }
        if let Some(path) = as_path(texts)? {
            return Self::files(vec![path]);
        }
        // pandas needs pyarrow to make Arrow, and its columns may hold any object.
        if library(texts)? != "pandas"
            && let Some(chunks) = arrow::chunks(texts)?
        {
            return Ok(Self::Texts { chunks, single: false });
        }
        if texts.get_type().hasattr("columns")? {
            return Err(PyTypeError::new_err(arrow::ONE_COLUMN));
        }
        // These can be iterated, but not for their texts.
        let misleads = texts.is_instance_of::<PyBytes>()
            || texts.is_instance_of::<PyByteArray>()
            || texts.cast::<PyMapping>().is_ok();
        let mut items = match texts.try_iter() {
            Ok(items) if !misleads => items.peekable(),
            _ => {
                return Err(wrong_type(
                    texts,
                    "give a str, an iterable or a column of them, or a pathlib.Path",
                ));
            }
        };
        if let Some(Ok(first)) = items.peek()
            && as_path(first)?.is_some()
        {
            return Self::files(items.map(|item| item?.extract()).collect::<PyResult<_>>()?);
        }
        Ok(Self::Texts { chunks: chunked(items), single: false })
    }

    /// For a job that one short string is seldom meant for.
    pub fn corpus(texts: &Bound<'py, PyAny>) -> PyResult<Self> {
        doubt_file_name(texts)?;
        Self::new(texts)
    }

    /// Running text has no labels, so here a string names a file.
    pub fn gold(gold: &Bound<'py, PyAny>) -> PyResult<Self> {
        let paths = gold.extract().map(|path| vec![path]).or_else(|_: PyErr| gold.extract());
        paths.map_or_else(|_| Self::new(gold), Self::files)
    }

    /// A job would go on without a file that is not there, and a script would miss its warning.
    fn files(paths: Vec<PathBuf>) -> PyResult<Self> {
        for path in &paths {
            let failure =
                |error| raised(JobError::from(error).about(format!("cannot read {}", path.display())));
            path.metadata().map_err(failure)?;
        }
        Ok(Self::Files(paths))
    }
}

/// The package that an object's class is from.
pub(crate) fn library(value: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(value.get_type().module()?.to_str()?.split('.').next().unwrap_or_default().to_owned())
}

pub(crate) fn as_path(value: &Bound<'_, PyAny>) -> PyResult<Option<PathBuf>> {
    let is_path =
        !value.is_instance_of::<PyString>() && value.hasattr(pyo3::intern!(value.py(), "__fspath__"))?;
    is_path.then(|| value.extract()).transpose()
}

/// Warns if `text` is a string that names a file.
pub(crate) fn doubt_file_name(text: &Bound<'_, PyAny>) -> PyResult<()> {
    if text.is_instance_of::<PyString>()
        && text.len()? <= MAX_NAME_LENGTH
        && text.extract::<PathBuf>().is_ok_and(|path| path.exists())
    {
        let name = text.repr()?;
        advise(
            text.py(),
            &format!("{name} is taken as text; to read the file, pass pathlib.Path({name})").into(),
        )?;
    }
    Ok(())
}

/// Whether it is None, or what pandas has in its place.
pub(crate) fn is_missing(value: &Bound<'_, PyAny>) -> bool {
    value.is_none()
        || value.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan())
        || value.get_type().name().is_ok_and(|name| name == "NAType" || name == "NaTType")
}

fn chunked<'py>(mut items: impl Iterator<Item = PyResult<Bound<'py, PyAny>>> + 'py) -> Chunks<'py> {
    let (mut chunker, mut ended) = (Chunker::default(), false);
    let mut fill = move || {
        while !ended && !chunker.is_full() {
            match items.next() {
                Some(item) => push(&mut chunker, &item?)?,
                None => ended = true,
            }
        }
        Ok(chunker.take().map(Arc::new))
    };
    Box::new(std::iter::from_fn(move || fill().transpose()))
}

fn push(chunker: &mut Chunker, item: &Bound<'_, PyAny>) -> PyResult<()> {
    let mut add = |string: &Bound<'_, PyString>, details| {
        utf8(string, |text| chunker.push(Some(text), details, Some(string.clone().unbind())))
    };
    if let Ok(string) = item.cast::<PyString>() {
        add(string, None)
    } else if let Ok(text) = item.cast::<Text>() {
        add(text.get().text.bind(item.py()), Some(text.get().details.clone()))
    } else if is_missing(item) {
        chunker.push(None, None, None);
        Ok(())
    } else if item.is_instance_of::<Document>() {
        Err(PyTypeError::new_err("a Document is labelled already; pass its text, and the model as `model`"))
    } else {
        let text = Text::new(item, None, None)?;
        add(text.text.bind(item.py()), Some(text.details))
    }
}
