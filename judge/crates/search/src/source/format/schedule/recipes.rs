//! How the next input of a category is made, and how its trial is run.

use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use judge_format::Plan;

use super::Schedule;
use crate::executor::{Patience, RunOptions, Warmth};
use crate::source::format::draw::{Category, Draw, Recipe};
use crate::source::format::ladder::Reach;
use crate::source::format::scale::{Scale, UNLIMITED};
use crate::source::format::shape::Shape;
use crate::source::format::shapes::Shapes;

impl Schedule {
    /// `progress` is the share of the time that has gone.
    pub(super) fn draw(&mut self, category: Category, number: usize, progress: f64) -> Draw {
        let seed = Rng::with_seed(self.seed).u64(..) ^ (category as u64) << 48 ^ number as u64;
        let compares = self.compares(category, number);
        let plain =
            RunOptions { compares, has_checks: category.has_checks(), ..RunOptions::default() };
        if let Some(saved) = self.last_saved.clone().filter(|_| category.is_small() && number == 0)
        {
            let options = RunOptions { reference_time: self.pace.time_for_large_answer(), ..plain };
            return Draw { category, number, seed, recipe: Recipe::Saved(saved), options };
        }
        let recipe = self.recipe(category, number, seed, progress, compares);
        let is_second_look = category == Category::Suspect && recipe.size().is_some();
        let options = RunOptions {
            compares: compares && !is_second_look,
            patience: self.patience(category, &recipe),
            reference_time: self.reference_time(category),
            warmth: match category {
                Category::Suspect if !is_second_look => Warmth::Never,
                _ if !self.pace.warms_up() || !self.has_memory_to_spare => Warmth::IfSmall,
                Category::Answerable if recipe.size().is_some() => Warmth::AtAnySize,
                _ if self.shapes.has_time_to_spare() => Warmth::AtAnySize,
                _ => Warmth::IfSmall,
            },
            ..plain
        };
        Draw { category, number, seed, recipe, options }
    }

    fn compares(&self, category: Category, number: usize) -> bool {
        let Self { pace, ladder, shapes, .. } = self;
        match category {
            _ if self.is_extremes_only => false,
            Category::Probe => {
                Shapes::needs_answer(number) && ladder.answers_quickly(shapes.probe_size(), pace)
            }
            Category::Suspect | Category::Extreme => ladder.answers_all_extremes(pace),
            Category::CheckedExtreme => false,
            _ => true,
        }
    }

    fn reference_time(&self, category: Category) -> Duration {
        let pace = &self.pace;
        match category {
            Category::Suspect | Category::Extreme | Category::CheckedExtreme => {
                pace.time_for_large_answer()
            }
            Category::Ladder | Category::Answerable => self.ladder.time_for_answer(pace),
            Category::Growing | Category::Probe => 2 * pace.time_for_small_answer(),
            _ => pace.time_for_small_answer(),
        }
    }

    fn patience(&self, category: Category, recipe: &Recipe) -> Patience {
        let pace = &self.pace;
        match (category, recipe.size()) {
            (Category::Suspect | Category::Extreme, None) => Patience::UpToTheLimit,
            _ if category.has_checks() => Patience::UpToTheLimit,
            (Category::Probe, _) => Patience::For(pace.patience()),
            (Category::Suspect, Some(size)) => Patience::For(self.part_of_limit(size)),
            _ if self.is_merely_slow && pace.has_peer() => Patience::OnlyIfAnswered,
            (_, Some(size)) if !category.is_small() && !self.is_merely_slow => {
                Patience::For(self.part_of_limit(size))
            }
            _ => Patience::UnansweredFor(pace.patience()),
        }
    }

    /// An input of this size that takes longer is better tried at the limits.
    fn part_of_limit(&self, size: u64) -> Duration {
        let part = (size as f64 / self.format.largest_count() as f64).min(1.0);
        self.pace.patience().max(self.pace.time_limit.mul_f64(part))
    }

    fn recipe(
        &mut self,
        category: Category,
        number: usize,
        seed: u64,
        progress: f64,
        compares: bool,
    ) -> Recipe {
        let random = &mut Rng::with_seed(seed);
        let plan = |scale: Scale| Plan::random(seed, scale.size, scale.magnitude);
        let up_to = |scale| Recipe::Planned(plan(scale), scale);
        let exactly = |scale: Scale| Recipe::Planned(plan(scale).filled_to(scale.size), scale);
        match category {
            // With few runs to spend, every other one is an input that hides nothing by being special.
            Category::Small if self.pace.are_runs_few() && number.is_multiple_of(2) => {
                let scale = self.pace.affordable(random, Scale::plain);
                Recipe::Planned(Plan::plain(seed, scale.size, scale.magnitude), scale)
            }
            Category::Small => {
                let scale = self.pace.affordable(random, |it| Scale::small(number, progress, it));
                let is_uneven =
                    self.pace.affords(Scale::with_any_value(scale.size)) && random.u8(..4) == 0;
                let plan = if is_uneven { plan(scale).uneven() } else { plan(scale) };
                self.small.next(Recipe::Planned(plan, scale), self.pace.are_runs_few())
            }
            Category::CheckedSmall if self.small.is_exhausted() => {
                Recipe::Listed(self.checked_listing.next().map(Arc::new))
            }
            Category::CheckedSmall => up_to(Scale::for_checks(random)),
            Category::Guided => self.guided.next(random),
            Category::Ladder => exactly(self.ladder.scale(&self.pace)),
            Category::Growing => {
                let most = self.ladder.growing_size();
                let scale = self.pace.affordable(random, |it| Scale::growing(most, it));
                match self.small.constants.count(most, random) {
                    Some(size) if number % 8 == 2 => exactly(Scale { size, ..scale }),
                    _ if number % 2 == 1 && self.has_tests => {
                        Recipe::Planned(Plan::many_tests(seed, scale.size, scale.magnitude), scale)
                    }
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
            Category::Suspect => {
                let (shape, size) = self.suspects.take().expect("it has a share");
                Recipe::Shaped(shape, size)
            }
            Category::Extreme => self.put_off.take().map(Recipe::Kept).unwrap_or_else(|| {
                Recipe::Shaped(self.shapes.next_at_full_size(number, compares, random), None)
            }),
            Category::Answerable if self.has_brink() => {
                let (shape, size) = self.shapes.answers.take_brink().expect("it has one");
                Recipe::Shaped(shape, Some(size))
            }
            Category::Answerable => {
                let size =
                    if let Reach::Partway(size) = self.ladder.reach { Some(size) } else { None };
                Recipe::Shaped(self.shapes.next_to_compare(), size)
            }
            Category::CheckedExtreme => Recipe::Shaped(Shape::extreme(self.seed, number), None),
        }
    }
}
