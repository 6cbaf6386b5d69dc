//! How much spelling and context count at each stage of learning.
//!
//! The numbers were fitted together on corpora of many language pairs and then rounded; none is delicate.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    pub(crate) rounds: usize,
    /// The power on a word's spelling probabilities. Above one, classes sharpen each other.
    pub(crate) spelling: f32,
    /// That power is divided by this power of the word's count: frequent words are spelt oddly.
    pub(crate) spelling_decay: f32,
    /// How far the shares that spelling learns from move towards their squares, so that doubtful words do not
    /// blur the classes. Too early, that fixes a start's mistakes.
    pub(crate) sharpening: f32,
    /// Whether words count unequally as lessons and as neighbours, by how sure, long and name-like they are.
    pub(crate) weighted: bool,
    /// The weight of one token's vote.
    pub(crate) context: f32,
    /// Tokens of one type are far from independent, so their votes weigh only this power of their number.
    pub(crate) independence: f32,
    /// That number levels off here, or a slight leaning of a very frequent word would outweigh any spelling.
    pub(crate) saturation: f32,
    /// The share of the old belief that is kept; it stops spelling and context from chasing each other.
    pub(crate) momentum: f32,
    /// Whether frequent and rare words have priors of their own. Too early, that splits off function words.
    pub(crate) by_band: bool,
    /// Whether a word may be habitually inserted, and the chain adapts to how often words are. Both free spelling
    /// from context, so they must wait until the classes are settled.
    pub(crate) insertions: bool,
}

/// From a rough start, on part of the corpus.
pub(crate) const SEARCH: Stage = Stage {
    rounds: 16,
    spelling: 1.35,
    spelling_decay: 0.05,
    sharpening: 0.0,
    weighted: false,
    context: 0.7,
    independence: 0.5,
    saturation: f32::INFINITY,
    momentum: 0.2,
    by_band: false,
    insertions: false,
};

/// After a class is added or dropped, and after one is given other sources.
pub(crate) const MOVE: Stage = Stage { rounds: 8, ..SEARCH };
pub(crate) const RENAME: Stage = Stage { rounds: 5, ..SEARCH };

/// The same where spelling is nearly all there is to go on.
pub(crate) const GENETIC: Stage = Stage { rounds: 12, spelling: 1.6, by_band: true, ..SEARCH };

/// On the whole corpus.
pub(crate) const REFINE: Stage = Stage {
    rounds: 4,
    spelling: 1.2,
    spelling_decay: 0.14,
    sharpening: 0.6,
    weighted: true,
    context: 0.8,
    momentum: 0.0,
    by_band: true,
    ..SEARCH
};

pub(crate) const SETTLE: Stage =
    Stage { rounds: 8, spelling_decay: 0.1, context: 0.85, saturation: 100.0, insertions: true, ..REFINE };

/// For the emissions that the model keeps.
pub(crate) const LAST: Stage =
    Stage { rounds: 1, spelling: 1.15, spelling_decay: 0.07, independence: 0.58, ..SETTLE };
