//! One input that is to be made and tried, and the categories that it may be of.

use std::sync::Arc;

use judge_format::{Constant, Input, Plan};

use super::scale::Scale;
use super::shape::Shape;
use crate::executor::RunOptions;
use crate::tally::InputKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Category {
    Small,
    /// Sizes that grow fourfold, one at a time, to learn how far the reference reaches.
    Ladder,
    Growing,
    /// An extreme shape at a moderate size, to learn what it costs.
    Probe,
    /// A shape that may be too slow at the limits.
    Suspect,
    Extreme,
    /// An extreme shape, as large as the reference can answer, where it cannot answer them all.
    /// Or one that is just large enough for its answer to overflow.
    Answerable,
    CheckedSmall,
    CheckedExtreme,
    /// Small inputs that tracing has led to.
    Guided,
}

/// In the order that breaks a tie.
pub(super) const CATEGORIES: [Category; 10] = [
    Category::Suspect,
    Category::Ladder,
    Category::Extreme,
    Category::Answerable,
    Category::Small,
    Category::Probe,
    Category::CheckedExtreme,
    Category::CheckedSmall,
    Category::Growing,
    Category::Guided,
];

impl Category {
    pub fn has_checks(self) -> bool {
        self.kind() == InputKind::Checked
    }

    pub fn is_small(self) -> bool {
        matches!(self, Self::Small | Self::CheckedSmall | Self::Guided)
    }

    /// Whether one of its inputs may take as long as the whole search.
    pub fn is_large(self) -> bool {
        matches!(self, Self::Ladder | Self::Suspect | Self::Extreme | Self::CheckedExtreme)
    }

    fn kind(self) -> InputKind {
        match self {
            Self::Small => InputKind::Small,
            Self::Ladder | Self::Growing | Self::Probe | Self::Answerable => InputKind::Growing,
            Self::Guided => InputKind::Guided,
            Self::Suspect | Self::Extreme => InputKind::Extreme,
            Self::CheckedSmall | Self::CheckedExtreme => InputKind::Checked,
        }
    }
}

/// How to make an input.
pub(super) enum Recipe {
    Planned(Plan, Scale),
    /// With the most that a count may be, if that is short of the limits.
    Shaped(Shape, Option<u64>),
    /// A text that may not fit the format, such as the case that an earlier search saved.
    Saved(Arc<[u8]>),
    /// Another such text, on the way to a threshold.
    Bisected(Arc<[u8]>),
    Sample(Arc<Input>),
    Mutated(Arc<Input>),
    Crossed(Arc<Input>, Arc<Input>),
    /// Into the input of another recipe.
    Planted(Constant, Box<Recipe>),
    Kept(Arc<Input>),
    /// `None` where the listing has just ended.
    Listed(Option<Arc<Input>>),
}

/// One input to try.
pub(in super::super) struct Draw {
    pub(super) category: Category,
    /// Its place in the category.
    pub number: usize,
    pub seed: u64,
    pub(super) recipe: Recipe,
    pub options: RunOptions,
}

impl Draw {
    pub fn kind(&self) -> InputKind {
        match self.recipe {
            _ if self.category == Category::Guided => InputKind::Guided,
            Recipe::Shaped(_, Some(_)) => InputKind::Growing,
            Recipe::Planned(..) | Recipe::Shaped(..) => self.category.kind(),
            Recipe::Saved(_) | Recipe::Sample(_) | Recipe::Kept(_) => InputKind::Stored,
            Recipe::Mutated(_) | Recipe::Crossed(..) | Recipe::Bisected(_) => InputKind::Mutated,
            Recipe::Planted(..) => InputKind::WithConstant,
            Recipe::Listed(_) => InputKind::Listed,
        }
    }

    /// The plan of the same shape at the limits, if this input is short of them.
    pub fn plan_at_full_size(&self) -> Option<Plan> {
        match &self.recipe {
            Recipe::Planned(plan, _) => Some(plan.filled_to(u64::MAX)),
            Recipe::Shaped(shape, Some(_)) => Some(shape.plan.clone()),
            _ => None,
        }
    }
}

impl Recipe {
    /// The most that a count may be, where a plan sets that.
    pub fn size(&self) -> Option<u64> {
        match self {
            Self::Planned(_, scale) => Some(scale.size),
            Self::Shaped(_, size) => *size,
            _ => None,
        }
    }
}
