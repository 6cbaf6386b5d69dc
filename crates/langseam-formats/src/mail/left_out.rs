//! Counts what the mail reader leaves out, so that the user can be told.

use std::ops::AddAssign;

use langseam_core::{Message, Setting, message};

/// What was left out of some mail. Those of several inputs add up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeftOut {
    /// The lines that are not empty: all of them, and those that were taken for quotations or signatures.
    pub(super) lines: u64,
    pub(super) quoted: u64,
    pub(super) signature: u64,
    /// The messages that their mailbox marks as deleted.
    pub(super) deleted: u64,
    /// The messages that have an encrypted or packed part beside text that could be read.
    pub(super) partly_read: u64,
}

impl AddAssign for LeftOut {
    fn add_assign(&mut self, more: Self) {
        self.lines += more.lines;
        self.quoted += more.quoted;
        self.signature += more.signature;
        self.deleted += more.deleted;
        self.partly_read += more.partly_read;
    }
}

impl LeftOut {
    /// What to tell the user; nothing if nothing was left out.
    pub fn notes(&self) -> Vec<Message> {
        let Self { lines, quoted, signature, deleted, partly_read } = *self;
        let mut notes = Vec::new();
        if quoted + signature > 0 {
            let share = 100.0 * (quoted + signature) as f64 / lines as f64;
            notes.push(message![
                format!("Left out of the mail's {lines} lines ({share:.1}%): {quoted} as quotation, "),
                format!("{signature} as signature. "),
                Setting::KeepQuoted,
                " keeps them, with any answers typed into them."
            ]);
        }
        if deleted > 0 {
            notes.push(
                format!("Messages left out because their mailbox marks them as deleted: {deleted}.").into(),
            );
        }
        if partly_read > 0 {
            notes.push(
                format!("Messages of which an encrypted or packed part was left out: {partly_read}.").into(),
            );
        }
        notes
    }
}
