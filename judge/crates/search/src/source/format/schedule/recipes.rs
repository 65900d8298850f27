//! How the next input of a category is made, and how its trial is run.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use judge_format::Plan;

use super::Schedule;
use crate::executor::{Patience, RunOptions};
use crate::source::format::draw::{Category, Draw, Recipe};
use crate::source::format::ladder::Reach;
use crate::source::format::scale::{Scale, UNLIMITED};
use crate::source::format::shapes::{Shape, Shapes};

impl Schedule {
    /// `progress` is the share of the time that has gone.
    pub(super) fn draw(&mut self, category: Category, number: usize, progress: f64) -> Draw {
        let seed = Rng::with_seed(self.seed).u64(..) ^ (category as u64) << 48 ^ number as u64;
        let mut options = self.options(category, number);
        let recipe = match self.last_saved.clone().filter(|_| category.is_small() && number == 0) {
            Some(saved) => {
                options.reference_time = self.pace.time_for_large_answer();
                options.patience = Patience::UpToTheLimit;
                Recipe::Saved(saved)
            }
            None => self.recipe(category, number, seed, progress),
        };
        Draw { category, number, seed, recipe, options }
    }

    fn options(&self, category: Category, number: usize) -> RunOptions {
        let Self { pace, ladder, .. } = self;
        let compares = match category {
            _ if self.is_extremes_only => false,
            Category::Probe => {
                Shapes::needs_answer(number)
                    && ladder.answers_quickly(self.shapes.probe_size(), pace)
            }
            Category::Extreme => ladder.answers_all_extremes(pace),
            Category::CheckedExtreme => false,
            _ => true,
        };
        let reference_time = match category {
            Category::Extreme | Category::CheckedExtreme => pace.time_for_large_answer(),
            Category::Ladder | Category::Answerable => ladder.time_for_answer(pace),
            Category::Growing | Category::Probe => 2 * pace.time_for_small_answer(),
            _ => pace.time_for_small_answer(),
        };
        let patience = match category {
            _ if category == Category::Extreme || category.has_checks() => Patience::UpToTheLimit,
            Category::Probe => Patience::For(pace.patience()),
            _ if self.is_merely_slow && pace.has_peer() => Patience::UnansweredFor(Duration::ZERO),
            _ => Patience::UnansweredFor(pace.patience()),
        };
        let has_checks = category.has_checks();
        RunOptions { compares, patience, has_checks, reference_time, ..RunOptions::default() }
    }

    fn recipe(&mut self, category: Category, number: usize, seed: u64, progress: f64) -> Recipe {
        let random = &mut Rng::with_seed(seed);
        let plan = |scale: Scale| Plan::random(seed, scale.size, scale.magnitude);
        let up_to = |scale| Recipe::Planned(plan(scale), scale);
        let exactly = |scale: Scale| Recipe::Planned(plan(scale).filled_to(scale.size), scale);
        match category {
            Category::Small => {
                let scale = self.pace.affordable(random, |it| Scale::small(number, progress, it));
                let is_uneven =
                    self.pace.affords(Scale::with_any_value(scale.size)) && random.u8(..4) == 0;
                let plan = if is_uneven { plan(scale).uneven() } else { plan(scale) };
                self.small.next(Recipe::Planned(plan, scale))
            }
            Category::CheckedSmall if self.small.is_exhausted() => {
                Recipe::Listed(self.checked_listing.next().map(Arc::new))
            }
            Category::CheckedSmall => up_to(Scale::for_checks(random)),
            Category::Guided => self.guided.next(random),
            Category::Ladder => exactly(self.ladder.scale(&self.pace)),
            Category::Growing => {
                let scale = self.pace.affordable(random, |it| Scale::growing(self.ladder.size, it));
                match self.small.constants.count(self.ladder.size, random) {
                    Some(size) if number % 8 == 2 => exactly(Scale { size, ..scale }),
                    _ if scale.magnitude == UNLIMITED && random.bool() => {
                        let plan = Plan::extreme(seed, Plan::FIXED_EXTREMES);
                        Recipe::Planned(plan.capped_at(scale.size), scale)
                    }
                    _ => up_to(scale),
                }
            }
            Category::Probe => {
                let size = self.shapes.probe_size();
                Recipe::Shaped(self.shapes.next_probe(number, random), Some(size))
            }
            Category::Extreme => self.put_off.take().map(Recipe::Kept).unwrap_or_else(|| {
                let is_compared = self.ladder.answers_all_extremes(&self.pace);
                Recipe::Shaped(self.shapes.next_at_full_size(number, is_compared, random), None)
            }),
            Category::Answerable => {
                let size =
                    if let Reach::Partway(size) = self.ladder.reach { Some(size) } else { None };
                Recipe::Shaped(self.shapes.next_to_compare(), size)
            }
            Category::CheckedExtreme => Recipe::Shaped(Shape::extreme(self.seed, number), None),
        }
    }
}
