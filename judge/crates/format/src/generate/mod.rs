//! From a [`Plan`] to the tree of an input.
//!
//! Values are drawn in the order of the text, each within what its [outlook](super::implied)
//! allows. A `require` that still fails is [repaired](super::repair). Where that is not enough, the
//! block is drawn again, a little more at random each time.

mod blocks;
mod choices;
mod copies;
mod counts;
mod edges;
mod extremes;
mod figures;
mod graphs;
mod grids;
mod notes;
mod numbers;
mod pace;
mod pattern;
mod plan;
mod repeats;
mod sequences;
mod sets;
mod special;
mod trees;
mod variation;
mod words;

use std::collections::BTreeMap;
use std::time::Instant;

use super::domain::Domain;
use super::expression::{Expression, Undefined};
use super::implied::{Insight, Need};
use super::interval::Interval;
use super::random::Random;
use super::scope::{Scope, TOO_MUCH_WORK};
use super::syntax::{LineItem, Part, Place, Slot};
use super::value::Value;
use super::{Format, Input, Mistake, Syntax};
use pace::Pace;
use pattern::{Position, Sequence};
pub use plan::{Plan, Size};
pub(super) use variation::vary;

enum DeadEnd {
    /// The reason is in [`Generator::failures`].
    Unmet,
    /// A set has no value to give or to take, which drawing the line again will not change.
    Exhausted,
    /// Something ran out, such as distinct blocks: this count must be lower by so much.
    Excess(Slot, i128),
    TooLarge(Place),
    /// Its conditions would take too long to check.
    TooSlow(Place),
    OutOfTime,
}

type Generated<T> = Result<T, DeadEnd>;

pub(super) fn generate(format: &Format, plan: &Plan, deadline: Instant) -> Result<Input, Mistake> {
    let syntax = &format.syntax;
    let mut plan = plan.clone();
    let mut failures = BTreeMap::new();
    loop {
        let mut generator = Generator::new(format, &plan, deadline, failures);
        let outcome = generator.block(&syntax.body);
        let shape = generator.describe();
        let largest = generator.largest_counts();
        let is_repaired = generator.is_repaired;
        failures = generator.failures;
        match outcome {
            Ok(values) => {
                let text = syntax.write(&values);
                match format.reread(values, &text, is_repaired) {
                    Ok(values) => {
                        return Ok(Input { values, text, shape, is_scaled_down: plan.has_shrunk });
                    }
                    Err(invalid) => {
                        let place = Place { line: invalid.format_line, column: 1 };
                        *failures.entry((place, "it reads back differently")).or_default() += 1;
                    }
                }
            }
            Err(DeadEnd::TooLarge(place)) => {
                plan = plan
                    .scaled_down(largest.0, largest.1)
                    .ok_or_else(|| too_large(syntax, place))?;
                continue;
            }
            Err(DeadEnd::TooSlow(place)) => {
                let message =
                    format!("{TOO_MUCH_WORK} in `{}`; lower a count", syntax.quote(place));
                plan = plan.scaled_down(largest.0, largest.1).ok_or(Mistake::at(place, message))?;
                continue;
            }
            Err(_) => {}
        }
        if Instant::now() >= deadline {
            let most = failures.into_iter().max_by_key(|&(_, count)| count);
            let (place, why) =
                most.map_or((syntax.body[0].place, "it took too long"), |most| most.0);
            let line = syntax.quote(place);
            let message = format!("no valid input was found; `{line}` failed most often: {why}");
            return Err(Mistake::at(place, message));
        }
        plan.seed = Random::new(plan.seed).seed();
    }
}

fn too_large(syntax: &Syntax, place: Place) -> Mistake {
    let line = syntax.quote(place);
    let mebibytes = plan::MOST_ROOM >> 20;
    let hint = "lower a count, or limit it with `sum` or `require`";
    Mistake::at(
        place,
        format!("`{line}` makes the input too large to generate in {mebibytes} MiB; {hint}"),
    )
}

struct Generator<'a> {
    format: &'a Format,
    syntax: &'a Syntax,
    insights: &'a [Insight],
    plan: &'a Plan,
    deadline: Instant,
    random: Random,
    scope: Scope,
    /// By slot. Each test starts afresh.
    sequences: Vec<Option<Box<Sequence>>>,
    /// Some earlier values, for later ones to repeat.
    echoes: Vec<i128>,
    last_array: Vec<i128>,
    last_word: Vec<u8>,
    /// Of the present block, among all those of the repeats around it in this test.
    position: Position,
    /// The ends of the present edge, or the coordinates of the point, that are still to be taken.
    ends: [i128; 2],
    /// How often the present block, or one around it, has failed.
    failed: u32,
    /// Whether to look ahead. Short lines that come by the thousand first try their luck.
    is_careful: bool,
    /// Counts that have proved too high above these values.
    ceilings: Vec<(Slot, i128)>,
    room_used: usize,
    failures: BTreeMap<(Place, &'static str), u64>,
    /// By slot: the largest that a count has been, or the pattern that values have followed.
    notes: Vec<(Option<i128>, Option<&'static str>)>,
    domains: Vec<Interval>,
    /// Of the present item.
    domain: Domain,
    /// Of the present block, if its `repeat` has values that follow on from the block before.
    pace: Option<Pace>,
    is_repaired: bool,
}

impl<'a> Generator<'a> {
    fn new(
        format: &'a Format,
        plan: &'a Plan,
        deadline: Instant,
        failures: BTreeMap<(Place, &'static str), u64>,
    ) -> Self {
        let names = &format.syntax.names;
        Self {
            format,
            syntax: &format.syntax,
            insights: &format.insights,
            plan,
            deadline,
            random: Random::new(plan.seed),
            scope: Scope::new(&format.syntax),
            sequences: names.iter().map(|_| None).collect(),
            echoes: Vec::new(),
            last_array: Vec::new(),
            last_word: Vec::new(),
            position: Position { index: 0, count: 1 },
            ends: [0; 2],
            failed: 0,
            is_careful: true,
            ceilings: Vec::new(),
            room_used: 0,
            failures,
            notes: vec![(None, None); names.len()],
            domains: Vec::new(),
            domain: Domain::default(),
            pace: None,
            is_repaired: false,
        }
    }

    fn tally(&mut self, part: &Part, sum: usize, term: &Expression) -> Generated<Value> {
        let sum = &self.syntax.sums[sum];
        let total = self.scope.values[sum.total].saturating_add(self.evaluate(part, term)?);
        self.scope.values[sum.total] = total;
        if total.saturating_add(self.scope.values[sum.reserved])
            > self.evaluate(part, &sum.limit)?
        {
            return Err(self.unmet(part.place, "this sum is too large"));
        }
        Ok(Value::Nothing)
    }

    #[inline]
    fn evaluate(&mut self, part: &Part, expression: &Expression) -> Generated<i128> {
        match self.scope.evaluate(expression) {
            Ok(value) => Ok(value),
            Err(why) => Err(self.undefined(part, why)),
        }
    }

    fn undefined(&mut self, part: &Part, why: Undefined) -> DeadEnd {
        if why == TOO_MUCH_WORK {
            DeadEnd::TooSlow(part.place)
        } else {
            self.unmet(part.place, why)
        }
    }

    /// What `count` counts has run out, with so many missing.
    fn short_of(
        &mut self,
        part: &Part,
        count: &Expression,
        missing: usize,
        why: &'static str,
    ) -> DeadEnd {
        let failure = self.unmet(part.place, why);
        let is_drawn = |slot: &Slot| {
            self.syntax.names[*slot].element_bounds.is_none() && self.notes[*slot].0.is_some()
        };
        let slot = count.slots().into_iter().max().filter(|slot| missing > 0 && is_drawn(slot));
        slot.map_or(failure, |slot| {
            // Under `a[2 * n]`, n gives way by half as much.
            let before = self.scope.evaluate(count).unwrap_or(0);
            self.scope.values[slot] -= 1;
            let slope = before.saturating_sub(self.scope.evaluate(count).unwrap_or(0)).max(1);
            self.scope.values[slot] += 1;
            DeadEnd::Excess(slot, (missing as i128 / slope).max(1))
        })
    }

    fn array_short_of<Element>(
        &mut self,
        part: &Part,
        item: &LineItem<Element>,
        missing: usize,
        why: &'static str,
    ) -> DeadEnd {
        self.short_of(part, item.count.as_ref().unwrap_or(&1.into()), missing, why)
    }

    /// What one cell of this part takes: a table holds a copy.
    fn cell_room(&self, part: &Part, own: usize) -> usize {
        own + if self.scope.tables[part.slot].is_some() { size_of::<i128>() } else { 0 }
    }

    /// Takes room for so many elements of this size.
    fn make_room(&mut self, part: &Part, count: i128, size: usize) -> Generated<usize> {
        if count < 0 {
            return Err(self.unmet(part.place, "this count is negative"));
        }
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.room_used = self.room_used.saturating_add(count.saturating_mul(size));
        if self.room_used > self.plan.room { Err(DeadEnd::TooLarge(part.place)) } else { Ok(count) }
    }

    fn unmet(&mut self, place: Place, why: &'static str) -> DeadEnd {
        *self.failures.entry((place, why)).or_default() += 1;
        DeadEnd::Unmet
    }

    fn refused(&mut self, need: &Need) -> DeadEnd {
        self.unmet(need.place, need.failure)
    }
}
