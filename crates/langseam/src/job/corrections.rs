//! Reads review tables that a person filled in, and finds their words in the inputs.

use langseam_analysis::review::{self, Correction, Search};
use langseam_core::{Model, Sample};

use super::Job;
use crate::error::{About, JobError, Result, misuse};

/// A table for another text would otherwise fill the screen.
const MOST_SHOWN: usize = 20;

impl Job {
    /// The answered rows of the tables. Also makes the inputs fit for the pass that the search takes.
    pub(super) fn read_corrections(&mut self) -> Result<Vec<Correction>> {
        let mut all = Vec::new();
        for table in &self.settings.modelling.corrections {
            let name = table.display();
            let mut inputs = self.inputs.files().filter(|input| input.is_file());
            if inputs.any(|input| same_file::is_same_file(input, table).unwrap_or(false)) {
                misuse![format!("{name} would be read as text too; move it out of the inputs")];
            }
            let rows = review::read(table, self.settings.reading.encoding_of(table));
            let rows = rows.map_err(|error| JobError::from(error).about_file(table))?;
            if rows.is_empty() {
                let advice = format!("{name}: the column `answer` is empty, so the table corrects nothing");
                self.observer.advice(advice.into());
            }
            all.extend(rows);
        }
        if !all.is_empty() {
            self.inputs.spool()?;
        }
        Ok(all)
    }

    /// Has every later pass carry the corrections, and returns the model for them, which learns from the answers if
    /// its `sample` is given.
    pub(super) fn apply_corrections(
        &mut self,
        corrections: Vec<Correction>,
        model: Model,
        sample: Option<&Sample>,
    ) -> Result<Model> {
        if corrections.is_empty() {
            return Ok(model);
        }
        let (mut search, stage) = (Search::new(corrections, model), self.stage("Matching"));
        let mut pass = self.inputs.pass(&stage).apart();
        for path in self.inputs.paths() {
            pass.visit(|_, document| {
                search.visit(path, document);
                true
            })?;
        }
        drop(pass);
        drop(stage);
        let found = search.finish(sample).map_err(|error| JobError::input(error.to_string()));
        let found = found.about("the answers add too many languages")?;
        let more = found.problems.len().checked_sub(MOST_SHOWN).filter(|&more| more > 0);
        let more = more.map(|more| format!("{more} more rows are not applied"));
        for problem in found.problems.into_iter().take(MOST_SHOWN).chain(more) {
            self.observer.problem(JobError::input(problem))?;
        }
        found.notes.into_iter().for_each(|note| self.observer.advice(note));
        self.observer.status(format!("Answers applied: {}.", found.fixes.words()).into());
        self.inputs.fixes = found.fixes;
        Ok(found.model)
    }
}
