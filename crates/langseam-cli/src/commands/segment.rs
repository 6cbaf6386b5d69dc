//! The main job: learn the languages from the input, then label it.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use langseam_formats::{OutputFormat, Renderer, Unit};

use crate::console::Console;
use crate::flags::{Modelling, Reading, Writing};
use crate::input::Inputs;
use crate::output::{Destination, colors_allowed};
use crate::{learn, pipeline};

#[derive(Args)]
pub(crate) struct Segment {
    /// Files, folders or - [default: standard input]
    #[arg(value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub writing: Writing,
    #[command(flatten)]
    pub modelling: Modelling,
    #[command(flatten)]
    pub reading: Reading,
}

impl Segment {
    pub fn run(self, console: &Console) -> Result<()> {
        self.run_on(Inputs::find(&self.inputs, self.reading.options())?, console)
    }

    pub fn run_on(&self, mut inputs: Inputs, console: &Console) -> Result<()> {
        let path = self.writing.output.as_deref();
        let destination = Destination::new(path, inputs.paths().chain(self.modelling.files()))?;
        let model = learn::model(&mut inputs, &self.modelling, &self.reading, console)?;
        let terminal = destination.is_terminal();
        let fallback = if terminal { OutputFormat::Color } else { OutputFormat::Tokens };
        let renderer = Renderer {
            format: self.writing.to.or_else(|| OutputFormat::of(path?)).unwrap_or(fallback),
            codes: model.summary().classes.iter().map(|class| class.code.clone()).collect(),
            colors: colors_allowed(),
            terminal,
            compact: self.reading.document == Some(Unit::Line),
            replace: self.writing.replace,
        };
        renderer.format.check_codes(&renderer.codes).map_err(crate::Usage)?;
        let (mut output, mut joiner) = (destination.open()?, renderer.joiner());
        let progress = console.progress("Labelling", !terminal);
        pipeline::label(
            inputs.pass(Some(console), &progress),
            &model,
            self.reading.threads(),
            |batch, labelled, rendered| renderer.render(batch, labelled, rendered),
            |rendered| output.write(|out| joiner.write(rendered, out)),
        )?;
        output.finish()?;
        drop(progress);
        // The summary comes last so that it is still on the screen. A model without classes needs its advice.
        if self.modelling.model.is_none() || model.summary().classes.is_empty() {
            console.summary(model.summary());
        }
        Ok(())
    }
}
