//! Knows the labelled copies that `segment` left inside a folder of inputs, whose words would count twice.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use langseam_formats::{Compression, OutputFormat};

use super::Input;
use crate::output::Destination;

/// The hidden file in a folder of such copies. Each line is a way up, as in `../..`, to a folder of originals.
pub(super) const MARK: &str = ".langseam-outputs";

/// Says that the originals of the files in `folder` have the same paths in the folder so many `levels` above it.
pub(crate) fn mark(folder: &Path, levels: usize) -> Result<()> {
    let path = folder.join(MARK);
    let mut ways = ways_up(&path);
    ways.insert(vec![".."; levels].join("/"));
    Destination::checked(&path).write(ways.into_iter().map(|way| way + "\n").collect::<String>().as_bytes())
}

fn ways_up(mark: &Path) -> BTreeSet<String> {
    let lines = fs::read_to_string(mark).unwrap_or_default();
    lines.lines().filter(|line| line.split('/').all(|step| step == "..")).map(str::to_owned).collect()
}

/// Takes out the inputs under `marks` that are copies of other inputs, unless they were `named`. Any other file
/// there, be it the user's own or a copy whose original is not read, stays.
pub(super) fn take(inputs: &mut Vec<Input>, marks: &[PathBuf], named: &[PathBuf]) -> Vec<PathBuf> {
    if marks.is_empty() {
        return Vec::new();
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
    let copies = inputs.extract_if(.., |input| is_copy(&input.path) && !named.contains(&input.path));
    copies.map(|input| input.path).collect()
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
