//! How annotations refer to each other and to the time line. An annotation is known by its index in the file.

use std::collections::HashMap;

use super::xml::{Anchor, File};
use crate::limits::MAX_NESTING;

pub(super) struct Links {
    /// For each annotation: the one that it refers to, its own start and end, and its place in the order of reading.
    parents: Vec<Option<u32>>,
    times: Vec<Option<[u32; 2]>>,
    positions: Vec<u32>,
}

impl Links {
    pub fn new(file: &File) -> Self {
        let anchors = || file.annotations.iter().map(|annotation| annotation.anchor);
        let slots: HashMap<_, _> = file.slots.iter().map(|&(id, time)| (&file[id], time)).collect();
        let times = anchors().map(|anchor| match anchor {
            Anchor::Slots([start, end]) => Some([*slots.get(&file[start])?, *slots.get(&file[end])?]),
            Anchor::Reference { .. } => None,
        });
        let times = times.collect();
        drop(slots);

        let by_id: HashMap<_, _> =
            file.annotations.iter().map(|annotation| &file[annotation.id]).zip(0..).collect();
        let find = |id| by_id.get(&file[id]).copied();
        let (parents, previous): (Vec<Option<u32>>, Vec<Option<u32>>) = anchors()
            .map(|anchor| match anchor {
                Anchor::Reference { parent, previous } => (find(parent), find(previous)),
                Anchor::Slots(_) => (None, None),
            })
            .unzip();
        drop(by_id);
        Self { positions: preorder(&parents, &ranks(&previous)), parents, times }
    }

    pub fn parent(&self, annotation: usize) -> Option<usize> {
        self.parents[annotation].map(|parent| parent as usize)
    }

    /// An annotation and those above it.
    pub fn upwards(&self, annotation: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(annotation), |&at| self.parent(at)).take(MAX_NESTING + 1)
    }

    /// When an annotation starts and ends, in milliseconds.
    pub fn times(&self, annotation: usize) -> Option<[u32; 2]> {
        self.times[self.upwards(annotation).last()?]
    }

    /// Sorts `items` by a `key` of their annotations' and, where that is equal, into the order of reading.
    pub fn sort<T, K: Ord>(
        &self,
        items: &mut [T],
        annotation: impl Fn(&T) -> usize,
        key: impl Fn(usize) -> K,
    ) {
        items.sort_by_cached_key(|item| (key(annotation(item)), self.positions[annotation(item)]));
    }
}

/// How many of its siblings precede each annotation by `PREVIOUS_ANNOTATION`.
fn ranks(previous: &[Option<u32>]) -> Vec<u32> {
    let (mut next, mut ranks) = (vec![None; previous.len()], vec![0; previous.len()]);
    for (at, before) in (0_u32..).zip(previous).filter_map(|(at, before)| Some((at, (*before)?))) {
        next[before as usize] = Some(at);
    }
    // Each annotation has one predecessor at most, so no chain from a first one runs in a circle.
    for first in (0..previous.len()).filter(|&at| previous[at].is_none()) {
        let chain = std::iter::successors(Some(first), |&at| next[at].map(|next| next as usize));
        chain.zip(0..).for_each(|(at, rank)| ranks[at] = rank);
    }
    ranks
}

/// Each annotation's place in a preorder walk, with siblings by rank. Those in a circle of references come last.
fn preorder(parents: &[Option<u32>], ranks: &[u32]) -> Vec<u32> {
    let mut by_parent: Vec<_> = (0..parents.len() as u32).collect();
    by_parent.sort_by_key(|&at| (parents[at as usize], ranks[at as usize]));
    let children = |parent: Option<u32>| {
        let start = by_parent.partition_point(|&at| parents[at as usize] < parent);
        let count = by_parent[start..].iter().take_while(|&&at| parents[at as usize] == parent).count();
        by_parent[start..start + count].iter().rev().copied()
    };
    let (mut positions, mut stack) = (vec![u32::MAX; parents.len()], children(None).collect::<Vec<_>>());
    for position in 0.. {
        let Some(at) = stack.pop() else { break };
        positions[at as usize] = position;
        stack.extend(children(Some(at)));
    }
    positions
}
