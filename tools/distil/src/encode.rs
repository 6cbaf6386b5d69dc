//! Writes the byte format that docs/profiles.md describes.

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use crate::gram::{Counts, EDGE, Gram};
use crate::spelling::Joints;

const VERSION: u8 = 1;
const STEPS_PER_NAT: f64 = 8.0;
/// What every symbol costs before its weights, in steps. It centres the weights of single letters on zero.
const SYMBOL_STEPS: f64 = -80.0;

pub fn encode(scripts: &[&str], weights: &Counts, joints: &Joints) -> Result<Vec<u8>> {
    let mut nodes: Vec<Gram> = weights.keys().copied().collect();
    nodes.sort_by_cached_key(|gram| (gram.order(), gram.symbols().rev().collect::<Gram>()));
    let index: FxHashMap<Gram, usize> = nodes.iter().copied().zip(0..).collect();
    let letters: Vec<char> =
        nodes.iter().take_while(|gram| gram.order() == 1).flat_map(|g| g.symbols()).collect();
    let longer = &nodes[letters.len()..];
    let parents = longer.last().map_or(0, |gram| index[&gram.suffix()] + 1);

    let mut bytes = vec![VERSION, scripts.len().try_into()?];
    let push = |bytes: &mut Vec<u8>, number: usize| {
        u16::try_from(number).map(|number| bytes.extend(number.to_le_bytes())).context("too many n-grams")
    };
    for count in [joints.joints.len(), letters.len(), parents, longer.len()] {
        push(&mut bytes, count)?;
    }
    bytes.extend(scripts.iter().flat_map(|script| script.bytes()));
    for symbol in joints.joints.iter().map(|joint| joint.0).chain(letters.iter().copied()) {
        bytes.extend(u32::from(symbol).to_le_bytes());
    }
    for parent in 0..=parents {
        push(&mut bytes, longer.partition_point(|gram| index[&gram.suffix()] < parent))?;
    }
    for gram in longer {
        let first = gram.symbols().take(1).collect();
        bytes.push(index[&first].try_into().context("too many letters")?);
    }
    for (_, probability) in &joints.joints {
        bytes.push((STEPS_PER_NAT * (probability / joints.stop()).ln()).round() as i8 as u8);
    }
    // Each weight makes up for its suffix's rounding, so that errors do not add up over the orders.
    let mut owed = Counts::with_capacity_and_hasher(nodes.len(), Default::default());
    for &gram in &nodes {
        let stop = if gram == Gram::from_iter([EDGE]) { joints.stop().ln() } else { 0.0 };
        let exact =
            STEPS_PER_NAT * (weights[&gram] + stop) + owed.get(&gram.suffix()).unwrap_or(&-SYMBOL_STEPS);
        let rounded = exact.round() as i8;
        owed.insert(gram, exact - f64::from(rounded));
        bytes.push(rounded as u8);
    }
    Ok(bytes)
}
