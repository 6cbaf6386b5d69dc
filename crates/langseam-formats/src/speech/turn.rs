//! Who speaks and when, as metadata.

/// The longest name of a speaker. Tables repeat it for each token.
const MAX_SPEAKER_BYTES: usize = 128;

/// A speaker and times, as the metadata `speaker`, `start_time` and `end_time`.
#[derive(Default)]
pub(crate) struct Turn {
    speaker: String,
    milliseconds: [Option<u64>; 2],
    reported: (String, [Option<u64>; 2]),
    line: String,
}

impl Turn {
    pub fn speaker(&self) -> &str {
        &self.speaker
    }

    /// An empty name means that the speaker is not known.
    pub fn set_speaker(&mut self, name: &str) {
        let name = name.trim();
        let chars = name[..name.floor_char_boundary(MAX_SPEAKER_BYTES)].chars();
        self.speaker.clear();
        self.speaker.extend(chars.map(|c| if c.is_whitespace() { ' ' } else { c }));
    }

    pub fn set_milliseconds(&mut self, start: Option<u64>, end: Option<u64>) {
        self.milliseconds = [start, end];
    }

    /// Reports a line of metadata for each value that has changed. One that is no longer known is empty.
    pub fn changes(&mut self, mut report: impl FnMut(&str)) {
        let Self { speaker, milliseconds, reported, line } = self;
        if *speaker != reported.0 {
            reported.0.clone_from(speaker);
            line.clear();
            line.extend(["speaker = ", speaker]);
            report(line);
        }
        let before = std::mem::replace(&mut reported.1, *milliseconds);
        for at in (0..2).filter(|&at| milliseconds[at] != before[at]) {
            ["start_time = ", "end_time = "][at].clone_into(line);
            if let Some(time) = milliseconds[at] {
                line.extend([itoa::Buffer::new().format(time / 1000), "."]);
                line.push_str(&itoa::Buffer::new().format(1000 + time % 1000)[1..]);
            }
            report(line);
        }
    }
}
