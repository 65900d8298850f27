//! What a program is tested on, and how. `judge test` and `cargo test` both go through here.

use anyhow::Result;

use super::{Search, SpecProgram};
use crate::cases::Case;
use crate::run::{Program, Runner};
use crate::{CaseResult, PropertyResult, Rules, Verdict};

/// A program under test, with its puzzle's spec.
#[derive(Clone, Debug)]
pub struct Tester<'a> {
    program: &'a Program,
    spec: Option<&'a SpecProgram>,
    stated_rules: Rules,
}

/// One case or one property, ready to run.
#[derive(Clone, Debug)]
pub struct Test<'a>(Kind<'a>);

#[derive(Clone, Debug)]
enum Kind<'a> {
    Case { program: Program, case: Case, rules: Rules },
    Property { spec: &'a SpecProgram, index: usize, search: Search },
}

/// How a [`Test`] went.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "most are of the larger kind")]
pub enum TestResult {
    /// Of a case.
    Case(CaseResult),
    /// Of a generator or a property.
    Property(PropertyResult),
}

impl<'a> Tester<'a> {
    /// `stated_rules` are those of the manifest and the flags.
    pub fn new(program: &'a Program, spec: Option<&'a SpecProgram>, stated_rules: Rules) -> Self {
        Self { program, spec, stated_rules }
    }

    /// The rules for a case: the stated ones, with the spec's checker unless they have their own.
    pub fn rules(&self) -> Rules {
        let mut rules = self.stated_rules.clone();
        rules.checker = rules.checker.or_else(|| self.spec?.checker());
        rules
    }

    /// How the spec is to try a property on the program.
    pub fn search(&self, seed: u64) -> Search {
        Search { program: self.program.clone(), rules: self.stated_rules.clone(), seed, time: None }
    }

    /// The test of one case.
    pub fn case(&self, case: Case) -> Test<'static> {
        Test(Kind::Case { program: self.program.clone(), case, rules: self.rules() })
    }

    /// A test for each of the spec's generators and properties.
    pub fn properties(&self, seed: u64) -> Vec<Test<'a>> {
        let Some(spec) = self.spec else { return Vec::new() };
        let test = |index| Test(Kind::Property { spec, index, search: self.search(seed) });
        (0..spec.contents.properties.len()).map(test).collect()
    }
}

impl Test<'_> {
    /// Such as `case sample` or `property is symmetric`.
    pub fn title(&self) -> String {
        match &self.0 {
            Kind::Case { case, .. } => format!("case {}", case.name),
            Kind::Property { spec, index, .. } => {
                format!("property {}", spec.contents.properties[*index].name)
            }
        }
    }

    /// Its case, unless it is a property.
    pub fn case(&self) -> Option<&Case> {
        match &self.0 {
            Kind::Case { case, .. } => Some(case),
            Kind::Property { .. } => None,
        }
    }

    /// An `Err` means that the program could not be run at all.
    pub fn run(&self, runner: &Runner) -> Result<TestResult> {
        Ok(match &self.0 {
            Kind::Case { program, case, rules } => {
                TestResult::Case(rules.judge(runner, program, case)?)
            }
            Kind::Property { spec, index, search } => {
                TestResult::Property(spec.search(runner, *index, search))
            }
        })
    }
}

impl TestResult {
    /// The verdict, whichever kind of test it was.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Case(result) => result.verdict,
            Self::Property(result) => result.verdict,
        }
    }
}
