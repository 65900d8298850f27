//! The `judge` command line.

mod build;
mod bundle;
mod cargo;
mod commands;
mod companion;
mod console;
#[cfg(test)]
mod damage;
mod desktop;
mod flags;
mod hunt;
mod import;
mod loopback;
mod package;
mod page;
mod reference;
mod report;
mod scaffold;
mod schedule;
mod sites;
mod store;
mod suite;
mod user;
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
