//! The files that lie in a corpus's folder without being a part of it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use langseam::{Error, Model};
use langseam_analysis::{report, review};

use crate::console::some_of;

/// Recordings, and ELAN's preferences and templates.
const EXTENSIONS: &str =
    "wav mp3 m4a aac aif aiff flac ogg opus wma mp4 m4v mov mpg mpeg avi mkv webm wmv pfsx pfs etf";
/// A larger file is no review table, and need not be opened to find that out.
const TABLE_BYTES: u64 = 64 << 20;

/// Whether a file of this size is a recording, one of ELAN's own or one of ours. Most of these would pass for
/// text, and spoil the counts.
pub(super) fn is_companion(path: &Path, size: u64) -> bool {
    let extension = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    match extension(path).as_str() {
        // ELAN's backups are `a.eaf.001` and so on.
        number if number.parse::<u16>().is_ok() => extension(&path.with_extension("")) == "eaf",
        "html" | "htm" => report::is_page(&start(path)),
        "model" | "bin" | "" => is_model(&start(path)),
        "csv" | "xlsx" => size <= TABLE_BYTES && matches!(review::holds_answers(path), Ok(Some(_))),
        other => EXTENSIONS.split(' ').any(|known| known == other),
    }
}

/// A model's start is a model cut short. So is an empty file, which is text too.
fn is_model(start: &[u8]) -> bool {
    start.contains(&0) && !matches!(Model::from_bytes(start), Err(Error::ForeignModel))
}

/// A file's first bytes. One that cannot be read is reported by the pass.
fn start(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    start
}

pub(super) fn note(companions: &[PathBuf]) -> Option<String> {
    let what =
        "Passed over as recordings, ELAN's own files, review tables, reports, models or labelled copies";
    (!companions.is_empty()).then(|| format!("{what}: {}.", some_of(companions)))
}
