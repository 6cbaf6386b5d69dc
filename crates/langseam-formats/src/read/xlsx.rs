//! The sheets of a workbook as rows of text.

use std::fmt::{Display, Write as _};
use std::io::{self, BufReader, Read, Seek};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use calamine::{DataRef, ExcelDateTime, Reader as _, SheetType, SheetVisible, Xlsx};
use tempfile::SpooledTempFile;
use zip::ZipArchive;

use super::grid::{Grid, Row};
use crate::date::Date;
use crate::limits::{MAX_COLUMNS, MAX_DOCUMENT_BYTES, MAX_WORKBOOK_BYTES, too_large};
use crate::{Error, Source};

/// A workbook is read from its end, so it is copied: to memory up to this size, and else to an unlinked file.
const HELD_BYTES: usize = 32 << 20;
/// How much is handed from thread to thread at once.
const CHUNK_BYTES: usize = 64 << 10;
/// The serial number of the year 10000, which no date reaches.
const LAST_SERIAL: f64 = 2_958_466.0;

enum Item {
    Sheet(String),
    Row(Row),
}

type Chunk = Result<Vec<Item>, Error>;

/// The library's reader of cells borrows its workbook, so both live on a thread, which also parses ahead.
pub(super) struct Workbook {
    chunks: Receiver<Chunk>,
    items: std::vec::IntoIter<Item>,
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
        file.rewind()?;
        let (sender, chunks) = sync_channel(2);
        let parser = thread::Builder::new().spawn(move || {
            if let Err(error) = parse(file, &sender) {
                // Nobody may be listening any more.
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self { chunks, items: Vec::new().into_iter(), next_sheet: None, parser: Some(parser) })
    }

    fn next_item(&mut self) -> Result<Option<Item>, Error> {
        loop {
            if let Some(item) = self.items.next() {
                return Ok(Some(item));
            }
            match self.chunks.recv() {
                Ok(chunk) => self.items = chunk?.into_iter(),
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
                Some(Item::Row(next)) => {
                    *row = next;
                    return Ok(true);
                }
                Some(Item::Sheet(name)) => self.next_sheet = Some(name),
                None => {}
            }
        }
        Ok(false)
    }
}

/// Sends the rows of each sheet that is not hidden, with one blank row for each gap.
fn parse(file: SpooledTempFile, sender: &SyncSender<Chunk>) -> Result<(), Error> {
    let mut workbook = Xlsx::new(BufReader::with_capacity(CHUNK_BYTES, file)).map_err(broken)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown =
        sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
    let names: Vec<_> = shown.map(|sheet| sheet.name.clone()).collect();
    let send = |items: &mut Vec<Item>| sender.send(Ok(std::mem::take(items))).map_err(broken);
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
        let mut items = vec![Item::Sheet(if filled.len() > 1 { name.clone() } else { String::new() })];
        let mut cells = workbook.worksheet_cells_reader(name).map_err(broken)?;
        let (mut row, mut size) = (Row::default(), 0);
        while let Some(cell) = cells.next_cell().map_err(broken)? {
            let (line, column) = (u64::from(cell.get_position().0) + 1, cell.get_position().1 as usize);
            if *cell.get_value() == DataRef::Empty {
                continue;
            }
            if line != row.line {
                size += row.text.len() + size_of::<Item>() + row.len() * size_of::<usize>();
                items.push(Item::Row(row.clone()));
                items.extend((line > row.line + 1).then(|| Item::Row(Row::default())));
                row.clear(line);
                if size >= CHUNK_BYTES {
                    send(&mut items)?;
                    size = 0;
                }
            }
            if !(row.len()..MAX_COLUMNS).contains(&column) {
                return Err(broken(format_args!("a cell of row {line} is out of place")));
            }
            (row.len()..column).for_each(|_| row.end_cell());
            put_value(&mut row.text, cell.get_value());
            row.end_cell();
            if row.text.len() > MAX_DOCUMENT_BYTES {
                return Err(too_large(line, "the row", MAX_DOCUMENT_BYTES, "save its text as a text file"));
            }
        }
        items.push(Item::Row(row));
        send(&mut items)?;
    }
    Ok(())
}

fn put_value(out: &mut String, value: &DataRef<'_>) {
    // Writing to a string cannot fail.
    let _ = match value {
        DataRef::Empty => Ok(()),
        DataRef::SharedString(text) => out.write_str(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            out.write_str(text)
        }
        DataRef::Int(number) => write!(out, "{number}"),
        DataRef::Float(number) => put_number(out, *number),
        DataRef::Bool(truth) => out.write_str(if *truth { "TRUE" } else { "FALSE" }),
        DataRef::DateTime(time) => put_time(out, time),
        DataRef::Error(error) => write!(out, "{error}"),
    };
}

/// As a spreadsheet shows it: a whole number without a point, and a fraction to 15 digits.
fn put_number(out: &mut String, number: f64) -> std::fmt::Result {
    if number.fract() == 0.0 && number.abs() < 1e18 {
        return out.write_str(itoa::Buffer::new().format(number as i64));
    }
    let start = out.len();
    write!(out, "{number}")?;
    if out.len() - start > 16 {
        out.truncate(start);
        write!(out, "{}", format!("{number:.14e}").parse().unwrap_or(number))?;
    }
    Ok(())
}

fn put_time(out: &mut String, time: &ExcelDateTime) -> std::fmt::Result {
    let serial = time.as_f64();
    if !(0.0..LAST_SERIAL).contains(&serial) {
        return put_number(out, serial);
    }
    if time.is_duration() || serial < 1.0 {
        let millis = (serial * 86_400_000.0).round() as u64;
        write!(out, "{:02}:{:02}:{:02}", millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60)?;
        return if millis.is_multiple_of(1000) { Ok(()) } else { write!(out, ".{:03}", millis % 1000) };
    }
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    Date { year, month, day }.put(out, Some([hour, minute, second]).filter(|clock| *clock != [0; 3]));
    Ok(())
}
