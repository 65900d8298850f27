//! Searching fresh seeds for the smallest input on which a program fails.

use std::fs::File;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use judge::cases::Case;
use judge::run::{Limits, Program, Runner};
use judge::spec::{Search, SpecProgram};
use judge::text::{count, shorten};
use judge::{Counterexample, Verdict};

use crate::events;
use crate::judging::reference::{Reference, output_of};
use crate::judging::suite::Suite;
use crate::judging::threads::on_threads;
use crate::project::store::CaseData;

/// The longest that the search for a smaller failure goes on after the first.
const FURTHER_TIME: Duration = Duration::from_secs(3);

/// Where inputs and their answers come from.
pub enum Inputs<'a> {
    /// A spec's generators and properties, which shrink what fails.
    Spec(&'a SpecProgram),
    /// A generator in any language.
    Program(&'a Program),
}

pub struct Stress<'a> {
    pub suite: &'a Suite,
    pub inputs: Inputs<'a>,
    /// For the inputs of a program. A spec asks its own.
    pub reference: Option<Reference<'a>>,
    pub first_seed: u64,
    pub time: Duration,
    pub jobs: usize,
}

pub struct Failure {
    pub verdict: Verdict,
    pub message: String,
    pub case: CaseData,
    /// Previews of what the program printed.
    pub output: String,
    pub stderr: String,
    /// A property may fail on an input that passes as a case, so such a failure ranks last.
    is_from_property: bool,
}

pub struct StressResult {
    pub inputs_tried: usize,
    /// The smallest failure, and the first seed that had any. From there it is found again.
    pub smallest: Option<(Failure, u64)>,
}

impl Stress<'_> {
    pub fn run(&self) -> Result<StressResult> {
        // A step is one generator on one seed.
        let (steps_per_seed, further_seeds) = match self.inputs {
            Inputs::Spec(spec) => (spec.contents.properties.len() as u64, 4),
            Inputs::Program(_) => (1, 200),
        };
        let progress = events::task("stressing");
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
                let (runs, failure) =
                    self.step(runner, self.first_seed.wrapping_add(round), index, time_left)?;
                progress
                    .set_detail(&count(tried.fetch_add(runs, Ordering::Relaxed) + runs, "input"));
                if let Some(failure) = failure {
                    if last_round.fetch_min(round + further_seeds, Ordering::Relaxed) == u64::MAX {
                        progress.set_doing("looking for a smaller failure");
                        // Each further hang would cost the whole time limit, twice.
                        let is_hang = failure.verdict == Verdict::TimeLimit;
                        *deadline() =
                            Instant::now() + if is_hang { Duration::ZERO } else { FURTHER_TIME };
                    }
                    return Ok(Some((step, failure)));
                }
            }
            Ok(None)
        })?;

        // Whatever a quick thread found past the last round would make the result a matter of luck.
        let last_round = last_round.into_inner();
        let in_time = steps.into_iter().filter(|(step, _)| step / steps_per_seed <= last_round);
        let smallest = in_time.min_by_key(|(step, failure)| {
            (failure.is_from_property, failure.case.input.len(), *step)
        });
        let seed = self.first_seed.wrapping_add(last_round - further_seeds);
        Ok(StressResult {
            inputs_tried: tried.into_inner(),
            smallest: smallest.map(|(_, failure)| (failure, seed)),
        })
    }

    /// How many inputs it tried, and the failure among them.
    fn step(
        &self,
        runner: &Runner,
        seed: u64,
        index: usize,
        time: Duration,
    ) -> Result<(usize, Option<Failure>)> {
        match self.inputs {
            Inputs::Spec(spec) => ask_spec(
                spec,
                runner,
                index,
                &Search { time: Some(time), ..self.suite.search(seed) },
            ),
            Inputs::Program(generator) => {
                let failure = self.ask_program(runner, generator, seed);
                Ok((1, failure.with_context(|| format!("on seed {seed}"))?))
            }
        }
    }

    fn ask_program(
        &self,
        runner: &Runner,
        generator: &Program,
        seed: u64,
    ) -> Result<Option<Failure>> {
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
        Ok(result.verdict.is_failure().then_some(Failure {
            verdict: result.verdict,
            message: result.message,
            case: CaseData { input, answer },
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
) -> Result<(usize, Option<Failure>)> {
    let result = spec.search(runner, index, search);
    let message = format!("{}: {}", result.name, result.message);
    let failure = match result.counterexample {
        _ if result.passed => None,
        Some(Counterexample { input, answer, output, stderr })
            if result.verdict != Verdict::Error =>
        {
            Some(Failure {
                verdict: result.verdict,
                message,
                case: CaseData {
                    input: input.into_bytes(),
                    answer: answer.map(String::into_bytes),
                },
                output,
                stderr,
                is_from_property: !spec.contents.properties[index].is_generator,
            })
        }
        example => {
            let input =
                example.map(|example| format!("\ninput:\n{}", shorten(&example.input, 2000)));
            bail!("on seed {}, {message}{}", search.seed, input.unwrap_or_default());
        }
    };
    Ok((result.runs as usize, failure))
}
