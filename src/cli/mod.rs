//! The command line. All file access and printing is here.

mod actor;
mod arguments;
mod check;
mod compare;
mod eval;
mod generate;
mod import;
mod inputs;
mod interrupt;
mod locate;
mod output;
mod packages;
mod plot;
mod progress;
mod ray;
mod reading;
mod render;
mod report;
mod scripts;
mod seeded;
mod threads;
mod trace;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::report::Reporter;

/// Generate, check and import UnrealScript planes, for Unreal Engine 1, 2 and 3
#[derive(Parser)]
#[command(name = "uplane", bin_name = "uplane", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  uplane generate --engine ut2004 --out UT2004
  uplane check MyMod
  uplane import Arena.t3d

Exit status: 0 done, 1 it ran and found something wrong, 2 it could not run.";

#[derive(Subcommand)]
enum Command {
    Generate(generate::GenerateCommand),
    Import(import::ImportCommand),
    Eval(eval::EvalCommand),
    Check(check::CheckCommand),
    Compare(compare::CompareCommand),
    Locate(locate::LocateCommand),
    Trace(trace::TraceCommand),
    Plot(plot::PlotCommand),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  uplane completions bash > ~/.local/share/bash-completion/completions/uplane"
    )]
    Completions {
        /// The shell that will load it
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs the program with the process's arguments.
pub fn run() -> ExitCode {
    let command = Cli::parse().command;
    let mut reporter = Reporter::new();
    let outcome = match command {
        Command::Generate(command) => command.run(&mut reporter),
        Command::Import(command) => command.run(&mut reporter),
        Command::Eval(command) => command.run(&mut reporter),
        Command::Check(command) => command.run(&mut reporter),
        Command::Compare(command) => command.run(&mut reporter),
        Command::Locate(command) => command.run(&mut reporter),
        Command::Trace(command) => command.run(&mut reporter),
        Command::Plot(command) => command.run(&mut reporter),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, so it never sees the real output.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "uplane", &mut script);
            output::print(|out| out.write_all(&script))
        }
    };
    if let Err(error) = outcome
        && error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe)
    {
        reporter.failure(&error);
    }
    reporter.flush();
    ExitCode::from(reporter.status as u8)
}
