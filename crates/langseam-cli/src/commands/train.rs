//! Learn and save.

use std::sync::Arc;

use clap::Args;
use langseam::{Input, Job, Observer, OutputKind};

use crate::Result;
use crate::console::Console;
use crate::flags::{JobFlags, OutputFlags};

#[derive(Args)]
#[command(mut_arg("output", |flag| {
    flag.required(true).value_name("MODEL").help("Where to save the model. It holds words of the input")
}))]
pub(crate) struct Train {
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    job: JobFlags,
}

impl Train {
    pub fn run(self, console: &Arc<Console>) -> Result<()> {
        let (settings, output) = (self.job.settings(), self.output.get());
        let (learns, loads) = (settings.learns(), settings.modelling.model.is_some());
        if !learns && !self.job.inputs.is_empty() {
            console.note("With --model or --no-learning nothing is learnt, so the input is not read.");
        }
        let job = match learns {
            true => self.job.job(settings, console)?,
            false => Job::new([] as [Input; 0], settings)?.observed_by(console.clone()),
        };
        let destination = job.destination(&output, OutputKind::Model)?;
        destination.refuse_terminal("a model", "model")?;
        let model = job.train()?;
        destination.write(&model.to_bytes())?;
        if loads {
            console.summary(model.summary());
        }
        let warning = match model.summary().words {
            0 => "",
            _ => " The model holds words of its corpus, so share it only where you could share those.",
        };
        console.note(&format!("Saved {}.{warning}", output.path.unwrap_or_default().display()));
        Ok(())
    }
}
