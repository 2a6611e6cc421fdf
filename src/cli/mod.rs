//! The command line: one module for each subcommand.

mod completions;
mod identify;
mod inputs;
mod json;
mod list;
mod manual;
mod progress;
mod render;
mod run;
mod values;
mod watch;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::Error;
use crate::text::printable;

const EXAMPLES: &str = "\
Examples:
  life-tui                                  a random soup
  life-tui glider,10,10 pulsar,0,0          named patterns, at X,Y
  cat pattern.rle | life-tui                a file in any common format
  life-tui --random --world torus:4096x4096
  life-tui run gosper-glider-gun -g 1e9 --json
  life-tui run in.rle -o out.mc             convert
  life-tui identify acorn
  life-tui render pulsar -o pulsar.gif

On screen, ? lists the keys.";

/// A fast Game of Life simulator and workbench for the terminal
#[derive(Parser)]
#[command(name = "life-tui", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    watch: watch::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Advance patterns, and print or save the result
    Run(run::Args),
    /// Say what a pattern is and what becomes of it
    Identify(identify::Args),
    /// Draw a PNG or an animated GIF
    Render(render::Args),
    /// Show the catalogue of named patterns
    List(list::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Print the manual page
    Man,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        Some(Command::Run(args)) => args.execute(),
        Some(Command::Identify(args)) => args.execute(),
        Some(Command::List(args)) => args.execute(),
        Some(Command::Render(args)) => args.execute(),
        Some(Command::Completions(args)) => args.execute(),
        Some(Command::Man) => manual::print(),
        None => cli.watch.execute(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            tell(format_args!("{error:#}"));
            if let Some(Error::UnknownPattern { name, .. }) = error.downcast_ref() {
                let _ = writeln!(std::io::stderr(), "\n{}", advice(name));
            }
            ExitCode::FAILURE
        }
    }
}

/// For a word that was taken for a pattern's name, and may not have been meant as one.
fn advice(word: &str) -> String {
    let is_meant = |command: &&clap::Command| {
        strsim::damerau_levenshtein(word, command.get_name()) <= word.len() / 4
    };
    match Cli::command().get_subcommands().find(is_meant) {
        Some(command) => {
            format!("For the command, put it first: life-tui {} ...", command.get_name())
        }
        None if word.split(',').all(|part| part.parse::<i128>().is_ok()) => {
            "A position is joined to its pattern: glider,10,10".into()
        }
        None => list::known_names(),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(Error::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<std::io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// Writes one line to standard error, if anyone is still listening.
fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "life-tui: {}", printable(&message.to_string()));
}
