//! Reads `--corrections`, and finds their words in the inputs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use langseam::{Model, Sample};
use langseam_analysis::review::{self, Correction, Search};
use langseam_formats::Encoding;

use crate::Usage;
use crate::console::Console;
use crate::input::{Inputs, Stop};

/// A table for another text would otherwise fill the screen.
const MOST_SHOWN: usize = 20;

/// The answered rows of some tables, which are read before learning so that a slip costs no wait.
pub(crate) struct Corrections(Vec<Correction>);

impl Corrections {
    /// Also makes the inputs fit for the pass that the search takes.
    pub fn read(
        tables: &[PathBuf],
        inputs: &mut Inputs,
        encoding: Option<&'static Encoding>,
        console: &Console,
    ) -> Result<Self> {
        let mut all = Vec::new();
        for table in tables {
            let name = table.display();
            if inputs
                .paths()
                .any(|input| input.is_file() && same_file::is_same_file(input, table).unwrap_or(false))
            {
                bail!(Usage(format!("{name} would be read as text too; move it out of the inputs")));
            }
            let rows = review::read(table, encoding).with_context(|| name.to_string())?;
            if rows.is_empty() {
                console.note(&format!("{name}: the column `answer` is empty, so the table corrects nothing"));
            }
            all.extend(rows);
        }
        if !all.is_empty() {
            inputs.spool()?;
        }
        Ok(Self(all))
    }

    /// Has every later pass over `inputs` carry the fixes, and returns the model for them, which learns from the
    /// answers if its `sample` is given.
    pub fn apply(
        self,
        inputs: &mut Inputs,
        model: Model,
        sample: Option<&Sample>,
        console: &Console,
    ) -> Result<Model> {
        if self.0.is_empty() {
            return Ok(model);
        }
        let (mut search, progress) = (Search::new(self.0, model), console.progress("Matching", true));
        let mut pass = inputs.pass(None, &progress).apart();
        for path in inputs.paths() {
            let stop = pass.visit(|_, document| {
                search.visit(path, document);
                true
            })?;
            debug_assert!(matches!(stop, Stop::Input { .. }));
        }
        drop(pass);
        drop(progress);
        let found = search.finish(sample).context("the answers add too many languages")?;
        found.problems.iter().take(MOST_SHOWN).for_each(|problem| console.problem(problem));
        if let Some(more @ 1..) = found.problems.len().checked_sub(MOST_SHOWN) {
            console.problem(&format!("{more} more rows are not applied"));
        }
        found.notes.iter().for_each(|note| console.note(&crate::console::worded(note)));
        console.status(&format!("Answers applied: {}.", found.fixes.words()));
        inputs.fixes = found.fixes;
        Ok(found.model)
    }
}

/// Refuses to replace a review table that has been filled in. A file that cannot be read as such a table may
/// be one that was damaged, so it is replaced only if it is `expendable`.
pub(crate) fn spare_answers(path: &Path, expendable: bool) -> Result<()> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    let name = path.display();
    match review::holds_answers(path) {
        Ok(Some(true)) => bail!(Usage(format!(
            "{name} holds answers, so it is not overwritten; write to another file, and pass this one to --corrections"
        ))),
        Ok(None) | Err(_) if !expendable => {
            bail!(Usage(format!("{name} exists and may hold answers; remove it, or write to another file")))
        }
        _ => Ok(()),
    }
}
