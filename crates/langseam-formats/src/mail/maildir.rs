//! Tells the messages of a Maildir from its other files.

use std::ffi::OsStr;
use std::path::Path;

/// Whether `folder` is a Maildir. Two of its three folders are enough, since copies lose the empty ones.
pub fn is_maildir(folder: &Path) -> bool {
    ["cur", "new", "tmp"].iter().filter(|name| folder.join(name).is_dir()).count() >= 2
}

/// The folder above `path`'s own, if that is named `cur` or `new`.
pub(super) fn root(path: &Path) -> Option<&Path> {
    let folder = path.parent()?;
    folder.parent().filter(|_| matches!(folder.file_name().and_then(OsStr::to_str), Some("cur" | "new")))
}

/// Whether `path` is a message in a Maildir, whatever its name and content.
pub(crate) fn is_in_maildir(path: &Path) -> bool {
    root(path).is_some_and(is_maildir)
}
