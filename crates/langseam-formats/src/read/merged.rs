//! Merged cells. A workbook keeps the value in the top cell only, though it holds for every row of the range.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Read, Seek};

use calamine::Dimensions;
use memchr::memmem;
use zip::ZipArchive;

/// Whether any sheet has merged cells. They are listed after its rows, and to have the library find them would
/// parse every sheet twice.
pub(super) fn has_merged_cells(archive: &mut ZipArchive<impl Read + Seek>) -> io::Result<bool> {
    const TAG: &[u8] = b"mergeCells";
    const BLOCK_BYTES: u64 = 64 << 10;
    for index in 0..archive.len() {
        let (mut part, mut block) = (archive.by_index(index)?, Vec::new());
        let is_sheet = memmem::find(&part.name_raw().to_ascii_lowercase(), b"sheet").is_some();
        while is_sheet && part.by_ref().take(BLOCK_BYTES).read_to_end(&mut block)? > 0 {
            if memmem::find(&block, TAG).is_some() {
                return Ok(true);
            }
            block.drain(..block.len().saturating_sub(TAG.len()));
        }
    }
    Ok(false)
}

/// Carries the values of a sheet's merged cells down their first columns.
#[derive(Default)]
pub(super) struct MergedCells {
    /// The last row of each range, by the row and column of its first cell.
    ranges: HashMap<(u32, u32), u32>,
    /// By column, the last row and the value of the ranges that have begun.
    open: BTreeMap<usize, (u32, String)>,
}

impl MergedCells {
    pub fn new(ranges: &[Dimensions]) -> Self {
        let tall = ranges.iter().filter(|range| range.end.0 > range.start.0);
        Self { ranges: tall.map(|range| (range.start, range.end.0)).collect(), open: BTreeMap::new() }
    }

    /// Notes a cell's value, in case a range starts there.
    #[inline]
    pub fn add(&mut self, (row, column): (u32, u32), value: &str) {
        if let Some(&last) = self.ranges.get(&(row, column)) {
            self.open.insert(column as usize, (last, value.to_owned()));
        }
    }

    /// Forgets the ranges that end above this row.
    pub fn start_row(&mut self, row: u32) {
        self.open.retain(|_, (last, _)| *last >= row);
    }

    /// The value that the current row has in this column from a row above.
    pub fn value(&self, column: usize) -> Option<&str> {
        self.open.get(&column).map(|(_, value)| value.as_str())
    }

    /// How many columns the current row needs for those values.
    pub fn width(&self) -> usize {
        self.open.last_key_value().map_or(0, |(column, _)| column + 1)
    }
}
