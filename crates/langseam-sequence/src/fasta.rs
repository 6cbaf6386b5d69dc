//! The layout of FASTA, which sequences and labels share.

use std::collections::HashMap;

use crate::Error;

pub(crate) struct Record {
    /// The header's first word.
    pub name: String,
    /// The header's line.
    pub line: usize,
    pub symbols: Vec<u8>,
}

/// The lines that are not empty, trimmed and numbered from 1, whichever way they end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Files that were joined keep their byte-order marks.
    let trimmed =
        text.lines().flat_map(|line| line.split('\r')).map(|l| l.trim_start_matches('\u{feff}').trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}

/// Reads every record. `accept` sees each symbol with its record's index and its line; `allowed` says what it takes.
pub(crate) fn parse(
    text: &str,
    allowed: &str,
    mut accept: impl FnMut(u8, usize, usize) -> bool,
) -> Result<Vec<Record>, Error> {
    let mut records: Vec<Record> = Vec::new();
    let mut seen = HashMap::new();
    for (line, content) in lines(text).filter(|(_, content)| !content.starts_with(';')) {
        let invalid = |problem: &str| Error::Invalid { line, problem: problem.into() };
        if let Some(header) = content.strip_prefix('>') {
            let name = header.split_whitespace().next();
            let name = name.ok_or_else(|| invalid("this record has no name; write one after the `>`"))?;
            if let Some(first) = seen.insert(name, line) {
                let problem = format!("line {first} has the same name; make each header's first word unique");
                return Err(Error::in_record(line, name, problem));
            }
            records.push(Record { name: name.into(), line, symbols: Vec::new() });
            continue;
        }
        let Some(index) = records.len().checked_sub(1) else {
            return Err(invalid(match content.split_whitespace().next() {
                Some("LOCUS" | "ID") => "this looks like GenBank or EMBL; convert it to FASTA",
                _ if content.starts_with('@') => "this looks like FASTQ; convert it to FASTA",
                _ => {
                    "this is not FASTA, which starts with a line such as `>name`; add one, or remove this line"
                }
            }));
        };
        let record = &mut records[index];
        for symbol in content.chars() {
            if symbol.is_ascii_graphic() && accept(symbol as u8, index, line) {
                record.symbols.push(symbol as u8);
            } else if !symbol.is_whitespace() {
                let problem = format!("{symbol:?} is not {allowed}; remove or replace it");
                return Err(Error::in_record(line, &record.name, problem));
            }
        }
    }
    if records.iter().all(|record| record.symbols.is_empty()) {
        return Err(Error::Unsuitable(
            "it holds no sequence; FASTA has a line `>name`, then the symbols".into(),
        ));
    }
    Ok(records)
}
