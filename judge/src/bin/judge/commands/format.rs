use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use judge::format::guess;
use judge::{cases, text};

use super::Exit;
use crate::host::shown;
use crate::judging::suite;
use crate::project::workspace::Workspace;
use crate::ui::console;

/// Print a draft of the input's format, guessed from the cases
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge format sum > solvers/sum/format.txt
  judge format --cases tests > format.txt

Correct the draft's limits from the statement, and delete each `# guessed` that you have checked.")]
pub struct Arguments {
    /// The puzzle [default: the one whose folder you are in]
    puzzle: Option<String>,
    /// Guess from the cases in this folder; needs no workspace
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let folder = match arguments.cases {
        Some(folder) => {
            suite::require_folder(&folder)?;
            folder
        }
        None => Workspace::find()?.puzzle(arguments.puzzle.as_deref())?.case_folder,
    };
    let mut inputs = Vec::new();
    for case in cases::find(&folder)?.cases {
        let read = || text::normalise(fs::read(&case.input)?);
        let bytes = read().with_context(|| format!("cannot read {}", shown(&case.input)))?;
        inputs.push(String::from_utf8_lossy(&bytes).into_owned());
    }
    let folder = shown(&folder);
    ensure!(!inputs.is_empty(), "there is no case in {folder} to guess from");
    let draft = guess(&inputs).with_context(|| {
        format!("no usual format fits the cases in {folder}; write one from the statement")
    })?;
    console::print(format_args!("{draft}"));
    Ok(Exit::Success)
}
