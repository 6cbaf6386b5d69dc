//! Reads a source that may pause, as a pipe does.
//!
//! A source tells of a pause by failing once with [`ErrorKind::Interrupted`], and waits for more when it is read
//! again. The standard library's reading loops retry on that error, so a reader that needs more need not know of it.

use std::io::{self, Cursor, ErrorKind, Read};

use crate::Source;

/// Appends up to `limit` bytes to `bytes`. Returns whether it was a pause that stopped it.
pub(crate) fn read_until_pause(
    source: &mut impl Read,
    limit: usize,
    bytes: &mut Vec<u8>,
) -> io::Result<bool> {
    struct UntilPause<R>(R, bool);
    impl<R: Read> Read for UntilPause<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).or_else(|error| {
                self.1 = error.kind() == ErrorKind::Interrupted;
                if self.1 { Ok(0) } else { Err(error) }
            })
        }
    }
    let mut source = UntilPause(source, false);
    source.by_ref().take(limit as u64).read_to_end(bytes)?;
    Ok(source.1)
}

/// The first `limit` bytes of `source`, or fewer if it pauses after a line; and a source that starts over, with that
/// pause.
pub(crate) fn peek(mut source: Source<'_>, limit: usize) -> io::Result<(Vec<u8>, Source<'_>)> {
    struct Pause(bool);
    impl Read for Pause {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            if std::mem::take(&mut self.0) { Err(ErrorKind::Interrupted.into()) } else { Ok(0) }
        }
    }
    let mut start = Vec::with_capacity(limit);
    let paused = loop {
        let paused = read_until_pause(&mut source, limit - start.len(), &mut start)?;
        if !paused || start.contains(&b'\n') {
            break paused;
        }
    };
    Ok((start.clone(), Box::new(Cursor::new(start).chain(Pause(paused)).chain(source))))
}

/// Waits through pauses, for a decoder that would take one for a failure.
pub(crate) struct Unpaused<R>(pub R);

impl<R: Read> Read for Unpaused<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                read => return read,
            }
        }
    }
}
