//! Borrows the strings of another library's Arrow column.

use std::sync::Arc;

use arrow_schema::DataType;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3_arrow::input::AnyArray;

use crate::chunk::{Chunk, Chunks};
use crate::error::Error;
use crate::strings::Strings;

pub(crate) const ONE_COLUMN: &str = "give the one column that holds the texts, not the whole table";

/// The chunks of `column`, if it offers Arrow.
pub(crate) fn chunks<'py>(column: &Bound<'py, PyAny>) -> PyResult<Option<Chunks<'py>>> {
    if !column.hasattr("__arrow_c_stream__")? && !column.hasattr("__arrow_c_array__")? {
        return Ok(None);
    }
    let arrays = column.extract::<AnyArray>()?.into_reader()?;
    let is_null = |given: &DataType| match given {
        DataType::Struct(fields) => fields.len() == 1 && fields[0].data_type().is_null(),
        given => given.is_null(),
    };
    // Polars gives a column of nulls a buffer, which `arrow_array` refuses to import.
    if is_null(arrays.field().data_type())
        && let Ok(rows) = column.len()
    {
        return Ok(Some(Box::new(std::iter::once(Ok(Arc::new(Chunk::new(0, Strings::Nulls(rows))))))));
    }
    let mut rows = 0;
    Ok(Some(Box::new(arrays.map(move |array| {
        let array =
            array.map_err(|error| Error::new_err(format!("cannot read the Arrow column: {error}")))?;
        let strings = Strings::of(&array).ok_or_else(|| match array.data_type() {
            DataType::Struct(fields) if fields.len() != 1 => PyTypeError::new_err(ONE_COLUMN),
            given => PyTypeError::new_err(format!("the column must hold strings, not {given}")),
        })?;
        rows += array.len();
        Ok(Arc::new(Chunk::new(rows - array.len(), strings)))
    }))))
}
