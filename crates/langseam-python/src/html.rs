//! A document in colour, for a notebook.

use std::collections::BTreeSet;

use langseam::Kind;
use langseam::analysis::chart::escape;
use pyo3::prelude::*;

use crate::document::Document;
use crate::labels::KINDS;
use crate::text::utf8;
use crate::view::slice;

/// A notebook that is given more grows slow.
const SHOWN_CHARACTERS: u32 = 20_000;

/// Okabe and Ito's colours, which colour-blind readers can tell apart. They only tint the background, so the text
/// suits a light theme and a dark one.
const COLORS: [&str; 8] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#6a4fd0"];
/// For `und`.
const GREY: &str = "#888888";

/// The languages that are shown, in their model's order, each with its colour. A model's first languages have the
/// same colour in every document, and any others take those that are left.
fn palette(document: &Document) -> Vec<(u16, &'static str)> {
    let shown = document.runs().iter().take_while(|run| run.start < SHOWN_CHARACTERS);
    let languages: BTreeSet<_> =
        shown.map(|run| (document.batch.labels.codes.number(run.language), run.language)).collect();
    let is_spare = |color: &usize| languages.iter().all(|(number, _)| *number != Some(*color));
    let mut spare = (0..COLORS.len()).filter(is_spare).chain((0..COLORS.len()).cycle());
    let mut color = |number: usize| COLORS.get(number).or_else(|| COLORS.get(spare.next()?)).copied();
    languages
        .iter()
        .map(|&(number, language)| (language, number.and_then(&mut color).unwrap_or(GREY)))
        .collect()
}

pub(crate) fn render(py: Python<'_>, document: &Document) -> PyResult<String> {
    let text = |start: u32, end: u32| -> PyResult<String> {
        let part = slice(document.text.bind(py), start.into(), end.min(SHOWN_CHARACTERS).into())?;
        let lines = |text: &str| {
            text.split('\n')
                .map(|line| escape(&line.trim_end_matches('\r').replace('\t', " ")))
                .collect::<Vec<_>>()
        };
        // A notebook takes what stands between two dollar signs for mathematics, unless an element parts them.
        Ok(utf8(part.cast()?, lines)?.join("<br>").replace('$', "<span>$</span>"))
    };
    let code = |language: u16| escape(&document.code(py, language).to_string());
    let palette = palette(document);
    let tinted = |language: u16, html: &str| {
        let color = palette.iter().find(|(known, _)| *known == language).map_or(GREY, |(_, color)| color);
        let code = code(language);
        format!(
            r#"<span title="{code}" style="background:{color}44;border-bottom:2px solid {color}">{html}</span>"#
        )
    };
    let mut body = String::new();
    let mut tokens =
        document.labelled_tokens().iter().take_while(|token| token.end <= SHOWN_CHARACTERS).peekable();
    for (at, run) in document.runs().iter().enumerate().take_while(|(_, run)| run.start < SHOWN_CHARACTERS) {
        let (mut html, mut done, end) =
            (String::new(), run.start, document.batch.labels.run_end(document.index, at));
        while let Some(token) = tokens.next_if(|token| token.start < end) {
            let element = match KINDS[usize::from(token.kind)] {
                Kind::Name => "i",
                Kind::Mixed => "b",
                _ => continue,
            };
            html += &format!(
                "{}<{element}>{}</{element}>",
                text(done, token.start)?,
                text(token.start, token.end)?
            );
            done = token.end;
        }
        body += &tinted(run.language, &(html + &text(done, end)?));
    }
    if document.text.bind(py).len()? > SHOWN_CHARACTERS as usize {
        body.push('…');
    }
    let legend: Vec<_> = palette.iter().map(|&(language, _)| tinted(language, &code(language))).collect();
    Ok(format!(
        r#"<div class="langseam tex2jax_ignore mathjax_ignore" style="line-height:1.9"><div dir="auto" style="white-space:pre-wrap">{body}</div><small>{} <i>name</i> <b>mixed</b></small></div>"#,
        legend.join(" ")
    ))
}
