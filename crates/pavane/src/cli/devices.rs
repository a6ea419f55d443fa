//! `pavane devices`: the GPUs that `--engine gpu` can use.

use clap::Args;
use pavane::{DeviceError, DeviceKind};

use super::{
    console,
    exit::{Exit, Failure, Outcome},
    output::Destination,
};

const EXAMPLES: &str = "\
Examples:
  pavane devices";

/// List the adapters that --engine gpu can use
///
/// A line has an adapter's number, kind, name, interface and driver, set apart by tabs. Searches use
/// the one that is marked with *: the first, or the one whose number is in PAVANE_GPU. The kind
/// `software` is an imitation that runs on the CPU, more slowly than any other engine.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let devices = pavane::devices().map_err(Failure::device)?;
    let output = arguments.destination.open()?;
    for (number, it) in (1..).zip(&devices) {
        let mark = if it.is_chosen { "*" } else { "" };
        output.write(format!(
            "{number}{mark}\t{}\t{}\t{}\t{}\n",
            it.kind, it.name, it.backend, it.driver
        ))?;
    }
    match devices.iter().find(|device| device.is_chosen) {
        None if devices.is_empty() => {
            console::say(format_args!("note: {}", DeviceError::NoAdapter))
        }
        None => console::say(format_args!("note: {}", DeviceError::NoSuchAdapter)),
        Some(device) if device.kind == DeviceKind::Software => {
            console::say(
                "note: a software adapter runs on the CPU, more slowly than --engine auto",
            );
        }
        Some(_) => {}
    }
    output.finish().map(|()| Exit::Answered)
}
