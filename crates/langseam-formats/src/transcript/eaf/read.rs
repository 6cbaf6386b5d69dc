//! Turns the utterances of the chosen tiers into tokens, with the values of a language tier as their labels.

use super::gold::{self, Part};
use super::speech::Speech;
use crate::limits::{MAX_EAF_BYTES, MAX_EAF_TOKENS};
use crate::lines::invalid_at;
use crate::token_table::Table;
use crate::transcript::whole::Transcript;
use crate::{Error, ReadOptions};

pub(super) struct Eaf {
    speech: Speech,
    /// The labelled words or chunks, sorted by their utterances.
    parts: Vec<Part>,
    /// How many utterances have been read, and the tier of the last.
    done: usize,
    tier: Option<usize>,
}

impl Transcript for Eaf {
    const COLUMNS: &[&str] = &["label"];
    const MAX_BYTES: usize = MAX_EAF_BYTES;

    fn parse(text: &str, options: &ReadOptions) -> Result<Self, Error> {
        let speech = Speech::parse(text, &options.tiers)?;
        let (file, utterances) = (&speech.file, || speech.utterances.iter().copied());
        // A token has a byte at least, so those of a usual file need no counting.
        if utterances().map(|at| file.value(at).len()).sum::<usize>() > MAX_EAF_TOKENS {
            let mut count = 0;
            let is_beyond = |&at: &usize| {
                count += speech.tokens(at).1.len();
                count > MAX_EAF_TOKENS
            };
            if let Some(at) = utterances().find(is_beyond) {
                let problem = format!("the tiers hold over {MAX_EAF_TOKENS} tokens; split the file");
                return Err(invalid_at(text, file.tiers[file.annotations[at].tier()].source.end, problem));
            }
        }
        Ok(Self { parts: gold::parts(&speech), speech, done: 0, tier: None })
    }

    fn next_utterance(&mut self, _: &str, table: &mut Table) -> Result<bool, Error> {
        let Some(&utterance) = self.speech.utterances.get(self.done) else { return Ok(false) };
        self.done += 1;
        let (file, (value, tokens)) = (&self.speech.file, self.speech.tokens(utterance));
        let number = file.annotations[utterance].tier();
        if !tokens.is_empty() && self.tier.replace(number) != Some(number) {
            let tier = &file.tiers[number];
            let name = if tier.participant.is_empty() { &tier.name } else { &tier.participant };
            table.push_comment(&["speaker = ", name].concat());
        }
        let later = &self.parts[self.parts.partition_point(|part| part.utterance < utterance)..];
        let own = later.iter().take_while(|part| part.utterance == utterance);
        let labels =
            gold::labels(value, &tokens, own.map(|part| (file.value(part.text), file.value(part.label))));
        for (at, (token, label)) in tokens.iter().zip(labels).enumerate() {
            let form = &value[token.clone()];
            if at > 0 && tokens[at - 1].end == token.start {
                table.join_next();
            }
            let label = label
                .as_deref()
                .map(|label| if form.contains(char::is_alphabetic) { label } else { "other" });
            table.push_token(form, [label.unwrap_or("_"), ""]);
        }
        table.end_sentence();
        Ok(true)
    }
}
