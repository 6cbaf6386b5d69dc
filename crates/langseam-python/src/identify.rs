//! `identify` and `filter`, on the documents that `segment` gives.

use langseam::Filter;
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::document::Document;
use crate::error::{advise, raised};
use crate::input::Input;
use crate::job;
use crate::options::Options;
use crate::taggers::Taggers;

/// The languages of a document, or of each in a list. None stays None.
pub(crate) fn as_dicts(labelled: Bound<'_, PyAny>) -> PyResult<Bound<'_, PyAny>> {
    let py = labelled.py();
    if let Ok(list) = labelled.cast::<PyList>() {
        return Ok(PyList::new(py, list.iter().map(as_dicts).collect::<PyResult<Vec<_>>>()?)?.into_any());
    }
    match labelled.cast::<Document>() {
        Ok(document) => Ok(document.get().identification(py)?.into_any()),
        Err(_) => Ok(labelled),
    }
}

/// The texts that pass: each as the string that it was, or else as a document.
pub(crate) fn filter<'py>(
    texts: &Bound<'py, PyAny>,
    options: Options,
    model: Option<&Taggers>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, settings) = (texts.py(), options.settings.filtering.clone());
    settings.check().map_err(raised)?;
    let (documents, model) = job::documents(py, Input::new(texts)?, options, model)?;
    let (filter, passed) = (Filter::new(&settings, &model), PyList::empty(py));
    filter.advice().iter().try_for_each(|advice| advise(py, advice))?;
    for item in documents {
        let Ok(document) = item.cast::<Document>().map(Bound::get) else { continue };
        let shares = document.identified().shares.iter();
        if filter
            .passes(shares.map(|share| (document.batch.labels.codes.number(share.language), share.number())))
        {
            passed.append(document.plain_text().map_or(&item, |text| text.bind(py).as_any()))?;
        }
    }
    Ok(passed)
}
