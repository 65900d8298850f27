//! Searching for the smallest input on which a program fails.
//!
//! One loop serves `stress`, `shrink`, a spec's properties and the check before `submit`. It takes
//! a trial from a `source`, has the `executor` run it, asks the `oracles` whether that failed, and
//! tells the source how it went. The first failure then goes to `shrink`.

mod background;
mod clues;
mod constants;
mod distinct;
mod executor;
mod explore;
mod failure;
mod oracles;
mod property;
mod reference;
mod setup;
mod shrink;
mod single_runs;
mod source;
mod suspicions;
mod tally;
mod tracing;
mod trial;
mod warm;

use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
pub use background::Background;
pub use clues::Clues;
pub use executor::{CheckedBuild, Executor, Start};
use explore::Exploration;
pub use failure::{Failure, Flakiness, Guess, Shrunk};
use judge_core::Verdict;
use judge_core::spec::Spec;
use judge_format::{Format, Input};
use judge_host::events::Task;
use judge_host::threads::on_threads;
use judge_host::{events, interrupt};
use judge_run::{Program, Runner};
use judge_text::{escape_lines, shorten};
pub use oracles::Oracles;
pub use property::try_property;
pub use reference::{Reference, output_of};
pub use setup::Setup;
pub use shrink::Growth;
use shrink::Shrinker;
use source::{FormatSource, GeneratorSource, GivenSource, Source, SpecSource};
pub use tally::Tally;
use tracing::Tracing;
pub use tracing::Unreached;

/// The share of the time that a format gets, where a spec has generators too.
const FORMAT_SHARE: f64 = 0.7;

/// Where inputs come from.
#[derive(Clone, Copy)]
pub enum Inputs<'a> {
    /// Small, growing and extreme inputs; and then those of a spec, if there is one.
    Format(&'a Format, Option<&'a Spec>),
    /// The extreme inputs alone, for before a submission. The build with checks is waited for.
    Extremes(&'a Format),
    /// A spec's generators and properties.
    Spec(&'a Spec),
    /// A generator in any language. With a format, what fails is shrunk.
    Program(&'a Program, Option<&'a Format>),
    /// One input, which is thought to fail.
    Given(&'a Format, &'a Input),
}

pub struct Search<'a> {
    pub setup: &'a Setup<'a>,
    pub seed: u64,
    pub time: Duration,
    /// How long shrinking may take after that.
    pub shrink_time: Duration,
    pub jobs: usize,
}

#[derive(Default)]
pub struct Findings {
    pub tally: Tally,
    pub failure: Option<Failure>,
    /// Until the first failure, or else in all.
    pub search_time: Duration,
    /// What the search had to do without, and why.
    pub remarks: Vec<String>,
    pub unreached: Option<Unreached>,
}

impl Search<'_> {
    /// After a deferred Ctrl-C, the findings hold what had been found by then.
    ///
    /// It is an error if nothing failed, but that is no evidence.
    pub fn run(&self, inputs: Inputs) -> Result<Findings> {
        let progress = &*events::task("stressing");
        let mut findings = Findings::default();
        let mut search =
            |source: &dyn Source, time| self.through(source, time, progress, &mut findings);
        match inputs {
            Inputs::Format(format, spec) => {
                let share = if spec.is_some() { FORMAT_SHARE } else { 1.0 };
                let time = self.time.mul_f64(share);
                search(&FormatSource::new(format, self.setup, self.seed, time), time)?;
                if let Some(spec) = spec {
                    search(&SpecSource::of_all(spec, self.seed)?, self.time - time)?;
                }
            }
            Inputs::Extremes(format) => {
                let source = |time| FormatSource::new(format, self.setup, self.seed, time);
                search(&source(self.time).extremes_only(), self.time)?;
                // An overflow must not be sent just because its build was slow.
                let is_owed = findings.failure.is_none() && findings.tally.lacks_checks;
                let checked = self.setup.executor.checked.as_ref().filter(|_| is_owed);
                if checked.and_then(Background::wait).is_some() {
                    let time = self.time / 2;
                    self.through(&source(time).extremes_only(), time, progress, &mut findings)?;
                }
            }
            Inputs::Spec(spec) => search(&SpecSource::of_all(spec, self.seed)?, self.time)?,
            Inputs::Program(generator, format) => {
                search(&GeneratorSource::new(generator, format, self.seed), self.time)?;
            }
            Inputs::Given(format, input) => search(&GivenSource::new(format, input), self.time)?,
        }
        findings.remarks = self.setup.remarks_on_warmth();
        findings.remarks.extend(self.setup.tracing.iter().flat_map(Tracing::remarks));
        findings.unreached = self.setup.tracing.as_ref().and_then(Tracing::unreached);
        match &findings.failure {
            Some(failure) if failure.verdict == Verdict::Error => {
                let input = escape_lines(&failure.case.input);
                bail!("{}\ninput:\n{}", failure.titled_message(), shorten(&input, 2000))
            }
            None if !interrupt::is_requested() => self.require_evidence(inputs, &findings.tally)?,
            _ => {}
        }
        Ok(findings)
    }

    /// Explores one source and shrinks what fails, unless something has failed already.
    fn through(
        &self,
        source: &dyn Source,
        time: Duration,
        progress: &dyn Task,
        findings: &mut Findings,
    ) -> Result<()> {
        if findings.failure.is_some() || interrupt::is_requested() {
            return Ok(());
        }
        let started = Instant::now();
        let exploration = Exploration::new(self.setup, source, time, progress, &mut findings.tally);
        let mut failure = exploration.on_threads(self.jobs)?;
        findings.search_time += started.elapsed();
        if failure.is_none() && self.setup.tracing.is_some() {
            let time_left = time.saturating_sub(started.elapsed());
            let found = on_threads(1, |runner, is_over| {
                is_over.store(true, Ordering::Relaxed);
                self.setup.trace_backlog(runner, time_left)
            });
            failure = found?.pop();
        }
        let Some(failure) = failure else { return Ok(()) };

        // On a thread, so that Ctrl-C stops its programs at once.
        let failure = Mutex::new(failure);
        let shrink = |runner: &Runner, _: &_| {
            let tally = &findings.tally;
            let shrinker = Shrinker { search: self, source, runner, tally, progress };
            shrinker.shrink(&mut lock(&failure)).map(|()| None::<()>)
        };
        if let Err(error) = on_threads(1, shrink) {
            events::warn(format!("shrinking stopped: {error:#}"));
        }
        findings.failure = failure.into_inner().ok();
        Ok(())
    }

    fn require_evidence(&self, inputs: Inputs, tally: &Tally) -> Result<()> {
        let has_reference = self.setup.has_binding_answers();
        match inputs {
            // Whatever it has shown, a submission goes ahead.
            Inputs::Extremes(_) => Ok(()),
            Inputs::Given(..) => {
                if let Some(reason) = &tally.reason_dropped {
                    bail!("the input is not valid: {reason}");
                }
                let lack = match has_reference {
                    true => "the reference is too slow for it",
                    false => "there is no answer to compare with; give --reference PROGRAM",
                };
                ensure!(
                    tally.compared() > 0,
                    "the program neither crashes nor breaks a limit on that input, and {lack}"
                );
                Ok(())
            }
            _ => Ok(tally.require_evidence(has_reference)?),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics")
}
