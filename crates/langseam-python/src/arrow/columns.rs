//! Labels as Arrow arrays: for each text a list of spans or of tokens, or its languages.
//!
//! Languages and kinds are plain strings, since Spark and some Parquet readers take no nested dictionaries.

use std::sync::Arc;

use arrow_array::{ArrayRef, BooleanArray, Float32Array, Int32Array, ListArray, StringArray, StructArray};
use arrow_buffer::{BooleanBuffer, NullBuffer, OffsetBuffer};
use arrow_schema::Field;
use langseam::{JobError, Kind};

use crate::labels::{Identified, KINDS, Labels, Scored};

type Result<T> = std::result::Result<T, JobError>;

/// Copying so many bytes and dropping the excess is faster than copying a short string exactly.
const COPIED_BYTES: usize = 16;

pub(super) fn spans(labels: &mut Labels, texts: &[Option<&str>]) -> Result<ArrayRef> {
    labels.count_code_points(texts);
    let all = labels.all_runs();
    let mut ends = Vec::with_capacity(all.len());
    for text in 0..texts.len() {
        ends.extend((0..labels.runs(text).len()).map(|at| labels.run_end(text, at) as i32));
    }
    let fields = [
        ("start", integers(all.iter().map(|run| run.start as i32).collect())),
        ("end", integers(ends)),
        ("language", Column::of(&labels.codes.all(), all.iter().map(|run| run.language))?),
    ];
    lists(fields, texts, |text| labels.runs(text).len())
}

pub(super) fn tokens(labels: &mut Labels, texts: &[Option<&str>]) -> Result<ArrayRef> {
    let count = labels.all_tokens().len();
    let bytes = texts.iter().flatten().map(|text| text.len()).sum();
    let (mut forms, mut splits) = (Column::new(count, bytes), Column::new(count, 0));
    for (index, text) in texts.iter().enumerate() {
        let text = text.unwrap_or_default();
        for token in labels.tokens(index) {
            let (start, end) = (token.start as usize, token.end as usize);
            forms.push(&text.as_bytes()[start..], end - start);
            if token.split > 0 {
                let (stem, affix) = text[start..end].split_at(token.split.into());
                splits.bytes.extend([stem, "§", affix].concat().bytes());
            }
            splits.offsets.push(splits.bytes.len() as i32);
        }
    }
    labels.count_code_points(texts);
    let all = labels.all_tokens();
    let confidences: Vec<_> = all.iter().map(|token| f32::from(token.thousandths) / 1000.0).collect();
    let is_split = BooleanBuffer::collect_bool(count, |at| all[at].split > 0);
    let fields = [
        ("text", forms.finish(None)?),
        ("start", integers(all.iter().map(|token| token.start as i32).collect())),
        ("end", integers(all.iter().map(|token| token.end as i32).collect())),
        ("language", Column::of(&labels.codes.all(), all.iter().map(|token| token.language))?),
        ("kind", Column::of(&KINDS.map(Kind::as_str), all.iter().map(|token| token.kind.into()))?),
        ("confidence", Arc::new(Float32Array::from(confidences))),
        ("split", splits.finish(Some(is_split.into()))?),
    ];
    lists(fields, texts, |text| labels.tokens(text).len())
}

pub(super) fn languages(labels: &mut Labels, texts: &[Option<&str>]) -> Result<ArrayRef> {
    let (codes, all): (_, Vec<_>) =
        (labels.codes.all(), (0..texts.len()).map(|text| labels.identified(text)).collect());
    let columns = |scored: Vec<Scored>, key| -> Result<[(&str, ArrayRef); 2]> {
        let numbers = Float32Array::from_iter_values(scored.iter().map(|one| one.number() as f32));
        Ok([
            ("language", Column::of(&codes, scored.iter().map(|one| one.language))?),
            (key, Arc::new(numbers)),
        ])
    };
    let list = |of: for<'a> fn(&Identified<'a>) -> &'a [Scored], key| {
        lists(columns(all.iter().flat_map(of).copied().collect(), key)?, texts, |text| of(&all[text]).len())
    };
    let [language, confidence] = columns(all.iter().map(|found| found.main).collect(), "confidence")?;
    let fields = [
        language,
        confidence,
        ("shares", list(|found| found.shares, "share")?),
        ("mixed", Arc::new(BooleanArray::from(all.iter().map(Identified::is_mixed).collect::<Vec<_>>()))),
        ("alternatives", list(|found| found.alternatives, "confidence")?),
    ];
    Ok(structs(fields, nulls(texts)))
}

fn nulls(texts: &[Option<&str>]) -> Option<NullBuffer> {
    texts.contains(&None).then(|| texts.iter().map(Option::is_some).collect())
}

fn field(name: &str, values: &ArrayRef) -> Arc<Field> {
    Arc::new(Field::new(name, values.data_type().clone(), true))
}

fn structs<const N: usize>(fields: [(&str, ArrayRef); N], nulls: Option<NullBuffer>) -> ArrayRef {
    let (fields, columns): (Vec<_>, _) =
        fields.into_iter().map(|(name, values)| (field(name, &values), values)).unzip();
    Arc::new(StructArray::new(fields.into(), columns, nulls))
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
    let items = structs(fields, None);
    let offsets = OffsetBuffer::from_lengths((0..texts.len()).map(length));
    Ok(Arc::new(ListArray::new(field("item", &items), offsets, items, nulls(texts))))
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
        Self { offsets, bytes: Vec::with_capacity(bytes + COPIED_BYTES) }
    }

    /// The column of `words[number]` for each of the numbers.
    fn of(words: &[&str], numbers: impl ExactSizeIterator<Item = u16>) -> Result<ArrayRef> {
        let longest = words.iter().map(|word| word.len()).max().unwrap_or(0);
        let mut column = Self::new(numbers.len(), longest * numbers.len());
        let padded: Vec<_> = words.iter().map(|word| (format!("{word:COPIED_BYTES$}"), word.len())).collect();
        for number in numbers {
            let (word, length) = &padded[usize::from(number)];
            column.push(word.as_bytes(), *length);
        }
        column.finish(None)
    }

    /// Adds the first `length` bytes of `source`.
    #[inline(always)]
    fn push(&mut self, source: &[u8], length: usize) {
        let end = self.bytes.len() + length;
        match source.first_chunk::<COPIED_BYTES>() {
            Some(block) if length <= COPIED_BYTES => self.bytes.extend_from_slice(block),
            _ => self.bytes.extend_from_slice(&source[..length]),
        }
        self.bytes.truncate(end);
        self.offsets.push(end as i32);
    }

    fn finish(self, nulls: Option<NullBuffer>) -> Result<ArrayRef> {
        if i32::try_from(self.bytes.len()).is_err() {
            return Err(JobError::input("one text's labels are too many for Arrow; split the text"));
        }
        Ok(Arc::new(StringArray::new(OffsetBuffer::new(self.offsets.into()), self.bytes.into(), nulls)))
    }
}
