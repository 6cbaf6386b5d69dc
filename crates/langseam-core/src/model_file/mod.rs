//! The model file: a header that no release will change, then a [`schema`] record in postcard's encoding.
//!
//! | Bytes | Content, numbers little-endian |
//! |---|---|
//! | 0-15 | [`MAGIC`] |
//! | 16-19 | The format's version |
//! | 20-27 | The length of the body |
//! | 28-31 | The CRC-32 of the body |

mod record;
mod schema;
mod version1;

use std::io::Read;
use std::path::Path;

use record::Record;

use crate::model::Parameters;
use crate::{Error, Model, atomic};

const MAGIC: &[u8; 16] = b"langseam model\n\0";

/// Any change to the [`schema`] needs a new version, and a migration from this one.
const VERSION: u32 = 2;

impl Model {
    /// The model file's bytes, which are the same for the same text and options.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body =
            postcard::to_stdvec(&schema::Version2::of(&self.0)).expect("every record has a known length");
        let (length, checksum) = (body.len() as u64, crc32fast::hash(&body));
        [&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), &body].concat()
    }

    /// Opens the bytes of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self(decode(bytes)?.into()))
    }

    /// Writes the model file atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(atomic::write(path.as_ref(), &self.to_bytes())?)
    }

    /// Opens a model file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes(&read(path.as_ref())?)
    }
}

/// A file's bytes; only the first few if it is no model, since it may be a corpus of any size.
fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
    if bytes == MAGIC {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> Result<Parameters, Error> {
    if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(Error::ForeignModel);
    }
    let truncated = || Error::TruncatedModel { found: bytes.len() };
    let (version, rest) =
        bytes.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).ok_or_else(truncated)?;
    let version = u32::from_le_bytes(*version);
    match version {
        1..=VERSION => {}
        0 => return Err(Error::DamagedModel("it has no version")),
        found => return Err(Error::NewerModel { found, known: VERSION }),
    }
    let (length, rest) = rest.split_first_chunk().ok_or_else(truncated)?;
    let (checksum, body) = rest.split_first_chunk().ok_or_else(truncated)?;
    if (body.len() as u64) < u64::from_le_bytes(*length) {
        return Err(truncated());
    }
    if body.len() as u64 != u64::from_le_bytes(*length)
        || crc32fast::hash(body) != u32::from_le_bytes(*checksum)
    {
        return Err(Error::DamagedModel("its checksum does not match"));
    }
    let parameters = match version {
        1 => version1::decode(body),
        _ => postcard::from_bytes(body).ok().map(schema::Version2::restore).filter(Parameters::validate),
    };
    parameters.ok_or(Error::DamagedModel("its parts do not fit together"))
}
