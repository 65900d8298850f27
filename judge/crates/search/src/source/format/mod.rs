//! Inputs from a format: small, growing and extreme ones, and those that they lead to.

mod answers;
mod costs;
mod draw;
mod guided;
mod kept;
mod ladder;
mod ledger;
mod pace;
mod scale;
mod schedule;
mod shape;
mod shapes;
mod small;
mod suspects;
mod thresholds;

use std::sync::{Arc, Mutex, Once};
use std::time::{Duration, Instant};

use anyhow::Result;
pub(super) use draw::Draw;
use draw::{Category, Recipe};
use judge_format::{Format, Input, Plan};
use judge_host::events;
use schedule::Schedule;

use super::{Candidate, Offer, Outcome, Source, Trial, Turn};
use crate::tally::Fingerprint;
use crate::{Setup, Tally, lock};

/// How long to look for a valid input: for the first, for a small one and for a large one.
const FIRST_INPUT_TIME: Duration = Duration::from_secs(3);
const SMALL_INPUT_TIME: Duration = Duration::from_millis(100);
const LARGE_INPUT_TIME: Duration = Duration::from_secs(1);

pub struct FormatSource<'a> {
    format: &'a Format,
    schedule: Mutex<Schedule>,
    scale_warning: Once,
}

impl<'a> FormatSource<'a> {
    /// `time` is how long it will be explored.
    pub fn new(format: &'a Format, setup: &Setup, seed: u64, time: Duration) -> Self {
        let schedule = Schedule::new(format, setup, seed, time).into();
        Self { format, schedule, scale_warning: Once::new() }
    }

    pub fn extremes_only(self) -> Self {
        lock(&self.schedule).is_extremes_only = true;
        self
    }

    fn make(&self, draw: &Draw, recipe: &Recipe) -> Result<Option<Arc<Input>>> {
        let input = match recipe {
            Recipe::Sample(input) | Recipe::Kept(input) => return Ok(Some(input.clone())),
            Recipe::Listed(input) => return Ok(input.clone()),
            Recipe::Saved(text) | Recipe::Bisected(text) => self.format.read(text.to_vec()).ok(),
            Recipe::Planned(plan, _) => self.generate(draw, plan)?,
            Recipe::Shaped(shape, size) => {
                let capped = size.map(|size| shape.plan.capped_at(size));
                self.generate(draw, capped.as_ref().unwrap_or(&shape.plan))?
            }
            Recipe::Mutated(input) => self.format.mutate(input, draw.seed),
            Recipe::Crossed(input, other) => self.format.cross(input, other, draw.seed),
            Recipe::Planted(constant, bed) => {
                self.make(draw, bed)?.and_then(|it| self.format.plant(&it, constant, draw.seed))
            }
        };
        Ok(input.map(Arc::new))
    }

    /// It is an error only if the format has given nothing at all.
    fn generate(&self, draw: &Draw, plan: &Plan) -> Result<Option<Input>> {
        let is_first = draw.number == 0 && draw.category == Category::Small;
        let time_limit = match draw.category {
            _ if is_first => FIRST_INPUT_TIME,
            Category::Small | Category::CheckedSmall => SMALL_INPUT_TIME,
            _ => LARGE_INPUT_TIME,
        };
        let input = match self.format.follow(plan, time_limit) {
            Ok(input) => input,
            Err(mistake) if is_first && !lock(&self.schedule).has_admitted_any() => Err(mistake)?,
            Err(_) => return Ok(None),
        };
        if input.is_scaled_down() {
            self.scale_warning.call_once(|| {
                events::warn(format!(
                    "the largest inputs of {} are too large to generate; going as far as {}",
                    self.format.file(),
                    input.shape()
                ));
            });
        }
        Ok(Some(input))
    }
}

impl Source for FormatSource<'_> {
    fn next(&self, turn: &Turn) -> Result<Offer> {
        let started = Instant::now();
        let Some(draw) = lock(&self.schedule).next(turn) else { return Ok(Offer::Exhausted) };
        let is_worth_a_run = |input: &Arc<Input>| {
            let fingerprint = Fingerprint::of(input.text());
            lock(&self.schedule).admits(&draw, fingerprint)
        };
        let Some(input) = self.make(&draw, &draw.recipe)?.filter(is_worth_a_run) else {
            lock(&self.schedule).record(&draw, started.elapsed(), None);
            return Ok(Offer::Nothing);
        };
        let plan = draw.plan_at_full_size();
        let trial = Trial::Formatted { format: self.format.clone(), input, plan };
        let candidate = Candidate::new(trial, draw.kind(), draw.number as u64, draw.options);
        let wants_trace = draw.category == Category::Guided;
        Ok(Offer::Candidate(Candidate { wants_trace, draw: Some(draw), ..candidate }.into()))
    }

    fn note(&self, candidate: &Candidate, outcome: Option<&Outcome>, cost: Duration) {
        if let (Some(draw), Trial::Formatted { input, .. }) = (&candidate.draw, &candidate.trial) {
            // Counting walks the whole input, so it is done before the other threads have to wait.
            let rung = outcome.filter(|_| draw.category == Category::Ladder);
            let rung = rung.map(|outcome| (outcome, self.format.weight(input).0));
            let mut schedule = lock(&self.schedule);
            schedule.record(draw, cost, outcome.map(|it| (it, input)));
            if let Some((outcome, values)) = rung {
                schedule.climb(draw, outcome, values);
            }
        }
    }

    fn is_repeatable(&self) -> bool {
        false
    }

    fn report_to(&self, tally: &mut Tally) {
        let schedule = lock(&self.schedule);
        tally.is_exhaustive = schedule.is_exhausted();
        tally.extremes_left = if tally.is_exhaustive { 0 } else { schedule.extremes_left() };
    }

    fn may_be_too_wide(&self) -> bool {
        true
    }

    fn small_answer_time(&self) -> Option<Duration> {
        Some(lock(&self.schedule).time_for_small_answer())
    }
}
