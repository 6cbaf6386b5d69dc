//! The weights of spelling and context at each stage of training.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    /// More take longer.
    pub(crate) rounds: usize,
    /// The power on a word's spelling probabilities. More separates the classes faster, and fixes more early errors.
    pub(crate) inverse_temperature: f32,
    /// The weight of one token's context. More assigns loans to the language around them.
    pub(crate) context: f32,
    /// A type's contexts are not independent, so together they weigh this power of their number. More lets context
    /// decide the frequent words.
    pub(crate) independence: f32,
    /// That number levels off here. More lets a slight bias in a very frequent word's contexts outweigh its spelling.
    pub(crate) saturation: f32,
    /// Whether the classes are settled. Only then do frequent and rare words get priors of their own, may a word be an
    /// insertion, and are names flattened as context. Any sooner, a class drifts towards a kind of word.
    pub(crate) is_settled: bool,
}

/// From a rough start, on part of the corpus.
pub(crate) const SEARCH: Stage = Stage {
    rounds: 16,
    inverse_temperature: 1.35,
    context: 0.7,
    independence: 0.5,
    saturation: f32::INFINITY,
    is_settled: false,
};

/// After a class is added or dropped, and after one is given other sources.
pub(crate) const MOVE: Stage = Stage { rounds: 8, ..SEARCH };
pub(crate) const RENAME: Stage = Stage { rounds: 5, ..SEARCH };

/// On the whole corpus.
pub(crate) const REFINE: Stage = Stage {
    rounds: 8,
    inverse_temperature: 1.15,
    context: 0.85,
    independence: 0.5,
    saturation: 100.0,
    is_settled: true,
};

/// For the emissions that the model keeps.
pub(crate) const LAST: Stage = Stage { rounds: 1, inverse_temperature: 1.1, independence: 0.58, ..REFINE };
