//! Standard output, or a file that is replaced only when the result is whole.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use langseam_analysis::review;
use langseam_core::Setting;
use langseam_core::atomic::AtomicFile;
use langseam_formats::{Compression, Compressor};
use same_file::Handle;

use super::Output;
use crate::error::{About, Result, misuse};

/// An [`Output`] that was checked before the work starts, and is opened when there is something to write.
#[derive(Debug)]
pub struct Destination(Target);

#[derive(Debug)]
enum Target {
    Stdout,
    Path(PathBuf),
    Memory,
}

impl Destination {
    /// Refuses to be any of the files `read`, by whatever name, or to replace a file for which `is_earlier` says that
    /// it is no earlier output of `what`, such as "a model".
    pub fn new<'a>(
        output: &Output,
        read: impl IntoIterator<Item = &'a Path>,
        what: &str,
        is_earlier: impl FnOnce(&Path) -> bool,
    ) -> Result<Self> {
        let path = output.named();
        if let Some(written) = regular_file(path, Handle::stdout) {
            let named = |path: &'a Path| Some(path).filter(|&path| path != Path::new("-"));
            let same = |&path: &&'a Path| regular_file(named(path), Handle::stdin).as_ref() == Some(&written);
            if let Some(input) = read.into_iter().find(same) {
                let input = named(input).map_or("standard input".into(), |path| path.display().to_string());
                misuse![format!(
                    "the output would overwrite {input}, which is being read; write to another file"
                )];
            }
        }
        let destination = Self(path.map_or(Target::Stdout, |path| Target::Path(path.to_owned())));
        destination.check_existing(output.force, what, is_earlier)?;
        // A trial finds a missing folder now rather than after learning. A pipe would take it for the end.
        if path.is_some_and(|path| path.is_file() || path.is_dir() || !path.exists()) {
            destination.open()?;
        }
        Ok(destination)
    }

    /// Standard output, for a program that reads no file.
    pub fn stdout() -> Self {
        Self(Target::Stdout)
    }

    /// A file that the caller checks.
    pub(crate) fn unchecked(path: &Path) -> Self {
        Self(Target::Path(path.to_owned()))
    }

    /// The bytes that [`Writer::into_bytes`] returns.
    pub(crate) fn memory() -> Self {
        Self(Target::Memory)
    }

    /// Refuses to replace a file that is no earlier output, unless with `force`, or ever one that holds answers.
    pub(crate) fn check_existing(
        &self,
        force: bool,
        what: &str,
        is_earlier: impl FnOnce(&Path) -> bool,
    ) -> Result<()> {
        let Some(path) = self.existing() else { return Ok(()) };
        self.keep_answers()?;
        if !force && !is_earlier(path) {
            let name = path.display();
            misuse![
                format!("{name} exists and is not {what} from an earlier run; name another file with "),
                Setting::Output,
                ", or pass ",
                Setting::Force,
                " to replace it"
            ];
        }
        Ok(())
    }

    /// Refuses to replace a review table that has been filled in.
    pub fn keep_answers(&self) -> Result<()> {
        match self.existing() {
            Some(path) if matches!(review::holds_answers(path), Ok(Some(true))) => misuse![
                format!("{} holds answers, so it is not overwritten; ", path.display()),
                "write to another file, and pass this one to ",
                Setting::Corrections
            ],
            _ => Ok(()),
        }
    }

    /// Its path, if a file there holds anything.
    fn existing(&self) -> Option<&Path> {
        self.file().filter(|path| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0))
    }

    /// Its path, unless it is a stream.
    pub fn file(&self) -> Option<&Path> {
        let Target::Path(path) = &self.0 else { return None };
        (!path.starts_with("/dev") || path.starts_with("/dev/shm")).then_some(path)
    }

    /// Whether it is a terminal.
    pub fn is_terminal(&self) -> bool {
        match &self.0 {
            Target::Path(path) if path != Path::new("/dev/stdout") => {
                ["/dev/tty", "/dev/pts/"].iter().any(|name| path.to_string_lossy().starts_with(name))
            }
            Target::Memory => false,
            _ => io::stdout().is_terminal(),
        }
    }

    /// Whether colours are welcome, by the `NO_COLOR` convention.
    pub fn allows_colors(&self) -> bool {
        std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
    }

    /// Starts to write.
    pub fn open(&self) -> Result<Writer> {
        let mut failure = "cannot write the output".to_owned();
        let (sink, compression) = match &self.0 {
            Target::Stdout => (Sink::Stdout(raw_stdout()), None),
            Target::Memory => (Sink::Memory(Vec::new()), None),
            Target::Path(path) => {
                failure = format!("cannot write {}", path.display());
                (Sink::File(AtomicFile::create(path).about(&failure)?), Compression::split(path).0)
            }
        };
        let compressor = Compressor::new(sink, compression).about(&failure)?;
        Ok(Writer { writer: BufWriter::with_capacity(64 << 10, compressor), failure })
    }

    /// Starts to write CSV. Without a byte-order mark, Excel takes such a file for one in a legacy encoding.
    pub fn open_csv(&self) -> Result<Writer> {
        let mut writer = self.open()?;
        if self.file().is_some() {
            writer.write(|out| out.write_all("\u{feff}".as_bytes()))?;
        }
        Ok(writer)
    }

    /// Refuses to write `what`, which is not for reading, to a terminal.
    pub fn refuse_terminal(&self, what: &str, extension: &str) -> Result<()> {
        if self.is_terminal() {
            let example = Setting::Output.is(format!("out.{extension}"));
            misuse![format!("{what} is not for a terminal; name a file, as in "), example];
        }
        Ok(())
    }

    /// Writes a whole result.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut writer = self.open()?;
        writer.write(|out| out.write_all(bytes))?;
        writer.finish()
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

/// An open [`Destination`].
pub struct Writer {
    writer: BufWriter<Compressor<Sink>>,
    failure: String,
}

impl Writer {
    /// Lets `write` write, and names the output in its error.
    pub fn write(&mut self, write: impl FnOnce(&mut &mut dyn Write) -> io::Result<()>) -> Result<()> {
        write(&mut (&mut self.writer as &mut dyn Write)).about(&self.failure)
    }

    /// Puts the result in place. Without this call, an earlier file stays as it was.
    pub fn finish(self) -> Result<()> {
        self.into_bytes().map(drop)
    }

    /// The same, and returns what was written to memory.
    pub(crate) fn into_bytes(self) -> Result<Vec<u8>> {
        self.finish_by(AtomicFile::commit)
    }

    /// The same without waiting for the disk, which for each of thousands of files takes longer than the work.
    pub(crate) fn finish_quickly(self) -> Result<()> {
        self.finish_by(AtomicFile::commit_without_sync).map(drop)
    }

    fn finish_by(self, commit: fn(AtomicFile) -> io::Result<()>) -> Result<Vec<u8>> {
        let sink = self.writer.into_inner().map_err(|error| error.into_error()).and_then(Compressor::finish);
        let done = sink.and_then(|sink| match sink {
            Sink::File(file) => commit(file).map(|()| Vec::new()),
            Sink::Stdout(mut out) => out.flush().map(|()| Vec::new()),
            Sink::Memory(bytes) => Ok(bytes),
        });
        done.about(self.failure)
    }
}

enum Sink {
    Stdout(Box<dyn Write + Send>),
    File(AtomicFile),
    Memory(Vec<u8>),
}

impl Sink {
    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(out) => out,
            Self::File(out) => out,
            Self::Memory(out) => out,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush()
    }
}
