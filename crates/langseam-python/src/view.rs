//! A document's tokens or spans as a sequence, whose items are made when they are asked for.

use pyo3::exceptions::PyIndexError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyGenericAlias, PyList, PySequence, PySlice, PyString, PyTuple, PyType};

use crate::document::Document;
use crate::labels::KINDS;

/// How many items a view's `repr` shows.
const SHOWN_ITEMS: usize = 100;

#[derive(Clone, Copy)]
pub(crate) enum Of {
    Tokens,
    Spans,
}

/// A document's tokens or spans: a sequence that cannot be changed.
#[pyclass(frozen, sequence, module = "langseam")]
pub(crate) struct View {
    pub document: Py<Document>,
    pub of: Of,
}

/// The code points from `start` to `end`.
pub(crate) fn slice<'py>(text: &Bound<'py, PyString>, start: u64, end: u64) -> PyResult<Bound<'py, PyAny>> {
    text.get_item(PySlice::new(text.py(), start as isize, end as isize, 1))
}

impl View {
    fn item<'py>(&self, py: Python<'py>, at: usize) -> PyResult<Bound<'py, PyAny>> {
        static TOKEN: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        static SPAN: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        static KIND_NAMES: PyOnceLock<[Py<PyString>; KINDS.len()]> = PyOnceLock::new();
        // A named tuple's own constructor is written in Python.
        let new = NEW
            .get_or_try_init(py, || py.get_type::<PyTuple>().getattr("__new__").map(Bound::unbind))?
            .bind(py);
        let document = self.document.get();
        let text = |start: u32, end: u32| slice(document.text.bind(py), start.into(), end.into());
        match self.of {
            Of::Spans => {
                let (run, end) = (document.runs()[at], document.batch.labels.run_end(document.index, at));
                let fields = (text(run.start, end)?, run.start, end, document.code(py, run.language));
                new.call1((SPAN.import(py, "langseam", "Span")?, fields))
            }
            Of::Tokens => {
                let token = document.labelled_tokens()[at];
                let (start, end, seam) =
                    (token.start, token.end, token.start.saturating_add(token.split.into()));
                let split = match token.split {
                    0 => None,
                    _ => Some(text(start, seam)?.add(intern!(py, "§"))?.add(text(seam, end)?)?),
                };
                let kinds = KIND_NAMES
                    .get_or_init(py, || KINDS.map(|kind| PyString::new(py, kind.as_str()).unbind()));
                let (language, kind) = (document.code(py, token.language), &kinds[usize::from(token.kind)]);
                let confidence = f64::from(token.thousandths) / 1000.0;
                let fields = (text(start, end)?, start, end, language, kind, confidence, split);
                new.call1((TOKEN.import(py, "langseam", "Token")?, fields))
            }
        }
    }

    fn list<'py>(
        &self,
        py: Python<'py>,
        places: impl Iterator<Item = usize>,
    ) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, places.map(|at| self.item(py, at)).collect::<PyResult<Vec<_>>>()?)
    }

    fn all<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.list(py, 0..self.__len__())
    }
}

#[pymethods]
impl View {
    fn __len__(&self) -> usize {
        match self.of {
            Of::Tokens => self.document.get().labelled_tokens().len(),
            Of::Spans => self.document.get().runs().len(),
        }
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, length) = (index.py(), self.__len__() as isize);
        if let Ok(slice) = index.cast::<PySlice>() {
            let range = slice.indices(length)?;
            let places =
                (0..range.slicelength as isize).map(|step| (range.start + step * range.step) as usize);
            return Ok(self.list(py, places)?.into_any());
        }
        match index.extract::<isize>()? {
            at if (-length..length).contains(&at) => self.item(py, at.rem_euclid(length) as usize),
            _ => Err(PyIndexError::new_err("index out of range")),
        }
    }

    fn __iter__(&self, py: Python<'_>) -> Items {
        Items { view: Self { document: self.document.clone_ref(py), of: self.of }, next: 0 }
    }

    /// The place of the first item that equals `value`.
    #[pyo3(signature = (value, start=0, stop=isize::MAX, /))]
    fn index<'py>(
        &self,
        value: &Bound<'py, PyAny>,
        start: isize,
        stop: isize,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.all(value.py())?.call_method1("index", (value, start, stop))
    }

    /// How many items equal `value`.
    #[pyo3(signature = (value, /))]
    fn count(&self, value: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.all(value.py())?.as_sequence().count(value)
    }

    fn __eq__(&self, other: &Bound<'_, PySequence>) -> PyResult<bool> {
        Ok(other.len()? == self.__len__() && self.all(other.py())?.eq(other.to_list()?)?)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let shown = self.list(py, 0..self.__len__().min(SHOWN_ITEMS))?.repr()?.to_string();
        Ok(match self.__len__().checked_sub(SHOWN_ITEMS) {
            Some(more @ 1..) => format!("{}, … {more} more]", &shown[..shown.len() - 1]),
            _ => shown,
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyList>,))> {
        Ok((py.get_type::<PyList>(), (self.all(py)?,)))
    }

    #[classmethod]
    #[pyo3(signature = (item, /))]
    fn __class_getitem__<'py>(
        class: &Bound<'py, PyType>,
        item: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyGenericAlias>> {
        PyGenericAlias::new(class.py(), class, item)
    }
}

#[pyclass(module = "langseam")]
struct Items {
    view: View,
    next: usize,
}

#[pymethods]
impl Items {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let at = Some(self.next).filter(|&at| at < self.view.__len__());
        self.next += usize::from(at.is_some());
        at.map(|at| self.view.item(py, at)).transpose()
    }
}
