//! Takes the languages that transcripts declare as the candidates, and adds any other that the text clearly has.

use langseam_core::code::{long_code, same_language};
use langseam_core::{Class, Language, Languages, Model, Options};

use super::Job;
use crate::error::Result;
use crate::settings::given;

impl Job {
    /// The codes that the inputs declare, unless the settings say anything themselves of which languages there are.
    pub(super) fn declared_languages(&self) -> Vec<String> {
        let settings = &self.settings.learning;
        if given(settings).any(|name| !["exclude", "no_learning", "seed"].contains(&name)) {
            return Vec::new();
        }
        let mut codes = self.inputs.declared_languages();
        codes.retain(|code| !settings.exclude.iter().any(|excluded| same_language(excluded.trim(), code)));
        codes
    }
}

/// The model that learns nothing. A lone code is no candidate, since any other language would then be `und`.
pub(super) fn builtin(declared: Vec<String>, options: &Options) -> Result<Model> {
    Ok(Model::builtin(&with_codes(if declared.len() > 1 { declared } else { Vec::new() }, options))?)
}

/// The model that `learn` gives for the `declared` languages and any others that the text proves to have.
pub(super) fn learn(
    mut declared: Vec<String>,
    options: &Options,
    learn: impl Fn(&Options) -> Result<Model>,
) -> Result<Model> {
    let told = with_codes(declared.clone(), options);
    let model = learn(&told)?;
    if declared.is_empty() {
        return Ok(model);
    }
    // The candidates absorb an undeclared language without a trace, so only learning without them can show one.
    let (untold, mut tagger) = (learn(options)?, Model::builtin(&told)?.tagger());
    let found = &untold.summary().classes;
    // Without candidates, a declared language may be taken for a relative. Its words then fit the declared one too.
    let is_distinct = |class: &&Class| {
        let words = class.typical.join(" ");
        let unfit = tagger
            .tag(&words)
            .tokens()
            .filter(|token| token.language == Some(Language::UNDETERMINED))
            .count();
        Languages::is_tag(&class.code) && 2 * unfit > class.typical.len()
    };
    let undeclared =
        found.iter().filter(|class| !declared.iter().any(|code| same_language(code, &class.code)));
    let (distinct, others): (Vec<_>, Vec<_>) = undeclared.partition(is_distinct);
    // One that has no profile may be taken for anything, and is then missing with nothing else in its place.
    let named = model.summary().classes.iter().filter(|class| Languages::is_tag(&class.code));
    let missing = named.filter(|class| !found.iter().any(|other| same_language(&other.code, &class.code)));
    if distinct.is_empty() || missing.count() > others.len() {
        return Ok(model);
    }
    declared.extend(distinct.iter().filter_map(|class| long_code(&class.code)));
    learn(&with_codes(declared, options))
}

fn with_codes(codes: Vec<String>, options: &Options) -> Options {
    let languages = if codes.is_empty() { options.languages.clone() } else { Languages::Codes(codes) };
    Options { languages, ..options.clone() }
}
