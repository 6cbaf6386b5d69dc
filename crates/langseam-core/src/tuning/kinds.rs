//! Names and mixed words. The classifiers' weights are fitted, and those constants that shape their features need a
//! refit.

// Names

/// A word is a name above these log odds, about one in four. Higher is more precise, and misses the names that are
/// not always capitalised.
pub(crate) const MIN_NAME_LOG_ODDS: f32 = -1.05;

/// The log odds of a capitalised word that the corpus gives no evidence on: inside a sentence, and where it starts
/// one or may be a noun. Higher marks more new words as names.
pub(crate) const NEW_CAPITAL: f32 = -0.5;
pub(crate) const EXPLAINED_CAPITAL: f32 = -1.5;

/// What a capitalised word gains beside a likely name. More finds whole names, and marks more titles.
pub(crate) const NAME_RUN_BONUS: f32 = 0.5;

/// A capital on a word with log odds below the first suggests a headline, and costs its neighbours the second. More
/// misses names in headlines.
pub(crate) const HEADLINE: (f32, f32) = (-2.0, 0.7);

/// A language capitalises its nouns if over this share of its words inside sentences are capitalised, and one capital
/// makes the next at most this much likelier. Looser limits take name-rich text for German.
pub(crate) const NOUN_SHARE: f32 = 0.08;
pub(crate) const NOUN_RUNS: f32 = 1.4;

/// Above this share the capitals are names. More misses foreign names, as in Khmer or Lao text; less takes inserted
/// nouns of an unnamed language for names.
pub(crate) const MAX_NOUN_SHARE: f32 = 0.45;

/// The prior that a capitalised noun follows a word. More takes more names for nouns.
pub(crate) const NOUN_PRIOR: f32 = 0.15;

/// Added to a word's count before its rate of neighbouring names is estimated. Less trusts rare words.
pub(crate) const NEIGHBOUR_PSEUDO_COUNT: f32 = 5.0;

/// The weight of a capital near one unexpected capital, which may belong to a long name or a headline. More finds
/// long names.
pub(crate) const NEAR_HEADLINE_WEIGHT: f32 = 0.3;

/// A text with less than one capital in this many words gets the note that it has none. Less gives it to short texts
/// by chance.
pub(crate) const WORDS_PER_CAPITAL: usize = 500;

// Mixed words

/// A word is mixed above this probability. Higher is more precise, and finds fewer.
pub(crate) const MIN_MIXED_PROBABILITY: f32 = 0.35;

/// Added to each affix's count of mixed words. More finds an affix's first one sooner.
pub(crate) const MIXED_PSEUDO_COUNT: f32 = 0.1;

/// New words are tried only with affixes that have this many mixed words for each native stem. Less slows labelling.
pub(crate) const MIN_PRODUCTIVITY: f32 = 0.05;

/// An unknown, unmarked stem is tried only if the whole word's spelling favours the affix's language by at most this
/// many nats. More is slower, and takes loans for mixed.
pub(crate) const MAX_NATIVE_LEAD: f32 = 4.5;

/// In characters. Shorter stems are often words by chance, and longer affixes take longer.
pub(crate) const SHORTEST_STEM: usize = 3;
pub(crate) const LONGEST_PREFIX: usize = 5;
pub(crate) const LONGEST_SUFFIX: usize = 8;

/// An affix must be seen on this many stems. Fewer admit chance endings.
pub(crate) const MIN_STEMS: f32 = 1.5;

// Their character model

/// The longest n-gram. More tells languages apart a little better, and takes longer.
pub(crate) const NGRAM_ORDER: usize = 4;

/// The weight of the next lower order, and the estimate below the lowest. More smoothing suits larger vocabularies.
pub(crate) const NGRAM_SMOOTHING: f32 = 3.5;
pub(crate) const UNIFORM_ESTIMATE: f32 = 0.03;

/// Hash buckets for each word. Fewer make the model smaller, and more n-grams collide.
pub(crate) const BUCKETS_PER_WORD: usize = 4;
