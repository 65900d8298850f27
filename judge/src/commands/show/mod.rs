mod choice;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use judge_core::cases::Case;
use judge_core::{CaseResult, Verdict};
use judge_format::outline::Outline;
use judge_format::{Format, Input};
use judge_host::files;
use judge_host::files::RealPath;
use judge_run::Runner;
use judge_suite::Suite;
use judge_suite::explain::explain;
use judge_suite::failing_test::FailedRun;
use judge_suite::formats::{FormatFile, read_input};
use judge_suite::overrides::Overrides;
use judge_text::escape;
use judge_workspace::Selection;

use self::choice::{CaseRun, choose};
use super::score::Store;
use super::{Exit, built};
use crate::ui::page::{Drawing, Page};
use crate::ui::report::detail::warnings;
use crate::ui::{console, desktop, page};

/// In bytes: how much is shown of the output of a program that had to be stopped.
const LONGEST_ENDLESS_OUTPUT: u64 = 1 << 18;

/// Write a web page that draws a case and plays the solver's answer
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge show sum
  judge show sum sample --exec ./a.out -o sample.html
  judge show round-trip --history")]
pub struct Arguments {
    /// The puzzle, or a source file [default: the one whose folder you are in]
    puzzle: Option<String>,
    /// The case, by name or by the path of its input [default: the first case or property that fails, or else the first case]
    case: Option<String>,
    /// Plot the runs of `judge score`, in place of a case
    #[arg(long, conflicts_with = "case")]
    history: bool,
    #[command(flatten)]
    store: Store,
    /// Write the page here [default: target/show/PUZZLE.html]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Do not open the page in a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    format: FormatFile,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    if arguments.history {
        let history = arguments.store.open(arguments.puzzle.as_deref())?;
        let path = arguments.output.unwrap_or_else(|| history.folder.join("history.html"));
        files::write(&path, page::history::to_html(&history)?)?;
        return announce(&path, !arguments.no_open).map(|()| Exit::Success);
    }
    if let Some(folder) = &arguments.overrides.cases {
        judge_suite::require_folder(folder)?;
    }
    let overrides =
        Overrides { format_file: arguments.format.format.clone(), ..arguments.overrides };
    let select_one = |word| Selection::of_one(word, &overrides);
    let (selection, case) = match (select_one(arguments.puzzle.as_deref()), &arguments.case) {
        // In a puzzle's folder, a lone name that is no puzzle is one of its cases.
        (Err(error), None) => (select_one(None).map_err(|_| error)?, &arguments.puzzle),
        (selection, case) => (selection?, case),
    };
    let suite = built(selection.prepare_one()?)?;

    let runner = Runner::new()?;
    let store = arguments.store.folder(&suite.folder);
    let CaseRun { case, rules, mut result, output } =
        choose(&runner, &suite, case.as_deref(), &store)?;
    explain(&runner, &suite, &case, &mut result)?;
    crop_if_endless(&output, &mut result)?;
    let spec = suite.spec_with(|contents| contents.has_picture);
    let mut picture = spec.map(|spec| Ok(spec.draw(&runner, &case.input, &output)?)).transpose();
    if let Ok(Some(picture)) = &mut picture {
        page::reconcile(&mut result, picture);
    }
    let input = match &picture {
        Ok(Some(_)) => Ok(None),
        _ => read_by_format(&arguments.format, &suite, &case),
    };
    let program = suite.program_for(&case)?;
    let run = FailedRun { program: &program, rules: &rules, case: &case, result: &result };
    let drawing = match &input {
        Ok(Some((format, input))) => {
            let outline = Outline::new(format, input);
            Ok(Some(Drawing { failing_test: run.failing_test(&runner, &outline)?, outline }))
        }
        Ok(None) => Ok(None),
        Err(error) => Err(anyhow!("{error:#}")),
    };
    let title = selection.puzzle().and_then(|(_, puzzle)| puzzle.settings.title.as_deref());
    let page = Page {
        title: title.unwrap_or(&suite.name),
        puzzle: &suite.name,
        case: &case,
        rules: &rules,
        result: &result,
        output: &output,
        picture: picture.inspect_err(|error| console::warn(format!("{error:#}"))),
        drawing: drawing.inspect_err(|error| console::warn(format!("{error:#}"))),
    };

    let folder = selection.puzzle().map(|(workspace, puzzle)| workspace.target_folder(puzzle));
    let folder = folder.transpose()?.map(|target| target.join("show"));
    let default_path = folder.unwrap_or_default().join(format!("{}.html", suite.name));
    let path = arguments.output.unwrap_or(default_path);
    files::write(&path, page.to_html()?)?;
    let reason = result.message.lines().next().filter(|_| result.verdict.is_failure());
    let reason = reason.map(|reason| format!(": {}", escape(reason))).unwrap_or_default();
    console::note(format!("{} {} {}{reason}", result.verdict, suite.name, case.name));
    if result.verdict.is_failure() {
        console::print_aside(warnings(&suite.warnings));
    }
    announce(&path, !arguments.no_open)?;
    Ok(match result.verdict {
        Verdict::Unchecked => Exit::Success,
        verdict => verdict.into(),
    })
}

/// What a program prints without end is no answer, and would take long to draw. Its start will do.
fn crop_if_endless(output: &Path, result: &mut CaseResult) -> Result<()> {
    let was_stopped = matches!(result.verdict, Verdict::OutputLimit | Verdict::TimeLimit);
    if was_stopped && output.metadata()?.len() > LONGEST_ENDLESS_OUTPUT {
        let mut start = Vec::new();
        File::open(output)?.take(LONGEST_ENDLESS_OUTPUT).read_to_end(&mut start)?;
        start.truncate(start.iter().rposition(|&byte| byte == b'\n').unwrap_or(start.len()));
        files::write(output, start)?;
        let size = LONGEST_ENDLESS_OUTPUT >> 10;
        result.message += &format!("\nCropped: the page has the first {size} KiB of the output.");
    }
    Ok(())
}

fn read_by_format(
    file: &FormatFile,
    suite: &Suite,
    case: &Case,
) -> Result<Option<(Format, Input)>> {
    let Some(format) = file.load(&suite.folder)? else { return Ok(None) };
    let input = format.read(read_input(&case.input)?);
    let input =
        input.with_context(|| format!("the case {} breaks {}", case.name, format.file()))?;
    Ok(Some((format, input)))
}

/// Tells how to see a case that another command has saved, given that command's arguments.
pub(super) fn suggest(
    puzzle: Option<&str>,
    format: &FormatFile,
    overrides: &Overrides,
    selection: &Selection,
    input: &Path,
) {
    let mut command = console::own_command().with(["show"]).with(puzzle);
    command = command.with([judge_host::shown(input)]);
    if let Some(path) = &format.format {
        command = command.with(["--format"]).with([path]);
    }
    // `stress` assumes a folder of cases for a plain program, and `show` must be told of it.
    let is_plain = selection.puzzles.is_none() && selection.owner.is_none();
    let cases = if is_plain { &selection.overrides.cases } else { &overrides.cases };
    let overrides = Overrides { cases: cases.clone(), ..overrides.clone() };
    console::say(format!("See it with: {}", overrides.appended_to(command)));
}

fn announce(path: &Path, should_open: bool) -> Result<()> {
    // The page itself may have gone to stdout.
    if judge_run::os::is_device(path) {
        return Ok(());
    }
    console::say(judge_host::shown(path));
    if should_open {
        desktop::open(path.real_path()?);
    }
    Ok(())
}
