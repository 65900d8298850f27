//! The shrinker: a greedy descent to a value that fails while nothing next to it does.
//!
//! proptest shrinks each part of a tuple once and in turn, so the ends of a route would hold a maze
//! at the size where they first fell. Here every step is tried again until none succeeds.

use std::fmt::{self, Debug};

pub use fastrand::Rng;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

/// A failing value that knows which smaller ones to try.
pub trait Shrinkable {
    /// One way to make it smaller.
    type Step;
    /// What a step gives.
    type Candidate;

    /// The steps of a pass, boldest first. Passes are numbered from 0; `None` follows the last.
    fn steps(&self, pass: usize) -> Option<Vec<Self::Step>>;
    /// Unless the step gives nothing that is smaller.
    fn apply(&mut self, step: &Self::Step) -> Option<Self::Candidate>;
    /// Becomes the candidate.
    fn accept(&mut self, candidate: Self::Candidate);
}

/// Offers candidates, as an iterator. Tell it of each one that [still fails](Self::accept).
pub struct Descent<Value: Shrinkable> {
    value: Value,
    pass: usize,
    steps: Vec<Value::Step>,
    next: usize,
    /// Whether anything was accepted since the first pass began.
    has_moved: bool,
}

impl<Value: Shrinkable> Descent<Value> {
    /// Starts from a value that fails.
    pub fn new(value: Value) -> Self {
        Self {
            steps: value.steps(0).unwrap_or_default(),
            value,
            pass: 0,
            next: 0,
            has_moved: false,
        }
    }

    /// The smallest value that is known to fail.
    pub fn smallest(&self) -> &Value {
        &self.value
    }

    /// The last candidate fails too. The pass goes on from the same place, where the step that
    /// worked may well work again.
    pub fn accept(&mut self, candidate: Value::Candidate) {
        self.value.accept(candidate);
        self.steps = self.value.steps(self.pass).unwrap_or_default();
        self.next = self.next.saturating_sub(1);
        self.has_moved = true;
    }
}

impl<Value: Shrinkable> Iterator for Descent<Value> {
    type Item = Value::Candidate;

    fn next(&mut self) -> Option<Value::Candidate> {
        loop {
            while let Some(step) = self.steps.get(self.next) {
                self.next += 1;
                if let Some(candidate) = self.value.apply(step) {
                    return Some(candidate);
                }
            }
            (self.pass, self.steps) = match self.value.steps(self.pass + 1) {
                Some(steps) => (self.pass + 1, steps),
                None if std::mem::take(&mut self.has_moved) => (0, self.value.steps(0)?),
                None => return None,
            };
            self.next = 0;
        }
    }
}

/// A strategy for values that `build` makes, which shrink until none that `smaller` offers still
/// fails. For structures whose parts depend on one another.
pub fn shrinking<Value: Clone + Debug>(
    build: fn(&mut Rng) -> Value,
    smaller: fn(&Value) -> Vec<Value>,
) -> impl Strategy<Value = Value> + Clone {
    Descending {
        start: move |seed| Ok(Listed { value: build(&mut Rng::with_seed(seed)), smaller }),
        show: |listed: &Listed<Value>, candidate| candidate.unwrap_or(&listed.value).clone(),
    }
}

struct Listed<Value> {
    value: Value,
    smaller: fn(&Value) -> Vec<Value>,
}

impl<Value: Clone> Shrinkable for Listed<Value> {
    type Step = Value;
    type Candidate = Value;

    fn steps(&self, pass: usize) -> Option<Vec<Value>> {
        (pass == 0).then(|| (self.smaller)(&self.value))
    }

    fn apply(&mut self, step: &Value) -> Option<Value> {
        Some(step.clone())
    }

    fn accept(&mut self, candidate: Value) {
        self.value = candidate;
    }
}

/// What proptest is to see: the candidate on trial, or else the smallest failure.
type Show<Value, Shown> = fn(&Value, Option<&<Value as Shrinkable>::Candidate>) -> Shown;

/// A [`Descent`] as a proptest strategy.
pub(crate) struct Descending<Start, Value: Shrinkable, Shown> {
    /// From a seed to a value.
    pub start: Start,
    pub show: Show<Value, Shown>,
}

impl<Start: Clone, Value: Shrinkable, Shown> Clone for Descending<Start, Value, Shown> {
    fn clone(&self) -> Self {
        Self { start: self.start.clone(), show: self.show }
    }
}

impl<Start, Value: Shrinkable, Shown> Debug for Descending<Start, Value, Shown> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Descending")
    }
}

impl<Start, Value, Shown> Strategy for Descending<Start, Value, Shown>
where
    Start: Fn(u64) -> Result<Value, String>,
    Value: Shrinkable,
    Shown: Debug,
{
    type Tree = Tree<Value, Shown>;
    type Value = Shown;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let value = (self.start)(proptest::num::u64::ANY.new_tree(runner)?.current())?;
        // The steps are listed only once there is a failure.
        let descent = Descent { value, pass: 0, steps: Vec::new(), next: 0, has_moved: false };
        Ok(Tree { descent, on_trial: None, show: self.show })
    }
}

pub(crate) struct Tree<Value: Shrinkable, Shown> {
    descent: Descent<Value>,
    on_trial: Option<Value::Candidate>,
    show: Show<Value, Shown>,
}

impl<Value: Shrinkable, Shown: Debug> ValueTree for Tree<Value, Shown> {
    type Value = Shown;

    fn current(&self) -> Shown {
        (self.show)(&self.descent.value, self.on_trial.as_ref())
    }

    fn simplify(&mut self) -> bool {
        match self.on_trial.take() {
            Some(candidate) => self.descent.accept(candidate),
            None => {
                self.descent.steps = self.descent.value.steps(self.descent.pass).unwrap_or_default()
            }
        }
        self.complicate()
    }

    fn complicate(&mut self) -> bool {
        self.on_trial = self.descent.next();
        self.on_trial.is_some()
    }
}
