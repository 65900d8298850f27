use algo::graph::Graph;
use algo::names::Names;
use algo::search::bfs;
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{is_walk, naive_distances, seeded};

type Pairs = Vec<(u32, u32)>;

/// The vertices, the edges and some queries. With spare vertices, marks are cleared one by one.
fn graphs() -> impl Strategy<Value = (usize, Pairs, Pairs)> {
    prop_oneof![1..8u32, 8..130u32].prop_flat_map(|vertices| {
        let pair = (0..vertices, 0..vertices);
        (
            (0..2usize).prop_map(move |spare| vertices as usize + 5000 * spare),
            vec(pair.clone(), 0..3 * vertices as usize),
            vec(pair, 1..8),
        )
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn shortest_paths_equal_naive_ones((vertices, edges, queries) in graphs()) {
        let both_ways = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect_vec();
        for (graph, steps) in [(Graph::directed(vertices, &edges), &edges), (Graph::undirected(vertices, &edges), &both_ways)] {
            let mut searcher = graph.searcher();
            for &(from, to) in &queries {
                let path = searcher.shortest_path(from, to);
                let expected = naive_distances(vertices, steps, &[from])[to as usize];
                prop_assert_eq!(path.as_ref().map(|path| path.len() as u32 - 1), expected);
                prop_assert!(path.iter().all(|path| is_walk(path, from, to, steps)));
            }
        }
    }

    #[test]
    fn distances_come_in_the_order_of_the_plain_search((vertices, edges, queries) in graphs(), bound in 0..9u32) {
        let graph = Graph::directed(vertices, &edges);
        let mut searcher = graph.searcher();
        for (first, second) in queries {
            let successors = |&from: &u32| edges.iter().filter(move |edge| edge.0 == from).map(|edge| edge.1);
            let plain = bfs([first, second], successors).within(bound as usize);
            let expected = plain.map(|(vertex, steps)| (vertex, steps as u32)).collect_vec();
            searcher.shortest_path(second, first);
            prop_assert_eq!(searcher.distances(&[first, second], bound), expected);
        }
    }

    #[test]
    fn names_are_numbered_as_first_seen(list in vec("(prefix-|a-longer-prefix)?[aé\0]{0,5}", 0..300)) {
        let distinct = list.iter().unique().collect_vec();
        let mut names = Names::new();
        for name in &list {
            let number = names.add(name);
            prop_assert_eq!(distinct[number as usize], name);
        }
        prop_assert_eq!(names.len(), distinct.len());
        let mut numbers = Vec::new();
        Names::new().add_all(list.iter().map(String::as_str), &mut numbers);
        prop_assert!(numbers.into_iter().map(Some).eq(list.iter().map(|name| names.find(name))));
        for (number, name) in (0..).zip(distinct) {
            prop_assert_eq!((names.find(name), &names[number]), (Some(number), name.as_str()));
            prop_assert_eq!(names.find(&format!("{}b", name)), None);
        }
    }
}

/// The sizes cross a batch of edges, and make from one to four passes over the vertices.
#[test]
fn neighbours_keep_the_order_of_their_edges() {
    for (vertices, count) in
        [(9, 511), (9, 512), (9, 513), (131_072, 3000), (131_073, 3000), (600_000, 3000)]
    {
        let ends = [0, 1, 131_071, 131_072, 150_000, 150_001, 450_003, vertices - 1]
            .map(|end| end % vertices);
        let edges =
            (0..count).map(|edge| (ends[edge % 8], ends[edge * edge % 61 % 8])).collect_vec();
        let both_ways = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect_vec();
        let size = vertices as usize;
        for (graph, steps) in
            [(Graph::directed(size, &edges), &edges), (Graph::undirected(size, &edges), &both_ways)]
        {
            for vertex in ends.into_iter().chain([5]) {
                let expected = steps.iter().filter(|step| step.0 == vertex).map(|step| step.1);
                assert_eq!(graph.neighbours(vertex), expected.collect_vec());
            }
        }
    }
}
