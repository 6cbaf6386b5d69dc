//! What a model file holds, in the order of its bytes.
//!
//! These records are the format, and only they are serialised. The model's own structs may change freely: one that no
//! longer matches its record fails to compile, and then needs a hand-written [`Record`] conversion, or a new version.

use std::borrow::Cow;

use super::record::{Record, enum_records, newtype_records, records};
use crate::{context, identify, kinds, matrix, model, spelling, text};

/// A number for each of at most eight languages.
type PerLanguage = [f32; 8];

records! {
    struct Version2 for model::Parameters {
        summary: Summary,
        labels: Vec<Option<u8>>,
        context: Context,
        known: EmissionTable,
        spelling: CharacterModel,
        sources: SourceSet,
        unknown_words: UnknownWordModel,
        calibration: Option<Calibration>,
        kinds: Kinds,
        scripts: Scripts,
        folding: Folding,
        reliabilities: Vec<f32>,
        missed: EmissionTable,
        open: Option<OpenSet>,
    };
    /// What format 1 has in common with it. Every record that this reaches is released, and must never change.
    struct Version1Parts for model::Parameters {
        summary: Summary,
        labels: Vec<Option<u8>>,
        context: Context,
        known: EmissionTable,
        spelling: CharacterModel,
        sources: SourceSet,
        unknown_words: UnknownWordModel,
        calibration: Option<Calibration>,
        kinds: Kinds,
    } else model::Parameters::nothing(0);

    struct Summary for crate::Summary {
        words: usize, classes: Vec<Class>, undetermined: f32, log_likelihood: Option<f64>, notes: Vec<Note>,
    };
    struct Class for crate::Class { code: String, share: f32, typical: Vec<String>, closest: Option<String> };
    struct Matrix for matrix::Matrix { columns: usize, cells: Vec<f32> };
    struct Chain for context::Chain { classes: usize, regimes: usize, transitions: Matrix };
    struct Lda for context::Lda { weights: Vec<f32> };
    struct EmissionTable for model::EmissionTable { keys: String, emissions: Matrix } except index;
    struct CharacterModel for spelling::CharacterModel { grams: Vec<Gram>, weights: Matrix } except scorer;
    struct Gram for spelling::grams::Gram { history: u32, shorter: u32, last: char, length: u8 };
    struct SourceSet for model::SourceSet { sources: Vec<Source>, class_weights: Vec<MixtureWeights> };
    struct MixtureWeights for model::MixtureWeights {
        sources: Vec<(usize, f32)>, offset: f32, ceiling: f32, severity: f32,
    };
    struct UnknownWordModel for model::UnknownWordModel {
        inverse_temperature: f32,
        log_priors: Vec<f32>,
        posterior_floor: f32,
        prior: Vec<f32>,
        new_words: f32,
        unknown_scale: f32,
        letters_only: bool,
    };
    struct Calibration for model::Calibration { power: f32, bias: f32, reliability: f32, chance: f32 };
    struct OpenSet for model::OpenSet {
        restrictions: Restrictions, always: bool, renamed: Vec<(String, String)>,
    } except labels;
    struct Restrictions for identify::Restrictions {
        told: Vec<String>, excluded: Vec<String>, seen: Vec<(String, f32)>,
    };

    struct Kinds for kinds::Kinds { words: Vec<(String, TypeEntry)>, nouns: Vec<bool>, mixing: Option<Mixing> };
    struct TypeEntry for kinds::TypeEntry { stem: Stem, name_scores: NameScores, mixed_word: Option<MixedWord> };
    struct Stem for kinds::morphology::Stem { language: u8, share: f32 };
    struct MixedWord for kinds::MixedWord { stem: u8, affix: u8, split: u16, probability: f32 };
    struct Mixing for kinds::mixing::Mixing { morphology: Morphology, joined: [Vec<Vec<Joined>>; 2] };
    struct Joined for kinds::mixing::Joined { languages: [u8; 2], words: f32 };
    struct Morphology for kinds::morphology::Morphology {
        ngrams: HashedNgrams, sizes: Vec<f32>, affixes: [Vec<(String, Affix)>; 2],
    } except filter;
    struct HashedNgrams for kinds::ngrams::HashedNgrams { counts: Matrix, totals: [PerLanguage; 2] };
    struct Affix for kinds::affixes::Affix { stems: PerLanguage, words: PerLanguage };
}

newtype_records! {
    struct Script for text::Script: [u8; 4];
    struct Scripts for model::Scripts: Vec<Vec<Script>>;
    struct NameScores for kinds::names::NameScores: Option<[f32; 3]>;
}

enum_records! {
    enum Note for crate::Note {
        TooLittleText,
        Untrustworthy,
        NoCapitals,
        OneLanguage,
        MoreLanguages(count: usize),
        WhichIsWhich(codes: Vec<String>),
        Overruled(code: String, words: Vec<String>),
    }
    enum Context for context::Context { Markov(chain: Chain), Lda(lda: Lda) }
    enum Source for model::Source {
        Profile(bytes: Cow<'static, [u8]>),
        List(log_frequencies: EmissionTable, spelling: Box<CharacterModel>),
    }
    enum Folding for text::Folding { Full, Canonical }
}
