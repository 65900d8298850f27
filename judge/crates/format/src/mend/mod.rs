//! Making an edited tree agree with its format again.
//!
//! One walk in the order of the text moves each value into its range, and brings each array to
//! its count. A [`Cut`] lowers one count on the way, and whatever that count counts loses the same
//! stretch: from `n, a[n], b[n], tree n` go the same elements of both arrays, and those vertices.
//!
//! Where a `require` then fails, its block is [repaired](crate::repair) and walked again.

mod cut;
mod graphs;
mod letters;
mod numbers;
mod repeats;

use crate::Format;
use crate::domain::Domain;
use crate::expression::Expression;
use crate::implied::{Narrower, Role};
use crate::interval::Interval;
use crate::random::Random;
use crate::repair::{Purpose, Workshop, repair};
use crate::scope::{Scope, TOO_MUCH_WORK};
use crate::syntax::{Kind, LineItem, Part, Range, Sieve, Slot};
use crate::value::{Block, Value};
use cut::resize;
pub(crate) use cut::{Cut, CutKind};
pub(crate) use letters::mend_square;
pub(crate) use repeats::mend_matrix;

/// A block gets so many rounds of repair, as long as they change few cells.
const MOST_ROUNDS: u32 = 24;
/// A round that changes more cells, or passes over many more, must show progress.
const FEW_CHANGES: usize = 200;
const CELLS_FOR_ROUNDS: usize = 2_000_000;
/// An item that is made up has no more values than this.
const MOST_NEW_VALUES: usize = 1_000_000;

/// Mends a whole input for a shrinker.
pub(crate) fn mend(format: &Format, values: &mut Block, cut: Option<Cut>) -> Option<()> {
    let walk = |values: &mut Block, cut| {
        let scope = &mut Scope::new(&format.syntax);
        let shop =
            Workshop { format, scope, random: &mut Random::new(0), purpose: Purpose::Shrinking };
        let mut mender = Mender::new(shop, cut);
        mender.block(&format.syntax.body, values).map(|()| mender.needs_another_walk)
    };
    if walk(values, cut)? {
        walk(values, None)?;
    }
    Some(())
}

/// Mends the start of a block, whose last part is a `require` that fails. `mark` is that of the
/// sets before the block. The scope follows the values.
pub(crate) fn mend_block(
    shop: Workshop,
    parts: &[Part],
    values: &mut [Value],
    mark: usize,
) -> Option<()> {
    Mender::new(shop, None).meet_conditions(parts, values, Walked::UpTo(parts.len()), mark)
}

struct Mender<'a> {
    shop: Workshop<'a>,
    cut: Option<Cut>,
    /// How many values of the cut's slot have gone by.
    seen: usize,
    /// The cut as it was made, while its count is in scope.
    made: Option<Cut>,
    /// Earlier counts that must change by so much, once the walk is back in their block.
    recounts: Vec<(Slot, i128)>,
    /// A cut can be made only once, so what needs a block walked again has to wait.
    needs_another_walk: bool,
    /// Of the present item.
    domain: Domain,
}

enum Walked {
    Whole,
    /// So many parts, of which the last is a `require` that fails.
    UpTo(usize),
}

impl<'a> Mender<'a> {
    fn new(shop: Workshop<'a>, cut: Option<Cut>) -> Self {
        Self {
            shop,
            cut,
            seen: 0,
            made: None,
            recounts: Vec::new(),
            needs_another_walk: false,
            domain: Domain::default(),
        }
    }

    fn block(&mut self, parts: &[Part], values: &mut [Value]) -> Option<()> {
        let mark = self.shop.scope.sets.mark();
        let walked = self.walk(parts, values)?;
        self.meet_conditions(parts, values, walked, mark)?;
        if self.made.is_none() && self.recounts.is_empty() {
            return Some(());
        }
        for (part, value) in parts.iter().zip(values) {
            self.made.take_if(|cut| cut.slot == part.slot);
            for (_, change) in self.recounts.extract_if(.., |(slot, _)| *slot == part.slot) {
                let number = value.numbers_mut().first_mut()?;
                *number = number.checked_add(change)?;
                self.needs_another_walk = true;
            }
        }
        Some(())
    }

    fn meet_conditions(
        &mut self,
        parts: &[Part],
        values: &mut [Value],
        walked: Walked,
        mark: usize,
    ) -> Option<()> {
        let Walked::UpTo(mut end) = walked else { return Some(()) };
        let mut cells = 0;
        // Of the last round from either end.
        let mut changes = [usize::MAX; 2];
        for round in 0..MOST_ROUNDS {
            let effort = repair(&mut self.shop, &parts[..end], values, round);
            if effort.changes == 0 {
                break;
            }
            self.shop.scope.sets.undo_to(mark);
            let Walked::UpTo(reached) = self.walk(parts, values)? else { return Some(()) };
            cells += effort.cells;
            let before = std::mem::replace(&mut changes[round as usize % 2], effort.changes);
            let is_stuck = effort.changes > FEW_CHANGES.max(before / 4 * 3);
            if std::mem::replace(&mut end, reached) < reached {
                changes = [usize::MAX; 2];
            } else if is_stuck || round >= 3 && cells > CELLS_FOR_ROUNDS {
                break;
            }
        }
        None
    }

    /// A value that is missing is made up.
    fn walk(&mut self, parts: &[Part], values: &mut [Value]) -> Option<Walked> {
        for (index, (part, value)) in parts.iter().zip(values).enumerate() {
            match (&part.kind, value) {
                (Kind::Numbers(item), Value::Number(number)) => {
                    self.scalar(part, &item.element, number)?
                }
                (Kind::Numbers(item), Value::Numbers(numbers)) => {
                    self.array(part, item, numbers)?
                }
                (Kind::Numbers(item), missing) => *missing = self.new_numbers(part, item)?,
                (Kind::Words(item), Value::Words(words)) => self.words(part, item, words)?,
                (Kind::Words(item), missing) => *missing = self.new_words(part, item)?,
                (Kind::Grid(grid), Value::Words(rows)) => self.grid(part, grid, rows)?,
                (Kind::Repeat(repeat), Value::Blocks(blocks)) => {
                    self.repeat(part, repeat, blocks)?
                }
                (Kind::Choose(choices), Value::Chosen(index, block)) => {
                    self.choose(choices, index, block)?
                }
                (Kind::Grid(_) | Kind::Repeat(_) | Kind::Choose(_), _) => return None,
                (Kind::Require(condition), _) => match self.shop.scope.evaluate(condition) {
                    Ok(1) => {}
                    Err(TOO_MUCH_WORK) => return None,
                    _ if self.cut.is_some() => self.needs_another_walk = true,
                    _ => return Some(Walked::UpTo(index + 1)),
                },
                (Kind::Tally(..) | Kind::Total(_), _) => {}
            }
        }
        Some(Walked::Whole)
    }

    /// The length that the next value of `slot` is to have, within the domain.
    fn shorten(&mut self, slot: Slot, length: i128) -> i128 {
        let cut = self.cut.filter(|cut| cut.slot == slot);
        self.seen += usize::from(cut.is_some());
        let Some(cut) = cut.filter(|cut| self.seen == cut.occurrence + 1) else {
            return self.allowed(slot, length);
        };
        let wanted = match cut.kind {
            CutKind::Truncate => cut.start as i128,
            _ => length - cut.length as i128,
        };
        let shorter = self.allowed(slot, wanted.min(length));
        if shorter < length {
            let start = cut.start.min(usize::try_from(shorter).unwrap_or(0));
            self.made =
                usize::try_from(length - shorter).ok().map(|length| Cut { start, length, ..cut });
        }
        shorter
    }

    /// The nearest value of the domain. A count that shrinks also heeds what is implied, such as
    /// being even.
    fn allowed(&self, slot: Slot, value: i128) -> i128 {
        let Workshop { format, scope, purpose, .. } = &self.shop;
        let insight = &format.insights[slot];
        let value = self.domain.snap(value);
        let looks_ahead = insight.role != Role::Value
            && !insight.outlook.is_empty()
            && *purpose == Purpose::Shrinking;
        let Some(hull) = self.domain.hull().filter(|_| looks_ahead) else { return value };
        let mut intervals = Vec::new();
        let mut narrower =
            Narrower::new(&format.syntax.names, scope, &insight.outlook, &mut intervals);
        self.domain.snap(narrower.nearest(hull, value))
    }

    /// Makes the domain that of a length.
    fn allow_lengths(&mut self, lengths: &Range) -> Option<Interval> {
        let lengths = self.shop.scope.interval(lengths).ok()?;
        self.domain = Domain::new([lengths], Sieve::All);
        Some(lengths)
    }

    /// The cut, if `count` depends on it.
    fn cut_of(&self, count: &Expression) -> Option<Cut> {
        self.made.filter(|cut| count.mentions(cut.slot))
    }

    fn count(&self, count: &Expression) -> Option<usize> {
        usize::try_from(self.shop.scope.evaluate(count).ok()?).ok()
    }

    fn elements<Element>(&self, item: &LineItem<Element>) -> Option<usize> {
        item.count.as_ref().map_or(Some(1), |count| self.count(count))
    }

    fn resize<T: Clone>(&self, elements: &mut Vec<T>, count: &Expression) -> Option<()> {
        resize(elements, self.count(count)?, self.cut_of(count))
    }
}
