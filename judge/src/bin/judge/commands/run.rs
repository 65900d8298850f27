use std::os::unix::process::CommandExt;
use std::process::Command;
use std::slice;

use anyhow::{Context, Result};
use clap::Args;
use judge::Verdict;

use super::Exit;
use crate::judging::suite::Unbuilt;
use crate::project::workspace::Workspace;
use crate::toolchain::cargo_build::{Goal, build};

/// Build a solver and run it on your stdin and stdout, without limits
#[derive(Args)]
#[command(after_help = "\
Example:
  judge run sum < cases/sum/sample.in")]
pub struct Arguments {
    /// The puzzle [default: the one whose folder you are in]
    puzzle: Option<String>,
    /// Build with overflow checks and debug assertions, still optimised
    #[arg(long)]
    overflow_checks: bool,
    /// Arguments for the solver
    #[arg(last = true)]
    arguments: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let workspace = Workspace::find()?;
    let puzzle = workspace.puzzle(arguments.puzzle.as_deref())?;
    let goal = if arguments.overflow_checks { Goal::CheckedSolvers } else { Goal::Solvers };
    match build(&workspace, slice::from_ref(&puzzle), goal)?.solver(&puzzle) {
        Ok(solver) => {
            judge::run::lift_stack_limit();
            // The solver takes this process over, and with it the signals and the exit status.
            let error = Command::new(&solver).args(arguments.arguments).exec();
            Err(error).with_context(|| format!("cannot run {}", solver.display()))
        }
        Err(message) => Ok(Exit::unbuilt(&Unbuilt {
            name: puzzle.name,
            verdict: Verdict::CompileError,
            message,
        })),
    }
}
