//! The intervals of the chosen tiers, in the order of time. The reader and the writer must see the same.

use std::collections::HashMap;
use std::ops::Range;

use super::parse::{self, Grid, Interval};
use super::tiers::{self, Content, SUFFIX};
use crate::Error;
use crate::speech::Brackets;

/// What forced aligners write for silence and noise.
const SILENCES: [&str; 6] = ["sil", "sp", "spn", "<eps>", "#", "_"];

pub(super) struct Speech {
    pub grid: Grid,
    pub chosen: Vec<Chosen>,
    /// Each interval, as the places of its tier among the chosen and of itself in that tier.
    pub order: Vec<[usize; 2]>,
}

pub(super) struct Chosen {
    pub tier: usize,
    pub speaker: String,
    pub content: Content,
    /// The tier that an earlier run added for it.
    pub ours: Option<usize>,
}

impl Speech {
    pub fn parse(source: &str, wanted: &[String]) -> Result<Self, Error> {
        let grid = parse::parse(source)?;
        let mut by_name: HashMap<_, _> =
            grid.tiers.iter().zip(0..).map(|(tier, at)| (&*tier.name, at)).collect();
        let (mut chosen, mut order) = (Vec::new(), Vec::new());
        for tier in tiers::choose(source, &grid, wanted)? {
            let name = &grid.tiers[tier].name;
            let ((speaker, content), ours) =
                (tiers::describe(name), by_name.remove(&*[name, SUFFIX].concat()));
            order.extend((0..grid.tiers[tier].intervals.len()).map(|index| [chosen.len(), index]));
            chosen.push(Chosen { tier, speaker: speaker.to_owned(), content, ours });
        }
        let start =
            |&[number, index]: &[usize; 2]| grid.tiers[chosen[number].tier].intervals[index].seconds[0];
        order.sort_by(|one, other| start(one).total_cmp(&start(other)));
        Ok(Self { grid, chosen, order })
    }

    pub fn interval(&self, [number, index]: [usize; 2]) -> &Interval {
        &self.grid.tiers[self.chosen[number].tier].intervals[index]
    }

    /// Replaces `words` with what is said in an interval, and returns its tokens.
    pub fn tokens(&self, source: &str, place: [usize; 2], words: &mut String) -> Vec<Range<usize>> {
        let text = self.interval(place).text(source);
        let text = text.trim();
        let is_mark = text.starts_with('<') && text.ends_with('>') && !text.contains(' ');
        let is_silent =
            is_mark || self.chosen[place[0]].content == Content::Words && SILENCES.contains(&text);
        Brackets::Notes.speech(if is_silent { "" } else { text }, words);
        if words.is_empty() { Vec::new() } else { langseam_core::tokenize(words) }
    }
}

/// Whether a token has a label in the language tier.
pub(super) fn is_word(form: &str) -> bool {
    form.contains(char::is_alphanumeric)
}
