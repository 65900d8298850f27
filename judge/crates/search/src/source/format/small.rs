//! Where the next small input comes from.
//!
//! Each origin runs up a bill, and the one with the lowest for its weight goes next. The bill counts
//! runs, and time only where a run is slow. So with one job and quick programs, a seed decides the
//! whole row of small inputs.

use std::sync::Arc;

use fastrand::Rng;
use judge_format::{Format, Input, Listing};

use super::draw::Recipe;
use super::kept::Kept;
use super::scale::has_large_counts;
use super::thresholds::Thresholds;
use crate::Clues;
use crate::constants::Constants;
use crate::setup::{Outcome, Status};

/// In runs: for an input that was none or was tried before, that was dropped, and that was too much
/// for the reference.
const BILL_FOR_NOTHING: f64 = 0.5;
const BILL_FOR_DROPPED: f64 = 4.0;
const BILL_FOR_TOO_SLOW: f64 = 20.0;
/// An input that costs as much as so many quick ones is billed for them, and is not kept.
pub(super) const SLOW_EFFORT: f64 = 5.0;
/// Of the mutations.
const CROSSED_SHARE: f64 = 0.15;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Random,
    Mutation,
    Constants,
    Listing,
    Threshold,
}

const ORIGINS: [Origin; 5] =
    [Origin::Random, Origin::Mutation, Origin::Constants, Origin::Listing, Origin::Threshold];

/// A random input and the simplest one come before a sample, since a slow program may get few others.
/// A bisection takes dozens of runs, so it waits until the plain mistakes have had their chance.
const FIRST_BILLS: [f64; 5] = [0.0, 0.4, 0.6, 0.0, 15.0];

pub(super) struct SmallInputs {
    pub constants: Constants,
    /// Each is run as it is before it is mutated, since the reference may not manage it.
    untried_samples: Vec<Arc<Input>>,
    kept: Kept,
    listing: Listing,
    thresholds: Thresholds,
    has_large_counts: bool,
    random: Rng,
    /// In the order of [`Origin`].
    bills: [f64; ORIGINS.len()],
    planted: usize,
    /// Of the random inputs, how many more were dropped than not.
    excess_dropped: isize,
    has_unanswered: bool,
}

impl SmallInputs {
    pub fn new(format: &Format, clues: &Clues, seed: u64) -> Self {
        Self {
            constants: clues.constants.clone(),
            untried_samples: clues.cases.iter().rev().map(|case| case.input.clone()).collect(),
            kept: Kept::default(),
            listing: Listing::new(format),
            thresholds: Thresholds::default(),
            has_large_counts: has_large_counts(format),
            random: Rng::with_seed(seed),
            bills: FIRST_BILLS,
            planted: 0,
            excess_dropped: 0,
            has_unanswered: false,
        }
    }

    /// `planned` is the random input whose turn it would be. Where runs are few, a fresh input is the
    /// best use of each.
    pub fn next(&mut self, planned: Recipe, are_runs_few: bool) -> Recipe {
        let load = |origin: Origin| self.bills[origin as usize] / origin.weight();
        let open = ORIGINS.into_iter().filter(|&origin| self.is_open(origin, are_runs_few));
        let origin = open.min_by(|&one, &other| load(one).total_cmp(&load(other)));
        let origin = origin.unwrap_or(Origin::Random);
        // One that opens late must not have all the turns that it has missed.
        let lowest = load(origin);
        for other in ORIGINS {
            self.bills[other as usize] = self.bills[other as usize].max(lowest * other.weight());
        }
        self.bills[origin as usize] += 1.0;
        self.recipe(origin, planned)
    }

    /// `tried` is `None` if there was no input to run. It took as long as `effort` quick ones.
    pub fn record(&mut self, recipe: &Recipe, tried: Option<(&Outcome, &Arc<Input>)>, effort: f64) {
        if Origin::of(recipe) == Origin::Threshold {
            self.thresholds.record(tried.and_then(|(outcome, _)| outcome.answer));
        }
        let bill = match tried {
            None => BILL_FOR_NOTHING,
            Some((outcome, _)) if outcome.was_reference_too_slow => {
                self.has_unanswered = true;
                effort.max(BILL_FOR_TOO_SLOW)
            }
            // Random inputs find their own way to the scales that are quick.
            Some(_) if effort >= SLOW_EFFORT && Origin::of(recipe) == Origin::Random => 1.0,
            Some(_) if effort >= SLOW_EFFORT => effort,
            Some((outcome, input)) => self.learn(recipe, outcome, input),
        };
        self.bills[Origin::of(recipe) as usize] += bill - 1.0;
    }

    /// Whether an input that has not been tried may yet come in order.
    pub fn is_listing(&self) -> bool {
        !self.listing.has_ended()
    }

    /// Whether every valid input has been drawn, and none was too much for the reference.
    pub fn is_exhausted(&self) -> bool {
        self.listing.is_complete() && !self.has_unanswered
    }

    fn is_open(&self, origin: Origin, are_runs_few: bool) -> bool {
        match origin {
            Origin::Random => true,
            // Only the samples may keep a promise that drops the rest.
            Origin::Mutation | Origin::Constants if are_runs_few && self.excess_dropped <= 0 => {
                false
            }
            Origin::Mutation => !self.untried_samples.is_empty() || !self.kept.is_empty(),
            Origin::Constants => !self.constants.is_empty(),
            Origin::Listing => self.is_listing(),
            Origin::Threshold => !are_runs_few && self.thresholds.is_ready(),
        }
    }

    fn recipe(&mut self, origin: Origin, planned: Recipe) -> Recipe {
        let random = &mut self.random;
        match origin {
            Origin::Random => planned,
            Origin::Mutation => {
                match (self.untried_samples.pop(), self.kept.pick(random), self.kept.pick(random)) {
                    (Some(sample), ..) => Recipe::Sample(sample),
                    (_, Some(one), Some(other)) if random.f64() < CROSSED_SHARE => {
                        Recipe::Crossed(one, other)
                    }
                    (_, kept, _) => kept.map_or(planned, Recipe::Mutated),
                }
            }
            Origin::Constants => {
                let Some(constant) = self.constants.pick(self.planted, random) else {
                    return planned;
                };
                self.planted += 1;
                let kept =
                    self.kept.pick(random).filter(|_| self.excess_dropped > 0 || random.bool());
                Recipe::Planted(constant, kept.map_or(planned, Recipe::Kept).into())
            }
            Origin::Listing => Recipe::Listed(self.listing.next().map(Arc::new)),
            Origin::Threshold => {
                self.thresholds.next(random).map_or(planned, |text| Recipe::Bisected(text.into()))
            }
        }
    }

    /// Keeps the input if it is worth that. Returns its bill.
    fn learn(&mut self, recipe: &Recipe, outcome: &Outcome, input: &Arc<Input>) -> f64 {
        let is_dropped = matches!(outcome.status, Status::Dropped(_));
        if Origin::of(recipe) == Origin::Random {
            self.excess_dropped += if is_dropped { 1 } else { -1 };
        }
        if is_dropped {
            return BILL_FOR_DROPPED;
        }
        if input.text().len() > Clues::LONGEST_INPUT {
            return 1.0;
        }
        if let Recipe::Sample(_) | Recipe::Saved(_) = recipe {
            self.kept.samples.push(input.clone());
        } else if self.excess_dropped > 0 {
            self.kept.add_survivor(input, &mut self.random);
        }
        if !self.has_large_counts
            && Origin::of(recipe) == Origin::Random
            && let Some(answer) = outcome.answer
        {
            self.thresholds.offer(input, answer);
        }
        if let Some(answer) = &outcome.answer_start {
            self.kept.add_answered(input, answer, &mut self.random);
        }
        1.0
    }
}

impl Origin {
    fn of(recipe: &Recipe) -> Self {
        match recipe {
            Recipe::Planned(..) | Recipe::Shaped(..) | Recipe::Saved(_) => Self::Random,
            Recipe::Sample(_) | Recipe::Kept(_) | Recipe::Mutated(_) | Recipe::Crossed(..) => {
                Self::Mutation
            }
            Recipe::Planted(..) => Self::Constants,
            Recipe::Listed(_) => Self::Listing,
            Recipe::Bisected(_) => Self::Threshold,
        }
    }

    fn weight(self) -> f64 {
        match self {
            Self::Random => 4.0,
            Self::Mutation => 2.0,
            Self::Constants => 1.5,
            Self::Listing => 0.6,
            Self::Threshold => 4.0,
        }
    }
}
