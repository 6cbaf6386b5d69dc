//! Identification by the profiles alone: the languages of one document, and the name of one class. Most of these
//! shape the classifiers' features, so refit after a change.

// Priors

/// The power on the languages' priors. Less names more rare languages from a few words, and fewer common ones.
pub(crate) const PRIOR_POWER: f32 = 0.75;

/// Each word costs this part of its language's log prior, since a profile's errors are systematic. Less lets a rare
/// relative win a long text.
pub(crate) const PRIOR_PER_WORD: f32 = 0.01;

/// The cost in nats of a language without a profile. Less answers `und` more often.
pub(crate) const UNPROFILED_COST: f32 = 7.0;

/// The log prior of a told language's romanised profile. Higher lets it take another told language's words.
pub(crate) const TOLD_ROMANISED: f32 = -2.0;

/// Where codes are told, any other language costs this many nats more, and this many for each word. Less makes a told
/// language's slang `und`.
pub(crate) const UNTOLD_COST: f32 = 8.0;
pub(crate) const UNTOLD_WORD_COST: f32 = 0.8;

// Shortlist

/// How many profiles are scored exactly: the best over all the words, in some window, by prior, and among the told.
/// More take longer, and miss the right one less often.
pub(crate) const BEST_OVERALL: usize = 10;
pub(crate) const BEST_IN_WINDOW: usize = 6;
pub(crate) const BEST_BY_PRIOR: usize = 6;
pub(crate) const BEST_TOLD: usize = 24;

/// The most words in a window. Fewer find shorter insertions, and more false ones.
pub(crate) const SHORTLIST_WINDOW: usize = 8;

/// The temperature of the index's approximate scores. More trusts the priors more.
pub(crate) const INDEX_TEMPERATURE: f32 = 2.0;

// Emissions

/// The share of a language's words that follow the mean of all profiles, and the size of source at which that
/// doubles. More caps what one word can prove.
pub(crate) const OUTLIER_RATE: f32 = 0.015;
pub(crate) const SMALL_SOURCE: f32 = 20_000.0;

/// The same for capitalised words, and the highest log probability of a name. Less lets foreign names make a document
/// mixed.
pub(crate) const NAME_RATE: f32 = 0.85;
pub(crate) const MAX_NAME_LOG_PROBABILITY: f32 = -13.0;

/// A language without a profile draws each word from one of about this many profiles. Fewer answer `und` more often.
pub(crate) const UNPROFILED_SPREAD: f32 = 30.0;

/// It may also draw letters uniformly, each with this log probability, gaining at most this many nats a word. More
/// makes abbreviations `und`.
pub(crate) const RANDOM_LETTER: f32 = -3.7;
pub(crate) const MAX_RANDOM_GAIN: f32 = 6.0;

/// The log emission of a word in a script that the language lacks, and of a lone letter there, such as `π` in a
/// formula. Lower gives such a word a language of its own sooner.
pub(crate) const OTHER_SCRIPT: f32 = -24.0;
pub(crate) const SYMBOL: f32 = -3.0;

/// A word weighs its count to this power. More lets a few repeated words decide.
pub(crate) const COUNT_POWER: f32 = 0.7;

// The chain

/// The prior probability that the language is drawn afresh after a space, and its weight in words. More finds shorter
/// insertions.
pub(crate) const REDRAW: f32 = 0.3;
pub(crate) const REDRAW_PSEUDO_COUNT: f32 = 8.0;

/// The part of the remaining probability that punctuation and a sentence break add to it. More carries less context
/// across them.
pub(crate) const PUNCTUATION_REDRAW: f32 = 0.15;
pub(crate) const SENTENCE_REDRAW: f32 = 0.55;

/// EM rounds for the chain. More take longer.
pub(crate) const CHAIN_EM_ROUNDS: usize = 2;

// Search

/// With nothing told, a further language is kept above these log odds. Less finds more insertions, and makes more
/// documents falsely mixed.
pub(crate) const MIN_PRESENCE: f32 = 0.7;

/// The same with two codes told, also for a learnt class. Less lets an absent code take words.
pub(crate) const MIN_LOG_ODDS_TOLD: f32 = -0.6;

/// For a language of at most `CHANCE_WORDS` tokens, the odds that it needs rise by this power of the number of other
/// told codes; for a larger one, by less. More misses single insertions; less splits a pair of words in two languages.
pub(crate) const CHANCE_POWER: f32 = 1.22;
pub(crate) const CHANCE_WORDS: f32 = 2.0;

/// The nats that a language in a script of its own must gain. Less gives symbols a language.
pub(crate) const NEW_SCRIPT_COST: f32 = 0.5;

/// Of the ways to add a language, this many are kept, if they lose at most this many nats. More take longer.
pub(crate) const SEARCH_BEAM: f32 = 4.0;
pub(crate) const KEPT_EXTENSIONS: usize = 3;

/// When languages are preselected, a word counts by its gain beyond this many nats. More preselects by fewer, clearer
/// words.
pub(crate) const SWITCH_COST: f32 = 1.0;

/// Earlier languages are reconsidered when a new one takes this share of the words. Less takes longer.
pub(crate) const REPLACEMENT_SHARE: f32 = 0.15;

/// The temperature at which rival sets of languages are averaged. More lowers confidences.
pub(crate) const HYPOTHESIS_TEMPERATURE: f32 = 1.5;

// Naming

/// A large class is named by this many of its types. More is steadier and slower.
pub(crate) const NAMING_WORDS: usize = 400;

/// The range of one word's fit, in nats a symbol. A wider one lets outliers decide.
pub(crate) const FIT_RANGE: (f32, f32) = (-1.5, 1.0);

/// One of a language's commonest words is missing if it is rarer than this part of its expected share, by up to this
/// many nats. More rejects other genres of the right language.
pub(crate) const EXPECTED_PART: f32 = 0.5;
pub(crate) const MAX_SHORTFALL: f32 = 2.5;

/// A learnt class is named from this probability. Less gives more right names, and more wrong ones.
pub(crate) const MIN_CLASS_NAME: f32 = 0.45;

/// The same for a language of a long document, and the number of words at which half of it will do, since a few words
/// spread their probability over many languages.
pub(crate) const MIN_DOCUMENT_NAME: f32 = 0.22;
pub(crate) const FEW_WORDS: f32 = 10.0;

// Assigning told codes

/// Where a told language has no profile, a class needs this probability to take the code of one that has. Less leaves
/// the unprofiled code unused more often.
pub(crate) const MIN_CONTESTED_NAME: f32 = 0.75;

/// A class that is this surely a language outside the told ones takes no told code. Less makes more text `und`.
pub(crate) const SURELY_OTHER: f32 = 0.9;

/// From this many source words and this log prior a profile is reliable: text of its language is sure to fit it. Less
/// denies a told code to more text that fits badly.
pub(crate) const RELIABLE_WORDS: u32 = 900_000;
pub(crate) const RELIABLE_PRIOR: f32 = -5.6;

/// Above this log prior a language turns up in anyone's text, so it is never taken for a told one. Less makes more
/// text `und`.
pub(crate) const WIDESPREAD: f32 = -2.5;

/// A script with less than this share of the words takes no code that is not known in it. Less lets stray tokens take
/// a code.
pub(crate) const STRAY_SCRIPT: f32 = 0.05;
