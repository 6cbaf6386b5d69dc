//! Which documents pass, by their languages.

use langseam_core::code::{same_label, same_language};
use langseam_core::{Message, Model};

use crate::settings::Filtering;

/// The conditions of [`Filtering`], resolved against one model's labels.
#[derive(Debug)]
pub struct Filter {
    keep: Option<Listed>,
    drop: Option<Listed>,
    min_share: Option<f64>,
    mixed: Option<bool>,
    advice: Vec<Message>,
}

/// Whether `und`, and then each of a model's codes, is in a list.
#[derive(Debug)]
struct Listed(Vec<bool>);

impl Filter {
    /// A code finds its language in any spelling, so `deu` finds `de`, and `pt` finds `pt-BR`. Between labels of one
    /// language, such as `zh-Hans` and `zh-Hant`, a tag finds its own.
    pub fn new(settings: &Filtering, model: &Model) -> Self {
        let (labels, mut advice) = ([vec!["und"], model.codes()].concat(), Vec::new());
        let mut resolve = |codes: &[String]| {
            let mut listed = vec![false; labels.len()];
            for code in codes.iter().map(|code| code.trim()) {
                let is_own_tag = code.contains('-') && labels.iter().any(|label| same_label(label, code));
                let finds = if is_own_tag { same_label } else { same_language };
                let found: Vec<_> = (0..labels.len()).filter(|&at| finds(labels[at], code)).collect();
                if found.is_empty() {
                    advice.push(
                        format!("The model gives no word the label `{code}`, so no document has it.").into(),
                    );
                }
                found.into_iter().for_each(|at| listed[at] = true);
            }
            (!codes.is_empty()).then_some(Listed(listed))
        };
        let (keep, drop) = (resolve(&settings.keep), resolve(&settings.drop));
        let mixed = (settings.mixed || settings.unmixed).then_some(settings.mixed);
        Self { keep, drop, min_share: settings.min_share, mixed, advice }
    }

    /// A sentence for each code that finds no label.
    pub fn advice(&self) -> &[Message] {
        &self.advice
    }

    /// Whether a document passes, given its [`shares`](langseam_core::Identification::shares) with each language by
    /// its [`number`](langseam_core::Language::number).
    pub fn passes(&self, shares: impl Iterator<Item = (Option<usize>, f64)> + Clone) -> bool {
        let (main, main_share) = shares.clone().next().unwrap_or((None, 1.0));
        let matches = |Listed(listed): &Listed| {
            let is_listed = |language: Option<usize>| listed[language.map_or(0, |number| number + 1)];
            let others: f64 =
                shares.clone().skip(1).filter(|other| is_listed(other.0)).map(|other| other.1).sum();
            let share = others + if is_listed(main) { main_share } else { 0.0 };
            // Shares are rounded, and their sum must not fall short by a floating-point error.
            self.min_share.map_or(is_listed(main), |least| share > 0.0 && share + 1e-9 >= least)
        };
        let is_pure = || main.is_some() && self.min_share.is_some_and(|least| main_share >= least);
        let lists = self.keep.is_some() || self.drop.is_some();
        self.keep.as_ref().is_none_or(matches)
            && !self.drop.as_ref().is_some_and(matches)
            && (lists || self.min_share.is_none() || is_pure())
            && self.mixed.is_none_or(|mixed| mixed == (shares.filter(|share| share.0.is_some()).count() > 1))
    }
}
