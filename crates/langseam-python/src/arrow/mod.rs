//! Arrow columns in and out, through the PyCapsule interface, so that no Python library is required.

mod columns;
mod import;

use std::sync::Arc;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{ArrayRef, RecordBatch, RecordBatchIterator};
use arrow_schema::{Field, Schema, SchemaRef};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyCapsule};

pub(crate) use import::{ONE_COLUMN, chunks};

use crate::error::{raised, wrong_type};
use crate::input::library;
use crate::labelling::{Fixes, Labelling};
use crate::labels::{Labels, Wanted};
use crate::taggers::Taggers;

/// Labels in Arrow's form. Any library that follows the Arrow PyCapsule interface reads it, as a table of one
/// column.
#[pyclass(frozen, module = "langseam")]
pub(crate) struct Column {
    schema: SchemaRef,
    arrays: Vec<ArrayRef>,
}

#[pymethods]
impl Column {
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The interface leaves it to the reader to cast what is not as requested.
        let _ = requested_schema;
        let batch = |array: &ArrayRef| RecordBatch::try_new(self.schema.clone(), vec![array.clone()]);
        let batches =
            RecordBatchIterator::new(self.arrays.iter().map(batch).collect::<Vec<_>>(), self.schema.clone());
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(batches)), c"arrow_array_stream")
    }

    fn __len__(&self) -> usize {
        self.arrays.iter().map(|array| array.len()).sum()
    }
}

/// The column named `to`: "spans", "tokens", or "langseam" for each text's languages.
pub(crate) fn label<'py>(
    model: &Taggers,
    column: &Bound<'py, PyAny>,
    to: &str,
    threads: Option<usize>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = column.py();
    let (tokens, languages) = (to == "tokens", to == "langseam");
    let finish = if tokens {
        columns::tokens
    } else if languages {
        columns::languages
    } else {
        columns::spans
    };
    let expected = "give a column of pyarrow, Polars, pandas or another library that offers Arrow";
    let chunks = crate::chunk::hold(py, chunks(column)?.ok_or_else(|| wrong_type(column, expected))?)?;
    let labelling = Labelling { fixes: &Fixes::new(), model, wanted: Wanted { tokens, languages }, finish };
    let mut arrays = labelling.run(py, &chunks, threads)?;
    if arrays.is_empty() {
        arrays.push(finish(&mut Labels::default(), &[]).map_err(raised)?);
    }
    let schema = Arc::new(Schema::new([Arc::new(Field::new(to, arrays[0].data_type().clone(), true))]));
    like(column, Bound::new(py, Column { schema, arrays })?, to)
}

/// The `labels` as a column of the library that `given` is from.
fn like<'py>(
    given: &Bound<'py, PyAny>,
    labels: Bound<'py, Column>,
    name: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let py = given.py();
    let chunked = || py.import("pyarrow")?.call_method1("table", (&labels,))?.call_method1("column", (0,));
    match library(given)?.as_str() {
        // One array would cost a copy, and could not hold more than 2 GB.
        "pyarrow" => chunked(),
        "polars" => py.import("polars")?.call_method1("DataFrame", (&labels,))?.call_method0("to_series"),
        "pandas" => {
            let pandas = py.import("pandas")?;
            let values = pandas.getattr("arrays")?.call_method1("ArrowExtensionArray", (chunked()?,))?;
            let keywords = [("index", given.getattr_opt("index")?)].into_py_dict(py)?;
            keywords.set_item("name", name)?;
            pandas.call_method("Series", (values,), Some(&keywords))
        }
        _ => Ok(labels.into_any()),
    }
}
