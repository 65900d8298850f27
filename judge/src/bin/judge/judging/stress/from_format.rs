//! Searching the inputs of a format.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use judge::Verdict;
use judge::format::{Format, Input};
use judge::run::Runner;

use super::findings::lock;
use super::lanes::{Checks, Lane, Lanes, PlannedInput, Work};
use super::pace::Pace;
use super::trial::{InputResult, InputStatus, RunOptions};
use super::{Failure, InputKind, Searcher};
use crate::events;
use crate::host::interrupt;
use crate::judging::threads::on_threads_until;

/// How long to look for a valid input: for the first, for a small one and for a large one.
const FIRST_INPUT_TIME: Duration = Duration::from_secs(3);
const SMALL_INPUT_TIME: Duration = Duration::from_millis(100);
const LARGE_INPUT_TIME: Duration = Duration::from_secs(1);

struct FormatSearch<'a> {
    search: &'a Searcher<'a>,
    format: &'a Format,
    lanes: Mutex<Lanes>,
    /// Set just before the runs under way are stopped, which is no failure of theirs.
    is_stopping: AtomicBool,
    scale_warning: Once,
}

impl Searcher<'_> {
    /// Returns the format, for shrinking what it has found.
    pub(super) fn through_format<'a>(
        &self,
        format: &'a Format,
        time: Duration,
        is_extremes_only: bool,
    ) -> Result<Option<&'a Format>> {
        let (seed, pace) = (
            self.stress.first_seed,
            Pace::new(self.setup.rules.limits.cpu, format.largest_count()),
        );
        let search = FormatSearch {
            search: self,
            format,
            lanes: Lanes::new(seed, time, pace, self.setup.can_compare(), is_extremes_only).into(),
            is_stopping: false.into(),
            scale_warning: Once::new(),
        };
        let started = Instant::now();
        let compile_time = Mutex::new(Duration::ZERO);
        let must_stop = || {
            search.is_stopping.fetch_or(self.findings.has_failure(), Ordering::SeqCst);
            search.is_stopping.load(Ordering::SeqCst)
        };
        let outcome = on_threads_until(self.stress.jobs, must_stop, |runner, _| {
            let elapsed = started.elapsed().saturating_sub(*lock(&compile_time));
            if self.findings.has_failure() || elapsed > time && lock(&search.lanes).has_begun() {
                return Ok(None);
            }
            let Some(work) = lock(&search.lanes).next(elapsed) else { return Ok(None) };
            match work {
                Work::Try(step) => search.take(runner, &step)?,
                Work::BuildChecks => {
                    let before = Instant::now();
                    let is_built = self.setup.suite.with_checks().is_some();
                    lock(&search.lanes).checks =
                        if is_built { Checks::Ready } else { Checks::Unavailable };
                    *lock(&compile_time) = before.elapsed();
                }
            }
            Ok(Some(()))
        });
        if !self.findings.has_failure() && !interrupt::is_requested() {
            outcome?;
            self.require_some_result(is_extremes_only)?;
        }
        self.findings.tally().extremes_left = lock(&search.lanes).extremes_left();
        let answer_time = lock(&search.lanes).time_for_small_answer();
        self.small_answer_time.get_or_init(|| answer_time);
        Ok(Some(format))
    }

    fn require_some_result(&self, is_extremes_only: bool) -> Result<()> {
        let tally = self.findings.tally();
        let wants_comparison = self.setup.reference.is_some();
        // A validator is asked about an extreme input only once that has failed.
        let is_all_dropped = tally.dropped > 0
            && !tally
                .tried
                .keys()
                .any(|kind| matches!(kind, InputKind::Small | InputKind::Growing));
        let has_run = tally.total() > 0 && !is_all_dropped;
        if has_run && (tally.compared > 0 || !wants_comparison) || is_extremes_only {
            return Ok(());
        }
        ensure!(
            tally.reference_too_slow == 0,
            "nothing could be compared: the reference is too slow even for the smallest inputs"
        );
        match &tally.reason_dropped {
            Some(reason) => bail!(
                "nothing could be compared: all {} inputs were dropped; on the first, {reason}",
                tally.dropped
            ),
            None => bail!("nothing could be run in the time"),
        }
    }

    /// Counts a trial, and returns its failure.
    pub(super) fn count(&self, kind: InputKind, trial: InputResult) -> Option<Failure> {
        let mut tally = self.findings.tally();
        if let InputStatus::Dropped(reason) = trial.status {
            tally.dropped += 1;
            tally.dropped_failures += usize::from(trial.has_failed);
            tally.reason_dropped.get_or_insert(reason);
            return None;
        }
        *tally.tried.entry(kind).or_default() += 1;
        tally.quickest =
            Some(tally.quickest.map_or(trial.solver_time, |time| time.min(trial.solver_time)));
        tally.compared += usize::from(trial.was_compared);
        tally.reference_too_slow += usize::from(trial.was_reference_too_slow);
        let kinds = tally.tried.iter().map(|(kind, count)| format!("{count} {kind}"));
        self.progress.set_detail(&{ kinds }.join(", "));
        trial.failure()
    }
}

impl FormatSearch<'_> {
    fn take(&self, runner: &Runner, step: &PlannedInput) -> Result<()> {
        let (Searcher { setup, findings, .. }, started) = (self.search, Instant::now());
        let hash =
            |input: &Input| BuildHasherDefault::<DefaultHasher>::new().hash_one(input.text());
        let input = self.generate(step)?.map(|input| (hash(&input), input));
        let Some((_, input)) = input.filter(|(hash, _)| lock(&self.lanes).admits(step.lane, *hash))
        else {
            lock(&self.lanes).record(step, started.elapsed(), None);
            return Ok(());
        };
        let (kind, &PlannedInput { compares, reference_time, .. }) = (step.lane.kind(), step);
        let options = RunOptions {
            compares,
            has_checks: kind == InputKind::Checked,
            reference_time,
            limits: None,
        };
        let mut trial = setup.try_input(runner, input.text(), options);
        // A program that ran out of time with CPU time to spare may have met a busy machine.
        let has_waited = |trial: &InputResult| {
            matches!(&trial.status, InputStatus::Failed(it) if it.verdict == Verdict::TimeLimit)
                && trial.solver_time < setup.rules.limits.cpu
        };
        if trial.as_ref().is_ok_and(has_waited) && !findings.has_failure() {
            trial = setup.try_input(runner, input.text(), options);
        }
        if self.is_stopping.load(Ordering::SeqCst) || interrupt::is_requested() {
            return Ok(());
        }
        let trial = trial?;
        lock(&self.lanes).record(step, started.elapsed(), Some((&trial, input.text().len())));
        if kind == InputKind::Extreme {
            let slowest = &mut findings.tally().slowest;
            *slowest = slowest.take().max(Some((trial.solver_time, input.shape().to_owned())));
        }
        if let Some(failure) = self.search.count(kind, trial) {
            let failure = Failure {
                seed: self.search.stress.first_seed,
                shape: input.shape().to_owned(),
                rests_on_guess: self.format.is_guessed(),
                plan: step.scale.map(|_| step.plan.clone()),
                ..failure
            };
            findings.offer((failure.needs_checks, step.lane as usize, step.number as u64), failure);
        }
        Ok(())
    }

    /// It is an error only if the format has given nothing at all.
    fn generate(&self, step: &PlannedInput) -> Result<Option<Input>> {
        let is_first = step.number == 0 && step.lane == Lane::Small;
        let time_limit = match step.lane {
            _ if is_first => FIRST_INPUT_TIME,
            Lane::Small | Lane::CheckedSmall => SMALL_INPUT_TIME,
            _ => LARGE_INPUT_TIME,
        };
        let input = match self.format.follow(&step.plan, time_limit) {
            Err(mistake) if is_first && self.search.findings.tally().total() == 0 => bail!(mistake),
            input => input.ok(),
        };
        if let Some(input) = input.as_ref().filter(|input| input.is_scaled_down()) {
            self.scale_warning.call_once(|| {
                let (file, shape) = (self.format.file(), input.shape());
                events::warn(format!("the largest inputs of {file} are too large to generate; going as far as {shape}"));
            });
        }
        Ok(input)
    }
}
