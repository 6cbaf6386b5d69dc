//! Writes a treebank with its tokens' languages in the MISC column.

use std::io;

use langseam_core::Token;

use super::guidelines::Guidelines;
use super::misc::{Codes, Mark, Stated, grammar};
use super::sentence::{self, Sentence};
use crate::transcript::splicer::Splicer;

/// Puts each token's label on its line and on those of its parts. `language` is the treebank's own, if it is
/// known. Returns whether any token kept its label for want of `replace`.
pub(in crate::transcript) fn write(
    splicer: &mut Splicer<'_>,
    tokens: &[Token<'_>],
    language: Option<&str>,
    replace: bool,
) -> io::Result<bool> {
    let (source, mut rows, mut start) = (splicer.source(), Vec::with_capacity(tokens.len()), 0);
    while start < source.len() {
        let sentence = Sentence::parse(source, start);
        rows.extend(sentence.rows);
        start = sentence.end;
    }
    let (codes, labelled) = (Codes::of(tokens, language), sentence::tokens(&rows).zip(tokens));
    let words = labelled.clone().filter_map(|(rows, token)| Some((rows, codes.get(token)?)));
    let largest =
        tokens.iter().find(|token| grammar(token).is_some_and(|language| language.index() == Some(0)));
    let guidelines = Guidelines::of(words, language, largest.and_then(|token| codes.get(token)));
    let mut kept = false;
    for (rows, token) in labelled {
        // Ours beside a part of theirs could contradict it.
        if !replace && rows.iter().any(|row| Stated::of(row.misc).is_any()) {
            kept = true;
            continue;
        }
        let (code, permits) = (codes.get(token), |code| rows.iter().all(|row| guidelines.permit(row, code)));
        let mark = Mark { token, code, has_lang: permits(code) };
        // A word whose annotation is valid only under its old `Lang` keeps that.
        if mark.has_lang || permits(None) {
            for row in rows {
                mark.put(splicer.cut(row.end - row.misc.len()..row.end)?, row.misc, row.is_part);
            }
        }
    }
    Ok(kept)
}
