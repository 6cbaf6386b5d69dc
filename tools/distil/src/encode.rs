//! Writes the byte format that docs/profiles.md describes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use langseam_profiles::hash;
use rustc_hash::FxHashMap;

use crate::characters::Characters;
use crate::gram::{Counts, Gram};
use crate::lexicon::{Words, ranked};

const STEPS_PER_NAT: f64 = 8.0;
/// What every symbol costs before its weights, in steps. It centres the weights of single letters on zero.
const SYMBOL_STEPS: f64 = -80.0;
/// More saves bytes; fewer is faster, and mistakes fewer words for listed ones.
const WORDS_PER_BUCKET: usize = 4;
/// Of the letters that a profile lacks, the share that lie in its script's range.
const INSIDE_SHARE: f64 = 0.9;

pub fn encode(
    scripts: &[&str],
    range: RangeInclusive<u32>,
    listed: &Words,
    escape: f64,
    characters: &Characters,
) -> Result<Vec<u8>> {
    let cost = |probability: f64| (-STEPS_PER_NAT * probability.ln()).round() as u8;
    let inside = characters.unseen * INSIDE_SHARE / range.clone().count() as f64;
    let outside = characters.unseen * (1.0 - INSIDE_SHARE) / f64::from(u32::from(char::MAX));
    let mut bytes = vec![2, cost(escape), cost(inside), cost(outside)];
    bytes.extend(
        [anchor(&characters.letters), *range.start(), *range.end()].map(u32::to_le_bytes).as_flattened(),
    );
    bytes.extend(word_list(listed)?);
    bytes.extend(trie(scripts, &characters.weights)?);
    Ok(bytes)
}

fn push(bytes: &mut Vec<u8>, number: usize) -> Result<()> {
    u16::try_from(number).map(|number| bytes.extend(number.to_le_bytes())).context("a profile is too large")
}

/// The commonest difference between a letter's code point and its place in the alphabet.
fn anchor(letters: &BTreeMap<char, f64>) -> u32 {
    let mut uses = BTreeMap::new();
    for ((&letter, count), place) in letters.iter().zip(0..).skip(1) {
        *uses.entry(u32::from(letter) - place).or_insert(0.0) += count;
    }
    uses.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(anchor, _)| anchor)
}

fn word_list(listed: &Words) -> Result<Vec<u8>> {
    let count = listed.len().div_ceil(WORDS_PER_BUCKET);
    let mut buckets = vec![Vec::new(); count];
    for (word, probability) in ranked(listed) {
        let hash = hash::word(word);
        let cost = (4.0 * (-probability.ln() - 1.0)).round().clamp(0.0, 63.0) as u32;
        buckets[hash::bucket(hash, count)].push((hash as u32) << 6 | cost);
    }
    let (mut bytes, mut start) = (Vec::new(), 0);
    push(&mut bytes, count)?;
    push(&mut bytes, start)?;
    for bucket in &buckets {
        start += bucket.len();
        push(&mut bytes, start)?;
    }
    bytes.extend(buckets.iter().flatten().flat_map(|entry| entry.to_le_bytes().into_iter().take(3)));
    Ok(bytes)
}

/// The character model, which is a profile of format 1 without joints.
fn trie(scripts: &[&str], weights: &Counts) -> Result<Vec<u8>> {
    let mut nodes: Vec<Gram> = weights.keys().copied().collect();
    nodes.sort_by_cached_key(|gram| (gram.order(), gram.symbols().rev().collect::<Gram>()));
    let index: FxHashMap<Gram, usize> = nodes.iter().copied().zip(0..).collect();
    let letters: Vec<char> =
        nodes.iter().take_while(|gram| gram.order() == 1).flat_map(|g| g.symbols()).collect();
    let longer = &nodes[letters.len()..];
    let parents = longer.last().map_or(0, |gram| index[&gram.suffix()] + 1);

    let mut bytes = vec![1, scripts.len().try_into()?];
    for count in [0, letters.len(), parents, longer.len()] {
        push(&mut bytes, count)?;
    }
    bytes.extend(scripts.iter().flat_map(|script| script.bytes()));
    for symbol in letters.iter().copied() {
        bytes.extend(u32::from(symbol).to_le_bytes());
    }
    for parent in 0..=parents {
        push(&mut bytes, longer.partition_point(|gram| index[&gram.suffix()] < parent))?;
    }
    for gram in longer {
        let first = gram.symbols().take(1).collect();
        bytes.push(index[&first].try_into().context("too many letters")?);
    }
    // Each weight makes up for its suffix's rounding, so that errors do not add up over the orders.
    let mut owed = Counts::with_capacity_and_hasher(nodes.len(), Default::default());
    for &gram in &nodes {
        let exact = STEPS_PER_NAT * weights[&gram] + owed.get(&gram.suffix()).unwrap_or(&-SYMBOL_STEPS);
        let rounded = exact.round() as i8;
        owed.insert(gram, exact - f64::from(rounded));
        bytes.push(rounded as u8);
    }
    Ok(bytes)
}
