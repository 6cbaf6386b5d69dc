//! What these formats cannot hold, found out before anything is written.

use langseam_core::code::long_code;
use langseam_core::{Languages, Message, Setting, message};

use crate::{InputFormat, OutputFormat};

impl OutputFormat {
    /// The name of a format that is written back into its input, and that input's format.
    fn written_into(self) -> Option<(&'static str, InputFormat)> {
        match self {
            Self::Chat => Some(("chat", InputFormat::Chat)),
            Self::Conllu => Some(("conllu", InputFormat::Conllu)),
            Self::Eaf => Some(("eaf", InputFormat::Eaf)),
            Self::TextGrid => Some(("textgrid", InputFormat::TextGrid)),
            _ => None,
        }
    }

    /// Whether it is written back into its input, whose own labels may then be kept or replaced.
    pub fn is_written_back(self) -> bool {
        self.written_into().is_some()
    }

    /// Refuses inputs of which one output of this format cannot be made, with the cause and the remedy.
    pub fn check_inputs(self, inputs: &[InputFormat]) -> Result<(), Message> {
        let Some((name, own)) = self.written_into() else { return Ok(()) };
        if self != Self::Conllu && inputs.iter().any(|&input| input != own) {
            return Err(message![
                format!(
                    "`{name}` is written only into an input of that format, which has the speakers and times; pass "
                ),
                Setting::To.is("tokens"),
                " or ",
                Setting::To.is("conllu"),
                ", or ",
                Setting::From.is(name),
                " if that is what the input is"
            ]);
        }
        if inputs.len() > 1 && inputs.contains(&own) {
            return Err(message![
                format!("each `{name}` input needs an output of its own; pass a folder to "),
                Setting::Output
            ]);
        }
        Ok(())
    }

    /// Refuses a model's labels if this format has no way to write them, with the cause and the remedy.
    pub fn check_codes(self, codes: &[&str]) -> Result<(), Message> {
        let Some((name, _)) = self.written_into() else { return Ok(()) };
        if let Some(class) = codes.iter().find(|code| !Languages::is_tag(code)) {
            return Err(message![
                format!("`{name}` needs language codes, and the class {class} has no name; "),
                "learn with the codes, as in ",
                Setting::Languages.is("spa,eng"),
                ", and with ",
                Setting::Words.is("spa=FILE"),
                " or ",
                Setting::Sample.is("spa=FILE"),
                " for a language that has no built-in profile; or name it, as in ",
                Setting::Merge.is(format!("{class}=spa")),
                "; or pass ",
                Setting::To.is("tokens")
            ]);
        }
        match codes.iter().find(|code| self == Self::Chat && long_code(code).is_none()) {
            Some(code) => Err(format!(
                "`chat` needs ISO 639-3 codes, and `{code}` is none; give the language's own code, such as deu, \
                 or one of qaa to qtz, which are kept for local use"
            ).into()),
            None => Ok(()),
        }
    }
}
