//! Running the cases and properties of all suites on a pool of threads.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use anyhow::Result;
use itertools::Itertools;
use judge::run::Runner;
use judge::spec::{Test, TestResult, Tester};
use wildmatch::WildMatch;

use crate::events;
use crate::judging::overrides::Jobs;
use crate::judging::report::{PuzzleReport, Report};
use crate::judging::suite::{Suite, Unbuilt};

/// What to run. The default is every case and no property.
#[derive(Default)]
pub struct TestRun {
    /// Only cases whose name matches one of these, if there are any.
    pub patterns: Vec<WildMatch>,
    /// Only the cases of these names.
    pub names: Option<HashSet<String>>,
    /// Run the properties too, from this seed.
    pub seed: Option<u64>,
    pub fail_fast: bool,
    pub jobs: Jobs,
}

struct Job<'a> {
    /// The index of the suite, and of its report.
    puzzle: usize,
    suite: &'a Suite,
    test: Test<'a>,
}

impl TestRun {
    pub fn run(&self, suites: &[Result<Suite, Unbuilt>]) -> Result<Report> {
        let mut jobs = Vec::new();
        for (puzzle, suite) in suites.iter().enumerate() {
            match suite {
                Ok(suite) => jobs.extend(self.tests(suite)?.into_iter().map(|test| Job {
                    puzzle,
                    suite,
                    test,
                })),
                Err(_) if self.fail_fast => break,
                Err(_) => {}
            }
        }
        let mut puzzles = suites.iter().map(PuzzleReport::begin).collect_vec();
        for (job, result) in jobs.iter().zip(self.run_in_parallel(&jobs)?) {
            let is_last = self.fail_fast && result.verdict().is_failure();
            match result {
                TestResult::Case(result) => puzzles[job.puzzle].add_case(result),
                TestResult::Property(result) => puzzles[job.puzzle].add_property(result),
            }
            if is_last {
                break;
            }
        }
        if self.fail_fast {
            puzzles = puzzles
                .into_iter()
                .take_while_inclusive(|puzzle| !puzzle.verdict.is_failure())
                .collect();
        }
        Ok(Report { puzzles })
    }

    fn tests<'a>(&self, suite: &'a Suite) -> Result<Vec<Test<'a>>> {
        let cases = suite.cases()?.into_iter().filter(|(case, _)| self.selects(&case.name));
        let cases = cases.map(|(case, rules)| Tester::new(&suite.program, None, rules).case(case));
        let properties = self.seed.into_iter().flat_map(|seed| suite.tester().properties(seed));
        Ok(cases.chain(properties).collect())
    }

    /// `sample*` matches `sample1`, and `extra/sample1` too.
    fn selects(&self, name: &str) -> bool {
        let last_part = name.rsplit('/').next().unwrap_or(name);
        let matches = |pattern: &WildMatch| pattern.matches(name) || pattern.matches(last_part);
        (self.patterns.is_empty() || self.patterns.iter().any(matches))
            && self.names.as_ref().is_none_or(|names| names.contains(name))
    }

    /// The results in the order of `jobs`: all of them, or after a stop the first so many.
    fn run_in_parallel(&self, jobs: &[Job]) -> Result<Vec<TestResult>> {
        let progress = events::task_of_steps("judging", jobs.len());
        let next = AtomicUsize::new(0);
        let mut results = on_threads(self.jobs.count().min(jobs.len()), |runner, is_over| {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else {
                return Ok(None);
            };
            progress.set_detail(&job.suite.name);
            let result = job.test.run(runner)?;
            progress.advance();
            is_over.fetch_or(self.fail_fast && result.verdict().is_failure(), Ordering::Relaxed);
            Ok(Some((index, result)))
        })?;
        results.sort_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}

/// Has each of `count` threads, with a runner of its own, call `step` until that gives `None`.
///
/// An error stops all of them, and so does setting the flag that `step` is handed.
pub fn on_threads<T: Send>(
    count: usize,
    step: impl Fn(&Runner, &AtomicBool) -> Result<Option<T>> + Sync,
) -> Result<Vec<T>> {
    let is_over = AtomicBool::new(false);
    let work = || {
        let runner = Runner::new()?;
        let mut results = Vec::new();
        while !is_over.load(Ordering::Relaxed) {
            match step(&runner, &is_over).inspect_err(|_| is_over.store(true, Ordering::Relaxed))? {
                Some(result) => results.push(result),
                None => break,
            }
        }
        Ok(results)
    };
    thread::scope(|scope| {
        let threads = (0..count).map(|_| scope.spawn(work)).collect_vec();
        let results =
            threads.into_iter().map(|thread| thread.join().expect("judging does not panic"));
        results.flatten_ok().collect()
    })
}
