//! What kind of input to generate.

use super::pattern::Pattern;
use super::variation::Exceptions;
use crate::random::Random;

/// The most memory that an input's tree may take.
pub(super) const MOST_ROOM: usize = 320 << 20;
/// Where the tests of a file have no limit on their sum, this is about two million values.
const ORDINARY_ROOM: usize = 40 << 20;

/// How large an input is to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// Counts of up to 8, which suit a brute force.
    #[default]
    Small,
    /// Counts of up to 1,000, and some thousands of values in all.
    Medium,
    /// The largest counts that can be, each in turn, and uniform values.
    Max,
}

/// Everything that decides an input, given a format.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) seed: u64,
    /// No count is above this, unless it must be.
    pub(super) size: i128,
    /// No value is further than this from the simplest of its range, unless it must be.
    pub(super) magnitude: i128,
    /// Whether some items are free of that limit.
    pub(super) is_uneven: bool,
    pub(super) counts: Counts,
    /// The most tests in a file.
    pub(super) tests: i128,
    pub(super) split: Split,
    pub(super) values: Patterns,
    /// For the [indices](crate::implied::Insight::is_index) of queries and the like.
    pub(super) indices: Patterns,
    /// For a value that is in no array and no `repeat`. `None` leaves it to chance.
    pub(super) lone: Option<Pattern>,
    /// An index into the lists of the shapes of graphs and grids. `None` leaves it to chance.
    pub(super) structure: Option<usize>,
    /// Whether arrays and words may be [near copies](super::copies) of earlier ones.
    pub(super) has_copies: bool,
    pub(super) exceptions: Exceptions,
    pub(super) room: usize,
    /// Whether an input that outgrows its room is made smaller, rather than refused.
    pub(super) may_scale_down: bool,
    /// Whether `size` was lowered for want of room.
    pub(super) has_shrunk: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Counts {
    Random,
    Uniform,
    /// Each in turn.
    Largest,
    /// The largest, and equal where they compete, as under `require n * m <= 1e6`.
    Balanced,
    /// As small as it can be while the later ones are largest: a dense graph.
    FirstSmall,
    /// A sparse graph.
    LaterSmall,
    /// A pattern half as long as its text, which fits in the most places at the most cost.
    LaterHalf,
    Smallest,
    /// Each is largest, smallest or in between.
    Mixed,
}

/// How tests share a `sum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Split {
    /// Only as many tests as can each be of the largest size.
    Packed,
    Even,
    /// Each takes all that the later ones can spare.
    InTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Patterns {
    All(Pattern),
    /// Each item takes one of these.
    AnyOf(&'static [Pattern]),
    /// Smallest and largest in turn along a line, as for the widest `l r`.
    Wide,
    /// Rising and falling in turn along a line, so that no pair dominates another.
    Opposed,
}

impl Plan {
    /// The plan of `judge generate`.
    pub fn new(seed: u64, size: Size) -> Self {
        let mut random = Random::new(!seed);
        match size {
            Size::Small => {
                let magnitude = random.pick(&[3, 10, 10, 100, u64::MAX, u64::MAX]);
                let plan = Self::random(seed, random.pick(&[3, 5, 8, 8]), magnitude);
                Self { tests: plan.tests.min(3), ..plan }
            }
            Size::Medium => {
                let plan = Self::random(seed, 1000, random.pick(&[1000, u64::MAX]));
                Self {
                    size: 1000,
                    tests: plan.tests.min(3),
                    counts: Counts::Balanced,
                    room: 1 << 18,
                    ..plan
                }
            }
            Size::Max => Self { counts: Counts::Largest, ..Self::uniform(seed) },
        }
    }

    /// Every count and value is uniform over what its range allows: a generator with no insight.
    pub fn uniform(seed: u64) -> Self {
        Self {
            seed,
            size: i128::MAX,
            magnitude: i128::MAX,
            is_uneven: false,
            counts: Counts::Uniform,
            tests: i128::MAX,
            split: Split::InTurn,
            values: Patterns::All(Pattern::Uniform),
            indices: Patterns::All(Pattern::Uniform),
            lone: Some(Pattern::Uniform),
            structure: Some(0),
            has_copies: false,
            exceptions: Exceptions::default(),
            room: MOST_ROOM,
            may_scale_down: false,
            has_shrunk: false,
        }
    }

    /// Counts of up to `size`, and values of up to `magnitude`, where the format allows so little.
    /// Values favour the ends of their range, repeats and near-equal neighbours.
    ///
    /// `u64::MAX` is no limit.
    pub fn random(seed: u64, size: u64, magnitude: u64) -> Self {
        let mut random = Random::new(seed ^ 0x5555);
        let widen =
            |limit: u64| if limit == u64::MAX { i128::MAX } else { i128::from(limit.max(1)) };
        let size = widen(size);
        let few = 2 + random.below(6) as i128;
        // Many small tests in a file cost hardly more than one.
        let (size, tests) = match random.below(10) {
            0..3 => (size, 1),
            3..6 => (size, random.pick(&[2, 3])),
            _ if size <= 12 => (size, random.pick(&[size, few, 4 * size])),
            6 => (few, size),
            _ => (size, few),
        };
        // Some failures need every item to be awkward in the same way, such as x and y of points.
        let shared = random.percent(30).then(|| random.pick(Pattern::SHARED));
        Self {
            seed,
            size,
            magnitude: widen(magnitude),
            is_uneven: false,
            counts: Counts::Random,
            tests,
            split: random.pick(&[Split::Even, Split::InTurn]),
            values: shared.map_or(Patterns::AnyOf(Pattern::FOR_ANY_SIZE), Patterns::All),
            indices: Patterns::AnyOf(Pattern::FOR_ANY_SIZE),
            lone: shared.filter(|_| random.percent(70)),
            structure: None,
            has_copies: random.percent(30),
            exceptions: Exceptions::default(),
            room: ORDINARY_ROOM,
            may_scale_down: true,
            has_shrunk: false,
        }
    }

    /// Like [`random`](Self::random), but with counts as near to `size` as they can be, and uniform values.
    pub fn plain(seed: u64, size: u64, magnitude: u64) -> Self {
        let Self { size, magnitude, room, may_scale_down, .. } =
            Self::random(seed, size, magnitude);
        Self {
            size,
            magnitude,
            room,
            may_scale_down,
            counts: Counts::Balanced,
            tests: 3,
            ..Self::uniform(seed)
        }
    }

    /// The same, but some items take values of any magnitude: large prices on a short road.
    #[must_use]
    pub fn uneven(self) -> Self {
        Self { is_uneven: true, ..self }
    }

    /// The same kind of input as one test, with every count as near to `size` as it can be.
    #[must_use]
    pub fn filled_to(&self, size: u64) -> Self {
        Self { size: size.into(), counts: Counts::Balanced, tests: 1, ..self.clone() }
    }

    /// The same shape with no count above `size`, and with few tests unless they are tiny.
    #[must_use]
    pub fn capped_at(&self, size: u64) -> Self {
        let tests = match (self.counts, self.split) {
            (Counts::Smallest, _) => size.into(),
            (_, Split::Even) => 4,
            _ => 1,
        };
        Self { size: size.into(), tests, ..self.clone() }
    }

    /// How many [extreme](Self::extreme) plans are fixed, apart from their random values.
    pub const FIXED_EXTREMES: usize = FIXED_EXTREMES.len();

    /// An input at the limits. The fixed ones come first, in the order of what they tend to
    /// find. Higher numbers combine their parts at random.
    pub fn extreme(seed: u64, number: usize) -> Self {
        let seed = Random::new(seed).seed().wrapping_add(number as u64);
        let largest = Self { may_scale_down: true, ..Self::uniform(seed) };
        if let Some(&(split, counts, values, indices, lone, structure)) = FIXED_EXTREMES.get(number)
        {
            let lone = Some(lone);
            let structure = Some(structure);
            let room = if split == Split::InTurn { MOST_ROOM } else { ORDINARY_ROOM };
            return Self { split, counts, values, indices, lone, structure, room, ..largest };
        }
        let mut random = Random::new(!seed);
        Self {
            split: if random.percent(20) { Split::Even } else { Split::Packed },
            counts: random.pick(&[Counts::Balanced, Counts::Balanced, Counts::Mixed]),
            values: Patterns::AnyOf(Pattern::EXTREME),
            indices: random.pick(&[
                Patterns::All(Pattern::Uniform),
                Patterns::Wide,
                Patterns::AnyOf(Pattern::EXTREME),
            ]),
            lone: None,
            structure: None,
            has_copies: random.percent(30),
            room: ORDINARY_ROOM,
            ..largest
        }
    }

    /// The same plan for an input that takes less room, if there is one.
    pub(super) fn scaled_down(&self, tests: i128, size: i128) -> Option<Self> {
        match (tests, size) {
            _ if !self.may_scale_down => None,
            (2.., _) => Some(Self { tests: tests / 2, ..self.clone() }),
            _ if self.room == ORDINARY_ROOM && !self.has_shrunk => {
                Some(Self { room: MOST_ROOM, ..self.clone() })
            }
            (_, 2..) if size / 2 < self.size => {
                let room = self.room.min(ORDINARY_ROOM);
                Some(Self { size: size / 2, room, has_shrunk: true, ..self.clone() })
            }
            _ => None,
        }
    }
}

/// The patterns are those of values, of indices and of a lone value. The number picks the shape
/// of a graph and of a grid.
const FIXED_EXTREMES: [(Split, Counts, Patterns, Patterns, Pattern, usize); 33] = {
    use Counts::{Balanced, FirstSmall, LaterHalf, LaterSmall};
    use Pattern::*;
    use Patterns::{All, Opposed, Wide};
    use Split::{Even, InTurn, Packed};
    [
        (Packed, Balanced, All(Largest), Wide, Largest, 1),
        (Packed, Balanced, All(Uniform), All(Uniform), Largest, 2),
        (Packed, Balanced, All(CountingUp), All(Uniform), Largest, 3),
        (Packed, LaterSmall, All(Largest), Wide, Largest, 19),
        (Even, Counts::Smallest, All(Mixed), All(Mixed), Mixed, 4),
        (Packed, Balanced, All(Smallest), All(Uniform), Largest, 5),
        (Packed, FirstSmall, All(Uniform), All(Uniform), Largest, 11),
        (Packed, Balanced, All(Falling), All(Uniform), Middle, 6),
        (Packed, Balanced, Wide, All(CountingUp), Largest, 7),
        (Packed, Balanced, All(Smallest), Wide, Smallest, 8),
        (Packed, Balanced, All(Rising), All(Largest), Middle, 9),
        (Packed, Balanced, All(Alternating), All(Uniform), PrimeSquare, 10),
        (Packed, Balanced, All(CountingDown), All(Falling), Smallest, 12),
        (Packed, Balanced, All(Equal), All(Smallest), Middle, 13),
        (Packed, LaterHalf, All(Largest), All(Uniform), Smallest, 14),
        (Even, Balanced, All(Uniform), All(Uniform), Largest, 15),
        (Packed, Balanced, All(TwoValued), All(CountingDown), Smallest, 16),
        (Packed, Counts::Largest, All(High), All(Ends), Uniform, 17),
        (Packed, LaterHalf, All(Spike), Wide, Largest, 18),
        (Packed, Balanced, All(Primes), All(Uniform), Primes, 20),
        (Packed, Balanced, All(Periodic), All(Alternating), Middle, 21),
        (Packed, Balanced, All(Colliding), All(Uniform), Largest, 22),
        (Packed, Balanced, All(Ends), All(Ends), Ends, 23),
        (Packed, Balanced, All(Mountain), Wide, Largest, 24),
        (Packed, FirstSmall, All(Smallest), All(Smallest), Largest, 25),
        (Packed, Balanced, All(Special), All(Uniform), Special, 26),
        (Packed, Balanced, All(ThueMorse), All(Special), Middle, 27),
        (Packed, Balanced, All(Palindrome), All(Rising), Largest, 28),
        (Packed, Balanced, All(Fibonacci), All(Uniform), Largest, 29),
        (Packed, Balanced, All(PowersOfTwo), All(Uniform), PowersOfTwo, 30),
        (Even, Balanced, All(Largest), Wide, Largest, 31),
        (InTurn, Counts::Largest, All(Uniform), All(Uniform), Uniform, 32),
        (Packed, Balanced, Opposed, Opposed, Largest, 33),
    ]
};
