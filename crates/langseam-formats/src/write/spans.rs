//! Runs of one language: the `spans` format, and their joining across the pieces of a document.

use std::io::{self, Write};

use langseam_core::{Language, Tagged};

use super::cell::{TSV, put_text};
use super::put::{Put, Snippet};
use crate::{CodePoints, visible};

/// Appends a span, given its start and end in code points and its language.
pub(super) trait PutSpan: Fn(&mut Vec<u8>, u64, u64, &str) {}
impl<F: Fn(&mut Vec<u8>, u64, u64, &str)> PutSpan for F {}

/// A line of the `spans` format. `start` is a buffer for what each line starts with.
#[inline(always)]
pub(super) fn line<'a>(id: &str, start: &'a mut Snippet) -> impl PutSpan + use<'a> {
    start.set(|out| {
        // An open quote would make pandas and Polars take the lines after it for one cell.
        if id.contains('"') {
            put_text::<TSV>(out, &visible(id))
        } else {
            out.put(&visible(id))
        }
        out.push(b'\t');
    });
    let id = &*start;
    #[inline(always)]
    move |out: &mut Vec<u8>, start, end, language: &str| {
        out.put_snippet(id);
        out.put_number(start);
        out.push(b'\t');
        out.put_number(end);
        out.push(b'\t');
        out.put_code(language);
        out.push(b'\n');
    }
}

/// Appends the spans of a whole document.
#[inline]
pub(super) fn whole(out: &mut Vec<u8>, tagged: Tagged<'_>, put: impl PutSpan) {
    let mut points = CodePoints::new(tagged.text(), 0);
    let mut start = 0;
    for span in tagged.spans() {
        let end = points.at(span.end);
        put(out, start, end, span.language.code());
        start = end;
    }
}

/// The runs of a piece. The first may continue the piece before and the last may go on in the next, so only
/// those between are rendered.
#[derive(Debug, Default)]
pub(super) struct Runs {
    /// The start and language of the first two.
    head: Vec<(u64, String)>,
    inner: Vec<u8>,
    /// The last, if it is not the first.
    tail: Option<(u64, String)>,
    end: u64,
}

impl Runs {
    pub fn of(tagged: Tagged<'_>, offset: u64, put: impl PutSpan) -> Self {
        let mut points = CodePoints::new(tagged.text(), offset);
        let mut runs = Self::default();
        let mut open = None;
        for (index, (byte, language)) in tagged.run_starts().enumerate() {
            let start = points.at(byte);
            if index < 2 {
                runs.head.push((start, language.code().to_owned()));
            }
            if index > 0
                && let Some((before, code)) = open.replace((start, language.code()))
            {
                put(&mut runs.inner, before, start, code);
            }
        }
        runs.tail = open.map(|(start, code)| (start, code.to_owned()));
        runs.end = points.at(tagged.text().len());
        runs
    }
}

/// The start and language of the span that the pieces so far leave open.
#[derive(Debug, Default)]
pub(super) struct OpenSpan(Option<(u64, String)>);

impl OpenSpan {
    /// Writes the spans that the next piece closes.
    pub fn join(
        &mut self,
        runs: &Runs,
        last: bool,
        out: &mut impl Write,
        put: impl PutSpan,
    ) -> io::Result<()> {
        let mut closed = Vec::new();
        for (start, language) in &runs.head {
            let open = self.0.get_or_insert_with(|| (0, language.clone()));
            if open.1 != *language {
                put(&mut closed, open.0, *start, &open.1);
                *open = (*start, language.clone());
            }
        }
        out.write_all(&closed)?;
        out.write_all(&runs.inner)?;
        self.0 = runs.tail.clone().or(self.0.take());
        if last {
            let (start, language) = self.0.take().unwrap_or((0, Language::UNDETERMINED.code().to_owned()));
            closed.clear();
            put(&mut closed, start, runs.end, &language);
            out.write_all(&closed)?;
        }
        Ok(())
    }
}
