//! The `judge` command line: `commands` reads the flags and calls the crates, and `ui` prints.

mod commands;
mod ui;

use std::process::ExitCode;

fn main() -> ExitCode {
    judge_run::become_launcher_if_asked();
    judge_build::become_precompiler_if_asked();
    judge_run::protect_case_files(judge_core::cases::is_stored_case);
    judge_host::events::listen(&ui::progress::Console);
    let exit = judge_run::os::on_full_stack(commands::run);
    judge_host::interrupt::resume();
    ExitCode::from(exit as u8)
}
