//! Names an output for each input, in an output folder.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use langseam_core::{Message, Setting};
use langseam_formats::{Compression, InputFormat, OutputFormat};

use crate::error::{About, JobError, Result, misuse};
use crate::input::{Inputs, copies};

/// Whether `output` means a folder: it is one, it ends in a slash, or it is a new name without an extension
/// for a folder's files or several.
pub(crate) fn is_meant(output: &Path, arguments: &[PathBuf]) -> bool {
    let several = arguments.len() > 1 || arguments.iter().any(|path| path.is_dir());
    output.is_dir()
        || output.to_string_lossy().ends_with(std::path::is_separator)
        || several && output != Path::new("-") && output.extension().is_none() && !output.exists()
}

/// The path of each input's output. None is another's, or a file that is read. `written` gives the format that is
/// written for an input's, whose extension is added unless it is the same; or why none can be.
pub(crate) fn plan<'a>(
    folder: &Path,
    inputs: &mut Inputs,
    also_read: impl Iterator<Item = &'a Path>,
    written: impl Fn(Option<InputFormat>) -> Result<Option<OutputFormat>, Message>,
) -> Result<Vec<PathBuf>> {
    if inputs.paths().any(|path| path == Path::new("-")) {
        misuse![
            format!("standard input has no name to take in {}; name a file with ", folder.display()),
            Setting::Output
        ];
    }
    let (real, arguments) = (folder.canonicalize().ok(), &inputs.named_paths());
    if let Some(same) = arguments.iter().find(|path| real.is_some() && path.canonicalize().ok() == real) {
        misuse![format!(
            "{} is being read, so its outputs would be too; write to another folder",
            same.display()
        )];
    }
    let formats = inputs.formats()?;
    let (mut files, (base, relatives)) = (Vec::new(), relative_paths(arguments, inputs)?);
    for (relative, format) in relatives.into_iter().zip(formats) {
        let written =
            written(format).map_err(|problem| JobError::usage(problem).about(relative.display()))?;
        let other = written.filter(|&written| format.and_then(InputFormat::output) != Some(written));
        files.push(folder.join(other.map(|other| renamed(&relative, other)).unwrap_or(relative)));
    }
    check(&files, inputs, also_read)?;
    std::fs::create_dir_all(folder).about(format_args!("cannot make the folder {}", folder.display()))?;
    let real = folder.canonicalize()?;
    if arguments.iter().any(|path| path.canonicalize().is_ok_and(|outer| real.starts_with(outer)))
        && let Some(below) = base.and_then(|base| real.strip_prefix(base).ok())
    {
        copies::mark(folder, below.iter().count())?;
    }
    Ok(files)
}

/// `a.txt.gz` as `a.txt.csv.gz`. Its own extension stays, so that it differs from the output of `a.eml.gz`.
fn renamed(path: &Path, format: OutputFormat) -> PathBuf {
    let (compression, mut path) = Compression::split(path);
    path.add_extension(format.extension());
    if let Some(compression) = compression.filter(|_| format != OutputFormat::Xlsx) {
        path.add_extension(compression.extension());
    }
    path
}

/// The deepest folder that holds all the arguments, or is the only one; and each input's path from there.
fn relative_paths(arguments: &[PathBuf], inputs: &Inputs) -> Result<(Option<PathBuf>, Vec<PathBuf>)> {
    let mut roots = HashMap::new();
    for argument in arguments {
        let root = if argument.is_dir() { argument } else { argument.parent().unwrap_or(argument) };
        // A missing file is reported when it is read.
        if !roots.contains_key(root)
            && let Ok(real) = Path::new(".").join(root).canonicalize()
        {
            roots.insert(root, real);
        }
    }
    let shared = |base: &&Path| roots.values().all(|root| root.starts_with(base));
    let base = roots.values().next().and_then(|root| root.ancestors().find(shared));
    let relative = |path: &Path| {
        let (root, real) = path.ancestors().find_map(|root| roots.get_key_value(root))?;
        let relative = real.strip_prefix(base?).ok()?.join(path.strip_prefix(root).ok()?);
        // Only a path that does not exist can still climb out.
        relative.iter().all(|part| part != "..").then_some(relative)
    };
    let name = |path: &Path| relative(path).or_else(|| path.file_name().map(PathBuf::from));
    let names = inputs
        .paths()
        .map(|path| name(path).ok_or_else(|| JobError::input(format!("cannot read {}", path.display()))));
    Ok((base.map(Path::to_owned), names.collect::<Result<_>>()?))
}

fn check<'a>(files: &[PathBuf], inputs: &Inputs, also_read: impl Iterator<Item = &'a Path>) -> Result<()> {
    let existing: Vec<_> = files.iter().map(|path| path.canonicalize().ok()).collect();
    let mut read = HashSet::new();
    if existing.iter().any(Option::is_some) {
        read.extend(inputs.paths().filter_map(|path| path.canonicalize().ok()));
        read.extend(also_read.filter_map(|path| path.canonicalize().ok()));
    }
    let mut written = HashMap::new();
    for ((path, real), input) in files.iter().zip(&existing).zip(inputs.paths()) {
        if real.as_ref().is_some_and(|real| read.contains(real)) {
            misuse![format!(
                "the output would overwrite {}, which is being read; write to another folder",
                path.display()
            )];
        }
        // The usual disks of these systems do not tell capitals from small letters.
        let mut name = real.as_ref().unwrap_or(path).as_os_str().to_owned();
        if cfg!(any(windows, target_os = "macos")) {
            name = name.to_string_lossy().to_lowercase().into();
        }
        if let Some(other) = written.insert(name, input) {
            let [other, input, path] = [other, input, path].map(Path::display);
            misuse![format!(
                "{other} and {input} would both be written to {path}; rename one, or leave it out"
            )];
        }
    }
    Ok(())
}
