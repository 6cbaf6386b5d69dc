//! Reads a pipe or a terminal, and notices when it pauses.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// What a pipe holds on Linux.
const CHUNK_BYTES: usize = 64 << 10;
/// The format, a table's header and a record's text member are told from so much of the start. There, only a longer
/// wait is a pause, so that a fast but uneven writer gets the same reading as its file would.
const START_BYTES: usize = 256 << 10;
const START_PATIENCE: Duration = Duration::from_millis(50);
/// How often a wait looks whether the job still wants input.
const POLL_PERIOD: Duration = Duration::from_millis(100);

/// Called before each wait for more input. It returns whether to go on waiting.
pub(crate) type OnIdle<'a> = &'a (dyn Fn() -> bool + Sync);

/// A stream that tells of its pauses as a [`Source`](langseam_formats::Source) may. A thread of its own does the
/// reading, since the standard library cannot ask whether a read would block.
pub(super) struct Live<'a> {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    /// How much of the start is yet to come; none after a pause.
    start: usize,
    /// Whether the last read told of a pause.
    paused: bool,
    on_idle: OnIdle<'a>,
}

impl<'a> Live<'a> {
    pub fn new(mut stream: impl Read + Send + 'static, on_idle: OnIdle<'a>) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(8);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                let chunk = match stream.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(chunk).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { chunks, chunk: Cursor::default(), start: START_BYTES, paused: false, on_idle })
    }
}

impl Read for Live<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            if self.paused && !(self.on_idle)() {
                return Err(io::Error::other("cancelled"));
            }
            let patience = match (self.paused, self.start) {
                (true, _) => POLL_PERIOD,
                (false, 0) => Duration::ZERO,
                (false, _) => START_PATIENCE,
            };
            match self.chunks.recv_timeout(patience) {
                Ok(chunk) => {
                    (self.chunk, self.paused) = (Cursor::new(chunk?), false);
                    self.start = self.start.saturating_sub(self.chunk.get_ref().len());
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                // A writer that is slow to begin has not paused.
                Err(RecvTimeoutError::Timeout) if self.paused || self.start == START_BYTES => {
                    self.paused = true
                }
                Err(RecvTimeoutError::Timeout) => {
                    (self.paused, self.start) = (true, 0);
                    return Err(ErrorKind::Interrupted.into());
                }
            }
        }
        self.chunk.read(buffer)
    }
}
