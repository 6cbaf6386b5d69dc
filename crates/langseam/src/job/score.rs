//! The jobs that score against gold labels.

use langseam_analysis::{Comparison, Evaluation, Gold, Matching, Outcomes, Plan};

use super::Job;
use crate::error::{JobError, Result};
use crate::parallel::on_threads;

impl Job {
    /// Labels the inputs with their own labels hidden, and scores against those.
    pub fn evaluate(self) -> Result<Evaluation> {
        Ok(self.score(false)?.0)
    }

    /// The same, and returns each word's outcome with its text too.
    pub fn evaluate_words(self) -> Result<(Evaluation, Outcomes)> {
        self.score(true)
    }

    fn score(mut self, keeps_text: bool) -> Result<(Evaluation, Outcomes)> {
        self.inputs.find_again(true, None)?;
        let (model, mut outcomes) = (self.model()?, Outcomes::default());
        self.label(
            &model,
            |batch, labelled, found: &mut Outcomes| {
                batch.documents().zip(labelled).for_each(|(document, tagged)| found.add(&document, tagged));
            },
            |found| {
                let found = std::mem::take(found);
                outcomes.append(if keeps_text { found } else { found.without_text() });
                Ok(())
            },
        )?;
        let matching =
            if self.settings.learning.codes().is_empty() { Matching::OneToOne } else { Matching::ByCode };
        let problem = "no word has a language to score against; write a token a line, then a tab and its language, \
                       or give a transcript or treebank that has language marks";
        let evaluation =
            Evaluation::of(&outcomes, matching).ok_or_else(|| self.about_inputs(problem.into()))?;
        self.summarise(&model);
        Ok((evaluation, outcomes))
    }

    /// Runs the slides' experiments on labelled inputs.
    pub fn compare(mut self, plan: &Plan) -> Result<Comparison> {
        plan.check().map_err(|error| JobError::usage(error.to_string()))?;
        self.inputs.find_again(true, None)?;
        let mut gold = Gold::default();
        self.inputs.reporting_pass(&self.stage("Reading")).for_each(|document| gold.add(document))?;
        let stage = self.stage("Comparing");
        let comparison =
            on_threads(self.threads, || Comparison::run(&gold, plan, |done| stage.fraction(done)))?;
        comparison.map_err(|error| self.about_inputs(error.to_string()))
    }

    fn about_inputs(&self, problem: String) -> JobError {
        let names: Vec<_> = self.inputs.named_paths().iter().map(|path| path.display().to_string()).collect();
        JobError::input(problem).about(names.join(", "))
    }
}
