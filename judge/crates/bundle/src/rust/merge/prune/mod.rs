//! Decides which items a bundle needs.

mod lookup;
mod members;
mod names;
mod reach;
mod rules;

use std::collections::{BTreeSet, HashSet};

pub use self::names::{Names, Namespace, Start};
pub use self::reach::Kept;
use crate::place::Place;

/// What the compiler has said of earlier attempts, about what names alone do not show.
#[derive(Clone, Default)]
pub struct Hints {
    /// Items that go by these names, and whatever may implement or define them.
    pub names: BTreeSet<String>,
    pub granularity: Granularity,
    /// Methods that the compiler has found to be unused, though others of their name are used.
    pub unused: HashSet<(Place, String)>,
}

/// What is kept whole once any part of it is needed.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Granularity {
    #[default]
    Item,
    Module,
    Library,
}
