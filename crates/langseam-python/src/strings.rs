//! A column of texts, in any of Arrow's layouts for strings.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, BinaryArray, BinaryViewArray, LargeBinaryArray};
use arrow_schema::DataType;

/// Texts as bytes. Spark, for one, does not hold its strings to UTF-8, so each is checked when it is read.
pub(crate) enum Strings {
    Small(BinaryArray),
    Large(LargeBinaryArray),
    Views(BinaryViewArray),
    /// For each row, its place among the values.
    Indexed(Vec<Option<usize>>, Box<Strings>),
    Nulls(usize),
}

impl Strings {
    /// Borrows the bytes of `array`; `None` if it holds no strings. A table of one column counts as that column.
    pub fn of(array: &ArrayRef) -> Option<Self> {
        let indexed = |places: Vec<usize>, values: &ArrayRef| {
            let places =
                places.into_iter().enumerate().map(|(row, place)| array.is_valid(row).then_some(place));
            Some(Self::Indexed(places.collect(), Box::new(Self::of(values)?)))
        };
        Some(match array.data_type() {
            DataType::Utf8 => Self::Small(array.as_string::<i32>().clone().into()),
            DataType::LargeUtf8 => Self::Large(array.as_string::<i64>().clone().into()),
            DataType::Utf8View => Self::Views(array.as_string_view().clone().to_binary_view()),
            DataType::Binary => Self::Small(array.as_binary().clone()),
            DataType::LargeBinary => Self::Large(array.as_binary().clone()),
            DataType::BinaryView => Self::Views(array.as_binary_view().clone()),
            _ if array.logical_null_count() == array.len() && !array.is_empty() => Self::Nulls(array.len()),
            DataType::Null => Self::Nulls(0),
            DataType::Struct(fields) if fields.len() == 1 => match array.as_struct().column(0) {
                column if array.null_count() == 0 => Self::of(column)?,
                column => indexed((0..array.len()).collect(), column)?,
            },
            DataType::Dictionary(..) => match array.as_any_dictionary() {
                coded if coded.is_empty() => indexed(Vec::new(), coded.values())?,
                coded => indexed(coded.normalized_keys(), coded.values())?,
            },
            _ => return None,
        })
    }

    pub fn rows(&self) -> usize {
        match self {
            Self::Small(array) => array.len(),
            Self::Large(array) => array.len(),
            Self::Views(array) => array.len(),
            Self::Indexed(places, _) => places.len(),
            Self::Nulls(rows) => *rows,
        }
    }

    #[inline]
    pub fn get(&self, row: usize) -> Option<&[u8]> {
        match self {
            Self::Small(array) => array.is_valid(row).then(|| array.value(row)),
            Self::Large(array) => array.is_valid(row).then(|| array.value(row)),
            Self::Views(array) => array.is_valid(row).then(|| array.value(row)),
            Self::Indexed(places, values) => values.get(places[row]?),
            Self::Nulls(_) => None,
        }
    }
}
