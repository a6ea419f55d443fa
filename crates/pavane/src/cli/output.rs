//! Where results go: standard output, or the file that `--output` names.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use clap::Args;
use memchr::{memmem, memrchr};
use pavane::Checkpoint;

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
        let Some(path) = self.path() else { return Ok(Output::stdout()) };
        let create =
            || Output::create(path, files(path)?, File::options().write(true).truncate(true));
        create().map_err(|error| write_failure(&path.display(), &error))
    }

    /// The file that is written and the one that it is to replace, unless this is a stream.
    pub fn files(&self) -> Option<[PathBuf; 2]> {
        let path = self.path()?;
        files(path).unwrap_or_else(|_| Some([path.to_owned(), path.to_owned()]))
    }

    /// Opens the destination to go on with a list, and names the file that holds it. That must not
    /// be a stream. The checkpoint will cut off what it does not vouch for.
    pub fn reopen(&self, checkpoint: &Checkpoint) -> Result<(Output, PathBuf), Failure> {
        let [partial, target] = self.files().expect("the destination is a file");
        // A finished run may have been killed before it renamed its output, or after.
        let is_renamed = checkpoint.is_finished() && !partial.exists() && target.exists();
        let (file, files) = match is_renamed {
            true => (target, None),
            false => (partial.clone(), Some([partial, target])),
        };
        let path = self.path().unwrap_or(&file);
        let output = Output::create(path, files, File::options().append(true));
        let output = output.map_err(|error| write_failure(&path.display(), &error))?;
        Ok((output.resuming(checkpoint.written() > 0), file))
    }

    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| path.as_os_str() != "-" && *path != "/dev/stdout")
    }
}

/// As for [`Destination::files`].
fn files(path: &Path) -> io::Result<Option<[PathBuf; 2]>> {
    // These stand for streams that are open already, even if there is a file behind them.
    let is_stream =
        ["/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|it| path.starts_with(it));
    if is_stream || fs::metadata(path).is_ok_and(|old| !old.is_file()) {
        return Ok(None);
    }
    let target = behind_links(path)?;
    let mut partial = target.clone().into_os_string();
    partial.push(".partial");
    Ok(Some([partial.into(), target]))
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
    rename: Option<[PathBuf; 2]>,
    is_resumed: bool,
}

impl Output {
    /// Standard output.
    pub fn stdout() -> Self {
        let kind = Kind::of(&io::stdout());
        let stream = Mutex::new(Box::new(io::stdout()) as _);
        let name = "standard output".to_owned();
        Self { stream, kind, is_stdout: true, name, rename: None, is_resumed: false }
    }

    /// Opens the first of the files in this way, or else the path itself to append to it.
    fn create(
        path: &Path,
        rename: Option<[PathBuf; 2]>,
        how: &mut OpenOptions,
    ) -> io::Result<Self> {
        let file = match &rename {
            Some([partial, _]) => how.create(true).open(partial)?,
            None => File::options().append(true).open(path)?,
        };
        if let (Some(_), Ok(old)) = (&rename, fs::metadata(path)) {
            file.set_permissions(old.permissions())?;
        }
        let (kind, name) = (Kind::of(&file), path.display().to_string());
        let stream = Mutex::new(Box::new(file) as _);
        Ok(Self { stream, kind, is_stdout: false, name, rename, is_resumed: false })
    }

    fn resuming(mut self, is_resumed: bool) -> Self {
        self.is_resumed = is_resumed;
        self
    }

    /// Whether it holds results from an earlier run.
    pub fn is_resumed(&self) -> bool {
        self.is_resumed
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
        let Some([partial, _]) = self.rename.as_ref().filter(|[_, target]| target.exists()) else {
            return self.finish();
        };
        let (name, partial) = (&self.name, partial.display());
        console::say(format_args!("note: {name} is left as it was; the answers are in {partial}"));
        Ok(())
    }

    /// Declares the results complete. Only this replaces an existing file.
    pub fn finish(mut self) -> Result<(), Failure> {
        console::hide_progress();
        let Some([partial, target]) = self.rename.take() else { return Ok(()) };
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
        if let Some([partial, _]) = &self.rename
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
