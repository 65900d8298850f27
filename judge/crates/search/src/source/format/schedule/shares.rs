//! Which category of input has the next turn.
//!
//! Each has a share of the time, and the one that is furthest behind its share goes next. So a slow
//! reference cannot starve the extreme inputs, nor a slow program the small ones.

use std::time::Duration;

use judge_format::Plan;

use super::Schedule;
use crate::executor::CHECKED_TIME_FACTOR;
use crate::source::Turn;
use crate::source::format::draw::{CATEGORIES, Category};
use crate::source::format::ladder::Reach;

/// Most wrong answers show on so many small inputs, which therefore come before all others.
const OPENING_INPUTS: usize = 150;
const OPENING_INPUTS_WITHOUT_ANSWERS: usize = 12;
/// Of the time: for how long they may have every thread, and for how long one.
const OPENING_SHARE: f64 = 0.15;
const LONG_OPENING_SHARE: f64 = 0.6;
/// For how long the probes wait for the ladder.
const LADDER_WAIT_SHARE: f64 = 0.07;
/// Large inputs run side by side only if each takes less than this share of the time.
const SIDE_BY_SIDE_SHARE: f64 = 0.25;
/// A program that has used this share of its limit on some shape may break it on a variation.
const CLOSE_CALL_SHARE: f64 = 0.08;
/// The part of its share that a category gets if nearly all its inputs are dropped.
const FUTILE_SHARE: f64 = 0.2;

/// After so many random inputs have passed, the next one is half as promising.
const SMALL_INPUTS_TO_HALVE: usize = 2000;
const GROWING_INPUTS_TO_HALVE: usize = 200;
const LEAST_FADED_SHARE: f64 = 2.0;

impl Schedule {
    pub(super) fn furthest_behind(&self, turn: &Turn, time_left: Duration) -> Option<Category> {
        if self.is_opening(turn.elapsed) {
            return Some(Category::Small);
        }
        let is_open = |category: &Category| {
            self.share(*category) > 0.0
                && (turn.may_check || !category.has_checks())
                && (category.is_small() || self.ledger(*category).longest < time_left)
                && !(*category == Category::Probe && self.awaits_ladder(turn.elapsed))
        };
        let is_crowded = self.has_long_run(turn.elapsed);
        // A program that is only as slow as its reference is not thought to be too slow.
        let is_urgent = |category| category == Category::Suspect && !self.pace.are_level();
        CATEGORIES.into_iter().filter(is_open).min_by_key(|&category| {
            let time = self.ledger(category).time(turn.elapsed) + self.first_cost(category) / 2;
            let must_wait = is_crowded && category.is_large() && !is_urgent(category);
            (must_wait, time.div_f64(self.share(category)))
        })
    }

    /// A probe is compared only where the reference is known to get, which is worth a short wait.
    fn awaits_ladder(&self, now: Duration) -> bool {
        self.is_climbing()
            && !self.ladder.reaches(self.shapes.probe_size())
            && self.ledger(Category::Ladder).time(now) < self.time.mul_f64(LADDER_WAIT_SHARE)
    }

    fn is_climbing(&self) -> bool {
        self.can_compare && !self.is_extremes_only && self.ladder.reach == Reach::Climbing
    }

    /// Of a run with checks, until there has been one. On a slow program it could take the whole search,
    /// but before a submission it is owed in any case.
    fn first_cost(&self, category: Category) -> Duration {
        match category {
            Category::CheckedExtreme
                if self.ledger(category).draws == 0 && !self.is_extremes_only =>
            {
                CHECKED_TIME_FACTOR * self.shapes.longest_time()
            }
            _ => Duration::ZERO,
        }
    }

    fn is_opening(&self, now: Duration) -> bool {
        let inputs =
            if self.can_compare_small { OPENING_INPUTS } else { OPENING_INPUTS_WITHOUT_ANSWERS };
        let ledger = self.ledger(Category::Small);
        let share = if ledger.is_idle() { LONG_OPENING_SHARE } else { OPENING_SHARE };
        !self.is_extremes_only
            && !self.small.is_exhausted()
            && ledger.draws < inputs
            && now <= self.time.mul_f64(share)
    }

    /// Whether a large input is being run that may take long. The other threads then keep to the rest,
    /// or a slow program would be tried on little else.
    fn has_long_run(&self, now: Duration) -> bool {
        let quick = self.time.mul_f64(SIDE_BY_SIDE_SHARE);
        let large = CATEGORIES.into_iter().filter(|it| it.is_large()).map(|it| self.ledger(it));
        large.into_iter().any(|ledger| !ledger.is_idle() && !ledger.is_quicker_than(quick, now))
    }

    /// The category's weight at present; 0 while it is closed.
    fn share(&self, category: Category) -> f64 {
        let ledger = self.ledger(category);
        let is_climbing = self.is_climbing();
        let has_fixed_shapes = ledger.draws < Plan::FIXED_EXTREMES;
        let is_timed = !self.ledger(Category::Extreme).longest.is_zero();
        let close_call = self.pace.time_limit.mul_f64(CLOSE_CALL_SHARE);
        let share = match category {
            _ if self.has_finished(category) => 0.0,
            Category::Ladder if is_climbing && ledger.is_idle() => 100.0,
            Category::Ladder => 0.0,
            Category::Suspect if ledger.is_idle() && !self.suspects.is_empty() => 15.0,
            Category::Suspect => 0.0,
            Category::Small if self.can_compare_small => {
                fading(5.0, ledger.draws, SMALL_INPUTS_TO_HALVE)
            }
            Category::Small => 1.5,
            Category::Guided => 1.5 * self.guided.promise(),
            // Which of these the reference can answer is known only at the top of the ladder.
            Category::Extreme | Category::Answerable if is_climbing => 0.0,
            Category::Answerable if self.has_brink() => 10.0,
            Category::Answerable if self.ladder.answers_some_extremes(&self.pace) => 4.0,
            Category::Answerable => 0.0,
            Category::Growing | Category::Probe if !self.has_large_counts => 0.0,
            Category::Growing if self.can_compare => {
                fading(4.0, ledger.draws, GROWING_INPUTS_TO_HALVE)
            }
            Category::Growing => 0.5,
            Category::Probe if self.pace.has_slow_start() => 0.0,
            Category::Probe if has_fixed_shapes => 10.0,
            Category::Probe => 5.0,
            Category::Extreme if self.shapes.has_waiting() || self.put_off.is_some() => 14.0,
            Category::Extreme if self.shapes.longest_time() > close_call => 6.0,
            Category::Extreme => 2.0,
            Category::CheckedExtreme if !is_timed && !self.is_extremes_only => 0.0,
            Category::CheckedExtreme if !has_fixed_shapes && !self.has_large_counts => 0.0,
            Category::CheckedExtreme if has_fixed_shapes && self.can_compare => 1.5,
            Category::CheckedExtreme if has_fixed_shapes => 3.0,
            Category::CheckedExtreme | Category::CheckedSmall if self.can_compare => 0.7,
            Category::CheckedExtreme | Category::CheckedSmall => 2.0,
        };
        // Small inputs find their own way to those that are accepted.
        let is_futile = category != Category::Small && ledger.is_futile();
        share * if is_futile { FUTILE_SHARE } else { 1.0 }
    }

    fn has_finished(&self, category: Category) -> bool {
        let is_exhausted = self.small.is_exhausted();
        match category {
            Category::Extreme if self.put_off.is_some() => false,
            Category::Extreme => {
                (is_exhausted || self.is_extremes_only) && !self.shapes.has_waiting()
            }
            Category::Probe | Category::CheckedExtreme if self.is_extremes_only => {
                self.ledger(category).draws >= Plan::FIXED_EXTREMES
            }
            Category::Suspect => false,
            _ if self.is_extremes_only => true,
            Category::Ladder => false,
            Category::CheckedSmall => self.checked_listing.has_ended(),
            _ => is_exhausted,
        }
    }
}

fn fading(share: f64, draws: usize, draws_to_halve: usize) -> f64 {
    (share / (1.0 + draws as f64 / draws_to_halve as f64)).max(LEAST_FADED_SHARE)
}
