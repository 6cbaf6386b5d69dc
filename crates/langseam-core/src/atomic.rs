//! Writes a file so that a failure or a kill leaves the earlier one whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// A file that takes its name only on [`AtomicFile::commit`]. Devices and pipes, which cannot be replaced,
/// are written directly.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    /// The name that it has meanwhile, on systems where it must have one.
    temporary: Option<TempPath>,
    /// `None` when it is written directly.
    target: Option<PathBuf>,
}

impl AtomicFile {
    /// Starts to write `path`. A link is followed, and a file that exists keeps its permissions.
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let target = follow_links(path).filter(|_| existing.as_ref().is_none_or(|found| found.is_file()));
        let Some(target) = target else {
            return Ok(Self {
                file: OpenOptions::new().append(true).open(path)?,
                temporary: None,
                target: None,
            });
        };
        if existing.as_ref().is_some_and(|found| found.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let (file, temporary) = match unnamed::create(folder_of(&target)) {
            Some(file) => (file, None),
            // `File::create_new` gives the ordinary permissions, where `tempfile` would give private ones.
            None => beside(&target, |path| File::create_new(path)).map(|(file, path)| (file, Some(path)))?,
        };
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, temporary, target: Some(target) })
    }

    /// Puts the file in place.
    pub fn commit(self) -> io::Result<()> {
        if self.target.is_some() {
            self.file.sync_data()?;
        }
        self.commit_without_sync()
    }

    /// Puts the file in place without waiting for the disk. That is as safe from a kill, but not from a power cut.
    pub fn commit_without_sync(self) -> io::Result<()> {
        let Some(target) = self.target else { return Ok(()) };
        let temporary = match self.temporary {
            Some(temporary) => temporary,
            // A new name needs no detour.
            None if unnamed::link(&self.file, &target).is_ok() => return Ok(()),
            None => beside(&target, |path| unnamed::link(&self.file, path))?.1,
        };
        drop(self.file);
        Ok(temporary.persist(target)?)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Writes a whole file atomically.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Lets `make` make a file under a free, hidden name in the target's folder.
fn beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Ok(tempfile::Builder::new().prefix(".langseam-").make_in(folder_of(target), make)?.into_parts())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The name to replace; `None` for a loop, or for a way to an open descriptor such as `/dev/stdout`.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if fs::symlink_metadata(&path).is_err() {
            return Some(path);
        }
        let folder = folder_of(&path);
        if folder.canonicalize().is_ok_and(|real| real.starts_with("/proc") || real.starts_with("/dev/fd")) {
            return None;
        }
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Some(path),
        }
    }
    None
}

/// Files without a name, of which an interrupted run leaves nothing behind.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    use super::{File, Path, io};

    const DESCRIPTORS: &str = "/proc/self/fd";

    pub fn create(folder: &Path) -> Option<File> {
        let file = open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from(0o666));
        file.ok().filter(|_| Path::new(DESCRIPTORS).exists()).map(File::from)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, format!("{DESCRIPTORS}/{}", file.as_raw_fd()), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub fn create(_folder: &Path) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
