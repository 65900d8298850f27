//! A plan for an input at the limits, and what its probe cost.

use std::time::Duration;

use judge_format::Plan;

/// A variation must cost so much more than the worst so far, or it may be noise.
pub(super) const GAIN: f64 = 1.2;
const NOISE_MILLISECONDS: u128 = 2;

/// What a probe took. Time comes first, since the work in a library is not counted. Work tells apart
/// the probes that are too quick to time.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    /// In steps that are as long as the noise.
    pub time: u64,
    /// 0 if the probe was not traced.
    pub work: u64,
}

impl Cost {
    pub fn new(time: Duration, work: u64) -> Self {
        Self { time: (time.as_millis() / NOISE_MILLISECONDS) as u64, work }
    }

    pub fn is_gain_on(self, worst: Self) -> bool {
        exceeds(self.time as f64, worst.time as f64)
            || self.time >= worst.time
                && worst.work > 0
                && exceeds(self.work as f64, worst.work as f64)
    }
}

/// By more than noise.
pub(super) fn exceeds(number: f64, other: f64) -> bool {
    number > other * GAIN + 1.0
}

/// The plan of an input at the limits. With smaller counts it makes a probe.
#[derive(Clone)]
pub(super) struct Shape {
    pub plan: Plan,
    /// Its place among the [extreme plans](Plan::extreme), unless it is a variation.
    pub number: Option<usize>,
    pub cost: Cost,
}

impl Shape {
    pub fn new(plan: Plan) -> Self {
        Self { plan, number: None, cost: Cost::default() }
    }

    pub fn extreme(seed: u64, number: usize) -> Self {
        Self { number: Some(number), ..Self::new(Plan::extreme(seed, number)) }
    }

    /// Whether both are the same extreme plan. Two variations never count as that.
    pub fn is_same(&self, other: &Self) -> bool {
        self.number.is_some() && self.number == other.number
    }

    pub fn is_fixed(&self) -> bool {
        self.number.is_some_and(|number| number < Plan::FIXED_EXTREMES)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_decides_only_where_time_cannot() {
        let cost = |time, work| Cost { time, work };
        assert!(cost(0, 900).is_gain_on(cost(0, 500)));
        assert!(!cost(0, 900).is_gain_on(cost(0, 0)));
        assert!(!cost(0, 900).is_gain_on(cost(9, 500)));
    }
}
