//! Specs: what a puzzle knows about right answers, beyond its golden cases.
//!
//! A spec is `solvers/NAME/tests/spec.rs`, a test target with `harness = false`. Run by
//! `cargo test`, it judges its puzzle. Run by the judge, it checks an answer, tries a property or
//! draws. The solver is always a child process, so the same spec judges any program.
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
mod client;
mod fault;
mod harness;
mod libtest;
mod property;
mod protocol;
mod server;
mod solver;
mod tester;
mod tokens;

use std::env;
use std::process::ExitCode;
use std::rc::Rc;

use proptest::strategy::Strategy;
use proptest::test_runner::TestCaseResult;

pub use crate::descent::{Rng, shrinking};
pub use crate::require;
pub use attempt::Attempt;
pub use client::SpecProgram;
pub use fault::Fault;
pub use protocol::{Capabilities, Capabilities as Contents, PropertyInfo, Search};
pub use solver::Solver;
pub use tester::{Test, TestResult, Tester};
pub use tokens::{Tokens, lines};

use crate::format::{Format, Size};
use crate::picture::Picture;
use crate::run;
use property::{Property, Trial};

/// The seed that properties use unless told otherwise.
pub const DEFAULT_SEED: u64 = 1;

type Check = dyn Fn(&Attempt) -> Result<(), Fault>;
type Reference = dyn Fn(&str) -> Result<String, Fault>;
type Draw = dyn Fn(&str, &str) -> Result<Picture, Fault>;

/// A puzzle's checker, reference, generators, properties and picture. Each is optional.
#[derive(Default)]
#[must_use = "a spec does nothing until `main` is called"]
pub struct Spec {
    checker: Option<Box<Check>>,
    reference: Option<Box<Reference>>,
    picture: Option<Box<Draw>>,
    properties: Vec<Property>,
    /// The indices of the generators whose inputs come with an answer.
    planted: Vec<usize>,
    rejections: Vec<Rejection>,
}

/// A wrong output that the checker must catch.
struct Rejection {
    name: String,
    input: String,
    answer: String,
    output: String,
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
        self.checker = Some(Box::new(check));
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
        self.with(Property::new(name, inputs.prop_map(Trial::Input).boxed(), true))
    }

    /// A [`generator`](Self::generator) of small inputs from the text of a [format](crate::format),
    /// as in `.format(include_str!("../format.txt"))`.
    ///
    /// # Panics
    ///
    /// If the format has a mistake.
    pub fn format(self, text: &str) -> Self {
        let format = Format::parse("format.txt", text).unwrap_or_else(|it| panic!("{it}"));
        self.generator("inputs from the format", format.inputs(Size::Small))
    }

    /// Random inputs that come with a right answer, for sizes that the reference cannot reach.
    pub fn planted(
        mut self,
        name: &str,
        inputs_and_answers: impl Strategy<Value = (String, String)> + 'static,
    ) -> Self {
        self.planted.push(self.properties.len());
        let trials =
            inputs_and_answers.prop_map(|(input, answer)| Trial::Planted { input, answer });
        self.with(Property::new(name, trials.boxed(), true))
    }

    /// Something that must hold for every value, tested by running the solver.
    pub fn property<Values: Strategy + 'static>(
        self,
        name: &str,
        values: Values,
        test: impl Fn(&Solver, Values::Value) -> TestCaseResult + 'static,
    ) -> Self {
        let test = Rc::new(test);
        let trials = values.prop_map(move |value| {
            let test = Rc::clone(&test);
            Trial::Test(Box::new(move |solver| test(solver, value)))
        });
        self.with(Property::new(name, trials.boxed(), false))
    }

    /// How many inputs the generator or property just added gets from one seed; 64 by default.
    ///
    /// # Panics
    ///
    /// If none has been added, or `runs` is 0.
    pub fn runs(mut self, runs: u32) -> Self {
        assert!(runs > 0, "a property needs at least one run");
        let last = self.properties.last_mut().expect("`runs` follows a generator or a property");
        last.info.runs = runs;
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

    /// Does what the judge asks or, under `cargo test`, judges the puzzle.
    pub fn main(self) -> ExitCode {
        run::become_launcher_if_asked();
        let arguments: Vec<_> = env::args_os().skip(1).collect();
        fault::record_panics();
        let outcome = match &arguments[..] {
            [flag, input, answer, feedback, ..] if flag == protocol::CHECK_FLAG => {
                server::check(&self, input.as_ref(), answer.as_ref(), feedback.as_ref())
            }
            [flag, request, reply] if flag == protocol::REQUEST_FLAG => {
                server::answer(&self, request.as_ref(), reply.as_ref())
            }
            _ => harness::run(&self, &arguments),
        };
        outcome.unwrap_or_else(|error| {
            eprintln!("{error:#}");
            ExitCode::from(2)
        })
    }

    fn with(mut self, property: Property) -> Self {
        self.properties.push(property);
        self
    }

    /// The reference's answer, if there is a reference. Whatever goes wrong is the spec's fault.
    fn solve(&self, input: &str) -> Result<Option<String>, Fault> {
        let Some(reference) = &self.reference else {
            return Ok(None);
        };
        fault::blame_spec("the reference failed", || reference(input)).map(Some)
    }
}
