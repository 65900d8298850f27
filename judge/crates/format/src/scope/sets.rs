//! The multisets that values join and leave, with a log for taking that back.

use std::collections::BTreeMap;
use std::mem;

use crate::domain::Domain;
use crate::interval::Interval;
use crate::random::Random;
use crate::syntax::{Access, Membership};

/// How often each member is there.
type Multiset = BTreeMap<i128, u32>;

pub(crate) struct Sets {
    sets: Vec<Multiset>,
    log: Vec<(usize, Event)>,
}

enum Event {
    Added(i128),
    Removed(i128),
    Cleared(Multiset),
}

impl Sets {
    pub(super) fn new(count: usize) -> Self {
        Self { sets: vec![Multiset::new(); count], log: Vec::new() }
    }

    pub(super) fn clear(&mut self, set: usize) {
        self.log.push((set, Event::Cleared(mem::take(&mut self.sets[set]))));
    }

    /// Does to the set what `membership` says, if `value` allows that.
    pub fn admit(&mut self, membership: Membership, value: i128) -> bool {
        let Membership { set, access } = membership;
        let members = &mut self.sets[set];
        match access {
            Access::In => return members.contains_key(&value),
            Access::NewInto if members.contains_key(&value) => return false,
            Access::OutOf if !remove(members, value) => return false,
            Access::OutOf => self.log.push((set, Event::Removed(value))),
            Access::Into | Access::NewInto => {
                *members.entry(value).or_default() += 1;
                self.log.push((set, Event::Added(value)));
            }
        }
        true
    }

    /// From its least member to its greatest.
    pub fn hull(&self, set: usize) -> Option<Interval> {
        let members = &self.sets[set];
        Some(Interval::new(*members.first_key_value()?.0, *members.last_key_value()?.0))
    }

    /// [Admits](Self::admit) a value of `domain` that is near `wanted`, if there is one.
    pub fn settle(
        &mut self,
        membership: Membership,
        wanted: i128,
        domain: &Domain,
        random: &mut Random,
    ) -> Option<i128> {
        if domain.hull().is_some() && self.admit(membership, wanted) {
            return Some(wanted);
        }
        let members = &self.sets[membership.set];
        let value = if membership.access.adds() {
            absent(members, wanted, domain, random)?
        } else {
            let around = [members.range(..wanted).next_back(), members.range(wanted..).next()];
            let around = around.into_iter().flatten().map(|(&member, _)| member);
            around.filter(|&it| domain.contains(it)).min_by_key(|it| it.abs_diff(wanted))?
        };
        self.admit(membership, value).then_some(value)
    }

    /// A point that [`Self::undo_to`] can return to.
    pub fn mark(&self) -> usize {
        self.log.len()
    }

    pub fn undo_to(&mut self, mark: usize) {
        for (set, event) in self.log.drain(mark..).rev() {
            let members = &mut self.sets[set];
            match event {
                Event::Added(value) => drop(remove(members, value)),
                Event::Removed(value) => *members.entry(value).or_default() += 1,
                Event::Cleared(earlier) => *members = earlier,
            }
        }
    }
}

/// Looks ever further from `wanted`, and only then at every value.
fn absent(members: &Multiset, wanted: i128, domain: &Domain, random: &mut Random) -> Option<i128> {
    let hull = domain.hull()?;
    let is_inside = |member: Option<(&i128, _)>| member.is_some_and(|(&it, _)| hull.contains(it));
    if members.len() as i128 > hull.span()
        && is_inside(members.first_key_value())
        && is_inside(members.last_key_value())
    {
        return None;
    }
    let is_absent = |value: &i128| !members.contains_key(value);
    let mut near = wanted;
    let mut reach = domain.step();
    for _ in 0..12 {
        near = domain.snap(random.within(hull.intersect(Interval::around(wanted, reach))));
        if is_absent(&near) {
            return Some(near);
        }
        reach = reach.saturating_mul(2).max(2 * members.len() as i128);
    }
    let first_from = |start: i128| {
        let mut later = members.range(start..).map(|(&member, _)| member).peekable();
        domain.values_from(start).find(|&value| {
            while later.next_if(|&member| member < value).is_some() {}
            later.peek() != Some(&value)
        })
    };
    first_from(near).or_else(|| first_from(hull.low))
}

/// Whether it was there.
fn remove(members: &mut Multiset, value: i128) -> bool {
    let Some(count) = members.get_mut(&value) else { return false };
    *count -= 1;
    if *count == 0 {
        members.remove(&value);
    }
    true
}
