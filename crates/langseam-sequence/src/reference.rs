//! The right answer, from BED, GFF3 or a FASTA of labels.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use percent_encoding::percent_decode_str;

use crate::write::bed_name;
use crate::{Error, Labels, MAX_CLASSES, Sequences, fasta};

pub(crate) struct Interval {
    pub range: Range<usize>,
    pub name: String,
    /// `+`, `-` or anything else for none.
    pub strand: u8,
}

pub(crate) enum Truth {
    Labels(Labels),
    /// For each sequence, the intervals of one kind, such as genes.
    Intervals(Vec<Vec<Interval>>),
}

/// What to score an [`Annotation`](crate::Annotation) against.
pub struct Reference(pub(crate) Truth);

impl Reference {
    /// Reads BED, GFF3 or a FASTA of labels, as the text shows it to be.
    pub fn parse(text: &str, sequences: &Sequences) -> Result<Self, Error> {
        if fasta::lines(text).next().is_some_and(|(_, line)| line.starts_with(['>', ';'])) {
            return Ok(Self(Truth::Labels(Labels::parse(text, sequences)?)));
        }
        let intervals = intervals(text, sequences)?;
        if intervals.iter().all(Vec::is_empty) {
            return Err(Error::Unsuitable(
                "it has no interval; give BED, GFF3 with CDS features, or FASTA".into(),
            ));
        }
        Ok(Self(tiling(&intervals, sequences).map_or(Truth::Intervals(intervals), Truth::Labels)))
    }
}

fn intervals(text: &str, sequences: &Sequences) -> Result<Vec<Vec<Interval>>, Error> {
    let index = sequences.index_by_name();
    let as_written: HashMap<_, _> = index.iter().map(|(name, &at)| (bed_name(name), at)).collect();
    let mut found: Vec<Vec<Interval>> = sequences.records.iter().map(|_| Vec::new()).collect();
    for (line, content) in fasta::lines(text).take_while(|(_, content)| *content != "##FASTA") {
        let mut cells: Vec<&str> = content.split('\t').map(str::trim).collect();
        let is_gff = cells.len() >= 8 && cells[1].parse::<usize>().is_err();
        if !is_gff && (cells.len() < 3 || cells[0].contains(' ')) {
            cells = content.split_whitespace().collect();
        }
        let is_header = ["track", "browser"].contains(&cells[0]) && !index.contains_key(cells[0]);
        if content.starts_with('#') || is_header || is_gff && !cells[2].eq_ignore_ascii_case("CDS") {
            continue;
        }
        let cell = |at: usize| cells.get(at).copied().unwrap_or_default();
        let number = |at| cell(at).parse::<usize>().ok();
        let (record, start, end, name, strand) = match is_gff {
            true => {
                let start = number(3).and_then(|first| first.checked_sub(1));
                (percent_decode_str(cell(0)).decode_utf8_lossy(), start, number(4), "", cell(6))
            }
            false => (cell(0).into(), number(1), number(2), cell(3), cell(5)),
        };
        let Some((start, end)) = start.zip(end).filter(|(start, end)| start <= end) else {
            let problem = "this is not BED or GFF3; write a record's name, a start and an end that is not before \
                           it, with tabs between them, or put `#` before the line";
            return Err(Error::Invalid { line, problem: problem.into() });
        };
        let invalid = |problem: &str| Error::in_record(line, &record, problem);
        let at = index.get(&record[..]).or_else(|| as_written.get(&record[..]));
        let &at = at.ok_or_else(|| invalid("no sequence has this name; rename it or remove its lines"))?;
        let length = sequences.records[at].symbols.len();
        // GFF3 writes a gene across the origin of a circle with an end past the length.
        let wrapped =
            if is_gff && start < length && end - start <= length { end.saturating_sub(length) } else { 0 };
        if end - wrapped > length {
            return Err(invalid(&format!(
                "{end} is past its {length} symbols; use this sequence's own reference"
            )));
        }
        let strand = strand.bytes().next().unwrap_or(b'.');
        let parts = [start..end - wrapped, 0..wrapped].into_iter().filter(|range| !range.is_empty());
        found[at].extend(parts.map(|range| Interval { range, name: name.into(), strand }));
    }
    found.iter_mut().for_each(|intervals| intervals.sort_by_key(|interval| interval.range.start));
    Ok(found)
}

/// The intervals' names as labels, if they are a few classes that tile their records.
fn tiling(intervals: &[Vec<Interval>], sequences: &Sequences) -> Option<Labels> {
    let names = Vec::from_iter(BTreeSet::from_iter(intervals.iter().flatten().map(|found| &found.name[..])));
    if !(2..=MAX_CLASSES).contains(&names.len()) {
        return None;
    }
    let mut classes = Vec::new();
    for (intervals, symbols) in intervals.iter().zip(sequences.symbols()) {
        let mut labels = Vec::new();
        for interval in intervals {
            (interval.range.start == labels.len()).then_some(())?;
            labels.resize(interval.range.end, names.binary_search(&&interval.name[..]).ok()? as u8);
        }
        (labels.is_empty() || labels.len() == symbols.len()).then_some(())?;
        classes.push(Some(labels).filter(|labels| !labels.is_empty()));
    }
    // A longer name equals no label.
    let names = names.iter().map(|name| if let &[label] = name.as_bytes() { label } else { 0 }).collect();
    Some(Labels { names, classes })
}
