//! Strategies for structures whose parts depend on one another.

use std::fmt::Debug;

pub use fastrand::Rng;
use proptest::prelude::*;
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;

/// Values that `build` makes, which shrink until none that `smaller` offers still fails.
///
/// proptest shrinks each part of a tuple once and in turn, so the ends of a route would hold a maze
/// at the size where they first fell. Here every cut is tried again after each success.
pub fn shrinking<Value: Clone + Debug>(
    build: fn(&mut Rng) -> Value,
    smaller: fn(&Value) -> Vec<Value>,
) -> impl Strategy<Value = Value> + Clone {
    Shrinking { build, smaller }
}

/// Values that `build` makes and that do not shrink, for inputs of the largest size.
pub fn fixed<Value: Clone + Debug>(build: fn(&mut Rng) -> Value) -> impl Strategy<Value = Value> {
    shrinking(build, |_| Vec::new())
}

/// The numbers below `count` in a random order.
pub fn shuffled(rng: &mut Rng, count: usize) -> Vec<usize> {
    let mut numbers: Vec<_> = (0..count).collect();
    rng.shuffle(&mut numbers);
    numbers
}

#[derive(Clone, Debug)]
struct Shrinking<Value> {
    build: fn(&mut Rng) -> Value,
    smaller: fn(&Value) -> Vec<Value>,
}

impl<Value: Clone + Debug> Strategy for Shrinking<Value> {
    type Tree = Descent<Value>;
    type Value = Value;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let seed = any::<u64>().new_tree(runner)?.current();
        let failing = (self.build)(&mut Rng::with_seed(seed));
        Ok(Descent { smaller: self.smaller, failing, untried: Vec::new() })
    }
}

struct Descent<Value> {
    smaller: fn(&Value) -> Vec<Value>,
    failing: Value,
    /// The last of these is on trial.
    untried: Vec<Value>,
}

impl<Value: Clone + Debug> ValueTree for Descent<Value> {
    type Value = Value;

    fn current(&self) -> Value {
        self.untried.last().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        self.failing = self.current();
        self.untried = (self.smaller)(&self.failing);
        self.untried.reverse();
        !self.untried.is_empty()
    }

    fn complicate(&mut self) -> bool {
        self.untried.pop();
        !self.untried.is_empty()
    }
}
