//! Large reads from a pipe. One read is one batch, and a pipe's 64 KB are far too few for a GPU.

use std::{
    io::{self, Read},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

const PIECE: usize = 1 << 16;
const PIECES_AHEAD: usize = 128;

/// How long a read that has some text waits for more. The writer may be waiting for its answers.
const PATIENCE: Duration = Duration::from_millis(10);

/// An input that another thread reads ahead.
pub struct Gathered {
    pieces: Receiver<io::Result<Vec<u8>>>,
    /// What is left of the last piece, or the error that came in its place.
    held: io::Result<io::Cursor<Vec<u8>>>,
}

impl Gathered {
    pub fn new(mut input: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, pieces) = mpsc::sync_channel(PIECES_AHEAD);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; PIECE];
            loop {
                let piece = match input.read(&mut buffer) {
                    Ok(0) => return,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(piece).is_err() {
                    return;
                }
            }
        })?;
        Ok(Self { pieces, held: Ok(io::Cursor::default()) })
    }
}

impl Read for Gathered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut filled, mut deadline) = (0, None);
        while let Ok(held) = &mut self.held {
            filled += held.read(&mut buffer[filled..])?;
            let next = if filled == buffer.len() {
                None
            } else if filled == 0 {
                self.pieces.recv().ok()
            } else {
                let deadline = *deadline.get_or_insert_with(|| Instant::now() + PATIENCE);
                self.pieces.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            };
            let Some(next) = next else { return Ok(filled) };
            self.held = next.map(io::Cursor::new);
        }
        if filled > 0 {
            return Ok(filled);
        }
        std::mem::replace(&mut self.held, Ok(io::Cursor::default())).map(|_| 0)
    }
}
