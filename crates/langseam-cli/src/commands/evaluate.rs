//! Segment with the labels hidden, then score against them.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use langseam::Languages;
use langseam_analysis::{Evaluation, Matching, Outcomes};
use langseam_formats::ReadOptions;

use crate::console::Console;
use crate::flags::{Modelling, Reading, one_of};
use crate::input::Inputs;
use crate::json::write_json;
use crate::output::{Destination, colors_allowed};
use crate::{Usage, extension, learn, pipeline};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Table,
    Json,
}

const FORMS: &[(&str, Form)] = &[("table", Form::Table), ("json", Form::Json)];

#[derive(Args)]
pub(crate) struct Evaluate {
    /// Labelled tokens: files, folders or -. Several are learnt from and scored as one
    #[arg(value_name = "GOLD", required = true)]
    gold: Vec<PathBuf>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The scores' format [default: by its extension, else table]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(FORMS))]
    to: Option<Form>,
    /// Show the text above the table, with its right and wrong words marked
    #[arg(long)]
    show: bool,
    #[command(flatten)]
    pub modelling: Modelling,
    #[command(flatten)]
    pub reading: Reading,
}

impl Evaluate {
    pub fn run(self, console: &Console) -> Result<()> {
        let json = extension::format(self.to, self.output.as_deref(), FORMS)? == Some(Form::Json);
        if json && self.show {
            bail!(Usage("--show does not go with JSON; leave one of them out".into()));
        }
        let mut inputs = Inputs::find(&self.gold, ReadOptions { labelled: true, ..self.reading.options() })?;
        let destination =
            Destination::new(self.output.as_deref(), inputs.paths().chain(self.modelling.files()))?;
        let (outcomes, evaluation) = self.score(&mut inputs, console)?;
        if json {
            let mut output = destination.open()?;
            output.write(|out| write_json(&evaluation, out))?;
            return output.finish();
        }
        let report = if self.show {
            let colors = colors_allowed() && destination.is_terminal();
            outcomes.marked_text(&evaluation.agreement, colors) + &evaluation.to_string()
        } else {
            evaluation.to_string()
        };
        destination.write(report.as_bytes())
    }

    pub fn score(&self, inputs: &mut Inputs, console: &Console) -> Result<(Outcomes, Evaluation)> {
        let model = learn::model(inputs, &self.modelling, &self.reading, console)?;
        let mut outcomes = Outcomes::default();
        pipeline::label(
            inputs.pass(Some(console), &console.progress("Labelling", true)),
            &model,
            self.reading.threads(),
            |batch, labelled, part: &mut Outcomes| {
                batch.documents().zip(labelled).for_each(|(document, tagged)| part.add(&document, tagged));
            },
            |part| {
                let part = std::mem::take(part);
                outcomes.append(if self.show { part } else { part.without_text() });
                Ok(())
            },
        )?;
        let told = matches!(self.modelling.learning.languages, Some(Languages::Codes(_)));
        let evaluation = Evaluation::of(&outcomes, if told { Matching::ByCode } else { Matching::OneToOne });
        let evaluation = evaluation.with_context(|| {
            let names: Vec<_> = self.gold.iter().map(|path| path.display().to_string()).collect();
            let remedy = "write a token a line, then a tab and its language, or give a transcript or treebank that has language marks";
            format!("{}: no word has a language to score against; {remedy}", names.join(", "))
        })?;
        learn::summarise(&model, &self.modelling, console);
        Ok((outcomes, evaluation))
    }
}
