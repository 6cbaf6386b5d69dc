//! A text that comes with more than its characters: an id, metadata or ready-made tokens.

use std::ops::Range;
use std::sync::Arc;

use langseam::formats::{Columns, Document, Metadata, one_line};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyMapping, PyString, PyTuple};

use crate::error::wrong_type;

/// Lends a string as UTF-8. A lone surrogate becomes U+FFFD, which is one code point too, so offsets hold.
pub(crate) fn utf8<T>(text: &Bound<'_, PyString>, take: impl FnOnce(&str) -> T) -> PyResult<T> {
    // Borrowing it instead would leave a second copy on the caller's string for good.
    if let Ok(bytes) = text.encode_utf8() {
        return Ok(take(&String::from_utf8_lossy(bytes.as_bytes())));
    }
    let bytes = text.call_method1("encode", ("utf-8", "surrogatepass"))?;
    let mut bytes = bytes.cast::<PyBytes>()?.as_bytes().to_vec();
    for at in 0..bytes.len() {
        if let [0xed, 0xa0..=0xbf, _, ..] = bytes[at..] {
            bytes[at..at + 3].copy_from_slice("\u{fffd}".as_bytes());
        }
    }
    Ok(take(&String::from_utf8_lossy(&bytes)))
}

/// What a document has beside its text.
#[derive(Default)]
pub(crate) struct Details {
    pub id: Option<String>,
    pub tokens: Option<Vec<Range<usize>>>,
    pub metadata: Vec<Metadata>,
    /// The columns' names, and a line of cells for each token.
    pub columns: Option<(Arc<[String]>, String)>,
}

impl Details {
    /// The document of `text`, with the id `unnamed` if it has none.
    pub fn document<'a>(&'a self, unnamed: &'a str, text: &'a str) -> Document<'a> {
        Document {
            tokens: self.tokens.as_deref(),
            metadata: &self.metadata,
            columns: self.columns(),
            ..Document::new(self.id.as_deref().unwrap_or(unnamed), text)
        }
    }

    pub fn columns(&self) -> Option<Columns<'_>> {
        self.columns.as_ref().map(|(names, cells)| Columns { names, cells })
    }

    /// Adds those of a piece that starts at the byte `offset`.
    pub fn extend(&mut self, piece: &Document<'_>, offset: usize) {
        if let Some(tokens) = piece.tokens {
            let shifted = tokens.iter().map(|token| offset + token.start..offset + token.end);
            self.tokens.get_or_insert_default().extend(shifted);
        }
        let shifted = piece.metadata.iter().map(|fact| Metadata { at: offset + fact.at, ..fact.clone() });
        self.metadata.extend(shifted);
        if let Some(Columns { names, cells }) = piece.columns {
            self.columns.get_or_insert_with(|| (names.clone(), String::new())).1.push_str(cells);
        }
    }
}

/// A document to label, with an id, metadata such as {"speaker": "Ana"}, or ready-made tokens.
///
/// `content` is a str, a list of tokens, or a list of sentences that are lists of tokens. A token is a str, or
/// a dict of its "form" and other columns such as "upos" or "label". Tokens are never split again.
#[pyclass(frozen, module = "langseam")]
pub(crate) struct Text {
    /// Its text. Tokens are joined by spaces, and sentences by line feeds.
    #[pyo3(get)]
    pub text: Py<PyString>,
    pub details: Arc<Details>,
}

#[pymethods]
impl Text {
    #[new]
    #[pyo3(signature = (content, *, id=None, metadata=None))]
    pub fn new(
        content: &Bound<'_, PyAny>,
        id: Option<&Bound<'_, PyAny>>,
        metadata: Option<&Bound<'_, PyMapping>>,
    ) -> PyResult<Self> {
        let mut details = Details { id: id.map(cell).transpose()?, ..Details::default() };
        for item in metadata.map(|metadata| metadata.items()).transpose()?.into_iter().flatten() {
            let (key, value): (Bound<'_, PyAny>, Bound<'_, PyAny>) = item.extract()?;
            let key = cell(&key)?;
            if key.contains('=') {
                return Err(PyValueError::new_err(format!("the metadata key {key:?} holds `=`; rename it")));
            }
            if !crate::input::is_missing(&value) {
                details.metadata.push(Metadata::new(0, &key, &cell(&value)?));
            }
        }
        let text = match content.cast::<PyString>() {
            Ok(text) => text.clone(),
            Err(_) => Tokens::default().read(content, &mut details)?,
        };
        Ok(Self { text: text.unbind(), details: Arc::new(details) })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Text({})", self.text.bind(py).repr()?))
    }

    /// The arguments that make it again, for pickling.
    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((Bound<'py, PyAny>,), Bound<'py, PyDict>)> {
        let (keywords, metadata) = (PyDict::new(py), PyDict::new(py));
        for (key, value) in self.details.metadata.iter().filter_map(Metadata::entry) {
            metadata.set_item(key, value)?;
        }
        keywords.set_item("id", &self.details.id)?;
        keywords.set_item("metadata", metadata)?;
        let text = self.text.bind(py);
        let Some(tokens) = &self.details.tokens else { return Ok(((text.clone().into_any(),), keywords)) };
        let (joined, mut sentences) = (utf8(text, str::to_owned)?, Vec::<Vec<_>>::new());
        let mut rows = self.details.columns().map(|columns| (columns.names, columns.rows()));
        let mut points = langseam::formats::CodePoints::new(&joined, 0);
        for range in tokens {
            let token = PyDict::new(py);
            token
                .set_item("form", crate::view::slice(text, points.at(range.start), points.at(range.end))?)?;
            if let Some((names, rows)) = &mut rows {
                for (name, cell) in names.iter().zip(rows.next().into_iter().flatten()) {
                    token.set_item(name, cell)?;
                }
            }
            match sentences.last_mut() {
                Some(sentence) if !joined[..range.start].ends_with('\n') => sentence.push(token),
                _ => sentences.push(vec![token]),
            }
        }
        Ok(((sentences.into_pyobject(py)?,), keywords))
    }
}

/// Gathers ready-made tokens.
#[derive(Default)]
struct Tokens<'py> {
    /// The forms and what stands between them.
    parts: Vec<Bound<'py, PyString>>,
    bytes: usize,
    ranges: Vec<Range<usize>>,
    names: Vec<String>,
    cells: String,
    starts_sentence: bool,
}

impl<'py> Tokens<'py> {
    /// Returns their text, and puts the rest in `details`.
    fn read(mut self, content: &Bound<'py, PyAny>, details: &mut Details) -> PyResult<Bound<'py, PyString>> {
        let is_token =
            |item: &Bound<'_, PyAny>| item.is_instance_of::<PyString>() || item.cast::<PyMapping>().is_ok();
        let each = |list: &Bound<'py, PyAny>, expected| match list.try_iter() {
            Ok(items) if !is_token(list) && !list.is_instance_of::<PyBytes>() => Ok(items),
            _ => Err(wrong_type(list, expected)),
        };
        for item in each(content, "a text must be a str, a Text or a list of tokens")? {
            let item = item?;
            if is_token(&item) {
                self.push(&item)?;
                continue;
            }
            let expected = "a token must be a str or a dict with a \"form\", and a sentence a list";
            // A tuple in a list of tokens would be (word, tag) as often as a sentence.
            if item.is_instance_of::<PyTuple>() {
                return Err(wrong_type(&item, expected));
            }
            self.starts_sentence = true;
            each(&item, expected)?.try_for_each(|token| self.push(&token?))?;
            self.starts_sentence = true;
        }
        details.tokens = Some(self.ranges);
        details.columns = (!self.names.is_empty()).then(|| (self.names.into(), self.cells));
        Ok(pyo3::intern!(content.py(), "").call_method1("join", (self.parts,))?.cast_into()?)
    }

    fn push(&mut self, token: &Bound<'py, PyAny>) -> PyResult<()> {
        let (py, mut form, mut row) = (token.py(), token.clone(), Vec::new());
        if !token.is_instance_of::<PyString>()
            && let Ok(columns) = token.cast::<PyMapping>()
        {
            for item in columns.items()? {
                let (name, value): (String, Bound<'py, PyAny>) = item.extract()?;
                if name == "form" {
                    form = value;
                } else if !crate::input::is_missing(&value) {
                    let column = self.names.iter().position(|known| *known == name).unwrap_or_else(|| {
                        self.names.push(name);
                        self.names.len() - 1
                    });
                    row.resize(row.len().max(column + 1), String::new());
                    row[column] = cell(&value)?;
                }
            }
        }
        let form = form
            .cast::<PyString>()
            .map_err(|_| wrong_type(&form, "a token or its \"form\" must be a str"))?;
        if !self.ranges.is_empty() {
            let gap = if self.starts_sentence { pyo3::intern!(py, "\n") } else { pyo3::intern!(py, " ") };
            self.parts.push(gap.clone());
            self.bytes += 1;
        }
        let start = self.bytes;
        self.bytes += utf8(form, str::len)?;
        self.ranges.push(start..self.bytes);
        self.parts.push(form.clone());
        self.cells.extend([&row.join("\t"), "\n"]);
        self.starts_sentence = false;
        Ok(())
    }
}

/// Any value as text on one line.
fn cell(value: &Bound<'_, PyAny>) -> PyResult<String> {
    utf8(&value.str()?, |text| one_line(text).into_owned())
}
