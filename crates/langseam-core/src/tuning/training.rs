//! Training a fixed set of classes: the character models, the HMM, the lexicon and the sources. The settings that
//! change from one stage to the next are in [`super::stages`].

// Character models

/// The weight of the next lower order. More suits large classes, and starves a small one.
pub(crate) const SMOOTHING: f32 = 3.9;

/// The weight of each order, from unigrams up; they sum to one. The low orders serve small classes.
pub(crate) const ORDER_WEIGHTS: [f32; 5] = [0.12, 0.3, 0.04, 0.08, 0.46];

/// The weight of the uniform distribution in the unknown class's letters, beside the text's own unigrams. More
/// favours that class on letters that the text lacks.
pub(crate) const UNKNOWN_UNIFORM_WEIGHT: f32 = 0.2;

/// The smallest alphabet assumed, since a few words do not show every letter. More penalises unseen letters more.
pub(crate) const MIN_ALPHABET: usize = 40;

/// When a class is named or compared, a word that is always capitalised loses this part of its weight. Less lets
/// foreign names pass for a language.
pub(crate) const NAME_DISCOUNT: f32 = 0.75;

// Context

/// For each kind of gap: the probability of staying in a class in the steady regime and in the mixing one, and of
/// changing regime. Stickier chains carry context further, and miss more one-word insertions.
pub(crate) const INITIAL_TRANSITIONS: [(f32, f32, f32); 4] =
    [(0.992, 0.38, 0.007), (0.95, 0.35, 0.1), (0.5, 0.3, 0.5), (0.0, 0.0, 0.5)];

/// The weight of those in Baum-Welch, in transitions. More keeps a small corpus nearer to them.
pub(crate) const TRANSITION_PSEUDO_COUNT: f32 = 4.0;

/// For each kind of gap: the probability of entering the unknown class and of leaving it. More inside a sentence
/// makes odd names `und`.
pub(crate) const UNKNOWN_TRANSITIONS: [(f32, f32); 4] =
    [(1e-5, 0.01), (3e-5, 0.03), (2e-3, 0.3), (2e-3, 0.998)];

/// How far a capitalised word's emissions are flattened when it serves as context. More ignores names, and
/// capitalised nouns with them.
pub(crate) const NAME_FLATTENING: f32 = 0.5;

/// Baum-Welch iterations for the model's transitions, with the lexicon fixed. More take longer.
pub(crate) const FINAL_BAUM_WELCH_ROUNDS: usize = 6;

/// The concentration of LDA's Dirichlet prior. Less makes sentences purer.
pub(crate) const LDA_CONCENTRATION: f32 = 1.0;

/// The unknown class's share of that prior. More makes more words `und`.
pub(crate) const LDA_UNKNOWN_SHARE: f32 = 1e-4;

/// LDA's passes over a sentence. More take longer and change little.
pub(crate) const LDA_PASSES: usize = 4;

// Lexicon

/// The usage patterns of a word of one class: the share of its tokens in that class's context, and the pattern's
/// prior. More prior on the last two keeps loans with their donor, and frees spelling errors from context.
pub(crate) const INSERTION_PATTERNS: [(f32, f32); 3] = [(1.0, 0.93), (0.5, 0.05), (0.075, 0.02)];

/// The first class's possible shares of a word that two classes share. More values take longer.
pub(crate) const SHARING_RATIOS: [f32; 3] = [0.13, 0.5, 0.87];

/// The prior that a second class has a word too, as a factor on the probability that it would spell one so, with a
/// ceiling and a floor. More takes discourse markers, which stand beside switches, for shared words.
pub(crate) const HOMOGRAPH_RATE: f32 = 0.02;
pub(crate) const MAX_HOMOGRAPH_RATE: f32 = 0.15;
pub(crate) const MIN_HOMOGRAPH_RATE: f32 = 1e-5;

/// That prior grows with this power of the word's count. More shares more of the frequent words.
pub(crate) const HOMOGRAPH_GROWTH: f32 = 0.45;

/// The share of any word's tokens that may stand in any class's context. More weakens each context's vote.
pub(crate) const CONTEXT_NOISE: f32 = 8e-4;

/// The least posterior that a token sees for any class. More lets context overrule the lexicon sooner.
pub(crate) const POSTERIOR_FLOOR: f32 = 3e-4;

/// Class priors are estimated for this many bands of doubling frequency, since an inserted language has many rare
/// words and few frequent ones. More leave fewer types in each.
pub(crate) const FREQUENCY_BANDS: usize = 7;

/// The weights, in types, of the overall class priors and the patterns' priors in each band. More makes the bands
/// alike.
pub(crate) const CLASS_PSEUDO_COUNT: f32 = 10.0;
pub(crate) const PATTERN_PSEUDO_COUNT: f32 = 20.0;

/// At most this many tokens of a type vote, spread evenly. More take longer.
pub(crate) const MAX_VOTES: usize = 256;

/// A token does not vote if its own type recurs within this many words, since it would vote for itself. More discards
/// more votes.
pub(crate) const REPETITION_WINDOW: usize = 2;

// Sources

/// The pseudo-count of each source in a class's mixture; the class's own character model has one. More trusts the
/// sources longer.
pub(crate) const SOURCE_PSEUDO_COUNT: f32 = 3.0;

/// The part of the sources' weight that is added to the class's own character model. More suits text unlike a
/// profile's source.
pub(crate) const OWN_MODEL_BOOST: f32 = 0.1;

/// A word that occurs over `ALLOWED_COUNT + ALLOWED_EXCESS * expected` times, by a minority class's sources, loses
/// `FREQUENCY_PENALTY * ln(excess)` in that class. Less lets it take the function words that it shares with a larger
/// class.
pub(crate) const ALLOWED_COUNT: f32 = 3.0;
pub(crate) const ALLOWED_EXCESS: f32 = 2.0;
pub(crate) const FREQUENCY_PENALTY: f32 = 0.7;

/// A list's character model is trained on at most this many words. More take longer and add little.
pub(crate) const MAX_LIST_TRAINING_WORDS: usize = 20_000;

/// A list of this many words describes a language's spelling. A shorter one stands only for its own words, which must
/// get a class.
pub(crate) const BROAD_LIST: usize = 1000;

/// A list's probability mass for words that are only spelt like its own. More generalises, and weakens the listed
/// words.
pub(crate) const UNLISTED_MASS: f32 = 0.5;

// The unknown class

/// The highest mean log emission of the corpus's own hapaxes in the unknown class. It binds where spelling predicts
/// little, as in Chinese; more makes such text `und`.
pub(crate) const MAX_OWN_UNKNOWN_SCORE: f32 = -0.7;
