//! Writes a token a line.

use langseam_core::Tagged;

use super::put::{LabelCache, Put, marked_split};
use crate::batch::Place;
use crate::visible::has_odd_controls;
use crate::{Document, Metadata, visible};

const OUR_COLUMNS: [&str; 5] = ["form", "label", "kind", "confidence", "split"];

pub(super) fn write(
    out: &mut Vec<u8>,
    document: &Document<'_>,
    place: Place<'_>,
    tagged: Tagged<'_>,
    terminal: bool,
    labels: &mut LabelCache,
) {
    if place.new_columns {
        put_comment(out, "columns = ", &column_names(document).join(" "));
    }
    if document.piece.first && !document.id.is_empty() {
        put_comment(out, "doc = ", document.id);
    }
    let (text, ready_made) = (document.text, document.tokens.is_some());
    // In a file or a pipe, ready-made tokens must still line up with the input's.
    let hide = terminal || !ready_made && has_odd_controls(text);
    let put_cell = |out: &mut Vec<u8>, cell: &str| if hide { out.put(&visible(cell)) } else { out.put(cell) };
    let mut metadata = document.metadata;
    let mut rows = document.columns.map(|columns| columns.rows());
    let mut end = None;
    for token in tagged.tokens() {
        if let Some(end) = end.replace(token.end)
            && if ready_made {
                text.as_bytes()[end..token.start].contains(&b'\n')
            } else {
                token.starts_sentence
            }
        {
            out.push(b'\n');
        }
        while let [Metadata { at, line }, later @ ..] = metadata
            && *at < token.end
        {
            put_comment(out, "", line);
            metadata = later;
        }
        if hide {
            put_cell(out, token.text);
        } else {
            out.put_part(text.as_bytes(), token.start..token.end);
        }
        out.put_snippet(
            labels.get(token.language, token.kind, |out, code, kind| out.put(&format!("\t{code}\t{kind}\t"))),
        );
        out.put_probability(token.confidence);
        match marked_split(&token) {
            Some(split) => {
                out.push(b'\t');
                put_cell(out, &split);
            }
            None => out.put("\t_"),
        }
        if let Some(cells) = rows.as_mut().and_then(Iterator::next) {
            for cell in cells {
                out.push(b'\t');
                put_cell(out, cell);
            }
        }
        out.push(b'\n');
    }
    if end.is_some_and(|end| document.piece.last || !ready_made || text[end..].contains('\n')) {
        out.push(b'\n');
    }
    metadata.iter().for_each(|metadata| put_comment(out, "", &metadata.line));
}

fn put_comment(out: &mut Vec<u8>, key: &str, value: &str) {
    out.put("# ");
    out.put(key);
    out.put(&visible(value));
    out.push(b'\n');
}

/// What a column of the input is called beside ours.
pub(super) fn given_name(name: &str) -> String {
    if name.eq_ignore_ascii_case("label") { "given" } else { name }.to_owned()
}

/// Our columns and then the input's, each of which gives way to a name that is taken.
fn column_names(document: &Document<'_>) -> Vec<String> {
    let mut names = OUR_COLUMNS.map(str::to_owned).to_vec();
    for name in document.columns.iter().flat_map(|columns| columns.names.iter()) {
        let mut name = given_name(name);
        while names.iter().any(|taken| taken.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "given_");
        }
        names.push(name);
    }
    names
}
