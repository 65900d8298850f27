//! Searching fresh seeds for the smallest input on which a program fails.

use std::fs::File;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use judge::cases::Case;
use judge::run::{Limits, Program, Runner};
use judge::spec::{Search, SpecProgram};
use judge::text::count;
use judge::{Counterexample, Verdict};

use crate::console;
use crate::reference::{Reference, output_of};
use crate::report::detail::Example;
use crate::schedule::on_threads;
use crate::store::Contents;
use crate::suite::Suite;

/// The longest that the search for a smaller failure goes on after the first.
const FURTHER_TIME: Duration = Duration::from_secs(3);

/// Where inputs and their answers come from.
pub enum Inputs<'a> {
    /// A spec's generators and properties, which shrink what fails.
    Spec(&'a SpecProgram),
    /// A generator in any language.
    Program(&'a Program),
}

pub struct Hunt<'a> {
    pub suite: &'a Suite,
    pub inputs: Inputs<'a>,
    /// For the inputs of a program. A spec asks its own.
    pub reference: Option<Reference<'a>>,
    pub first_seed: u64,
    pub time: Duration,
    pub jobs: usize,
}

pub struct Catch {
    pub verdict: Verdict,
    pub message: String,
    pub case: Contents,
    /// Previews of what the program printed.
    pub output: String,
    pub stderr: String,
    /// A property may fail on an input that passes as a case, so such a catch ranks last.
    is_from_property: bool,
}

pub struct Haul {
    pub inputs_tried: usize,
    /// The smallest failure, and the first seed that had any. From there it is found again.
    pub smallest: Option<(Catch, u64)>,
}

impl Hunt<'_> {
    pub fn run(&self) -> Result<Haul> {
        // A step is one generator on one seed.
        let (steps_per_seed, further_seeds) = match self.inputs {
            Inputs::Spec(spec) => (spec.contents.properties.len() as u64, 4),
            Inputs::Program(_) => (1, 200),
        };
        let progress = console::spinner("stressing");
        let (next_step, tried) = (AtomicU64::new(0), AtomicUsize::new(0));
        let last_round = AtomicU64::new(u64::MAX);
        let deadline = Mutex::new(Instant::now() + self.time);
        let deadline = || deadline.lock().expect("no thread panics");

        let steps = on_threads(self.jobs, |runner, is_over| {
            while !is_over.load(Ordering::Relaxed) {
                let step = next_step.fetch_add(1, Ordering::Relaxed);
                let (round, index) = (step / steps_per_seed, (step % steps_per_seed) as usize);
                let time_left = deadline().saturating_duration_since(Instant::now());
                if round > last_round.load(Ordering::Relaxed) || time_left.is_zero() && step > 0 {
                    return Ok(None);
                }
                let (runs, catch) =
                    self.step(runner, self.first_seed.wrapping_add(round), index, time_left)?;
                progress
                    .set_message(count(tried.fetch_add(runs, Ordering::Relaxed) + runs, "input"));
                if let Some(catch) = catch {
                    if last_round.fetch_min(round + further_seeds, Ordering::Relaxed) == u64::MAX {
                        progress.set_prefix("looking for a smaller failure");
                        // Each further hang would cost the whole time limit, twice.
                        let is_hang = catch.verdict == Verdict::TimeLimit;
                        *deadline() =
                            Instant::now() + if is_hang { Duration::ZERO } else { FURTHER_TIME };
                    }
                    return Ok(Some((step, catch)));
                }
            }
            Ok(None)
        })?;

        // Whatever a quick thread found past the last round would make the result a matter of luck.
        let last_round = last_round.into_inner();
        let in_time = steps.into_iter().filter(|(step, _)| step / steps_per_seed <= last_round);
        let smallest = in_time
            .min_by_key(|(step, catch)| (catch.is_from_property, catch.case.input.len(), *step));
        let seed = self.first_seed.wrapping_add(last_round - further_seeds);
        Ok(Haul {
            inputs_tried: tried.into_inner(),
            smallest: smallest.map(|(_, catch)| (catch, seed)),
        })
    }

    /// How many inputs it tried, and the failure among them.
    fn step(
        &self,
        runner: &Runner,
        seed: u64,
        index: usize,
        time: Duration,
    ) -> Result<(usize, Option<Catch>)> {
        match self.inputs {
            Inputs::Spec(spec) => ask_spec(
                spec,
                runner,
                index,
                &Search { time: Some(time), ..self.suite.search(seed) },
            ),
            Inputs::Program(generator) => {
                let catch = self.ask_program(runner, generator, seed);
                Ok((1, catch.with_context(|| format!("on seed {seed}"))?))
            }
        }
    }

    fn ask_program(
        &self,
        runner: &Runner,
        generator: &Program,
        seed: u64,
    ) -> Result<Option<Catch>> {
        let folder = tempfile::tempdir_in(runner.scratch())?;
        let (generator, nothing) = (generator.with([seed.to_string()]), File::open("/dev/null")?);
        let input = output_of("generator", runner, &generator, nothing, Limits::HELPER)?;
        let case = Case::stage(folder.path(), "unanswered", &input, None)?;
        let solve =
            |reference: Reference| reference.solve(runner, &case.input, Limits::HELPER.wall);
        let answer = self.reference.map(solve).transpose()?;
        let case = Case::stage(folder.path(), "answered", &input, answer.as_deref())?;
        let result = self.suite.rules().judge(runner, &self.suite.program, &case)?;
        if result.verdict == Verdict::Error {
            bail!("{}", result.message);
        }
        Ok(result.verdict.is_failure().then_some(Catch {
            verdict: result.verdict,
            message: result.message,
            case: Contents { input, answer },
            output: result.output,
            stderr: result.stderr,
            is_from_property: false,
        }))
    }
}

fn ask_spec(
    spec: &SpecProgram,
    runner: &Runner,
    index: usize,
    search: &Search,
) -> Result<(usize, Option<Catch>)> {
    let result = spec.search(runner, index, search);
    let message = format!("{}: {}", result.name, result.message);
    let catch = match result.counterexample {
        _ if result.passed => None,
        Some(Counterexample { input, answer, output, stderr })
            if result.verdict != Verdict::Error =>
        {
            Some(Catch {
                verdict: result.verdict,
                message,
                case: Contents {
                    input: input.into_bytes(),
                    answer: answer.map(String::into_bytes),
                },
                output,
                stderr,
                is_from_property: !spec.contents.properties[index].is_generator,
            })
        }
        example => {
            let example = example.map(|example| Example(&example).to_string()).unwrap_or_default();
            bail!("on seed {}, {message}\n{}", search.seed, anstream::adapter::strip_str(&example));
        }
    };
    Ok((result.runs as usize, catch))
}
