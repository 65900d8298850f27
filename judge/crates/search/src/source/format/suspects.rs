//! Shapes that look set to break the time limit, going by runs at a smaller size.
//!
//! A run that ends in a `TLE` takes the whole limit, so it has to start early. Time grows at least in
//! proportion to size, and a shape for which that is far too much is run at once. One that is near it,
//! or stands out from the others, is first run a little larger, to see how its time grows.

use std::time::Duration;

use super::costs::NOISE;
use super::shape::{GAIN, Shape};

/// How much larger the second look is.
const STEP: u64 = 4;
/// A short run may take this much longer than its part, as under a JIT compiler.
const OVERHEAD: f64 = 2.0;
/// Time is taken to grow no faster than size to this power.
const STEEPEST: f64 = 2.0;

struct Suspect {
    shape: Shape,
    /// `None` for the limits.
    size: Option<u64>,
    /// In seconds: at the limits, or else at the first look.
    time: f64,
}

pub(super) struct Suspects {
    largest_count: u64,
    /// The worst that is to be run at the limits, and the worst that is to get a second look.
    likely: Worst,
    possible: Worst,
    /// In seconds, of the suspect that is having its second look.
    first_look: f64,
}

/// Once one has had its run, only a slower one counts.
#[derive(Default)]
struct Worst {
    suspect: Option<Suspect>,
    bar: f64,
}

impl Suspects {
    pub fn new(largest_count: u64, time_limit: Duration) -> Self {
        let likely = Worst { suspect: None, bar: time_limit.as_secs_f64() };
        Self { largest_count, likely, possible: Worst::default(), first_look: 0.0 }
    }

    /// `work` is what the program took on the shape with no count above `size`.
    pub fn note_run(&mut self, shape: Shape, size: u64, work: Duration, is_outlier: bool) {
        if work <= NOISE || size >= self.largest_count {
            return;
        }
        let time = work.as_secs_f64();
        let least = self.forecast(size, time, 1.0);
        let most = if is_outlier { self.forecast(size, time, STEEPEST) } else { least };
        if least > OVERHEAD * self.likely.bar {
            self.likely.offer(Suspect { shape, size: None, time: least });
        } else if most > self.likely.bar {
            self.possible.offer(Suspect { shape, size: Some(size.saturating_mul(STEP)), time });
        }
    }

    /// After the last suspect has passed at that size, with that much work.
    pub fn note_second_look(&mut self, shape: &Shape, size: u64, work: Duration) {
        if size >= self.largest_count {
            return;
        }
        let time = work.as_secs_f64();
        let exponent = (time / self.first_look).log(STEP as f64).clamp(1.0, STEEPEST);
        let time = self.forecast(size, time, exponent);
        self.likely.offer(Suspect { shape: shape.clone(), size: None, time });
    }

    pub fn is_empty(&self) -> bool {
        self.likely.suspect.is_none() && self.possible.suspect.is_none()
    }

    /// With the size to run it at, or `None` for the limits. One is run at a time.
    pub fn take(&mut self) -> Option<(Shape, Option<u64>)> {
        let Suspect { shape, size, time } = self.likely.take().or_else(|| self.possible.take())?;
        self.first_look = time;
        Some((shape, size))
    }

    fn forecast(&self, size: u64, time: f64, exponent: f64) -> f64 {
        time * (self.largest_count as f64 / size as f64).powf(exponent)
    }
}

impl Worst {
    fn offer(&mut self, suspect: Suspect) {
        if suspect.time > self.suspect.as_ref().map_or(self.bar, |it| it.time) {
            self.suspect = Some(suspect);
        }
    }

    fn take(&mut self) -> Option<Suspect> {
        self.suspect.take().inspect(|suspect| self.bar = suspect.time * GAIN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn suspects() -> Suspects {
        Suspects::new(100_000, Duration::from_secs(2))
    }

    /// Notes a probe of size 2,000, and returns the size of its next run if it makes a suspect.
    fn after(suspects: &mut Suspects, millis: u64, is_outlier: bool) -> Option<Option<u64>> {
        suspects.note_run(Shape::extreme(0, 0), 2000, Duration::from_millis(millis), is_outlier);
        suspects.take().map(|(_, size)| size)
    }

    #[test]
    fn a_shape_that_stands_out_goes_on_only_if_its_time_grows_fast() {
        assert!(after(&mut suspects(), 15, false).is_none());
        for (millis, goes_on) in [(60, false), (240, true)] {
            let suspects = &mut suspects();
            assert_eq!(after(suspects, 15, true), Some(Some(8000)));
            suspects.note_second_look(&Shape::extreme(0, 0), 8000, Duration::from_millis(millis));
            assert_eq!(suspects.take().map(|(_, size)| size), goes_on.then_some(None));
        }
    }

    #[test]
    fn once_a_shape_has_had_its_run_only_a_slower_one_is_suspect() {
        let suspects = &mut suspects();
        assert_eq!(after(suspects, 100, false), Some(None));
        assert!(after(suspects, 110, false).is_none());
        assert!(after(suspects, 150, false).is_some());
    }
}
