//! The traced build of one program, and its runs.

use std::fs::File;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;
use judge_build::Traced;
use judge_run::{Ending, Limits, Runner, TracedRun};

use super::Feedback;
use super::coverage::Coverage;
use crate::setup::stage;
use crate::{Background, Clues, lock};

/// What a run has counted by then is kept.
pub(super) const RUN_TIME: Duration = Duration::from_millis(250);

pub(super) struct Tracer {
    pub build: Background<Traced>,
    pub coverage: Mutex<Coverage>,
    /// Those that got to their end, and those of small inputs that did not.
    pub runs: AtomicUsize,
    pub cut_short: AtomicUsize,
    /// Whether it has crashed where the plain build did not, or has lost its servers.
    is_broken: AtomicBool,
}

impl Tracer {
    pub fn new(build: Background<Traced>) -> Self {
        Self {
            build,
            coverage: Mutex::default(),
            runs: 0.into(),
            cut_short: 0.into(),
            is_broken: false.into(),
        }
    }

    pub fn ready(&self) -> Option<&Traced> {
        self.build.get().filter(|_| !self.is_broken.load(Ordering::Relaxed))
    }

    pub fn run(
        &self,
        runner: &Runner,
        input: &[u8],
        feedback: &mut Feedback,
    ) -> Result<Option<TracedRun>> {
        let Some(build) = self.ready() else { return Ok(None) };
        let stdin = File::open(stage(runner, input)?.input)?;
        let limits = Limits::new(RUN_TIME, Limits::HELPER.memory_kib);
        let run = runner.trace(&build.program, limits, stdin)?;
        // On a large input it may just have run out of stack, or printed too much.
        let is_small = input.len() <= Clues::LONGEST_INPUT;
        if is_small && run.as_ref().is_none_or(has_crashed) && !runner.was_stopped() {
            self.is_broken.store(true, Ordering::Relaxed);
        }
        if let Some(TracedRun { usage, trace }) = &run {
            let has_ended = usage.ending == Ending::Exited(0);
            self.runs.fetch_add(has_ended.into(), Ordering::Relaxed);
            self.cut_short.fetch_add((is_small && !has_ended).into(), Ordering::Relaxed);
            let mut coverage = lock(&self.coverage);
            feedback.has_new_code |= coverage.add(build, trace);
            if is_small {
                feedback.leads.extend(coverage.leads(build, trace, input));
            }
        }
        Ok(run)
    }
}

pub(super) fn has_crashed(run: &TracedRun) -> bool {
    matches!(run.usage.ending, Ending::Exited(1..) | Ending::Signalled(_))
}
