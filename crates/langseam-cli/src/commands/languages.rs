//! The list of built-in profiles.

use anyhow::Result;
use langseam::BuiltinLanguage;

use crate::console::Console;
use crate::output::Destination;

pub(super) fn run(console: &Console) -> Result<()> {
    let mut table = String::from("code\tiso3\tscripts\tname\twords\tromanised\n");
    for language in BuiltinLanguage::all() {
        let BuiltinLanguage { code, iso639_3, name, scripts, source_words, romanised, .. } = language;
        let (scripts, romanised) = (scripts.join(","), if romanised { "yes" } else { "no" });
        table += &format!("{code}\t{iso639_3}\t{scripts}\t{name}\t{source_words}\t{romanised}\n");
    }
    Destination::new(None, [])?.write(table.as_bytes())?;
    console.note("Any other language is learnt from the text itself; name it with --languages.");
    Ok(())
}
