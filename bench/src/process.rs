//! Runs a process and measures it.

use std::io::{self, Seek};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail};
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Timing {
    pub seconds: f64,
    pub processor: f64,
    /// It starts at the parent's, so the benchmark itself never holds a text.
    pub peak_bytes: u64,
}

/// How langseam ends on input that it will not take.
#[derive(Debug)]
pub struct Refused(pub String);

impl std::fmt::Display for Refused {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0.trim_end())
    }
}

/// Times a process from its start to its exit. `read` is given its standard output, if that is piped.
pub fn time(command: &mut Command, read: impl FnOnce(&mut dyn io::Read) -> io::Result<()>) -> Result<Timing> {
    let mut errors = tempfile::tempfile()?;
    command.stderr(errors.try_clone()?);
    let start = Instant::now();
    let mut child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
    child.stdout.as_mut().map_or(Ok(()), |output| read(output))?;
    let ended = child.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    errors.rewind()?;
    match (ended.status.code(), io::read_to_string(errors)?) {
        (Some(0), _) => {}
        (Some(1 | 2), message) => bail!(Refused(message)),
        (_, message) => bail!("{command:?} failed: {message}"),
    }
    let processor = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok(Timing { seconds, processor, peak_bytes: ended.rusage.maxrss })
}

/// The same with its output thrown away.
pub fn time_quietly(command: &mut Command) -> Result<Timing> {
    time(command.stdout(Stdio::null()), |_| Ok(()))
}
