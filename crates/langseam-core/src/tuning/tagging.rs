//! Labelling with a finished model: new words, confidence, stray sentences and a user's answers.

// New words

/// The nats added to each word in the unknown class, whose unigram model is worse than a real language's. More finds
/// unseen relatives, and makes more of a known language `und`.
pub(crate) const UNKNOWN_BONUS: f32 = 0.5;

/// The range of one word's log emission in that class. A wider one lets fewer words make a stretch `und`.
pub(crate) const UNKNOWN_RANGE: (f32, f32) = (-6.0, 2.5);

/// The profiles are skipped for a new word whose best class leads by this many nats, if each class's ceiling is below
/// this (3,000 types). A greater lead is slower.
pub(crate) const CLEAR_LEAD: f32 = 4.0;
pub(crate) const WELL_LEARNT: f32 = -8.0;

/// A mixed word's emission in its affix's language, as a multiple of its highest. More lets it pull its neighbours
/// there.
pub(crate) const AFFIX_PULL: f32 = 2.0;

// Confidence

/// Added to both sides of a posterior before its log odds are taken. More caps the confidence lower.
pub(crate) const POSTERIOR_SMOOTHING: f32 = 5e-4;

/// The least ambiguity of spelling that a corpus is taken to have. Less makes a very clear corpus overconfident.
pub(crate) const MIN_AMBIGUITY: f32 = 0.00375;

/// The part of its lead over chance that a confidence keeps after a forced split. More trusts such splits more.
pub(crate) const FORCED_RELIABILITY: f32 = 0.8;

/// A classifier's log odds about a corpus are multiplied by `1 + SHARPENING * ln(tokens / SMALL_CORPUS)`, up to a
/// limit. More brings confidence nearer to accuracy, and makes more errors confident.
pub(crate) const SMALL_CORPUS: f32 = 500.0;
pub(crate) const SHARPENING: f32 = 0.4;
pub(crate) const MAX_SHARPNESS: f32 = 2.6;

/// A word's probability of being in a missed language is stored from this value. Less makes models larger.
pub(crate) const MIN_MISSED_PROBABILITY: f32 = 0.02;

// Stray sentences

/// The profiles take a long document in parts of at least this many words. More finds a rarer language, and takes
/// longer.
pub(crate) const DOCUMENT_WORDS: usize = 300;

/// A sentence goes to the profiles when its words' surprise reaches this, in quarter nats. Less finds shorter strays
/// and closer relatives, and slows labelling.
pub(crate) const MIN_SURPRISE: i32 = 24;

/// A word's surprise is its log emission in the unknown class plus this bias, within this range, and at most the last
/// if it is capitalised. A higher limit lets fewer words send a sentence there.
pub(crate) const SURPRISE_BIAS: f32 = 1.0;
pub(crate) const SURPRISE_RANGE: (f32, f32) = (-1.0, 2.0);
pub(crate) const CAPITALISED_SURPRISE: f32 = 0.5;

/// A word that would be `und` takes the profiles' label from this confidence. Less gives more wrong names.
pub(crate) const MIN_PROFILE_CONFIDENCE: f32 = 0.3;

/// A language that was not learnt takes words from a learnt one if it has this share of the sentence, clamped to this
/// range of words, and a name this probable. Less lets loans and names switch language.
pub(crate) const STRAY_WORDS: (f32, f32) = (4.0, 12.0);
pub(crate) const STRAY_SHARE: f32 = 0.5;
pub(crate) const STRAY_NAME: f32 = 0.8;

// Answers

/// The model's own posterior for a word weighs `MODEL_WEIGHT * count^MODEL_WEIGHT_POWER` answers. More keeps one odd
/// token from turning a frequent word, and mends fewer words that are wrong throughout.
pub(crate) const MODEL_WEIGHT: f32 = 0.03;
pub(crate) const MODEL_WEIGHT_POWER: f32 = 1.2;
