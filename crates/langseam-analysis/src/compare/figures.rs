//! The slides' four figures of performance: accuracy against log-likelihood, a point for each start.

use super::comparison::{Comparison, ORDERS, likeliest};
use super::trial::{Approach, Run};
use crate::chart::{Chart, Marks, Panel, Scale, Series};

/// Each figure's title, and whose starts it shows.
const SUBJECTS: [(&str, Approach); 4] = [
    ("Unsupervised segmentation: EM", Approach::Em),
    ("Semi-supervised segmentation: EM", Approach::EmAfterLabels),
    ("Unsupervised segmentation: deterministic annealing", Approach::Annealing),
    ("Semi-supervised segmentation: deterministic annealing", Approach::AnnealingAfterLabels),
];

/// The narrowest span of log-likelihood drawn, in nats a word. Closer starts differ only in where EM stopped.
const NARROWEST: f64 = 0.05;

impl Comparison {
    /// A name for the file of each of the [`figures`](Self::figures).
    pub const FIGURES: [&str; 4] =
        ["unsupervised-em", "semi-supervised-em", "unsupervised-annealing", "semi-supervised-annealing"];

    /// The slides' four figures, on one scale of accuracy.
    pub fn figures(&self) -> [Chart; 4] {
        let drawn = self.runs.iter().filter(|run| run.order.is_some() || run.approach == Approach::Majority);
        let lowest = drawn.map(|run| run.test).fold(90.0, f64::min);
        let languages = self.languages.join(", ");
        SUBJECTS.map(|(title, approach)| Chart {
            title: title.into(),
            subtitle: format!("Scored on {} test words of {languages}", self.scored[2]),
            x_label: "Log-likelihood of the unlabelled set (nats a word)".into(),
            y_label: "Accuracy (%)".into(),
            x_scale: Scale::Linear(NARROWEST),
            y_range: [((lowest - 2.0) / 10.0).floor().max(0.0) * 10.0, 100.0],
            panels: ORDERS.map(|order| self.panel(approach, order)).into(),
        })
    }

    fn panel(&self, approach: Approach, order: usize) -> Panel {
        let starts = self.starts(approach, Some(order));
        let point = |run: &Run| Some([run.log_likelihood?, run.test]);
        let level = |approach, order| {
            let marks = Marks::Level(self.starts(approach, order).next()?.test);
            Some(Series { name: approach.to_string(), marks })
        };
        let points = |name: &str, points| Some(Series { name: name.into(), marks: Marks::Points(points) });
        let series = [
            level(Approach::Ceiling, Some(order)),
            level(Approach::LabelsAlone, Some(order)),
            level(Approach::Majority, None),
            points("one start", starts.clone().filter_map(point).collect()),
            points("the likeliest start", likeliest(starts).and_then(point).into_iter().collect()),
        ];
        let title = ["Unigrams", "Bigrams", "Trigrams", "Fourgrams"][order - 1].into();
        Panel { title, series: series.into_iter().flatten().collect() }
    }
}
