//! The list of built-in profiles.

use std::io::{self, Write};

use anyhow::Result;
use langseam::BuiltinLanguage;

use crate::console::Console;

pub(super) fn run(console: &Console) -> Result<()> {
    let mut out = io::stdout().lock();
    // Only the last column varies much in width, so tabs line up on a terminal too.
    writeln!(out, "code\tiso3\tscripts\tname")?;
    for language in BuiltinLanguage::all() {
        let BuiltinLanguage { code, iso639_3, name, scripts, .. } = language;
        writeln!(out, "{code}\t{iso639_3}\t{}\t{name}", scripts.join(","))?;
    }
    console.note("Any other language is learnt from the text itself; name it with --languages.");
    Ok(())
}
