//! The gold text with its right and wrong words marked.

use langseam_formats::visible;

use super::agreement::Agreement;
use super::outcomes::Outcomes;

/// Blue and bold vermilion, which colour-blind readers can tell apart.
const RIGHT: &str = "\x1b[38;5;32m";
const WRONG: &str = "\x1b[1;38;5;166m";
const PLAIN: &str = "\x1b[0m";

impl Outcomes {
    /// The text under a legend, each wrong word in brackets with its gold language and then ours. With `colors`,
    /// right and wrong words are coloured too.
    pub fn marked_text(&self, agreement: &Agreement, colors: bool) -> String {
        let [right, wrong, plain] = if colors { [RIGHT, WRONG, PLAIN] } else { [""; 3] };
        let mut out = format!("{right}right{plain}  {wrong}[wrong gold→ours]{plain}");
        out += if colors { "  not scored\n\n" } else { "\n\n" };
        let unscored = |text: &str| text.split('\n').map(visible).collect::<Vec<_>>().join("\n");
        let meant: Vec<_> = self.labels().map(|label| agreement.language_of(label)).collect();
        let mut done = 0;
        let is_scored = self.is_scored();
        for (word, place) in self.tokens.iter().zip(&self.forms).filter(|(word, _)| is_scored(word)) {
            out += &unscored(&self.text[done..place.start]);
            done = place.end;
            let (form, gold) = (visible(&self.text[place.clone()]), self.label(word.gold));
            let answer = self.label(word.answer);
            match meant[word.answer.place()] {
                Some(ours) if ours == gold => out.extend([right, &form, plain]),
                ours => out.extend([
                    wrong,
                    "[",
                    &form,
                    " ",
                    &visible(gold),
                    "→",
                    &visible(ours.unwrap_or(answer)),
                    "]",
                    plain,
                ]),
            }
        }
        out + &unscored(&self.text[done..])
    }
}
