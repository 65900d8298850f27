//! Searching the seeds of a spec or of a generator program.

use std::fs::File;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use judge::cases::Case;
use judge::format::Format;
use judge::run::{Limits, Program, Runner};
use judge::spec::{self, SpecProgram};
use judge::text::{count, shorten};
use judge::{Counterexample, Verdict};

use super::findings::lock;
use super::{Failure, InputKind, Searcher, comparer};
use crate::events;
use crate::host::interrupt;
use crate::judging::reference::{Reference, output_of};
use crate::judging::threads::on_threads;
use crate::project::store::CaseData;

/// The longest that the search for a smaller failure goes on after the first.
const FURTHER_TIME: Duration = Duration::from_secs(3);

/// How the seeds of one source are searched.
struct Seeds {
    kind: InputKind,
    /// A step is one generator on one seed.
    steps_per_seed: u64,
    /// How many are tried after the first that fails.
    further_seeds: u64,
    time: Duration,
}

/// What one step came to.
struct SeedResult {
    runs: usize,
    failure: Option<Failure>,
    /// A property may fail on an input that passes as a case, so such a failure ranks last.
    is_property: bool,
}

impl Searcher<'_> {
    /// A spec shrinks its own failures, so no format is returned for that.
    pub(super) fn through_spec<'a>(
        &self,
        spec: &SpecProgram,
        time: Duration,
    ) -> Result<Option<&'a Format>> {
        let mut search = self.setup.suite.search(0);
        if let Some(Reference::Program(reference)) = self.setup.reference {
            search.rules.checker = Some(comparer::checker(reference, &self.setup.rules)?);
        }
        let steps_per_seed = spec.contents.properties.len() as u64;
        let seeds = Seeds { kind: InputKind::FromSpec, steps_per_seed, further_seeds: 4, time };
        self.through_seeds(&seeds, |runner, seed, index, time| {
            self.ask_spec(
                spec,
                runner,
                index,
                &spec::Search { seed, time: Some(time), ..search.clone() },
            )
        })?;
        Ok(None)
    }

    /// Returns the format, for shrinking what it has found.
    pub(super) fn through_program<'a>(
        &self,
        generator: &Program,
        format: Option<&'a Format>,
    ) -> Result<Option<&'a Format>> {
        let further_seeds = if format.is_some() { 0 } else { 200 };
        let seeds = Seeds {
            kind: InputKind::FromGenerator,
            steps_per_seed: 1,
            further_seeds,
            time: self.stress.time,
        };
        self.through_seeds(&seeds, |runner, seed, _, _| {
            let failure = self
                .ask_program(runner, generator, seed)
                .with_context(|| format!("on seed {seed}"))?;
            Ok(SeedResult { runs: 1, failure, is_property: false })
        })?;
        Ok(format)
    }

    fn through_seeds(
        &self,
        seeds: &Seeds,
        take: impl Fn(&Runner, u64, usize, Duration) -> Result<SeedResult> + Sync,
    ) -> Result<()> {
        let Seeds { kind, steps_per_seed, further_seeds, time } = *seeds;
        let (next_step, last_round) = (AtomicU64::new(0), AtomicU64::new(u64::MAX));
        let (deadline, found) = (Mutex::new(Instant::now() + time), Mutex::new(Vec::new()));
        let outcome = on_threads(self.stress.jobs, |runner, _| {
            let number = next_step.fetch_add(1, Ordering::Relaxed);
            let (round, index) = (number / steps_per_seed, (number % steps_per_seed) as usize);
            let time_left = lock(&deadline).saturating_duration_since(Instant::now());
            if round > last_round.load(Ordering::Relaxed) || time_left.is_zero() && number > 0 {
                return Ok(None);
            }
            let step = take(runner, self.stress.first_seed.wrapping_add(round), index, time_left)?;
            interrupt::check()?;
            *self.findings.tally().tried.entry(kind).or_default() += step.runs;
            self.progress.set_detail(&count(self.findings.tally().total(), "input"));
            if let Some(failure) = step.failure {
                if last_round.fetch_min(round + further_seeds, Ordering::Relaxed) == u64::MAX {
                    self.progress.set_doing("looking for a smaller failure");
                    // Each further hang would cost the whole time limit, twice.
                    let is_hang = failure.verdict == Verdict::TimeLimit;
                    *lock(&deadline) =
                        Instant::now() + if is_hang { Duration::ZERO } else { FURTHER_TIME };
                }
                lock(&found).push(((step.is_property, failure.case.input.len(), number), failure));
            }
            Ok(Some(()))
        });

        // Whatever a quick thread found past the last round would make the result a matter of luck.
        let last_round = last_round.into_inner();
        for (rank, failure) in
            lock(&found).drain(..).filter(|(rank, _)| rank.2 / steps_per_seed <= last_round)
        {
            let seed = self.stress.first_seed.wrapping_add(last_round - further_seeds);
            self.findings.offer(rank, Failure { seed, ..failure });
        }
        match outcome {
            Err(error) if self.findings.has_failure() => {
                events::warn(format!("the search for a smaller failure stopped: {error:#}"));
                Ok(())
            }
            outcome => outcome.map(drop),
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
        if let Some(reason) = self.setup.objection(runner, &case)? {
            bail!("the generator made an invalid input: {reason}");
        }
        let solve =
            |reference: Reference| reference.solve(runner, &case.input, Limits::HELPER.wall);
        let answer = self.setup.reference.map(solve).transpose()?;
        let case = Case::stage(folder.path(), "answered", &input, answer.as_deref())?;
        let result = self.setup.rules.judge(runner, &self.setup.suite.program, &case)?;
        if result.verdict == Verdict::Error {
            bail!("{}", result.message);
        }
        Ok(result.verdict.is_failure().then(|| Failure::of(result, CaseData { input, answer })))
    }

    fn ask_spec(
        &self,
        spec: &SpecProgram,
        runner: &Runner,
        index: usize,
        search: &spec::Search,
    ) -> Result<SeedResult> {
        let result = spec.search(runner, index, search);
        let message = format!("{}: {}", result.name, result.message);
        let failure = match result.counterexample {
            _ if result.passed => None,
            Some(example) if result.verdict != Verdict::Error => {
                Some(self.completed(runner, result.verdict, message, example)?)
            }
            example => {
                let input =
                    example.map(|example| format!("\ninput:\n{}", shorten(&example.input, 2000)));
                bail!("on seed {}, {message}{}", search.seed, input.unwrap_or_default());
            }
        };
        Ok(SeedResult {
            runs: result.runs as usize,
            failure,
            is_property: !spec.contents.properties[index].is_generator,
        })
    }

    /// Adds what a spec does not report: a reference program's answer, or a transcript.
    fn completed(
        &self,
        runner: &Runner,
        verdict: Verdict,
        message: String,
        example: Counterexample,
    ) -> Result<Failure> {
        let Counterexample { input, answer, output, stderr } = example;
        let case = CaseData { input: input.into_bytes(), answer: answer.map(String::into_bytes) };
        let mut failure = Failure { output, stderr, ..Failure::new(verdict, message, case) };
        let case = Case::stage(
            runner.scratch(),
            "found",
            &failure.case.input,
            failure.case.answer.as_deref(),
        )?;
        if let Some(reference @ Reference::Program(_)) = self.setup.reference {
            failure.case.answer =
                reference.solve(runner, &case.input, Limits::HELPER.wall / 2).ok();
        } else if self.setup.rules.interactor.is_some() {
            failure.transcript =
                self.setup.rules.judge(runner, &self.setup.suite.program, &case)?.transcript;
        }
        Ok(failure)
    }
}
