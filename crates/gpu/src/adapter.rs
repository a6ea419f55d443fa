//! The adapters that a machine has, and which of them is used.

use std::{env, fmt};

use crate::{DeviceError, device};

/// A GPU as one driver offers it, or a program that imitates one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Device {
    /// The name that its driver gives it.
    pub name: String,
    /// What sort of device it is.
    pub kind: DeviceKind,
    /// The interface that reaches it, such as `vulkan`.
    pub backend: &'static str,
    /// The driver's name and version.
    pub driver: String,
    /// Whether it is the one that searches use.
    pub is_chosen: bool,
}

/// A sort of [`Device`], the most able first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DeviceKind {
    /// A card with memory of its own.
    Discrete,
    /// A GPU that shares the processor's memory.
    Integrated,
    /// Hardware of another or unknown sort, as in a virtual machine.
    Other,
    /// An imitation that runs on the CPU. It is right, but slower than any other engine.
    Software,
}

impl fmt::Display for DeviceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["discrete", "integrated", "other", "software"][*self as usize])
    }
}

/// The adapters that can run the kernels, the most able first. Searches use the first, or the one
/// whose number, from 1, is in the environment variable `PAVANE_GPU`.
pub fn devices() -> Result<Vec<Device>, DeviceError> {
    crate::conveyor::claim_process()?;
    let mut devices = device::list()?;
    if let Ok(chosen) = chosen(devices.len()) {
        devices[chosen].is_chosen = true;
    }
    Ok(devices)
}

/// The index of the adapter to use, among so many.
pub(crate) fn chosen(adapters: usize) -> Result<usize, DeviceError> {
    match env::var("PAVANE_GPU").as_deref().map(str::trim) {
        _ if adapters == 0 => Err(DeviceError::NoAdapter),
        Err(env::VarError::NotPresent) | Ok("") => Ok(0),
        named => {
            let index = named.ok().and_then(|it| it.parse::<usize>().ok()?.checked_sub(1));
            index.filter(|&index| index < adapters).ok_or(DeviceError::NoSuchAdapter)
        }
    }
}
