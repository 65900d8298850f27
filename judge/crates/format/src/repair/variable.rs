//! What a repair knows of one name: which values it may take, and which of its cells are held.

use super::{Purpose, Repair};
use crate::domain::Domain;
use crate::expression::Expression;
use crate::implied::Role;
use crate::interval::{Interval, Knowledge};
use crate::scope::{Scope, label_code};
use crate::syntax::{
    Form, Kind, Meaning, Name, Number, Part, Sieve, Slot, Spelling, Structure, all_parts,
};
use crate::value_map::ValueMap;

pub(super) struct Variable {
    pub slot: Slot,
    /// Empty for a name that must not change.
    pub domain: Domain,
    pub rules: Rules,
    /// By position; empty until one is held.
    pub held: Vec<bool>,
    /// Values whose count is held.
    pub held_values: ValueMap,
    /// Those of a `min` or a `max` that is held.
    pub limits: Interval,
    pub occurrences: Option<Occurrences>,
    /// Positions in random order, which raising a count draws on.
    pub spare: Vec<usize>,
    pub is_changed: bool,
}

/// How the cells of a name depend on each other.
#[derive(Clone, Copy, Default)]
pub(super) struct Rules {
    pub is_distinct: bool,
    pub is_sorted: bool,
    pub is_palindrome: bool,
    pub is_symmetric: bool,
    pub has_diagonal: bool,
    /// Whether some cells lie outside the domain, and stay: the `one` of a grid.
    pub has_singles: bool,
}

/// Where each value has been, as linked lists with the latest position first.
pub(super) struct Occurrences {
    /// Links count from 1, and 0 ends a list.
    latest: ValueMap,
    links: Vec<(u32, u32)>,
}

impl Occurrences {
    pub fn new(cells: &[i128]) -> Self {
        let mut occurrences =
            Self { latest: ValueMap::like(cells), links: Vec::with_capacity(cells.len()) };
        cells.iter().enumerate().for_each(|(position, &value)| occurrences.add(value, position));
        occurrences
    }

    pub fn add(&mut self, value: i128, position: usize) {
        let earlier = self.latest.update(value, |_| self.links.len() as u32 + 1);
        self.links.push((position as u32, earlier));
    }

    pub fn of(&self, value: i128) -> impl Iterator<Item = usize> {
        let link = |number: u32| Some(self.links[number.checked_sub(1)? as usize]);
        std::iter::successors(link(self.latest.get(value)), move |it| link(it.1))
            .map(|it| it.0 as usize)
    }
}

/// The names before a `repeat` as they are, and those inside it as they can be.
struct Outside<'a> {
    names: &'a [Name],
    scope: &'a Scope,
    repeat: Slot,
}

impl Knowledge for Outside<'_> {
    fn names(&self) -> &[Name] {
        self.names
    }

    fn name(&self, slot: Slot) -> Interval {
        if slot < self.repeat {
            Interval::only(self.scope.values[slot])
        } else {
            self.names[slot].bounds
        }
    }
}

impl Repair<'_> {
    /// Its index among the variables.
    #[inline]
    pub(super) fn variable(&mut self, slot: Slot) -> usize {
        let known = self.variables.iter().position(|variable| variable.slot == slot);
        known.unwrap_or_else(|| self.add_variable(slot))
    }

    fn add_variable(&mut self, slot: Slot) -> usize {
        let (domain, rules) =
            self.parts.iter().find_map(|part| self.describe(part, slot)).unwrap_or_default();
        self.variables.push(Variable {
            slot,
            domain,
            rules,
            held: Vec::new(),
            held_values: ValueMap::default(),
            limits: Interval::ALL,
            occurrences: None,
            spare: Vec::new(),
            is_changed: false,
        });
        self.variables.len() - 1
    }

    /// What `slot` may become, if `part` declares it.
    fn describe(&self, part: &Part, slot: Slot) -> Option<(Domain, Rules)> {
        let Kind::Repeat(repeat) = &part.kind else {
            return if part.slot == slot { self.describe_item(part, slot) } else { None };
        };
        let gathered = repeat.gathered.iter().find(|gathered| gathered.slot == slot)?;
        let sources =
            all_parts(&repeat.body).into_iter().filter(|it| gathered.sources.contains(&it.slot));
        let mut described: Vec<_> =
            sources.map(|it| self.describe_item(it, part.slot)).collect::<Option<_>>()?;
        if described.len() > 1 {
            let ranges = described.iter().flat_map(|(domain, _)| domain.ranges()).copied();
            return Some((Domain::new(ranges, Sieve::All), Rules::default()));
        }
        // Each row is distinct or sorted on its own, which the mender sees to.
        let (domain, rules) = described.pop()?;
        let is_symmetric = matches!(repeat.structure, Structure::Matrix { is_symmetric: true });
        let has_diagonal =
            rules.has_diagonal && matches!(repeat.structure, Structure::Matrix { .. });
        Some((
            domain,
            Rules { is_distinct: false, is_sorted: false, is_symmetric, has_diagonal, ..rules },
        ))
    }

    /// The slots from `inside` on differ from one of its values to the next.
    fn describe_item(&self, part: &Part, inside: Slot) -> Option<(Domain, Rules)> {
        let letters = || Some(Domain::of_values(part.class()?.members.iter().map(|&it| it.into())));
        let plain = Rules::default();
        Some(match &part.kind {
            Kind::Words(item) => (
                letters()?,
                Rules { is_palindrome: matches!(item.element.form, Form::Palindrome), ..plain },
            ),
            Kind::Grid(grid) => (
                letters()?,
                Rules {
                    is_symmetric: grid.is_symmetric,
                    has_diagonal: grid.diagonal.is_some(),
                    has_singles: !grid.singles.is_empty(),
                    ..plain
                },
            ),
            Kind::Numbers(item)
                if matches!(item.element.meaning, Meaning::Plain | Meaning::Permutation) =>
            {
                let mut domain = self.domain_of(&item.element, part.slot, inside)?;
                let is_single = part.slot == inside && item.count.is_none();
                // An array of counts is as good as values; a single count is the plan.
                if is_single && self.format.insights[part.slot].role != Role::Value {
                    let present = Interval::at_most(self.scope.values[part.slot]);
                    domain = Some(domain.within(present))
                        .filter(|_| self.purpose == Purpose::Shrinking)?;
                }
                let has_diagonal = item.element.diagonal.is_some();
                (
                    domain,
                    Rules {
                        is_distinct: item.is_distinct,
                        is_sorted: item.is_sorted,
                        has_diagonal,
                        ..plain
                    },
                )
            }
            _ => return None,
        })
    }

    fn domain_of(&self, number: &Number, slot: Slot, inside: Slot) -> Option<Domain> {
        if let Spelling::Labels(labels) = &number.spelling {
            return Some(Domain::of_values(labels.iter().map(|label| label_code(label))));
        }
        let is_settled = |it: &Expression| !it.has(&|it| it.own_slot() >= Some(inside));
        let is_settled = slot == inside
            || number.ranges.iter().all(|it| is_settled(&it.low) && is_settled(&it.high));
        if is_settled {
            let mut domain = Domain::default();
            return domain.fill(number, self.scope).ok().map(|()| domain);
        }
        // This is wider than the range in any one block, into which the mender then moves it.
        let outside =
            Outside { names: &self.format.syntax.names, scope: self.scope, repeat: inside };
        Some(Domain::new(number.ranges.iter().map(|it| outside.range_bounds(it)), Sieve::All))
    }
}
