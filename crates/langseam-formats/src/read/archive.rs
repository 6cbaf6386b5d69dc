//! Zip archives: Word documents, and WhatsApp's exports.

use std::fmt::Display;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use tempfile::SpooledTempFile;
use zip::ZipArchive;

use super::whatsapp;
use crate::limits::{MAX_ARCHIVE_BYTES, MAX_WHATSAPP_BYTES};
use crate::{Error, Source};

/// An archive is read from its end, so it is copied: to memory up to this size, and else to an unlinked file.
const HELD_BYTES: usize = 32 << 20;

/// Whether these first bytes are a zip archive's.
pub(super) fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

fn refusal(problem: String) -> Error {
    io::Error::other(problem).into()
}

fn broken(cause: impl Display) -> Error {
    refusal(format!("cannot unpack it ({cause}); copy or save it again, without a password"))
}

pub(super) struct Archive(ZipArchive<BufReader<SpooledTempFile>>);

impl Archive {
    pub fn new(source: Source<'_>) -> Result<Self, Error> {
        let mut file = SpooledTempFile::new(HELD_BYTES);
        if io::copy(&mut source.take(MAX_ARCHIVE_BYTES + 1), &mut file)? > MAX_ARCHIVE_BYTES {
            return Err(refusal(format!(
                "the archive is larger than {} GiB; unpack it",
                MAX_ARCHIVE_BYTES >> 30
            )));
        }
        Ok(Self(ZipArchive::new(BufReader::new(file)).map_err(broken)?))
    }

    /// The index and the path of each member.
    pub fn members(&self) -> Vec<(usize, String)> {
        (0..self.0.len())
            .filter_map(|index| Some((index, self.0.name_for_index(index)?.ok()?.into_owned())))
            .collect()
    }

    /// The bytes of a member that has at most `limit`.
    pub fn read(&mut self, index: usize, limit: usize) -> Result<Source<'static>, Error> {
        let member = self.0.by_index(index).map_err(broken)?;
        if member.size() > limit as u64 {
            return Err(refusal(format!(
                "its text unpacks to more than {} MiB; split it into several files",
                limit >> 20
            )));
        }
        let (size, mut file) = (member.size(), SpooledTempFile::new(HELD_BYTES));
        io::copy(&mut member.take(size + 1), &mut file).map_err(broken)?;
        file.rewind()?;
        Ok(Box::new(file))
    }
}

/// The chat in WhatsApp's archive, whose other members are its attachments.
pub(super) fn whatsapp_chat(source: Source<'_>) -> Result<Source<'static>, Error> {
    let mut archive = Archive::new(source)?;
    let mut texts = archive.members();
    // Archives that were made again on a Mac have a hidden twin of each file.
    texts.retain(|(_, path)| path.to_lowercase().ends_with(".txt") && !path.starts_with("__MACOSX/"));
    let name = |path: &str| path.rsplit('/').next().unwrap_or_default().to_lowercase();
    let with =
        |test: fn(&str) -> bool| texts.iter().filter(|(_, path)| test(&name(path))).collect::<Vec<_>>();
    let choices = [with(|name| name == "_chat.txt"), with(|name| name.contains("whatsapp")), with(|_| true)];
    if let Some([(index, path)]) = choices.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
        let (mut chat, mut head) = (archive.read(*index, MAX_WHATSAPP_BYTES)?, Vec::new());
        chat.by_ref().take(4096).read_to_end(&mut head)?;
        if whatsapp::is_export(Path::new(path), &encoding_rs::UTF_8.decode(&head).0) {
            return Ok(Box::new(io::Cursor::new(head).chain(chat)));
        }
    }
    Err(refusal(
        "this zip archive is not the export of one WhatsApp chat; unpack it, and give the folder".into(),
    ))
}
