//! Labels the inputs and writes them: all to one output, or each to its own.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use langseam_core::{Message, Model, Setting, message};
use langseam_formats::Batch;

use super::Job;
use super::label::{Labelled, Position};
use crate::error::{About, Result};
use crate::input::Stop;
use crate::observer::{Stage, some_of};
use crate::output::{Destination, Writer};

/// Turns labelled batches into one output. Any thread renders a batch, and a joiner writes them in order.
pub(super) trait Render: Sync {
    type Rendered: Default + Send;
    type Joiner: Send;

    fn render(&self, batch: &Batch, labelled: Labelled<'_, '_>, rendered: &mut Self::Rendered);
    fn start(&self) -> io::Result<Self::Joiner>;
    fn write(joiner: &mut Self::Joiner, rendered: &Self::Rendered, out: &mut impl Write) -> io::Result<()>;
    fn finish(joiner: Self::Joiner, out: &mut impl Write) -> io::Result<()>;

    /// Whether it writes CSV that is no copy of the input.
    fn is_new_csv(&self) -> bool {
        false
    }

    /// Whether labels of the input stand where ours would have.
    fn kept_labels(_: &Self::Joiner) -> bool {
        false
    }
}

/// Where and how one output is written.
pub(super) struct Target<R> {
    pub destination: Destination,
    pub renderer: R,
}

/// An output that is being written.
struct Open<R: Render> {
    output: Writer,
    joiner: R::Joiner,
}

impl<R: Render> Open<R> {
    fn new(Target { destination, renderer }: &Target<R>) -> Result<Self> {
        let output = if renderer.is_new_csv() { destination.open_csv()? } else { destination.open()? };
        Ok(Self { output, joiner: renderer.start()? })
    }

    fn write(&mut self, rendered: &R::Rendered) -> Result<()> {
        self.output.write(|out| R::write(&mut self.joiner, rendered, out))
    }

    /// Writes its end, and leaves it to be put in place.
    fn close(self) -> Result<Writer> {
        let Self { mut output, joiner } = self;
        output.write(|out| R::finish(joiner, out))?;
        Ok(output)
    }
}

fn labels_kept() -> Message {
    let remedy = " to put ours, with any corrections, in their place";
    message!["the input's own language labels were kept; pass ", Setting::Replace, remedy]
}

impl Job {
    /// Writes all the inputs to one output, and returns what was written to memory.
    pub(super) fn write_one<R: Render>(&self, model: &Model, target: &Target<R>) -> Result<Vec<u8>> {
        let (mut open, Target { destination, renderer }) = (Open::new(target)?, target);
        // A progress bar would break up the text on a terminal.
        let stage =
            Stage { observer: &*self.observer, name: (!destination.is_terminal()).then_some("Labelling") };
        let render =
            |_, batch: &Batch, labelled: Labelled<'_, '_>, out: &mut _| renderer.render(batch, labelled, out);
        let consume = |position: Position, rendered: &mut _| {
            open.write(rendered)?;
            if position.stop == Stop::Paused { open.output.write(|out| out.flush()) } else { Ok(()) }
        };
        // A file is seen only when it is whole, so nobody waits for its next line.
        if self.inputs.is_live() && destination.file().is_none_or(|path| path.exists() && !path.is_file()) {
            self.label_live(&stage, model, render, consume)?;
        } else {
            self.label_pass(self.inputs.reporting_pass(&stage), model, render, consume)?;
        }
        drop(stage);
        if R::kept_labels(&open.joiner) {
            self.observer.advice(labels_kept());
        }
        open.close()?.into_bytes()
    }

    /// Writes each input to its own output. One that cannot be read or written is reported and gets none.
    pub(super) fn write_each<R: Render>(&self, model: &Model, targets: &[Target<R>]) -> Result<()> {
        let (mut current, mut made, mut kept) = (None::<Result<Open<R>>>, Path::new(""), Vec::new());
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
                if open.as_ref().is_ok_and(|open| R::kept_labels(&open.joiner)) {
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
