//! Choosing a corpus's classes: the search, its moves, and the languages that are shown in the end.

// Search

/// With nothing told, a class is kept above these log odds. Less finds more minorities, and splits more single languages.
pub(crate) const MIN_LOG_ODDS: f32 = 0.0;

/// The same for a class without a source that shares its script with two others. Few texts have three languages, and many
/// have a genre, a list of names or vowel harmony. More misses a third language that no profile describes.
pub(crate) const MIN_LOG_ODDS_OF_THIRD: f32 = 1.3;

/// With codes told, the odds that a class needs rise in proportion to the number of other codes, up to this many. Less
/// lets an absent code take a class.
pub(crate) const LASTING_RIVALS: f32 = 3.0;

/// The log odds for a language beyond those told, whose words become `und`. Less makes more of a told language `und`.
pub(crate) const MIN_LOG_ODDS_BEYOND_TOLD: f32 = 2.5;

/// A class's best split is searched again once its size has changed by this fraction. Less takes longer.
pub(crate) const STALE_SPLIT: f32 = 0.15;

/// A class whose sources have this mixture weight is not split by the text alone. More takes longer.
pub(crate) const WELL_EXPLAINED: f32 = 0.6;

/// A class draws on a reliable profile only if that is its language with this probability. Less lets it attract that
/// language's words.
pub(crate) const MIN_SOURCE_PROBABILITY: f32 = 0.1;

/// A class whose name is this probable keeps it against another class or a word list. Less overrules the user's lists
/// more often.
pub(crate) const SURE_NAME: f32 = 0.8;

/// Training rounds when each class has a script to itself, so that only the sources' weights change. More take
/// longer.
pub(crate) const WEIGHT_ROUNDS: usize = 3;

// Moves

/// The profiles propose the first classes from this many tokens. More see a rarer language, and take longer.
pub(crate) const STARTING_WORDS: usize = 1200;

/// A class with fewer tokens or types is not split. Less gives more wrong splits.
pub(crate) const MIN_SPLIT_TOKENS: usize = 150;
pub(crate) const MIN_SPLIT_TYPES: usize = 60;

/// Further profiles are compared on this many types, and this many are tried if they gain at least this many nats.
/// Trying more takes longer.
pub(crate) const COMPARED_TYPES: usize = 1000;
pub(crate) const TRIED_PROFILES: usize = 2;
pub(crate) const MIN_PROFILE_GAIN: f32 = -2.0;

/// The shares of the types at which a further profile is compared, and the one that its class starts with. More lets
/// it start with more of the other classes' words.
pub(crate) const TRIAL_SHARES: [f32; 3] = [0.01, 0.05, 0.25];
pub(crate) const STARTING_SHARE: f32 = 0.15;

/// The largest share of the tokens that a forced class is anchored to. More mislabels more of a short text.
pub(crate) const MAX_ANCHORED_SHARE: f32 = 0.05;

// Splitting by the text alone

/// Splits start from this many leading eigenvectors. More take longer.
pub(crate) const SPECTRAL_STARTS: usize = 3;

/// A class of at most `FEW_TYPES`, whose eigenvectors are noisy, also gets `RANDOM_START_TYPES / types` random
/// starts, up to a limit. A class with a source gets `QUICK_STARTS` in all. More take longer.
pub(crate) const RANDOM_START_TYPES: usize = 30_000;
pub(crate) const FEW_TYPES: usize = 3000;
pub(crate) const MAX_RANDOM_STARTS: usize = 24;
pub(crate) const QUICK_STARTS: usize = 5;

/// The range of the noise on a random start's log posteriors. More makes the starts differ more.
pub(crate) const START_NOISE: f32 = 6.0;

/// The weight of neighbours' agreement beside the root of the spelling gain, in ranking splits. Less lets a kind of
/// word win.
pub(crate) const AGREEMENT_WEIGHT: f32 = 2.1;

/// A part without runs is plausible up to this share of the tokens, as single insertions. Beyond it, its disagreement
/// is penalised with this weight. Less lets vowel harmony win.
pub(crate) const INSERTED_SHARE: f32 = 0.16;
pub(crate) const DISAGREEMENT_WEIGHT: f32 = 10.0;

/// The longest n-gram in the spectral features, and the greatest distance between neighbours. More of either takes
/// longer, and picks up topics.
pub(crate) const SPECTRAL_ORDER: usize = 3;
pub(crate) const SPECTRAL_WINDOW: usize = 3;

/// Power iterations. More take longer, and training does not need exact eigenvectors.
pub(crate) const POWER_ITERATIONS: usize = 10;

/// The share of the total mass that is added to each n-gram's. Less lets a few words with rare n-grams form an
/// eigenvector.
pub(crate) const RARE_MASS: f32 = 2e-4;

// Features of the separation classifier, which must be refitted after a change

/// Added to the number of runs. Less lets a few runs decide.
pub(crate) const RUN_PSEUDO_COUNT: f32 = 8.0;

/// The most nats that one type contributes. More lets a stray word decide.
pub(crate) const MAX_TYPE_EVIDENCE: f32 = 8.0;

/// A word above this log probability in its profile counts as a function word. Less counts common loans too.
pub(crate) const FUNCTION_WORD: f32 = -7.5;

/// A class is compared with this many of the larger ones. More take longer.
pub(crate) const COMPARED_CLASSES: usize = 2;

// Assigning hints to classes

/// A list takes a class from a sure name if it explains this share of it. Less lets a few words rename a language.
pub(crate) const OVERRIDING_SHARE: f32 = 0.4;

/// A list must explain this many of a class's words to be assigned to it. Less assigns lists that the text lacks.
pub(crate) const MIN_EXPLAINED_WORDS: f32 = 0.5;

/// EM rounds for the lists' shares of the text. More take longer.
pub(crate) const HINT_EM_ROUNDS: usize = 8;

// From classes to languages

/// An unnamed class needs this many tokens to be shown as a language. Less shows stray words as one.
pub(crate) const MIN_UNNAMED_TOKENS: f32 = 12.0;

/// When a count leaves some languages out, each switch inside a sentence counts as this many tokens. More prefers a
/// language that mixes to one that only stands beside the others.
pub(crate) const SWITCH_WORDS: f32 = 2.0;

/// Two classes are one language if romanising their most frequent words adds this much overlap. Less joins relatives,
/// which reach about a quarter.
pub(crate) const SAME_LANGUAGE_OVERLAP: f32 = 0.33;
pub(crate) const OVERLAP_WORDS: usize = 500;
