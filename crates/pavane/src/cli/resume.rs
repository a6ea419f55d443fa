//! The options `--checkpoint` and `--checkpoint-every`.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{Args, ValueEnum};
use pavane::{Checkpoint, CheckpointError};

use super::{
    exit::Failure,
    options::seconds,
    output::{Destination, Output},
    stop,
};

#[derive(Args)]
pub struct Resume {
    /// Save progress to FILE, and resume from it if it exists
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    checkpoint: Option<PathBuf>,

    /// The time between saves [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Long runs")]
    #[arg(requires = "checkpoint")]
    checkpoint_every: Option<Duration>,
}

impl Resume {
    pub fn is_wanted(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// The checkpoint and the output of a run that prints its results at the end.
    pub fn open(&self, destination: &Destination) -> Result<(Option<Checkpoint>, Output), Failure> {
        // The lock comes first, so that a second run leaves the output alone.
        let checkpoint = self.lock(destination)?;
        // Opening the output could empty the list that this checkpoint vouches for.
        if let Some(list) = checkpoint.as_ref().filter(|it| it.written() > 0) {
            let path = list.path().display();
            return Err(Failure::bad_input(format_args!(
                "{path}: the checkpoint belongs to another question, which lists solutions"
            )));
        }
        Ok((checkpoint, destination.open()?.stopping_with_its_reader()))
    }

    /// The same for a list in some format, whose output goes on from where the checkpoint left it.
    pub fn open_list(
        &self,
        destination: &Destination,
        format: impl ValueEnum,
    ) -> Result<(Option<Checkpoint>, Output), Failure> {
        if self.is_wanted() && destination.files().is_none() {
            return Err(Failure::bad_input(
                "to resume a list, --checkpoint needs --output with a regular file; \
                 what has gone to a terminal or a pipe cannot be taken back",
            ));
        }
        let Some(checkpoint) = self.lock(destination)? else { return self.open(destination) };
        let (output, file) = destination.reopen(&checkpoint)?;
        let format = format.to_possible_value().expect("no format is skipped");
        Ok((Some(checkpoint.label(format!("as {}", format.get_name())).output(file)), output))
    }

    fn lock(&self, destination: &Destination) -> Result<Option<Checkpoint>, Failure> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        let is_output = destination.files().into_iter().flatten().any(|it| is_same(&it, path));
        if is_output || path.as_os_str() == "-" {
            return Err(Failure::bad_input("--checkpoint needs a file of its own"));
        }
        let checkpoint = Checkpoint::open(path)?;
        stop::wait_for_results();
        Ok(Some(checkpoint.every(self.checkpoint_every.unwrap_or(Checkpoint::INTERVAL))))
    }
}

impl From<CheckpointError> for Failure {
    fn from(error: CheckpointError) -> Self {
        if error.is_refusal() { Self::bad_input(error) } else { Self::device(error) }
    }
}

/// Whether two paths name one file, which need not exist.
fn is_same(a: &Path, b: &Path) -> bool {
    let folder = |path: &Path| std::path::absolute(path).ok()?.parent()?.canonicalize().ok();
    a.file_name() == b.file_name() && folder(a) == folder(b)
}
