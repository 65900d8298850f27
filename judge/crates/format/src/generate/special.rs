//! Numbers at which programs tend to go wrong.

use super::pattern::Position;
use crate::interval::Interval;
use crate::primes;
use crate::random::Random;

const MODULI: [i128; 2] = [1_000_000_007, 998_244_353];

/// Numbers with very many divisors.
#[rustfmt::skip]
const COMPOSITES: [i128; 11] = [
    12, 60, 840, 5040, 83_160, 720_720, 8_648_640, 223_092_870, 735_134_400, 963_761_198_400,
    897_612_484_786_617_600,
];

/// The sizes that a `std::unordered_map` of libstdc++ grows through.
const BUCKET_COUNTS: [i128; 9] = [541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933];

/// Any value of `range`, with a leaning to its ends, to zero and to earlier values.
pub(super) fn mixed(range: Interval, echoes: &[i128], random: &mut Random) -> i128 {
    let value = match random.below(20) {
        0..5 => near_end(range, random),
        5..8 => any_magnitude(range, random),
        8..10 => notable(range, random),
        10..14 if !echoes.is_empty() => {
            let echo = random.pick(echoes);
            let other = random.pick(echoes);
            echo.saturating_add(random.pick(&[0, 0, 0, 0, 1, -1, other, other.saturating_neg()]))
        }
        14 if !echoes.is_empty() => random.pick(&MODULI).saturating_sub(random.pick(echoes)),
        _ => random.within(range),
    };
    if range.contains(value) { value } else { random.within(range) }
}

/// Zero counts as an end.
pub(super) fn near_end(range: Interval, random: &mut Random) -> i128 {
    let end = random.pick(&[range.low, range.low, range.high, range.high, range.nearest(0)]);
    range.nearest(end.saturating_add(random.pick(&[0, 0, 0, 0, 1, -1, 1, -1, 2, -2])))
}

pub(super) fn any_magnitude(range: Interval, random: &mut Random) -> i128 {
    let origin = range.nearest(0);
    let above = range.high - origin;
    let below = origin.saturating_sub(range.low);
    if below == 0 || above > 0 && random.percent(50) {
        origin + random.logarithmic(above)
    } else {
        origin - random.logarithmic(below)
    }
}

/// A power, a product of two primes or of small ones, a well-known number, or a neighbour of one.
pub(super) fn notable(range: Interval, random: &mut Random) -> i128 {
    let near = if random.percent(50) { any_magnitude(range, random) } else { random.within(range) };
    let size = near.saturating_abs().max(1);
    let notable = match random.below(12) {
        0 | 1 => 1 << size.ilog2(),
        2 => 10i128.pow(size.ilog10()),
        3 | 4 => size.isqrt().pow(2),
        5 => ((size as f64).cbrt() as i128).saturating_pow(3),
        6 => prime_up_to(size.isqrt().max(2)).saturating_pow(random.pick(&[1, 2, 2])),
        8 => {
            let root = prime_up_to(size.isqrt().max(2));
            let factor = random.pick(&[1, 2, 3, root]);
            factor * prime_up_to((size / factor).max(2))
        }
        9 | 10 => smooth(size, random),
        7 => random.pick(&MODULI),
        _ => random.pick(&COMPOSITES),
    };
    let value = notable.saturating_add(random.pick(&[0, 0, 0, -1, -1, 1])) * near.signum();
    if range.contains(value) { value } else { near }
}

/// A product of the first few primes, not far below `most`.
fn smooth(most: i128, random: &mut Random) -> i128 {
    let primes = &[2, 3, 5, 7][..2 + random.below(3)];
    let products = std::iter::successors(Some(1i128), |it| it.checked_mul(random.pick(primes)));
    products.take_while(|&product| product <= most).last().unwrap_or(1)
}

/// Mostly the largest that fits.
pub(super) fn large_power_of_two(range: Interval, random: &mut Random) -> i128 {
    let largest = 1 << range.high.max(1).ilog2();
    random.pick(&[
        largest,
        largest,
        largest,
        largest / 2,
        largest.min(1 << 16),
        largest.min(1 << 32),
    ])
}

/// At least one value: where `range` has no prime, its largest.
pub(super) fn largest_primes(range: Interval, count: usize) -> Vec<i128> {
    let mut primes = vec![prime_up_to(range.high)];
    while let Some(&last) = primes.last().filter(|&&last| last > 2 && primes.len() < count) {
        primes.push(prime_up_to(last - 1));
    }
    primes
}

pub(super) fn prime_up_to(limit: i128) -> i128 {
    primes::at_most(limit).filter(|_| limit <= primes::LARGEST).unwrap_or(limit)
}

/// Multiples of a bucket count, and just enough of them for a table to grow to that count.
pub(super) fn colliding(range: Interval, at: Position) -> i128 {
    let distinct = |buckets: i128| (range.span() / buckets).min(at.count as i128).min(buckets);
    let reachable = BUCKET_COUNTS.windows(2).rfind(|pair| distinct(pair[1]) > pair[0]);
    let buckets = reachable.map_or(1, |pair| pair[1]);
    range.low + at.index as i128 % distinct(buckets).max(1) * buckets
}
