//! How large an input is, in its counts and in its values.

use fastrand::Rng;
use judge_format::Format;

pub(super) const UNLIMITED: u64 = u64::MAX;
/// Small inputs often get as far as this.
pub(super) const LARGEST_SMALL_COUNT: u64 = 15;
const MAGNITUDES: [u64; 15] =
    [1, 2, 3, 3, 5, 5, 10, 10, 30, 100, 1000, 100_000, UNLIMITED, UNLIMITED, UNLIMITED];
const SMALL_SIZES: [u64; 17] = [2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 8, 10, 12, 15, 20, 30];
/// Small inputs get to their full size within a fifth of the search.
const SIZES_IN_A_SEARCH: f64 = 150.0;
const LEAST_GROWING_SIZE: f64 = 12.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub size: u64,
    pub magnitude: u64,
}

impl Scale {
    /// The first are the smallest. Where runs are slow, the `progress` of the search lets them grow.
    pub fn small(number: usize, progress: f64, random: &mut Rng) -> Self {
        let most = (1 + number as u64 / 5).max((progress * SIZES_IN_A_SEARCH) as u64);
        Self {
            size: pick(&SMALL_SIZES, random).min(most),
            magnitude: if number < 2 { 3 } else { pick(&MAGNITUDES, random) },
        }
    }

    /// Each number of digits is as likely as another, and the smaller sizes have a second chance.
    pub fn growing(most: u64, random: &mut Rng) -> Self {
        let share = random.f64().powi(random.i32(1..3));
        let size = (LEAST_GROWING_SIZE * (most as f64 / LEAST_GROWING_SIZE).powf(share)) as u64;
        let magnitudes = [2, 10, 100, size, size, 100_000, UNLIMITED, UNLIMITED, UNLIMITED];
        Self { size, magnitude: pick(&magnitudes, random) }
    }

    /// Enough values that few mistakes cancel out.
    pub fn plain(random: &mut Rng) -> Self {
        Self { size: pick(&[8, 15, 30], random), magnitude: pick(&[100, UNLIMITED], random) }
    }

    /// Large values with small counts are where overflow shows.
    pub fn for_checks(random: &mut Rng) -> Self {
        let size = pick(&[1, 2, 3, 5, 8, 8, 30, 200], random);
        Self { size, magnitude: pick(&[3, 100, UNLIMITED, UNLIMITED, UNLIMITED], random) }
    }

    pub fn with_any_value(size: u64) -> Self {
        Self { size, magnitude: UNLIMITED }
    }
}

/// Whether the format allows inputs that small ones never grow to.
pub(super) fn has_large_counts(format: &Format) -> bool {
    format.largest_count() > LARGEST_SMALL_COUNT
}

fn pick<T: Copy>(choices: &[T], random: &mut Rng) -> T {
    choices[random.usize(..choices.len())]
}
