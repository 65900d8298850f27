//! The patterns that a run of values can follow, be they numbers, letters or kinds of query.

use super::special;
use crate::interval::Interval;
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pattern {
    Uniform,
    /// Each value is drawn in a way of its own, mostly where programs go wrong.
    Mixed,
    Largest,
    Smallest,
    Middle,
    Equal,
    TwoValued,
    FewValued,
    /// Mostly one end of the range, as in a sparse vector.
    Sparse,
    Ends,
    High,
    /// Within a few of the largest, so that ratios are too near for a `double` to tell apart.
    Top,
    Logarithmic,
    Rising,
    Falling,
    CountingUp,
    CountingDown,
    Mountain,
    Alternating,
    Walk,
    Spike,
    Runs,
    /// Two to four runs, so that counts before and after a place are both large.
    Blocks,
    /// The smallest around the largest, so that one value lies far on both sides of another.
    Thirds,
    Periodic,
    Palindrome,
    ThueMorse,
    Fibonacci,
    Special,
    /// Their sums and products wrap around to exactly 0.
    PowersOfTwo,
    /// 1, 2, 4 and so on, whose subsets all have different sums.
    Doubling,
    /// 1, 11 and 111, which cannot be told apart once they are joined into a key.
    Ones,
    Primes,
    /// The worst case of factoring by trial division.
    PrimeSquare,
    Colliding,
}

impl Pattern {
    /// Repeats make a pattern more likely.
    #[rustfmt::skip]
    pub const FOR_ANY_SIZE: &[Self] = {
        use Pattern::*;
        &[
            Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Uniform, Uniform,
            Mixed, Mixed, Mixed, Mixed, Mixed, Mixed, Largest, Smallest, Equal, TwoValued, TwoValued,
            FewValued, FewValued, Ends, High, High, Logarithmic, Rising, Falling, CountingUp,
            CountingDown, Mountain, Alternating, Walk, Walk, Spike, Runs, Periodic, Palindrome, Special,
            Sparse, Sparse, Blocks, Ones,
        ]
    };

    /// For all the items of an input at once.
    pub const SHARED: &[Self] = {
        use Pattern::*;
        &[
            Uniform,
            Uniform,
            Mixed,
            Mixed,
            Ends,
            Ends,
            High,
            Top,
            Logarithmic,
            Special,
            PowersOfTwo,
            Ones,
        ]
    };

    #[rustfmt::skip]
    pub const EXTREME: &[Self] = {
        use Pattern::*;
        &[
            Uniform, Uniform, Uniform, Uniform, Largest, Largest, Largest, Smallest, Smallest, Smallest,
            Mixed, Equal, TwoValued, FewValued, Ends, High, Logarithmic, Rising, Falling, CountingUp,
            CountingDown, Mountain, Alternating, Walk, Spike, Runs, Periodic, Palindrome, ThueMorse,
            Fibonacci, Special, Primes, Colliding, Sparse, Sparse, Blocks, Blocks, Doubling,
        ]
    };

    pub fn description(self) -> &'static str {
        match self {
            Self::Uniform => "random",
            Self::Mixed => "mixed",
            Self::Largest => "all largest",
            Self::Smallest => "all smallest",
            Self::Middle | Self::Equal => "all equal",
            Self::TwoValued => "two-valued",
            Self::FewValued => "of few values",
            Self::Sparse => "mostly at one end of the range",
            Self::Ends => "at the ends of the range",
            Self::High | Self::Top => "near the largest",
            Self::Logarithmic => "of all magnitudes",
            Self::Rising | Self::CountingUp => "rising",
            Self::Falling | Self::CountingDown => "falling",
            Self::Mountain => "rising, then falling",
            Self::Alternating => "alternating",
            Self::Walk => "with near-equal neighbours",
            Self::Spike => "all equal but one",
            Self::Runs => "in runs",
            Self::Blocks | Self::Thirds => "in a few long runs",
            Self::Periodic => "periodic",
            Self::Palindrome => "a palindrome",
            Self::ThueMorse => "a Thue-Morse sequence",
            Self::Fibonacci => "a Fibonacci word",
            Self::Special => "powers, primes and the like",
            Self::PowersOfTwo => "powers of two",
            Self::Doubling => "doubling",
            Self::Ones => "made of ones",
            Self::Primes => "large primes",
            Self::PrimeSquare => "the square of a prime",
            Self::Colliding => "colliding in a hash table",
        }
    }
}

/// The place of a value in its run.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub index: usize,
    pub count: usize,
}

impl Position {
    /// Within a run of `count` that stands at this position of a longer one.
    pub fn inner(self, index: usize, count: usize) -> Self {
        let start = self.index.saturating_mul(count);
        Self { index: start.saturating_add(index), count: self.count.saturating_mul(count) }
    }
}

/// Draws the values of one item.
pub(super) struct Sequence {
    pub pattern: Pattern,
    /// Whether its values may go beyond the magnitude of the plan.
    pub is_unlimited: bool,
    /// Random, and the same for the whole run.
    salt: usize,
    /// How far counting is ahead, so that `u v` can make a chain.
    head_start: i128,
    /// Values that the pattern comes back to.
    anchors: Vec<i128>,
    previous: Option<i128>,
}

impl Sequence {
    pub fn new(pattern: Pattern, head_start: usize, random: &mut Random) -> Self {
        let salt = random.below(1 << 30);
        let head_start = head_start as i128;
        Self { pattern, is_unlimited: false, salt, head_start, anchors: Vec::new(), previous: None }
    }

    /// `echoes` are earlier values of the input.
    pub fn next(
        &mut self,
        range: Interval,
        at: Position,
        echoes: &[i128],
        random: &mut Random,
    ) -> i128 {
        let Position { index, count } = at;
        let Interval { low, high } = range;
        let along = |step: usize, steps: usize| {
            (range.span() as f64 * step as f64 / steps.max(1) as f64).round() as i128
        };
        let counted = || (index as i128 + self.head_start) % range.span().saturating_add(1).max(1);
        let value = match self.pattern {
            Pattern::Uniform => return random.within(range),
            Pattern::Mixed => special::mixed(range, echoes, random),
            Pattern::Largest => high,
            Pattern::Smallest => low,
            Pattern::Middle => low.midpoint(high),
            Pattern::Equal => self.anchor(0, range, random),
            Pattern::TwoValued => self.anchor(random.below(2), range, random),
            Pattern::FewValued => self.anchor(random.below(3 + self.salt % 4), range, random),
            Pattern::Sparse => {
                let distance = match random.below(4 << (self.salt % 3)) {
                    0 if self.salt % 5 < 3 => 1,
                    0 => random.within(Interval::new(0, range.span())),
                    _ => 0,
                };
                if self.salt % 7 < 4 { low.saturating_add(distance) } else { high - distance }
            }
            Pattern::Ends => special::near_end(range, random),
            Pattern::High => {
                high - random.within(Interval::new(0, range.span() >> (1 + self.salt % 8)))
            }
            Pattern::Top => high.saturating_sub(random.below(4) as i128),
            Pattern::Logarithmic => special::any_magnitude(range, random),
            Pattern::Rising => low.saturating_add(along(index, count - 1)),
            Pattern::Falling => high.saturating_sub(along(index, count - 1)),
            Pattern::CountingUp => self.previous.get_or_insert(low).saturating_add(counted()),
            Pattern::CountingDown => high - counted(),
            Pattern::Mountain => {
                low.saturating_add(along(index.min((count - 1).saturating_sub(index)), count / 2))
            }
            Pattern::Alternating => [low, high][(index + self.salt) % 2],
            Pattern::Walk => {
                let previous =
                    self.previous.unwrap_or_else(|| special::mixed(range, echoes, random));
                let next = previous.saturating_add(random.pick(&[-2, -1, -1, 0, 0, 1, 1, 2]));
                *self.previous.insert(range.nearest(next))
            }
            Pattern::Spike => {
                let spike = [0, count - 1, count - 1, count / 2, self.salt % count][self.salt % 5];
                self.anchor(usize::from(index == spike), range, random)
            }
            Pattern::Runs => match self.previous {
                Some(previous) if random.below(2 + count.isqrt()) > 0 => previous,
                _ => *self.previous.insert(random.within(range)),
            },
            Pattern::Blocks => {
                let block = index.saturating_mul(2 + self.salt % 3) / count.max(1);
                let values = if self.salt % 5 < 2 { 2 } else { 4 };
                self.anchor(block % values, range, random)
            }
            Pattern::Thirds => [low, high][index.saturating_mul(3) / count.max(1) % 2],
            Pattern::Periodic => self.anchor(index % (2 + self.salt % 4), range, random),
            Pattern::Palindrome => {
                let mirrored = index.min((count - 1).saturating_sub(index));
                Random::new((self.salt ^ mirrored) as u64).within(range)
            }
            Pattern::ThueMorse => {
                // The second half is the complement, and has the same hash modulo 2^64.
                self.anchor(index.count_ones() as usize % 2, range, random)
            }
            Pattern::Fibonacci => {
                let floor = |index: usize| (index as f64 * 0.618_033_988_749_895) as usize;
                self.anchor((floor(index + 2) - floor(index + 1)).min(1), range, random)
            }
            Pattern::Special => special::notable(range, random),
            Pattern::PowersOfTwo => special::large_power_of_two(range, random),
            Pattern::Doubling => 1 << (index % (high.max(1).ilog2() as usize + 1)),
            Pattern::Ones => random.pick(&[1, 1, 11, 11, 111]),
            Pattern::Primes => {
                if self.anchors.is_empty() {
                    self.anchors = special::largest_primes(range, count.min(16));
                }
                self.anchors[index % self.anchors.len()]
            }
            Pattern::PrimeSquare => special::prime_up_to(high.max(4).isqrt()).pow(2),
            Pattern::Colliding => special::colliding(range, at),
        };
        range.nearest(value)
    }

    /// The first two differ where they can.
    fn anchor(&mut self, index: usize, range: Interval, random: &mut Random) -> i128 {
        while self.anchors.len() <= index {
            let mut value = special::mixed(range, &self.anchors, random);
            if self.anchors == [value] {
                value = if value < range.high { value + 1 } else { range.low };
            }
            self.anchors.push(value);
        }
        self.anchors[index]
    }
}
