//! The `judge` command line. Each folder uses only those that are listed below it.

mod commands;

mod ui;

mod submit;

mod bundle;

mod intake;

mod judging;

mod toolchain;

mod project;

mod sites;

mod net;

mod host;

mod events;

use std::process::ExitCode;

fn main() -> ExitCode {
    judge::run::become_launcher_if_asked();
    events::listen(&ui::progress::Console);
    let exit = commands::run();
    host::interrupt::resume();
    exit.into()
}
