//! Which trials are made warm, and what is believed of them.
//!
//! Starting the programs is nearly all that a small input costs, and a warm run saves that. It can
//! only pass an input: what fails or takes half of the time limit is tried again cold, and that counts.

use std::mem::discriminant;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use judge_run::{Limits, Program, Runner};

use crate::executor::{RunOptions, Start, Warmth};
use crate::setup::{Outcome, Status};
use crate::trial::Trial;
use crate::{Background, Setup};

/// So many samples are tried both ways.
const DOUBLE_SAMPLES: usize = 3;
/// No further one begins after this.
const DOUBLE_SAMPLES_TIME: Duration = Duration::from_millis(300);
/// So are the first trial that passes and the first that is dropped, and then each whose number is a
/// power of this. A cold trial in Java costs as much as dozens of warm ones.
const DOUBLE_TRIAL_BASE: usize = 16;
/// A trial whose programs take longer is not worth making twice, and is not counted.
const DOUBLE_TRIAL_TIME: Duration = Duration::from_millis(500);
/// In bytes.
const LARGEST_SMALL_INPUT: usize = 1 << 18;
const SAMPLE_ANSWER_TIME: Duration = Duration::from_millis(500);
/// A reference that has answered warm must not lose a failure by being a little slower cold.
const COLD_ANSWER_FACTOR: u32 = 3;

#[derive(Default)]
pub(super) struct Warming {
    /// Whether a thread has taken on the samples, and whether it is through with them.
    has_begun: AtomicBool,
    is_proven: AtomicBool,
    has_differed: AtomicBool,
    has_quick_trial: AtomicBool,
    passes: AtomicUsize,
    drops: AtomicUsize,
}

pub(super) fn server_for(program: &Program) -> Background<Program> {
    let program = program.clone();
    Background::new(move || judge_build::warmed(&program))
}

impl Setup<'_> {
    /// Those of the program and the reference.
    pub(super) fn servers(&self) -> impl Iterator<Item = &Background<Program>> {
        let both = [&self.executor.warm].into_iter().chain(&self.oracles.warm_reference);
        both.filter(|_| !self.is_interactive())
    }

    /// Like [`attempt`](Self::attempt), but warm where that is safe.
    pub(super) fn attempt_quickly(
        &self,
        runner: &Runner,
        trial: &Trial,
        options: RunOptions,
    ) -> Result<Outcome> {
        let is_allowed = trial.input().is_some_and(|input| match options.warmth {
            Warmth::Never => false,
            Warmth::IfSmall => input.len() <= LARGEST_SMALL_INPUT,
            Warmth::AtAnySize => true,
        });
        let is_plain = !options.has_checks && !options.compares_builds && options.limits.is_none();
        if !is_allowed || !is_plain || !self.is_warm(runner) {
            let cold = self.attempt(runner, trial, options)?;
            self.warming.has_quick_trial.fetch_or(is_worth_doubling(&cold), Ordering::Relaxed);
            return Ok(cold);
        }
        let Limits { cpu, memory_kib, .. } = self.executor.rules.limits;
        let limits = Some(Limits::new(cpu / 2, memory_kib));
        match self.attempt(runner, trial, RunOptions { start: Start::Warm, limits, ..options }) {
            Ok(warm) if self.believes(&warm) => Ok(warm),
            warm => self.repeat_cold(runner, trial, options, warm.ok()),
        }
    }

    /// Why a program was not run warm.
    pub(super) fn remarks_on_warmth(&self) -> Vec<String> {
        let errors = ["program", "reference"].into_iter().zip(self.servers());
        let unserved = errors
            .filter_map(|(role, it)| Some(format!("the {role} was run cold: {:#}", it.error()?)));
        let differed = self.warming.has_differed.load(Ordering::Relaxed);
        let words = "a warm run differed from a cold one, so the search went on cold";
        unserved.chain(differed.then(|| words.to_owned())).collect()
    }

    /// One thread tries the samples, while the others go on cold.
    fn is_warm(&self, runner: &Runner) -> bool {
        let Warming { has_begun, is_proven, has_differed, .. } = &self.warming;
        if self.servers().any(Background::is_under_way)
            || self.servers().all(|server| server.get().is_none())
        {
            return false;
        }
        if !has_begun.swap(true, Ordering::Relaxed) {
            let reference_time = SAMPLE_ANSWER_TIME;
            let options = RunOptions { compares: true, reference_time, ..RunOptions::default() };
            let started = Instant::now();
            let is_affordable = self.warming.has_quick_trial.load(Ordering::Relaxed);
            let samples = self.clues.cases.iter().take(DOUBLE_SAMPLES).filter(|_| is_affordable);
            for case in samples.take_while(|_| started.elapsed() < DOUBLE_SAMPLES_TIME) {
                let sample = &Trial::Text { input: case.input.text().to_vec(), flaw: None };
                let warm =
                    self.attempt(runner, sample, RunOptions { start: Start::Warm, ..options });
                let is_slow = warm.as_ref().is_ok_and(|it| it.was_reference_too_slow);
                // What fails here is for `test` to report.
                if is_slow || self.repeat_cold(runner, sample, options, warm.ok()).is_err() {
                    break;
                }
                self.warming.passes.fetch_add(1, Ordering::Relaxed);
            }
            is_proven.store(true, Ordering::SeqCst);
        }
        is_proven.load(Ordering::SeqCst) && !has_differed.load(Ordering::SeqCst)
    }

    fn believes(&self, warm: &Outcome) -> bool {
        let alike = match warm.status {
            _ if warm.was_cut_short => return true,
            _ if warm.has_failed => return false,
            Status::Failed(_) => return false,
            _ if warm.was_reference_too_slow => return true,
            _ if !is_worth_doubling(warm) => return true,
            Status::Passed => &self.warming.passes,
            Status::Dropped(_) => &self.warming.drops,
        };
        let number = alike.fetch_add(1, Ordering::Relaxed) + 1;
        DOUBLE_TRIAL_BASE.pow(number.ilog(DOUBLE_TRIAL_BASE)) != number
    }

    fn repeat_cold(
        &self,
        runner: &Runner,
        trial: &Trial,
        options: RunOptions,
        warm: Option<Outcome>,
    ) -> Result<Outcome> {
        let reference_time = options.reference_time * COLD_ANSWER_FACTOR;
        let cold = self.attempt(runner, trial, RunOptions { reference_time, ..options })?;
        // A run that the judge has stopped shows nothing, and a warm one is stopped sooner.
        let is_slow = |it: &Outcome| it.solver_time >= self.executor.rules.limits.cpu / 3;
        let is_excused = runner.was_stopped() || is_slow(&cold) || cold.was_cut_short;
        if !is_excused && !warm.is_some_and(|warm| agree(&warm, &cold)) {
            self.warming.has_differed.store(true, Ordering::SeqCst);
        }
        Ok(cold)
    }
}

fn is_worth_doubling(outcome: &Outcome) -> bool {
    outcome.solver_time + outcome.reference_time <= DOUBLE_TRIAL_TIME
}

fn agree(warm: &Outcome, cold: &Outcome) -> bool {
    let gist = |it: &Outcome| {
        // A failure is repeated cold in any case.
        let printed = (!it.has_failed).then_some(it.printed);
        (discriminant(&it.status), it.answer, printed)
    };
    // Near its limit, a reference may make it one time and not the other.
    warm.was_reference_too_slow || cold.was_reference_too_slow || gist(warm) == gist(cold)
}
