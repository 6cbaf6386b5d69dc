//! Labels a stream of documents on several threads, in input order and bounded memory. Batches depend only on the
//! input, so the number of threads changes nothing.

use langseam_core::{Model, Tagged};
use langseam_formats::{Batch, Batcher};

use super::Job;
use crate::error::Result;
use crate::input::{Pass, Stop};
use crate::parallel::{Task, ordered_map};

/// A batch's documents, labelled.
pub(super) type Labelled<'a, 'b> = &'a mut dyn Iterator<Item = Tagged<'b>>;

/// Where a batch stands in its pass.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// The input that it starts in, which is its only one in a pass that keeps them apart.
    pub input: usize,
    /// What ended it.
    pub stop: Stop,
}

impl Job {
    /// Labels every document. `render` turns a batch into a `T`, on any thread and into a `T` that it has used before;
    /// `consume` gets them in order.
    pub(super) fn label<T: Default + Send>(
        &self,
        model: &Model,
        render: impl Fn(&Batch, Labelled<'_, '_>, &mut T) + Sync,
        mut consume: impl FnMut(&mut T) -> Result<()> + Send,
    ) -> Result<()> {
        self.label_pass(
            self.inputs.reporting_pass(&self.stage("Labelling")),
            model,
            |_, batch, labelled, out| render(batch, labelled, out),
            |_, out| consume(out),
        )
    }

    /// The same for any pass, and tells both where each batch stands.
    pub(super) fn label_pass<T: Default + Send>(
        &self,
        pass: Pass<'_>,
        model: &Model,
        render: impl Fn(Position, &Batch, Labelled<'_, '_>, &mut T) + Sync,
        mut consume: impl FnMut(Position, &mut T) -> Result<()> + Send,
    ) -> Result<()> {
        let mut next = batches(pass);
        ordered_map(
            (0..self.threads).map(|_| (model.tagger(), Batch::default())),
            |(_, batch)| Some(next(batch)),
            |(tagger, batch), (position, _), out| {
                let passages = batch.documents().map(|document| document.passage());
                render(*position, batch, &mut tagger.tag_batch(passages), out);
            },
            |(position, read), out| consume(position, out).and(read),
        )
    }
}

/// Fills one batch after another, and returns each one's position with the error that cut it short.
pub(super) fn batches(mut pass: Pass<'_>) -> impl FnMut(&mut Batch) -> Task<(Position, Result<()>)> + Send {
    let mut batcher = Batcher::default();
    move |batch| {
        batch.clear();
        let input = pass.input();
        let read = pass.visit(|prefix, document| {
            batcher.push(batch, prefix, document);
            !batch.is_full()
        });
        let stop = *read.as_ref().unwrap_or(&Stop::End);
        if matches!(stop, Stop::Input { .. }) {
            batcher = Batcher::default();
        }
        let value = (Position { input, stop }, read.map(drop));
        Task { value, is_last: stop == Stop::End, is_large: batch.is_giant() }
    }
}
