//! The utterances of the chosen tiers, in the order of time. The reader and the writer must see the same.

use std::ops::Range;

use super::links::Links;
use super::tiers;
use super::xml::{self, File};
use crate::Error;

pub(super) struct Speech {
    pub file: File,
    pub links: Links,
    /// The tiers that hold the speech.
    pub chosen: Vec<usize>,
    /// For each tier, the tiers above it, the nearest first.
    pub ancestors: Vec<Vec<usize>>,
    /// The annotations of the chosen tiers.
    pub utterances: Vec<usize>,
}

impl Speech {
    /// `wanted` are names or types of tiers.
    pub fn parse(text: &str, wanted: &[String]) -> Result<Self, Error> {
        let file = xml::parse(text)?;
        let (ancestors, chosen) = (tiers::ancestors(text, &file)?, tiers::choose(text, &file, wanted)?);
        let links = Links::new(&file);
        let mut utterances: Vec<_> =
            chosen.iter().flat_map(|&tier| file.tiers[tier].annotations.clone()).collect();
        let key = |at: usize| (links.times(at).map(|[start, _]| start), file.annotations[at].tier);
        links.sort(&mut utterances, |&at| at, key);
        Ok(Self { file, links, chosen, ancestors, utterances })
    }

    /// An annotation's value, and its tokens.
    pub fn tokens(&self, annotation: usize) -> (&str, Vec<Range<usize>>) {
        let value = self.file.value(annotation);
        (value, langseam_core::tokenize(value))
    }

    /// The tiers that hang under `tier`, at any depth.
    pub fn below(&self, tier: usize) -> impl Iterator<Item = usize> {
        (0..self.ancestors.len()).filter(move |&at| self.ancestors[at].contains(&tier))
    }
}
