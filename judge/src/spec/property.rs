//! Trying a property on seeded inputs, and shrinking the first that fails.

use std::fmt;
use std::time::{Duration, Instant};

use proptest::strategy::{BoxedStrategy, Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestCaseResult, TestRunner};

use super::fault::{blame_spec, catch_panic};
use super::{Fault, PropertyInfo, Search, Solver, Spec};
use crate::run::{Limits, Runner};
use crate::text::shorten;
use crate::{Counterexample, PropertyResult, Rules, Verdict};

const DEFAULT_RUNS: u32 = 64;
const MOST_REJECTS: u32 = 4096;
const SHRINK_TIME: Duration = Duration::from_secs(10);
/// While a hang is being shrunk, a run counts as hanging after this share of the limits.
const HASTY_SHARE: f64 = 0.025;
const LEAST_HASTY_TIME: Duration = Duration::from_millis(50);
const MESSAGE_WIDTH: usize = 2000;

type Test = dyn FnOnce(&Solver) -> TestCaseResult;
type Tree = Box<dyn ValueTree<Value = Trial>>;

/// One generated value, ready to try. Erasing its type keeps specs quick to compile.
pub(super) enum Trial {
    Input(String),
    Planted { input: String, answer: String },
    Test(Box<Test>),
}

impl fmt::Debug for Trial {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Trial")
    }
}

pub(super) struct Property {
    pub info: PropertyInfo,
    trials: BoxedStrategy<Trial>,
}

enum InputResult {
    Passed,
    /// `prop_assume!` turned the value down.
    Rejected,
    Failed(Failure),
}

struct Failure {
    fault: Fault,
    example: Option<Box<Counterexample>>,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { fault, example: None }
    }
}

impl Property {
    pub fn new(name: &str, trials: BoxedStrategy<Trial>, is_generator: bool) -> Self {
        Self {
            info: PropertyInfo { name: name.to_owned(), runs: DEFAULT_RUNS, is_generator },
            trials,
        }
    }

    pub fn search(&self, spec: &Spec, runner: &Runner, search: &Search) -> PropertyResult {
        let mut runs = 0;
        let failure = self.find_failure(&Bench { spec, runner, search }, &mut runs).err();
        let Failure { fault, example } =
            failure.unwrap_or_else(|| Fault::new(Verdict::Accepted, String::new()).into());
        PropertyResult {
            name: self.info.name.clone(),
            passed: fault.verdict == Verdict::Accepted,
            runs,
            seed: search.seed,
            verdict: fault.verdict,
            message: shorten(&fault.message, MESSAGE_WIDTH),
            counterexample: example.map(|example| Counterexample {
                answer: example.answer.or_else(|| spec.solve(&example.input).ok()?),
                ..*example
            }),
        }
    }

    fn find_failure(&self, bench: &Bench, runs: &mut u32) -> Result<(), Failure> {
        let started = Instant::now();
        let rng_seed = RngSeed::Fixed(bench.search.seed);
        let mut source = TestRunner::new(Config { rng_seed, ..Config::default() });
        let mut rejects = 0;
        while *runs < self.info.runs {
            let mut tree = generate(|| {
                self.trials.new_tree(&mut source).map_err(|reason| Fault::broken(reason.message()))
            })?;
            match bench.try_out(generate(|| Ok(tree.current()))?, &bench.search.rules) {
                InputResult::Passed => *runs += 1,
                InputResult::Rejected if rejects < MOST_REJECTS => rejects += 1,
                InputResult::Rejected => {
                    Err(Fault::broken("`prop_assume!` rejects nearly every value"))?
                }
                InputResult::Failed(failure) => {
                    *runs += 1;
                    return Err(bench.shrink(&mut tree, failure)?);
                }
            }
            if bench.search.time.is_some_and(|time| started.elapsed() > time) {
                break;
            }
        }
        Ok(())
    }
}

fn generate<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    blame_spec("the generator failed", work)
}

/// Where trials are run.
struct Bench<'a> {
    spec: &'a Spec,
    runner: &'a Runner,
    search: &'a Search,
}

impl Bench<'_> {
    fn try_out(&self, trial: Trial, rules: &Rules) -> InputResult {
        let solver = Solver::new(self.runner, &self.search.program, rules);
        let result = match trial {
            Trial::Input(input) => match self.spec.solve(&input) {
                Ok(answer) => solver.judge(self.spec, &input, answer.as_deref()),
                Err(fault) => {
                    let example = Some(Counterexample { input, ..Default::default() }.into());
                    return InputResult::Failed(Failure { fault, example });
                }
            },
            Trial::Planted { input, answer } => solver.judge(self.spec, &input, Some(&answer)),
            Trial::Test(test) => match catch_panic(|| test(&solver)) {
                Ok(Ok(())) => Ok(()),
                Ok(Err(TestCaseError::Reject(_))) => return InputResult::Rejected,
                Ok(Err(TestCaseError::Fail(reason))) => Err(Fault::wrong(reason.message())),
                Err(panic) => Err(Fault::wrong(format!("the property {panic}"))),
            },
        };
        let Err(fault) = result else {
            return InputResult::Passed;
        };
        let last = solver.into_last_run();
        let fault = Fault { verdict: last.verdict.unwrap_or(fault.verdict), ..fault };
        InputResult::Failed(Failure { fault, example: last.example.map(Box::new) })
    }

    /// Walks proptest's tree to the simplest value that still fails.
    fn shrink(&self, tree: &mut Tree, original: Failure) -> Result<Failure, Fault> {
        let mut rules = self.search.rules.clone();
        let is_hang = original.fault.verdict == Verdict::TimeLimit;
        if is_hang {
            let hasty = |time: Duration| time.mul_f64(HASTY_SHARE).max(LEAST_HASTY_TIME).min(time);
            let Limits { cpu, wall, memory_kib } = rules.limits;
            rules.limits = Limits { cpu: hasty(cpu), wall: hasty(wall), memory_kib };
        }
        // The solver's failure must not drift into the spec's, nor the other way.
        let is_alike = |other: &Failure| {
            (other.fault.verdict == Verdict::Error) == (original.fault.verdict == Verdict::Error)
        };

        let started = Instant::now();
        let mut simplest = None;
        let mut has_moved = generate(|| Ok(tree.simplify()))?;
        while has_moved && started.elapsed() < SHRINK_TIME {
            let current = || generate(|| Ok(tree.current()));
            has_moved = match self.try_out(current()?, &rules) {
                InputResult::Failed(failure) if is_alike(&failure) => {
                    simplest = Some((failure, current()?));
                    generate(|| Ok(tree.simplify()))?
                }
                _ => generate(|| Ok(tree.complicate()))?,
            };
        }
        Ok(match simplest {
            Some((failure, _)) if !is_hang => failure,
            Some((_, trial)) => match self.try_out(trial, &self.search.rules) {
                InputResult::Failed(confirmed) => confirmed,
                _ => original,
            },
            None => original,
        })
    }
}
