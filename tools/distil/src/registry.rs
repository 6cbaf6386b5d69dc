//! The table of varieties that `languages.py` writes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A row of `languages.tsv`.
pub struct Variety {
    pub code: &'static str,
    pub iso639_3: &'static str,
    pub name: &'static str,
    /// The code that its text is answered with.
    pub language: &'static str,
    /// A proxy for how much it is written.
    pub weight: f64,
    /// The script that it is usually written in, or `-`.
    pub script: &'static str,
    aliases: &'static str,
}

static VARIETIES: LazyLock<Vec<Variety>> = LazyLock::new(|| {
    let parse = |row: &'static str| {
        let [code, iso639_3, name, language, weight, script, aliases] =
            row.split('\t').collect::<Vec<_>>().try_into().ok()?;
        Some(Variety { code, iso639_3, name, language, weight: weight.parse().ok()?, script, aliases })
    };
    let rows = include_str!("../languages.tsv").lines().skip(1);
    rows.map(|row| parse(row).unwrap_or_else(|| panic!("languages.tsv has a bad row: {row}"))).collect()
});

/// Every code, with its variety.
pub static CODES: LazyLock<BTreeMap<&str, &Variety>> = LazyLock::new(|| {
    let codes = |variety: &'static Variety| {
        let aliases = variety.aliases.split(' ').filter(|&alias| alias != "-");
        aliases.chain([variety.code, variety.iso639_3]).map(move |code| (code, variety))
    };
    VARIETIES.iter().flat_map(codes).collect()
});
