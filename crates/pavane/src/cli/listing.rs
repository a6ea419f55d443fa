//! Printing solutions, on the threads that found them.
//!
//! In every format, a solution is an opening, a piece of text for each option, and a closing. A
//! long listing spells each option once and then only copies the pieces.

use std::{
    cell::RefCell,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use clap::ValueEnum;
use pavane::{OptionId, format::Document};

use super::{exit::Failure, output::Output};

/// A thread's text goes out once it is this long, so that it stays in the cache.
const FULL: usize = 1 << 16;

/// A piece up to this long is copied as a block of this size, which takes no call and no branch.
const BLOCK: usize = 32;

/// The values of `--format`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum SolutionFormat {
    /// The chosen options as they stand in the input, with a blank line between solutions
    Text,
    /// A line of ascending option numbers, from 1
    Indices,
    /// A line such as {"options":[1,4,5]}
    Json,
}

/// Writes the solutions of one problem to one output.
pub struct Listing<'a> {
    format: SolutionFormat,
    /// The input, if the format quotes it.
    document: Option<Document>,
    options: usize,
    /// How many options have been spelt one by one.
    spelt: AtomicUsize,
    pieces: OnceLock<Pieces>,
    output: &'a Output,
    has_begun: Mutex<bool>,
}

impl<'a> Listing<'a> {
    /// Frees the document's text, unless the format needs it.
    pub fn new(document: Document, format: SolutionFormat, output: &'a Output) -> Self {
        Self {
            format,
            options: document.problem().option_count(),
            document: (format == SolutionFormat::Text).then_some(document),
            spelt: AtomicUsize::new(0),
            pieces: OnceLock::new(),
            output,
            has_begun: Mutex::new(output.is_resumed()),
        }
    }

    /// Writes solutions, each with its options in ascending order.
    pub fn write<'s>(
        &self,
        solutions: impl Iterator<Item = &'s [OptionId]>,
    ) -> Result<(), Failure> {
        thread_local!(static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) });
        // With a constant format in each call, the openings and closings compile to plain stores.
        BUFFER.with_borrow_mut(|buffer| match self.format {
            SolutionFormat::Text => self.write_framed(solutions, buffer, b"\n", b""),
            SolutionFormat::Indices => self.write_framed(solutions, buffer, b"", b"\n"),
            SolutionFormat::Json => {
                self.write_framed(solutions, buffer, b"{\"options\":[", b"]}\n")
            }
        })
    }

    #[inline(always)]
    fn write_framed<'s>(
        &self,
        solutions: impl Iterator<Item = &'s [OptionId]>,
        buffer: &mut Vec<u8>,
        opening: &[u8],
        closing: &[u8],
    ) -> Result<(), Failure> {
        let mut end = 0;
        for solution in solutions {
            end = put(buffer, end, opening, opening.len());
            match self.pieces_for(solution) {
                Some(pieces) => end = pieces.put(solution, buffer, end),
                None => {
                    for piece in solution.iter().map(|&option| self.spell(option)) {
                        end = put(buffer, end, piece.as_bytes(), piece.len());
                    }
                }
            }
            // A closing takes the place of the last piece's separator.
            end -= usize::from(!closing.is_empty() && !solution.is_empty());
            end = put(buffer, end, closing, closing.len());
            if end >= FULL {
                self.send(&buffer[..std::mem::take(&mut end)])?;
            }
        }
        self.send(&buffer[..end])
    }

    /// The table of pieces, once the listing has cost as much as making it does.
    #[inline]
    fn pieces_for(&self, solution: &[OptionId]) -> Option<&Pieces> {
        self.pieces.get().or_else(|| {
            let pays = self.spelt.fetch_add(solution.len(), Ordering::Relaxed) > self.options;
            let all = (0..self.options).map(|index| self.spell(OptionId::new(index)));
            pays.then(|| self.pieces.get_or_init(|| Pieces::new(all)))
        })
    }

    /// An option's text and the separator after it.
    fn spell(&self, option: OptionId) -> String {
        match &self.document {
            Some(document) => format!("{}\n", document.option_text(option)),
            None if self.format == SolutionFormat::Json => format!("{},", option.index() + 1),
            None => format!("{} ", option.index() + 1),
        }
    }

    fn send(&self, text: &[u8]) -> Result<(), Failure> {
        if text.is_empty() {
            return Ok(());
        }
        let mut has_begun = self.has_begun.lock().unwrap_or_else(PoisonError::into_inner);
        // Only here is it known which solution is the first, and needs no blank line before it.
        let is_first = !std::mem::replace(&mut *has_begun, true);
        self.output.write(&text[usize::from(is_first && self.format == SolutionFormat::Text)..])
    }
}

/// The text of every option, end to end, and then a block of padding.
struct Pieces {
    text: Vec<u8>,
    starts: Vec<usize>,
    /// If every piece is shorter than a word, as numbers are: each with its length in the last byte.
    words: Option<Vec<[u8; 8]>>,
}

impl Pieces {
    fn new(pieces: impl Iterator<Item = String>) -> Self {
        let (mut text, mut starts) = (Vec::new(), vec![0]);
        for piece in pieces {
            text.extend(piece.as_bytes());
            starts.push(text.len());
        }
        text.extend([0; BLOCK]);
        let word = |span: &[usize]| {
            let mut word: [u8; 8] = *text[span[0]..].first_chunk()?;
            word[7] = u8::try_from(span[1] - span[0]).ok().filter(|&len| len < 8)?;
            Some(word)
        };
        Self { words: starts.windows(2).map(word).collect(), text, starts }
    }

    #[inline(always)]
    fn put(&self, solution: &[OptionId], buffer: &mut Vec<u8>, mut end: usize) -> usize {
        if let Some(words) = self.words.as_deref() {
            if buffer.len() < end + 8 * solution.len() {
                buffer.resize(end + 8 * solution.len(), 0);
            }
            let buffer = &mut buffer[..];
            for option in solution {
                let word = words[option.index()];
                buffer[end..][..8].copy_from_slice(&word);
                end += usize::from(word[7]);
            }
            return end;
        }
        for option in solution {
            let (next, start) = (self.starts[option.index() + 1], self.starts[option.index()]);
            end = match next - start {
                len @ ..=BLOCK => put(buffer, end, &self.text[start..start + BLOCK], len),
                len => put(buffer, end, &self.text[start..next], len),
            };
        }
        end
    }
}

/// Copies `bytes` to `buffer` at `end`, and gives the end of the first `len` of them. The buffer
/// only grows, so what lies beyond the end is stale.
#[inline(always)]
fn put(buffer: &mut Vec<u8>, end: usize, bytes: &[u8], len: usize) -> usize {
    match buffer.get_mut(end..end + bytes.len()) {
        Some(room) => room.copy_from_slice(bytes),
        None => {
            buffer.truncate(end);
            buffer.extend(bytes);
        }
    }
    end + len
}
