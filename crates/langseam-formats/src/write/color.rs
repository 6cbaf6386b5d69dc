//! Writes the text for a person to read: a colour for each language, or brackets.

use std::ops::Range;

use langseam_core::{Kind, Language, Summary, Tagged, Token};

use super::Renderer;
use super::put::Put;
use crate::visible::{has_odd_controls, visible_lines};
use crate::{Document, Metadata, visible};

/// Okabe and Ito's colours, which colour-blind readers can tell apart, as the nearest of a terminal's 256 that
/// show on both light and dark. Violet stands in for their black.
const COLORS: [&str; 8] = [
    "\x1b[38;5;32m",
    "\x1b[38;5;172m",
    "\x1b[38;5;36m",
    "\x1b[38;5;175m",
    "\x1b[38;5;74m",
    "\x1b[38;5;166m",
    "\x1b[38;5;142m",
    "\x1b[38;5;99m",
];
const FAINT: &str = "\x1b[2m";
const ITALIC: &str = "\x1b[3m";
const UNDERLINED: &str = "\x1b[4m";
const PLAIN: &str = "\x1b[0m";

/// A model's largest classes, which have a colour each. The legend comes before the text and cannot list other
/// languages, so their runs carry their code.
#[derive(Clone, Debug, Default)]
pub struct Legend(Vec<String>);

impl Legend {
    /// The legend for the model of this summary.
    pub fn of(summary: &Summary) -> Self {
        let classes = summary.classes.iter().take(COLORS.len()).take_while(|class| class.share > 0.0);
        Self(classes.map(|class| class.code.clone()).collect())
    }

    /// A language's colour, and whether the legend explains it. Other languages share the spare colours.
    #[inline(always)]
    fn color(&self, language: Language<'_>) -> (&'static str, bool) {
        let spare = &COLORS[self.0.len()..];
        match language.number() {
            None => (FAINT, true),
            Some(number) if number < self.0.len() => (COLORS[number], true),
            Some(_) if spare.is_empty() => ("", false),
            Some(number) => (spare[number % spare.len()], false),
        }
    }
}

pub(super) fn legend(renderer: &Renderer) -> Vec<u8> {
    let legend = if renderer.colors {
        let classes =
            renderer.legend.0.iter().zip(COLORS).map(|(code, color)| format!("{color}■ {code}{PLAIN}  "));
        let classes: String = classes.collect();
        format!("{classes}{FAINT}■ und{PLAIN}  {ITALIC}name{PLAIN}  {UNDERLINED}mixed{PLAIN}\n\n")
    } else {
        let codes = renderer.legend.0.iter().map(String::as_str).chain(["und"]);
        codes.map(|code| format!("[{code} …]")).collect::<Vec<_>>().join("  ") + "\n\n"
    };
    legend.into_bytes()
}

pub(super) fn write(out: &mut Vec<u8>, document: &Document<'_>, tagged: Tagged<'_>, renderer: &Renderer) {
    let harmless = !has_odd_controls(document.text) && !document.text.contains('\r');
    let mut pen = Pen {
        out,
        harmless,
        is_blanked: document.is_blanked,
        colors: renderer.colors,
        legend: &renderer.legend,
        open: None,
        line_start: true,
    };
    if document.piece.first && !document.id.bytes().all(|byte| byte.is_ascii_digit()) && !renderer.compact {
        pen.comment(&["doc = ", document.id].concat());
    }
    let text = document.text;
    let (mut metadata, mut done) = (document.metadata, 0);
    for token in tagged.tokens().map(Some).chain([None]) {
        if token.is_some_and(|token| token.language.is_none()) {
            continue;
        }
        let start = token.map_or(text.len(), |token| token.start);
        while let [Metadata { at, line }, later @ ..] = metadata
            && *at <= start
        {
            pen.close();
            pen.part(text, done..done.max(*at));
            pen.comment(line);
            (metadata, done) = (later, done.max(*at));
        }
        let gap = &text[done..start];
        if token.and_then(|token| token.language) != pen.open
            || gap.bytes().any(|byte| matches!(byte, b'\n' | b'\r'))
        {
            pen.close();
        }
        pen.part(text, done..start);
        if let Some(token) = token {
            pen.word(text, &token);
            done = token.end;
        }
    }
    if document.piece.last {
        pen.end_line();
        if !renderer.compact {
            pen.out.push(b'\n');
        }
    }
}

struct Pen<'a, 'b> {
    out: &'a mut Vec<u8>,
    colors: bool,
    legend: &'a Legend,
    /// Whether the text can be copied as it is.
    harmless: bool,
    is_blanked: bool,
    /// The language of the run being written.
    open: Option<Language<'b>>,
    line_start: bool,
}

impl<'b> Pen<'_, 'b> {
    #[inline(always)]
    fn part(&mut self, text: &str, part: Range<usize>) {
        if self.is_blanked {
            self.squeezed(&text[part]);
        } else if !part.is_empty() {
            self.line_start = matches!(text.as_bytes()[part.end - 1], b'\n' | b'\r');
            if self.harmless {
                self.out.put_part(text.as_bytes(), part)
            } else {
                self.out.put(&visible_lines(&text[part]))
            }
        }
    }

    /// Writes text without the runs of spaces and word joiners that stand for markup.
    fn squeezed(&mut self, text: &str) {
        let text = visible_lines(text);
        let mut chars = text.chars().filter(|&c| c != '\u{2060}').peekable();
        while let Some(c) = chars.next() {
            let is_spare = c == ' ' && matches!(chars.peek(), Some(' ' | '\n' | ',' | '.'));
            if !(is_spare || self.line_start && matches!(c, ' ' | '\n')) {
                self.line_start = c == '\n';
                self.out.put(c.encode_utf8(&mut [0; 4]));
            }
        }
    }

    #[inline(always)]
    fn word(&mut self, text: &str, token: &Token<'b>) {
        if self.open.is_none()
            && let Some(language) = token.language
        {
            self.open = Some(language);
            if self.colors {
                self.out.put(self.legend.color(language).0);
            }
            if self.has_brackets(language) {
                ["[", language.code(), " "].iter().for_each(|part| self.out.put(part));
            }
        }
        let (on, off) = match token.kind {
            Kind::Name if self.colors => (ITALIC, "\x1b[23m"),
            Kind::Mixed if self.colors => (UNDERLINED, "\x1b[24m"),
            _ => return self.part(text, token.start..token.end),
        };
        self.out.put(on);
        self.part(text, token.start..token.end);
        self.out.put(off);
    }

    #[inline(always)]
    fn has_brackets(&self, language: Language<'_>) -> bool {
        !self.colors || !self.legend.color(language).1
    }

    fn close(&mut self) {
        let Some(language) = self.open.take() else { return };
        if self.has_brackets(language) {
            self.out.push(b']');
        }
        if self.colors {
            self.out.put(PLAIN);
        }
    }

    fn end_line(&mut self) {
        if !std::mem::replace(&mut self.line_start, true) {
            self.out.push(b'\n');
        }
    }

    fn comment(&mut self, line: &str) {
        self.end_line();
        let (on, off) = if self.colors { (FAINT, PLAIN) } else { ("", "") };
        [on, "# ", &visible(line), off, "\n"].iter().for_each(|part| self.out.put(part));
    }
}
