//! Finds the files that a command line names.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use langseam_formats::is_maildir;
use walkdir::{DirEntry, WalkDir};

use super::companions::is_companion;
use super::{Content, Input, copies};

/// The files that `paths` name or hold, without those that a folder holds in the folder `output`; and
/// the companions that the folders hold beside them.
pub(super) fn inputs(paths: &[PathBuf], output: Option<&Path>) -> Result<(Vec<Input>, Vec<PathBuf>)> {
    let output = output.and_then(|folder| folder.canonicalize().ok());
    let (mut inputs, mut companions, mut marks) = (Vec::new(), Vec::new(), Vec::new());
    for path in paths {
        match fs::metadata(path) {
            _ if path == Path::new("-") => inputs.push(Input::new(path.clone(), Content::Stdin, None)),
            Ok(found) if found.is_dir() => {
                for input in files_in(path, output.as_deref()) {
                    if input.path.ends_with(copies::MARK) {
                        marks.push(input.path);
                    } else if is_companion(&input.path, input.size.unwrap_or_default()) {
                        companions.push(input.path);
                    } else {
                        inputs.push(input);
                    }
                }
            }
            Ok(found) => {
                // Where `/dev/stdin` shares its position with the descriptor, it too can be read only once.
                let size = (found.is_file() && !path.starts_with("/dev")).then_some(found.len());
                inputs.push(Input::new(path.clone(), Content::Path, size));
            }
            Err(error) if paths.len() == 1 => {
                return Err(error).context(format!("cannot read {}", path.display()));
            }
            Err(error) => inputs.push(unreadable(path, error)),
        }
    }
    companions.extend(copies::take(&mut inputs, &marks, paths));
    if inputs.is_empty() {
        bail!("{}: the folder holds no files to read", paths[0].display());
    }
    Ok((inputs, companions))
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Input {
    Input::new(path.to_owned(), Content::Unreadable(format!("cannot read it: {cause}")), Some(0))
}

/// The files in a folder and below it, sorted, without hidden ones, Office's locks or a Maildir's indexes.
fn files_in(folder: &Path, output: Option<&Path>) -> impl Iterator<Item = Input> {
    // Whether each folder on the way down is a Maildir, which is asked once for all its files.
    let mut maildirs = Vec::new();
    let shown = move |entry: &DirEntry| {
        let (name, is_folder) = (entry.file_name().as_encoded_bytes(), entry.file_type().is_dir());
        maildirs.truncate(entry.depth());
        // Beside its mail, a Maildir has a folder of unfinished deliveries and a server's indexes.
        let is_bookkeeping = maildirs.last() == Some(&true) && (name == b"tmp" || !is_folder);
        maildirs.push(is_folder && is_maildir(entry.path()));
        let is_output = |output: &Path| entry.path().canonicalize().is_ok_and(|real| real == output);
        let is_hidden = name.starts_with(b".") && name != copies::MARK.as_bytes() || name.starts_with(b"~$");
        entry.depth() == 0 || !(is_hidden || is_bookkeeping || is_folder && output.is_some_and(is_output))
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(shown);
    entries.filter_map(move |entry| match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
        Ok((found, entry)) => {
            found.is_file().then(|| Input::new(entry.into_path(), Content::Path, Some(found.len())))
        }
        Err(error) => {
            let cause =
                error.io_error().map_or("it links to a folder that holds it".into(), ToString::to_string);
            Some(unreadable(error.path().unwrap_or(folder), cause))
        }
    })
}
