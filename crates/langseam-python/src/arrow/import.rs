//! Borrows the strings of another library's Arrow column.

#![allow(unsafe_code, reason = "Arrow's C interface hands over pointers")]

use std::ffi::{CStr, c_int};
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{Array, ArrayRef, BinaryArray, BinaryViewArray, LargeBinaryArray, make_array};
use arrow_schema::{ArrowError, DataType, Field};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::chunk::Chunk;
use crate::error::Error;
use crate::input::Chunks;

pub(super) const STREAM: &CStr = c"arrow_array_stream";

/// Texts as bytes. Spark, for one, does not hold its strings to UTF-8, so each is checked when it is read.
pub(crate) enum Strings {
    Small(BinaryArray),
    Large(LargeBinaryArray),
    Views(BinaryViewArray),
    /// For each row, its place among the values.
    Coded(Vec<Option<usize>>, Box<Strings>),
    Nulls(usize),
}

impl Strings {
    /// # Safety
    /// The array must have this `layout`, which [`as_bytes`] gave.
    unsafe fn import(array: FFI_ArrowArray, layout: &DataType) -> PyResult<Self> {
        // Polars gives a column of nulls a buffer, which `arrow_array` refuses.
        if layout.is_null() {
            return Ok(Self::Nulls(array.len()));
        }
        // SAFETY: as the caller promises.
        let data = unsafe { from_ffi_and_data_type(array, layout.clone()) };
        Ok(Self::of(&make_array(data.map_err(broken)?)))
    }

    fn of(array: &ArrayRef) -> Self {
        match array.data_type() {
            DataType::Binary => Self::Small(array.as_binary().clone()),
            DataType::LargeBinary => Self::Large(array.as_binary().clone()),
            DataType::BinaryView => Self::Views(array.as_binary_view().clone()),
            DataType::Struct(_) => Self::of(array.as_struct().column(0)),
            DataType::Dictionary(..) if !array.as_any_dictionary().values().is_empty() => {
                let coded = array.as_any_dictionary();
                let keys = coded.normalized_keys().into_iter().enumerate();
                let keys = keys.map(|(row, key)| coded.keys().is_valid(row).then_some(key)).collect();
                Self::Coded(keys, Box::new(Self::of(coded.values())))
            }
            _ => Self::Nulls(array.len()),
        }
    }

    pub fn rows(&self) -> usize {
        match self {
            Self::Small(array) => array.len(),
            Self::Large(array) => array.len(),
            Self::Views(array) => array.len(),
            Self::Coded(keys, _) => keys.len(),
            Self::Nulls(rows) => *rows,
        }
    }

    #[inline]
    pub fn get(&self, row: usize) -> Option<&[u8]> {
        match self {
            Self::Small(array) => array.is_valid(row).then(|| array.value(row)),
            Self::Large(array) => array.is_valid(row).then(|| array.value(row)),
            Self::Views(array) => array.is_valid(row).then(|| array.value(row)),
            Self::Coded(keys, values) => values.get(keys[row]?),
            Self::Nulls(_) => None,
        }
    }
}

/// The type of bytes that has the layout of a type of strings. A table of one column counts as that column.
fn as_bytes(strings: &DataType) -> Option<DataType> {
    Some(match strings {
        DataType::Utf8 | DataType::Binary => DataType::Binary,
        DataType::LargeUtf8 | DataType::LargeBinary => DataType::LargeBinary,
        DataType::Utf8View | DataType::BinaryView => DataType::BinaryView,
        DataType::Null => DataType::Null,
        DataType::Dictionary(keys, values) => DataType::Dictionary(keys.clone(), Box::new(as_bytes(values)?)),
        DataType::Struct(fields) if fields.len() == 1 => {
            DataType::Struct(vec![Field::new("", as_bytes(fields[0].data_type())?, true)].into())
        }
        _ => return None,
    })
}

pub(crate) const ONE_COLUMN: &str = "give the one column that holds the texts, not the whole table";

fn layout(schema: &FFI_ArrowSchema) -> PyResult<DataType> {
    let given = DataType::try_from(schema).map_err(broken)?;
    as_bytes(&given).ok_or_else(|| {
        PyTypeError::new_err(match given {
            DataType::Struct(_) => ONE_COLUMN.to_owned(),
            _ => format!("the column must hold strings, not {given}"),
        })
    })
}

fn broken(error: ArrowError) -> PyErr {
    Error::new_err(format!("cannot read the Arrow column: {error}"))
}

/// The chunks of `column`, if it offers Arrow.
pub(crate) fn chunks<'py>(column: &Bound<'py, PyAny>) -> PyResult<Option<Chunks<'py>>> {
    if let Some(export) = column.getattr_opt("__arrow_c_stream__")? {
        let capsule = export.call0()?.cast_into::<PyCapsule>()?;
        // SAFETY: a capsule of this name holds such a stream, which this marks as moved.
        let stream =
            unsafe { FFI_ArrowArrayStream::from_raw(capsule.pointer_checked(Some(STREAM))?.cast().as_ptr()) };
        let mut stream = Stream::new(stream)?;
        return Ok(Some(Box::new(std::iter::from_fn(move || stream.next().transpose()))));
    }
    let Some(export) = column.getattr_opt("__arrow_c_array__")? else { return Ok(None) };
    let (schema, array): (Bound<'_, PyCapsule>, Bound<'_, PyCapsule>) = export.call0()?.extract()?;
    // SAFETY: capsules of these names hold an array, which this marks as moved, and its schema, which outlives
    // the borrow.
    let strings = unsafe {
        let layout = layout(schema.pointer_checked(Some(c"arrow_schema"))?.cast().as_ref())?;
        let array = FFI_ArrowArray::from_raw(array.pointer_checked(Some(c"arrow_array"))?.cast().as_ptr());
        Strings::import(array, &layout)?
    };
    Ok(Some(Box::new(std::iter::once(Ok(Arc::new(Chunk::new(0, strings)))))))
}

/// A stream of arrays of any type; the reader in `arrow_array` takes only tables.
struct Stream {
    stream: FFI_ArrowArrayStream,
    layout: DataType,
    rows: usize,
}

impl Stream {
    fn new(stream: FFI_ArrowArrayStream) -> PyResult<Self> {
        let get_schema = stream.release().and(stream.get_schema());
        let get_schema =
            get_schema.ok_or_else(|| Error::new_err("the Arrow stream has been read already"))?;
        let (mut this, mut schema) =
            (Self { stream, layout: DataType::Null, rows: 0 }, FFI_ArrowSchema::empty());
        // SAFETY: the stream has not been released.
        let status = unsafe { get_schema(&raw mut this.stream, &raw mut schema) };
        this.check(status)?;
        this.layout = layout(&schema)?;
        Ok(this)
    }

    fn next(&mut self) -> PyResult<Option<Arc<Chunk>>> {
        let (Some(get_next), mut array) = (self.stream.get_next(), FFI_ArrowArray::empty()) else {
            return Ok(None);
        };
        // SAFETY: the stream has not been released.
        let status = unsafe { get_next(&raw mut self.stream, &raw mut array) };
        self.check(status)?;
        if array.is_released() {
            return Ok(None);
        }
        // SAFETY: a stream's arrays have the layout of its schema.
        let chunk = Chunk::new(self.rows, unsafe { Strings::import(array, &self.layout) }?);
        self.rows += chunk.rows();
        Ok(Some(Arc::new(chunk)))
    }

    fn check(&mut self, status: c_int) -> PyResult<()> {
        if status == 0 {
            return Ok(());
        }
        // SAFETY: the last call failed, so there is no message or one that lasts until the next call.
        let message = self.stream.get_last_error().and_then(|get| unsafe {
            let message = get(&raw mut self.stream);
            (!message.is_null()).then(|| CStr::from_ptr(message).to_string_lossy().into_owned())
        });
        Err(broken(ArrowError::CDataInterface(message.unwrap_or_else(|| format!("status {status}")))))
    }
}
