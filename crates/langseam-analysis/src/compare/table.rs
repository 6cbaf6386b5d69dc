//! A comparison as a table for people, and as data.

use std::fmt::{self, Display, Formatter};

use langseam_formats::visible;

use super::comparison::{Comparison, likeliest};
use super::trial::Run;
use crate::aligned::{heading, table};

const HEADING: [&str; 10] =
    ["method", "order", "starts", "test", "interval", "lowest", "highest", "likeliest", "unlabelled", "sd"];

const KEY: &str = "\
test, interval    the median start's accuracy on the test set, and its 95% interval
lowest, highest   the worst and the best start there
likeliest         the start with the highest likelihood there
unlabelled, sd    the starts' mean accuracy on the unlabelled set, and its standard deviation
";

impl Display for Comparison {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ([unlabelled, validation, test], languages) = (self.scored, self.languages.join(", "));
        let sets = format!("{unlabelled} unlabelled, {validation} validation, {test} test");
        writeln!(f, "Scored words of {}: {sets}.\n", visible(&languages))?;
        let groups = self.runs.chunk_by(|a, b| (a.approach, a.order) == (b.approach, b.order));
        let mut lines = String::new();
        table(&mut lines, [heading(&HEADING)].into_iter().chain(groups.clone().map(row)))?;
        // An empty line sets each order apart.
        let orders = [None].into_iter().chain(groups.map(|starts| starts[0].order));
        let mut before = None;
        for (line, order) in lines.lines().zip(orders) {
            let gap = if std::mem::replace(&mut before, order) == order { "" } else { "\n" };
            writeln!(f, "{gap}{}", line.trim_end())?;
        }
        write!(f, "\n{KEY}")
    }
}

fn row(starts: &[Run]) -> Vec<String> {
    let mut ranked: Vec<_> = starts.iter().collect();
    ranked.sort_by(|a, b| a.test.total_cmp(&b.test));
    let (count, median) = (starts.len(), ranked[(starts.len() - 1) / 2]);
    let mean = starts.iter().map(|run| run.unlabelled).sum::<f64>() / count as f64;
    let squares: f64 = starts.iter().map(|run| (run.unlabelled - mean).powi(2)).sum();
    let spread =
        |figure: Option<f64>| cell(figure.filter(|_| count > 1).map(|figure| format!("{figure:.1}")));
    let likeliest = likeliest(starts.iter()).filter(|run| run.log_likelihood.is_some());
    vec![
        median.approach.to_string(),
        cell(median.order),
        count.to_string(),
        format!("{:.1}", median.test),
        format!("{:.1}-{:.1}", median.interval[0], median.interval[1]),
        spread(Some(ranked[0].test)),
        spread(Some(ranked[count - 1].test)),
        spread(likeliest.map(|run| run.test)),
        format!("{mean:.1}"),
        spread(Some((squares / (count - 1) as f64).sqrt())),
    ]
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl Comparison {
    /// The runs as tab-separated values under a header. A cell that does not apply is empty.
    pub fn to_tsv(&self) -> String {
        let line = |run: &Run| {
            let likelihood = cell(run.log_likelihood.map(|nats| format!("{nats:.5}")));
            let [low, high] = run.interval;
            let figures = [run.test, low, high, run.validation, run.unlabelled].map(|x| format!("{x:.2}"));
            format!(
                "{}\t{}\t{}\t{likelihood}\t{}\n",
                run.approach,
                cell(run.order),
                run.seed,
                figures.join("\t")
            )
        };
        let header =
            "method\torder\tseed\tlog_likelihood\ttest\ttest_low\ttest_high\tvalidation\tunlabelled\n";
        [header.to_owned()].into_iter().chain(self.runs.iter().map(line)).collect()
    }
}
