//! The class `Model`.

use std::path::PathBuf;

use langseam::analysis::LISTED_LANGUAGES;
use langseam::{Note, Output, Source};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyList, PyTuple};

use crate::error::{advise, guarded, raised, with_keywords};
use crate::input::Input;
use crate::options::{Options, Scope};
use crate::taggers::Taggers;
use crate::{arrow, identify, job};

/// Learnt languages, from `langseam.train` or `Model.load`; or the built-in ones, from `Model.builtin`.
///
/// A model never changes. It can be pickled, and shared between threads and forked processes. It holds words of
/// its corpus.
#[pyclass(frozen, module = "langseam")]
pub(crate) struct Model(pub Taggers);

impl Model {
    pub fn new(model: langseam::Model) -> Self {
        Self(Taggers::new(model))
    }

    fn label_column<'py>(
        &self,
        column: &Bound<'py, PyAny>,
        to: &str,
        threads: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        guarded(|| {
            self.advise_if_empty(column.py())?;
            let keywords = [("threads", threads)].into_py_dict(column.py())?;
            let threads = Options::new(None, Some(&keywords), Scope::Labelling)?.settings.reading.threads;
            arrow::label(&self.0, column, to, threads)
        })
    }

    /// Says why a model without languages gives only `und`.
    fn advise_if_empty(&self, py: Python<'_>) -> PyResult<()> {
        let mut notes = self.0.model.summary().notes.iter().filter(|note| **note == Note::TooLittleText);
        notes.try_for_each(|note| advise(py, &note.message()))
    }
}

#[pymethods]
impl Model {
    /// The model that learns nothing, and labels each text by itself with the built-in profiles.
    ///
    /// `languages` are the codes to choose from, by default all; no word gets one in `exclude`.
    #[staticmethod]
    #[pyo3(signature = (languages=None, exclude=None))]
    fn builtin<'py>(
        py: Python<'py>,
        languages: Option<&Bound<'py, PyAny>>,
        exclude: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Self> {
        guarded(|| {
            let keywords = [("exclude", exclude)].into_py_dict(py)?;
            keywords.set_item("no_learning", true)?;
            job::ready_made(py, Options::new(languages, Some(&keywords), Scope::Learning)?).map(Self::new)
        })
    }

    /// A copy with classes joined or renamed, as by {"L1": "nhi", "L2": "nhi"} or "L1,L2=nhi".
    fn merged(&self, merge: &Bound<'_, PyAny>) -> PyResult<Self> {
        guarded(|| {
            let keywords = [("merge", merge)].into_py_dict(merge.py())?;
            let mut options = Options::new(None, Some(&keywords), Scope::Labelling)?;
            options.settings.modelling.model = Some(Source::Given(self.0.model.clone()));
            job::ready_made(merge.py(), options).map(Self::new)
        })
    }

    /// Label `texts` as `langseam.segment` does, and learn nothing.
    ///
    /// It takes threads, merge and corrections; and for files format, document, text_column, date_order, tier,
    /// default_language, keep_quoted and encoding.
    #[pyo3(signature = (texts, **options))]
    fn segment<'py>(
        &self,
        texts: &Bound<'py, PyAny>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        guarded(|| {
            self.advise_if_empty(texts.py())?;
            job::segment(
                texts.py(),
                Input::new(texts)?,
                Options::new(None, options, Scope::Labelling)?,
                Some(&self.0),
            )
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
        if !["spans", "tokens"].contains(&to) {
            return Err(PyValueError::new_err(format!("`to` must be \"spans\" or \"tokens\", not {to:?}")));
        }
        self.label_column(column, to, threads)
    }

    /// Label an Arrow column of strings as `segment_arrow` does, and return a column with each text's language,
    /// confidence, shares, mixed and alternatives.
    #[pyo3(signature = (column, *, threads=None))]
    fn identify_arrow<'py>(
        &self,
        column: &Bound<'py, PyAny>,
        threads: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.label_column(column, "langseam", threads)
    }

    /// As `langseam.identify`, and learn nothing.
    #[pyo3(signature = (texts, **options))]
    fn identify<'py>(
        &self,
        texts: &Bound<'py, PyAny>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        identify::as_dicts(self.segment(texts, options)?)
    }

    /// As `langseam.filter`, and learn nothing.
    #[pyo3(signature = (texts, **options))]
    fn filter<'py>(
        &self,
        texts: &Bound<'py, PyAny>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyList>> {
        guarded(|| {
            self.advise_if_empty(texts.py())?;
            identify::filter(texts, Options::filtering(None, options, Scope::Labelling)?, Some(&self.0))
        })
    }

    /// The labels of the languages that it learnt, by falling share. A word may also get a built-in language.
    #[getter]
    fn languages<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.model.summary().classes.iter().map(|class| &class.code))
    }

    /// What was learnt: from how many words, each class's share and typical words, and the advice.
    #[getter]
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let summary = self.0.model.summary();
        let notes: Vec<_> = summary.notes.iter().map(|note| with_keywords(&note.message())).collect();
        let dict = job::from_json(py, summary)?;
        dict.set_item("notes", notes)?;
        Ok(dict)
    }

    /// Write the model atomically, as a file that the command reads too. Only with `force` does it replace a file that
    /// is no model.
    #[pyo3(signature = (path, *, force=false))]
    fn save(&self, py: Python<'_>, path: PathBuf, force: bool) -> PyResult<()> {
        let output = Output { path: Some(path), force };
        guarded(|| py.detach(|| langseam::save_model(&self.0.model, &output)).map_err(raised))
    }

    /// Open a model that `save` or `langseam train` wrote.
    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        guarded(|| Ok(Self::new(py.detach(|| langseam::load_model(&path)).map_err(raised)?)))
    }

    /// The bytes of its file.
    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.model.to_bytes())
    }

    /// Open the bytes of a model's file.
    #[staticmethod]
    fn from_bytes(data: std::borrow::Cow<'_, [u8]>) -> PyResult<Self> {
        guarded(|| Ok(Self::new(langseam::Model::from_bytes(&data).map_err(|error| raised(error.into()))?)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (self.to_bytes(py),)))
    }

    fn __repr__(&self) -> String {
        let summary = self.0.model.summary();
        let (listed, rest) = summary.classes.split_at(summary.classes.len().min(LISTED_LANGUAGES));
        let mut classes: Vec<_> =
            listed.iter().map(|class| format!("{} {:.1}%", class.code, 100.0 * class.share)).collect();
        classes.extend((!rest.is_empty()).then(|| format!("and {} more", rest.len())));
        if classes.is_empty() {
            match self.0.model.codes().len() {
                0 => classes.push("no language".into()),
                1 => return "<Model of 1 built-in language>".into(),
                count => return format!("<Model of {count} built-in languages>"),
            }
        }
        format!("<Model of {}, from {} words>", classes.join(", "), summary.words)
    }
}
