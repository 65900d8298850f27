//! Shapes that look set to break the time limit, going by a run at a smaller size.
//!
//! A run that ends in a `TLE` takes the whole limit, so it has to start early. Each timed run short
//! of the limits therefore gives a forecast, and one beyond the limit is tried at once.

use std::time::Duration;

use super::costs::NOISE;
use super::shape::{GAIN, Shape};

/// Time grows in proportion to size. For a shape that stands out it must grow faster, up to the square.
const OUTLIER_EXPONENT: f64 = 1.5;

#[derive(Clone)]
pub(super) struct Suspect {
    pub shape: Shape,
    /// In seconds.
    forecast: f64,
}

pub(super) struct Suspects {
    largest_count: u64,
    /// What a forecast must exceed.
    bar: f64,
    worst: Option<Suspect>,
}

impl Suspects {
    pub fn new(largest_count: u64, time_limit: Duration) -> Self {
        Self { largest_count, bar: time_limit.as_secs_f64(), worst: None }
    }

    /// `work` is what the program took on the shape with no count above `size`.
    pub fn note_run(&mut self, shape: Shape, size: u64, work: Duration, is_outlier: bool) {
        let growth = self.largest_count as f64 / size as f64;
        let exponent = if is_outlier { OUTLIER_EXPONENT } else { 1.0 };
        let forecast = work.as_secs_f64() * growth.powf(exponent);
        if work > NOISE
            && growth > 1.0
            && forecast > self.worst.as_ref().map_or(self.bar, |it| it.forecast)
        {
            self.worst = Some(Suspect { shape, forecast });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.worst.is_none()
    }

    pub fn take(&mut self) -> Option<Suspect> {
        self.worst.take()
    }

    /// After it has passed, or could not be made.
    pub fn clear(&mut self, suspect: &Suspect) {
        self.bar = suspect.forecast * GAIN;
        self.worst.take_if(|it| it.forecast <= self.bar);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn suspects() -> Suspects {
        Suspects::new(100_000, Duration::from_secs(1))
    }

    /// Notes a run, and returns its suspect if it makes one.
    fn after(suspects: &mut Suspects, size: u64, millis: u64, is_outlier: bool) -> Option<Suspect> {
        suspects.note_run(Shape::extreme(0, 0), size, Duration::from_millis(millis), is_outlier);
        suspects.take()
    }

    #[test]
    fn a_shape_that_stands_out_is_suspect_sooner() {
        assert!(after(&mut suspects(), 2000, 15, false).is_none());
        assert!(after(&mut suspects(), 2000, 15, true).is_some());
    }

    #[test]
    fn once_a_shape_has_passed_only_a_slower_one_is_suspect() {
        let suspects = &mut suspects();
        let passed = after(suspects, 2000, 40, false).unwrap();
        suspects.clear(&passed);
        assert!(after(suspects, 2000, 45, false).is_none());
        assert!(after(suspects, 2000, 60, false).is_some());
    }
}
