//! `pavane man`: the help of every command, as manual pages.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use clap::{Args, Command, builder::Resettable};
use clap_mangen::{
    Man,
    roff::{Roff, roman},
};

use super::{
    exit::{Exit, Failure, Outcome},
    output::Destination,
};

const EXAMPLES: &str = "\
Examples:
  pavane man --output pavane.1    # read it with `man ./pavane.1`
  pavane man --into man1          # in ~/.local/share/man, this gives `man pavane-solve`";

/// Print the manual page, or write one for each command
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Write pavane.1, pavane-solve.1 and the other commands' pages into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "output", help_heading = "Output")]
    into: Option<PathBuf>,

    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments, command: Command) -> Outcome {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    if let Some(folder) = &arguments.into {
        let written = fs::create_dir_all(folder).and_then(|()| write_all(&command, folder));
        let failure =
            |error| Failure::device(format_args!("cannot write to {}: {error}", folder.display()));
        return written.map(|()| Exit::Answered).map_err(failure);
    }
    let output = arguments.destination.open()?;
    output.write(page(&command).map_err(Failure::device)?.1)?;
    output.finish().map(|()| Exit::Answered)
}

fn write_all(command: &Command, folder: &Path) -> io::Result<()> {
    let (name, text) = page(command)?;
    fs::write(folder.join(name), text)?;
    command.get_subcommands().try_for_each(|inner| write_all(inner, folder))
}

/// The name of a command's page, and its text.
fn page(command: &Command) -> io::Result<(String, Vec<u8>)> {
    let man = Man::new(command.clone().after_help(Resettable::Reset))
        .source(concat!("pavane ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    man.render(&mut text)?;
    // The generator would run the lines of the examples together.
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut section = Roff::new();
    section.control("SH", ["EXAMPLES"]).control("nf", []);
    for line in examples.trim_start_matches("Examples:\n").lines() {
        section.text([roman(line)]);
    }
    section.control("fi", []).to_writer(&mut text)?;
    Ok((man.get_filename(), text))
}
