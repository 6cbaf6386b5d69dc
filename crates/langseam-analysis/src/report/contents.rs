//! All that a page shows.

use langseam_core::Summary;

use super::counts::WordCounts;
use super::excerpt::Excerpt;
use super::names::Names;
use super::options::Options;
use super::outlines::Outlines;
use crate::mixing::Stats;

pub(super) struct Page<'a> {
    pub source: String,
    pub options: Options,
    pub stats: Stats,
    pub summary: Option<&'a Summary>,
    pub names: Names,
    pub excerpt: Excerpt,
    pub outlines: Outlines,
    pub insertions: WordCounts,
    pub mixed: WordCounts,
}
