//! Writes a treebank without trees, for an input of another format.

use langseam_core::Token;

use super::misc::{Codes, Mark};
use crate::visible::has_odd_controls;
use crate::{Document, short, visible};

const UNIVERSAL_TAGS: [&str; 17] = [
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT",
    "SCONJ", "SYM", "VERB", "X",
];

/// Appends a document or piece, `offset` code points into its document.
pub(in crate::transcript) fn write_fresh(
    out: &mut Vec<u8>,
    document: &Document<'_>,
    mut offset: u64,
    tokens: &[Token<'_>],
) {
    let codes = Codes::of(tokens, None);
    let tag_column = document.columns.and_then(|columns| columns.position("upos"));
    let mut rows = document.columns.map(|columns| columns.rows());
    let (mut metadata, mut counted, mut text) = (document.metadata.iter().peekable(), 0, String::new());
    if document.piece.first && !tokens.is_empty() {
        text.extend(["# newdoc id = ", &visible(document.id), "\n"]);
    }
    let name = visible(document.id).replace(|c: char| c.is_whitespace() || c == '/', "_");
    let one_sentence = |token: &Token<'_>, next: &Token<'_>| match document.tokens {
        Some(_) => !document.text[token.end..next.start].contains('\n'),
        None => !next.starts_sentence,
    };
    // Only a ready-made token can hold white space.
    let is_plain = document.tokens.is_none() && !has_odd_controls(document.text);
    let put_form = |text: &mut String, token: &Token<'_>| match is_plain {
        true => short::push(text, document.text, token.start..token.end),
        false => text.push_str(&visible(token.text)),
    };
    for sentence in tokens.chunk_by(one_sentence) {
        // Its place makes a sentence's id unique, without a count of those that other threads write.
        offset += document.text[counted..sentence[0].start].chars().count() as u64;
        counted = sentence[0].start;
        let mut id = format!("{name}-{offset}");
        while let Some(metadata) = metadata.next_if(|metadata| metadata.at < sentence[0].end) {
            match metadata.entry() {
                Some(("sent_id", given)) => id = visible(given).into_owned(),
                Some(("text" | "newdoc" | "newdoc id", _)) => {}
                _ => text.extend(["# ", &visible(&metadata.line), "\n"]),
            }
        }
        let joined = |at: usize| sentence.get(at + 1).is_some_and(|next| next.start == sentence[at].end);
        text.extend(["# sent_id = ", &id, "\n# text ="]);
        for (at, token) in sentence.iter().enumerate() {
            if at == 0 || !joined(at - 1) {
                text.push(' ');
            }
            put_form(&mut text, token);
        }
        for (at, token) in sentence.iter().enumerate() {
            let row = rows.as_mut().and_then(Iterator::next);
            let tag = row.zip(tag_column).and_then(|(mut row, column)| row.nth(column)).unwrap_or("_");
            text.push('\n');
            itoa::Buffer::new().format(at + 1).chars().for_each(|digit| text.push(digit));
            text.push('\t');
            put_form(&mut text, token);
            match tag {
                "_" => text.push_str("\t_\t_\t_"),
                _ if UNIVERSAL_TAGS.contains(&tag) => text.extend(["\t_\t", tag, "\t_"]),
                _ => text.extend(["\t_\t_\t", &visible(tag)]),
            }
            text.push_str("\t_\t_\t_\t_\t");
            // A split would bring the control characters back.
            let mut token = *token;
            token.split = token.split.filter(|_| visible(token.text) == token.text);
            let mark = Mark { token: &token, code: codes.get(&token), has_lang: true };
            mark.put(&mut text, if joined(at) { "SpaceAfter=No" } else { "_" }, false);
        }
        text.push_str("\n\n");
    }
    out.extend_from_slice(text.as_bytes());
}
