//! The main job on the built-in sample.

use anyhow::Result;
use clap::Args;
use langseam_formats::OutputFormat;

use super::segment::Segment;
use crate::console::Console;
use crate::flags::{Modelling, Reading, Writing};
use crate::input::Inputs;

const SAMPLE: &[u8] = include_bytes!("../../sample/emails.mbox");

#[derive(Args)]
pub(crate) struct Demo {
    #[command(flatten)]
    writing: Writing,
}

impl Demo {
    pub fn run(self, console: &Console) -> Result<()> {
        let mut writing = self.writing;
        // A demonstration is for reading, even through a pager.
        writing.to = writing.to.or(writing.output.is_none().then_some(OutputFormat::Color));
        let segment = Segment {
            inputs: Vec::new(),
            writing,
            modelling: Modelling::default(),
            reading: Reading::default(),
        };
        segment.run_on(Inputs::built_in("emails.mbox", SAMPLE), None, console)?;
        console.note("These e-mails are invented. To label your own text: langseam segment FILE");
        Ok(())
    }
}
