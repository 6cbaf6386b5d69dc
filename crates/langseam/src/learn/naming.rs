//! Decides which classes are shown as languages, and what they are called.

use super::leads::Leads;
use super::search::Class;
use super::study::Study;
use crate::context::Gap;
use crate::model::Identity;
use crate::table::{self, Table};
use crate::{BuiltinLanguage, Languages, MAX_LANGUAGES, Note, Options, profile};

/// When there are more languages than were asked for, one that mixes with the others is meant before one that
/// only stands beside them: each switch inside a sentence counts as this many words.
const SWITCH_WORDS: f32 = 2.0;

/// A class of fewer words is not named after a profile unless the text suggested that language anyway.
const LEAST_NAMED: f32 = 30.0;

/// The languages to show, made of these `groups` of classes.
pub(super) fn name(
    (study, shares): (&Study, &Table),
    (classes, mut groups): (&[Class], Vec<Vec<usize>>),
    leads: &Leads,
    options: &Options,
    notes: &mut Vec<Note>,
) -> Vec<Identity> {
    let lead_of = |group: &[usize]| {
        group.iter().filter_map(|&class| classes[class].lead).min().map(|lead| &leads.all[lead])
    };
    let weights = weights(study, shares);
    let rank = |group: &[usize]| {
        (lead_of(group).is_some_and(|lead| lead.told), group.iter().map(|&class| weights[class]).sum::<f32>())
    };
    groups.sort_by(|a, b| rank(b).partial_cmp(&rank(a)).unwrap_or(std::cmp::Ordering::Equal));
    let most = options.languages.count().unwrap_or(MAX_LANGUAGES);
    if groups.len() > most {
        notes.push(Note::MoreLanguages(groups.len()));
        groups.truncate(most);
    }
    let identity = |classes: Vec<usize>| Identity {
        code: lead_of(&classes).map(|lead| lead.code.clone()),
        classes,
        closest: None,
    };
    let mut languages: Vec<_> = groups.into_iter().map(identity).collect();

    let is_used = |languages: &[Identity], code: &str| {
        languages.iter().flat_map(|language| &language.code).any(|used| BuiltinLanguage::same(used, code))
    };
    let told = leads.all.iter().filter(|lead| lead.told && !is_used(&languages, &lead.code));
    let left: Vec<_> = told.map(|lead| lead.code.clone()).collect();
    let codes_told = matches!(options.languages, Languages::Codes(_));
    let unnamed: Vec<_> = (0..languages.len()).filter(|&at| languages[at].code.is_none()).collect();
    match (&left[..], &unnamed[..]) {
        ([code], &[at]) if codes_told => languages[at].code = Some(code.clone()),
        ([_, ..], [_, ..]) => notes.push(Note::WhichIsWhich(left)),
        _ => {}
    }
    for at in unnamed.into_iter().filter(|_| options.builtin) {
        let words = study.words_of(shares, &languages[at].classes);
        let Some(found) = languages[at].code.is_none().then(|| profile::recognise(&words)).flatten() else {
            continue;
        };
        let enough = words.iter().map(|word| word.1).sum::<f32>() >= LEAST_NAMED;
        let named = found.strong && enough && !codes_told && !is_used(&languages, found.closest.code);
        let language = &mut languages[at];
        *(if named { &mut language.code } else { &mut language.closest }) =
            Some(found.closest.code.to_owned());
    }
    languages
}

/// Each class's words and switches.
fn weights(study: &Study, shares: &Table) -> Vec<f32> {
    let corpus = &study.corpus;
    let classes: Vec<_> = shares.rows().map(table::best).collect();
    let mut weights = shares.weighted_sum(corpus.counts.iter().copied());
    for (pair, &gap) in corpus.types.windows(2).zip(corpus.gaps.iter().skip(1)) {
        let (before, after) = (classes[pair[0] as usize], classes[pair[1] as usize]);
        if before != after && gap == Gap::SPACE {
            weights[before] += SWITCH_WORDS;
            weights[after] += SWITCH_WORDS;
        }
    }
    weights
}
