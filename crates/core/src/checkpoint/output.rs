//! The file that solutions are listed in, and how much of it a checkpoint vouches for.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use serde::{Deserialize, Serialize};

use super::{Fault, Fingerprint, file::sync_folder};

/// How many bytes are compared to tell one output from another.
const TAIL: u64 = 1 << 12;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Mark {
    pub length: u64,
    /// The fingerprint of the last bytes before that length.
    tail: String,
}

pub(super) struct Output(File);

impl Output {
    /// Opens the file and cuts it back to the mark. That of a finished run must end there already.
    pub fn open(path: &Path, mark: Option<&Mark>, is_finished: bool) -> Result<Self, Fault> {
        let (failed, length) = (Fault::io("open its output"), mark.map_or(0, |mark| mark.length));
        if length > 0 && !path.exists() {
            return Err(Fault::OtherOutput(path.to_owned()));
        }
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let output = Self(file.map_err(&failed)?);
        let found = output.length()?;
        if let Some(mark) = mark
            && (found < length
                || is_finished && found > length
                || output.tail(length).map_err(&failed)? != mark.tail)
        {
            return Err(Fault::OtherOutput(path.to_owned()));
        }
        if found > length {
            output.0.set_len(length).map_err(&failed)?;
        }
        sync_folder(path).map_err(&failed)?;
        Ok(output)
    }

    pub fn length(&self) -> Result<u64, Fault> {
        self.0.metadata().map(|file| file.len()).map_err(Fault::io("measure its output"))
    }

    /// Waits until the first `length` bytes are on disk.
    pub fn secure(&self, length: u64) -> Result<Mark, Fault> {
        let tail = self.0.sync_data().and_then(|()| self.tail(length));
        Ok(Mark { length, tail: tail.map_err(Fault::io("save its output"))? })
    }

    fn tail(&self, end: u64) -> io::Result<String> {
        let (mut file, mut bytes) = (&self.0, vec![0; end.min(TAIL) as usize]);
        file.seek(SeekFrom::Start(end.saturating_sub(TAIL)))?;
        file.read_exact(&mut bytes)?;
        Ok(Fingerprint::of_bytes(&bytes))
    }
}
