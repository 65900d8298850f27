//! Specs: what a puzzle knows about right answers, beyond its stored cases.
//!
//! A spec is `solvers/NAME/tests/spec.rs`, a test target with `harness = false`. The judge
//! asks it to check an output, to give an answer, to draw, or for the next input. Only the judge
//! runs the solver, so the same spec judges any program. `cargo test` calls the judge too.
//!
//! ```no_run
//! use std::process::ExitCode;
//!
//! use judge::spec::{Fault, Spec, Tokens};
//! use proptest::prelude::*;
//!
//! fn main() -> ExitCode {
//!     Spec::new()
//!         .reference(add_one_by_one)
//!         .generator("agrees with a loop", (0..100u64).prop_map(|last| format!("{last}\n")))
//!         .property("the sum is at least its last term", 0..1_000_000u64, |solver, last| {
//!             let output = solver.run(format!("{last}\n"))?;
//!             prop_assert!(Tokens::new(&output).number::<u64>("the sum")? >= last);
//!             Ok(())
//!         })
//!         .main()
//! }
//!
//! fn add_one_by_one(input: &str) -> Result<String, Fault> {
//!     let last: u64 = Tokens::new(input).number("the last term")?;
//!     Ok(format!("{}\n", (1..=last).sum::<u64>()))
//! }
//! ```

mod attempt;
mod fault;
mod harness;
mod server;
mod solver;
mod tokens;
mod values;

use std::collections::HashMap;
use std::env;
use std::process::ExitCode;
use std::rc::Rc;

pub use attempt::Attempt;
pub use fault::Fault;
use proptest::strategy::{BoxedStrategy, Strategy};
use proptest::test_runner::TestCaseResult;
pub use solver::Solver;
pub use tokens::{Tokens, lines};
use values::Value;

use crate::picture::Picture;
use crate::protocol::{self, Entry, Rejection};
pub use crate::require;

const DEFAULT_RUNS: u32 = 64;

/// It may give a score.
type Check = dyn Fn(&Attempt) -> Result<Option<f64>, Fault>;
type Reference = dyn Fn(&str) -> Result<String, Fault>;
type Draw = dyn Fn(&str, &str) -> Result<Picture, Fault>;

/// A puzzle's checker, reference, generators, properties and picture. Each is optional.
#[derive(Default)]
#[must_use = "a spec does nothing until `main` is called"]
pub struct Spec {
    checker: Option<Box<Check>>,
    reference: Option<Box<Reference>>,
    picture: Option<Box<Draw>>,
    entries: Vec<Entry>,
    /// By the index of their entry. A format has none.
    strategies: HashMap<usize, BoxedStrategy<Value>>,
    rejections: Vec<Rejection>,
}

impl Spec {
    /// An empty spec.
    pub fn new() -> Self {
        Self::default()
    }

    /// Decides on outputs in place of the comparison, where several answers are right.
    ///
    /// It is first asked about the stored answer, as if that were the output.
    pub fn checker(mut self, check: impl Fn(&Attempt) -> Result<(), Fault> + 'static) -> Self {
        self.checker = Some(Box::new(move |attempt| check(attempt).map(|()| None)));
        self
    }

    /// A [`checker`](Self::checker) that also gives each legal output a score of 0 or more, for
    /// `judge score`.
    pub fn scorer(mut self, score: impl Fn(&Attempt) -> Result<f64, Fault> + 'static) -> Self {
        self.checker = Some(Box::new(move |attempt| score(attempt).map(Some)));
        self
    }

    /// A naive solution, from input to output. Generators, `stress` and `add` get answers from it.
    pub fn reference(mut self, solve: impl Fn(&str) -> Result<String, Fault> + 'static) -> Self {
        self.reference = Some(Box::new(solve));
        self
    }

    /// Random inputs, each judged like a case with the reference's answer.
    ///
    /// Build a structure and render it with `prop_map`, so that shrinking keeps the input valid.
    pub fn generator(self, name: &str, inputs: impl Strategy<Value = String> + 'static) -> Self {
        self.with_values(
            name,
            inputs.prop_map(|input| Value::Input { input, answer: None }).boxed(),
        )
    }

    /// A [`generator`](Self::generator) of small inputs from the text of a format, as in
    /// `.format(include_str!("../format.txt"))`.
    pub fn format(self, text: &str) -> Self {
        self.with_entry("inputs from the format", Some(text.to_owned()))
    }

    /// Random inputs that come with a right answer, for sizes that the reference cannot reach.
    pub fn planted(
        self,
        name: &str,
        inputs_and_answers: impl Strategy<Value = (String, String)> + 'static,
    ) -> Self {
        let planted = |(input, answer)| Value::Input { input, answer: Some(answer) };
        self.with_values(name, inputs_and_answers.prop_map(planted).boxed())
    }

    /// Something that must hold for every value, tested by running the solver.
    pub fn property<Values: Strategy + 'static>(
        self,
        name: &str,
        values: Values,
        test: impl Fn(&Solver, Values::Value) -> TestCaseResult + 'static,
    ) -> Self {
        let test = Rc::new(test);
        let values = values.prop_map(move |value| {
            let test = Rc::clone(&test);
            Value::Testable(Box::new(move |solver| test(solver, value)))
        });
        self.with_values(name, values.boxed())
    }

    /// How many inputs the generator or property just added gets from one seed; 64 by default.
    ///
    /// # Panics
    ///
    /// If none has been added, or `runs` is 0.
    pub fn runs(mut self, runs: u32) -> Self {
        assert!(runs > 0, "a property needs at least one run");
        let last = self.entries.last_mut().expect("`runs` follows a generator or a property");
        last.runs = runs;
        self
    }

    /// A test of the checker, run by `cargo test`: it must accept `answer` and reject `output`.
    pub fn rejects(mut self, name: &str, input: &str, answer: &str, output: &str) -> Self {
        let [name, input, answer, output] = [name, input, answer, output].map(str::to_owned);
        self.rejections.push(Rejection { name, input, answer, output });
        self
    }

    /// Draws an input and the solver's output for `judge show`.
    pub fn picture(
        mut self,
        draw: impl Fn(&str, &str) -> Result<Picture, Fault> + 'static,
    ) -> Self {
        self.picture = Some(Box::new(draw));
        self
    }

    /// Answers the judge or, under `cargo test`, calls it.
    pub fn main(self) -> ExitCode {
        let outcome = match env::args_os().nth(1) {
            Some(flag) if flag == protocol::FLAG => {
                server::serve(&self).map(|()| ExitCode::SUCCESS)
            }
            _ => harness::run(),
        };
        outcome.unwrap_or_else(|error| {
            eprintln!("{error}");
            ExitCode::from(2)
        })
    }

    fn with_values(mut self, name: &str, values: BoxedStrategy<Value>) -> Self {
        self.strategies.insert(self.entries.len(), values);
        self.with_entry(name, None)
    }

    fn with_entry(mut self, name: &str, format: Option<String>) -> Self {
        self.entries.push(Entry { name: name.to_owned(), runs: DEFAULT_RUNS, format });
        self
    }
}
