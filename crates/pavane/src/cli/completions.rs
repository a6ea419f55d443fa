//! `pavane completions`: a script with which a shell completes the command's arguments.

use clap::{Args, Command};
use clap_complete::Shell;

use super::{
    exit::{Exit, Outcome},
    output::Destination,
};

const EXAMPLES: &str = "\
Examples:
  pavane completions bash --output pavane    # for ~/.local/share/bash-completion/completions
  pavane completions zsh --output _pavane    # for a folder in $fpath
  pavane completions fish --output pavane.fish    # for ~/.config/fish/completions";

/// Print a script with which a shell completes commands and options
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The shell
    shell: Shell,

    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: &Arguments, mut command: Command) -> Outcome {
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "pavane", &mut script);
    let output = arguments.destination.open()?;
    output.write(script)?;
    output.finish().map(|()| Exit::Answered)
}
