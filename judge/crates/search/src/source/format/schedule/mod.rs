//! Which input comes next, and what its trial has taught.

mod recipes;
mod shares;

use std::sync::Arc;
use std::time::Duration;

use judge_format::{Format, Input, Listing};

use super::Fingerprint;
use super::draw::{CATEGORIES, Category, Draw, Recipe};
use super::guided::GuidedInputs;
use super::ladder::{Ladder, Reach};
use super::ledger::Ledger;
use super::pace::Pace;
use super::scale::has_large_counts;
use super::shape::{Cost, Shape};
use super::shapes::Shapes;
use super::small::{SLOW_EFFORT, SmallInputs};
use super::suspects::Suspects;
use crate::source::{Outcome, Turn};
use crate::{Setup, Start};

/// No run begins that is likely to end later than this after the time is up.
const OVERTIME: Duration = Duration::from_secs(1);

/// An input that was run, and how that went.
type Tried<'a> = (&'a Outcome, &'a Arc<Input>);

pub(super) struct Schedule {
    format: Format,
    seed: u64,
    time: Duration,
    can_compare: bool,
    /// Whether that holds for small inputs at least.
    can_compare_small: bool,
    has_large_counts: bool,
    has_tests: bool,
    pub is_extremes_only: bool,
    pace: Pace,
    ladder: Ladder,
    /// In the order of [`Category`].
    ledgers: [Ledger; CATEGORIES.len()],
    small: SmallInputs,
    guided: GuidedInputs,
    shapes: Shapes,
    suspects: Suspects,
    /// It comes first, so that a failure is met again however the threads and the timings fall.
    last_saved: Option<Arc<[u8]>>,
    /// A small input that was cut short may be a hang, so it gets a turn among the extreme ones.
    put_off: Option<Arc<Input>>,
    /// Whether such an input has then got to its end.
    is_merely_slow: bool,
    /// Well short of what a warm run may take, since one that takes more is repeated cold.
    warm_memory_kib: u64,
    has_memory_to_spare: bool,
    /// Once every input has been run, each is run again with checks.
    checked_listing: Listing,
}

impl Schedule {
    pub fn new(format: &Format, setup: &Setup, seed: u64, time: Duration) -> Self {
        let time_limit = setup.executor.rules.limits.cpu;
        Self {
            format: format.clone(),
            seed,
            time,
            can_compare: setup.can_compare(),
            can_compare_small: setup.can_compare() || setup.runs_tests_alone(),
            has_large_counts: has_large_counts(format),
            has_tests: format.has_tests(),
            is_extremes_only: false,
            pace: Pace::new(time_limit, format.largest_count()),
            ladder: Ladder::new(format.largest_count(), time),
            ledgers: Default::default(),
            small: SmallInputs::new(format, &setup.clues, seed),
            guided: GuidedInputs::default(),
            suspects: Suspects::new(format.largest_count(), time_limit),
            shapes: Shapes::new(format, seed, time_limit),
            last_saved: setup.clues.last_saved.clone(),
            put_off: None,
            is_merely_slow: false,
            warm_memory_kib: setup.executor.rules.limits.warm_memory_kib() / 3 * 2,
            has_memory_to_spare: true,
            checked_listing: Listing::new(format),
        }
    }

    /// `None` if there is nothing left for this thread.
    pub fn next(&mut self, turn: &Turn) -> Option<Draw> {
        let time_left = self.time.saturating_sub(turn.elapsed).saturating_add(OVERTIME);
        let category = self.furthest_behind(turn, time_left)?;
        let number = self.ledgers[category as usize].begin(turn.elapsed);
        let mut draw = self.draw(category, number, turn.elapsed.div_duration_f64(self.time));
        // The first answer is waited for, or a short search could compare nothing.
        if self.has_admitted_any() {
            draw.options.reference_time = draw.options.reference_time.min(time_left);
        }
        Some(draw)
    }

    /// Whether this input is worth a run. Where there are few, a failure may yet come and go.
    pub fn admits(&mut self, draw: &Draw, input: Fingerprint) -> bool {
        let ledger = &mut self.ledgers[draw.category as usize];
        let may_repeat = match draw.category {
            Category::Small => !self.small.is_listing(),
            Category::Guided => false,
            _ => !self.is_extremes_only,
        };
        ledger.remember(input)
            || draw.category == Category::Ladder
            || ledger.has_run_dry() && may_repeat
    }

    /// `tried` is `None` if there was no input to run.
    pub fn record(&mut self, draw: &Draw, time: Duration, tried: Option<Tried>) {
        let outcome = tried.map(|(outcome, _)| outcome);
        let plain = tried.filter(|_| !draw.category.has_checks());
        if let Some((outcome, _)) = plain {
            // The cold runs that came before the servers would have bought hundreds of warm ones.
            if outcome.start == Start::Warm && !self.pace.has_run_warm() {
                self.ledgers[Category::Small as usize].forget_time();
            }
            self.pace.note(outcome, time);
            self.has_memory_to_spare &= outcome.memory_kib < self.warm_memory_kib;
            if self.pace.has_slow_start() {
                self.ladder.skip();
            }
        }
        // Small inputs learn to avoid what is slow, so one such input must not cost them their turns.
        let most = self.pace.fair_time().mul_f64(SLOW_EFFORT);
        let charged = if draw.category == Category::Small { time.min(most) } else { time };
        self.ledgers[draw.category as usize].end(draw.number, charged, outcome);
        let effort = outcome.map_or(0.0, |outcome| self.pace.effort(outcome));
        match (draw.category, tried) {
            (Category::Small, _) => self.small.record(&draw.recipe, tried, effort),
            (Category::Ladder, None) => self.ladder.give_up(),
            _ => {}
        }
        let Some((outcome, input)) = plain else { return };
        if !outcome.was_reference_too_slow && effort < SLOW_EFFORT {
            self.guided.learn(input, &outcome.feedback);
        }
        let is_only_timed = matches!(draw.category, Category::Probe | Category::Suspect);
        if outcome.was_cut_short && !is_only_timed && !self.is_merely_slow {
            self.put_off.get_or_insert_with(|| input.clone());
        }
        self.learn_of_time(draw, (outcome, input));
    }

    /// After the trial of a rung, whose input had so many `values`, has been recorded.
    pub fn climb(&mut self, draw: &Draw, outcome: &Outcome, values: usize) {
        if let (Recipe::Planned(_, scale), Reach::Climbing) = (&draw.recipe, self.ladder.reach) {
            self.ladder.climb(&self.pace, *scale, outcome, values);
        }
    }

    fn learn_of_time(&mut self, draw: &Draw, (outcome, input): Tried) {
        let work = self.pace.work(outcome);
        // A smaller input may owe its time to its values, and the first large ones to a JIT compiler.
        let is_telling = draw.recipe.size() >= Some(self.shapes.probe_size())
            && (outcome.was_cut_short || self.shapes.has_median());
        if let Recipe::Shaped(shape, Some(size)) = &draw.recipe {
            self.shapes.answers.forecast(
                shape,
                *size,
                outcome.largest_number,
                outcome.was_compared,
            );
        }
        match (&draw.recipe, draw.category) {
            (Recipe::Planned(_, scale), category) => {
                self.pace.note_cost(*scale, outcome);
                if is_telling
                    && !category.is_small()
                    && let Some(plan) = draw.plan_at_full_size()
                {
                    self.suspects.note_run(Shape::new(plan), scale.size, work.solver, false);
                }
            }
            (Recipe::Shaped(shape, Some(size)), Category::Suspect) => {
                self.suspects.note_second_look(shape, *size, work.solver)
            }
            (Recipe::Shaped(shape, None), Category::Suspect) => {
                self.shapes.note_full_run(shape, work.solver);
                if draw.options.compares || !self.can_compare {
                    self.shapes.take_out(shape);
                }
            }
            (Recipe::Shaped(shape, Some(size)), Category::Probe) => {
                let cost = Cost::new(work.solver, outcome.feedback.work);
                if is_telling {
                    self.suspects.note_run(
                        shape.clone(),
                        *size,
                        work.solver,
                        self.shapes.is_outlier(cost),
                    );
                }
                self.shapes.note_probe(shape, cost, outcome.largest_number);
                if draw.number == 0 {
                    self.shapes.fit_probes(input.text().len());
                }
            }
            (Recipe::Shaped(shape, size), _) => {
                if outcome.was_reference_too_slow {
                    self.ladder.fall_back();
                } else if size.is_some_and(|size| self.ladder.reach == Reach::Partway(size))
                    && self.ladder.go_further(work)
                {
                    self.shapes.answers.start_afresh();
                }
                if size.is_none() {
                    self.shapes.note_full_run(shape, work.solver);
                }
            }
            (Recipe::Kept(_), Category::Extreme) => self.is_merely_slow = true,
            _ => {}
        }
    }

    pub fn has_admitted_any(&self) -> bool {
        self.ledgers.iter().any(Ledger::has_seen_any)
    }

    /// Whether every valid input has had its run.
    pub fn is_exhausted(&self) -> bool {
        self.small.is_exhausted() && self.ledger(Category::Small).is_idle()
    }

    pub fn extremes_left(&self) -> usize {
        self.shapes.fixed_left()
    }

    pub fn time_for_small_answer(&self) -> Duration {
        self.pace.time_for_small_answer()
    }

    /// Whether a shape is thought to overflow well short of the limits, and the reference gets there.
    fn has_brink(&self) -> bool {
        self.shapes.answers.brink_size().is_some_and(|size| {
            size < self.format.largest_count() / 4 * 3 && self.ladder.reaches(size)
        }) && self.can_compare
    }

    fn ledger(&self, category: Category) -> &Ledger {
        &self.ledgers[category as usize]
    }
}
