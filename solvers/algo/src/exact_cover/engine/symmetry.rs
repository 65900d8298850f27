//! Searches one of each set of symmetric branches, and multiplies.
//!
//! A symmetry is a shuffle of the options that gives the same problem, such as turning a board.
//! Options that it exchanges are in equally many solutions. Symmetries are found as in McKay's
//! nauty, but without backtracking, so some may be missed. Each is checked exactly.

use std::ops::ControlFlow::{self, Continue};

use crate::collections::forest::root;
use crate::collections::hash::mix;
use crate::exact_cover::engine::ascending;
use crate::exact_cover::engine::counter_search::CounterSearch;
use crate::exact_cover::engine::counters::Counters;
use crate::exact_cover::engine::images::{self, Shuffle};

/// The numbers that the symmetries of one node may take, where solutions are listed.
const MAX_SHUFFLED: usize = 1 << 20;

/// Tallies the ways to finish, like `search.run()`, which gets a short try first.
pub(crate) fn search(search: &mut CounterSearch) -> ControlFlow<()> {
    if search.state.propagate().is_err() {
        return Continue(());
    }
    let start = search.state.checkpoint();
    let effort = search.tables.tally.effort;
    search.tables.tally.effort = effort.min(search.state.work + 15_000);
    search.tables.tally.hold();
    let flow = search.run();
    search.tables.tally.release()?;
    if !search.tables.tally.gave_up {
        return flow;
    }
    search.state.rewind(start);
    search.tables.tally.effort = effort;
    search.tables.tally.total = 0;
    search_orbits(search, &mut 0)
}

/// `spent` is the work on symmetries so far, in features visited.
fn search_orbits(search: &mut CounterSearch, spent: &mut u64) -> ControlFlow<()> {
    search.tables.tally.check_effort(search.state.work)?;
    if search.state.propagate().is_err() {
        return Continue(());
    }
    let matrix = search.state.matrix;
    let size = (matrix.options() * matrix.mean_length()) as u64;
    let allowed = 1_000_000 + 16 * size + search.tables.past_work / 32;
    let is_listing = search.tables.tally.has_visitor();
    let mut finder = SymmetryFinder { state: &search.state, spent, allowed, is_listing };
    let branches = match finder.branches() {
        Some(branches) => branches,
        None => return search.run(),
    };
    let checkpoint = search.state.checkpoint();
    for Branch { option, twins, symmetries } in branches {
        let before = search.tables.tally.total;
        search.tables.tally.symmetries.push(symmetries);
        search.state.choose(option);
        search_orbits(search, spent)?;
        search.state.rewind(checkpoint);
        let tally = &mut search.tables.tally;
        tally.symmetries.pop();
        tally.add((tally.total - before).saturating_mul(twins))?;
    }
    Continue(())
}

/// An option that stands for some of an item's options.
struct Branch {
    option: u32,
    /// How many of those there are, less one.
    twins: u128,
    /// Where solutions are listed, one that takes `option` to each of them.
    symmetries: Vec<Shuffle>,
}

/// Each live option after its label, sorted. A symmetry only exchanges options of equal label.
type Labels = Vec<(u64, u32)>;

/// For each feature, its kind and then its options. Features are sorted, so their numbers are lost.
type Form = Vec<Vec<u32>>;

struct SymmetryFinder<'a> {
    state: &'a Counters<'a>,
    spent: &'a mut u64,
    allowed: u64,
    is_listing: bool,
}

impl SymmetryFinder<'_> {
    /// One option for each orbit of an item's options. `None` unless these are fewer branches
    /// than the plain search would take.
    fn branches(&mut self) -> Option<Vec<Branch>> {
        let state = self.state;
        let fewest =
            state.open_items().iter().map(|&it| state.choices[it as usize]).min()? as usize;
        let labels = state.all_live_options().map(|option| (1, option)).collect();
        let labels = self.refine(labels, |labels| most_uniform_item(state, labels).0 < fewest)?;
        let item = most_uniform_item(state, &labels).1;
        let has_item = |it: &(u64, u32)| state.matrix.primary_items[it.1 as usize].contains(&item);
        let options: Labels = labels.iter().copied().filter(has_item).collect();

        // The options of an orbit lead to one root. Only those that might yet join get a form.
        let mut parents: Vec<u32> = (0..state.is_live.len() as u32).collect();
        let mut known: Vec<(u32, Labels, Form)> = Vec::new();
        let mut generators: Vec<Shuffle> = Vec::new();
        for (index, &(label, option)) in options.iter().enumerate() {
            let orbit = root(&mut parents, option);
            let mut neighbours = options[index.saturating_sub(1)..].iter().take(3);
            if !neighbours.any(|it| it.0 == label && root(&mut parents, it.1) != orbit)
                || known.iter().any(|it| root(&mut parents, it.0) == orbit)
            {
                continue;
            }
            let (order, form) = match self.form(labels.clone(), option) {
                Some(found) => found,
                None => break,
            };
            match known.iter().find(|it| it.2 == form) {
                Some((_, earlier, _)) => {
                    let mut shuffle: Shuffle = (0..parents.len() as u32).collect();
                    for (one, other) in earlier.iter().zip(order) {
                        shuffle[one.1 as usize] = other.1;
                        let merged = root(&mut parents, other.1);
                        parents[merged as usize] = root(&mut parents, one.1);
                    }
                    generators.push(shuffle);
                }
                None => known.push((option, order, form)),
            }
        }
        let mut branches: Vec<Branch> = Vec::new();
        let orbits: Vec<u32> = options.iter().map(|it| root(&mut parents, it.1)).collect();
        for orbit in ascending(&orbits).into_iter().map(|orbit| orbit as u32) {
            match branches.last_mut().filter(|last| last.option == orbit) {
                Some(last) => last.twins += 1,
                None => branches.push(Branch { option: orbit, twins: 0, symmetries: Vec::new() }),
            }
        }
        if branches.len() >= fewest {
            return None;
        }
        let mut room = MAX_SHUFFLED;
        for branch in branches.iter_mut().filter(|_| self.is_listing) {
            let is_wanted = |option| has_item(&(0, option));
            branch.symmetries = images::reaching(branch.option, &generators, is_wanted, &mut room)?;
        }
        Some(branches)
    }

    /// Singles out `option`, then more, until all labels differ. Gives the options in that order,
    /// and the problem renumbered by it. Two orders with equal forms differ by a symmetry.
    fn form(&mut self, mut labels: Labels, option: u32) -> Option<(Labels, Form)> {
        let mut next = labels.iter().position(|it| it.1 == option);
        while let Some(index) = next {
            labels[index].0 ^= 1;
            labels = self.refine(labels, |_| true)?;
            next = labels.windows(2).position(|pair| pair[0].0 == pair[1].0);
        }
        let mut form: Form = self.kinds().map(|kind| vec![kind]).collect();
        for (place, &(_, option)) in (0..).zip(&labels) {
            self.state.matrix.features(option, |feature| form[feature].push(place));
        }
        form.sort_unstable();
        Some((labels, form))
    }

    /// Mixes each label with those of the options that share a feature, until no more come to
    /// differ (colour refinement). `None` once the work allowed is spent, or the labels disappoint.
    fn refine(
        &mut self,
        mut labels: Labels,
        is_promising: impl Fn(&Labels) -> bool,
    ) -> Option<Labels> {
        let matrix = self.state.matrix;
        let mut before = 0;
        loop {
            *self.spent += (labels.len() * matrix.mean_length() + matrix.items) as u64;
            if *self.spent > self.allowed {
                return None;
            }
            let mut sums: Vec<u64> = self.kinds().map(u64::from).collect();
            for &(label, option) in &labels {
                matrix.features(option, |it| sums[it] = sums[it].wrapping_add(mix(label)));
            }
            sums.iter_mut().for_each(|sum| *sum = mix(mix(*sum)));
            for (label, option) in &mut labels {
                matrix.features(*option, |it| *label = label.wrapping_add(sums[it]));
            }
            labels.sort_unstable_by_key(|it| it.0);
            let after = labels.windows(2).filter(|pair| pair[0].0 != pair[1].0).count() + 1;
            if !is_promising(&labels) {
                return None;
            } else if after == before || after == labels.len() {
                return Some(labels);
            }
            before = after;
        }
    }

    /// For each feature: 0 for a primary item, 1 for a secondary one, 2 for a shade.
    fn kinds(&self) -> impl Iterator<Item = u32> + '_ {
        let matrix = self.state.matrix;
        let kind = move |it| u32::from(it >= matrix.primary) + u32::from(it >= matrix.items);
        (0..matrix.items + matrix.shades + 1).map(kind)
    }
}

/// The open item whose options have the fewest different labels, after that number.
fn most_uniform_item(state: &Counters, labels: &Labels) -> (usize, u32) {
    let mut seen = vec![(0, None); state.matrix.primary];
    for &(label, option) in labels {
        for &item in &state.matrix.primary_items[option as usize] {
            let (count, last) = &mut seen[item as usize];
            *count += usize::from(last.replace(label) != Some(label));
        }
    }
    state.open_items().iter().map(|&item| (seen[item as usize].0, item)).min().unwrap_or((0, 0))
}
