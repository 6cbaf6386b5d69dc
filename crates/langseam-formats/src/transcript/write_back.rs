//! Hands labelled documents to the writer of their format.

use std::io::{self, Write};
use std::sync::Arc;

use langseam_core::{Message, Token};

use super::labels::Labels;
use super::original::{Original, Syntax};
use super::splicer::Splicer;
use super::{chat, conllu, eaf, textgrid};
use crate::{Document, OutputFormat, Renderer};

/// What rendering a batch leaves for the joiner.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    /// Whether labels of the input stand where ours would have.
    pub kept: bool,
    /// Why the output cannot be written, with the remedy.
    pub refusal: Option<Message>,
    /// The labels of the batch's pieces of a transcript.
    labels: Labels,
    /// That transcript's source, if it ends in this batch.
    source: Option<Arc<Original>>,
}

/// Renders a document or piece in `renderer`'s format, which is one of this module's. `offset` counts the code
/// points of its earlier pieces.
pub(crate) fn write_back<'a>(
    out: &mut Vec<u8>,
    document: &Document<'_>,
    offset: u64,
    tokens: impl Iterator<Item = Token<'a>>,
    renderer: &Renderer,
    outcome: &mut Outcome,
) {
    let source = document.original.map(|original| (original, &original.syntax));
    match (renderer.format, source) {
        (OutputFormat::Conllu, Some((original, Syntax::Conllu { language }))) => {
            let mut splicer = Splicer::new(original, renderer.terminal, out);
            let tokens: Vec<_> = tokens.filter(|_| renderer.has_languages).collect();
            let kept = conllu::write(&mut splicer, &tokens, language.as_deref(), renderer.replace);
            outcome.kept |=
                kept.and_then(|kept| splicer.finish().map(|()| kept)).expect("a vector takes all");
        }
        (OutputFormat::Conllu, _) => conllu::write_fresh(out, document, offset, &tokens.collect::<Vec<_>>()),
        (OutputFormat::Chat, Some((_, Syntax::Chat)))
        | (OutputFormat::Eaf, Some((_, Syntax::Eaf { .. })))
        | (OutputFormat::TextGrid, Some((_, Syntax::TextGrid { .. }))) => {
            tokens.for_each(|token| outcome.labels.push(&token));
            outcome.source = document.original.cloned();
        }
        (_, None) if !document.piece.last => tokens.for_each(|token| outcome.labels.push(&token)),
        _ => outcome.refusal = Some("this format can be written only into an input of its own".into()),
    }
}

/// The labels of a transcript whose last piece is yet to come.
#[derive(Debug)]
pub(crate) struct Pending {
    labels: Labels,
    replace: bool,
    terminal: bool,
}

impl Pending {
    pub fn new(renderer: &Renderer) -> Self {
        Self { labels: Labels::default(), replace: renderer.replace, terminal: renderer.terminal }
    }

    /// Takes in the next batch, and writes the transcript if it ends there. Returns whether labels of the input
    /// were kept.
    pub fn join(&mut self, outcome: &Outcome, out: &mut dyn Write) -> io::Result<bool> {
        self.labels.append(&outcome.labels);
        let Some(original) = &outcome.source else { return Ok(outcome.kept) };
        let (labels, mut splicer) =
            (std::mem::take(&mut self.labels), Splicer::new(original, self.terminal, out));
        let kept = match &original.syntax {
            Syntax::Chat => chat::write(&mut splicer, labels, self.replace)?,
            Syntax::Eaf { tiers } => eaf::write(&mut splicer, &labels, tiers, self.replace)?,
            Syntax::TextGrid { tiers } => textgrid::write(&mut splicer, &labels, tiers, self.replace)?,
            Syntax::Conllu { .. } => unreachable!("a treebank is written as it is rendered"),
        };
        splicer.finish().map(|()| kept)
    }
}
