use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use itertools::Itertools;
use judge::cases::Case;
use judge::run::Runner;
use judge::text::escape;
use judge::{CaseResult, Rules, Verdict, files};

use super::Exit;
use crate::events;
use crate::host;
use crate::judging::overrides::Overrides;
use crate::judging::suite::{self, Suite};
use crate::project::workspace::Workspace;
use crate::ui::console;
use crate::ui::desktop;
use crate::ui::page::{self, Page};

/// How many case names an error offers.
const MOST_NAMES: usize = 12;

/// Write a web page that shows a case and plays the solver's answer
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge show sum
  judge show sum sample --exec ./a.out -o sample.html")]
pub struct Arguments {
    /// The puzzle [default: the one whose folder you are in]
    puzzle: Option<String>,
    /// The case [default: the first that fails, or else the first]
    case: Option<String>,
    /// Write the page here [default: target/show/PUZZLE.html]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Do not open the page in a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    overrides: Overrides,
}

/// A case that has been run, and the file that holds what the program printed.
struct Trial {
    case: Case,
    rules: Rules,
    result: CaseResult,
    output: PathBuf,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    if let Some(folder) = &arguments.overrides.cases {
        suite::require_folder(folder)?;
    }
    let workspace = Workspace::find()?;
    let (puzzle, case) = match (workspace.puzzle(arguments.puzzle.as_deref()), arguments.case) {
        // In a puzzle's folder, a lone name that is no puzzle is one of its cases.
        (Err(error), None) => (workspace.puzzle(None).map_err(|_| error)?, arguments.puzzle),
        (puzzle, case) => (puzzle?, case),
    };
    let suite = match suite::prepare_one(&workspace, &puzzle, &arguments.overrides)? {
        Ok(suite) => suite,
        Err(unbuilt) => return Ok(Exit::unbuilt(&unbuilt)),
    };

    let runner = Runner::new()?;
    let cases = select(&suite, case.as_deref())?;
    let Trial { case, rules, mut result, output } = first_failure(&runner, &suite, cases)?
        .with_context(|| format!("there is no case in {}", host::shown(&suite.case_folder)))?;
    let spec = suite.spec_with(|contents| contents.has_picture);
    let mut picture = spec.map(|spec| spec.draw(&runner, &case.input, &output)).transpose();
    if let Ok(Some(picture)) = &mut picture {
        page::reconcile(&mut result, picture);
    }
    let page = Page {
        title: puzzle.settings.title.as_deref().unwrap_or(&puzzle.name),
        puzzle: &puzzle.name,
        case: &case,
        rules: &rules,
        result: &result,
        output: &output,
        picture: picture.inspect_err(|error| console::warn(format!("{error:#}"))),
    };

    let default_path = || workspace.target_folder.join(format!("show/{}.html", puzzle.name));
    let path = arguments.output.unwrap_or_else(default_path);
    files::write(&path, page.to_html()?)?;
    let reason = result.message.lines().next().filter(|_| result.verdict.is_failure());
    let reason = reason.map(|reason| format!(": {}", escape(reason))).unwrap_or_default();
    console::note(format!("{} {} {}{reason}", result.verdict, puzzle.name, case.name));
    announce(&path, !arguments.no_open)?;
    Ok(match result.verdict {
        Verdict::Unchecked => Exit::Success,
        verdict => verdict.into(),
    })
}

/// The case of this name, or else all.
fn select(suite: &Suite, name: Option<&str>) -> Result<Vec<(Case, Rules)>> {
    let mut cases = suite.cases()?;
    let Some(name) = name.filter(|_| !cases.is_empty()) else {
        return Ok(cases);
    };
    let named = |name: &str| cases.iter().position(|(case, _)| case.name == name);
    if let Some(index) = named(name).or_else(|| named(name.strip_suffix(".in")?)) {
        return Ok(vec![cases.swap_remove(index)]);
    }
    let names = cases.iter().map(|(case, _)| &case.name);
    let nearest = names.sorted_by_key(|known| strsim::damerau_levenshtein(known, name));
    let more = if cases.len() > MOST_NAMES { ", …" } else { "" };
    bail!(
        "{} has no case named {name}; it has {}{more}",
        suite.name,
        nearest.take(MOST_NAMES).join(", ")
    )
}

/// Runs the cases until one fails. If none does, the first is the one to show.
fn first_failure(
    runner: &Runner,
    suite: &Suite,
    cases: Vec<(Case, Rules)>,
) -> Result<Option<Trial>> {
    let progress = events::task_of_steps("judging", cases.len());
    let mut first = None;
    for (case, rules) in cases {
        let output = runner.scratch().join(if first.is_none() { "first" } else { "later" });
        let result = rules.judge_keeping(runner, &suite.program, &case, &output)?;
        let trial = Trial { case, rules, result, output };
        if trial.result.verdict.is_failure() {
            return Ok(Some(trial));
        }
        first.get_or_insert(trial);
        progress.advance();
    }
    Ok(first)
}

fn announce(path: &Path, should_open: bool) -> Result<()> {
    // With `-o /dev/stdout` the page itself is the output.
    if path.starts_with("/dev") || !path.is_file() {
        return Ok(());
    }
    console::say(host::shown(path));
    if should_open {
        desktop::open(path.canonicalize()?);
    }
    Ok(())
}
