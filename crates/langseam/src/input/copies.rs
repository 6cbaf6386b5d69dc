//! Finds the labelled copies that lie in a folder beside their originals, whose words would count twice.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use langseam_core::atomic;
use langseam_formats::{Compression, OutputFormat};

use super::source::Found;
use crate::error::{About, Result};
use crate::own_files::Opening;
use crate::settings::Reading;

/// So much of each file's start is compared: about sixty words.
const OPENING_LETTERS: usize = 300;

/// The hidden file in a folder of such copies. Each line is a way up, as in `../..`, to a folder of originals.
pub(super) const MARK: &str = ".langseam-outputs";

/// Says that the originals of the files in `folder` have the same paths in the folder so many `levels` above it.
pub(crate) fn mark(folder: &Path, levels: usize) -> Result<()> {
    let path = folder.join(MARK);
    let mut ways = ways_up(&path);
    ways.insert(vec![".."; levels].join("/"));
    let lines: String = ways.into_iter().map(|way| way + "\n").collect();
    atomic::write(&path, lines.as_bytes()).about(format_args!("cannot write {}", path.display()))
}

fn ways_up(mark: &Path) -> BTreeSet<String> {
    let lines = fs::read_to_string(mark).unwrap_or_default();
    lines.lines().filter(|line| line.split('/').all(|step| step == "..")).map(str::to_owned).collect()
}

/// Those of `outputs`, which hold labelled text, that start with text of other inputs. With `labelled`, that text
/// must have labels too.
pub(super) fn by_text(
    inputs: &[Found],
    outputs: Vec<PathBuf>,
    reading: &Reading,
    labelled: bool,
) -> Vec<PathBuf> {
    let outputs: HashSet<_> = outputs.into_iter().collect();
    let readable = inputs.iter().filter(|input| input.size.is_some());
    let (outputs, others): (Vec<_>, Vec<_>) = readable.partition(|input| outputs.contains(&input.path));
    if outputs.is_empty() || others.is_empty() {
        return Vec::new();
    }
    // An output is read by its own format, whatever the others have.
    let openings: Vec<_> =
        outputs.iter().map(|output| output.opening(&Reading::default(), OPENING_LETTERS, false)).collect();
    let wanted: HashSet<_> = openings.iter().flat_map(|opening| &opening.0).collect();
    let shingles = others.iter().flat_map(|other| other.opening(reading, OPENING_LETTERS, labelled).0);
    let elsewhere = Opening(shingles.filter(|shingle| wanted.contains(shingle)).collect());
    let copies = outputs.iter().zip(&openings).filter(|(_, opening)| opening.is_in(&elsewhere));
    copies.map(|(output, _)| output.path.clone()).collect()
}

/// The inputs under `marks` that are copies of other inputs. Any other file there, be it the user's own or a copy
/// whose original is not read, is none.
pub(super) fn by_marks(inputs: &[Found], marks: &[PathBuf]) -> HashSet<PathBuf> {
    if marks.is_empty() {
        return HashSet::new();
    }
    let folders: Vec<_> = marks.iter().filter_map(|mark| Some((mark.parent()?, ways_up(mark)))).collect();
    let read: HashSet<_> = inputs.iter().filter_map(|input| input.path.canonicalize().ok()).collect();
    let is_copy = |file: &Path| {
        folders.iter().any(|(folder, ways)| {
            let names = file.strip_prefix(folder).map(original_names).unwrap_or_default();
            let is_another =
                |real: PathBuf| read.contains(&real) && file.canonicalize().is_ok_and(|own| own != real);
            let mut originals =
                ways.iter().flat_map(|way| names.iter().map(move |name| folder.join(way).join(name)));
            originals.any(|original| original.canonicalize().is_ok_and(is_another))
        })
    };
    inputs.iter().map(|input| &input.path).filter(|path| is_copy(path)).cloned().collect()
}

/// The names that an output's input may have: its own, or that without the extension of the output's format.
fn original_names(output: &Path) -> Vec<PathBuf> {
    let (mut names, unpacked) = (vec![output.to_owned()], Compression::split(output).1);
    if OutputFormat::NAMES.iter().any(|(_, format)| unpacked.extension() == Some(format.extension().as_ref()))
    {
        let bare = unpacked.with_extension("");
        names.extend(
            [Compression::Gzip, Compression::Zstd].map(|kind| bare.with_added_extension(kind.extension())),
        );
        names.push(bare);
    }
    names
}
