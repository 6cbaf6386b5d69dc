//! Labels the inputs and writes them: all to one output, or each to its own.

use std::fs;
use std::path::Path;

use langseam_core::{Message, Model, Setting, message};
use langseam_formats::{Joiner, OutputFormat, Rendered, Renderer};

use super::Job;
use crate::error::{About, Result};
use crate::input::Stop;
use crate::observer::{Stage, some_of};
use crate::output::{Destination, Writer};

/// Where and how one output is written.
pub(super) struct Target {
    pub destination: Destination,
    pub renderer: Renderer,
}

/// An output that is being written.
struct Open {
    output: Writer,
    joiner: Joiner,
}

impl Open {
    fn new(Target { destination, renderer }: &Target) -> Result<Self> {
        let is_csv = renderer.format == OutputFormat::Csv;
        let output = if is_csv { destination.open_csv()? } else { destination.open()? };
        Ok(Self { output, joiner: renderer.joiner()? })
    }

    fn write(&mut self, rendered: &Rendered) -> Result<()> {
        self.output.write(|out| self.joiner.write(rendered, out))
    }

    /// Writes its end, and leaves it to be put in place.
    fn close(self) -> Result<Writer> {
        let Self { mut output, joiner } = self;
        output.write(|out| joiner.finish(out))?;
        Ok(output)
    }
}

fn labels_kept() -> Message {
    let remedy = " to put ours, with any corrections, in their place";
    message!["the input's own language labels were kept; pass ", Setting::Replace, remedy]
}

impl Job {
    /// Writes all the inputs to one output, and returns what was written to memory.
    pub(super) fn write_one(&self, model: &Model, target: &Target) -> Result<Vec<u8>> {
        let (mut open, renderer) = (Open::new(target)?, &target.renderer);
        // A progress bar would break up the text on a terminal.
        let stage = Stage { observer: &*self.observer, name: (!renderer.terminal).then_some("Labelling") };
        self.label_pass(
            self.inputs.reporting_pass(&stage),
            model,
            |_, batch, labelled, rendered| renderer.render(batch, labelled, rendered),
            |_, rendered| open.write(rendered),
        )?;
        drop(stage);
        if open.joiner.kept_labels() {
            self.observer.advice(labels_kept());
        }
        open.close()?.into_bytes()
    }

    /// Writes each input to its own output. One that cannot be read or written is reported and gets none.
    pub(super) fn write_each(&self, model: &Model, targets: &[Target]) -> Result<()> {
        let (mut current, mut made, mut kept) = (None::<Result<Open>>, Path::new(""), Vec::new());
        self.label_pass(
            self.inputs.reporting_pass(&self.stage("Labelling")).apart(),
            model,
            |position, batch, labelled, rendered| {
                if let Some(target) = targets.get(position.input) {
                    target.renderer.render(batch, labelled, rendered);
                }
            },
            |position, rendered| {
                let earlier = current.take();
                if matches!(position.stop, Stop::End | Stop::Input { whole: false }) {
                    return Ok(());
                }
                let target = &targets[position.input];
                let open = earlier.unwrap_or_else(|| {
                    if let Some(folder) =
                        target.destination.file().and_then(Path::parent).filter(|&folder| folder != made)
                    {
                        fs::create_dir_all(folder)
                            .about(format_args!("cannot make the folder {}", folder.display()))?;
                        made = folder;
                    }
                    Open::new(target)
                });
                let open = open.and_then(|mut open| open.write(rendered).map(|()| open));
                if position.stop == Stop::Asked {
                    current = Some(open);
                    return Ok(());
                }
                if open.as_ref().is_ok_and(|open| open.joiner.kept_labels()) {
                    kept.extend(target.destination.file());
                }
                open.and_then(|open| open.close()?.finish_quickly())
                    .or_else(|error| self.observer.problem(error))
            },
        )?;
        if !kept.is_empty() {
            self.observer.advice(message![some_of(&kept), ": ", labels_kept()]);
        }
        Ok(())
    }
}
