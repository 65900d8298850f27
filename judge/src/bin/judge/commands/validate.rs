use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use judge::cases;
use judge::text::count;

use super::Exit;
use crate::host::shown;
use crate::judging::formats::{self, FormatFile};
use crate::judging::package::ProblemPackage;
use crate::judging::selection::Selection;
use crate::judging::suite;
use crate::ui::console;

/// Check the input of every case against the format
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge validate sum
  judge validate --format format.txt --cases tests")]
pub struct Arguments {
    /// The puzzle, or a source file [default: the one whose folder you are in]
    puzzle: Option<String>,
    /// Check the cases in this folder, or in this ICPC problem package
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    format: FormatFile,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let (format, selection) = arguments.format.find(arguments.puzzle.as_deref())?;
    arguments.cases.as_deref().map(suite::require_folder).transpose()?;
    let own = |selection: Selection| match selection.puzzle() {
        Some((_, puzzle)) => Some(puzzle.case_folder.clone()),
        None => selection.overrides.cases,
    };
    let folder = arguments
        .cases
        .or_else(|| own(selection?))
        .context("name a puzzle, or give --cases DIR")?;
    let package = ProblemPackage::open(&folder)?;
    let mut cases =
        cases::find(&package.as_ref().map_or(folder.clone(), |it| it.data_folder()))?.cases;
    cases.retain(|case| package.is_none() || ProblemPackage::is_test_case(&case.name));
    ensure!(!cases.is_empty(), "there is no case in {}", shown(&folder));

    let mut exit = Exit::Success;
    let mut valid = 0;
    for case in &cases {
        match formats::check(&format, case) {
            Ok(None) => valid += 1,
            Ok(Some(invalid)) => {
                console::say(format!(
                    "{}: {invalid} ({}:{})",
                    case.name,
                    format.file(),
                    invalid.format_line
                ));
                exit = exit.max(Exit::Failure);
            }
            Err(error) => {
                console::error(&error);
                exit = Exit::Error;
            }
        }
    }
    console::say(format!("{valid} of {} valid.", count(cases.len(), "input")));
    Ok(exit)
}
