//! Tells the mail in a mail program's folder from its other files.

use std::ffi::OsStr;
use std::path::Path;

/// Thunderbird's own files beside its mailboxes, in small letters.
const THUNDERBIRD_FILES: &str = "msgfilterrules.dat rules.dat rulesbackup.dat popstate.dat sort.dat filterlog.html junklog.html mailfilt.log";

/// Whether a file in a folder holds no mail to read: one of Thunderbird's indexes and logs, its `Trash`, or a
/// Maildir's message that is flagged as trashed.
pub fn is_mail_side_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    // Flags follow `:2,`, or on Windows `!2,` or `;2,`.
    let flags = name.rsplit_once("2,").filter(|(before, _)| before.ends_with([':', '!', ';']));
    flags.is_some_and(|(_, flags)| flags.contains('T')) && root(path).is_some()
        || name.ends_with(".msf")
        || THUNDERBIRD_FILES.split(' ').any(|own| name.eq_ignore_ascii_case(own))
        || name == "Trash" && path.with_extension("msf").exists()
}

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
