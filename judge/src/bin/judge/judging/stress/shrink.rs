//! From the first failure to the one that is saved.

use std::collections::HashSet;
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use judge::Verdict;
use judge::descent::Descent;
use judge::format::{Format, Input, Plan, Shrinking};
use judge::run::{Limits, Runner};
use judge::text::count;

use super::trial::{InputStatus, RunOptions};
use super::{Failure, InputKind, Searcher};
use crate::events;
use crate::host::interrupt;

/// For a reference whose pace is not known.
const ANSWER_TIME: Duration = Duration::from_secs(10);
/// How long, and on how many inputs, to look for a smaller failure that no step leads to.
const RESTART_TIME: Duration = Duration::from_millis(1200);
const RESTART_RUNS: usize = 250;
const RESTART_PLANS: u64 = 5000;
/// Large values can go on falling by a little for ever. That ends once both of these have passed.
const IDLE_RUNS: usize = 800;
const IDLE_TIME: Duration = Duration::from_secs(2);
const LARGE_INPUT: usize = 1000;
/// A failure is repeated so often to see if it is steady; and if not, so often to see how much.
const REPEATS: [usize; 2] = [5, 20];
const REPEAT_TIME: Duration = Duration::from_millis(400);

/// What a smaller input must do to count as the same failure.
#[derive(Clone, Copy)]
pub(super) struct SameFailure {
    pub verdict: Verdict,
    pub options: RunOptions,
    pub deadline: Instant,
}

impl Searcher<'_> {
    /// Judges the input of `judge shrink`, with checks too if it passes without.
    pub(super) fn try_given(&self, runner: &Runner, input: &Input) -> Result<()> {
        for has_checks in [false, true] {
            if has_checks && self.setup.suite.with_checks().is_none() {
                break;
            }
            let options = RunOptions {
                compares: !has_checks,
                has_checks,
                reference_time: ANSWER_TIME,
                limits: None,
            };
            let trial = self.setup.try_input(runner, input.text(), options)?;
            interrupt::check()?;
            if let InputStatus::Dropped(reason) = &trial.status {
                bail!("the input is not valid: {reason}");
            }
            if let Some(failure) = self.count(InputKind::Small, trial) {
                self.findings.offer(Default::default(), failure);
                break;
            }
        }
        Ok(())
    }

    /// Makes the failure that has been found, if any, as small as it should be.
    ///
    /// With `may_restart` it need not stay a part of the first input.
    pub(super) fn reduce(&self, runner: &Runner, format: &Format, may_restart: bool) -> Result<()> {
        let Some(failure) = self.findings.failure() else { return Ok(()) };
        let input = match format.read(failure.case.input.clone()) {
            Ok(input) => input,
            Err(invalid) => {
                events::warn(format!(
                    "the input is not shrunk, since it breaks {}: {invalid}",
                    format.file()
                ));
                return Ok(());
            }
        };
        let limits = self.setup.rules.limits;
        let is_small = format.weight(&input).0 < LARGE_INPUT;
        let known_time = self.small_answer_time.get().copied();
        let options = RunOptions {
            compares: failure.verdict == Verdict::WrongAnswer,
            has_checks: failure.needs_checks,
            reference_time: match (known_time, failure.verdict) {
                (Some(time), _) if is_small => 2 * time,
                (_, Verdict::WrongAnswer) => ANSWER_TIME,
                (time, _) => time.unwrap_or(Duration::from_secs(1)),
            },
            limits: None,
        };
        let mut same = SameFailure {
            verdict: failure.verdict,
            options,
            deadline: Instant::now() + self.stress.shrink_time,
        };
        if failure.verdict == Verdict::TimeLimit {
            return self.reduce_slow(runner, format, input, &failure, same);
        } else if failure.verdict == Verdict::MemoryLimit {
            // At the edge of the limit, the case would pass on another day.
            same.options.limits = Some(Limits { memory_kib: limits.memory_kib * 3 / 2, ..limits });
        }

        self.progress.set_doing("shrinking");
        let before = format.weight(&input).0;
        let keep = |failure, size| {
            self.findings.replace(Failure { shrunk: Some([before, size]), ..failure })
        };
        // A large input may be slow to shrink, and must leave time to look for a small one.
        let halfway = SameFailure { deadline: same.deadline - self.stress.shrink_time / 2, ..same };
        let first = if may_restart && !is_small { halfway } else { same };
        let mut smallest = self.descend(runner, format, input, first, &keep);
        let mut is_unfinished = is_over(first.deadline);
        let mut seeds = 0..if may_restart { RESTART_PLANS } else { 0 };
        while let Some((input, failure)) = self.restart(runner, format, &smallest, same, &mut seeds)
        {
            keep(failure, format.weight(&input).0);
            smallest = self.descend(runner, format, input, same, &keep);
            is_unfinished = false;
        }
        if is_unfinished {
            smallest = self.descend(runner, format, smallest, same, &keep);
        }
        self.confirm(runner, &smallest, RunOptions { limits: None, ..options })
    }

    pub(super) fn descend(
        &self,
        runner: &Runner,
        format: &Format,
        input: Input,
        same: SameFailure,
        keep: &dyn Fn(Failure, usize),
    ) -> Input {
        self.progress.set_detail(&count(format.weight(&input).0, "value"));
        let mut descent = Descent::new(Shrinking::new(format, input));
        // Since it last lost a value.
        let (mut runs, mut since) = (0, Instant::now());
        while !is_over(same.deadline)
            && (runs < IDLE_RUNS || since.elapsed() < IDLE_TIME)
            && let Some(candidate) = descent.next()
        {
            runs += 1;
            if let Some(failure) = self.fails_alike(runner, &candidate, same) {
                let size = format.weight(&candidate).0;
                if size < format.weight(descent.smallest().input()).0 {
                    (runs, since) = (0, Instant::now());
                }
                self.progress.set_detail(&count(size, "value"));
                keep(failure, size);
                descent.accept(candidate);
            }
        }
        descent.smallest().input().clone()
    }

    /// A fresh failure with fewer values: the way out of a local minimum.
    fn restart(
        &self,
        runner: &Runner,
        format: &Format,
        smallest: &Input,
        same: SameFailure,
        seeds: &mut Range<u64>,
    ) -> Option<(Input, Failure)> {
        let (size, deadline) =
            (format.weight(smallest).0, same.deadline.min(Instant::now() + RESTART_TIME));
        let (is_large, mut seen) = (size >= LARGE_INPUT, HashSet::new());
        let plans = seeds.take_while(|_| !is_over(deadline)).map(|number| {
            let magnitude = [3, 10, 2, u64::MAX, 5, 100, 10][number as usize % 7];
            let most = 1 + number / 7 % if is_large { 40 } else { (size as u64).clamp(1, 10) };
            Plan::random(self.stress.first_seed.wrapping_add(number), most, magnitude)
        });
        let inputs = plans.filter_map(|plan| format.follow(&plan, Duration::from_millis(10)).ok());
        // Far smaller inputs have been tried in plenty on the way here.
        let least = if is_large { 0 } else { size / 3 };
        let smaller = inputs.filter(|input| (least..size).contains(&format.weight(input).0));
        let mut fresh =
            smaller.filter(|input| seen.insert(input.text().to_vec())).take(RESTART_RUNS);
        fresh.find_map(|input| {
            self.fails_alike(runner, &input, same).map(|failure| (input, failure))
        })
    }

    /// A checker that breaks on a smaller input only rules that input out.
    pub(super) fn fails_alike(
        &self,
        runner: &Runner,
        input: &Input,
        same: SameFailure,
    ) -> Option<Failure> {
        let failure = self.setup.try_input(runner, input.text(), same.options).ok()?.failure()?;
        (failure.verdict == same.verdict && !interrupt::is_requested()).then_some(failure)
    }

    /// Judges the smallest input as `test` will, and again to see that it fails every time.
    pub(super) fn confirm(
        &self,
        runner: &Runner,
        input: &Input,
        mut options: RunOptions,
    ) -> Result<()> {
        let try_again = |options| {
            let failure = self.setup.try_input(runner, input.text(), options)?.failure();
            interrupt::check().map(|()| failure)
        };
        let plain = RunOptions { compares: true, has_checks: false, ..options };
        if options.has_checks
            && let Some(mut failure) =
                try_again(plain)?.filter(|it| it.verdict == Verdict::WrongAnswer)
        {
            self.findings.amend(|old| {
                failure.message += &format!("\nwith checks on: {}", old.message);
                failure.shrunk = old.shrunk;
            });
            // Undefined behaviour may give the right answer next time, so the checks stay on.
            self.findings.replace(Failure { needs_checks: true, ..failure });
            options = RunOptions { compares: false, ..options };
        }
        let (started, mut failed, mut runs) = (Instant::now(), 1, 1);
        while runs < REPEATS[usize::from(failed < runs)]
            && (runs == 1 || started.elapsed() < REPEAT_TIME)
        {
            runs += 1;
            if let Some(again) = try_again(options)? {
                failed += 1;
                // Shrinking had its own memory limit.
                self.findings.amend(|it| {
                    if it.verdict == Verdict::MemoryLimit {
                        it.message = again.message;
                    }
                });
            }
        }
        self.findings
            .amend(|failure| failure.flakiness = (failed < runs).then_some([failed, runs]));
        Ok(())
    }
}

fn is_over(deadline: Instant) -> bool {
    Instant::now() >= deadline || interrupt::is_requested()
}
