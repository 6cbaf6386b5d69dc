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
    rename: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts to write `path`. A link is followed, and a file that exists keeps its permissions.
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let target = follow_links(path).filter(|_| existing.as_ref().is_none_or(|found| found.is_file()));
        let Some(target) = target else {
            return Ok(Self { file: OpenOptions::new().append(true).open(path)?, rename: None });
        };
        if existing.as_ref().is_some_and(|found| found.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // `File::create_new` gives the ordinary permissions, where `tempfile` would give private ones.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".langseam-")
            .make_in(folder_of(&target), |path| File::create_new(path))?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, rename: Some((temporary, target)) })
    }

    /// Puts the file in place.
    pub fn commit(self) -> io::Result<()> {
        let Some((temporary, target)) = self.rename else { return Ok(()) };
        self.file.sync_data()?;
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

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The name to replace; `None` for a loop, or for a way to an open descriptor such as `/dev/stdout`.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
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
