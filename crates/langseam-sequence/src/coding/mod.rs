//! Finds the genes of a bacterium or archaeon, learning what they look like from the genome itself.

mod chain;
mod content;
mod frames;
mod model;
mod start;

use rayon::prelude::*;

use self::content::Background;
use self::frames::{Contig, MIN_PARTIAL, TAA, TAG, TGA, bases};
use self::model::{Counts, Model};
use crate::annotation::{FORWARD, Origin, REVERSE, Segment};
use crate::sequences::sample;
use crate::{Annotation, Error, Sequences};

/// The stops of the genetic codes 11, 4 and 25, 15, and 6.
const STOP_SETS: [&[u8]; 4] = [&[TAA, TAG, TGA], &[TAA, TAG], &[TAA, TGA], &[TGA]];
/// The nats and the share by which other stops must beat the usual three. Reading through a rare stop costs little
/// and mends a few broken genes, while a truly different code gains about a quarter.
const UNUSUAL_STOPS_MARGIN: (f64, f64) = (15.0, 0.03);
/// The fewest bases to learn from: about ten genes.
const MIN_BASES: usize = 10_000;
/// So many ambiguous bases in a row are a gap in the assembly, which no gene is followed across.
const GAP_RUN: usize = 10;
/// The bases and rounds of EM that choose the stops, and that learn the rest. More is slower and no better.
const TRIAL: (usize, usize) = (200_000, 3);
const TRAINING: (usize, usize) = (2_000_000, 6);
const SAMPLE_WINDOW: usize = 20_000;

/// Finds the protein-coding genes of one bacterial or archaeal genome, in any number of contigs.
pub fn find_genes(sequences: &Sequences) -> Result<Annotation<'_>, Error> {
    if !sequences.is_dna {
        return Err(Error::Unsuitable("genes are found in DNA or RNA, and this looks like protein".into()));
    }
    let placed: Vec<Vec<_>> = sequences.symbols().map(|bases| between_gaps(bases).collect()).collect();
    let stretches: Vec<&[u8]> = placed.iter().flatten().map(|&(_, bases)| bases).collect();
    let usable: usize = stretches.iter().map(|bases| bases.len()).sum();
    if usable < MIN_BASES {
        return Err(Error::Unsuitable(format!(
            "{usable} bases in stretches of {MIN_PARTIAL} or more are too few to learn genes from; give at least \
             {MIN_BASES}, such as all the contigs of the genome in one file"
        )));
    }
    let trial = sample(&stretches, TRIAL.0, SAMPLE_WINDOW);
    let fit = |stops: &&[u8]| learn(&trial, stops, TRIAL.1, false).1;
    let mut fits: Vec<f64> = STOP_SETS.par_iter().map(fit).collect();
    fits[0] += UNUSUAL_STOPS_MARGIN.0 + UNUSUAL_STOPS_MARGIN.1 * fits[0];
    let stops = STOP_SETS[(0..fits.len()).max_by(|&a, &b| fits[a].total_cmp(&fits[b])).unwrap_or(0)];
    let (model, _) = learn(&sample(&stretches, TRAINING.0, SAMPLE_WINDOW), stops, TRAINING.1, true);

    let of_record = |stretches: &Vec<(usize, &[u8])>| {
        let found =
            stretches.par_iter().flat_map_iter(|&(at, bases)| genes(&model, &Contig::new(bases, stops), at));
        found.collect()
    };
    let spelt = |&stop: &u8| bases(stop.into()).map(|base| char::from(b"ACGT"[base])).iter().collect();
    let stops_spelt = stops.iter().map(spelt).collect::<Vec<String>>().join(", ");
    Ok(Annotation {
        sequences,
        origin: Origin::Genes,
        records: placed.par_iter().map(of_record).enumerate().collect(),
        learnt: format!("Learnt genes from {usable} bases; they stop at {stops_spelt}:"),
    })
}

/// The stretches that could hold a gene, with their positions.
fn between_gaps(bases: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let (mut from, mut at) = (0, 0);
    let runs = bases.chunk_by(|a, b| (*a > 3) == (*b > 3)).chain([&[4; GAP_RUN][..]]);
    runs.filter_map(move |run| {
        let start = at;
        at += run.len();
        let from = (run[0] > 3 && run.len() >= GAP_RUN).then(|| std::mem::replace(&mut from, at))?;
        (start - from >= MIN_PARTIAL).then(|| (from, &bases[from..start]))
    })
}

/// Runs EM. Returns the model, and the last round's log odds against no genes, which compare between stops only if
/// the background is not `refined` from the whole genome to its non-coding part.
fn learn(stretches: &[&[u8]], stops: &[u8], rounds: usize, refined: bool) -> (Model, f64) {
    let contigs: Vec<Contig> = stretches.par_iter().map(|bases| Contig::new(bases, stops)).collect();
    let mut triplets = [0.0; 65];
    contigs.iter().flat_map(|contig| &contig.codons).flatten().for_each(|&t| triplets[usize::from(t)] += 1.0);
    let gc = (triplets[16..48].iter().sum::<f64>() + 1.0) / (triplets[..64].iter().sum::<f64>() + 2.0);
    let mut background = Background::new(&triplets, gc);
    let mut fitted = (Model::new(&Counts::new(), &background, gc, stops), 0.0);
    for _ in 0..rounds {
        let mut counts = Counts::new();
        let log_odds = contigs.iter().map(|contig| fitted.0.count(contig, &mut counts)).sum();
        if refined {
            background = Background::new(&counts.non_coding, gc);
        }
        fitted = (Model::new(&counts, &background, gc, stops), log_odds);
    }
    fitted
}

/// Each frame that more likely than not holds a gene, from its likeliest start.
fn genes(model: &Model, contig: &Contig, offset: usize) -> Vec<Segment> {
    let (candidates, _) = model.candidates(contig, None);
    let frames = candidates.chunk_by(|a, b| a.frame == b.frame).filter_map(|of_frame| {
        let confidence = of_frame.iter().map(|candidate| candidate.probability).sum::<f64>().min(1.0) as f32;
        let best = of_frame.iter().max_by(|a, b| a.probability.total_cmp(&b.probability))?;
        let frame = &contig.frames[best.frame];
        let range = contig.flipped(frame.strand, best.start..frame.end);
        let mut open = [best.start_codon.is_none(), frame.open_end];
        open.rotate_left(frame.strand);
        let (range, label) = (offset + range.start..offset + range.end, [FORWARD, REVERSE][frame.strand]);
        (confidence > 0.5).then_some(Segment { range, label, confidence, open })
    });
    let mut genes: Vec<Segment> = frames.collect();
    genes.sort_by_key(|gene| gene.range.start);
    genes
}

/// Counts as probabilities, after adding `strength` observations that follow `prior`.
fn shares(counts: &[f64], prior: &[f64], strength: f64) -> Vec<f64> {
    let total = counts.iter().sum::<f64>() + strength;
    counts.iter().zip(prior).map(|(count, prior)| (count + strength * prior) / total).collect()
}
