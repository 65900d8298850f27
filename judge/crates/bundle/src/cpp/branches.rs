//! The `#if` groups that are open in one file.

use anyhow::{Context, Result, bail};

use super::lines::Directive;
use super::macros::{Macro, Macros};
use crate::place::Place;

/// Whether the site's preprocessor comes to a line.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Reach {
    Never,
    Maybe,
    Always,
}

impl From<Option<bool>> for Reach {
    fn from(truth: Option<bool>) -> Self {
        truth.map_or(Self::Maybe, |truth| if truth { Self::Always } else { Self::Never })
    }
}

struct Group {
    start: Place,
    /// The macro of an `#ifndef`, while in that branch.
    guard: Option<String>,
    /// Of the group as a whole.
    outer: Reach,
    /// Of the present branch, and of those after it, given that the group is reached.
    branch: Reach,
    later: Reach,
    /// When the present branch began.
    moment: usize,
}

pub struct Branches {
    /// Of the file as a whole.
    outer: Reach,
    groups: Vec<Group>,
}

impl Branches {
    pub fn new(outer: Reach) -> Self {
        Self { outer, groups: Vec::new() }
    }

    pub fn reach(&self) -> Reach {
        self.groups.last().map_or(self.outer, |group| group.outer.min(group.branch))
    }

    /// Follows one of `#if`, `#else`, `#endif` and their kin.
    pub fn follow(&mut self, directive: &Directive, macros: &mut Macros) -> Result<()> {
        let Directive { name, argument, place } = directive;
        if name.starts_with("if") {
            let outer = self.reach();
            let start = place.clone();
            self.groups.push(Group {
                start,
                guard: None,
                outer,
                branch: Reach::Never,
                later: Reach::Always,
                moment: 0,
            });
        }
        let group =
            self.groups.last_mut().with_context(|| format!("{place}: #{name} has no #if"))?;
        if group.branch == Reach::Maybe {
            let guard = group.guard.take().filter(|it| macros.is_defined(it) == Some(true));
            macros.doubt_since(group.moment);
            // Either the branch has defined it, or it was defined before.
            guard.filter(|_| name == "endif").inspect(|it| macros.set(it, Macro::Varying));
        }
        group.guard = (name == "ifndef").then(|| directive.subject().0.to_owned());
        let truth = match name.trim_start_matches("el") {
            "if" => macros.holds(argument, place),
            "ifdef" => macros.is_defined(directive.subject().0),
            "ifndef" => macros.is_defined(directive.subject().0).map(|it| !it),
            _ => Some(true),
        };
        group.branch = group.later.min(truth.into());
        group.later = group.later.min(truth.map(|it| !it).into());
        group.moment = macros.now();
        self.groups.pop_if(|_| name == "endif");
        Ok(())
    }

    /// In a bundle, another file's `#endif` could close what the compiler would have refused.
    pub fn finish(self) -> Result<()> {
        match self.groups.last() {
            Some(group) => bail!("{}: this has no #endif", group.start),
            None => Ok(()),
        }
    }
}
