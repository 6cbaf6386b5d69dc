//! How much spelling and context count at each stage of learning.

use crate::knob;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub(super) rounds: usize,
    /// The power on a word's spelling probabilities. Above one, classes sharpen each other.
    pub(super) spelling: f32,
    /// That power is divided by this power of the word's count: frequent words are spelt oddly.
    pub(super) spelling_decay: f32,
    /// The weight of one token's vote.
    pub(super) context: f32,
    /// It is divided by this power of the word's count.
    pub(super) damping: f32,
    /// The share of the old belief that is kept; it stops spelling and context from chasing each other.
    pub(super) momentum: f32,
    /// Whether a word may be habitually inserted. That frees spelling from context, so it must wait until
    /// the classes are settled.
    pub(super) insertions: bool,
    /// Whether two classes may share a word.
    pub(super) sharing: bool,
    /// Whether frequent and rare words have priors of their own. Too early, that splits off function words.
    pub(super) by_band: bool,
}

pub(super) fn search() -> Stage {
    Stage {
        rounds: knob("n0", 14.0) as usize,
        spelling: knob("sw0", 1.2),
        spelling_decay: knob("sd0", 0.05),
        context: knob("cw0", 0.7),
        damping: knob("dp0", 0.5),
        momentum: knob("mom0", 0.2),
        insertions: knob("ins0", 0.0) > 0.0,
        sharing: true,
        by_band: false,
    }
}

pub(super) fn refine() -> Stage {
    Stage {
        rounds: knob("n1", 8.0) as usize,
        spelling: knob("sw1", 1.2),
        spelling_decay: knob("sd1", 0.1),
        context: knob("cw1", 0.7),
        damping: knob("dp1", 0.5),
        momentum: knob("mom1", 0.2),
        insertions: knob("ins1", 0.0) > 0.0,
        sharing: true,
        by_band: true,
    }
}

pub(super) fn settle() -> Stage {
    Stage {
        rounds: knob("n2", 4.0) as usize,
        spelling: knob("sw2", 1.1),
        spelling_decay: knob("sd2", 0.1),
        context: knob("cw2", 0.7),
        damping: knob("dp2", 0.5),
        momentum: 0.0,
        insertions: true,
        sharing: true,
        by_band: true,
    }
}

pub(super) fn last() -> Stage {
    Stage {
        rounds: 1,
        spelling: knob("sw3", 0.9),
        spelling_decay: knob("sd3", 0.1),
        context: knob("cw3", 0.7),
        damping: knob("dp3", 0.5),
        ..settle()
    }
}
