//! Where results go, and what they may replace.

mod destination;
pub(crate) mod folder;

use std::path::{Path, PathBuf};

use langseam_formats::Compression;

use crate::error::{Result, misuse};
pub use destination::{Destination, Writer};

/// The extensions of files that their usual programs cannot open if they hold anything else.
const PARTICULAR: &str = "xlsx xls ods docx doc odt pdf html htm png svg parquet zip";

/// Where to write. The default is standard output.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// A file, or for labelled text a folder; `None` or `-` for standard output. A name that ends in `.gz` or `.zst`
    /// compresses.
    pub path: Option<PathBuf>,
    /// Whether to replace a file that is not an earlier output of the same kind. An input is never replaced.
    pub force: bool,
}

impl Output {
    /// A file or folder.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), force: false }
    }

    pub(crate) fn named(&self) -> Option<&Path> {
        self.path.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// The one among `formats` that is named by the output's extension, if any. Refuses an extension that promises
    /// some other format.
    pub fn format<T: Copy>(&self, formats: &[(&str, T)]) -> Result<Option<T>> {
        let Some(path) = self.named() else { return Ok(None) };
        let found =
            Compression::split(path).1.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = formats.iter().find(|(name, _)| *name == found).map(|&(_, format)| format);
        if format.is_none() && PARTICULAR.split(' ').any(|known| known == found) {
            let names: Vec<_> = formats.iter().map(|&(name, _)| name).collect();
            misuse![
                format!("this job writes no .{found} file; name the output for one of its formats: "),
                names.join(", ")
            ];
        }
        Ok(format)
    }
}
