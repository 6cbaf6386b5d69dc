//! The learning curve: ever more text and labels in the slides' proportion, scored on one test set.

use langseam_analysis::chart::{Chart, Marks, Panel, Scale, Series};
use langseam_analysis::{Approach, Comparison, Gold, Plan};

use crate::{Result, mean, table};

/// The sizes of the unlabelled set, and that of the test set, in words.
const SIZES: [f64; 5] = [1_000.0, 2_500.0, 7_000.0, 20_000.0, 50_000.0];
const TEST: f64 = 5_000.0;

/// The words that a corpus needs for all three sets.
const FEWEST_WORDS: usize = 57_000;

/// More would steady the curve of EM, and take longer.
const STARTS: usize = 4;

const CURVES: [(Approach, Option<usize>); 5] = [
    (Approach::Em, Some(3)),
    (Approach::Annealing, Some(3)),
    (Approach::LabelsAlone, Some(3)),
    (Approach::EmAfterLabels, Some(3)),
    (Approach::Default, None),
];

/// A table of the means over the large corpora, and a chart with a panel for each.
pub fn measure(corpora: &[(String, Gold)]) -> Result<(String, Chart)> {
    let accuracy =
        |found: &Comparison, (approach, order)| mean(found.starts(approach, order).map(|run| run.test));
    let (mut panels, mut measured) = (Vec::new(), Vec::new());
    for (name, gold) in corpora.iter().filter(|(_, gold)| gold.words() >= FEWEST_WORDS) {
        eprintln!("{name}, growing");
        let (usual, share) = (Plan::default(), |words: f64| 100.0 * words / gold.words() as f64);
        let compare = |&size: &f64| {
            let (unlabelled, validation) = (share(size), share(size * usual.validation / usual.unlabelled));
            let plan = Plan { unlabelled, validation, test: share(TEST), starts: STARTS, ..usual };
            Comparison::run(gold, &plan, |_| ())
        };
        let sizes = SIZES.iter().map(compare).collect::<std::result::Result<Vec<_>, _>>()?;
        let curves = CURVES.map(|curve| {
            let points = SIZES.iter().zip(&sizes).map(|(&size, found)| [size, accuracy(found, curve)]);
            Series { name: curve.0.to_string(), marks: Marks::Curve(points.collect()) }
        });
        panels.push(Panel { title: name.clone(), series: curves.into() });
        measured.push(sizes);
    }
    let rows = CURVES.map(|curve| {
        let cell = |size| {
            format!("{:.1}", mean(measured.iter().map(|sizes: &Vec<_>| accuracy(&sizes[size], curve))))
        };
        [curve.0.to_string()].into_iter().chain((0..SIZES.len()).map(cell)).collect()
    });
    let all = measured.iter().flatten().flat_map(|found| CURVES.map(|curve| accuracy(found, curve)));
    let chart = Chart {
        title: "Learning curves".into(),
        subtitle: format!(
            "Naive Bayes with trigrams, the mean of {STARTS} starts; {TEST} test words a corpus"
        ),
        x_label: "Unlabelled words, with one labelled word for every 38".into(),
        y_label: "Accuracy (%)".into(),
        x_scale: Scale::Logarithmic,
        y_range: [(all.fold(90.0, f64::min) / 10.0).floor() * 10.0, 100.0],
        panels,
    };
    Ok((
        table(&format!("Unlabelled words | {}", SIZES.map(|size| size.to_string()).join(" | ")), rows),
        chart,
    ))
}
