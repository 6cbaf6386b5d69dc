//! Which tiers hold the speech, and how tiers hang together.

use std::collections::{HashMap, HashSet};

use langseam_core::{Setting, message};

use super::xml::{File, Tier};
use crate::limits::MAX_NESTING;
use crate::lines::invalid_at;
use crate::{Error, visible};

/// The linguistic types of the tiers that we add, by which we know them again.
pub(super) const WORDS_TYPE: &str = "langseam-words";
pub(super) const LANGUAGES_TYPE: &str = "langseam-languages";

/// How many tiers an error lists.
const LISTED: usize = 40;

/// The tiers with one of the `wanted` names or types; with none wanted, the obvious ones.
pub(super) fn choose(text: &str, file: &File, wanted: &[String]) -> Result<Vec<usize>, Error> {
    let refuse = |cause: &str| {
        let listed = |tier: &Tier| format!("`{}` (type `{}`)", visible(&tier.name), visible(&tier.kind));
        let mut names: Vec<_> = file.tiers.iter().take(LISTED).map(listed).collect();
        names.extend((file.tiers.len() > LISTED).then(|| "...".to_owned()));
        let problem = message![
            format!("{cause}; choose by name or type with "),
            Setting::Tier,
            ", from: ",
            names.join(", ")
        ];
        Err(invalid_at(text, file.tiers.first().map_or(0, |tier| tier.source.start), problem))
    };
    let all = 0..file.tiers.len();
    let mut chosen = Vec::new();
    for name in wanted {
        let with = |key: fn(&Tier) -> &str, same: fn(&str, &str) -> bool| -> Vec<_> {
            all.clone().filter(|&at| same(key(&file.tiers[at]), name)).collect()
        };
        let (exact, loose) = (|one: &str, other: &str| one == other, str::eq_ignore_ascii_case);
        let found = [with(|t| &t.name, exact), with(|t| &t.name, loose), with(|t| &t.kind, loose)];
        match found.into_iter().find(|found| !found.is_empty()) {
            Some(found) => chosen.extend(found),
            None => return refuse(&format!("no tier has the name or type `{name}`")),
        }
    }
    if !wanted.is_empty() {
        chosen.sort_unstable();
        chosen.dedup();
        return Ok(chosen);
    }
    let values = |at: usize| {
        file.tiers[at].annotations.clone().map(|at| file.value(at).trim()).filter(|value| !value.is_empty())
    };
    let filled: Vec<_> = all.filter(|&at| values(at).next().is_some()).collect();
    chosen.extend(filled.iter().filter(|&&at| file.tiers[at].parent.is_empty()));
    if chosen.iter().any(|&at| !file.tiers[at].participant.is_empty()) {
        chosen.retain(|&at| !file.tiers[at].participant.is_empty());
    }
    // Files from Toolbox and FLEx number the utterances in their top tiers, and keep the speech below.
    let is_number = |value: &&str| !value.contains(' ') && value.ends_with(|c: char| c.is_ascii_digit());
    let is_numbering = |&at: &usize| 2 * values(at).filter(is_number).count() > values(at).count();
    // A speaker's second tier may be a translation, gestures or notes.
    let speakers: HashSet<_> = chosen.iter().map(|&at| &file.tiers[at].participant).collect();
    if speakers.len() < chosen.len()
        || chosen.iter().any(is_numbering)
        || chosen.is_empty() && !filled.is_empty()
    {
        return refuse("it is not clear which tiers hold the speech");
    }
    Ok(chosen)
}

/// For each tier, the tiers above it, the nearest first.
pub(super) fn ancestors(text: &str, file: &File) -> Result<Vec<Vec<usize>>, Error> {
    let by_name: HashMap<_, _> = file.tiers.iter().enumerate().map(|(at, tier)| (&tier.name, at)).collect();
    let parents: Vec<_> = file.tiers.iter().map(|tier| by_name.get(&tier.parent).copied()).collect();
    let of = |(tier, &parent): (&Tier, &Option<usize>)| {
        let above: Vec<_> = std::iter::successors(parent, |&at| parents[at]).take(MAX_NESTING + 1).collect();
        if above.len() > MAX_NESTING {
            let problem =
                format!("tiers are nested over {MAX_NESTING} deep, or in a circle; mend their PARENT_REF");
            return Err(invalid_at(text, tier.source.end, problem));
        }
        Ok(above)
    };
    file.tiers.iter().zip(&parents).map(of).collect()
}
