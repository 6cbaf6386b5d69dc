//! CoNLL-U treebanks, as <https://universaldependencies.org/format.html> defines them.

mod fresh;
mod misc;
mod read;

use std::ops::Range;

use langseam_core::Token;

use super::original::Copy;
use crate::Renderer;
pub(super) use fresh::write_fresh;
use misc::Labels;
pub(crate) use read::{ConlluReader, starts};

/// The MISC cell of a line that is no empty node.
#[derive(Debug)]
pub(super) struct Place {
    misc: Range<usize>,
    /// Whether the line is a word of the multiword token before it.
    is_part: bool,
    is_labelled: bool,
}

/// Puts each token's label on its line and on those of its parts. Returns whether any kept its own.
pub(super) fn write(
    copy: &mut Copy<'_>,
    places: &[Place],
    tokens: &[Token<'_>],
    renderer: &Renderer,
) -> bool {
    if !renderer.has_languages {
        return false;
    }
    let (mut labels, source, mut kept) = (Labels::default(), copy.source, false);
    for (lines, token) in places.chunk_by(|_, next| next.is_part).zip(tokens) {
        // Ours beside a part of theirs could contradict it.
        if !renderer.replace && lines.iter().any(|line| line.is_labelled) {
            kept = true;
            continue;
        }
        for line in lines {
            labels.put(copy.cut(line.misc.clone()), &source[line.misc.clone()], token, line.is_part);
        }
    }
    kept
}
