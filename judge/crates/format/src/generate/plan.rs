//! What kind of input to generate.

use super::pattern::Pattern;
use super::variation::Exceptions;
use crate::random::Random;

/// The most memory that an input's tree may take.
pub(super) const MOST_ROOM: usize = 320 << 20;
/// Where the tests of a file have no limit on their sum, this is about two million values.
pub(super) const ORDINARY_ROOM: usize = 40 << 20;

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

    /// So many tiny tests in one file, each drawn afresh.
    pub fn many_tests(seed: u64, tests: u64, magnitude: u64) -> Self {
        let size = Random::new(seed).pick(&[3, 5, 8, 12]);
        Self { tests: tests.into(), split: Split::Even, ..Self::random(seed, size, magnitude) }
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
