//! Learn and save.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::console::Console;
use crate::flags::{Correcting, Learning, Reading};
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
    correcting: Correcting,
    #[command(flatten)]
    learning: Learning,
    #[command(flatten)]
    reading: Reading,
}

impl Train {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut inputs = Inputs::find(&self.inputs, self.reading.options())?;
        let destination = Destination::new(
            Some(&self.output),
            inputs.paths().chain(self.learning.files()).chain(self.correcting.files()),
        )?;
        destination.refuse_terminal("a model", "model")?;
        let model = learn::train(&mut inputs, &self.learning, &self.correcting, &self.reading, console)?;
        destination.write(&model.to_bytes())?;
        console.summary(model.summary());
        console.note(&format!(
            "Saved {}. The model holds words of its corpus, so share it only where you could share those.",
            self.output.display()
        ));
        Ok(())
    }
}
