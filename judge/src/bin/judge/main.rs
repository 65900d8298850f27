//! The `judge` command line.

mod build;
mod commands;
mod console;
mod flags;
mod package;
mod report;
mod schedule;
mod suite;
mod watch;
mod workspace;

use std::process::ExitCode;

use commands::Outcome;

fn main() -> ExitCode {
    judge::run::become_launcher_if_asked();
    let outcome = commands::parse().run().unwrap_or_else(|error| {
        console::error(&error);
        Outcome::Trouble
    });
    ExitCode::from(outcome as u8)
}
