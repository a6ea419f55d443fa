//! Input as lines, through a buffer of bounded size that can be handed to another thread.

use std::{
    io::{self, Read},
    ops::Range,
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The most bytes in a line. The largest puzzle, 36×36 in pencil marks, has 46,656.
pub(super) const MAX_LINE: usize = 1 << 16;

/// A buffer and the answers to it fit a core's second-level cache.
const CAPACITY: usize = 3 * MAX_LINE;

/// Takes the first line, which ends in LF, CRLF or CR, off a text.
pub(crate) fn split_line<'t>(text: &mut &'t [u8]) -> Option<&'t [u8]> {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text)?);
    *text = rest.strip_prefix(b"\r\n").unwrap_or(&rest[1..]);
    Some(line)
}

/// How many lines [`split_line`] takes off a text.
pub(super) fn line_count(text: &[u8]) -> usize {
    let lone = memchr::memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    memchr::memchr_iter(b'\n', text).count() + lone.count()
}

pub(crate) struct Source<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The size of a buffer. It may only grow.
    pub capacity: usize,
    unread: Range<usize>,
    at_end: bool,
    /// The last line ended in CR at the end of the buffer, so an LF may still belong to it.
    after_cr: bool,
    /// The start of an overlong line has been given, and the rest is to be dropped.
    overlong: bool,
    /// The last read was long, which suggests that the next will not have to wait.
    flowing: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self {
            input: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
            buffer: Vec::new(),
            capacity: CAPACITY,
            unread: 0..0,
            at_end: false,
            after_cr: false,
            overlong: false,
            flowing: false,
        }
    }

    /// The next line at hand. Of one longer than [`MAX_LINE`], only enough is given to show that.
    pub fn line(&mut self) -> Option<&[u8]> {
        loop {
            let mut rest = &self.buffer[self.unread.clone()];
            let (line, ended) = match split_line(&mut rest) {
                Some(line) => (line, true),
                None if rest.len() > MAX_LINE || self.at_end && !rest.is_empty() => {
                    (std::mem::take(&mut rest), false)
                }
                None => return None,
            };
            self.unread.start = self.unread.end - rest.len();
            self.after_cr = rest.is_empty() && self.buffer[self.unread.end - 1] == b'\r';
            if !std::mem::replace(&mut self.overlong, !ended) {
                return Some(line);
            }
        }
    }

    /// Reads once, so that lines that trickle in are answered as they come.
    pub fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.unread.clone(), 0);
        enlarge(&mut self.buffer, self.capacity, self.unread.len());
        self.unread = 0..self.unread.len();
        let read = loop {
            match self.input.read(&mut self.buffer[self.unread.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.unread.end += read;
        (self.at_end, self.flowing) = (read == 0, read >= MAX_LINE / 16);
        if std::mem::take(&mut self.after_cr) && read > 0 && self.buffer[0] == b'\n' {
            self.unread.start = 1;
        }
        Ok(())
    }

    pub fn is_spent(&self) -> bool {
        self.at_end && self.unread.is_empty()
    }

    pub fn has_backlog(&self) -> bool {
        !self.buffer[self.unread.clone()].trim_ascii().is_empty() || self.flowing
    }

    /// The lines at hand, up to the last LF.
    pub fn whole_lines(&self) -> &[u8] {
        let unread = if self.overlong { &[] } else { &self.buffer[self.unread.clone()] };
        &unread[..memchr::memrchr(b'\n', unread).map_or(0, |at| at + 1)]
    }

    /// Trades buffers, to give away the next `length` bytes uncopied. Returns their place.
    pub fn swap_out(&mut self, length: usize, other: &mut Vec<u8>) -> Range<usize> {
        let given = self.unread.start..self.unread.start + length;
        let kept = &self.buffer[given.end..self.unread.end];
        enlarge(other, self.capacity, 0);
        other[..kept.len()].copy_from_slice(kept);
        self.unread = 0..kept.len();
        std::mem::swap(&mut self.buffer, other);
        given
    }
}

/// Makes a buffer this large, and keeps its start. Fresh zeros cost nothing until they are written.
fn enlarge(buffer: &mut Vec<u8>, size: usize, kept: usize) {
    if buffer.len() < size {
        let old = std::mem::replace(buffer, vec![0; size]);
        buffer[..kept].copy_from_slice(&old[..kept]);
    }
}
