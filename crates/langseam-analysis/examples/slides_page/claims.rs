//! A table for each claim that one comparison a corpus can test. Accuracy is that on the unlabelled set.

use langseam_analysis::Approach::{self, *};
use langseam_analysis::{Comparison, Run};

use crate::{mean, table};

/// A difference of no more than so many points is a draw.
const DRAW: f64 = 1.0;

/// Starts that end further apart than so many points have found different answers.
const APART: f64 = 5.0;

/// One corpus at one order.
#[derive(Clone, Copy)]
struct Case<'a>(&'a Comparison, Option<usize>);

impl Case<'_> {
    fn each(self, approach: Approach, figure: fn(&Run) -> f64) -> Vec<f64> {
        self.0.starts(approach, self.1).map(figure).collect()
    }

    fn accuracies(self, approach: Approach) -> Vec<f64> {
        self.each(approach, |run| run.unlabelled)
    }

    fn likelihoods(self, approach: Approach) -> Vec<f64> {
        self.each(approach, |run| run.log_likelihood.unwrap_or(f64::NAN))
    }

    fn accuracy(self, approach: Approach) -> f64 {
        mean(self.accuracies(approach).into_iter())
    }

    fn likelihood(self, approach: Approach) -> f64 {
        mean(self.likelihoods(approach).into_iter())
    }

    fn gain(self, approach: Approach, over: Approach) -> f64 {
        self.accuracy(approach) - self.accuracy(over)
    }

    /// The best start's lead over the worst.
    fn range(self, approach: Approach) -> f64 {
        let accuracies = self.accuracies(approach).into_iter();
        accuracies.clone().fold(0.0, f64::max) - accuracies.fold(100.0, f64::min)
    }

    /// The lead of EM's likeliest start over its mean.
    fn likeliest_gain(self) -> f64 {
        let starts = self.likelihoods(Em).into_iter().zip(self.accuracies(Em));
        starts.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(f64::NAN, |start| start.1) - self.accuracy(Em)
    }

    /// Pearson's, between the likelihood and the accuracy of EM's starts.
    fn correlation(self) -> f64 {
        let [a, b] = [self.likelihoods(Em), self.accuracies(Em)].map(|values| {
            let mean = mean(values.iter().copied());
            values.into_iter().map(|value| value - mean).collect::<Vec<_>>()
        });
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
    }
}

fn average(cases: &[Case], figure: impl Fn(Case) -> f64) -> String {
    format!("{:.1}", mean(cases.iter().copied().map(figure)))
}

fn count(cases: &[Case], holds: impl Fn(Case) -> bool) -> String {
    format!("{} of {}", cases.iter().filter(|&&case| holds(case)).count(), cases.len())
}

/// Each table with the name of its place in the page.
pub fn tables(compared: &[(&str, Comparison)]) -> Vec<(&'static str, String)> {
    let cases = |order| compared.iter().map(|(_, found)| Case(found, Some(order))).collect::<Vec<_>>();
    let by_order = |heading: &str, cells: fn(&[Case]) -> Vec<String>| {
        let row = |order: usize| [vec![order.to_string()], cells(&cases(order))].concat();
        table(&format!("Order | {heading}"), (1..=4).map(row))
    };
    let likelihood = by_order(
        "Correlation above 0 | Mean correlation | Likeliest start over the mean start \
         | Annealing is likelier than EM after labels, yet less accurate",
        |cases| {
            let varied: Vec<_> = cases.iter().copied().filter(|case| case.range(Em) > APART).collect();
            let misleads = |case: Case| {
                case.likelihood(Annealing) > case.likelihood(EmAfterLabels)
                    && case.gain(Annealing, EmAfterLabels) < -DRAW
            };
            vec![
                count(&varied, |case| case.correlation() > 0.0),
                format!("{:.2}", mean(varied.iter().map(|case| case.correlation()))),
                average(&varied, |case| case.likeliest_gain()),
                count(cases, misleads),
            ]
        },
    );
    let start = by_order("Over 5 points apart | Mean range: EM | Annealing | EM after labels", |cases| {
        let ranges =
            [Em, Annealing, EmAfterLabels].map(|approach| average(cases, |case| case.range(approach)));
        [vec![count(cases, |case| case.range(Em) > APART)], ranges.to_vec()].concat()
    });
    let annealing = by_order("EM | Annealing | Annealing is better | Is worse | Is likelier", |cases| {
        let likelier = count(cases, |case| case.likelihood(Annealing) > case.likelihood(Em));
        [contest(cases, Annealing, Em), vec![likelier]].concat()
    });
    let labels = by_order("Labels alone | Then EM | EM is better | Is worse | Then annealing", |cases| {
        let annealed = average(cases, |case| case.accuracy(AnnealingAfterLabels));
        [contest(cases, EmAfterLabels, LabelsAlone), vec![annealed]].concat()
    });
    let orders = [Ceiling, LabelsAlone, EmAfterLabels, Em, Annealing].map(|approach| {
        let means = (1..=4).map(|order| average(&cases(order), |case| case.accuracy(approach)));
        let dips = count(&cases(2), |case| {
            case.accuracy(approach) < Case(case.0, Some(1)).accuracy(approach) - DRAW
        });
        [approach.to_string()].into_iter().chain(means).chain([dips]).collect()
    });
    vec![
        ("methods", methods(compared)),
        ("likelihood", likelihood),
        ("start", start),
        ("annealing", annealing),
        ("labels", labels),
        ("orders", table("Method | Order 1 | 2 | 3 | 4 | Bigrams are worse than unigrams", orders)),
    ]
}

/// The holder's and the challenger's mean, and on how many corpora the challenger wins and loses.
fn contest(cases: &[Case], challenger: Approach, holder: Approach) -> Vec<String> {
    vec![
        average(cases, |case| case.accuracy(holder)),
        average(cases, |case| case.accuracy(challenger)),
        count(cases, |case| case.gain(challenger, holder) > DRAW),
        count(cases, |case| case.gain(challenger, holder) < -DRAW),
    ]
}

/// Every method on every corpus, Naive Bayes with trigrams.
fn methods(compared: &[(&str, Comparison)]) -> String {
    let bayes = [Em, Annealing, LabelsAlone, Ceiling].map(|approach| (approach, Some(3)));
    let word_level = [Hmm, Lda, Default, DefaultWithLabels].map(|approach| (approach, None));
    let columns = [&[(Majority, None)], &bayes[..], &word_level].concat();
    let row = |name: String, of: &[(&str, Comparison)]| {
        let cell = |&(approach, order): &(Approach, _)| {
            format!("{:.1}", mean(of.iter().map(|(_, found)| Case(found, order).accuracy(approach))))
        };
        [name].into_iter().chain(columns.iter().map(cell)).collect()
    };
    let names: Vec<_> = columns.iter().map(|(approach, _)| approach.to_string()).collect();
    let rows = compared.chunks(1).map(|one| row(format!("`{}`", one[0].0), one));
    table(&format!("Corpus | {}", names.join(" | ")), rows.chain([row("Mean".into(), compared)]))
}
