//! Where results go: standard output, or the file that `--output` names.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use clap::Args;
use memchr::{memmem, memrchr};

use super::{console, exit::Failure, stop};

/// A pipe takes a write of this size whole or not at all (POSIX's `PIPE_BUF`).
const ATOMIC_WRITE: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

/// The option `--output`.
#[derive(Args)]
pub struct Destination {
    /// Write to FILE.partial, and rename it to FILE when the run is complete
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
}

impl Destination {
    /// Opens the destination. Do so before the work, so that a bad path is reported at once.
    pub fn open(&self) -> Result<Output, Failure> {
        match &self.output {
            Some(path) if path.as_os_str() != "-" && path.as_os_str() != "/dev/stdout" => {
                Output::create(path).map_err(|error| write_failure(&path.display(), &error))
            }
            _ => Ok(Output::stdout()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Terminal,
    Pipe,
    Other,
}

impl Kind {
    #[cfg(unix)]
    fn of(stream: &(impl IsTerminal + std::os::fd::AsFd)) -> Self {
        use rustix::fs::{FileType, fstat};
        match fstat(stream).map(|status| FileType::from_raw_mode(status.st_mode)) {
            Ok(FileType::Fifo) => Self::Pipe,
            _ if stream.is_terminal() => Self::Terminal,
            _ => Self::Other,
        }
    }

    #[cfg(not(unix))]
    fn of(stream: &impl IsTerminal) -> Self {
        if stream.is_terminal() { Self::Terminal } else { Self::Other }
    }
}

/// An open destination, which threads can share. It has no buffer: what is written appears.
pub struct Output {
    stream: Mutex<Box<dyn Write + Send>>,
    kind: Kind,
    is_stdout: bool,
    name: String,
    /// The file being written, and the one that it is to replace.
    rename: Option<(PathBuf, PathBuf)>,
}

impl Output {
    /// Standard output.
    pub fn stdout() -> Self {
        let kind = Kind::of(&io::stdout());
        let stream = Mutex::new(Box::new(io::stdout()) as _);
        Self { stream, kind, is_stdout: true, name: "standard output".to_owned(), rename: None }
    }

    fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        // These stand for streams that are open already, even if there is a file behind them.
        let is_stream = ["/dev/stderr", "/dev/fd", "/proc/self/fd"]
            .iter()
            .any(|stream| path.starts_with(stream));
        let (file, rename) = if is_stream || existing.as_ref().is_some_and(|old| !old.is_file()) {
            (File::options().append(true).open(path)?, None)
        } else {
            let target = behind_links(path)?;
            let mut partial = target.clone().into_os_string();
            partial.push(".partial");
            let file = File::create(&partial)?;
            if let Some(old) = existing {
                file.set_permissions(old.permissions())?;
            }
            (file, Some((partial.into(), target)))
        };
        let (kind, name) = (Kind::of(&file), path.display().to_string());
        Ok(Self { stream: Mutex::new(Box::new(file)), kind, is_stdout: false, name, rename })
    }

    /// Ends the run as soon as a pipe's reader leaves, and not only at the next write. This is for
    /// searches, which may write nothing for hours.
    pub fn stopping_with_its_reader(self) -> Self {
        if self.is_stdout && self.kind == Kind::Pipe {
            stop::when_reader_leaves();
        }
        self
    }

    /// Whether a person is reading.
    pub fn is_terminal(&self) -> bool {
        self.kind == Kind::Terminal
    }

    /// Writes whole lines, in one piece as far as other threads can tell.
    pub fn write(&self, lines: impl AsRef<[u8]>) -> Result<(), Failure> {
        self.send(lines.as_ref()).map_err(|error| self.failure(&error))
    }

    fn send(&self, lines: &[u8]) -> io::Result<()> {
        let mut stream = self.stream.lock().unwrap_or_else(PoisonError::into_inner);
        let mut send = |bytes| stream.write_all(bytes).and_then(|()| stream.flush());
        match self.kind {
            Kind::Terminal => console::above_progress(|| send(lines)),
            Kind::Pipe => {
                // The reader may print to the terminal, and cannot be made to wait for the bar.
                console::hide_progress();
                atomic_pieces(lines).try_for_each(send)
            }
            Kind::Other => send(lines),
        }
    }

    /// What an error of this output's [`Write`] means for the run.
    pub fn failure(&self, error: &io::Error) -> Failure {
        write_failure(&self.name, error)
    }

    /// Like [`finish`](Self::finish), for results with faults in them, which replace no file.
    pub fn finish_with_faults(self) -> Result<(), Failure> {
        let Some((partial, _)) = self.rename.as_ref().filter(|(_, target)| target.exists()) else {
            return self.finish();
        };
        let (name, partial) = (&self.name, partial.display());
        console::say(format_args!("note: {name} is left as it was; the answers are in {partial}"));
        Ok(())
    }

    /// Declares the results complete. Only this replaces an existing file.
    pub fn finish(mut self) -> Result<(), Failure> {
        console::hide_progress();
        let Some((partial, target)) = self.rename.take() else { return Ok(()) };
        fs::rename(partial, target).map_err(|error| self.failure(&error))
    }
}

impl Write for &Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.send(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// An unfinished file stays for the sake of the results in it, unless it has none.
impl Drop for Output {
    fn drop(&mut self) {
        if let Some((partial, _)) = &self.rename
            && fs::metadata(partial).is_ok_and(|file| file.len() == 0)
        {
            let _ = fs::remove_file(partial);
        }
    }
}

/// The file that a path leads to through symbolic links, whether or not it exists yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    match (fs::canonicalize(path), fs::read_link(path)) {
        (Err(error), _) if error.kind() != io::ErrorKind::NotFound => Err(error),
        (Err(_), Ok(target)) => behind_links(&path.with_file_name(target)),
        (resolved, _) => Ok(resolved.unwrap_or_else(|_| path.to_owned())),
    }
}

fn write_failure(name: &dyn std::fmt::Display, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::closed_pipe(),
        _ => Failure::device(format_args!("cannot write to {name}: {error}")),
    }
}

/// Cuts text into pieces that a pipe takes whole: before a blank line, or else at a line end. A run
/// that is stopped while it waits for its reader then leaves no part of a solution, which could pass
/// for a whole one.
fn atomic_pieces(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let blank_line = memmem::Finder::new("\n\n");
    std::iter::from_fn(move || {
        let end = text.get(..ATOMIC_WRITE).map_or(text.len(), |window| {
            let last = blank_line.find_iter(window).last().or_else(|| memrchr(b'\n', window));
            last.map_or(window.len(), |at| at + 1)
        });
        let piece = text.split_off(..end);
        piece.filter(|piece| !piece.is_empty())
    })
}
