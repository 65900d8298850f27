//! What becomes of an input on which the program is too slow.

use std::time::Duration;

use anyhow::Result;
use judge::format::{Format, Input};
use judge::run::{Limits, Runner};

use super::shrink::SameFailure;
use super::trial::RunOptions;
use super::{Failure, Growth, Searcher};

/// While a hang is being shrunk, a run counts as hanging after this long, plus its start-up.
const HASTY_TIME: Duration = Duration::from_millis(60);

impl Searcher<'_> {
    /// A slow input stays at full size. Only a hang is shrunk.
    pub(super) fn reduce_slow(
        &self,
        runner: &Runner,
        format: &Format,
        mut input: Input,
        failure: &Failure,
        same: SameFailure,
    ) -> Result<()> {
        self.progress.set_doing("measuring how time grows");
        let limits = self.setup.rules.limits;
        let mut growth = self.growth(runner, format, &input)?;
        let is_explained = |growth: &Growth| growth.estimate > limits.cpu.as_secs_f64() / 4.0;
        if !growth.as_ref().is_some_and(is_explained)
            && self.shrink_hang(runner, format, &input, same)
        {
            return Ok(());
        }
        // It may have been met on the way up to the limits.
        let full = failure
            .plan
            .as_ref()
            .map(|plan| format.follow(&plan.filled_to(u64::MAX), Duration::from_secs(1)));
        if let Some(Ok(full)) = full
            && full.text().len() > input.text().len()
            && let Some(failure) = self.fails_alike(runner, &full, same)
        {
            self.findings.replace(Failure { shape: full.shape().to_owned(), ..failure });
            growth = self.growth(runner, format, &full)?;
            input = full;
        }
        let growth = growth.filter(is_explained);
        let is_near_limit =
            growth.as_ref().is_none_or(|it| it.estimate < 1.5 * limits.cpu.as_secs_f64());
        self.findings.amend(|failure| failure.growth = growth);
        if is_near_limit { self.confirm(runner, &input, same.options) } else { Ok(()) }
    }

    /// Whether a smaller input was found that breaks the real limit too.
    fn shrink_hang(
        &self,
        runner: &Runner,
        format: &Format,
        input: &Input,
        same: SameFailure,
    ) -> bool {
        self.progress.set_doing("shrinking");
        let limits = self.setup.rules.limits;
        let start_up = self
            .findings
            .tally()
            .quickest
            .filter(|&time| time < limits.cpu / 2)
            .unwrap_or(HASTY_TIME);
        let cpu = (HASTY_TIME + 2 * start_up).min(limits.cpu);
        let hasty = Limits { cpu, wall: 3 * cpu, ..limits };
        let hasty =
            SameFailure { options: RunOptions { limits: Some(hasty), ..same.options }, ..same };
        let smallest = self.descend(runner, format, input.clone(), hasty, &|_, _| {});
        let sizes = [input, &smallest].map(|input| format.weight(input).0);
        let failure =
            (smallest.text() != input.text()).then(|| self.fails_alike(runner, &smallest, same));
        failure
            .flatten()
            .map(|failure| self.findings.replace(Failure { shrunk: Some(sizes), ..failure }))
            .is_some()
    }
}
