use std::hash::{BuildHasher, RandomState};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Args;
use judge::Counterexample;
use judge::cases::Case;
use judge::run::{Program, Runner, format_time};
use judge::settings::Seconds;
use judge::text::{count, escape};

use super::Exit;
use crate::host::shown;
use crate::judging::overrides::{Jobs, Overrides, parse_command};
use crate::judging::reference::Reference;
use crate::judging::selection::Selection;
use crate::judging::stress::{Failure, Inputs, Stress};
use crate::judging::suite::Suite;
use crate::project::store::{Batch, Placed};
use crate::toolchain;
use crate::ui::console::{self, GOOD, STRONG};
use crate::ui::report::detail::{Example, Message, style_of};

/// Fresh seeds stay below this, so that a generator can read them into a 32-bit `int`.
const SEED_RANGE: u64 = 1_000_000_000;

/// Search for a failing input, shrink it, and save it as a case
#[derive(Args)]
#[command(after_help = "\
Examples:
  judge stress sum --seconds 60
  judge stress --exec ./fast --generator 'python3 make.py' --reference ./slow --cases found")]
pub struct Arguments {
    /// The puzzle [default: the one whose folder you are in]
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
    /// Take answers from this program
    #[arg(long, value_name = "CMD", value_parser = parse_command, requires = "generator")]
    reference: Option<Program>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(arguments: Arguments) -> Result<Exit> {
    let selection = Selection::of_one(arguments.puzzle.as_deref(), &arguments.overrides)?;
    let suite = match selection.prepare_one()? {
        Ok(suite) => suite,
        Err(unbuilt) => return Ok(Exit::unbuilt(&unbuilt)),
    };
    let build = |role, command: &Option<Program>| {
        command.as_ref().map(|it| toolchain::build_helper(role, it)).transpose()
    };
    let (generator, reference) =
        (build("generator", &arguments.generator)?, build("reference", &arguments.reference)?);
    ensure!(
        suite.package.is_none(),
        "stress saves to a plain folder, and {} is a problem package",
        suite.case_folder.display()
    );
    ensure!(
        !suite.case_folder.is_file(),
        "stress saves to a folder, and {} is a file",
        suite.case_folder.display()
    );
    let first_seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEED_RANGE);
    let (time, jobs) = (arguments.seconds.duration(), arguments.jobs.count());
    let reference = Reference::of(&suite, reference.as_ref());
    let inputs = Arguments::inputs(&suite, generator.as_ref(), reference.is_some())?;
    let stress = Stress { suite: &suite, inputs, reference, first_seed, time, jobs };

    let started = Instant::now();
    let result = stress.run()?;
    let effort =
        format!("{} in {}", count(result.inputs_tried, "input"), format_time(started.elapsed()));
    let Some((failure, seed)) = result.smallest else {
        console::print(format_args!(
            "{GOOD}No failure{GOOD:#} on {effort}, from seed {first_seed}.\n"
        ));
        return Ok(Exit::Success);
    };
    if let Some(reference) = reference {
        reference.verify(&Runner::new()?, &suite).context("a failure was found, but not saved")?;
    }
    describe(&suite, &failure, &effort);
    save(&suite, &failure)?;
    console::say(format!("Repeat with: {}", arguments.repeated(seed)));
    Ok(Exit::Failure)
}

impl Arguments {
    fn inputs<'a>(
        suite: &'a Suite,
        generator: Option<&'a Program>,
        has_reference: bool,
    ) -> Result<Inputs<'a>> {
        let Some(generator) = generator else {
            let spec = suite.spec_with(|spec| !spec.properties.is_empty()).with_context(|| {
                let name = &suite.name;
                format!("{name} has no generator; give --generator CMD, or write a spec with `judge new {name} --spec`")
            })?;
            return Ok(Inputs::Spec(spec));
        };
        let rules = suite.rules();
        if !has_reference && rules.checker.is_none() && rules.interactor.is_none() {
            console::warn("with no reference and no checker, only crashes and limits can be found");
        }
        Ok(Inputs::Program(generator))
    }

    fn repeated(&self, seed: u64) -> Program {
        let mut command = console::own_command().with(["stress"]).with(&self.puzzle);
        for (flag, program) in [("--generator", &self.generator), ("--reference", &self.reference)]
        {
            if let Some(program) = program {
                command = command.with([flag, &program.to_string()]);
            }
        }
        self.overrides.appended_to(command).with(["--seed", &seed.to_string()])
    }
}

fn describe(suite: &Suite, failure: &Failure, effort: &str) {
    let text = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).into_owned();
    let example = Counterexample {
        input: text(&failure.case.input),
        answer: failure.case.answer.as_ref().map(text),
        output: failure.output.clone(),
        stderr: failure.stderr.clone(),
    };
    let (verdict, style, name) = (failure.verdict, style_of(failure.verdict), escape(&suite.name));
    console::print(format_args!(
        "{style}{verdict:3}{style:#} {STRONG}{name}{STRONG:#}  after {effort}\n"
    ));
    console::print(format_args!("{}{}\n", Message(&failure.message), Example(&example)));
}

fn save(suite: &Suite, failure: &Failure) -> Result<()> {
    let mut batch = Batch::new(&suite.case_folder)?;
    let (words, name) = match batch.offer("stress", &failure.case)? {
        Placed::New(name) => ("Saved as", name),
        Placed::AlreadyThere(name) => ("It is already saved as", name),
    };
    batch.commit()?;
    let path = shown(&Case::at(&suite.case_folder, &name, false).input);
    let caveat = if failure.case.answer.is_none() {
        ", without an answer since no reference gave one"
    } else {
        ""
    };
    console::say(format!("{words} {path}{caveat}."));
    Ok(())
}
