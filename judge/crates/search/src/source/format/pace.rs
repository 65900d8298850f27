//! Learning how long the two programs take, and how long to wait for them.
//!
//! A brute force may be slow in the counts, in the values, or in both. So an input has a size and
//! a magnitude, and one that was slow makes all that are at least as large in both ways rare.

use std::time::Duration;

use fastrand::Rng;

use super::Outcome;
use super::costs::{Costs, NOISE};
use super::scale::Scale;
use crate::executor::{PEER_FACTOR, Start};

/// For a program whose start-up time is not known yet.
const FIRST_RUN_TIME: Duration = Duration::from_secs(3);
const SMALL_RUN_TIME: Duration = Duration::from_millis(200);
/// A program that takes longer on any input first starts a machine such as the JVM.
const MACHINE_START: Duration = Duration::from_millis(35);
const SLOW_START: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Default)]
pub(super) struct Times {
    pub solver: Duration,
    pub reference: Duration,
}

pub(super) struct Pace {
    pub time_limit: Duration,
    /// The least that each program has taken, in the order of [`Start`].
    start_ups: [Option<Times>; 2],
    /// The least that a whole trial has taken.
    quickest: Option<Duration>,
    costs: Costs,
    /// The work that each program has done, on the inputs that both were given and one found hard.
    hard_work: Times,
}

impl Pace {
    pub fn new(time_limit: Duration, largest_count: u64) -> Self {
        Self {
            time_limit,
            start_ups: [None; 2],
            quickest: None,
            costs: Costs::new(largest_count),
            hard_work: Times::default(),
        }
    }

    /// Learns from a trial that took `time` in all.
    pub fn note(&mut self, outcome: &Outcome, time: Duration) {
        if outcome.was_accepted {
            let own = Times { solver: outcome.solver_time, reference: outcome.reference_time };
            let least = self.start_ups[outcome.start as usize].get_or_insert(own);
            least.solver = least.solver.min(own.solver);
            least.reference = least.reference.min(own.reference);
            self.quickest = Some(self.quickest.map_or(time, |quickest| quickest.min(time)));
        }
        let had_both = outcome.was_compared
            || outcome.was_cut_short && outcome.was_accepted
            || outcome.was_reference_too_slow && !outcome.solver_time.is_zero();
        if had_both && self.effort(outcome) > 2.0 {
            let work = self.work(outcome);
            self.hard_work.solver += work.solver;
            self.hard_work.reference += work.reference;
        }
    }

    pub fn has_run_warm(&self) -> bool {
        self.start_ups[Start::Warm as usize].is_some()
    }

    pub fn note_cost(&mut self, scale: Scale, outcome: &Outcome) {
        let Times { solver, reference } = self.work(outcome);
        // What ran out of time might have gone on for ever.
        let factor = if outcome.was_reference_too_slow { 20 } else { 1 };
        self.costs.add(scale, factor * (solver + reference));
    }

    /// Each program's time without that of its start, so that warm and cold runs can be compared.
    pub fn work(&self, outcome: &Outcome) -> Times {
        let start_up = self.start_ups[outcome.start as usize].unwrap_or_default();
        Times {
            solver: outcome.solver_time.saturating_sub(start_up.solver),
            reference: outcome.reference_time.saturating_sub(start_up.reference),
        }
    }

    /// How many quick trials could have been made in the time that the programs worked on this one.
    pub fn effort(&self, outcome: &Outcome) -> f64 {
        let Times { solver, reference } = self.work(outcome);
        (solver + reference).div_duration_f64(self.fair_time())
    }

    /// Whether even a large input is much quicker warm.
    pub fn warms_up(&self) -> bool {
        self.cold_start().solver >= MACHINE_START
    }

    /// Zero until it is known.
    pub fn cold_start(&self) -> Times {
        self.start_ups[Start::Cold as usize].unwrap_or_default()
    }

    /// Whether any trial takes so long that there is time for only a few dozen.
    pub fn are_runs_few(&self) -> bool {
        self.quickest.is_some_and(|time| time >= 2 * SLOW_START)
    }

    /// Whether both programs take long on any input, as when they first fill a large table. Then a
    /// large input costs little more than a small one.
    pub fn has_slow_start(&self) -> bool {
        let least = self.start_ups.iter().flatten().map(|it| it.solver.min(it.reference)).min();
        least.is_some_and(|least| least >= SLOW_START)
    }

    /// For the work on one input: about as much as the quickest trial takes.
    pub fn fair_time(&self) -> Duration {
        self.quickest.map_or(SMALL_RUN_TIME, |quickest| quickest + NOISE)
    }

    /// The work that both programs are likely to have.
    pub fn cost(&self, scale: Scale) -> Duration {
        self.costs.estimate(scale)
    }

    /// Whether the scale is not known to be slow.
    pub fn affords(&self, scale: Scale) -> bool {
        self.cost(scale) <= self.fair_time()
    }

    /// A scale that costs ten times the fair time is taken once in ten.
    pub fn affordable(&self, random: &mut Rng, draw: impl Fn(&mut Rng) -> Scale) -> Scale {
        for _ in 0..100 {
            let scale = draw(random);
            if self.cost(scale).mul_f64(random.f64()) <= self.fair_time() {
                return scale;
            }
        }
        Scale { size: 1, magnitude: 1 }
    }

    /// Whether the reference is about as quick as the program, as another attempt is. Then its
    /// answer is worth waiting for wherever the program is to be timed.
    pub fn has_peer(&self) -> bool {
        let Times { solver, reference } = self.hard_work;
        (solver > 4 * NOISE || self.has_slow_start()) && reference <= PEER_FACTOR * solver
    }

    /// Whether both programs are known to be about as quick.
    pub fn are_level(&self) -> bool {
        self.has_peer() && self.hard_work.solver <= PEER_FACTOR * self.hard_work.reference
    }

    pub fn time_for_small_answer(&self) -> Duration {
        let cold = self.start_ups[Start::Cold as usize];
        cold.map_or(FIRST_RUN_TIME, |cold| SMALL_RUN_TIME + 4 * cold.reference)
    }

    pub fn time_for_large_answer(&self) -> Duration {
        let most = if self.has_peer() { Duration::MAX } else { Duration::from_secs(2) };
        self.time_for_small_answer() + self.time_limit.clamp(Duration::from_secs(1), most)
    }

    /// For the program, on an input that is not there to be timed.
    pub fn patience(&self) -> Duration {
        let cold = self.start_ups[Start::Cold as usize];
        cold.map_or(FIRST_RUN_TIME, |cold| 2 * SMALL_RUN_TIME + 4 * cold.solver)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_reference_that_keeps_up_gets_the_whole_time_limit() {
        let limit = Duration::from_secs(9);
        for (reference_millis, is_waited_for) in [(600, true), (1900, false)] {
            let mut pace = Pace::new(limit, 1000);
            for [solver_time, reference_time] in
                [[1, 1], [500, reference_millis]].map(|it| it.map(Duration::from_millis))
            {
                let compared =
                    Outcome { was_accepted: true, was_compared: true, ..Outcome::default() };
                pace.note(&Outcome { solver_time, reference_time, ..compared }, solver_time);
            }
            assert_eq!(pace.time_for_large_answer() > limit, is_waited_for);
        }
    }
}
