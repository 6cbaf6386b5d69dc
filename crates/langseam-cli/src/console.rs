//! Everything that goes to standard error: problems, progress and the summary.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use langseam::Summary;
use langseam_analysis::LISTED_LANGUAGES;
use langseam_formats::visible;

/// Work that ends sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
/// As many typical words as fit on a line.
const TYPICAL_WORDS: usize = 10;
/// A note on thousands of files would bury the summary.
const NAMED_FILES: usize = 3;

/// The first few of these files, and how many more there are.
pub(crate) fn some_of(files: &[impl AsRef<Path>]) -> String {
    let mut names: Vec<_> =
        files.iter().take(NAMED_FILES).map(|path| path.as_ref().display().to_string()).collect();
    if files.len() > NAMED_FILES {
        names.push(format!("and {} more", files.len() - NAMED_FILES));
    }
    names.join(", ")
}

/// Writes a line to standard error, with its control characters made visible.
pub(crate) fn say(line: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", visible(line));
}

/// A calling program's view of a command's work.
#[derive(Default)]
pub struct Watch {
    messages: Mutex<Vec<String>>,
    stopped: AtomicBool,
}

impl Watch {
    /// Takes the problems, notes and advice so far.
    pub fn messages(&self) -> Vec<String> {
        std::mem::take(&mut self.messages.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Makes the work end soon: by an error or, in learning, by unwinding without a message.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    /// Fails once the work has been stopped.
    pub fn check(&self) -> io::Result<()> {
        if self.stopped.load(Ordering::Relaxed) { Err(io::Error::other("stopped")) } else { Ok(()) }
    }

    fn tell(&self, line: &str) {
        self.messages.lock().unwrap_or_else(PoisonError::into_inner).push(visible(line).into_owned());
    }
}

pub(crate) struct Console {
    /// What takes the place of standard error.
    watch: Option<Arc<Watch>>,
    quiet: bool,
    problems: AtomicBool,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self { watch: None, quiet, problems: AtomicBool::new(false) }
    }

    pub fn watched(watch: Arc<Watch>) -> Self {
        Self { watch: Some(watch), ..Self::new(true) }
    }

    /// Says something that `--quiet` silences.
    pub fn note(&self, line: &str) {
        match &self.watch {
            Some(watch) => watch.tell(line),
            None => self.status(line),
        }
    }

    /// The same for what went as it should, which a calling program is not told.
    pub fn status(&self, line: &str) {
        if !self.quiet {
            say(line);
        }
    }

    /// Reports a fault that the command goes on after, to end with status 1.
    pub fn problem(&self, line: &str) {
        self.problems.store(true, Ordering::Relaxed);
        match &self.watch {
            Some(watch) => watch.tell(line),
            None => say(&format!("error: {line}")),
        }
    }

    pub fn has_problems(&self) -> bool {
        self.problems.load(Ordering::Relaxed)
    }

    /// A bar for one stage of the work, unless it is not `wanted`.
    pub fn progress(&self, stage: &'static str, wanted: bool) -> Progress {
        let shown = wanted && !self.quiet && io::stderr().is_terminal();
        Progress { stage, start: shown.then(Instant::now), bar: OnceLock::new(), watch: self.watch.clone() }
    }

    /// Shows what was learnt, so that a person can recognise each class.
    pub fn summary(&self, summary: &Summary) {
        let classes: Vec<_> = summary.classes.iter().filter(|class| class.share > 0.0).collect();
        let (listed, rest) = classes.split_at(classes.len().min(LISTED_LANGUAGES));
        let width = listed.iter().map(|class| class.code.len()).fold("und".len(), usize::max);
        match classes.len() {
            0 => {}
            1 => self.status(&format!("Learnt 1 language from {} words:", summary.words)),
            count => self.status(&format!("Learnt {count} languages from {} words:", summary.words)),
        }
        for class in listed {
            let typical = class.typical[..class.typical.len().min(TYPICAL_WORDS)].join(" ");
            let closest =
                class.closest.as_ref().map(|code| format!("  (closest to {code})")).unwrap_or_default();
            self.status(
                format!("  {:<width$} {:5.1}%  {typical}{closest}", class.code, 100.0 * class.share)
                    .trim_end(),
            );
        }
        if !rest.is_empty() {
            let share: f32 = rest.iter().map(|class| class.share).sum();
            self.status(&format!("  and {} more, with {:.1}%", rest.len(), 100.0 * share));
        }
        if summary.undetermined >= 0.0005 && !classes.is_empty() {
            self.status(&format!(
                "  {:<width$} {:5.1}%  fits no language",
                "und",
                100.0 * summary.undetermined
            ));
        }
        summary.notes.iter().for_each(|note| self.note(&worded(&note.message())));
    }
}

/// A progress bar that appears once the work has proved long, and goes when it is dropped.
pub(crate) struct Progress {
    stage: &'static str,
    start: Option<Instant>,
    bar: OnceLock<ProgressBar>,
    watch: Option<Arc<Watch>>,
}

impl Progress {
    /// Fails once a calling program has stopped the work.
    pub fn check(&self) -> io::Result<()> {
        self.watch.as_ref().map_or(Ok(()), |watch| watch.check())
    }

    pub fn fraction(&self, done: f32) {
        if let Err(stopped) = self.check() {
            // Learning has no other way out.
            std::panic::resume_unwind(Box::new(stopped));
        }
        self.show(1000, "{msg:9} {wide_bar} {percent:>3}%", (done * 1000.0) as u64);
    }

    /// Shows how much input has been read, of a total that a pipe does not have.
    pub fn bytes(&self, done: u64, total: Option<u64>) {
        match total {
            Some(total) => self.show(total, "{msg:9} {wide_bar} {percent:>3}%  {eta} left", done),
            None => self.show(u64::MAX, "{msg:9} {decimal_bytes}", done),
        }
    }

    fn show(&self, length: u64, template: &str, position: u64) {
        if self.start.is_some_and(|start| start.elapsed() > BAR_DELAY) {
            let style = || ProgressStyle::with_template(template).expect("the templates are valid");
            let bar = self
                .bar
                .get_or_init(|| ProgressBar::new(length).with_style(style()).with_message(self.stage));
            bar.set_position(position);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

/// A library's message, with its options written as flags.
pub(crate) fn worded(message: &langseam::Message) -> String {
    message.worded(|setting, value| {
        let flag = format!("--{}", setting.name().replace('_', "-")).replace("--output", "-o");
        value.map_or_else(|| flag.clone(), |value| format!("{flag} {value}"))
    })
}
