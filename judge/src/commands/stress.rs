use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;
use judge_core::Verdict;
use judge_core::settings::Seconds;
use judge_format::Format;
use judge_host::{interrupt, shown};
use judge_run::{Program, Runner};
use judge_search::{Failure, Findings, Inputs, Search, Setup};
use judge_suite::explain::name_own_line_on;
use judge_suite::formats::FormatFile;
use judge_suite::overrides::{Jobs, Overrides, parse_command};
use judge_suite::{Suite, formats, reference, save};
use judge_workspace::Selection;

use super::{Exit, Stop, built, show};
use crate::ui::console;
use crate::ui::report::detail::warnings;
use crate::ui::report::stress::{failure_report, pass_report};

/// Fresh seeds stay below this, so that a generator can read them into a 32-bit `int`.
const SEED_RANGE: u64 = 1_000_000_000;
const SHRINK_TIME: Duration = Duration::from_secs(10);
const TIME_BEFORE_SUBMITTING: Duration = Duration::from_secs(3);

/// Search for a failing input, shrink it, and save it as a case
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge stress sum --seconds 60
  judge stress a.cpp --format format.txt --reference brute.py
  judge stress --exec ./fast --generator make.py --reference ./slow --cases found")]
pub struct Arguments {
    /// The puzzle, or a source file [default: the one whose folder you are in]
    puzzle: Option<String>,
    /// The first seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search
    #[arg(long, value_name = "S", default_value = "10")]
    seconds: Seconds,
    /// Take inputs from this program, which gets a seed as its last argument
    #[arg(long, value_name = "CMD", value_parser = parse_command)]
    generator: Option<Program>,
    /// Stay within the bounds of this group of the manifest, and save there
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// Say what the search had to do without, and why
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    helpers: Helpers,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    overrides: Overrides,
}

/// The flags that `stress` shares with `shrink`.
#[derive(Args, Default)]
pub(super) struct Helpers {
    #[command(flatten)]
    pub format: FormatFile,
    /// Take answers from this program [default: reference.* beside the format, or the spec's]
    #[arg(long, value_name = "PROGRAM", value_parser = parse_command)]
    reference: Option<Program>,
    /// Drop the inputs on which this program exits with neither 0 nor 42 [default: validator.* beside the format]
    #[arg(long, value_name = "CMD", value_parser = parse_command)]
    validator: Option<Program>,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let selection = arguments.helpers.select(arguments.puzzle.as_deref(), &arguments.overrides)?;
    let mut format = arguments.helpers.format.load(&selection.folder())?;
    let mut suite = built(selection.prepare_one()?)?;
    if let Some(group) = &arguments.group {
        suite = suite.in_group(group, format.as_ref())?;
        format.clone_from(&suite.group_format);
    }
    ensure!(
        suite.package.is_none() || format.is_some(),
        "without a format, stress saves to a plain folder, and {} is a problem package",
        suite.case_folder.display()
    );
    ensure!(
        !suite.case_folder.is_file(),
        "stress saves to a folder, and {} is a file",
        suite.case_folder.display()
    );
    let is_format_chosen =
        arguments.helpers.format.format.is_some() || suite.group_format.is_some();
    let stated = suite.keys().generator.filter(|_| !is_format_chosen);
    let generator = build("generator", arguments.generator.as_ref().or(stated.as_ref()))?;
    let inputs = arguments.inputs(&suite, generator.as_ref(), format.as_ref())?;
    arguments.helpers.with_setup(&suite, format.as_ref(), |setup| {
        let setup = &setup.with_tracing(suite.traced_in_background());
        if suite.rules().lacks_checker() {
            console::warn("any right answer will do, so without a checker only crashes and limits can be found");
        } else if setup.runs_tests_alone() {
            console::warn("with no reference and no checker, only crashes, limits and tests that disturb one another can be found");
        } else if !setup.can_compare() && !matches!(inputs, Inputs::Spec(_)) {
            console::warn("with no reference and no checker, only crashes and limits can be found");
        }
        let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..SEED_RANGE));
        let time = arguments.seconds.duration();
        let jobs = arguments.jobs.count();
        let _deferral = interrupt::defer();
        let findings = Search { setup, seed, time, shrink_time: SHRINK_TIME, jobs }.run(inputs)?;
        findings.remarks.iter().filter(|_| arguments.verbose).for_each(console::note);
        let Some(failure) = &findings.failure else {
            console::print(pass_report(&findings, seed));
            return interrupt::check().map(|()| Exit::Success);
        };
        let kept = report(&suite, setup, format.as_ref(), &findings, failure);
        console::say(format!("Repeat with: {}", arguments.repeated(seed)));
        let Arguments { puzzle, helpers, overrides, .. } = &arguments;
        show::suggest(puzzle.as_deref(), &helpers.format, overrides, &selection, &kept?);
        Ok(Exit::Failure)
    })
}

/// Tries the extreme inputs of the program's format, if it has one. Fails unless it is safe to go on.
pub(super) fn before_submitting(selection: &Selection) -> Result<()> {
    let helpers = Helpers::default();
    let Some(format) = helpers.format.load(&selection.folder())? else { return Ok(()) };
    let prepared = selection.prepare_one()?;
    if prepared.as_ref().is_err_and(|unbuilt| unbuilt.verdict == Verdict::Error) {
        console::warn("without the spec, the extreme inputs are not tried");
        return Ok(());
    }
    let suite = built(prepared)?;
    helpers.with_setup(&suite, None, |setup| {
        let setup = &setup;
        let seed = fastrand::u64(..SEED_RANGE);
        let time = TIME_BEFORE_SUBMITTING;
        let jobs = Jobs::default().count();
        let _deferral = interrupt::defer();
        let findings =
            Search { setup, seed, time, shrink_time: time, jobs }.run(Inputs::Extremes(&format))?;
        let Some(failure) = &findings.failure else {
            console::print_aside(pass_report(&findings, seed));
            return interrupt::check();
        };
        report(&suite, setup, Some(&format), &findings, failure)?;
        interrupt::check()?;
        ensure!(failure.guess.is_some(), Stop(failure.verdict));
        console::warn("that failure rests on a guess, so it does not stop the submission");
        Ok(())
    })
}

/// Shows a failure, saves it, and returns the path of its input.
/// If it cannot become a case, it is kept elsewhere.
pub(super) fn report(
    suite: &Suite,
    setup: &Setup,
    format: Option<&Format>,
    findings: &Findings,
    failure: &Failure,
) -> Result<PathBuf> {
    let mut explained = failure.clone();
    // The failure is worth showing and saving without its line.
    let _ = name_own_line_on(&failure.case.input, suite, &mut explained.message);
    console::print(failure_report(&suite.name, format, findings, &explained));
    console::print(warnings(&suite.warnings));
    let verify = |reference| suite.verify_reference(&Runner::new()?, reference);
    let verified =
        setup.reference().filter(|_| failure.case.answer.is_some()).map_or(Ok(()), verify);
    match verified.and_then(|()| save::save(suite, failure)) {
        Ok(saved) => {
            let words = if saved.was_there { "It is already saved as" } else { "Saved as" };
            let caveat = match failure.case.answer {
                None if !setup.is_interactive() => {
                    ", without an answer since no reference gave one"
                }
                _ => "",
            };
            console::say(format!("{words} {}{caveat}.", shown(&saved.input)));
            Ok(saved.input)
        }
        Err(error) => {
            if let Ok(kept) = save::rescue(failure) {
                console::say(format!("The input is kept in {}.", kept.input.display()));
            }
            Err(error.context("a failure was found, but not saved"))
        }
    }
}

fn build(role: &str, command: Option<&Program>) -> Result<Option<Program>> {
    command.map(|command| judge_build::build_helper(role, command)).transpose()
}

impl Helpers {
    /// With a format of its own, a plain program needs no folder of cases either.
    pub fn select(&self, word: Option<&str>, overrides: &Overrides) -> Result<Selection> {
        let overrides = &Overrides { format_file: self.format.format.clone(), ..overrides.clone() };
        Selection::of_one(word, overrides).or_else(|error| {
            let is_alone = word.is_none() && overrides.exec.is_some() && overrides.cases.is_none();
            if !is_alone || !matches!(self.format.load(".".as_ref()), Ok(Some(_)) | Err(_)) {
                return Err(error);
            }
            Selection::of_one(None, &Overrides { cases: Some(".".into()), ..overrides.clone() })
        })
    }

    /// Builds the reference and the validators, for `work` to use. With a `format`, it gathers clues too.
    pub fn with_setup<T>(
        &self,
        suite: &Suite,
        format: Option<&Format>,
        work: impl FnOnce(Setup) -> Result<T>,
    ) -> Result<T> {
        let helper = |role, given: &Option<Program>| match given {
            Some(given) => Ok(Some(given.clone())),
            None => reference::beside(role, self.format.format.as_deref(), &suite.folder),
        };
        let reference = helper("reference", &self.reference)?;
        let reference = reference.map(|command| suite.build_reference(&command)).transpose()?;
        let validator = build("validator", helper("validator", &self.validator)?.as_ref())?;
        let reference = suite.reference(reference.as_ref());
        let mut setup = suite.setup(reference, validator)?;
        if let Some(format) = format {
            setup = setup.with_clues(format, suite.clues(format, reference))?;
        }
        work(setup)
    }
}

impl Arguments {
    fn inputs<'a>(
        &self,
        suite: &'a Suite,
        generator: Option<&'a Program>,
        format: Option<&'a Format>,
    ) -> Result<Inputs<'a>> {
        let spec = suite.spec_with(|spec| !spec.entries.is_empty());
        Ok(match (generator, format) {
            (Some(generator), _) => Inputs::Program(generator, format),
            (None, Some(format)) => {
                let is_own_format = self.helpers.format.format.is_none() && self.group.is_none();
                Inputs::Format(format, spec.filter(|_| is_own_format))
            }
            (None, None) => Inputs::Spec(spec.with_context(|| {
                let name = &suite.name;
                let path = shown(&suite.folder.join(formats::FILE_NAME));
                format!(
                    "{name} has no generator; describe its input in {path} (`judge format` drafts \
                     one), or give --generator CMD"
                )
            })?),
        })
    }

    fn repeated(&self, seed: u64) -> Program {
        let mut command = console::own_command().with(["stress"]).with(&self.puzzle);
        let Helpers { format, reference, validator } = &self.helpers;
        if let Some(path) = &format.format {
            command = command.with(["--format"]).with([path]);
        }
        if let Some(group) = &self.group {
            command = command.with(["--group", group]);
        }
        for (flag, program) in [
            ("--generator", &self.generator),
            ("--reference", reference),
            ("--validator", validator),
        ] {
            if let Some(program) = program {
                command = command.with([flag, &program.to_string()]);
            }
        }
        self.overrides.appended_to(command).with(["--seed", &seed.to_string()])
    }
}
