//! How annotations refer to each other and to the time line. An annotation is known by its index in the file.

use std::collections::HashMap;

use super::xml::{Anchor, File};
use crate::limits::MAX_NESTING;

pub(super) struct Links {
    /// For each annotation: the one that it refers to, its own start and end, and how many of its siblings
    /// precede it by `PREVIOUS_ANNOTATION`.
    parents: Vec<Option<u32>>,
    times: Vec<Option<[u32; 2]>>,
    ranks: Vec<u32>,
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
        let (mut next, mut ranks) = (vec![None; previous.len()], vec![0; previous.len()]);
        (0..)
            .zip(&previous)
            .for_each(|(at, previous)| previous.iter().for_each(|&before| next[before as usize] = Some(at)));
        // Each annotation has one predecessor at most, so no chain from a first one runs in a circle.
        for first in (0..previous.len()).filter(|&at| previous[at].is_none()) {
            let chain = std::iter::successors(Some(first), |&at| next[at]);
            chain.zip(0..).for_each(|(at, rank)| ranks[at] = rank);
        }
        Self { parents, times, ranks }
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

    /// The rank and index of each annotation from the top tier down to this one.
    fn path(&self, annotation: usize) -> Vec<[u32; 2]> {
        let mut path: Vec<_> = self.upwards(annotation).map(|at| [self.ranks[at], at as u32]).collect();
        path.reverse();
        path
    }

    /// Sorts `items` by a `key` of their annotations' and, where that is equal, into the order of reading.
    pub fn sort<T, K: Ord>(
        &self,
        items: &mut [T],
        annotation: impl Fn(&T) -> usize,
        key: impl Fn(usize) -> K,
    ) {
        items.sort_by_cached_key(|item| key(annotation(item)));
        for equal in items.chunk_by_mut(|one, other| key(annotation(one)) == key(annotation(other))) {
            equal.sort_by_cached_key(|item| self.path(annotation(item)));
        }
    }
}
