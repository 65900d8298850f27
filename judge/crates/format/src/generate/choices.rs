//! Picking among the lines of a `choose`, and among all the blocks that there can be.

use super::pattern::{Pattern, Sequence};
use super::{DeadEnd, Generated, Generator};
use crate::domain::Domain;
use crate::interval::Interval;
use crate::syntax::{Kind, Part, Repeat};
use crate::value::{Block, Value};

impl Generator<'_> {
    pub(super) fn choose(&mut self, part: &Part, choices: &[Vec<Part>]) -> Generated<Value> {
        use Pattern::{Alternating, Falling, Rising, Runs, Uniform};
        // All the updates and then all the queries is as hard as a mix, and in another way.
        let patterns =
            [Uniform, Uniform, Uniform, Rising, Uniform, Falling, Uniform, Alternating, Runs];
        let mut sequence = self.sequences[part.slot].take().unwrap_or_else(|| {
            let exception = self.plan.exceptions.patterns.get(&part.slot).copied();
            let pattern = exception.unwrap_or_else(|| match self.plan.structure {
                Some(index) => patterns[index % patterns.len()],
                None if self.random.percent(70) => self.random.pick(&patterns),
                None => self.random.pick(Pattern::EXTREME),
            });
            Sequence::new(pattern, 0, &mut self.random).into()
        });
        let all = Interval::new(0, choices.len() as i128 - 1);
        let at = self.position;
        let wanted = match self.failed > 0 || at.count == 1 {
            true => self.random.below(choices.len()),
            false => sequence.next(all, at, &[], &mut self.random) as usize,
        };
        self.sequences[part.slot] = Some(sequence);
        let mut failure = DeadEnd::Exhausted;
        for index in (wanted..choices.len()).chain(0..wanted) {
            match self.block(&choices[index]) {
                Err(DeadEnd::Exhausted) => {}
                Err(DeadEnd::Unmet) => failure = DeadEnd::Unmet,
                outcome => return Ok(Value::Chosen(index as u32, outcome?)),
            }
        }
        Err(failure)
    }

    /// The blocks that single numbers can form, as far as about so many `steps` reach.
    pub(super) fn all_blocks(&mut self, repeat: &Repeat, steps: usize) -> Vec<Block> {
        let parts = &repeat.body;
        let mut found = Vec::new();
        let needs = &self.insights[parts[0].slot].block;
        let is_plain = |part: &Part| match &part.kind {
            Kind::Numbers(item) => item.count.is_none() && item.element.membership.is_none(),
            kind => matches!(kind, Kind::Require(_)),
        };
        if parts.iter().all(is_plain) && !needs.mentions(repeat.index) && repeat.carried.is_empty()
        {
            self.extend_blocks(parts, &mut Vec::new(), &mut found, &mut (steps + 1000));
        }
        self.random.shuffle(&mut found);
        found
    }

    fn extend_blocks(
        &mut self,
        parts: &[Part],
        start: &mut Block,
        found: &mut Vec<Block>,
        steps: &mut usize,
    ) {
        let Some(part) = parts.get(start.len()) else { return found.push(start.clone()) };
        let mut descend = |generator: &mut Self, value, steps: &mut usize| {
            start.push(value);
            generator.extend_blocks(parts, start, found, steps);
            start.pop();
        };
        match &part.kind {
            Kind::Require(condition) if self.scope.evaluate(condition) == Ok(1) => {
                descend(self, Value::Nothing, steps)
            }
            Kind::Numbers(item) => {
                let mut domain = Domain::default();
                if domain.fill(&item.element, &self.scope).is_err() {
                    return;
                }
                for number in domain.values() {
                    let Some(left) = steps.checked_sub(1) else { return };
                    *steps = left;
                    self.scope.set_number(part.slot, &item.element.spelling, number);
                    descend(self, Value::Number(number), steps);
                }
            }
            _ => {}
        }
    }
}
