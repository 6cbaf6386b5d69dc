//! The sheets of a workbook as rows of text.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, BufReader, Read, Seek};
use std::ops::Range;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use calamine::{DataRef, Reader as _, SheetType, SheetVisible, Xlsx};
use tempfile::SpooledTempFile;
use zip::ZipArchive;

use super::grid::{Grid, Origin, Row};
use super::merged::{MergedCells, has_merged_cells};
use super::sheet_values::put_value;
use crate::limits::{MAX_COLUMNS, MAX_DOCUMENT_BYTES, MAX_WORKBOOK_BYTES, too_large};
use crate::{Error, Source};

/// A workbook is read from its end, so it is copied: to memory up to this size, and else to an unlinked file.
const HELD_BYTES: usize = 32 << 20;
/// How much is handed from thread to thread at once.
const CHUNK_BYTES: usize = 64 << 10;

enum Item {
    Sheet(String),
    /// Its number, which of the chunk's cells are its own, and its [`Row::origins`].
    Row(u64, Range<usize>, Vec<(usize, Origin)>),
}

#[derive(Default)]
struct Chunk {
    items: VecDeque<Item>,
    /// The cells of all its rows.
    cells: Row,
}

/// The library's reader of cells borrows its workbook, so both live on a thread, which also parses ahead.
pub(super) struct Workbook {
    chunks: Receiver<Result<Chunk, Error>>,
    chunk: Chunk,
    next_sheet: Option<String>,
    parser: Option<JoinHandle<()>>,
}

fn broken(cause: impl Display) -> Error {
    io::Error::other(format!(
        "cannot read it as a workbook ({cause}); save it again as .xlsx, without a password"
    ))
    .into()
}

impl Workbook {
    pub fn new(source: Source<'_>) -> Result<Self, Error> {
        let mut file = SpooledTempFile::new(HELD_BYTES);
        check_size(io::copy(&mut source.take(MAX_WORKBOOK_BYTES + 1), &mut file)?)?;
        let mut archive = ZipArchive::new(BufReader::new(&mut file)).map_err(broken)?;
        // The library holds each part to the size that is stated for it.
        let mut size = 0u64;
        for index in 0..archive.len() {
            size = size.saturating_add(archive.by_index_raw(index).map_err(broken)?.size());
        }
        check_size(size)?;
        let has_merged = has_merged_cells(&mut archive).map_err(broken)?;
        file.rewind()?;
        let (sender, chunks) = sync_channel(2);
        let parser = thread::Builder::new().spawn(move || {
            let mut rows =
                Rows { sender: &sender, chunk: Chunk::default(), first: 0, merged: MergedCells::default() };
            if let Err(error) = parse(file, has_merged, &mut rows) {
                // Nobody may be listening any more.
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self { chunks, chunk: Chunk::default(), next_sheet: None, parser: Some(parser) })
    }

    fn next_item(&mut self) -> Result<Option<Item>, Error> {
        loop {
            if let Some(item) = self.chunk.items.pop_front() {
                return Ok(Some(item));
            }
            match self.chunks.recv() {
                Ok(chunk) => self.chunk = chunk?,
                Err(_) if self.parser.take().is_some_and(|parser| parser.join().is_err()) => {
                    return Err(broken("it is damaged"));
                }
                Err(_) => return Ok(None),
            }
        }
    }
}

fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes <= MAX_WORKBOOK_BYTES {
        return Ok(());
    }
    let limit = MAX_WORKBOOK_BYTES >> 30;
    Err(io::Error::other(format!("the workbook unpacks to more than {limit} GiB; save its sheets as CSV"))
        .into())
}

impl Grid for Workbook {
    fn next_sheet(&mut self) -> Result<Option<String>, Error> {
        while self.next_row(&mut Row::default())? {}
        Ok(self.next_sheet.take())
    }

    fn next_row(&mut self, row: &mut Row) -> Result<bool, Error> {
        if self.next_sheet.is_none() {
            match self.next_item()? {
                Some(Item::Row(line, cells, origins)) => {
                    row.clear(line);
                    row.extend(&self.chunk.cells, cells);
                    row.origins = origins;
                    return Ok(true);
                }
                Some(Item::Sheet(name)) => self.next_sheet = Some(name),
                None => {}
            }
        }
        Ok(false)
    }
}

/// Gathers rows into chunks, and sends those.
struct Rows<'a> {
    sender: &'a SyncSender<Result<Chunk, Error>>,
    chunk: Chunk,
    /// The first cell of the row that is being added.
    first: usize,
    merged: MergedCells,
}

impl Rows<'_> {
    fn width(&self) -> usize {
        self.chunk.cells.len() - self.first
    }

    /// Adds the cells that the sheet leaves out before this column. They are empty unless they are merged.
    fn pad(&mut self, until: usize) {
        for column in self.width()..until {
            let cells = &mut self.chunk.cells;
            if let Some(value) = self.merged.value(column) {
                cells.text.push_str(value);
                cells.origins.push((column, Origin::Merged));
            }
            cells.end_cell();
        }
    }

    fn end_row(&mut self, line: u64) -> Result<(), Error> {
        if self.width() > 0 {
            self.pad(self.merged.width());
        }
        let Chunk { items, cells } = &mut self.chunk;
        let own = std::mem::replace(&mut self.first, cells.len())..cells.len();
        items.push_back(Item::Row(line, own, std::mem::take(&mut cells.origins)));
        if cells.text.len() + cells.len() * size_of::<usize>() >= CHUNK_BYTES { self.send() } else { Ok(()) }
    }

    fn send(&mut self) -> Result<(), Error> {
        self.first = 0;
        self.sender.send(Ok(std::mem::take(&mut self.chunk))).map_err(broken)
    }
}

/// Sends the rows of each sheet that is not hidden, with one blank row for each gap.
fn parse(file: SpooledTempFile, has_merged: bool, rows: &mut Rows<'_>) -> Result<(), Error> {
    let mut workbook = Xlsx::new(BufReader::with_capacity(CHUNK_BYTES, file)).map_err(broken)?;
    let all = workbook.sheets_metadata().iter();
    let shown =
        all.filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let names: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    // Old spreadsheets add empty sheets to every workbook, which must not change the ids.
    let mut filled = Vec::new();
    for name in &names {
        if names.len() == 1
            || workbook
                .worksheet_cells_reader(name)
                .and_then(|mut cells| cells.next_cell())
                .map_err(broken)?
                .is_some()
        {
            filled.push(name);
        }
    }
    for &name in &filled {
        rows.chunk.items.push_back(Item::Sheet(if filled.len() > 1 { name.clone() } else { String::new() }));
        let ranges =
            if has_merged { workbook.merge_cells_by_sheet_name(name).map_err(broken)? } else { Vec::new() };
        rows.merged = MergedCells::new(&ranges);
        let mut cells = workbook.worksheet_cells_reader(name).map_err(broken)?;
        let (mut last, mut start) = (0, 0);
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(broken)? {
            let (line, column) = (u64::from(cell.pos.0) + 1, cell.pos.1 as usize);
            // A program that cannot evaluate a formula saves nothing or 0 as its result.
            let is_unevaluated = matches!(cell.value, DataRef::Error(_))
                || cell.formula.is_some() && matches!(cell.value, DataRef::Empty | DataRef::Float(0.0));
            if cell.value == DataRef::Empty && !is_unevaluated {
                continue;
            }
            if line != last {
                if last != 0 {
                    rows.end_row(last)?;
                }
                if line > last + 1 {
                    rows.end_row(0)?;
                }
                (last, start) = (line, rows.chunk.cells.text.len());
                rows.merged.start_row(cell.pos.0);
            }
            if !(rows.width()..MAX_COLUMNS).contains(&column) {
                return Err(broken(format_args!("a cell of row {line} is out of place")));
            }
            rows.pad(column);
            let row = &mut rows.chunk.cells;
            let before = row.text.len();
            put_value(&mut row.text, &cell.value);
            rows.merged.add(cell.pos, &row.text[before..]);
            row.origins.extend(is_unevaluated.then_some((column, Origin::Unevaluated)));
            row.end_cell();
            if row.text.len() - start > MAX_DOCUMENT_BYTES {
                return Err(too_large(line, "the row", MAX_DOCUMENT_BYTES, "save its text as a text file"));
            }
        }
        rows.end_row(last)?;
        rows.send()?;
    }
    Ok(())
}
