//! A label for each symbol, from FASTA.

use crate::{Error, MAX_CLASSES, Sequences, fasta};

/// The labels of some of the sequences.
pub struct Labels {
    /// The character of each class, in ascending order.
    pub(crate) names: Vec<u8>,
    /// For each sequence, the class of each symbol if it is labelled.
    pub(crate) classes: Vec<Option<Vec<u8>>>,
}

impl Labels {
    /// Reads FASTA whose records have the names and lengths of some of `sequences`. Case is kept.
    pub fn parse(text: &str, sequences: &Sequences) -> Result<Self, Error> {
        let records =
            fasta::parse(text, "a label, which is one ASCII letter, digit or sign", |label, _, _| {
                !b">;".contains(&label)
            })?;
        let index = sequences.index_by_name();
        let mut classes = vec![None; sequences.records.len()];
        let mut used = [false; 128];
        for record in records.into_iter().filter(|record| !record.symbols.is_empty()) {
            let invalid = |problem: String| Error::in_record(record.line, &record.name, problem);
            let at = index.get(&record.name[..]).copied();
            let at = at.ok_or_else(|| invalid("no sequence has this name; rename or remove it".into()))?;
            let (given, needed) = (record.symbols.len(), sequences.records[at].symbols.len());
            if given != needed {
                return Err(invalid(format!(
                    "it has {given} labels for {needed} symbols; give one for each"
                )));
            }
            record.symbols.iter().for_each(|&label| used[usize::from(label)] = true);
            if used.iter().filter(|&&used| used).count() > MAX_CLASSES {
                return Err(invalid(format!(
                    "there are more than {MAX_CLASSES} different labels; merge some"
                )));
            }
            classes[at] = Some(record.symbols);
        }
        let names: Vec<u8> = (0..128).filter(|&label| used[usize::from(label)]).collect();
        for label in classes.iter_mut().flatten().flatten() {
            *label = names.partition_point(|name| name < label) as u8;
        }
        Ok(Self { names, classes })
    }

    /// How many different labels there are.
    pub fn classes(&self) -> usize {
        self.names.len()
    }
}
