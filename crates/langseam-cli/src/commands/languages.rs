//! The list of built-in profiles.

use anyhow::Result;
use langseam::BuiltinLanguage;

use crate::console::Console;
use crate::output::Destination;

pub(super) fn run(console: &Console) -> Result<()> {
    // Only the last column varies much in width, so tabs line up on a terminal too.
    let mut table = String::from("code\tiso3\tscripts\tname\n");
    for language in BuiltinLanguage::all() {
        let BuiltinLanguage { code, iso639_3, name, scripts, .. } = language;
        table += &format!("{code}\t{iso639_3}\t{}\t{name}\n", scripts.join(","));
    }
    Destination::new(None, [])?.write(table.as_bytes())?;
    console.note("Any other language is learnt from the text itself; name it with --languages.");
    Ok(())
}
