//! Learning how large an input the reference can answer, from sizes that grow fourfold.
//!
//! The last rungs would take longest, and the extreme inputs make better use of that time. So the
//! climb ends as soon as the time's growth can be measured, and the rest is estimated.

use std::time::Duration;

use super::Outcome;
use super::costs::NOISE;
use super::pace::{Pace, Times};
use super::scale::{LARGEST_SMALL_COUNT, Scale, UNLIMITED};
use crate::executor::PEER_FACTOR;

const FIRST_RUNG: u64 = LARGEST_SMALL_COUNT + 1;
const HIGHEST_RUNG: u64 = 1 << 22;
/// Within this factor of the top, a reference that is too quick to time will get there.
const NEAR_THE_TOP: u64 = 20;
/// Of the search, for one answer.
const ANSWER_SHARE: f64 = 0.25;
/// A reference that takes no longer at the limits answers every extreme input.
const CHEAP_ANSWER_TIME: Duration = Duration::from_millis(250);
/// From a shorter time, or one below that of starting, the growth cannot be told.
const MEASURABLE_TIME: Duration = Duration::from_millis(60);

/// How far the reference is known to get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Climbing,
    /// To counts of about this size.
    Partway(u64),
    /// To the limits, but far more slowly than the program.
    Limits,
    LimitsCheaply,
}

pub(super) struct Ladder {
    pub reach: Reach,
    /// The size to try next, or after the climb the largest that the reference has managed.
    pub size: u64,
    top: u64,
    /// The largest size that the reference has answered quickly, with values of any magnitude.
    quick_size: u64,
    below: Rung,
    answer_time: Duration,
    has_timed_out: bool,
}

/// One that was climbed.
#[derive(Clone, Copy, Default)]
struct Rung {
    size: u64,
    values: usize,
    reference_time: Duration,
    /// A shorter time is taken for this one.
    noise: Duration,
}

impl Ladder {
    pub fn new(largest_count: u64, search_time: Duration) -> Self {
        Self {
            reach: if largest_count < FIRST_RUNG { Reach::LimitsCheaply } else { Reach::Climbing },
            size: FIRST_RUNG,
            top: largest_count.clamp(FIRST_RUNG, HIGHEST_RUNG),
            quick_size: 0,
            below: Rung::default(),
            answer_time: search_time.mul_f64(ANSWER_SHARE),
            has_timed_out: false,
        }
    }

    /// Of the next rung. Its values are as large as small inputs can afford.
    pub fn scale(&self, pace: &Pace) -> Scale {
        let is_quick = |&magnitude: &u64| pace.affords(Scale { size: FIRST_RUNG - 1, magnitude });
        let magnitude = [UNLIMITED, 1000, 30].into_iter().find(is_quick);
        Scale { size: self.size, magnitude: magnitude.unwrap_or(3) }
    }

    /// For the inputs that grow at random. A climb that ends early leaves sizes that are cheap too.
    pub fn growing_size(&self) -> u64 {
        match self.reach {
            Reach::Climbing => self.size,
            Reach::Partway(most) => most.clamp(self.size, 4 * self.size),
            Reach::Limits | Reach::LimitsCheaply => self.top.min(4 * self.size),
        }
    }

    pub fn time_for_answer(&self, pace: &Pace) -> Duration {
        pace.time_for_large_answer().min(pace.time_for_small_answer() + self.answer_time)
    }

    /// Learns from the trial of a rung, whose input had so many `values`.
    pub fn climb(&mut self, pace: &Pace, scale: Scale, outcome: &Outcome, values: usize) {
        if outcome.was_reference_too_slow {
            return self.give_up();
        }
        let work = pace.work(outcome);
        if scale.magnitude == UNLIMITED && work.reference <= pace.time_for_small_answer() {
            self.quick_size = self.size;
        }
        let below = self.below;
        let start_up = pace.cold_start().reference;
        let noise = (NOISE / 3).max(start_up / 3);
        let rung = Rung { size: self.size, values, reference_time: work.reference, noise };
        let time_at = |size| rung.time_at(size, below);
        let most_time = pace.time_for_large_answer().min(self.answer_time);
        let is_measured = work.reference >= start_up.max(MEASURABLE_TIME);
        let has_stopped_growing = values < below.values * 3 / 2 && self.size >= 256;
        let top = if has_stopped_growing { self.size } else { self.top };
        let next = top.min(4 * self.size);
        if top == self.size
            || (is_measured || top / self.size < NEAR_THE_TOP) && time_at(top) <= most_time
        {
            let is_cheap = time_at(top) <= CHEAP_ANSWER_TIME && scale.magnitude == UNLIMITED;
            self.reach = if is_cheap { Reach::LimitsCheaply } else { Reach::to_limits(work) };
        } else if is_measured || time_at(next) > most_time / 2 {
            let sizes = (1..=64).map(|quarters| self.size * quarters / 4);
            let sizes = sizes.take_while(|&size| time_at(size) <= most_time / 2);
            self.reach = Reach::Partway(sizes.last().unwrap_or(0));
        } else {
            self.below = rung;
            self.size = next;
        }
    }

    /// Where there is no time to climb, the reference is trusted until it runs out of time.
    pub fn skip(&mut self) {
        if self.reach == Reach::Climbing {
            self.reach = Reach::LimitsCheaply;
            self.size = self.size.max(self.top.isqrt());
        }
    }

    /// After a rung that could not be made or answered.
    pub fn give_up(&mut self) {
        self.has_timed_out = true;
        self.reach = Reach::Partway(2 * self.below.size);
        self.size = FIRST_RUNG.max(2 * self.below.size);
    }

    /// After an extreme shape was too much for the reference.
    pub fn fall_back(&mut self) {
        self.has_timed_out = true;
        self.reach = match self.reach {
            Reach::LimitsCheaply if self.top > FIRST_RUNG => Reach::Limits,
            Reach::Partway(size) => Reach::Partway(size / 4),
            _ => Reach::Partway(if self.top > FIRST_RUNG { self.size } else { 0 }),
        };
    }

    /// After an extreme shape was answered at the size that was estimated. Returns whether that was
    /// so quick that the size is raised.
    pub fn go_further(&mut self, work: Times) -> bool {
        let Reach::Partway(size) = self.reach else { return false };
        let is_quick = !self.has_timed_out && work.reference < self.answer_time / 16;
        if is_quick {
            self.reach =
                if 4 * size < self.top { Reach::Partway(4 * size) } else { Reach::to_limits(work) };
        }
        is_quick
    }

    /// Whether the reference is asked about every input at the limits.
    pub fn answers_all_extremes(&self, pace: &Pace) -> bool {
        let cost = pace.cost(Scale::with_any_value(LARGEST_SMALL_COUNT));
        match self.reach {
            Reach::LimitsCheaply => pace.has_peer() || cost <= self.time_for_answer(pace),
            // The program is meant to get there, and that says more of its peer than an estimate does.
            _ => pace.has_peer() && !self.has_timed_out,
        }
    }

    /// Whether it is worth asking about some of their shapes, as large as it manages.
    pub fn answers_some_extremes(&self, pace: &Pace) -> bool {
        matches!(self.reach, Reach::Limits | Reach::Partway(FIRST_RUNG..))
            && !self.answers_all_extremes(pace)
    }

    /// Whether it is likely to be quick on any input of this size.
    pub fn answers_quickly(&self, size: u64, pace: &Pace) -> bool {
        let is_cheap = || pace.cost(Scale::with_any_value(size)) <= pace.time_for_small_answer();
        self.reaches(size) && (size <= self.quick_size || is_cheap())
    }

    pub fn reaches(&self, size: u64) -> bool {
        match self.reach {
            Reach::Climbing => size <= self.below.size,
            Reach::Partway(most) => size <= most,
            Reach::Limits | Reach::LimitsCheaply => true,
        }
    }
}

impl Reach {
    fn to_limits(work: Times) -> Self {
        let keeps_up = work.reference <= PEER_FACTOR * work.solver;
        if keeps_up { Self::LimitsCheaply } else { Self::Limits }
    }
}

impl Rung {
    /// If the time goes on growing as it has since the rung `below`, and at least in proportion.
    fn time_at(self, size: u64, below: Self) -> Duration {
        let work = |rung: Self| rung.reference_time.max(self.noise);
        let step = if below.size == 0 { 4.0 } else { self.size as f64 / below.size as f64 };
        let exponent = work(self).div_duration_f64(work(below)).log(step).max(1.0);
        let seconds = work(self).as_secs_f64() * (size as f64 / self.size as f64).powf(exponent);
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The reach and the last rung, where each program takes so many microseconds at a size.
    fn climbed(solver: fn(u64) -> u64, reference: fn(u64) -> u64) -> (Reach, u64) {
        let mut pace = Pace::new(Duration::from_secs(2), 200_000);
        let compared = || Outcome { was_accepted: true, was_compared: true, ..Outcome::default() };
        pace.note(&compared(), Duration::from_millis(1));
        let mut ladder = Ladder::new(200_000, Duration::from_secs(10));
        while ladder.reach == Reach::Climbing {
            let scale = ladder.scale(&pace);
            let [solver_time, reference_time] =
                [solver, reference].map(|time| Duration::from_micros(time(scale.size)));
            let outcome = Outcome { solver_time, reference_time, ..compared() };
            ladder.climb(&pace, scale, &outcome, scale.size as usize);
        }
        (ladder.reach, ladder.size)
    }

    #[test]
    fn the_climb_ends_once_the_growth_is_known() {
        assert_eq!(climbed(|n| 5 * n, |n| 5 * n), (Reach::LimitsCheaply, 16384));
        assert_eq!(climbed(|n| n / 10, |n| 5 * n), (Reach::Limits, 16384));
        assert_eq!(climbed(|n| n / 10, |n| n * n / 50), (Reach::Partway(7168), 4096));
    }

    #[test]
    fn an_estimate_rises_until_the_reference_runs_out_of_time() {
        let mut ladder = Ladder::new(200_000, Duration::from_secs(10));
        ladder.reach = Reach::Partway(100);
        assert!(ladder.go_further(Times::default()) && ladder.go_further(Times::default()));
        ladder.fall_back();
        assert!(!ladder.go_further(Times::default()));
        assert_eq!(ladder.reach, Reach::Partway(400));
    }
}
