//! Sequences, as numbers in their alphabet.

use std::collections::HashMap;

use crate::Error;
use crate::fasta::{self, Record};

/// The IUPAC codes for more than one base, and the `X` that masking programs write.
const AMBIGUOUS_BASES: &[u8] = b"RYSWKMBDHVNX";
/// With this share of `ACGTUN`, a file is DNA and any letter that is no base is a mistake. Proteins have about 0.27.
const SURELY_DNA: f64 = 0.9;

/// The records of a FASTA file of DNA, RNA or protein.
pub struct Sequences {
    /// Their symbols count from 0. One that is ambiguous is `alphabet`.
    pub(crate) records: Vec<Record>,
    /// How many symbols there are.
    pub(crate) alphabet: usize,
    /// Whether the symbols are A, C, G and T, in this order.
    pub(crate) is_dna: bool,
}

impl Sequences {
    /// Reads FASTA, in either case.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut counts = [0usize; 128];
        let mut first_places = [(0, 0); 128];
        let allowed = "a base or an amino acid";
        let mut records = fasta::parse(text, allowed, |symbol, record, line| {
            let letter = usize::from(symbol.to_ascii_uppercase());
            if counts[letter] == 0 {
                first_places[letter] = (record, line);
            }
            counts[letter] += 1;
            symbol.is_ascii_alphabetic() || symbol == b'*'
        })?;
        let present = || (0..128u8).filter(|&letter| counts[usize::from(letter)] > 0);
        let bases: usize = b"ACGTUN".iter().map(|&letter| counts[usize::from(letter)]).sum();
        let share = bases as f64 / (counts.iter().sum::<usize>() - counts[usize::from(b'X')]).max(1) as f64;
        let no_bases =
            present().filter(|letter| !b"ACGTU".contains(letter) && !AMBIGUOUS_BASES.contains(letter));
        let stray = no_bases.min_by_key(|&letter| first_places[usize::from(letter)]);
        if let Some(letter) = stray.filter(|_| share >= SURELY_DNA) {
            let (record, line) = first_places[usize::from(letter)];
            let problem =
                format!("{:?} is not a base, and the rest is DNA; replace it with N", char::from(letter));
            return Err(Error::in_record(line, &records[record].name, problem));
        }
        let is_dna = stray.is_none() && share > 2.0 / 3.0;
        let letters =
            if is_dna { b"ACGT".to_vec() } else { present().filter(|l| !b"X*".contains(l)).collect() };
        let numbers: [u8; 128] = std::array::from_fn(|symbol| {
            let letter = (symbol as u8).to_ascii_uppercase();
            let letter = if is_dna && letter == b'U' { b'T' } else { letter };
            letters.iter().position(|&known| known == letter).unwrap_or(letters.len()) as u8
        });
        for symbol in records.iter_mut().flat_map(|record| &mut record.symbols) {
            *symbol = numbers[usize::from(*symbol)];
        }
        Ok(Self { records, alphabet: letters.len(), is_dna })
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = &[u8]> {
        self.records.iter().map(|record| &record.symbols[..])
    }

    /// How many symbols are not ambiguous.
    pub(crate) fn known(&self) -> usize {
        self.symbols().flatten().filter(|&&symbol| usize::from(symbol) < self.alphabet).count()
    }

    pub(crate) fn index_by_name(&self) -> HashMap<&str, usize> {
        self.records.iter().enumerate().map(|(index, record)| (&record.name[..], index)).collect()
    }
}

/// The stretches whole if they have at most `budget` symbols; else about that many, in windows spread evenly.
pub(crate) fn sample<'a>(stretches: &[&'a [u8]], budget: usize, window: usize) -> Vec<&'a [u8]> {
    let total: usize = stretches.iter().map(|stretch| stretch.len()).sum();
    if total <= budget {
        return stretches.to_vec();
    }
    let (mut seen, mut taken) = (0, 0);
    let is_due = |window: &&[u8]| {
        let due = taken as u128 * total as u128 <= seen as u128 * budget as u128;
        seen += window.len();
        taken += if due { window.len() } else { 0 };
        due
    };
    stretches.iter().flat_map(|stretch| stretch.chunks(window)).filter(is_due).collect()
}
