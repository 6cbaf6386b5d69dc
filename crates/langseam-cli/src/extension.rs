//! What the name of an output says of its format.

use std::path::Path;

use anyhow::{Result, bail};
use langseam_formats::Compression;

use crate::Usage;
use crate::flags::named;

/// The extensions of files that their usual programs cannot open if they hold anything else.
const PARTICULAR: &str = "xlsx xls ods docx doc odt pdf html htm png svg parquet zip";

/// The format that `--to` names, or else the one among `formats` whose name is the extension of `path`.
pub(crate) fn format<T: Copy>(
    to: Option<T>,
    path: Option<&Path>,
    formats: &[(&str, T)],
) -> Result<Option<T>> {
    let format = to.or_else(|| named(formats, &of(path)?));
    if format.is_none() {
        refuse_misleading(path, &formats.iter().map(|&(name, _)| name).collect::<Vec<_>>())?;
    }
    Ok(format)
}

/// Refuses a name that promises another format than those that are `written`.
pub(crate) fn refuse_misleading(path: Option<&Path>, written: &[&str]) -> Result<()> {
    match of(path) {
        Some(found) if PARTICULAR.split(' ').any(|known| known == found) && !written.contains(&&*found) => {
            bail!(Usage(format!(
                "this command writes no .{found} file; name the output for one of its formats: {}",
                written.join(", ")
            )))
        }
        _ => Ok(()),
    }
}

/// The extension in small letters, under any that tells of compression.
fn of(path: Option<&Path>) -> Option<String> {
    Some(Compression::split(path?).1.extension()?.to_str()?.to_ascii_lowercase())
}
