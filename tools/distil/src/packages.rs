//! The pinned crates that hold the source tables.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use serde_json::Value;

pub struct Packages(Value);

impl Packages {
    /// Has Cargo fetch the crates, and check them against the lock file.
    pub fn fetch(manifest: &Path) -> Result<Packages> {
        let output = Command::new(env!("CARGO"))
            .args(["metadata", "--locked", "--format-version=1", "--manifest-path"])
            .arg(manifest)
            .stderr(Stdio::inherit())
            .output()?;
        ensure!(output.status.success(), "cargo could not fetch the crates in {}", manifest.display());
        Ok(Packages(serde_json::from_slice(&output.stdout)?))
    }

    pub fn read(&self, name: &str, file: &str) -> Result<Vec<u8>> {
        let package =
            self.0["packages"].as_array().into_iter().flatten().find(|package| package["name"] == name);
        let manifest = package.and_then(|package| package["manifest_path"].as_str());
        let path = PathBuf::from(manifest.with_context(|| format!("add {name} to sources/Cargo.toml"))?);
        std::fs::read(path.with_file_name(file)).with_context(|| format!("reading {file} of {name}"))
    }

    /// One of OpenCC's tables of Chinese characters, with the usual form for each.
    pub fn characters(&self, table: &str) -> Result<FxHashMap<char, char>> {
        let table = String::from_utf8(self.read("hanconv", &format!("data/{table}Characters.txt"))?)?;
        let pair = |(old, new): (&str, &str)| old.chars().next().zip(new.chars().next());
        Ok(table.lines().filter_map(|line| line.split_once('\t').and_then(pair)).collect())
    }
}
