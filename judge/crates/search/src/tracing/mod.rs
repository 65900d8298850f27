//! Running inputs once more, in builds that count the code that they run.
//!
//! A traced run is an extra one, on an input that has passed, so it can neither hide a failure nor
//! slow a run that is timed. It tells the source which inputs are worth keeping, the user which lines
//! were not reached, and the [oracle](disagreement) where two builds may differ.

mod coverage;
mod disagreement;
mod tracer;

use std::collections::{HashMap, VecDeque};
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use judge_build::Traced;
use judge_host::{files, interrupt};
use judge_run::{Ending, Runner};
use tracer::{RUN_TIME, Tracer, has_crashed};

use crate::setup::{Outcome, Status};
use crate::source::Candidate;
use crate::tally::{Fingerprint, InputKind};
use crate::trial::Trial;
use crate::{Background, Clues, Failure, Reference, Setup, lock};

/// Tracing the inputs of a kind may take this share of the time that they took otherwise.
const SHARE: f64 = 0.15;
/// A traced run may take so many times as long. A large input that it would not finish is left out.
const SLOWDOWN: u32 = 16;
/// After so many traces in a row that show nothing new, the share is half of that.
pub(super) const TRACES_TO_HALVE: f64 = 60.0;
/// Small inputs that there was no time to trace are kept, for the end of the search.
const LONGEST_BACKLOG: usize = 5000;
const BACKLOG_TIME: Duration = Duration::from_millis(500);
/// With fewer traces than this, and others missing, a line that was not reached says nothing.
const INPUTS_THAT_TELL: usize = 50;

pub(super) struct Tracing {
    program: Tracer,
    reference: Option<Tracer>,
    /// The seconds that each kind has left to spend.
    credits: Mutex<HashMap<InputKind, f64>>,
    backlog: Mutex<VecDeque<Untraced>>,
    /// How many traces in a row have shown nothing new.
    stale: AtomicUsize,
    /// Set for good once the program has printed two things for one input.
    is_unsteady: AtomicBool,
    started: SystemTime,
}

struct Untraced {
    trial: Trial,
    /// Of what the plain build printed.
    printed: Fingerprint,
}

/// What tracing an input has shown.
#[derive(Default)]
pub(super) struct Feedback {
    pub has_new_code: bool,
    /// Inputs like it that may get past a comparison. They need not be valid.
    pub leads: Vec<Vec<u8>>,
    /// How many probes the program passed; 0 if it was not traced.
    pub work: u64,
}

/// The program's lines that no traced input ran.
pub struct Unreached {
    pub file: PathBuf,
    /// The first and the last line of each stretch.
    pub stretches: Vec<(usize, usize)>,
    pub traced_inputs: usize,
}

impl Setup<'_> {
    /// With a traced build of the program. That of the reference is made from its command.
    pub fn with_tracing(self, build: Background<Traced>) -> Self {
        let reference = self.reference().and_then(Reference::program).cloned();
        let tracing = Tracing {
            program: Tracer::new(build),
            reference: reference
                .map(|it| Tracer::new(Background::new(move || Traced::of(&it, None)))),
            credits: Mutex::default(),
            backlog: Mutex::default(),
            stale: 0.into(),
            is_unsteady: false.into(),
            started: SystemTime::now(),
        };
        Self { tracing: (!self.is_interactive()).then_some(tracing), ..self }
    }

    /// Adds to the outcome of a trial that took `cost`, if there is time to trace it.
    pub(super) fn trace(
        &self,
        runner: &Runner,
        candidate: &Candidate,
        outcome: &mut Outcome,
        cost: Duration,
    ) -> Result<()> {
        let has_ended = !candidate.options.has_checks && !outcome.was_cut_short;
        let has_passed = has_ended && matches!(outcome.status, Status::Passed);
        let tracing = self.tracing.as_ref().filter(|_| has_passed);
        let Some((tracing, input)) = tracing.zip(candidate.trial.input()) else {
            return Ok(());
        };
        let is_small = input.len() <= Clues::LONGEST_INPUT;
        if !is_small && outcome.solver_time > RUN_TIME / SLOWDOWN {
            return Ok(());
        }
        let untraced = Untraced { trial: candidate.trial.clone(), printed: outcome.printed };
        let is_ready = tracing.tracers().any(|tracer| tracer.ready().is_some());
        // As an oracle, the traced build is of use however little new code it reaches.
        let stale = if self.compares_builds() { 0 } else { tracing.stale.load(Ordering::Relaxed) };
        let earned = SHARE / (1.0 + stale as f64 / TRACES_TO_HALVE) * cost.as_secs_f64();
        let price = if is_small { 0.0 } else { cost.min(RUN_TIME).as_secs_f64() };
        if !is_ready || tracing.book(candidate.kind, earned) < price && !candidate.wants_trace {
            let mut backlog = lock(&tracing.backlog);
            let has_room = is_small && backlog.len() < LONGEST_BACKLOG;
            backlog.extend(has_room.then_some(untraced));
            return Ok(());
        }
        let started = Instant::now();
        if let Some(failure) = self.trace_program(runner, &untraced, &mut outcome.feedback)? {
            outcome.status = Status::Failed(failure.into());
        } else if let Some(reference) = &tracing.reference
            && is_small
            && outcome.answer.is_some()
        {
            reference.run(runner, input, &mut outcome.feedback)?;
        }
        let stale = if outcome.feedback.has_new_code { 0 } else { stale + 1 };
        tracing.stale.store(stale, Ordering::Relaxed);
        if !candidate.wants_trace {
            tracing.book(candidate.kind, -started.elapsed().as_secs_f64());
        }
        Ok(())
    }

    /// Traces what there was no time for, so that a line is not named that such an input ran. That
    /// may take any `time_left` of the search.
    pub(super) fn trace_backlog(
        &self,
        runner: &Runner,
        time_left: Duration,
    ) -> Result<Option<Failure>> {
        let Some(tracing) = &self.tracing else { return Ok(None) };
        let started = Instant::now();
        let is_built = tracing.program.build.wait_for(time_left).is_some();
        let is_complete = lock(&tracing.program.coverage).is_complete();
        if !is_built || is_complete && !self.compares_builds() {
            return Ok(None);
        }
        let time = time_left.max(BACKLOG_TIME);
        while started.elapsed() < time && !interrupt::is_requested() {
            let Some(untraced) = lock(&tracing.backlog).pop_front() else { break };
            if let Some(failure) =
                self.trace_program(runner, &untraced, &mut Feedback::default())?
            {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn trace_program(
        &self,
        runner: &Runner,
        Untraced { trial, printed }: &Untraced,
        feedback: &mut Feedback,
    ) -> Result<Option<Failure>> {
        let Some((tracing, input)) = self.tracing.as_ref().zip(trial.input()) else {
            return Ok(None);
        };
        let Some(run) = tracing.program.run(runner, input, feedback)? else { return Ok(None) };
        feedback.work = run.trace.hits.iter().fold(0, |sum, hit| sum.saturating_add(hit.1));
        let is_suspect = match run.usage.ending {
            Ending::Exited(0) => Fingerprint::of(run.usage.stdout.as_bytes()) != *printed,
            _ => has_crashed(&run),
        };
        if is_suspect { self.disagreement(runner, trial) } else { Ok(None) }
    }
}

impl Tracing {
    pub fn start_builds(&self) {
        self.tracers().for_each(|tracer| tracer.build.start());
    }

    /// `None` if there are no such lines, or the traces cannot be trusted.
    pub fn unreached(&self) -> Option<Unreached> {
        let build = self.program.ready().filter(|build| self.is_current(build))?;
        let source = files::read_text(&build.source).ok()?;
        let stretches = lock(&self.program.coverage).unreached(build, &source);
        let traced_inputs = self.program.runs.load(Ordering::Relaxed);
        let file = build.source.clone();
        let are_enough = traced_inputs >= INPUTS_THAT_TELL || lock(&self.backlog).is_empty();
        // A program that first fills a large table may never get to the rest.
        let is_telling =
            are_enough && self.program.cut_short.load(Ordering::Relaxed) < traced_inputs;
        (is_telling && !stretches.is_empty()).then_some(Unreached {
            file,
            stretches,
            traced_inputs,
        })
    }

    /// How far each program was traced.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        ["program", "reference"].into_iter().zip(self.tracers()).map(|(role, tracer)| {
            let reason = match (tracer.build.error(), tracer.ready()) {
                (Some(error), _) => format!("{error:#}"),
                (_, Some(_)) => {
                    let runs = judge_text::count(tracer.runs.load(Ordering::Relaxed), "input");
                    return format!("the {role} was traced on {runs}");
                }
                _ if tracer.build.get().is_some() => "it fails when it is".to_owned(),
                _ => "the search ended before that build was ready".to_owned(),
            };
            format!("the {role} was not traced: {reason}")
        })
    }

    /// A source that was saved during the search may not be that of the plain build.
    fn is_current(&self, build: &Traced) -> bool {
        let saved = build.source.metadata().and_then(|facts| facts.modified());
        saved.is_ok_and(|saved| !(self.started..SystemTime::now()).contains(&saved))
    }

    fn tracers(&self) -> impl Iterator<Item = &Tracer> {
        [&self.program].into_iter().chain(&self.reference)
    }

    /// Returns the new credit.
    fn book(&self, kind: InputKind, seconds: f64) -> f64 {
        *lock(&self.credits).entry(kind).and_modify(|credit| *credit += seconds).or_insert(seconds)
    }
}
