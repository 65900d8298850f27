use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use judge_core::cases::Case;
use judge_core::store::{self, Batch, CaseData, Stored};
use judge_host::shown;
use judge_run::Runner;
use judge_run::os::{END_OF_INPUT, NULL_DEVICE};
use judge_suite::formats::read_input;
use judge_suite::overrides::Overrides;
use judge_suite::schedule::TestRun;
use judge_suite::{Prepared, Suite, reference};
use judge_workspace::Selection;

use super::Exit;
use crate::ui::console;
use crate::ui::report::Terminal;

/// A naive reference that needs longer than this will probably never finish.
const REFERENCE_TIME: Duration = Duration::from_secs(10);

/// Add one case, and judge it
///
/// The answer comes from --answer, or else from the puzzle's reference, or else from you at a prompt.
/// Without any of those the case is saved unchecked.
#[derive(Args)]
#[command(
    allow_missing_positional = true,
    after_help = "\
Examples:
  judge add sum sample
  echo '2 40 2' | judge add sum small
  judge add a.cpp tricky
  judge add sum large --input large.txt --answer large-answer.txt"
)]
pub struct Arguments {
    /// The puzzle, or a source file [default: the one whose folder you are in]
    puzzle: Option<String>,
    /// The name of the new case
    case: String,
    /// The input [default: stdin]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The right answer
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Record what the solver prints now as the right answer
    #[arg(long, conflicts_with = "answer")]
    accept: bool,
    /// Replace a case of that name
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let selection = Selection::of_one(arguments.puzzle.as_deref(), &Overrides::default())?;
    let case_folder = selection.case_folder().context("there is no folder of cases")?;
    let name = arguments.case.strip_suffix(".in").unwrap_or(&arguments.case);
    store::check_name(name)?;
    if let Some(path) = Stored::in_folder(&case_folder)?.files_of(name).first() {
        ensure!(arguments.force, "{} exists; --force replaces the case", shown(path));
    }

    let given = arguments.answer.as_deref().map(read_input).transpose()?;
    let input = match &arguments.input {
        Some(path) => read_input(path)?,
        None => read_stdin(&format!(
            "Type or paste the input, then press {END_OF_INPUT} on a new line:"
        ))?,
    };
    ensure!(
        !input.is_empty() || arguments.input.is_some(),
        "stdin is empty; if that is the case, say --input {NULL_DEVICE}"
    );

    // Whatever goes wrong with the build, what the user typed is still saved.
    let suite = selection.prepare_one();
    let built = suite.as_ref().ok().and_then(|suite| suite.as_ref().ok());
    let (answer, origin) = match given {
        Some(answer) => (Some(answer), "with your answer"),
        None if arguments.accept => {
            (Some(present_output(&suite, &input)?), "with the solver's output as its answer")
        }
        None => find_answer(built, &input)?,
    };
    let mut batch = Batch::new(&case_folder)?;
    batch.put(name, &CaseData { input, answer })?;
    let saved = batch.commit()?;
    judge_suite::set_owner(&saved[0], selection.owner.as_deref(), true)?;
    console::say(format!("Saved {} {origin}.", shown(&saved[0].input)));
    show_verdicts(suite, &saved);
    Ok(Exit::Success)
}

/// Judges cases that were just saved. They are saved whatever comes of it.
pub(super) fn show_verdicts(suite: Result<Prepared>, saved: &[Case]) {
    let names = saved.iter().map(|case| case.name.clone()).collect();
    match suite.and_then(|suite| {
        TestRun { names: Some(names), heeds_guesses: true, validates: true, ..TestRun::default() }
            .run(&[suite])
    }) {
        Ok(report) => console::print(format_args!("\n{}", Terminal::new(&report))),
        Err(error) => console::warn(format!("nothing was judged: {error:#}")),
    }
}

/// The reference's answer, or else the user's, and words for which it is.
fn find_answer(suite: Option<&Suite>, input: &[u8]) -> Result<(Option<Vec<u8>>, &'static str)> {
    match suite.map_or(Ok(None), |suite| answer_of_reference(suite, input)) {
        Ok(Some(answer)) => return Ok((Some(answer), "with the reference's answer")),
        Ok(None) => {}
        Err(error) => console::warn(format!("{error:#}")),
    }
    if io::stdin().is_terminal() {
        let typed = read_stdin(&format!(
            "Now the right answer, then {END_OF_INPUT}. Leave it empty if you do not know it:"
        ))?;
        if !typed.trim_ascii().is_empty() {
            return Ok((Some(typed), "with your answer"));
        }
    }
    Ok((None, "unchecked: it has no answer"))
}

fn answer_of_reference(suite: &Suite, input: &[u8]) -> Result<Option<Vec<u8>>> {
    let file = reference::beside("reference", None, &suite.folder)?;
    let program = file.map(|file| suite.build_reference(&file)).transpose()?;
    let Some(reference) = suite.reference(program.as_ref()) else { return Ok(None) };
    let runner = Runner::new()?;
    let input = Case::stage(runner.scratch(), "new", input, None)?.input;
    suite.verify_reference(&runner, reference)?;
    reference.solve(&runner, &input, REFERENCE_TIME).map(Some)
}

fn present_output(suite: &Result<Prepared>, input: &[u8]) -> Result<Vec<u8>> {
    let suite = match suite {
        Ok(Ok(suite)) => suite,
        Ok(Err(unbuilt)) => {
            bail!("there is no output to accept: {}\n{}", unbuilt.verdict, unbuilt.message)
        }
        Err(error) => bail!("there is no output to accept: {error:#}"),
    };
    let runner = Runner::new()?;
    let rules = suite.rules();
    let stdin = File::open(Case::stage(runner.scratch(), "new", input, None)?.input)?;
    let (usage, output) =
        runner.capture(&suite.program, rules.limits, rules.output_limit_for(0), stdin)?;
    match usage.failure_if_unchecked(rules.limits) {
        Some((verdict, reason)) => {
            bail!("there is no output to accept: {verdict}, {reason}\n{}", usage.stderr)
        }
        None => Ok(output),
    }
}

fn read_stdin(prompt: &str) -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        console::note(prompt);
    }
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    if io::stdin().is_terminal() && bytes.last().is_some_and(|&last| last != b'\n') {
        // Ctrl-D was pressed in the middle of a line.
        bytes.push(b'\n');
        console::note("");
    }
    Ok(judge_text::normalise(&bytes))
}
