//! The loop: trial after trial from one source, until one fails or the time is up.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use judge_core::Verdict;
use judge_host::events::Task;
use judge_host::interrupt;
use judge_host::threads::on_threads_until;
use judge_run::Runner;

use crate::setup::{Outcome, Status};
use crate::source::{Candidate, Offer, Source, Turn};
use crate::tracing::Tracing;
use crate::{Background, CheckedBuild, Failure, Setup, Tally, lock};

/// After so many trials the servers are started. Many searches are over before that.
const COLD_TRIALS: usize = 2;
/// After so many, or this share of the time, so are the builds that take seconds.
const OPENING_TRIALS: usize = 150;
const OPENING_SHARE: f64 = 0.1;
/// A program that is set to get fewer trials needs its time for them, until this share has gone.
const TRIALS_FOR_EARLY_TRACING: f64 = 1000.0;
const SHARE_BEFORE_TRACING: f64 = 0.8;
const FEWEST_TRIALS_FOR_TRACING: usize = 40;
/// How long a run may go on after the time is up.
const GRACE: Duration = Duration::from_millis(1000);

/// Of failures that threads find at the same time, the lowest is kept.
type Rank = (bool, usize, u64);

pub(super) struct Exploration<'a> {
    setup: &'a Setup<'a>,
    source: &'a dyn Source,
    time: Duration,
    progress: &'a dyn Task,
    tally: Mutex<&'a mut Tally>,
    failure: Mutex<Option<(Rank, Failure)>>,
    started: Instant,
    /// Those that have ended. The first is run to its end however short the time.
    trials: AtomicUsize,
    /// Set just before the runs under way are stopped, which is no failure of theirs.
    is_stopping: AtomicBool,
}

impl<'a> Exploration<'a> {
    pub fn new(
        setup: &'a Setup,
        source: &'a dyn Source,
        time: Duration,
        progress: &'a dyn Task,
        tally: &'a mut Tally,
    ) -> Self {
        Self {
            setup,
            source,
            time,
            progress,
            tally: tally.into(),
            failure: None.into(),
            started: Instant::now(),
            trials: 0.into(),
            is_stopping: false.into(),
        }
    }

    pub fn on_threads(self, jobs: usize) -> Result<Option<Failure>> {
        let must_stop = || {
            let is_settled = self.has_failed() && !self.source.is_repeatable();
            let must_stop = is_settled || self.is_overdue();
            self.is_stopping.fetch_or(must_stop, Ordering::SeqCst) || must_stop
        };
        let step = |runner: &Runner, _: &_| Ok(self.step(runner)?.then_some(()));
        match on_threads_until(jobs, must_stop, step) {
            Err(error) if !self.has_failed() && !interrupt::is_requested() => Err(error),
            _ => Ok(self.into_failure()),
        }
    }

    pub fn on_this_thread(self, runner: &Runner) -> Result<Option<Failure>> {
        while self.step(runner)? {}
        Ok(self.into_failure())
    }

    /// Makes one trial. Returns whether to go on.
    fn step(&self, runner: &Runner) -> Result<bool> {
        self.setup.executor.suspicions.lift();
        if self.has_failed() || self.is_stopped() || self.is_past(Duration::ZERO) {
            return Ok(false);
        }
        self.start_builds();
        let attempt = self.draw_and_attempt(runner);
        if self.is_stopped() || attempt.is_err() {
            self.setup.executor.suspicions.lift();
        }
        if self.is_stopped() {
            return Ok(false);
        }
        let (candidate, outcome, cost) = match attempt? {
            Step::Tried { candidate, outcome, cost } => (candidate, outcome, cost),
            Step::Skipped => return Ok(true),
            Step::Exhausted => return Ok(false),
        };
        self.source.note(&candidate, Some(&outcome), cost);
        self.trials.fetch_add(1, Ordering::SeqCst);
        let mut tally = lock(&self.tally);
        tally.add(&candidate, &outcome);
        self.progress.set_detail(&tally.kinds());
        if let Status::Failed(failure) = outcome.status {
            let rank = (failure.needs_checks, candidate.kind as usize, candidate.number);
            let mut kept = lock(&self.failure);
            if kept.as_ref().is_none_or(|(other, _)| rank < *other) {
                *kept = Some((rank, *failure));
            }
        }
        Ok(true)
    }

    /// Where a seed alone decides the search, what is ready when must not. So there, it waits.
    fn start_builds(&self) {
        let trials = self.trials.load(Ordering::SeqCst);
        if trials >= COLD_TRIALS {
            self.setup.servers().for_each(Background::start);
            for server in self.setup.servers().filter(|_| self.source.is_repeatable()) {
                server.wait();
            }
        }
        let share = self.started.elapsed().div_duration_f64(self.time);
        if trials >= OPENING_TRIALS || share > OPENING_SHARE {
            self.checked().inspect(|checked| checked.start());
        }
        // The checks find more, so their compiler gets the processor first.
        let is_compiling = self.checked().is_some_and(Background::is_under_way);
        let is_late = share > SHARE_BEFORE_TRACING && trials >= FEWEST_TRIALS_FOR_TRACING;
        let is_quick =
            trials >= OPENING_TRIALS && trials as f64 >= share * TRIALS_FOR_EARLY_TRACING;
        if !is_compiling && (is_quick || is_late) {
            self.setup.tracing.iter().for_each(Tracing::start_builds);
        }
    }

    fn draw_and_attempt(&self, runner: &Runner) -> Result<Step> {
        let started = Instant::now();
        let is_built = self.checked().and_then(Background::get).is_some();
        let is_pending = !is_built && self.checked().is_some_and(|it| it.error().is_none());
        let may_check = is_built || is_pending && self.source.is_repeatable();
        let turn = Turn { runner, elapsed: self.started.elapsed(), may_check };
        let candidate = match self.source.next(&turn)? {
            Offer::Candidate(candidate) => candidate,
            Offer::Nothing => return Ok(Step::Skipped),
            // There may be more to try with checks.
            Offer::Exhausted if !may_check && self.wait_for_checks() => return Ok(Step::Skipped),
            Offer::Exhausted => return Ok(Step::Exhausted),
        };
        let draw_time = started.elapsed();
        if candidate.options.has_checks && !self.wait_for_checks() {
            self.source.note(&candidate, None, draw_time);
            return Ok(Step::Skipped);
        }

        let started = Instant::now();
        let mut outcome = self.setup.attempt_quickly(runner, &candidate.trial, candidate.options);
        if outcome.as_ref().is_ok_and(|it| self.has_waited(it)) && !self.is_stopped() {
            outcome = self.setup.attempt(runner, &candidate.trial, candidate.options);
        }
        if self.is_stopped() {
            lock(&self.tally).add_unfinished(&candidate, started.elapsed());
        }
        let mut outcome = outcome?;
        self.setup.trace(runner, &candidate, &mut outcome, started.elapsed())?;
        Ok(Step::Tried { candidate, outcome, cost: draw_time + started.elapsed() })
    }

    /// A program that ran out of time with CPU time to spare may have met a busy machine.
    fn has_waited(&self, outcome: &Outcome) -> bool {
        matches!(&outcome.status, Status::Failed(failure) if failure.verdict == Verdict::TimeLimit)
            && outcome.solver_time < self.setup.executor.rules.limits.cpu
    }

    fn checked(&self) -> Option<&Background<CheckedBuild>> {
        self.setup.executor.checked.as_ref()
    }

    /// Returns whether there is a build with checks before the time is up.
    fn wait_for_checks(&self) -> bool {
        let time_left = self.time.saturating_sub(self.started.elapsed());
        self.checked().and_then(|checked| checked.wait_for(time_left)).is_some()
    }

    /// A run that is likely to end in a failure is waited for, so that none is lost.
    fn is_overdue(&self) -> bool {
        self.is_past(GRACE) && !self.setup.executor.suspicions.is_any_due()
    }

    /// Whether the time has been up for longer than `grace`.
    fn is_past(&self, grace: Duration) -> bool {
        self.started.elapsed() > self.time.saturating_add(grace)
            && self.trials.load(Ordering::SeqCst) > 0
    }

    fn is_stopped(&self) -> bool {
        self.is_stopping.load(Ordering::SeqCst) || interrupt::is_requested()
    }

    fn has_failed(&self) -> bool {
        lock(&self.failure).is_some()
    }

    fn into_failure(self) -> Option<Failure> {
        self.source.report_to(&mut lock(&self.tally));
        lock(&self.tally).lacks_checks = self.checked().is_some_and(Background::is_under_way);
        let ((.., number), failure) = lock(&self.failure).take()?;
        self.source.resume_after(number);
        Some(failure)
    }
}

enum Step {
    Tried { candidate: Box<Candidate>, outcome: Outcome, cost: Duration },
    Skipped,
    Exhausted,
}
