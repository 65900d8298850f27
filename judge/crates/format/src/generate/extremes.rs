//! The plans for inputs at the limits.

use super::pattern::Pattern;
use super::plan::{Counts, MOST_ROOM, ORDINARY_ROOM, Patterns, Plan, Split};
use crate::random::Random;

impl Plan {
    /// How many [extreme](Self::extreme) plans are fixed, apart from their random values.
    pub const FIXED_EXTREMES: usize = FIXED_EXTREMES.len();

    /// An input at the limits. The fixed ones come first, in the order of what they tend to
    /// find. Higher numbers combine their parts at random.
    ///
    /// The fixed ones share their random values. So two that differ only in what a format lacks, such
    /// as the shape of a graph, give the same input, and a search need not run it twice.
    pub fn extreme(seed: u64, number: usize) -> Self {
        let seed = Random::new(seed).seed().wrapping_add(if number < Self::FIXED_EXTREMES {
            0
        } else {
            number as u64
        });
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
}

/// The patterns are those of values, of indices and of a lone value. The number picks the shape
/// of a graph and of a grid.
const FIXED_EXTREMES: [(Split, Counts, Patterns, Patterns, Pattern, usize); 35] = {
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
        (Packed, Balanced, All(Thirds), All(Uniform), Smallest, 34),
        (Packed, Balanced, All(Doubling), All(Uniform), Largest, 35),
    ]
};
