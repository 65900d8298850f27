//! Which pattern each item follows.

use super::Generator;
use super::counts::FAILURES_AT_FULL_SIZE;
use super::pattern::{Pattern, Sequence};
use super::plan::{Counts, Patterns};
use crate::syntax::Slot;

impl Generator<'_> {
    /// The sequence for an item that has `count` values in this test. Hand it to [`Self::put_back`].
    pub(super) fn take_sequence(
        &mut self,
        slot: Slot,
        count: usize,
        column: usize,
    ) -> Box<Sequence> {
        if self.failed == 0
            && let Some(sequence) = self.sequences[slot].take()
        {
            return sequence;
        }
        let is_size = self.insights[slot].is_bound && self.plan.counts == Counts::Largest;
        let patterns =
            if self.insights[slot].is_index { self.plan.indices } else { self.plan.values };
        let is_plain = patterns == Patterns::All(Pattern::Uniform);
        let exception = self.plan.exceptions.patterns.get(&slot).filter(|_| self.failed == 0);
        let pattern = exception.copied().unwrap_or_else(|| match (patterns, self.plan.lone) {
            _ if count == 1 && is_size && self.failed < FAILURES_AT_FULL_SIZE => Pattern::Largest,
            _ if self.failed > 0 && is_plain => Pattern::Uniform,
            _ if self.failed > 0 => {
                self.random.pick(&[Pattern::Uniform, Pattern::Uniform, Pattern::Mixed])
            }
            (_, Some(lone)) if count == 1 => lone,
            _ if count == 1 && self.plan.counts == Counts::Random => {
                self.random.pick(&[Pattern::Mixed, Pattern::Mixed, Pattern::Uniform])
            }
            _ if count == 1 => {
                use Pattern::{High, Largest, Middle, Mixed, Primes, Smallest, Special, Uniform};
                self.random.pick(&[
                    Largest, Largest, Largest, Smallest, Middle, High, Mixed, Mixed, Uniform,
                    Special, Special, Primes,
                ])
            }
            (Patterns::All(pattern), _) => pattern,
            (Patterns::AnyOf(patterns), _) => self.random.pick(patterns),
            (Patterns::Wide, _) => [Pattern::Smallest, Pattern::Largest][self.wide_side(slot)],
            (Patterns::Opposed, _) => [Pattern::Rising, Pattern::Falling][column % 2],
        });
        if self.failed == 0 && !self.syntax.names[slot].text.is_empty() {
            self.notes[slot].1 = Some(match (count, pattern) {
                (1, Pattern::Largest) => "largest",
                (1, Pattern::Smallest) => "smallest",
                (1, Pattern::Middle) => "halfway",
                (1, Pattern::Primes) => "a large prime",
                (1, Pattern::PrimeSquare) => pattern.description(),
                (1, _) => "random",
                _ => pattern.description(),
            });
        }
        let mut sequence = Sequence::new(pattern, column, &mut self.random);
        sequence.is_unlimited = self.plan.is_uneven && self.random.percent(40);
        sequence.into()
    }

    pub(super) fn put_back(&mut self, slot: Slot, sequence: Box<Sequence>) {
        if self.failed == 0 {
            self.sequences[slot] = Some(sequence);
        }
    }

    /// 1 for an item that has the bounds of the one before it, as `r` has those of `l`.
    fn wide_side(&self, slot: Slot) -> usize {
        let top = |slot: Slot| {
            let name = &self.syntax.names[slot];
            name.element_bounds.unwrap_or(name.bounds).high
        };
        let follows_smallest = |before: &Slot| {
            let is_smallest = |sequence: &Sequence| sequence.pattern == Pattern::Smallest;
            top(*before).abs_diff(top(slot)) <= 1
                && self.sequences[*before].as_deref().is_some_and(is_smallest)
        };
        let next =
            (slot + 1..self.sequences.len()).find(|&next| !self.syntax.names[next].is_gathered);
        let has_partner = next.is_some_and(|next| top(next).abs_diff(top(slot)) <= 1);
        usize::from(slot.checked_sub(1).filter(follows_smallest).is_some() || !has_partner)
    }
}
