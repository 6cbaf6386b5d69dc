//! Puts the sections together with the style sheets and the script, under a policy that allows nothing else.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::contents::Page;
use super::data;
use super::html::{Section, paragraph};
use super::typical::{typical_words, with_typical};
use crate::chart::escape;
use crate::chart::style::{DARK, LIGHT};
use crate::review::choices;

const STYLE: &str = include_str!("assets/page.css");
const CHART_SCRIPT: &str = include_str!("assets/charts.js");
/// In the order in which they use each other.
const TEXT_SCRIPTS: [&str; 3] =
    [include_str!("assets/text.js"), include_str!("assets/correct.js"), include_str!("assets/browse.js")];

const GENERATOR: &str = r#"<meta name="generator" content="langseam">"#;

/// Whether a file that starts with these bytes, a few hundred or more, is a report.
pub fn is_page(start: &[u8]) -> bool {
    String::from_utf8_lossy(start).contains(GENERATOR)
}

impl Page<'_> {
    pub fn html(mut self) -> String {
        let typical = typical_words(&self.excerpt, &self.names);
        let (mut data, mut script) = (String::new(), CHART_SCRIPT.to_owned());
        if self.options.text {
            let choices = self.summary.map(|summary| choices(&with_typical(summary, &typical, &self.names)));
            let json = data::json(&mut self.excerpt, &self.names, choices.as_deref());
            data = format!("<script id=\"data\" type=\"application/json\">{json}</script>\n");
            script.extend(TEXT_SCRIPTS);
        }
        let mut sections = vec![self.languages(&typical)];
        if self.stats.overall.words > 0 {
            sections.extend(self.measures());
            let breakdowns = self.stats.breakdowns.iter().enumerate();
            sections.extend(breakdowns.map(|(at, breakdown)| self.breakdown(at, breakdown)));
            sections.extend([self.run_lengths(), self.strips()]);
        }
        if self.options.text {
            sections.extend(self.listed_words().into_iter().chain([self.text()]));
        }
        let link =
            |Section { id, heading, .. }: &Section| format!("<a href=\"#{id}\">{}</a>", escape(heading));
        let menu: String = sections.iter().map(link).collect();
        let section = |Section { id, heading, html }: &Section| {
            format!("<section id=\"{id}\" tabindex=\"-1\"><h2>{}</h2>\n{html}</section>\n", escape(heading))
        };
        let sections: String = sections.iter().map(section).collect();
        // A browser hashes line ends as line feeds, however the sources were checked out.
        let style =
            format!("@media screen and (prefers-color-scheme:dark){{{DARK}}}\n{STYLE}").replace('\r', "");
        let script = script.replace('\r', "");
        let [chart_hash, style_hash, script_hash] = [LIGHT, &style, &script]
            .map(|text| format!("'sha256-{}'", STANDARD.encode(Sha256::digest(text))));
        let (source, origin, footer) = (escape(&self.source), self.origin(), self.footer());
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{GENERATOR}
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src {chart_hash} {style_hash}; script-src {script_hash}; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Language mixing in {source}</title>
<style id="chart-style">{LIGHT}</style>
<style>{style}</style>
</head>
<body class="palette" translate="no">
<header><h1>Language mixing in <bdi>{source}</bdi></h1>{origin}</header>
<nav aria-label="Sections"><div>{menu}</div></nav>
<main>
{sections}</main>
<footer>{footer}</footer>
{data}<script type="module">{script}</script>
</body>
</html>
"#
        )
    }

    fn origin(&self) -> String {
        let labels = match self.summary {
            Some(_) => "Each word's language was worked out by langseam, and some will be wrong.",
            None => "Each word's language is the one that the input gives it.",
        };
        paragraph("soft", labels)
    }

    fn footer(&self) -> String {
        let identities = match self.options.mixing.show_identities {
            true => "Nothing is masked.",
            false => {
                "E-mail addresses, links and phone numbers of seven digits or more are masked. Names, \
                      mentions and street addresses are not."
            }
        };
        let text = if self.options.text { "" } else { " The text is left out." };
        paragraph("", &format!("Made by langseam {}. {identities}{text}", env!("CARGO_PKG_VERSION")))
    }
}
