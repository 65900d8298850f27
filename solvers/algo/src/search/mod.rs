//! Searches over any hashable state, given a start and a closure that lists successors.
//!
//! Costs count the V states and E steps that a search meets. For numbered vertices and for
//! mazes, the modules `graph` and `maze` are several times faster.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::Hash;

use crate::collections::hash::QuickHash;

/// Breadth-first search from all of `starts` at once. O(V + E), spent as states are taken.
///
/// ```
/// let found: Vec<_> = algo::search::bfs([1], |&n| [n + 1, n * 3]).within(2).collect();
/// assert_eq!(found, [(1, 0), (2, 1), (3, 1), (6, 2), (4, 2), (9, 2)]);
/// ```
pub fn bfs<S, F, I>(starts: impl IntoIterator<Item = S>, successors: F) -> Bfs<S, F>
where
    S: Clone + Eq + Hash,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
{
    let mut tree = Tree::new();
    for start in starts {
        tree.reach(start, None, 0);
    }
    Bfs { tree, successors, expanded: 0, yielded: 0, bound: u64::MAX }
}

/// Yields each state with its distance, in the order found. Made by [`bfs`].
pub struct Bfs<S, F> {
    tree: Tree<S>,
    successors: F,
    expanded: usize,
    yielded: usize,
    bound: u64,
}

impl<S: Clone + Eq + Hash, F> Bfs<S, F> {
    /// Goes no further than `steps` from the starts.
    pub fn within(mut self, steps: usize) -> Self {
        self.bound = steps as u64;
        self
    }

    /// A shortest path from a start to `state`, if the search has found it. O(the path's length).
    ///
    /// ```
    /// let mut search = algo::search::bfs([1], |&n| [n + 1, n * 3]);
    /// assert_eq!(search.find(|&(n, _)| n == 10), Some((10, 3)));
    /// assert_eq!(search.path_to(&10), Some(vec![1, 3, 9, 10]));
    /// ```
    pub fn path_to(&self, state: &S) -> Option<Vec<S>> {
        Some(self.tree.path(*self.tree.indices.get(state)?))
    }
}

impl<S, F, I> Iterator for Bfs<S, F>
where
    S: Clone + Eq + Hash,
    F: FnMut(&S) -> I,
    I: IntoIterator<Item = S>,
{
    type Item = (S, usize);

    fn next(&mut self) -> Option<(S, usize)> {
        while self.yielded == self.tree.nodes.len() {
            let node = self.tree.nodes.get(self.expanded)?;
            if node.cost >= self.bound {
                return None;
            }
            let cost = node.cost + 1;
            for next in (self.successors)(&node.state) {
                self.tree.reach(next, Some(self.expanded), cost);
            }
            self.expanded += 1;
        }
        let node = &self.tree.nodes[self.yielded];
        self.yielded += 1;
        Some((node.state.clone(), node.cost as usize))
    }
}

/// Some path to a goal that repeats no state, by depth-first search without recursion. O(V + E).
///
/// ```
/// let path = algo::search::dfs(0, |&n| [(n + 1) % 5, (n + 3) % 5], |&n| n == 3);
/// assert_eq!(path, Some(vec![0, 1, 2, 3]));
/// ```
pub fn dfs<S, I>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Option<Vec<S>>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    let mut seen = HashSet::with_hasher(QuickHash::default());
    seen.insert(start.clone());
    let mut path = Vec::new();
    let mut untried = Vec::new();
    let mut state = start;
    while !is_goal(&state) {
        untried.push(successors(&state).into_iter());
        path.push(state);
        state = loop {
            if let Some(next) = untried.last_mut()?.find(|next| seen.insert(next.clone())) {
                break next;
            }
            untried.pop();
            path.pop();
        };
    }
    path.push(state);
    Some(path)
}

/// A cheapest path to a goal and its cost, by A*. Successors come with the cost of the step.
///
/// `estimate` must never exceed the true remaining cost; zero gives Dijkstra's algorithm.
/// O(E log E) if no step lowers the estimate by more than it costs.
///
/// ```
/// let steps = |&n: &u64| [(n + 1, 1), (n + 5, 3)];
/// let found = algo::search::astar(0, steps, |&n| 10u64.saturating_sub(n) / 2, |&n| n == 10);
/// assert_eq!(found, Some((vec![0, 5, 10], 6)));
/// ```
pub fn astar<S, I>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    mut estimate: impl FnMut(&S) -> u64,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Option<(Vec<S>, u64)>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = (S, u64)>,
{
    let mut tree = Tree::new();
    tree.reach(start, None, 0);
    // Among equal totals the costliest comes first: it is the nearest to a goal.
    let mut open = BinaryHeap::from(vec![(Reverse(0), 0, 0)]);
    while let Some((_, cost, index)) = open.pop() {
        let node = &tree.nodes[index];
        if cost > node.cost {
            continue;
        }
        if is_goal(&node.state) {
            return Some((tree.path(index), cost));
        }
        for (next, step) in successors(&node.state) {
            let cost = cost + step;
            if let Some(next) = tree.reach(next, Some(index), cost) {
                open.push((Reverse(cost + estimate(&tree.nodes[next].state)), cost, next));
            }
        }
    }
    None
}

/// The states found so far, each with the cheapest known way to it.
struct Tree<S> {
    nodes: Vec<Node<S>>,
    indices: HashMap<S, usize, QuickHash>,
}

struct Node<S> {
    state: S,
    parent: Option<usize>,
    cost: u64,
}

impl<S: Clone + Eq + Hash> Tree<S> {
    fn new() -> Tree<S> {
        Tree { nodes: Vec::new(), indices: HashMap::default() }
    }

    /// Records a way to `state`, and gives its index if no way as cheap was known.
    fn reach(&mut self, state: S, parent: Option<usize>, cost: u64) -> Option<usize> {
        match self.indices.entry(state) {
            Entry::Vacant(entry) => {
                let state = entry.key().clone();
                self.nodes.push(Node { state, parent, cost });
                Some(*entry.insert(self.nodes.len() - 1))
            }
            Entry::Occupied(entry) => {
                let node = &mut self.nodes[*entry.get()];
                (cost < node.cost).then(|| {
                    node.parent = parent;
                    node.cost = cost;
                    *entry.get()
                })
            }
        }
    }

    fn path(&self, end: usize) -> Vec<S> {
        let back = std::iter::successors(Some(end), |&index| self.nodes[index].parent);
        let mut path: Vec<S> = back.map(|index| self.nodes[index].state.clone()).collect();
        path.reverse();
        path
    }
}
