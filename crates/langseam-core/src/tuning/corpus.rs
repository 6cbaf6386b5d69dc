//! What is learnt from: the limits on size, the filters for junk, and the survey that detects a collection.

// Size

/// The classes are chosen on this many tokens. More find a rarer language, and take longer.
pub(crate) const SEARCHED_WORDS: usize = 50_000;

/// A text of up to this many tokens is labelled by the profiles alone. Less lets the learner overfit a few sentences.
pub(crate) const SHORT_TEXT: usize = 50;

/// With no profiles or hints, a text with fewer tokens or types is `und`. Less gives more wrong classes.
pub(crate) const MIN_TOKENS: usize = 400;
pub(crate) const MIN_TYPES: usize = 60;

/// A sample whose vocabulary has more letters is thinned to about this many. It bounds the memory of training, and
/// binds only where words hardly repeat.
pub(crate) const MAX_VOCABULARY_LETTERS: usize = 1_200_000;

// Junk

/// A repeated run of this many words is boilerplate. Less also drops common phrases.
pub(crate) const COPIED_RUN: usize = 8;

/// So is a repeated sentence of this many. Less also drops the greetings and short answers of a conversation.
pub(crate) const COPIED_SENTENCE: usize = 4;

/// A writing system is learnt if it has this share of the tokens, or a tenth of that share with this many types and
/// tokens. Less makes classes of symbols and emoticons.
pub(crate) const SCRIPT_SHARE: f32 = 0.02;
pub(crate) const RARE_SCRIPT_TYPES: usize = 4;
pub(crate) const RARE_SCRIPT_TOKENS: f32 = 12.0;

/// A language needs over this share of the user's labels to get a class. Less makes classes of annotation slips.
pub(crate) const MIN_LABEL_SHARE: f32 = 0.01;

/// A word list covers a script only if one in this many of its words is in it. More lets in the English words of many
/// a list.
pub(crate) const LIST_WORDS_PER_STRAY: usize = 20;

// Survey

/// The profiles label this many tokens to detect a collection, and this many of a collection. More is steadier and
/// slower.
pub(crate) const PROBED_WORDS: usize = 3000;
pub(crate) const SURVEYED_WORDS: usize = 60_000;

/// A document counts for a language that has this many of its words and a name this probable. Less takes the
/// profiles' errors for further languages.
pub(crate) const COUNTED_WORDS: f32 = 4.0;
pub(crate) const COUNTED_PROBABILITY: f32 = 0.7;

/// A collection has this share of its tokens outside its few largest languages. Less denies learning to more corpora.
pub(crate) const COLLECTION_SHARE: f32 = 0.1;
pub(crate) const MAIN_LANGUAGES: usize = 3;

/// In a collection, a language with this share and this many tokens is learnt. Less learns more of them, from less
/// text.
pub(crate) const LEARNT_SHARE: f32 = 0.1;
pub(crate) const LEARNT_WORDS: f32 = 1000.0;

/// The nats added to a language's log prior for each e-fold of the documents that hold it. More names short documents
/// better, and spreads an error further.
pub(crate) const SEEN_BONUS: f32 = 1.5;

/// The nats added to the log prior of a learnt language: enough to cancel any prior.
pub(crate) const LEARNT_BONUS: f32 = 20.0;
