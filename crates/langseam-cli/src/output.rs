//! Where results go: standard output, or a file that is replaced only when the result is whole.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use langseam::atomic::AtomicFile;
use langseam_formats::{Compression, Packer};
use same_file::Handle;

use crate::Usage;
use crate::corrections::spare_answers;

/// Where a command will write. It is checked before the work starts, and opened when there is something to write.
pub(crate) struct Destination<'a>(Option<&'a Path>);

impl<'a> Destination<'a> {
    /// Standard output for no path or `-`. Refuses to be any of the files `read`, by whatever name.
    pub fn new<'b>(path: Option<&'a Path>, read: impl IntoIterator<Item = &'b Path>) -> Result<Self> {
        let destination = Self(path.filter(|&path| path != Path::new("-")));
        if let Some(written) = regular_file(destination.0, Handle::stdout) {
            let named = |path: &'b Path| Some(path).filter(|&path| path != Path::new("-"));
            let same = |&path: &&'b Path| regular_file(named(path), Handle::stdin).as_ref() == Some(&written);
            if let Some(input) = read.into_iter().find(same) {
                let input = named(input).map_or("standard input".into(), |path| path.display().to_string());
                bail!(Usage(format!(
                    "the output would overwrite {input}, which is being read; write to another file"
                )));
            }
        }
        if let Some(path) = destination.file() {
            spare_answers(path, true)?;
        }
        // A trial finds a missing folder now rather than after learning. A pipe would take it for the end.
        if destination.0.is_some_and(|path| path.is_file() || path.is_dir() || !path.exists()) {
            destination.open()?;
        }
        Ok(destination)
    }

    /// A file that the caller has checked.
    pub fn checked(path: &'a Path) -> Self {
        Self(Some(path))
    }

    /// Its path, unless it is a stream.
    pub fn file(&self) -> Option<&'a Path> {
        self.0.filter(|path| !path.starts_with("/dev") || path.starts_with("/dev/shm"))
    }

    pub fn is_terminal(&self) -> bool {
        match self.0 {
            None => io::stdout().is_terminal(),
            Some(path) if path == Path::new("/dev/stdout") => io::stdout().is_terminal(),
            Some(path) => {
                ["/dev/tty", "/dev/pts/"].iter().any(|name| path.to_string_lossy().starts_with(name))
            }
        }
    }

    pub fn open(&self) -> Result<Output> {
        let failure = self
            .0
            .map_or("cannot write the output".into(), |path| format!("cannot write {}", path.display()));
        let sink = match self.0 {
            Some(path) => Sink::File(AtomicFile::create(path).context(failure.clone())?),
            None => Sink::Stdout(raw_stdout()),
        };
        let packer =
            Packer::new(sink, self.0.and_then(|path| Compression::split(path).0)).context(failure.clone())?;
        Ok(Output { writer: BufWriter::with_capacity(64 << 10, packer), failure })
    }

    /// Opens it for CSV. Without a byte-order mark, Excel takes such a file for one in a legacy encoding.
    pub fn open_csv(&self) -> Result<Output> {
        let mut output = self.open()?;
        if self.file().is_some() {
            output.write(|out| out.write_all("\u{feff}".as_bytes()))?;
        }
        Ok(output)
    }

    /// Refuses to write `what`, which is not for reading, to a terminal.
    pub fn refuse_terminal(&self, what: &str, extension: &str) -> Result<()> {
        if self.is_terminal() {
            bail!(Usage(format!("{what} is not for a terminal; name a file, as in -o out.{extension}")));
        }
        Ok(())
    }

    /// Writes a whole result.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut output = self.open()?;
        output.write(|out| out.write_all(bytes))?;
        output.finish()
    }
}

/// The identity of a path or a standard stream, if it is a file that writing could destroy.
fn regular_file(path: Option<&Path>, stream: fn() -> io::Result<Handle>) -> Option<Handle> {
    let handle = match path {
        Some(path) => Handle::from_path(Some(path).filter(|path| path.is_file())?),
        None => stream(),
    };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|found| found.is_file()))
}

/// Standard output without its own buffering by lines, which would search every byte for a line end.
fn raw_stdout() -> Box<dyn Write + Send> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}

/// Whether colours are welcome, by the `NO_COLOR` convention.
pub(crate) fn colors_allowed() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub(crate) struct Output {
    writer: BufWriter<Packer<Sink>>,
    failure: String,
}

impl Output {
    /// Lets `write` write, and names the output in its error.
    pub fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Packer<Sink>>) -> io::Result<()>,
    ) -> Result<()> {
        write(&mut self.writer).with_context(|| self.failure.clone())
    }

    /// Puts the result in place. Without this call, an earlier file stays as it was.
    pub fn finish(self) -> Result<()> {
        self.finish_by(AtomicFile::commit)
    }

    /// The same without waiting for the disk, which for each of thousands of files takes longer than the work.
    pub fn finish_quickly(self) -> Result<()> {
        self.finish_by(AtomicFile::commit_without_sync)
    }

    fn finish_by(self, commit: fn(AtomicFile) -> io::Result<()>) -> Result<()> {
        let sink = self.writer.into_inner().map_err(|error| error.into_error()).and_then(Packer::finish);
        let done = sink.and_then(|sink| match sink {
            Sink::File(file) => commit(file),
            Sink::Stdout(mut out) => out.flush(),
        });
        done.context(self.failure)
    }
}

pub(crate) enum Sink {
    Stdout(Box<dyn Write + Send>),
    File(AtomicFile),
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout(out) => out.write(bytes),
            Self::File(out) => out.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout(out) => out.flush(),
            Self::File(out) => out.flush(),
        }
    }
}
