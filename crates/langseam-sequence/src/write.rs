//! BED, GFF3 and FASTA output.

use std::borrow::Cow;
use std::io::{self, Write};

use langseam_formats::visible;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_encode};

use crate::annotation::{Origin, Segment};
use crate::{Annotation, Sequences};

const FASTA_WIDTH: usize = 80;
/// GFF3 has everything escaped in its first column but letters, digits and `.:^*$@!+_?-|`.
#[rustfmt::skip]
const ESCAPED_IN_NAMES: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'.').remove(b':').remove(b'^').remove(b'*').remove(b'$').remove(b'@')
    .remove(b'!').remove(b'+').remove(b'_').remove(b'?').remove(b'-').remove(b'|');
const ESCAPED_IN_ATTRIBUTES: &AsciiSet = &CONTROLS.add(b'%').add(b';').add(b'=').add(b'&').add(b',');

/// A way of writing an [`Annotation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Six columns, a segment a line.
    Bed,
    /// A feature a segment.
    Gff3,
    /// A label for each symbol.
    Fasta,
}

impl Sequences {
    /// Whether `text` starts as [`Annotation::write`] would write an annotation of these sequences.
    pub fn is_annotated_by(&self, text: &str) -> bool {
        let mut lines = text.lines().filter(|line| !line.starts_with("##"));
        let cells: Vec<_> = lines.next().unwrap_or_default().split('\t').collect();
        let has_record = |name: &str| self.records.iter().any(|record| bed_name(&record.name) == name);
        match cells[..] {
            [""] => text.starts_with("##gff-version"),
            [_, "langseam", ..] => true,
            [name, _, _, label, _, _] => has_record(name) && (label.len() == 1 || label == "cds1"),
            [header] => header.strip_prefix('>').is_some_and(|name| {
                let labels = lines.next().unwrap_or_default().as_bytes();
                // A copy of the sequence itself has the same name.
                let record = self.records.iter().find(|record| visible(&record.name) == name);
                record.is_some_and(|record| record.symbols.is_empty() || !record.symbols.starts_with(labels))
            }),
            _ => false,
        }
    }
}

impl Annotation<'_> {
    /// Writes the records that were labelled, in the input's order.
    pub fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        if format == Format::Gff3 {
            writeln!(out, "##gff-version 3")?;
        }
        let mut numbers = 1..;
        for (at, segments) in &self.records {
            let record = &self.sequences.records[*at];
            let mut numbered = segments.iter().zip(&mut numbers);
            match format {
                Format::Bed => {
                    let name = bed_name(&record.name);
                    numbered.try_for_each(|(segment, number)| self.bed_line(&name, segment, number, out))?;
                }
                Format::Gff3 if record.symbols.is_empty() => {}
                Format::Gff3 => {
                    let name = percent_encode(record.name.as_bytes(), ESCAPED_IN_NAMES).to_string();
                    writeln!(out, "##sequence-region {name} 1 {}", record.symbols.len())?;
                    numbered.try_for_each(|(segment, number)| self.gff3_line(&name, segment, number, out))?;
                }
                Format::Fasta => {
                    writeln!(out, ">{}", visible(&record.name))?;
                    for line in self.labels(*at, segments).chunks(FASTA_WIDTH) {
                        out.write_all(line)?;
                        out.write_all(b"\n")?;
                    }
                }
            }
        }
        Ok(())
    }

    fn bed_line(&self, name: &str, segment: &Segment, number: usize, out: &mut impl Write) -> io::Result<()> {
        let (label, score) = (char::from(segment.label), (1000.0 * segment.confidence).round() as u32);
        write!(out, "{name}\t{}\t{}\t", segment.range.start, segment.range.end)?;
        match self.origin {
            Origin::Genes => writeln!(out, "cds{number}\t{score}\t{label}"),
            _ => writeln!(out, "{label}\t{score}\t."),
        }
    }

    fn gff3_line(
        &self,
        name: &str,
        segment: &Segment,
        number: usize,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (first, last) = (segment.range.start + 1, segment.range.end);
        let kind = if self.origin == Origin::Genes { "CDS" } else { "region" };
        write!(out, "{name}\tlangseam\t{kind}\t{first}\t{last}\t{:.3}\t", segment.confidence)?;
        if self.origin != Origin::Genes {
            let label = [segment.label];
            return writeln!(
                out,
                ".\t.\tID=region{number};Name={}",
                percent_encode(&label, ESCAPED_IN_ATTRIBUTES)
            );
        }
        // Even a partial gene is whole codons, so the phase is always 0.
        write!(out, "{}\t0\tID=cds{number}", char::from(segment.label))?;
        match segment.open {
            [false, false] => writeln!(out),
            [true, false] => writeln!(out, ";partial=left"),
            [false, true] => writeln!(out, ";partial=right"),
            [true, true] => writeln!(out, ";partial=left,right"),
        }
    }
}

/// BED has no escapes, so a name changes only where it would act on a terminal, start a formula in a spreadsheet
/// or turn its line into a comment.
pub(crate) fn bed_name(name: &str) -> Cow<'_, str> {
    match name.bytes().next() {
        Some(first @ (b'#' | b'=' | b'+' | b'-' | b'@')) => {
            format!("%{first:02X}{}", visible(&name[1..])).into()
        }
        _ => visible(name),
    }
}
