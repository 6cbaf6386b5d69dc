//! A model, with the taggers that it keeps between calls.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use langseam::Tagger;
use langseam_cli::call;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString, PyTuple};

use crate::error::{advise, guarded, raised};
use crate::input::Input;
use crate::options::{self, Options, with_keywords};
use crate::{arrow, job, labels};

/// Learnt languages, from `langseam.train` or `Model.load`.
///
/// A model never changes. It can be pickled, and shared between threads and forked processes. It holds words of
/// its corpus.
#[pyclass(frozen, module = "langseam")]
pub(crate) struct Model {
    pub model: langseam::Model,
    pub codes: Arc<[Py<PyString>]>,
    /// They remember the words that they have met, which keeps many small calls fast. The lock
    /// is taken only under the interpreter's, so a fork never finds it held.
    taggers: Mutex<Vec<Tagger>>,
}

impl Model {
    pub fn new(py: Python<'_>, model: langseam::Model) -> Self {
        let codes = labels::codes(&model).iter().map(|code| PyString::new(py, code).unbind()).collect();
        Self { model, codes, taggers: Mutex::default() }
    }

    pub fn lend_taggers(&self, _: Python<'_>, count: usize) -> Vec<Tagger> {
        let mut kept = self.taggers.lock().unwrap_or_else(PoisonError::into_inner);
        (0..count).map(|_| kept.pop().unwrap_or_else(|| self.model.tagger())).collect()
    }

    pub fn keep_taggers(&self, _: Python<'_>, taggers: Vec<Tagger>) {
        self.taggers.lock().unwrap_or_else(PoisonError::into_inner).extend(taggers.into_iter().rev());
    }

    /// Says why a model without languages gives only `und`.
    fn advise_if_empty(&self, py: Python<'_>) -> PyResult<()> {
        let summary = self.model.summary();
        let mut notes = summary.notes.iter().filter(|_| summary.classes.is_empty());
        notes.try_for_each(|note| advise(py, &note.to_string()))
    }
}

#[pymethods]
impl Model {
    /// Label `texts` as `langseam.segment` does, and learn nothing.
    ///
    /// It takes threads and corrections; and for files format, document, text_column, date_order, tier and
    /// encoding.
    #[pyo3(signature = (texts, **options))]
    fn segment<'py>(
        &self,
        texts: &Bound<'py, PyAny>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        guarded(|| {
            self.advise_if_empty(texts.py())?;
            job::segment(texts.py(), Input::new(texts)?, Options::new(None, options, &[])?, Some(self))
        })
    }

    /// Label an Arrow column of strings, and return a column with a list of spans for each; with to="tokens",
    /// of tokens. Nulls stay null.
    ///
    /// A column of pyarrow, Polars or pandas gives one of the same library. Any other gives a Column.
    #[pyo3(signature = (column, *, to="spans", threads=None))]
    fn segment_arrow<'py>(
        &self,
        column: &Bound<'py, PyAny>,
        to: &str,
        threads: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        guarded(|| {
            self.advise_if_empty(column.py())?;
            arrow::segment(self, column, to, threads.map(options::threads).transpose()?)
        })
    }

    /// The labels of its languages, by falling share.
    #[getter]
    fn languages<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.model.summary().classes.iter().map(|class| &class.code))
    }

    /// What was learnt: from how many words, each class's share and typical words, and the advice.
    #[getter]
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let summary = self.model.summary();
        let notes: Vec<_> = summary.notes.iter().map(|note| with_keywords(&note.to_string())).collect();
        let dict = job::from_json(py, summary)?;
        dict.set_item("notes", notes)?;
        Ok(dict)
    }

    /// Write the model atomically, as a file that the command reads too.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        guarded(|| py.detach(|| call::save(&self.model, &path)).map_err(raised))
    }

    /// Open a model that `save` or `langseam train` wrote.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        guarded(|| Ok(Self::new(py, py.detach(|| call::load(&path)).map_err(raised)?)))
    }

    /// The bytes of its file.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.model.to_bytes())
    }

    /// Open the bytes of a model's file.
    #[staticmethod]
    fn from_bytes(py: Python<'_>, data: std::borrow::Cow<'_, [u8]>) -> PyResult<Self> {
        guarded(|| {
            Ok(Self::new(py, langseam::Model::from_bytes(&data).map_err(|error| raised(error.into()))?))
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(py),)))
    }

    fn __repr__(&self) -> String {
        let summary = self.model.summary();
        let classes =
            summary.classes.iter().map(|class| format!("{} {:.1}%", class.code, 100.0 * class.share));
        let classes = if summary.classes.is_empty() {
            "no language".into()
        } else {
            classes.collect::<Vec<_>>().join(", ")
        };
        format!("<Model of {classes}, from {} words>", summary.words)
    }
}
