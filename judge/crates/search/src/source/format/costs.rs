//! What a trial takes at each scale, in a table of bounded size.

use std::collections::BTreeMap;
use std::time::Duration;

use super::scale::Scale;

/// A shorter time says little.
pub(super) const NOISE: Duration = Duration::from_millis(10);
const SMALL_SIZES: u32 = 16;

/// A size and a magnitude, each rounded.
type Cell = (u32, u32);

pub(super) struct Costs {
    /// The time and the number of the trials in each.
    cells: BTreeMap<Cell, (Duration, u32)>,
    /// All sizes from this one up give the same inputs.
    largest_count: u64,
}

impl Costs {
    pub fn new(largest_count: u64) -> Self {
        Self { cells: BTreeMap::new(), largest_count }
    }

    pub fn add(&mut self, scale: Scale, time: Duration) {
        let (total, trials) = self.cells.entry(self.cell(scale)).or_default();
        *total += time;
        *trials += 1;
    }

    /// Until its own trials say otherwise, a scale costs as much as any that is smaller in both ways.
    /// Beyond the small sizes, that grows with the size.
    pub fn estimate(&self, scale: Scale) -> Duration {
        let own = self.cell(scale);
        let smaller = self.cells.range(..own).filter(|((_, magnitude), _)| *magnitude <= own.1);
        let grown = |(&(size, _), &(total, trials)): (&Cell, &(Duration, u32))| {
            let time = total / trials;
            let doublings = if size > SMALL_SIZES && time > NOISE { own.0 - size } else { 0 };
            time.saturating_mul(1 << doublings.min(20))
        };
        let prior = smaller.map(grown).max().unwrap_or_default();
        let (total, trials) = self.cells.get(&own).copied().unwrap_or_default();
        (prior + total) / (trials + u32::from(!prior.is_zero())).max(1)
    }

    /// Each small size is one of its own, since a brute force may take ten times as long for one more.
    fn cell(&self, Scale { size, magnitude }: Scale) -> Cell {
        let size = size.min(self.largest_count);
        let small = u64::from(SMALL_SIZES);
        let size = if size < small { size as u32 } else { SMALL_SIZES + (size / small).ilog2() };
        (size, magnitude.max(1).ilog2())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slow_trial_warns_of_larger_scales_until_quick_ones_outweigh_it() {
        let scale = |size, magnitude| Scale { size, magnitude };
        let second = Duration::from_secs(1);
        let mut costs = Costs::new(1000);
        costs.add(scale(5, 100), second);
        assert_eq!(costs.estimate(scale(999, 100)), second);
        assert_eq!(costs.estimate(scale(999, 3)), Duration::ZERO);
        (0..99).for_each(|_| costs.add(scale(5, 100), Duration::ZERO));
        assert_eq!(costs.estimate(scale(999, 100)), second / 100);
    }
}
