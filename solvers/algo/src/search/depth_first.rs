//! Depth-first search: any path, or by iterative deepening a cheapest one in little memory.

use std::collections::HashSet;
use std::hash::Hash;

use crate::collections::hash::QuickHash;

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

/// A cheapest path to a goal and its cost, by IDA* (Korf, 1985). Takes what [`astar`](super::astar)
/// does, but keeps only the present path, so it suits spaces too large to store.
///
/// It searches depth first up to a bound on cost plus estimate, then raises the bound. A state is
/// searched again for each way to it, so the time is exponential in the depth at worst. It gives
/// `None` only after trying every path that repeats no state: rule out hopeless starts first.
///
/// ```
/// let steps = |&n: &u64| [(n + 1, 1), (n + 5, 3)];
/// let found = algo::search::ida_star(0, steps, |&n| 10u64.saturating_sub(n) / 2, |&n| n == 10);
/// assert_eq!(found, Some((vec![0, 5, 10], 6)));
/// ```
pub fn ida_star<S, I>(
    start: S,
    mut successors: impl FnMut(&S) -> I,
    mut estimate: impl FnMut(&S) -> u64,
    mut is_goal: impl FnMut(&S) -> bool,
) -> Option<(Vec<S>, u64)>
where
    S: Eq,
    I: IntoIterator<Item = (S, u64)>,
{
    if is_goal(&start) {
        return Some((vec![start], 0));
    }
    let mut bound = estimate(&start);
    let mut path = vec![start];
    loop {
        // For each state on the path, its cost and the steps not yet tried.
        let mut untried = vec![(0, successors(&path[0]).into_iter())];
        let mut next_bound = None;
        while let Some((spent, steps)) = untried.last_mut() {
            let (state, cost) = match steps.next() {
                Some((state, step)) => (state, *spent + step),
                None => {
                    untried.pop();
                    path.truncate(untried.len().max(1));
                    continue;
                }
            };
            // The state just left is the likeliest repeat, so the scan starts there.
            if path.iter().rev().any(|earlier| *earlier == state) {
                continue;
            }
            let total = cost + estimate(&state);
            if total > bound {
                next_bound = Some(next_bound.map_or(total, |least| total.min(least)));
            } else if is_goal(&state) {
                path.push(state);
                return Some((path, cost));
            } else {
                untried.push((cost, successors(&state).into_iter()));
                path.push(state);
            }
        }
        bound = next_bound?;
    }
}
