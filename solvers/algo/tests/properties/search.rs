use algo::search::{astar, bfs, dfs};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{is_walk, naive_distances, seeded};

const VERTICES: u32 = 12;

fn edges() -> impl Strategy<Value = Vec<(u32, u32)>> {
    vec((0..VERTICES, 0..VERTICES), 0..40)
}

fn successors(edges: &[(u32, u32)], from: u32) -> Vec<u32> {
    edges.iter().filter(|edge| edge.0 == from).map(|edge| edge.1).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn bfs_finds_what_is_within_the_bound_nearest_first(edges in edges(), starts in vec(0..VERTICES, 0..4), bound in 0..6u32) {
        let mut search = bfs(starts.clone(), |&from| successors(&edges, from)).within(bound as usize);
        let found = search.by_ref().map(|(vertex, steps)| (vertex, steps as u32)).collect_vec();
        let distances = (0..).zip(naive_distances(VERTICES as usize, &edges, &starts));
        let expected = distances.filter_map(|(vertex, steps)| Some((vertex, steps.filter(|&steps| steps <= bound)?)));
        prop_assert_eq!(found.iter().copied().sorted().collect_vec(), expected.collect_vec());
        prop_assert!(found.windows(2).all(|pair| pair[0].1 <= pair[1].1));
        for (vertex, steps) in found {
            let path = search.path_to(&vertex).unwrap();
            prop_assert!(starts.contains(&path[0]) && is_walk(&path, path[0], vertex, &edges));
            prop_assert_eq!(path.len() as u32, steps + 1);
        }
    }

    #[test]
    fn dfs_finds_a_simple_path_if_there_is_one(edges in edges(), goal in 0..VERTICES) {
        let path = dfs(0, |&from| successors(&edges, from), |&vertex| vertex == goal);
        prop_assert_eq!(path.is_some(), naive_distances(VERTICES as usize, &edges, &[0])[goal as usize].is_some());
        prop_assert!(path.iter().all(|path| is_walk(path, 0, goal, &edges) && path.iter().all_unique()));
    }

    /// A random fraction of the true cost is an estimate that may well be inconsistent.
    #[test]
    fn astar_is_cheapest_under_any_underestimate(edges in edges(), percents in vec(0..=100u64, VERTICES as usize)) {
        let cost = |from: u32, to: u32| u64::from(from * 7 + to * 3) % 10;
        let mut remaining = [None; VERTICES as usize];
        remaining[1] = Some(0);
        for (_, &(from, to)) in (0..VERTICES).cartesian_product(&edges) {
            let through = remaining[to as usize].map(|rest| rest + cost(from, to));
            remaining[from as usize] = remaining[from as usize].into_iter().chain(through).min();
        }
        let steps = |&from: &u32| successors(&edges, from).into_iter().map(move |to| (to, cost(from, to)));
        let estimate = |&vertex: &u32| remaining[vertex as usize].unwrap_or(0) * percents[vertex as usize] / 100;
        let found = astar(0, steps, estimate, |&vertex| vertex == 1);
        prop_assert_eq!(found.as_ref().map(|found| found.1), remaining[0]);
        if let Some((path, total)) = found {
            prop_assert!(is_walk(&path, 0, 1, &edges));
            prop_assert_eq!(path.windows(2).map(|step| cost(step[0], step[1])).sum::<u64>(), total);
        }
    }
}

#[test]
fn dfs_goes_deeper_than_a_stack_would() {
    let path = dfs(0, |&number| [number + 1], |&number| number == 300_000);
    assert_eq!(path.map(|path| path.len()), Some(300_001));
}
