//! A problem in the puzzle's own terms, which is numbered when a search starts.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::RangeInclusive;

use crate::all_covers;
use crate::collections::hash::QuickHash;
use crate::collections::lists::Lists;
use crate::exact_cover::ExactCover;
use crate::exact_cover::engine::GaveUp;

/// A problem whose items are any hashable values, and whose options each carry a payload.
///
/// The items that you require are primary. Any other that an option names is secondary. A solution
/// is the payloads of its options, in the order that they were added. A search takes exponential
/// time at worst, and panics if an option repeats an item, or colours a required one.
///
/// ```
/// // Four queens: one in each row and column, and at most one on a diagonal.
/// let mut model = algo::exact_cover::Model::new();
/// for row in 0..4 {
///     model.require([("row", row), ("column", row)]);
///     for column in 0..4 {
///         let rising = ("rising", row + column);
///         let falling = ("falling", row - column);
///         model.add_option(column, [("row", row), ("column", column), rising, falling]);
///     }
/// }
/// assert_eq!(model.count_solutions(), 2);
/// assert!(model.first_few(2).contains(&vec![&1, &3, &0, &2]));
/// ```
#[derive(Clone, Debug)]
pub struct Model<Item, Payload> {
    /// Items are numbered as they are met.
    numbers: HashMap<Item, u32, QuickHash>,
    required: Vec<(u32, RangeInclusive<usize>)>,
    options: Lists<(u32, Option<u32>)>,
    payloads: Vec<Payload>,
}

impl<Item: Hash + Eq, Payload> Default for Model<Item, Payload> {
    fn default() -> Self {
        Model::new()
    }
}

impl<Item: Hash + Eq, Payload> Model<Item, Payload> {
    /// A model with no items or options yet.
    pub fn new() -> Self {
        let numbers = HashMap::default();
        Model { numbers, required: Vec::new(), options: Lists::new(), payloads: Vec::new() }
    }

    /// Has a solution cover each of `items` exactly once. O(1) each.
    pub fn require(&mut self, items: impl IntoIterator<Item = Item>) {
        items.into_iter().for_each(|item| self.require_times(item, 1..=1));
    }

    /// Has a solution cover `item` a number of `times` in that range, whatever was required of it
    /// before. O(1). A search panics if the range is empty.
    ///
    /// ```
    /// let mut model = algo::exact_cover::Model::new();
    /// model.require_times("guest", 2..=2);
    /// for (guest, seat) in [("Ann", "left"), ("Bo", "left"), ("Bo", "right")] {
    ///     model.add_option((guest, seat), ["guest", guest, seat]);
    /// }
    /// assert_eq!(model.first(), Some(vec![&("Ann", "left"), &("Bo", "right")]));
    /// ```
    pub fn require_times(&mut self, item: Item, times: RangeInclusive<usize>) {
        self.required.push((number(&mut self.numbers, item), times));
    }

    /// Adds an option that covers `items`. One without a required item is in no solution.
    /// O(its items).
    pub fn add_option(&mut self, payload: Payload, items: impl IntoIterator<Item = Item>) {
        self.add_coloured_option(payload, items.into_iter().map(|item| (item, None)));
    }

    /// Adds an option that shares each item that has a colour with the options that give it the
    /// same one. O(its items).
    pub fn add_coloured_option(
        &mut self,
        payload: Payload,
        items: impl IntoIterator<Item = (Item, Option<u32>)>,
    ) {
        let numbers = &mut self.numbers;
        self.options.push(items.into_iter().map(|(item, colour)| (number(numbers, item), colour)));
        self.payloads.push(payload);
    }

    /// One solution. The same model always gives the same one.
    pub fn first(&self) -> Option<Vec<&Payload>> {
        self.first_within(u64::MAX).unwrap_or(None)
    }

    /// Like `first`, but gives up after about `effort` steps, of a few nanoseconds each.
    pub fn first_within(&self, effort: u64) -> Result<Option<Vec<&Payload>>, GaveUp> {
        Ok(self.numbered().first_within(effort)?.map(|options| self.payloads(&options)))
    }

    /// Up to `limit` different solutions. Ask for two to learn whether there is just one.
    pub fn first_few(&self, limit: usize) -> Vec<Vec<&Payload>> {
        let solutions = all_covers::first_few(&self.numbered(), limit);
        solutions.iter().map(|options| self.payloads(options)).collect()
    }

    // A bundle keeps each method whose name is called on anything. So the next two avoid the names
    // of an iterator's, which would bring the full search along with every model.

    /// The number of solutions, or `u128::MAX` if there are at least that many.
    pub fn count_solutions(&self) -> u128 {
        all_covers::count(&self.numbered())
    }

    /// Shows `visit` every solution, until it returns an error.
    pub fn visit_solutions<'a, E>(
        &'a self,
        mut visit: impl FnMut(Vec<&'a Payload>) -> Result<(), E>,
    ) -> Result<(), E> {
        let visit = |options: &[usize]| visit(self.payloads(options));
        all_covers::try_for_each(&self.numbered(), visit)
    }

    /// The payloads of `options`, which are numbered from 0 as they were added. Panics beyond them.
    pub fn payloads(&self, options: &[usize]) -> Vec<&Payload> {
        options.iter().map(|&option| &self.payloads[option]).collect()
    }

    /// The same problem in numbers, with items in the order required, as a census needs. O(its size).
    pub fn numbered(&self) -> ExactCover {
        let mut places = vec![None; self.numbers.len()];
        let mut placed = 0;
        let mut place = |item: u32| {
            *places[item as usize].get_or_insert_with(|| {
                placed += 1;
                placed - 1
            })
        };
        let primary = self.required.iter().map(|it| place(it.0) + 1).max().unwrap_or(0);
        let mut problem = ExactCover::new(primary, self.numbers.len() - primary);
        for (item, times) in &self.required {
            problem.set_multiplicity(place(*item), times.clone());
        }
        for items in self.options.iter() {
            problem.add_coloured_option(items.iter().map(|&(item, colour)| (place(item), colour)));
        }
        problem
    }
}

fn number<Item: Hash + Eq>(numbers: &mut HashMap<Item, u32, QuickHash>, item: Item) -> u32 {
    let next = numbers.len() as u32;
    *numbers.entry(item).or_insert(next)
}
