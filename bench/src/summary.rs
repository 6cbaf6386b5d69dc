//! The ratios and the chart that are made of the table's cells.

use std::collections::HashMap;

use langseam_analysis::chart::{Amount, Amounts};

use crate::rows::{
    LEARNING, LINGUA, ONE_THREAD, SMALL_TOLD, SMALL_UNTOLD, TWO_THREADS, WHICHLANG, one_thread,
};

/// The formats whose bytes a second are set beside whichlang's.
pub const WORDY: [&str; 3] = ["tokens", "csv", "jsonl"];

/// What a row came to at the size that rows are compared at.
pub struct Figures {
    pub seconds: f64,
    pub text_bytes: u64,
    pub output_bytes: Option<u64>,
    /// The seconds and the peak bytes for ten times as much text.
    pub tenfold: Option<(f64, u64)>,
}

/// The figures of the rows that were run, by their names.
#[derive(Default)]
pub struct Summary(pub HashMap<String, Figures>);

impl Summary {
    /// In megabytes of text a second.
    fn speed(&self, row: &str) -> Option<f64> {
        self.0.get(row).map(|row| row.text_bytes as f64 / 1e6 / row.seconds)
    }

    /// Those that the rows allow.
    pub fn ratios(&self) -> Vec<(String, f64)> {
        let over = |a, b| Some(self.speed(a)? / self.speed(b)?);
        let tenfold = self.0.get(LEARNING).and_then(|row| Some((row.seconds, row.tenfold?)));
        let fixed = [
            ("Labelling speed on 1 thread, over whichlang's", over(ONE_THREAD, WHICHLANG)),
            ("Labelling speed on 1 thread, over lingua's", over(ONE_THREAD, LINGUA)),
            ("Labelling speed on 2 threads, over that on 1", over(TWO_THREADS, ONE_THREAD)),
            ("Time to learn and label, told how many, over lingua's to label", over(LINGUA, SMALL_TOLD)),
            ("Time to learn and label, told nothing, over lingua's to label", over(LINGUA, SMALL_UNTOLD)),
            ("Time to learn and label 1 GB, over that for 100 MB", tenfold.map(|(less, more)| more.0 / less)),
            ("Peak MB to learn and label 1 GB", tenfold.map(|(_, more)| more.1 as f64 / 1e6)),
        ];
        let written = WORDY.map(|format| {
            let speed = self
                .0
                .get(&one_thread(format))
                .and_then(|row| Some(row.output_bytes? as f64 / 1e6 / row.seconds));
            let name =
                format!("Bytes of `{format}` written a second on 1 thread, over those that whichlang reads");
            (name, speed.zip(self.speed(WHICHLANG)).map(|(ours, peer)| ours / peer))
        });
        let all = fixed.map(|(name, ratio)| (name.to_owned(), ratio)).into_iter().chain(written);
        all.filter_map(|(name, ratio)| Some((name, ratio?))).collect()
    }

    /// `None` unless all its rows were run.
    pub fn chart(&self) -> Option<Amounts> {
        let bars = [
            ("langseam: spans, 2 threads", TWO_THREADS, 0),
            ("langseam: spans, 1 thread", ONE_THREAD, 0),
            ("whichlang: a label a line, 1 thread", WHICHLANG, 1),
            ("lingua: spans, 1 thread", LINGUA, 1),
        ];
        let amounts = bars.into_iter().map(|(label, row, series)| {
            let value = self.speed(row)?;
            let note = format!("{value:.*} MB/s", if value < 10.0 { 2 } else { 0 });
            Some(Amount { label: label.into(), value, note, series })
        });
        Some(Amounts {
            title: "Text labelled in a second".into(),
            subtitle: "langseam as a whole process, with a model; the others with the text in memory".into(),
            amounts: amounts.collect::<Option<_>>()?,
        })
    }
}
