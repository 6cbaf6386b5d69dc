//! Labels as Arrow arrays: a list of spans or of tokens for each text.
//!
//! Languages and kinds are plain strings, since Spark and some Parquet readers take no nested dictionaries.

use std::sync::Arc;

use anyhow::{Context, Result};
use arrow_array::{ArrayRef, Float32Array, Int32Array, ListArray, StringArray, StructArray};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use arrow_schema::Field;

use crate::labels::{KINDS, Labels};

pub(super) fn spans(labels: &mut Labels, texts: &[Option<&str>], codes: &[&str]) -> Result<ArrayRef> {
    labels.count_code_points(texts);
    let count = labels.all_runs().len();
    let (mut starts, mut ends) = (Vec::with_capacity(count), Vec::with_capacity(count));
    let mut languages = Column::new(count, 3 * count);
    for text in 0..texts.len() {
        for (at, run) in labels.runs(text).iter().enumerate() {
            starts.push(run.start as i32);
            ends.push(labels.run_end(text, at) as i32);
            languages.push(&[codes[usize::from(run.language)]]);
        }
    }
    let fields =
        [("start", integers(starts)), ("end", integers(ends)), ("language", languages.finish(None)?)];
    lists(fields, texts, |text| labels.runs(text).len())
}

pub(super) fn tokens(labels: &mut Labels, texts: &[Option<&str>], codes: &[&str]) -> Result<ArrayRef> {
    let count = labels.all_tokens().len();
    let bytes = texts.iter().flatten().map(|text| text.len()).sum();
    let (mut forms, mut splits) = (Column::new(count, bytes), Column::new(count, 0));
    for (index, text) in texts.iter().enumerate() {
        for token in labels.tokens(index) {
            let form = &text.unwrap_or_default()[token.start as usize..token.end as usize];
            forms.push(&[form]);
            match form.split_at(token.split.into()) {
                ("", _) => splits.push(&[]),
                (stem, affix) => splits.push(&[stem, "§", affix]),
            }
        }
    }
    labels.count_code_points(texts);
    let all = labels.all_tokens();
    let (mut languages, mut kinds) = (Column::new(count, 3 * count), Column::new(count, 5 * count));
    for token in all {
        languages.push(&[codes[usize::from(token.language)]]);
        kinds.push(&[KINDS[usize::from(token.kind)].as_str()]);
    }
    let confidences =
        Float32Array::from_iter_values(all.iter().map(|token| f32::from(token.thousandths) / 1000.0));
    let fields = [
        ("text", forms.finish(None)?),
        ("start", integers(all.iter().map(|token| token.start as i32).collect())),
        ("end", integers(all.iter().map(|token| token.end as i32).collect())),
        ("language", languages.finish(None)?),
        ("kind", kinds.finish(None)?),
        ("confidence", Arc::new(confidences)),
        ("split", splits.finish(Some(all.iter().map(|token| token.split > 0).collect()))?),
    ];
    lists(fields, texts, |text| labels.tokens(text).len())
}

fn integers(values: Vec<i32>) -> ArrayRef {
    Arc::new(Int32Array::from(values))
}

/// A list of structs for each text, with so many of the `fields`' values as `length` says.
fn lists<const N: usize>(
    fields: [(&str, ArrayRef); N],
    texts: &[Option<&str>],
    length: impl Fn(usize) -> usize,
) -> Result<ArrayRef> {
    let field = |name: &str, values: &ArrayRef| Arc::new(Field::new(name, values.data_type().clone(), true));
    let items: ArrayRef =
        Arc::new(StructArray::from(Vec::from(fields.map(|(name, values)| (field(name, &values), values)))));
    let nulls = texts.contains(&None).then(|| texts.iter().map(Option::is_some).collect());
    let offsets = OffsetBuffer::from_lengths((0..texts.len()).map(length));
    Ok(Arc::new(ListArray::try_new(field("item", &items), offsets, items, nulls)?))
}

/// A column of strings in the making.
struct Column {
    offsets: Vec<i32>,
    bytes: Vec<u8>,
}

impl Column {
    fn new(count: usize, bytes: usize) -> Self {
        let mut offsets = Vec::with_capacity(count + 1);
        offsets.push(0);
        Self { offsets, bytes: Vec::with_capacity(bytes) }
    }

    #[inline]
    fn push(&mut self, parts: &[&str]) {
        parts.iter().for_each(|part| self.bytes.extend_from_slice(part.as_bytes()));
        self.offsets.push(self.bytes.len() as i32);
    }

    fn finish(self, nulls: Option<NullBuffer>) -> Result<ArrayRef> {
        i32::try_from(self.bytes.len())
            .context("one text's labels are too many for Arrow; split the text")?;
        Ok(Arc::new(StringArray::try_new(OffsetBuffer::new(self.offsets.into()), self.bytes.into(), nulls)?))
    }
}
