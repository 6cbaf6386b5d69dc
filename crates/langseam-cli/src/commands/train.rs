//! Learn and save.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::console::Console;
use crate::flags::{Modelling, Reading};
use crate::input::Inputs;
use crate::learn;
use crate::output::Destination;

#[derive(Args)]
pub(crate) struct Train {
    /// Files, folders or - [default: standard input]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Where to save the model. It holds words of the input
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    #[command(flatten)]
    modelling: Modelling,
    #[command(flatten)]
    reading: Reading,
}

impl Train {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut inputs = if self.modelling.learns() {
            Inputs::find(&self.inputs, self.reading.options())?
        } else {
            if !self.inputs.is_empty() {
                console.note("With --model or --no-learning nothing is learnt, so the input is not read.");
            }
            Inputs::none()
        };
        let destination = Destination::new(Some(&self.output), inputs.paths().chain(self.modelling.files()))?;
        destination.refuse_terminal("a model", "model")?;
        let model = learn::train(&mut inputs, &self.modelling, &self.reading, console)?;
        destination.write(&model.to_bytes())?;
        console.summary(model.summary());
        let warning = match model.summary().words {
            0 => "",
            _ => " The model holds words of its corpus, so share it only where you could share those.",
        };
        console.note(&format!("Saved {}.{warning}", self.output.display()));
        Ok(())
    }
}
