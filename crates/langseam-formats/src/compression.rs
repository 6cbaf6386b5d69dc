//! gzip and Zstandard, round any format.

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

use crate::Source;
use crate::pause::{Unpaused, peek};

/// Labels repeat so much that a higher level saves little, and it takes several times as long.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

/// A way of compressing a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compression {
    /// `.gz`
    Gzip,
    /// `.zst`
    Zstd,
}

impl Compression {
    /// The compression that a path's extension shows, and the path without that extension.
    pub fn split(path: &Path) -> (Option<Self>, PathBuf) {
        let is = |name: &str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(name));
        let found = [Self::Gzip, Self::Zstd].into_iter().find(|kind| is(kind.extension()));
        (found, if found.is_some() { path.with_extension("") } else { path.to_owned() })
    }

    /// Its extension, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Gzip => "gz",
            Self::Zstd => "zst",
        }
    }
}

/// The bytes of `source`, decompressed if its first bytes or its name say that it is compressed.
pub fn decompressed<'a>(source: Source<'a>, path: &Path) -> io::Result<Source<'a>> {
    let (magic, source) = peek(source, 4)?;
    let compression = match magic[..] {
        [0x1f, 0x8b, ..] => Some(Compression::Gzip),
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Some(Compression::Zstd),
        _ => Compression::split(path).0,
    };
    Ok(match compression {
        None => source,
        Some(Compression::Gzip) => Box::new(ReadableErrors(MultiGzDecoder::new(Unpaused(source)))),
        Some(Compression::Zstd) => Box::new(ReadableErrors(zstd::Decoder::new(Unpaused(source))?)),
    })
}

/// Puts a decoder's errors in a user's words.
struct ReadableErrors<R>(R);

impl<R: Read> Read for ReadableErrors<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            _ if error.raw_os_error().is_some() => error,
            ErrorKind::UnexpectedEof => {
                io::Error::other("the compressed file is truncated; copy or download it again")
            }
            _ => io::Error::other(format!("cannot unpack it ({error}); copy or compress it again")),
        })
    }
}

/// A writer that compresses, or does not.
pub struct Compressor<W: Write>(Encoder<W>);

enum Encoder<W: Write> {
    Plain(W),
    Gzip(Box<GzEncoder<W>>),
    Zstd(zstd::Encoder<'static, W>),
}

impl<W: Write> Compressor<W> {
    /// Starts to write to `out`.
    pub fn new(out: W, compression: Option<Compression>) -> io::Result<Self> {
        Ok(Self(match compression {
            None => Encoder::Plain(out),
            Some(Compression::Gzip) => {
                Encoder::Gzip(Box::new(GzEncoder::new(out, flate2::Compression::new(GZIP_LEVEL))))
            }
            Some(Compression::Zstd) => {
                let mut encoder = zstd::Encoder::new(out, ZSTD_LEVEL)?;
                encoder.include_checksum(true)?;
                Encoder::Zstd(encoder)
            }
        }))
    }

    /// Ends the stream.
    pub fn finish(self) -> io::Result<W> {
        match self.0 {
            Encoder::Plain(out) => Ok(out),
            Encoder::Gzip(encoder) => encoder.finish(),
            Encoder::Zstd(encoder) => encoder.finish(),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Encoder::Plain(out) => out,
            Encoder::Gzip(encoder) => encoder,
            Encoder::Zstd(encoder) => encoder,
        }
    }
}

impl<W: Write> Write for Compressor<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
