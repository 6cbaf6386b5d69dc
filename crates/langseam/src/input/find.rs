//! Finds the files that the inputs name, and tells a folder's corpus from what lies beside it.

use std::fs;
use std::path::{Path, PathBuf};

use langseam_formats::{is_mail_side_file, is_maildir};
use walkdir::{DirEntry, WalkDir};

use super::copies;
use super::source::{Content, Found, Input};
use crate::error::{About, JobError, Result};
use crate::own_files::OutputKind;
use crate::settings::Reading;

/// Recordings, pictures, the styles, scripts and fonts of saved pages, ELAN's preferences and templates, and
/// TalkBank's descriptions of a corpus.
const SIDE_FILES: &str = "wav mp3 m4a aac aif aiff flac ogg opus wma mp4 m4v mov mpg mpeg avi mkv webm wmv \
    jpg jpeg png gif webp heic bmp tif tiff ico svg tgs css js woff woff2 ttf pfsx pfs etf cdc";

/// The files that `named` are or hold, without those that a folder holds in the folder `output`; and the files that
/// are passed over.
pub(super) fn inputs(
    named: &[Input],
    reading: &Reading,
    labelled: bool,
    output: Option<&Path>,
) -> Result<(Vec<Found>, Vec<PathBuf>)> {
    let output = output.and_then(|folder| folder.canonicalize().ok());
    let (mut inputs, mut passed_over, mut marks, mut outputs) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for input in named {
        let path = input.name();
        let (content, size) = match input {
            Input::Bytes(_, bytes) => (Content::Bytes(bytes.clone()), Some(bytes.len() as u64)),
            Input::Documents(documents) => (Content::Documents(documents.clone()), Some(0)),
            Input::Path(_) if path == Path::new("-") => (Content::Stdin, None),
            Input::Path(_) => match fs::metadata(path) {
                Ok(found) if found.is_dir() => {
                    for file in files_in(path, output.as_deref()) {
                        match role(&file.path) {
                            Role::Mark => marks.push(file.path),
                            Role::Beside => passed_over.push(file.path),
                            role => {
                                outputs.extend((role == Role::Labels).then(|| file.path.clone()));
                                inputs.push(file);
                            }
                        }
                    }
                    continue;
                }
                // Where `/dev/stdin` shares its position with the descriptor, it too can be read only once.
                Ok(found) => {
                    (Content::File, (found.is_file() && !path.starts_with("/dev")).then_some(found.len()))
                }
                Err(error) if named.len() == 1 => {
                    return Err(error).about(format!("cannot read {}", path.display()));
                }
                Err(error) => {
                    inputs.push(unreadable(path, error));
                    continue;
                }
            },
        };
        inputs.push(Found::new(path.to_owned(), content, size));
    }
    let mut found = copies::by_marks(&inputs, &marks);
    found.extend(copies::by_text(&inputs, outputs, reading, labelled));
    named.iter().for_each(|input| _ = found.remove(input.name()));
    passed_over.extend(inputs.extract_if(.., |input| found.contains(&input.path)).map(|input| input.path));
    match named.first() {
        Some(folder) if inputs.is_empty() => {
            Err(JobError::input("the folder holds no files to read").about(folder.name().display()))
        }
        _ => Ok((inputs, passed_over)),
    }
}

/// What a file in a folder is.
#[derive(PartialEq)]
enum Role {
    Corpus,
    /// Our labelled text, which is a part of the corpus unless it is a copy of another part.
    Labels,
    /// A recording, a side file or one of our results. Most would pass for text, and spoil the counts.
    Beside,
    /// The mark of an output folder.
    Mark,
}

fn role(path: &Path) -> Role {
    let extension = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    match extension(path).as_str() {
        _ if path.ends_with(copies::MARK) => Role::Mark,
        _ if is_mail_side_file(path) || path.ends_with("0types.txt") => Role::Beside,
        // ELAN's backups are `a.eaf.001` and so on.
        number if number.parse::<u16>().is_ok() && extension(&path.with_extension("")) == "eaf" => {
            Role::Beside
        }
        found if SIDE_FILES.split(' ').any(|known| known == found) => Role::Beside,
        // Nothing shows who wrote a treebank, so any may be a copy of a text beside it.
        "conllu" => Role::Labels,
        _ => match OutputKind::of(path) {
            None => Role::Corpus,
            Some(OutputKind::Labels | OutputKind::Records) => Role::Labels,
            Some(_) => Role::Beside,
        },
    }
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Found {
    Found::new(path.to_owned(), Content::Unreadable(format!("cannot read it: {cause}")), Some(0))
}

/// The files in a folder and below it, sorted, without hidden ones, Office's locks or a Maildir's indexes.
fn files_in(folder: &Path, output: Option<&Path>) -> impl Iterator<Item = Found> {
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
            found.is_file().then(|| Found::new(entry.into_path(), Content::File, Some(found.len())))
        }
        Err(error) => {
            let cause =
                error.io_error().map_or("it links to a folder that holds it".into(), ToString::to_string);
            Some(unreadable(error.path().unwrap_or(folder), cause))
        }
    })
}
