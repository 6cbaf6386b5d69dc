//! Everything that goes to standard error: problems, progress and the summary.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use langseam::analysis::LISTED_LANGUAGES;
use langseam::formats::visible;
use langseam::{JobError, Message, Observer, Progress, Setting, Summary};

/// Work that ends sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
/// As many typical words as fit on a line.
const TYPICAL_WORDS: usize = 10;

/// Writes a line to standard error, with its control characters made visible.
pub(crate) fn say(line: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", visible(line));
}

pub(crate) fn report(error: &JobError) {
    say(&format!("error: {}", with_flags(error.message())));
}

/// A message with its options as flags. A value is quoted where a shell would act on it, since advice gets pasted.
fn with_flags(message: &Message) -> String {
    message.worded(|setting, value| {
        let flag = if setting == Setting::Output {
            "-o".into()
        } else {
            format!("--{}", setting.name().replace('_', "-"))
        };
        match value {
            None => flag,
            Some(value) if value.chars().all(|c| c.is_alphanumeric() || "-_=,./".contains(c)) => {
                format!("{flag} {value}")
            }
            Some(value) => format!("{flag} '{}'", value.replace('\'', r"'\''")),
        }
    })
}

pub(crate) struct Console {
    quiet: bool,
    shows_bars: bool,
    problems: AtomicBool,
    /// When the current stage began, and its bar once it has proved long.
    stage: Mutex<Option<(Instant, Option<ProgressBar>)>>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        let shows_bars = !quiet && io::stderr().is_terminal();
        Self { quiet, shows_bars, problems: AtomicBool::new(false), stage: Mutex::default() }
    }

    /// Says something that `--quiet` silences.
    pub fn note(&self, line: &str) {
        if !self.quiet {
            say(line);
        }
    }

    /// Whether the command went on after a fault, and should end with status 1.
    pub fn has_problems(&self) -> bool {
        self.problems.load(Ordering::Relaxed)
    }
}

impl Observer for Console {
    fn problem(&self, problem: JobError) -> Result<(), JobError> {
        self.problems.store(true, Ordering::Relaxed);
        report(&problem);
        Ok(())
    }

    fn advice(&self, advice: Message) {
        self.note(&with_flags(&advice));
    }

    fn status(&self, status: Message) {
        self.advice(status);
    }

    /// Shows what was learnt, so that a person can recognise each class.
    fn summary(&self, summary: &Summary) {
        let classes: Vec<_> = summary.classes.iter().filter(|class| class.share > 0.0).collect();
        let (listed, rest) = classes.split_at(classes.len().min(LISTED_LANGUAGES));
        let width = listed.iter().map(|class| class.code.len()).fold("und".len(), usize::max);
        let row = |code: &str, share: f32, text: &str| {
            self.note(format!("  {code:<width$} {:5.1}%  {text}", 100.0 * share).trim_end());
        };
        match classes.len() {
            0 => {}
            1 => self.note(&format!("Learnt 1 language from {} words:", summary.words)),
            count => self.note(&format!("Learnt {count} languages from {} words:", summary.words)),
        }
        for class in listed {
            let typical = class.typical[..class.typical.len().min(TYPICAL_WORDS)].join(" ");
            let closest = class.closest.as_ref().map(|code| format!("  (closest to {code})"));
            row(&class.code, class.share, &(typical + &closest.unwrap_or_default()));
        }
        if !rest.is_empty() {
            let share: f32 = rest.iter().map(|class| class.share).sum();
            self.note(&format!("  and {} more, with {:.1}%", rest.len(), 100.0 * share));
        }
        if summary.undetermined >= 0.0005 && !classes.is_empty() {
            row("und", summary.undetermined, "fits no language");
        }
        summary.notes.iter().for_each(|note| self.advice(note.message()));
    }

    fn progress(&self, progress: Option<Progress>) {
        if !self.shows_bars {
            return;
        }
        let mut stage = self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(progress) = progress else {
            return stage.take().and_then(|(_, bar)| bar).iter().for_each(ProgressBar::finish_and_clear);
        };
        let (start, bar) = stage.get_or_insert_with(|| (Instant::now(), None));
        if start.elapsed() > BAR_DELAY {
            let template = match progress.total {
                Some(_) => "{msg:9} {wide_bar} {percent:>3}%  {eta} left",
                None => "{msg:9} {decimal_bytes}",
            };
            let style = || ProgressStyle::with_template(template).expect("the templates are valid");
            let new = || ProgressBar::new(progress.total.unwrap_or(u64::MAX)).with_style(style());
            bar.get_or_insert_with(|| new().with_message(progress.stage)).set_position(progress.done);
        }
    }
}
