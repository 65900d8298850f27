use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use itertools::Itertools;
use judge_core::settings::Seconds;
use judge_host::interrupt;
use judge_suite::overrides::{Jobs, Overrides};
use judge_suite::verify::{self, Problem, Verification};
use judge_workspace::Workspace;

use super::{Exit, built};
use crate::ui::console;
use crate::ui::report::{VerificationTable, contest_summary, problem_report};

/// Check the inputs, and that each program under submissions/ gets the verdict of its folder
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge verify sum                do my cases catch solvers/sum/submissions/wrong_answer/*?
  judge verify problems/hello     an ICPC problem package
  judge verify problems           every package in that folder")]
pub struct Arguments {
    /// Puzzles, packages, or folders of packages [default: the one that you are in]
    #[arg(value_name = "PUZZLE | PACKAGE")]
    problems: Vec<String>,
    /// CPU time for one case [default: the problem's own, or else derived from its solutions]
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<Seconds>,
    #[command(flatten)]
    jobs: Jobs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

enum Target {
    Package(PathBuf),
    /// With no name, the one that the caller is in.
    Puzzle(Option<String>),
}

pub fn run(Arguments { problems, time_limit, jobs, json }: Arguments) -> Result<Exit> {
    let overrides = Overrides { time_limit, ..Overrides::default() };
    let words =
        if problems.is_empty() { vec![None] } else { problems.into_iter().map(Some).collect() };
    let targets: Vec<_> =
        words.iter().map(|it| targets(it.as_deref())).flatten_ok().try_collect()?;
    // A contest's folder gives the same kind of report however many packages it holds.
    if let ([word], [target]) = (&words[..], &targets[..])
        && !matches!(target, Target::Package(folder) if folder != folder_of(word.as_deref()))
    {
        let verification = target.verify(&overrides, jobs)?;
        if json {
            console::print_data(verification.to_json() + "\n");
        } else {
            console::print(VerificationTable(&verification));
        }
        return outcome(&verification);
    }

    let mut exit = Exit::Success;
    let mut problems = Vec::new();
    for target in &targets {
        let (verification, outcome) = match target.verify(&overrides, jobs) {
            Ok(verification) => {
                let outcome = outcome(&verification);
                (Some(verification), outcome)
            }
            Err(error) => (None, Err(error)),
        };
        interrupt::check()?;
        let error = outcome.as_ref().err().map(|error| format!("{error:#}"));
        exit = exit.max(outcome.unwrap_or(Exit::Error));
        let problem = Problem { name: target.name(), verification, error };
        if !json {
            console::print(problem_report(&problem));
        }
        problems.push(problem);
    }
    if json {
        console::print_data(verify::to_json(&problems) + "\n");
    } else {
        console::print(contest_summary(&problems));
    }
    Ok(exit)
}

fn outcome(verification: &Verification) -> Result<Exit> {
    if verification.has_fault() {
        return Ok(Exit::Failure);
    }
    ensure!(
        !verification.has_checked_nothing(),
        "nothing was verified: put programs in submissions/accepted/ or submissions/wrong_answer/"
    );
    Ok(Exit::Success)
}

fn folder_of(word: Option<&str>) -> &Path {
    Path::new(word.unwrap_or("."))
}

/// A puzzle's folder may hold the package that it was imported from.
fn targets(word: Option<&str>) -> Result<Vec<Target>> {
    let folder = folder_of(word);
    let mut packages = verify::packages_in(folder)?;
    let has_manifest = ["Cargo.toml", judge_core::settings::PUZZLE_MANIFEST]
        .iter()
        .any(|it| folder.join(it).exists());
    packages.retain(|package| package == folder || !has_manifest);
    Ok(match packages.is_empty() {
        true => vec![Target::Puzzle(word.map(str::to_owned))],
        false => packages.into_iter().map(Target::Package).collect(),
    })
}

impl Target {
    fn name(&self) -> String {
        match self {
            Self::Package(folder) => {
                folder.strip_prefix(".").unwrap_or(folder).display().to_string()
            }
            Self::Puzzle(name) => name.clone().unwrap_or_default(),
        }
    }

    fn verify(&self, overrides: &Overrides, jobs: Jobs) -> Result<Verification> {
        let name = match self {
            Self::Package(folder) => return verify::of_package(folder, overrides, jobs.count()),
            Self::Puzzle(name) => name,
        };
        let folder = folder_of(name.as_deref());
        let workspace = match Workspace::find_for(name.as_slice()) {
            Err(_) if folder.is_dir() => {
                bail!("{} has no problem.yaml, and is no puzzle", folder.display())
            }
            found => found?,
        };
        let puzzle = workspace.puzzle(name.as_deref())?;
        verify::of_suite(&built(workspace.prepare_one(&puzzle, overrides)?)?, jobs.count())
    }
}
