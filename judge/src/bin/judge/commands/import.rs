use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use judge::text::{count, escape};

use super::{Exit, add};
use crate::events;
use crate::host::shown;
use crate::intake::import::{Pair, Source, pair};
use crate::judging::overrides::Overrides;
use crate::judging::suite;
use crate::project::store::{Batch, CaseData, Placed};
use crate::project::workspace::Workspace;
use crate::ui::console;

/// Add the cases of a folder, a zip archive or an ICPC problem package, and judge them
///
/// It pairs X.in with X.out or X.ans, inputN.txt with outputN.txt, in/X with out/X, and NN with
/// NN.a. A file may hold 256 MiB, and an archive 1 GiB in 100,000 files.
#[derive(Args)]
#[command(
    allow_missing_positional = true,
    after_help = "\
Example:
  judge import sum ~/Downloads/tests.zip"
)]
pub struct Arguments {
    /// The puzzle [default: the one whose folder you are in]
    puzzle: Option<String>,
    /// A folder or a zip archive
    source: PathBuf,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let workspace = Workspace::find()?;
    let puzzle = workspace.puzzle(arguments.puzzle.as_deref())?;
    let mut source = Source::open(&arguments.source)?;
    let pairing = pair(&source.paths()?);
    for path in &pairing.unpaired {
        console::warn(format!("could not pair {}", escape(path)));
    }
    ensure!(
        !pairing.pairs.is_empty(),
        "{} holds no input with an answer; `judge help import` lists the layouts",
        arguments.source.display()
    );

    let mut batch = Batch::new(&puzzle.case_folder)?;
    let progress = events::task_of_steps("importing", pairing.pairs.len());
    for Pair { name, input, answer } in &pairing.pairs {
        let contents = CaseData { input: source.read(input)?, answer: Some(source.read(answer)?) };
        if let Placed::New(placed) = batch.offer(name, &contents)?
            && placed != *name
        {
            console::say(format!("Another case is named {name}, so this one is {placed}."));
        }
        progress.advance();
    }
    drop(progress);
    let saved = batch.commit()?;

    let known = match pairing.pairs.len() - saved.len() {
        0 => String::new(),
        known => format!(", which already had {known} of them"),
    };
    console::say(format!(
        "Imported {} into {}{known}.",
        count(saved.len(), "case"),
        shown(&puzzle.case_folder)
    ));
    if let Some(problem) = &pairing.package {
        console::say(format!(
            "The limits, flags and checker of {} stay behind; `test --cases` applies them.",
            escape(problem)
        ));
    }
    if !saved.is_empty() {
        add::show_verdicts(suite::prepare_one(&workspace, &puzzle, &Overrides::default()), &saved);
    }
    Ok(Exit::Success)
}
