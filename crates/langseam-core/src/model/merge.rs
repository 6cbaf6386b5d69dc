//! Joins or renames the classes of a finished model.

use super::{Model, Parameters};
use crate::summary::TYPICAL_WORDS;
use crate::{Class, Error, Languages, Note, Summary};

impl Model {
    /// This model with the classes labelled `from` as one, labelled `into`: a language's code or tag, or the label
    /// of a class. A class that already has that label joins them. Letter case does not matter in finding a class.
    ///
    /// The other classes keep their labels, and the summary stays in order of share.
    pub fn merged(self, from: &[String], into: &str) -> Result<Model, Error> {
        let summary = self.summary();
        let place =
            |label: &str| summary.classes.iter().position(|class| class.code.eq_ignore_ascii_case(label));
        let members = from.iter().map(|label| place(label).ok_or_else(|| no_such_class(label, summary)));
        let mut members = members.collect::<Result<Vec<_>, _>>()?;
        if members.is_empty() {
            return Err(Error::Options("no class is named to merge".into()));
        }
        let code = match place(into) {
            _ if Languages::is_tag(into) => into.to_owned(),
            Some(class) => summary.classes[class].code.clone(),
            None => {
                let into = into.escape_debug();
                return Err(Error::Options(format!(
                    "`{into}` is no language code and no class; merge into an ISO 639 code, such as nhi"
                )));
            }
        };
        members.extend(place(into));
        members.sort_unstable();
        members.dedup();
        Ok(self.changed(|learnt| learnt.merge(&members, code)))
    }
}

fn no_such_class(label: &str, summary: &Summary) -> Error {
    let codes: Vec<_> = summary.classes.iter().map(|class| class.code.as_str()).collect();
    let known = if codes.is_empty() { "none".into() } else { codes.join(", ") };
    Error::Options(format!("there is no class `{}` to merge; the model has {known}", label.escape_debug()))
}

impl Parameters {
    /// Makes one language of those at these rising places in the summary.
    fn merge(&mut self, members: &[usize], code: String) {
        let mut classes = std::mem::take(&mut self.summary.classes);
        if let Some(open) = &mut self.open {
            open.renamed.extend(members.iter().map(|&at| (classes[at].code.clone(), code.clone())));
        }
        let kept = |place: usize| if members.contains(&place) { members[0] } else { place };
        classes[members[0]] = joined(&members.iter().map(|&at| &classes[at]).collect::<Vec<_>>(), code);

        // `kinds` has a column for each learnt language, so those stay ahead of any that were only added.
        let learnt = self.labels.iter().flatten().max().map_or(0, |&last| usize::from(last) + 1);
        let mut order: Vec<_> = (0..classes.len()).filter(|&place| kept(place) == place).collect();
        order.sort_by(|&a, &b| {
            (a >= learnt).cmp(&(b >= learnt)).then(classes[b].share.total_cmp(&classes[a].share))
        });
        let new_place = |place| order.iter().take_while(|&&other| other != kept(place)).count() as u8;
        let places: Vec<_> = (0..learnt).map(new_place).collect();

        self.labels.iter_mut().flatten().for_each(|label| *label = places[usize::from(*label)]);
        self.kinds.renumber(&places);
        self.summary.classes = order.iter().map(|&place| classes[place].clone()).collect();
        drop_settled_notes(&mut self.summary);
    }
}

/// The description of several classes as one. Their typical words take turns, so that each can be recognised.
fn joined(classes: &[&Class], code: String) -> Class {
    let ranks = 0..TYPICAL_WORDS;
    let typical = ranks.flat_map(|rank| classes.iter().filter_map(move |class| class.typical.get(rank)));
    Class {
        share: classes.iter().map(|class| class.share).sum(),
        typical: typical.take(TYPICAL_WORDS).cloned().collect(),
        closest: classes[0].closest.clone().filter(|_| !Languages::is_tag(&code)),
        code,
    }
}

fn drop_settled_notes(Summary { classes, notes, .. }: &mut Summary) {
    notes.retain_mut(|note| match note {
        Note::WhichIsWhich(codes) => {
            codes.retain(|code| !classes.iter().any(|class| class.code.eq_ignore_ascii_case(code)));
            !codes.is_empty() && classes.iter().any(|class| !Languages::is_tag(&class.code))
        }
        Note::Untrustworthy => classes.len() > 1,
        _ => true,
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A model with nothing but these classes, each with its share and two typical words.
    fn model(classes: &[(&str, f32)], notes: Vec<Note>) -> Model {
        let class = |&(code, share): &(&str, f32)| Class {
            code: code.into(),
            share,
            typical: vec![format!("{code}.1"), format!("{code}.2")],
            closest: Some("es".into()),
        };
        let mut learnt = Parameters::nothing(0);
        learnt.summary =
            Summary { classes: classes.iter().map(class).collect(), notes, ..Summary::default() };
        learnt.labels = (0..classes.len() as u8).map(Some).chain([None]).collect();
        Model(learnt.into())
    }

    #[test]
    fn joined_classes_take_their_place_by_share() {
        let model = model(&[("es", 0.375), ("L1", 0.25), ("nhi", 0.25), ("L2", 0.125)], Vec::new());
        let merged = model.merged(&["l1".into()], "nhi").unwrap();
        let classes = &merged.summary().classes;
        let shares: Vec<_> = classes.iter().map(|class| (class.code.as_str(), class.share)).collect();
        assert_eq!(shares, [("nhi", 0.5), ("es", 0.375), ("L2", 0.125)]);
        assert_eq!(classes[0].typical, ["L1.1", "nhi.1", "L1.2", "nhi.2"]);
        assert_eq!((classes[0].closest.as_deref(), classes[2].closest.as_deref()), (None, Some("es")));
        assert_eq!(merged.0.labels, [Some(1), Some(0), Some(0), Some(2), None]);
    }

    #[test]
    fn naming_the_classes_settles_which_is_which() {
        let open = |codes: &[&str]| vec![Note::WhichIsWhich(codes.iter().map(|&code| code.into()).collect())];
        let half =
            model(&[("L1", 0.5), ("L2", 0.5)], open(&["qaa", "qab"])).merged(&["L2".into()], "qaa").unwrap();
        assert_eq!(half.summary().notes, open(&["qab"]));
        assert_eq!(half.merged(&["L1".into()], "qab").unwrap().summary().notes, []);
    }
}
