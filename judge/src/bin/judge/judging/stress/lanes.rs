//! Sharing the time between the kinds of input.
//!
//! Each kind is a lane, and the next input comes from the lane that has had least of its share.
//! So a slow reference cannot starve the extreme inputs, nor a slow program the small ones.

use std::collections::HashSet;
use std::time::Duration;

use judge::format::Plan;

use super::InputKind;
use super::pace::{Pace, Reach, Scale};
use super::trial::InputResult;

/// Most wrong answers show on so many small inputs, which therefore come before all others.
const OPENING_INPUTS: usize = 150;
const OPENING_INPUTS_WITHOUT_ANSWERS: usize = 12;
const OPENING_SHARE: f64 = 0.15;
/// After so many inputs in a row that were tried before, a lane has few others, and repeats them.
const MOST_SKIPPED: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Lane {
    Small,
    /// Sizes that grow fourfold, one at a time, to learn how far the reference reaches.
    Ladder,
    Growing,
    Extreme,
    CheckedSmall,
    CheckedExtreme,
}

const LANES: [Lane; 6] = [
    Lane::Ladder,
    Lane::Extreme,
    Lane::Small,
    Lane::CheckedExtreme,
    Lane::CheckedSmall,
    Lane::Growing,
];

impl Lane {
    pub fn kind(self) -> InputKind {
        match self {
            Self::Small => InputKind::Small,
            Self::Ladder | Self::Growing => InputKind::Growing,
            Self::Extreme => InputKind::Extreme,
            Self::CheckedSmall | Self::CheckedExtreme => InputKind::Checked,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Checks {
    NotBuilt,
    Building,
    Ready,
    Unavailable,
}

pub(super) enum Work {
    Try(Box<PlannedInput>),
    BuildChecks,
}

/// One input to try.
pub(super) struct PlannedInput {
    pub lane: Lane,
    /// Its place in the lane.
    pub number: usize,
    pub plan: Plan,
    /// `None` for an extreme input.
    pub scale: Option<Scale>,
    pub compares: bool,
    pub reference_time: Duration,
}

#[derive(Clone, Copy, Default)]
struct LaneUsage {
    steps: usize,
    under_way: u32,
    time: Duration,
    skipped: usize,
}

pub(super) struct Lanes {
    seed: u64,
    time: Duration,
    can_compare: bool,
    is_extremes_only: bool,
    pub checks: Checks,
    pace: Pace,
    /// In the order of [`Lane`].
    usages: [LaneUsage; 6],
    seen: HashSet<(Lane, u64)>,
}

impl Lanes {
    pub fn new(
        seed: u64,
        time: Duration,
        pace: Pace,
        can_compare: bool,
        is_extremes_only: bool,
    ) -> Self {
        let (checks, usages, seen) = (Checks::NotBuilt, Default::default(), HashSet::new());
        Self { seed, time, can_compare, is_extremes_only, checks, pace, usages, seen }
    }

    /// `None` if there is nothing left for this thread.
    pub fn next(&mut self, elapsed: Duration) -> Option<Work> {
        let opening =
            if self.can_compare { OPENING_INPUTS } else { OPENING_INPUTS_WITHOUT_ANSWERS };
        let is_opening = !self.is_extremes_only
            && self.usage(Lane::Small).steps < opening
            && elapsed <= self.time.mul_f64(OPENING_SHARE);
        let load = |lane: &Lane| {
            // A run that is still going will have cost something too.
            let LaneUsage { time, under_way, .. } = self.usage(*lane);
            (time + Duration::from_millis(20) * under_way).div_f64(self.share(*lane))
        };
        let open = LANES.into_iter().filter(|&lane| self.share(lane) > 0.0);
        let lane = if is_opening { Lane::Small } else { open.min_by_key(load)? };
        if lane.kind() == InputKind::Checked && self.checks == Checks::NotBuilt {
            self.checks = Checks::Building;
            return Some(Work::BuildChecks);
        }
        let usage = &mut self.usages[lane as usize];
        (usage.steps, usage.under_way) = (usage.steps + 1, usage.under_way + 1);
        let number = usage.steps - 1;
        Some(Work::Try(self.step(lane, number).into()))
    }

    /// Whether an input with this hash is worth a run.
    pub fn admits(&mut self, lane: Lane, hash: u64) -> bool {
        let usage = &mut self.usages[lane as usize];
        let is_new = self.seen.insert((lane, hash));
        usage.skipped = if is_new { 0 } else { usage.skipped + 1 };
        is_new || lane == Lane::Ladder || usage.skipped > MOST_SKIPPED && !self.is_extremes_only
    }

    /// `trial` comes with the input's length, if there was one to try.
    pub fn record(
        &mut self,
        step: &PlannedInput,
        time: Duration,
        trial: Option<(&InputResult, usize)>,
    ) {
        let usage = &mut self.usages[step.lane as usize];
        (usage.time, usage.under_way) = (usage.time + time, usage.under_way - 1);
        match (step.lane, trial) {
            (Lane::Ladder, _) => self.pace.climb(trial),
            (Lane::CheckedSmall | Lane::CheckedExtreme, _) | (_, None) => {}
            (_, Some((trial, _))) => self.pace.note(step.scale, trial),
        }
    }

    pub fn has_begun(&self) -> bool {
        self.usages.iter().any(|usage| usage.steps > 0)
    }

    pub fn extremes_left(&self) -> usize {
        Plan::FIXED_EXTREMES.saturating_sub(self.usage(Lane::Extreme).steps)
    }

    pub fn time_for_small_answer(&self) -> Duration {
        self.pace.time_for_small_answer()
    }

    fn usage(&self, lane: Lane) -> LaneUsage {
        self.usages[lane as usize]
    }

    /// The lane's weight at present; 0 while it is closed.
    fn share(&self, lane: Lane) -> f64 {
        let LaneUsage { steps, under_way, .. } = self.usage(lane);
        let is_climbing =
            self.can_compare && !self.is_extremes_only && self.pace.reach == Reach::Climbing;
        let has_fixed_extremes = steps < Plan::FIXED_EXTREMES;
        match lane {
            _ if self.is_extremes_only && !matches!(lane, Lane::Extreme | Lane::CheckedExtreme) => {
                0.0
            }
            _ if self.is_extremes_only && !has_fixed_extremes => 0.0,
            Lane::CheckedSmall | Lane::CheckedExtreme
                if !matches!(self.checks, Checks::NotBuilt | Checks::Ready) =>
            {
                0.0
            }
            Lane::Ladder if is_climbing && under_way == 0 => 100.0,
            Lane::Ladder => 0.0,
            Lane::Small if self.can_compare => 4.0,
            Lane::Small => 1.0,
            // Whether an extreme input can have an answer is known only at the top of the ladder.
            Lane::Growing | Lane::Extreme if is_climbing => 0.0,
            Lane::Growing if self.can_compare => 3.0,
            Lane::Growing => 0.5,
            Lane::Extreme if has_fixed_extremes => 10.0,
            Lane::Extreme => 3.0,
            Lane::CheckedExtreme if has_fixed_extremes => 3.0,
            Lane::CheckedExtreme | Lane::CheckedSmall if self.can_compare => 0.7,
            Lane::CheckedExtreme | Lane::CheckedSmall => 2.0,
        }
    }

    fn step(&self, lane: Lane, number: usize) -> PlannedInput {
        let seed =
            fastrand::Rng::with_seed(self.seed).u64(..) ^ (lane as u64) << 48 ^ number as u64;
        let mut random = fastrand::Rng::with_seed(seed);
        let reach = self.pace.reach;
        let (scale, extreme_number) = match lane {
            Lane::Small => (Some(self.pace.small(number, &mut random)), 0),
            Lane::CheckedSmall => (Some(Scale::for_checks(&mut random)), 0),
            Lane::Ladder => (Some(self.pace.rung()), 0),
            Lane::Growing if reach == Reach::Limits && number % 2 == 1 => (None, number / 2),
            Lane::Growing => (Some(self.pace.growing(&mut random)), 0),
            Lane::Extreme | Lane::CheckedExtreme => (None, number),
        };
        let plan = match scale {
            Some(Scale { size, magnitude }) if lane == Lane::Ladder => {
                Plan::random(seed, size, magnitude).filled_to(size)
            }
            Some(Scale { size, magnitude }) => Plan::random(seed, size, magnitude),
            None => Plan::extreme(self.seed, extreme_number),
        };
        let compares = match lane {
            Lane::Small | Lane::Ladder | Lane::Growing => true,
            Lane::Extreme => reach == Reach::LimitsCheaply,
            Lane::CheckedSmall | Lane::CheckedExtreme => false,
        };
        let is_small = matches!(lane, Lane::Small | Lane::CheckedSmall);
        let reference_time = if is_small {
            self.pace.time_for_small_answer()
        } else {
            self.pace.time_for_large_answer()
        };
        PlannedInput { lane, number, plan, scale, compares, reference_time }
    }
}
