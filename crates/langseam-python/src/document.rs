//! A labelled text. Its labels stay in the arrays of its batch until they are asked for.

use std::sync::Arc;

use langseam::formats::{CodePoints, Metadata};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString, PyType};

use crate::chunk::Chunk;
use crate::codes::Codes;
use crate::error::{Error, raised};
use crate::labelling::{Fixes, Labelling};
use crate::labels::{Identified, KINDS, Labels, Run, Scored, Token, Wanted};
use crate::taggers::Taggers;
use crate::text::{Details, utf8};
use crate::view::{Of, View};

/// How many spans, and characters of each, a document's `repr` shows.
const SHOWN_SPANS: usize = 8;
const SHOWN_CHARACTERS: usize = 40;

/// The labels that some documents share, in code points.
pub(crate) struct Batch {
    pub labels: Labels,
    /// The labels' codes, once they have been asked for.
    codes: PyOnceLock<Vec<Py<PyString>>>,
}

impl Batch {
    fn new(labels: Labels) -> Arc<Self> {
        Arc::new(Self { labels, codes: PyOnceLock::new() })
    }
}

/// A labelled text. Its offsets slice `text`.
#[pyclass(frozen, module = "langseam")]
pub(crate) struct Document {
    /// The text, unchanged.
    #[pyo3(get)]
    pub text: Py<PyString>,
    details: Option<Arc<Details>>,
    pub batch: Arc<Batch>,
    pub index: usize,
}

/// A document for each text of `chunks`, and None for each that is missing.
pub(crate) fn label<'py>(
    py: Python<'py>,
    model: &Taggers,
    chunks: &[Arc<Chunk>],
    fixes: &Fixes,
    threads: Option<usize>,
) -> PyResult<Bound<'py, PyList>> {
    let finish = |labels: &mut Labels, texts: &[Option<&str>]| {
        labels.count_code_points(texts);
        Ok((Batch::new(labels.to_exact()), texts.len()))
    };
    let batches = Labelling { fixes, model, wanted: Wanted { tokens: true, languages: true }, finish }
        .run(py, chunks, threads)?;
    let mut rows = chunks.iter().flat_map(|chunk| (0..chunk.rows()).map(move |row| (chunk, row)));
    let documents = PyList::empty(py);
    let _paused = if batches.len() > 1 { PausedCollector::new(py)? } else { None };
    for (batch, count) in batches {
        py.check_signals()?;
        for (index, (chunk, row)) in rows.by_ref().take(count).enumerate() {
            let text = match chunk.original(row) {
                Some(text) => Some(text.clone_ref(py)),
                None => chunk.text(row).map_err(raised)?.map(|text| PyString::new(py, text).unbind()),
            };
            let details = chunk.details(row).cloned();
            documents.append(text.map(|text| Document { text, details, batch: batch.clone(), index }))?;
        }
    }
    Ok(documents)
}

/// Stops Python's cycle collector while it lives. Documents make no cycles, and going through them again and again
/// as they are made would take as long as labelling them.
struct PausedCollector<'py>(Bound<'py, PyModule>);

impl<'py> PausedCollector<'py> {
    /// `None` if the collector is off already.
    fn new(py: Python<'py>) -> PyResult<Option<Self>> {
        let collector = py.import("gc")?;
        let is_on = collector.call_method0("isenabled")?.is_truthy()?;
        collector.call_method0("disable")?;
        Ok(is_on.then(|| Self(collector)))
    }
}

impl Drop for PausedCollector<'_> {
    fn drop(&mut self) {
        let _ = self.0.call_method0("enable");
    }
}

type PickledToken = (u32, u32, u16, u16, u16, u8);
/// An id, metadata, and the columns' names and cells.
type PickledDetails = (Option<String>, Vec<(usize, String)>, Option<(Vec<String>, String)>);

impl Document {
    pub fn runs(&self) -> &[Run] {
        self.batch.labels.runs(self.index)
    }

    pub fn labelled_tokens(&self) -> &[Token] {
        self.batch.labels.tokens(self.index)
    }

    pub fn code<'a, 'py>(&'a self, py: Python<'py>, language: u16) -> &'a Bound<'py, PyString> {
        let strings =
            || self.batch.labels.codes.all().iter().map(|code| PyString::new(py, code).unbind()).collect();
        self.batch.codes.get_or_init(py, strings)[usize::from(language)].bind(py)
    }

    pub fn identified(&self) -> Identified<'_> {
        self.batch.labels.identified(self.index)
    }

    /// The string that it was made from, unless it came with an id, metadata or tokens.
    pub fn plain_text(&self) -> Option<&Py<PyString>> {
        self.details.is_none().then_some(&self.text)
    }

    /// The member that the command `identify` adds to a record.
    pub fn identification<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = [("language", self.language(py))].into_py_dict(py)?;
        dict.set_item("confidence", self.confidence())?;
        dict.set_item("shares", self.shares(py)?)?;
        dict.set_item("mixed", self.mixed())?;
        dict.set_item("alternatives", self.records(py, self.identified().alternatives, "confidence")?)?;
        Ok(dict)
    }

    /// A dict for each language, with its number under `key`.
    fn records<'py>(&self, py: Python<'py>, all: &[Scored], key: &str) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let record = |scored: &Scored| {
            let record = [("language", self.code(py, scored.language))].into_py_dict(py)?;
            record.set_item(key, scored.number()).map(|()| record)
        };
        all.iter().map(record).collect()
    }

    fn facts(&self) -> &[Metadata] {
        self.details.as_ref().map_or(&[], |details| &details.metadata)
    }
}

#[pymethods]
impl Document {
    /// Its words, punctuation and the like, in order.
    #[getter]
    fn tokens(this: Py<Self>) -> View {
        View { document: this, of: Of::Tokens }
    }

    /// Its runs of one language, which tile the text.
    #[getter]
    fn spans(this: Py<Self>) -> View {
        View { document: this, of: Of::Spans }
    }

    /// The language with the most words; "und" if most have none, or if there is no word.
    #[getter]
    fn language<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        self.code(py, self.identified().main.language).clone()
    }

    /// The probability that `language` is right.
    #[getter]
    fn confidence(&self) -> f64 {
        self.identified().main.number()
    }

    /// Each language's share of the words, names aside, the largest first.
    #[getter]
    fn shares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.identified()
            .shares
            .iter()
            .map(|share| (self.code(py, share.language), share.number()))
            .into_py_dict(py)
    }

    /// Whether two or more languages have a share.
    #[getter]
    fn mixed(&self) -> bool {
        self.identified().is_mixed()
    }

    /// Up to three other languages that may be the main one, the likeliest first.
    #[getter]
    fn alternatives<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        static ALTERNATIVE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let class = ALTERNATIVE.import(py, "langseam", "Alternative")?;
        let make = |other: &Scored| class.call1((self.code(py, other.language), other.number()));
        self.identified().alternatives.iter().map(make).collect()
    }

    /// Its text and labels as plain dicts and lists, of the same shape for every document, as Arrow needs.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let (py, document) = (this.py(), this.get());
        let dict = [("text", &document.text)].into_py_dict(py)?;
        dict.update(document.identification(py)?.as_mapping())?;
        dict.set_item("shares", document.records(py, document.identified().shares, "share")?)?;
        for name in ["spans", "tokens"] {
            let items = PyList::empty(py);
            for item in this.getattr(name)?.try_iter()? {
                let item = item?.call_method0("_asdict")?.cast_into::<PyDict>()?;
                // A column that starts with nulls alone would get no type.
                if item.get_item("split")?.is_some_and(|split| split.is_none()) {
                    item.set_item("split", "")?;
                }
                items.append(item)?;
            }
            dict.set_item(name, items)?;
        }
        Ok(dict)
    }

    /// The id that its file or Text gave it, if any.
    #[getter]
    fn id(&self) -> Option<&str> {
        self.details.as_ref()?.id.as_deref()
    }

    /// The metadata that holds at its start, such as the speaker.
    #[getter]
    fn metadata<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.metadata_at(py, 0)
    }

    /// The metadata that holds at an offset. In a transcript, the speaker changes along the text.
    fn metadata_at<'py>(&self, py: Python<'py>, offset: i64) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        if !self.facts().is_empty() {
            utf8(self.text.bind(py), |text| {
                let mut points = CodePoints::new(text, 0);
                let facts = self
                    .facts()
                    .iter()
                    .take_while(|fact| points.at(fact.at.min(text.len())) as i64 <= offset);
                facts.filter_map(Metadata::entry).try_for_each(|(key, value)| dict.set_item(key, value))
            })??;
        }
        Ok(dict)
    }

    /// What the input says of its ready-made tokens: a list for each column, such as "upos".
    #[getter]
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        if let Some(columns) = self.details.as_ref().and_then(|details| details.columns()) {
            for (at, name) in columns.names.iter().enumerate() {
                dict.set_item(name, columns.rows().filter_map(|mut row| row.nth(at)).collect::<Vec<_>>())?;
            }
        }
        Ok(dict)
    }

    /// Documents are equal if their texts and labels are.
    fn __eq__(this: &Bound<'_, Self>, other: &Bound<'_, Self>) -> PyResult<bool> {
        for name in ["text", "spans", "tokens"] {
            if this.getattr(name)?.ne(other.getattr(name)?)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.text.bind(py).hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut shown = String::from("<Document");
        for (at, run) in self.runs().iter().enumerate().take(SHOWN_SPANS) {
            let (start, end) = (u64::from(run.start), u64::from(self.batch.labels.run_end(self.index, at)));
            let cut = end.min(start + SHOWN_CHARACTERS as u64);
            let text = crate::view::slice(self.text.bind(py), start, cut)?.repr()?;
            shown += &format!(" {}:{text}{}", self.code(py, run.language), if cut < end { "…" } else { "" });
        }
        Ok(shown + if self.runs().len() > SHOWN_SPANS { " …>" } else { ">" })
    }

    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        crate::html::render(py, self)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let own = self.batch.labels.only(self.index);
        let runs: Vec<_> = own.runs(0).iter().map(|run| (run.start, run.language)).collect();
        let tokens = own.tokens(0).iter();
        let tokens: Vec<PickledToken> = tokens
            .map(|token| (token.start, token.end, token.split, token.thousandths, token.language, token.kind))
            .collect();
        let details = self.details.as_ref().map(|details| -> PickledDetails {
            let facts = details.metadata.iter().map(|fact| (fact.at, fact.line.clone())).collect();
            let columns = details.columns.as_ref().map(|(names, cells)| (names.to_vec(), cells.clone()));
            (details.id.clone(), facts, columns)
        });
        let Identified { main, shares, alternatives } = own.identified(0);
        let scored: Vec<_> = [main]
            .iter()
            .chain(shares)
            .chain(alternatives)
            .map(|one| (one.language, one.thousandths))
            .collect();
        let state =
            (&self.text, own.codes.all(), runs, tokens, details, own.codes.numbers(), (scored, shares.len()));
        Ok((py.get_type::<Self>().getattr("_unpickle")?, state.into_pyobject(py)?.into_any()))
    }

    /// A pickle without `numbers` has all its model's codes, in order. One without `scored` has no main language.
    #[staticmethod]
    #[pyo3(signature = (text, codes, runs, tokens, details, numbers=None, scored=None))]
    fn _unpickle(
        text: Bound<'_, PyString>,
        codes: Vec<String>,
        runs: Vec<(u32, u16)>,
        tokens: Vec<PickledToken>,
        details: Option<PickledDetails>,
        numbers: Option<Vec<usize>>,
        scored: Option<(Vec<(u16, u16)>, usize)>,
    ) -> PyResult<Self> {
        let runs: Vec<_> = runs.into_iter().map(|(start, language)| Run { start, language }).collect();
        let token = |(start, end, split, thousandths, language, kind)| Token {
            start,
            end,
            split,
            thousandths,
            language,
            kind,
        };
        let tokens: Vec<_> = tokens.into_iter().map(token).collect();
        let codes = Codes::from_parts(&codes, numbers.unwrap_or_else(|| (0..codes.len()).collect()));
        let (mut labels, (scored, shares)) =
            (Labels::of(runs, tokens, codes, text.len()?), scored.unwrap_or_default());
        labels.set_scored(
            scored.iter().map(|&(language, thousandths)| Scored { language, thousandths }),
            shares,
        );
        let codes = labels.codes.all();
        let is_code = |language: u16| usize::from(language) < codes.len();
        if !(labels.runs(0).iter().all(|run| is_code(run.language))
            && scored.iter().all(|&(language, _)| is_code(language))
            && labels
                .tokens(0)
                .iter()
                .all(|token| is_code(token.language) && usize::from(token.kind) < KINDS.len()))
        {
            return Err(Error::new_err("the pickled document is damaged"));
        }
        let details = details.map(|(id, facts, columns)| {
            let metadata = facts.into_iter().map(|(at, line)| Metadata { at, line }).collect();
            let columns = columns.map(|(names, cells)| (names.into(), cells));
            Arc::new(Details { id, tokens: None, metadata, columns })
        });
        Ok(Self { text: text.unbind(), details, batch: Batch::new(labels), index: 0 })
    }
}
