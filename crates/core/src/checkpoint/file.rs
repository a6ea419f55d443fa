//! The checkpoint on disk: its contents, its lock, and replacing it in one step.

use std::{
    collections::BTreeMap,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{
    CheckpointError, Fault,
    output::Mark,
    stored::{Flaw, seal, unseal},
};

const KIND: &str = "checkpoint";
const VERSION: &str = "1";

#[derive(Serialize, Deserialize)]
pub(super) struct Contents {
    /// The problem's fingerprint, and the question in words.
    pub problem: String,
    pub question: String,
    /// Whether the run began as a plain walk, with no shortcuts.
    pub plain: bool,
    pub finished: bool,
    /// The time that all runs so far have taken.
    pub seconds: f64,
    pub output: Option<Mark>,
    pub entries: BTreeMap<String, Box<RawValue>>,
}

impl Contents {
    pub fn to_bytes(&self) -> Vec<u8> {
        seal(KIND, VERSION, self)
    }
}

pub(super) struct Store {
    /// The path as it was given, and the file that it leads to.
    pub path: PathBuf,
    file: PathBuf,
    /// Whether a question of this process is using it.
    pub is_taken: AtomicBool,
    /// The checkpoint cannot hold the lock itself, since every save replaces it.
    _lock: File,
}

impl Store {
    pub fn open(name: &Path) -> Result<(Self, Option<Contents>), CheckpointError> {
        let open = || {
            let path = fs::canonicalize(name).unwrap_or_else(|_| name.to_owned());
            // This comes first, so that a stranger's file gets no lock beside it.
            read(&path)?;
            let (lock, saved) = (lock(&path)?, read(&path)?);
            Ok((
                Self { path: name.to_owned(), file: path, is_taken: false.into(), _lock: lock },
                saved,
            ))
        };
        open().map_err(|fault| CheckpointError { path: name.to_owned(), fault })
    }

    pub fn read(&self) -> Result<Option<Contents>, Fault> {
        read(&self.file)
    }

    /// A crash at any moment leaves the old file or the new one.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Fault> {
        let draft = beside(&self.file, ".saving");
        let replace = || {
            let mut file = File::create(&draft)?;
            file.write_all(bytes)?;
            file.sync_all()?;
            fs::rename(&draft, &self.file)?;
            sync_folder(&self.file)
        };
        replace().map_err(Fault::io("save the checkpoint")).inspect_err(|_| {
            let _ = fs::remove_file(&draft);
        })
    }

    pub fn error(&self, fault: Fault) -> CheckpointError {
        CheckpointError { path: self.path.clone(), fault }
    }
}

fn read(path: &Path) -> Result<Option<Contents>, Fault> {
    let bytes = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Ok(file) if !file.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => File::open(path).and_then(|mut file| {
            // A large file of another kind is not read to its end.
            let mut bytes = Vec::new();
            (&mut file).take(64).read_to_end(&mut bytes)?;
            if bytes.starts_with(format!("pavane {KIND} ").as_bytes()) {
                file.read_to_end(&mut bytes)?;
            }
            Ok(bytes)
        }),
    };
    let bytes = bytes.map_err(Fault::io("open the checkpoint"))?;
    unseal(KIND, VERSION, &bytes).map(Some).map_err(|flaw| match flaw {
        Flaw::OtherKind => Fault::NotACheckpoint,
        Flaw::Version(version) if version.parse::<u32>().is_ok() => Fault::Version(version),
        Flaw::Version(_) | Flaw::Damaged => Fault::Damaged,
    })
}

fn lock(path: &Path) -> Result<File, Fault> {
    let file = File::options().create(true).append(true).read(true).open(beside(path, ".lock"));
    let file = file.map_err(Fault::io("create the checkpoint"))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Fault::InUse),
        // The file systems of many clusters have no locks.
        Err(TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
            Err(Fault::io("lock the checkpoint")(error))
        }
        _ => Ok(file),
    }
}

fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// Makes a file's name outlast a power cut. Only Unix has a way to ask for that.
pub(super) fn sync_folder(file: &Path) -> io::Result<()> {
    match std::path::absolute(file)?.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}
