//! The values that an item may have, once its expressions are worked out.

use crate::expression::Undefined;
use crate::interval::{Interval, nearest_in};
use crate::primes;
use crate::scope::Scope;
use crate::syntax::{Number, Sieve};

#[derive(Clone, Debug, Default)]
pub(super) struct Domain {
    /// Sorted, apart and not empty.
    ranges: Vec<Interval>,
    sieve: Sieve<i128>,
}

impl Domain {
    pub fn new(ranges: impl IntoIterator<Item = Interval>, sieve: Sieve<i128>) -> Self {
        let mut domain = Self { ranges: ranges.into_iter().collect(), sieve };
        domain.tidy();
        domain
    }

    pub fn of_values(values: impl IntoIterator<Item = i128>) -> Self {
        Self::new(values.into_iter().map(Interval::only), Sieve::All)
    }

    /// Becomes the domain of `number`. For a member of a set, it lies within the span of that.
    pub fn fill(&mut self, number: &Number, scope: &Scope) -> Result<(), Undefined> {
        self.ranges.clear();
        for range in &number.ranges {
            self.ranges.push(scope.interval(range)?);
        }
        if let Some(set) = number.source_set() {
            self.ranges =
                Vec::from_iter(scope.sets.hull(set).map(|it| it.intersect(self.ranges[0])));
        }
        self.sieve = match &number.sieve {
            Sieve::All => Sieve::All,
            Sieve::Prime => Sieve::Prime,
            Sieve::Step(step) => match scope.evaluate(step)? {
                ..=0 => return Err("a step is not above 0"),
                step => Sieve::Step(step),
            },
        };
        self.tidy();
        Ok(())
    }

    #[inline]
    fn tidy(&mut self) {
        self.ranges.retain(|range| !range.is_empty());
        if self.ranges.len() > 1 {
            self.ranges.sort_unstable();
            self.ranges.dedup_by(|later, earlier| {
                let overlaps = later.low <= earlier.high;
                if overlaps {
                    *earlier = earlier.join(*later);
                }
                overlaps
            });
        }
        if self.sieve == Sieve::Prime && self.at_least(0).is_none() {
            self.ranges.clear();
        }
    }

    pub fn ranges(&self) -> &[Interval] {
        &self.ranges
    }

    /// Whether it is all of one range.
    pub fn is_plain(&self) -> bool {
        self.ranges.len() == 1 && !self.has_sieve()
    }

    pub fn has_sieve(&self) -> bool {
        self.sieve != Sieve::All
    }

    pub fn step(&self) -> i128 {
        if let Sieve::Step(step) = self.sieve { step } else { 1 }
    }

    /// An interval that holds it, unless it is empty.
    pub fn hull(&self) -> Option<Interval> {
        Some(Interval::new(self.ranges.first()?.low, self.ranges.last()?.high))
    }

    /// Its values in `limits`.
    pub fn within(&self, limits: Interval) -> Self {
        // Steps count from the low end, so that must be one of the values.
        let Some(low) = self.at_least(limits.low) else { return Self::default() };
        let limits = Interval::new(low, limits.high);
        Self::new(self.ranges.iter().map(|range| range.intersect(limits)), self.sieve)
    }

    pub fn contains(&self, value: i128) -> bool {
        self.at_least(value) == Some(value)
    }

    /// Its first value from `least` on.
    pub fn at_least(&self, least: i128) -> Option<i128> {
        self.ranges.iter().filter(|range| range.high >= least).find_map(|range| {
            let least = least.max(range.low);
            let value = match self.sieve {
                Sieve::All => least,
                Sieve::Step(step) => {
                    least.checked_add(range.low.checked_sub(least)?.rem_euclid(step))?
                }
                Sieve::Prime => (least.max(2)..=range.high.min(primes::LARGEST))
                    .find(|&it| primes::is_prime(it))?,
            };
            range.contains(value).then_some(value)
        })
    }

    /// Its last value up to `most`.
    pub fn at_most(&self, most: i128) -> Option<i128> {
        self.ranges.iter().rev().filter(|range| range.low <= most).find_map(|range| {
            let most = most.min(range.high);
            let value = match self.sieve {
                Sieve::All => most,
                Sieve::Step(step) => most - most.checked_sub(range.low)? % step,
                Sieve::Prime => primes::at_most(most)?,
            };
            range.contains(value).then_some(value)
        })
    }

    /// Its nearest value, or under a sieve the next below, which takes half the search. It is
    /// `value` if there is none.
    #[inline]
    pub fn snap(&self, value: i128) -> i128 {
        match self.sieve {
            Sieve::All => nearest_in(&self.ranges, value),
            _ => self.at_most(value).or_else(|| self.at_least(value)).unwrap_or(value),
        }
    }

    /// The same among its values in `limits`.
    pub fn snap_within(&self, limits: Interval, value: i128) -> Option<i128> {
        let value = limits.nearest(value);
        let fits = |it: &i128| limits.contains(*it);
        let snapped = Some(self.snap(value)).filter(|it| fits(it) && !self.ranges.is_empty());
        snapped
            .or_else(|| self.at_most(value).filter(fits))
            .or_else(|| self.at_least(value).filter(fits))
    }

    /// In rising order.
    pub fn values(&self) -> impl Iterator<Item = i128> {
        self.values_from(i128::MIN)
    }

    pub fn values_from(&self, least: i128) -> impl Iterator<Item = i128> {
        std::iter::successors(self.at_least(least), |value| self.at_least(value.checked_add(1)?))
    }
}
