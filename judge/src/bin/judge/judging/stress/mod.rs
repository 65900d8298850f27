//! Searching for the smallest input on which a program fails.
//!
//! Inputs come from a format, a spec or a generator program, and answers from a spec or a
//! reference program, in any mix. What is found is kept in a [`Findings`] from the first moment,
//! so that Ctrl-C loses nothing.

pub mod comparer;
mod findings;
mod from_format;
mod growth;
mod lanes;
mod pace;
pub mod save;
mod seeds;
mod shrink;
mod slow;
mod trial;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use judge::format::{Format, Input};
use judge::run::{Program, Runner};
use judge::spec::SpecProgram;

use super::threads::on_threads;
use crate::events::{self, Task};
use crate::host::interrupt;
use findings::Findings;
pub use findings::{Failure, InputKind, Tally};
pub use growth::Growth;
pub use trial::StressSetup;

/// The share of the time that a format gets, where a spec has generators too.
const FORMAT_SHARE: f64 = 0.7;

/// Where inputs come from.
#[derive(Clone, Copy)]
pub enum Inputs<'a> {
    /// Small, growing and extreme inputs; and then those of a spec, if there is one.
    Format(&'a Format, Option<&'a SpecProgram>),
    /// The extreme inputs alone, each once.
    Extremes(&'a Format),
    /// A spec's generators and properties, which shrink what fails.
    Spec(&'a SpecProgram),
    /// A generator in any language. With a format, what fails is shrunk.
    Program(&'a Program, Option<&'a Format>),
}

pub struct Stress<'a> {
    pub setup: &'a StressSetup<'a>,
    pub first_seed: u64,
    pub time: Duration,
    /// How long shrinking may take after that.
    pub shrink_time: Duration,
    pub jobs: usize,
}

pub struct StressResult {
    pub tally: Tally,
    pub failure: Option<Failure>,
    /// Until the first failure, or else in all.
    pub search_time: Duration,
}

/// One search under way.
struct Searcher<'a> {
    stress: &'a Stress<'a>,
    setup: &'a StressSetup<'a>,
    findings: Findings,
    progress: Box<dyn Task>,
    /// How long the reference gets for a small input, once a format's search has learnt its pace.
    small_answer_time: OnceLock<Duration>,
}

impl Stress<'_> {
    /// After a deferred Ctrl-C, the result holds what had been found by then.
    pub fn run(&self, inputs: Inputs) -> Result<StressResult> {
        let (search, started) = (self.begin("stressing"), Instant::now());
        let format = match inputs {
            Inputs::Format(format, None) => search.through_format(format, self.time, false)?,
            Inputs::Format(format, Some(spec)) => {
                let format =
                    search.through_format(format, self.time.mul_f64(FORMAT_SHARE), false)?;
                if search.findings.has_failure() || interrupt::is_requested() {
                    format
                } else {
                    search.through_spec(spec, self.time.mul_f64(1.0 - FORMAT_SHARE))?
                }
            }
            Inputs::Extremes(format) => search.through_format(format, self.time, true)?,
            Inputs::Spec(spec) => search.through_spec(spec, self.time)?,
            Inputs::Program(generator, format) => search.through_program(generator, format)?,
        };
        let search_time = started.elapsed();
        if let Some(format) = format {
            search.on_one_thread(|runner| search.reduce(runner, format, true))?;
        }
        Ok(search.findings.into_result(search_time))
    }

    /// Shrinks an input that fails. The result has no failure if it does not.
    pub fn shrink(&self, format: &Format, input: &Input) -> Result<StressResult> {
        let (search, started) = (self.begin("judging"), Instant::now());
        search.on_one_thread(|runner| {
            search.try_given(runner, input)?;
            search.reduce(runner, format, false)
        })?;
        let result = search.findings.into_result(started.elapsed());
        ensure!(
            result.failure.is_some() || result.tally.compared > 0 || interrupt::is_requested(),
            "the program neither crashes nor breaks a limit on that input, and {}",
            match self.setup.reference {
                Some(_) => "the reference is too slow for it",
                None => "there is no answer to compare with; give --reference PROGRAM",
            }
        );
        Ok(result)
    }

    fn begin(&self, doing: &'static str) -> Searcher<'_> {
        Searcher {
            stress: self,
            setup: self.setup,
            findings: Findings::default(),
            progress: events::task(doing),
            small_answer_time: OnceLock::new(),
        }
    }
}

impl Searcher<'_> {
    /// Runs `work` so that Ctrl-C stops its programs at once.
    fn on_one_thread(&self, work: impl Fn(&Runner) -> Result<()> + Sync) -> Result<()> {
        match on_threads(1, |runner, _| work(runner).map(|()| None::<()>)) {
            Err(error) if self.findings.has_failure() => {
                events::warn(format!("shrinking stopped: {error:#}"))
            }
            outcome => drop(outcome?),
        }
        Ok(())
    }
}
