//! Times a Rust library on each line of a text that is in memory. The benchmark starts itself to do so, so that
//! each run has its own peak memory and has met no word before.

use std::fs;
use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use langseam::{Model, Passage};
use lingua::{IsoCode639_1, LanguageDetectorBuilder};

/// The first argument of such a process. The others are the call's name, the text, the model and the languages.
pub const FLAG: &str = "--call";
/// The lines in a call of `tag_batch`.
const BATCH_LINES: usize = 1000;

/// Prints the call's seconds.
pub fn run(arguments: &[String]) -> Result<()> {
    let [name, text, model, languages] = arguments else { bail!("{FLAG} takes four values") };
    let text = fs::read_to_string(text)?;
    let seconds = match &name[..] {
        "whichlang" => timed(|| visit(text.lines().map(whichlang::detect_language))),
        "lingua" => {
            let codes: Result<Vec<IsoCode639_1>, _> = languages.split(',').map(str::parse).collect();
            let codes = codes.ok().filter(|codes| codes.len() > 1).context("see --help for --languages")?;
            let detector = LanguageDetectorBuilder::from_iso_codes_639_1(&codes)
                .with_preloaded_language_models()
                .build();
            timed(|| visit(text.lines().map(|line| detector.detect_multiple_languages_of(line))))
        }
        _ => {
            let model = Model::load(model)?;
            timed(|| {
                let (mut tagger, mut lines) = (model.tagger(), text.lines().peekable());
                while lines.peek().is_some() {
                    let batch: Vec<_> = lines.by_ref().take(BATCH_LINES).map(Passage::text).collect();
                    for tagged in tagger.tag_batch(batch) {
                        if name == "spans" { visit(tagged.spans()) } else { visit(tagged.tokens()) }
                    }
                }
            })
        }
    };
    println!("{seconds}");
    Ok(())
}

fn visit(results: impl Iterator) {
    results.for_each(|result| drop(black_box(result)));
}

fn timed(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64()
}
