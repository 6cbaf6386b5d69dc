//! Groups the classes into the languages that are shown, and gives them their codes.

use langseam_profiles::Profile;

use super::hypothesis::LatentClass;
use super::sources::SourceScores;
use super::trainer::Trainer;
use super::writing;
use crate::classifier::{logit, probability_in_corpus};
use crate::context::Gap;
use crate::identify::Unlabelled;
use crate::matrix::{self, Matrix};
use crate::model::ClassGroup;
use crate::tuning::selection::{MIN_UNNAMED_TOKENS, SWITCH_WORDS};
use crate::{MAX_LANGUAGES, Note};

/// The languages to show, and for each class the probability that its label is right. A class in no language is
/// `und`.
pub(super) fn identify(
    (trainer, posteriors): (&Trainer, &Matrix),
    classes: &[LatentClass],
    sources: &SourceScores<'_>,
    count: Option<usize>,
    notes: &mut Vec<Note>,
) -> (Vec<ClassGroup>, Vec<f32>) {
    let (candidates, hints) = (sources.candidates, &sources.hinted.hints);
    let (sizes, weights) =
        (posteriors.weighted_sum(trainer.corpus.counts.iter().copied()), weights(trainer, posteriors));
    let hinted = |class: &LatentClass| class.hint.map(|hint| hints[hint].tag.text.as_str());
    let taken: Vec<_> = (0..)
        .zip(&candidates.told)
        .filter(|(_, tag)| classes.iter().any(|class| hinted(class) == Some(&tag.text)))
        .map(|(label, _)| label)
        .collect();
    let unhinted = || (0..classes.len()).filter(|&class| classes[class].hint.is_none());
    let share = |class: usize| sizes[class] / trainer.corpus.types.len() as f32;
    let named: Vec<_> = unhinted()
        .map(|class| Unlabelled {
            name: &classes[class].name,
            system: classes[class].system,
            share: share(class),
        })
        .collect();
    let mut codes: Vec<_> = classes.iter().map(hinted).collect();
    let mut probabilities = vec![1.0; classes.len()];
    for (class, (label, probability)) in unhinted().zip(candidates.labels(&named, &taken)) {
        (codes[class], probabilities[class]) = (label.map(|label| candidates.code(label)), probability);
    }

    let mut groups = match count {
        Some(1) => vec![(0..classes.len()).collect()],
        _ => writing::groups(trainer.corpus, posteriors, &codes),
    };
    let total = |group: &[usize], of: &[f32]| group.iter().map(|&class| of[class]).sum::<f32>();
    groups.iter_mut().for_each(|group| group.sort_by(|&a, &b| sizes[b].total_cmp(&sizes[a])));
    groups.sort_by(|a, b| total(b, &weights).total_cmp(&total(a, &weights)));
    let code_of = |group: &[usize]| group.iter().find_map(|&class| codes[class]);

    // An unnamed class stays `L1` if several unused told codes could be its own.
    let used: Vec<_> = (0..)
        .zip(&candidates.told)
        .filter(|(_, tag)| codes.contains(&Some(&tag.text)))
        .map(|(label, _)| label)
        .collect();
    let unnamed = groups.iter().find(|group| code_of(group).is_none());
    let left: Vec<_> = unnamed.map_or(Vec::new(), |group| {
        candidates.open(classes[group[0]].system, &used).map(|tag| tag.text.clone()).collect()
    });
    let shows_unnamed = candidates.told.is_empty() || left.len() > 1;
    notes.extend((left.len() > 1).then_some(Note::WhichIsWhich(left)));
    groups.retain(|group| {
        code_of(group).is_some()
            || shows_unnamed && (count.is_some() || total(group, &sizes) >= MIN_UNNAMED_TOKENS)
    });
    if let Some(count) = count.filter(|&count| groups.len() > count) {
        notes.push(Note::MoreLanguages(groups.len()));
        groups.sort_by_key(|group| group.iter().all(|&class| classes[class].hint.is_none()));
        groups.truncate(count);
    }
    groups.truncate(MAX_LANGUAGES);
    let probability = |log_odds| probability_in_corpus(log_odds, trainer.corpus.types.len());
    let mut reliabilities = vec![1.0; classes.len() + 1];
    for group in &groups {
        let named = group
            .iter()
            .filter(|&&class| codes[class].is_some())
            .map(|&class| probabilities[class])
            .reduce(f32::max);
        for &at in group {
            // A told count confirms the classes. Within one language, a wrong split changes no label.
            let exists = if count.is_some() || classes[at].required || group.len() > 1 {
                1.0
            } else {
                probability(classes[at].log_odds)
            };
            reliabilities[at] = exists * named.map_or(1.0, |named| probability(logit(named)));
        }
    }
    let identity = |group: Vec<usize>| {
        let code = code_of(&group).map(str::to_owned);
        let closest = classes[group[0]].name.profile.filter(|_| code.is_none());
        ClassGroup {
            classes: group,
            code,
            closest: closest.map(|profile| Profile::all()[profile].language().code.to_owned()),
        }
    };
    (groups.into_iter().map(identity).collect(), reliabilities)
}

/// Each class's tokens, plus a bonus for its switches inside sentences.
fn weights(trainer: &Trainer, posteriors: &Matrix) -> Vec<f32> {
    let corpus = trainer.corpus;
    let classes: Vec<_> = posteriors.rows().map(matrix::argmax).collect();
    let mut weights = posteriors.weighted_sum(corpus.counts.iter().copied());
    for (pair, &gap) in corpus.types.windows(2).zip(corpus.gaps.iter().skip(1)) {
        let (before, after) = (classes[pair[0] as usize], classes[pair[1] as usize]);
        if before != after && gap == Gap::SPACE {
            weights[before] += SWITCH_WORDS;
            weights[after] += SWITCH_WORDS;
        }
    }
    weights
}
