//! Labels the inputs and writes them: all to one output, or each to its own.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use langseam::Model;
use langseam_formats::{Joiner, OutputFormat, Rendered, Renderer};

use crate::console::{Console, some_of};
use crate::input::{Inputs, Stop};
use crate::output::{Destination, Output};
use crate::pipeline;

/// Where and how one output is written.
pub(crate) struct Target<'a> {
    pub destination: Destination<'a>,
    pub renderer: Renderer,
}

/// An output that is being written.
struct Open {
    output: Output,
    joiner: Joiner,
}

impl Open {
    fn new(Target { destination, renderer }: &Target<'_>) -> Result<Self> {
        let is_csv = renderer.format == OutputFormat::Csv;
        let output = if is_csv { destination.open_csv()? } else { destination.open()? };
        Ok(Self { output, joiner: renderer.joiner()? })
    }

    fn write(&mut self, rendered: &Rendered) -> Result<()> {
        self.output.write(|out| self.joiner.write(rendered, out))
    }

    /// Writes its end, and leaves it to be put in place.
    fn close(self) -> Result<Output> {
        let Self { mut output, joiner } = self;
        output.write(|out| joiner.finish(out))?;
        Ok(output)
    }
}

const LABELS_KEPT: &str = "the input's own language labels were kept; pass --replace to put ours, with any corrections, in their place";

/// Writes all the inputs to one output.
pub(crate) fn one(
    inputs: &Inputs,
    model: &Model,
    target: &Target<'_>,
    threads: usize,
    console: &Console,
) -> Result<()> {
    let (mut open, renderer) = (Open::new(target)?, &target.renderer);
    pipeline::label(
        inputs.pass(Some(console), &console.progress("Labelling", !renderer.terminal)),
        model,
        threads,
        |batch, labelled, rendered| renderer.render(batch, labelled, rendered),
        |rendered| open.write(rendered),
    )?;
    if open.joiner.kept_labels() {
        console.note(LABELS_KEPT);
    }
    open.close()?.finish()
}

/// Writes each input to its own output. One that cannot be read or written is reported and gets none.
pub(crate) fn each(
    inputs: &Inputs,
    model: &Model,
    targets: &[Target<'_>],
    threads: usize,
    console: &Console,
) -> Result<()> {
    let (mut current, mut made, mut kept) = (None::<Result<Open>>, Path::new(""), Vec::new());
    pipeline::label_parts(
        inputs.pass(Some(console), &console.progress("Labelling", true)).apart(),
        model,
        threads,
        |part, batch, labelled, rendered| {
            if let Some(target) = targets.get(part.input) {
                target.renderer.render(batch, labelled, rendered);
            }
        },
        |part, rendered| {
            let earlier = current.take();
            if matches!(part.stop, Stop::End | Stop::Input { whole: false }) {
                return Ok(());
            }
            let target = &targets[part.input];
            let open = earlier.unwrap_or_else(|| {
                if let Some(folder) =
                    target.destination.file().and_then(Path::parent).filter(|&folder| folder != made)
                {
                    fs::create_dir_all(folder)
                        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
                    made = folder;
                }
                Open::new(target)
            });
            let open = open.and_then(|mut open| open.write(rendered).map(|()| open));
            if part.stop == Stop::Asked {
                current = Some(open);
                return Ok(());
            }
            if open.as_ref().is_ok_and(|open| open.joiner.kept_labels()) {
                kept.extend(target.destination.file());
            }
            if let Err(error) = open.and_then(|open| open.close()?.finish_quickly()) {
                console.problem(&format!("{error:#}"));
            }
            Ok(())
        },
    )?;
    if !kept.is_empty() {
        console.note(&format!("{}: {LABELS_KEPT}", some_of(&kept)));
    }
    Ok(())
}
