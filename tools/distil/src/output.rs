//! Writes the data crates, and the reader's tables.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::profile::Profile;
use crate::registry::CODES;
use crate::{index, script};

/// The data crates. The second of each pair also holds an index.
const PARTS: [&str; 4] = ["common-1", "common-2", "rare-1", "rare-2"];
/// What a registry takes in one crate.
const MOST_PART_BYTES: usize = 9_900_000;
const MOST_BYTES: usize = 24_000_000;
/// A language, and the romanised profile of another that serves it too.
const SHARED: (&str, &str) = ("ur", "hi");

/// A profile's part, and its offsets there.
type Place = (usize, [usize; 3]);

/// Writes into the folder that holds the crates. The common profiles must come first.
pub fn crates(folder: &Path, profiles: &[Profile]) -> Result<()> {
    let common = profiles.partition_point(|profile| profile.evidence.is_common());
    let (mut places, mut total) = (Vec::new(), 0);
    for (first, name, end) in [(0, "common", common), (2, "all", profiles.len())] {
        let (index, scripts) = indexes(&profiles[..end])?;
        let own = &profiles[places.len()..end];
        ensure!(own.iter().all(|profile| profile.entropy.is_finite()), "a profile has no entropy");
        let half = (index.len() + own.iter().map(|profile| profile.bytes.len()).sum::<usize>()) / 2;
        let mut parts = [Vec::new(), Vec::new()];
        for profile in own {
            let at = usize::from(parts[0].len() >= half);
            places.push((first + at, append(&mut parts[at], profile)));
        }
        for (at, bytes) in parts.iter().enumerate() {
            let size = bytes.len() + at * index.len();
            eprintln!("{}: {size} bytes", PARTS[first + at]);
            ensure!(size <= MOST_PART_BYTES, "{} is too large", PARTS[first + at]);
            total += size;
            let data = folder.join(format!("langseam-profiles-{}/data", PARTS[first + at]));
            write(&data.join("profiles.bin"), bytes)?;
            if at == 1 {
                write(&data.join("index.bin"), &index)?;
            }
        }
        let tables = header(&PARTS[..first + 2]) + &scripts + &tables(&profiles[..end], &places)?;
        write(&folder.join(format!("langseam-profiles/src/catalogue/{name}.rs")), tables.as_bytes())?;
    }
    eprintln!("{} profiles, {common} of them common, in {total} bytes", profiles.len());
    ensure!(total <= MOST_BYTES, "the profiles are too large");
    Ok(())
}

/// Writes each profile as a file of its own, with `profiles.tsv` and each script's matrix, for experiments.
pub fn loose(folder: &Path, profiles: &[Profile]) -> Result<()> {
    let mut table =
        String::from("number\tsource_words\tentropy\tcommonest\tlanguage\tvariety\tscript\tlog_prior\n");
    for (number, Profile { evidence, bytes, entropy, commonest, .. }) in profiles.iter().enumerate() {
        write(&folder.join(format!("{number}.bin")), bytes)?;
        let commonest: Vec<String> =
            commonest.iter().map(|(word, share)| format!("{word}:{share:.5}")).collect();
        let (variety, tokens) = (evidence.variety, evidence.tokens() as u32);
        write!(table, "{number}\t{tokens}\t{entropy:.3}\t{}\t{}\t", commonest.join(" "), variety.language)?;
        writeln!(table, "{}\t{}\t{:.2}", variety.code, evidence.tag, evidence.log_prior())?;
    }
    let mut total: usize = profiles.iter().map(|profile| profile.bytes.len()).sum();
    for (script, numbers) in by_script(profiles) {
        let matrix = index::matrix(script, &numbers.iter().map(|&at| &profiles[at]).collect::<Vec<_>>());
        total += matrix.len();
        write(&folder.join(format!("{script}.index")), &matrix)?;
    }
    eprintln!("{} profiles in {total} bytes", profiles.len());
    write(&folder.join("profiles.tsv"), table.as_bytes())
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(fs::write(path, bytes)?)
}

fn append(part: &mut Vec<u8>, profile: &Profile) -> [usize; 3] {
    let start = part.len();
    part.extend(&profile.bytes);
    for (word, share) in &profile.commonest {
        part.extend(((share * 65536.0).ceil() as u16).to_le_bytes());
        part.push(word.len() as u8);
        part.extend(word.bytes());
    }
    [start, start + profile.bytes.len(), part.len()]
}

fn by_script(profiles: &[Profile]) -> BTreeMap<&'static str, Vec<usize>> {
    let mut scripts = BTreeMap::<_, Vec<_>>::new();
    for (number, profile) in profiles.iter().enumerate() {
        script::covered(profile.evidence.tag)
            .into_iter()
            .for_each(|script| scripts.entry(script).or_default().push(number));
    }
    scripts
}

/// The matrices end to end, and the table `SCRIPTS`.
fn indexes(profiles: &[Profile]) -> Result<(Vec<u8>, String)> {
    let (mut bytes, mut table) = (Vec::new(), String::from("pub(crate) static SCRIPTS: &[Indexed] = &[\n"));
    for (script, numbers) in by_script(profiles) {
        let start = bytes.len();
        bytes.extend(index::matrix(script, &numbers.iter().map(|&at| &profiles[at]).collect::<Vec<_>>()));
        writeln!(table, "(*b{script:?}, &{numbers:?}, [{start}, {}]),", bytes.len())?;
    }
    Ok((bytes, table + "];\n"))
}

fn header(parts: &[&str]) -> String {
    let crates: Vec<String> =
        parts.iter().map(|part| format!("langseam_profiles_{}", part.replace('-', "_"))).collect();
    format!(
        "// Written by tools/distil.\n\
         pub(crate) static PARTS: &[&[u8]] = &[{}::PROFILES];\n\
         pub(crate) static INDEX: &[u8] = {}::INDEX;\n",
        crates.join("::PROFILES, "),
        crates[crates.len() - 1],
    )
}

fn tables(profiles: &[Profile], places: &[Place]) -> Result<String> {
    let distinct =
        |of: fn(&Profile) -> &'static str| Vec::from_iter(BTreeSet::from_iter(profiles.iter().map(of)));
    let (languages, tags) =
        (distinct(|profile| profile.evidence.variety.language), distinct(|profile| profile.evidence.tag));
    let mut out = String::from("pub(crate) static WRITINGS: &[(&str, &[Script])] = &[\n");
    for &tag in &tags {
        let scripts: Vec<String> =
            script::covered(tag).iter().map(|script| format!("*b{script:?}")).collect();
        writeln!(out, "({tag:?}, &[{}]),", scripts.join(", "))?;
    }
    out += "];\npub(crate) static LANGUAGES: &[Language] = &[\n";
    for (number, &code) in languages.iter().enumerate() {
        let numbers = profiles_of(code, profiles);
        let mut scripts: Vec<&str> = numbers.iter().map(|&at| profiles[at].evidence.tag).collect();
        let mut seen = BTreeSet::new();
        scripts.retain(|&tag| seen.insert(tag));
        writeln!(
            out,
            "l({number}, {:?}, &{scripts:?}, &{numbers:?}),",
            [code, CODES[code].iso639_3, CODES[code].name]
        )?;
    }
    out += "];\n#[allow(clippy::approx_constant)]\npub(crate) static PROFILES: &[Profile] = &[\n";
    for (number, (Profile { evidence, entropy, .. }, (part, offsets))) in
        profiles.iter().zip(places).enumerate()
    {
        let language = languages.partition_point(|&code| code < evidence.variety.language);
        let names = (number, language, tags.partition_point(|&tag| tag < evidence.tag), evidence.romanised);
        let (prior, tokens) = (evidence.log_prior(), evidence.tokens() as u32);
        writeln!(out, "p({names:?}, ({prior:.2}, {tokens}, {entropy:.3}), {part}, {offsets:?}),")?;
    }
    let varieties: String =
        profiles.iter().map(|profile| format!("{:3}", profile.evidence.variety.code)).collect();
    writeln!(out, "];\npub(crate) static VARIETIES: &str = {varieties:?};")?;
    out += "pub(crate) static ALIASES: &[([u8; 3], u16)] = &[\n";
    let alias = |(code, variety): (&&str, &&crate::registry::Variety)| {
        Some(format!("(*b\"{code:3}\", {}),", languages.binary_search(&variety.language).ok()?))
    };
    for row in CODES.iter().filter_map(alias).collect::<Vec<_>>().chunks(6) {
        writeln!(out, "{}", row.join(" "))?;
    }
    Ok(out + "];\n")
}

/// The numbers of a language's profiles, the most used first.
fn profiles_of(code: &str, profiles: &[Profile]) -> Vec<usize> {
    let serves = |&at: &usize| {
        let evidence = profiles[at].evidence;
        evidence.variety.language == code || evidence.romanised && (code, evidence.variety.code) == SHARED
    };
    let mut numbers: Vec<usize> = (0..profiles.len()).filter(serves).collect();
    let rank = |&at: &usize| (profiles[at].evidence.romanised, -profiles[at].evidence.log_prior());
    numbers.sort_by(|a, b| rank(a).0.cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)));
    numbers
}
