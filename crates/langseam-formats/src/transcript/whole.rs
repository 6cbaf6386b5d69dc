//! Reads a format whose file is one document, which can be understood only as a whole.

use std::sync::Arc;

use super::original::{Original, Places};
use crate::limits::too_large;
use crate::read::{Table, Window};
use crate::{Document, Error, Piece, ReadOptions, Reader, Source};

/// Puts a file's tokens, with a cell for each column, into the table, and says where their labels belong.
type Parse = fn(&str, &ReadOptions, &mut Table) -> Result<Places, Error>;

pub(super) struct WholeReader<'a> {
    window: Option<Window<'a>>,
    options: ReadOptions,
    most_bytes: usize,
    parse: Parse,
    names: Arc<[String]>,
    table: Table,
    original: Option<Arc<Original>>,
}

impl<'a> WholeReader<'a> {
    pub fn new(
        source: Source<'a>,
        options: &ReadOptions,
        columns: &[&str],
        most_bytes: usize,
        parse: Parse,
    ) -> Self {
        Self {
            window: Some(Window::new(source, options.encoding)),
            options: options.clone(),
            most_bytes,
            parse,
            names: columns.iter().map(|&name| name.to_owned()).collect(),
            table: Table::default(),
            original: None,
        }
    }
}

impl Reader for WholeReader<'_> {
    fn advance(&mut self) -> Result<bool, Error> {
        let Some(mut window) = self.window.take() else { return Ok(false) };
        while window.extend()? {
            if window.text().len() > self.most_bytes {
                return Err(too_large(1, "the transcript", self.most_bytes, "split it into several files"));
            }
        }
        let places = (self.parse)(window.text(), &self.options, &mut self.table)?;
        let (encoding, has_bom) = window.stored_as();
        self.original = Some(Arc::new(Original { text: window.into_text(), encoding, has_bom, places }));
        Ok(true)
    }

    fn document(&self) -> Document<'_> {
        Document { original: self.original.as_ref(), ..self.table.document("1", &self.names, Piece::WHOLE) }
    }
}
