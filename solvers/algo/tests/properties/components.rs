use algo::graph::{Graph, WeightedGraph};
use algo::grid::regions::{RegionCounter, Regions};
use algo::grid::{Cell, Grid, moves};
use algo::search::components;
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{naive_distances, seeded};

/// Rows cross up to three words of 64 cells.
fn maps() -> impl Strategy<Value = Grid<u8>> {
    let columns = prop_oneof![1..10usize, 62..67usize, 126..140usize];
    (1..14usize, columns, 0..80u8).prop_flat_map(|(rows, columns, density)| {
        let cell = (0..100u8).prop_map(move |die| if die < density { b'#' } else { b'.' });
        vec(cell, rows * columns).prop_map(move |cells| Grid::from_values(rows, columns, cells))
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_component_is_what_a_vertex_reaches(edges in vec((0..15u32, 0..15u32), 0..16)) {
        let both_ways = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect_vec();
        let reached = |start| naive_distances(15, &both_ways, &[start]).iter().positions(Option::is_some).collect_vec();
        let expected = (0..15).map(reached).unique().collect_vec();

        let graph = Graph::undirected(15, &edges);
        let groups = components(0..15, |&vertex| graph.neighbours(vertex as u32).iter().map(|&next| next as usize));
        prop_assert_eq!(&groups.into_iter().map(|group| group.into_iter().sorted().collect_vec()).collect_vec(), &expected);
        let weighted = WeightedGraph::undirected(15, &edges.iter().map(|&(a, b)| (a, b, 7u8)).collect_vec());
        for parts in [graph.components(), weighted.components()] {
            prop_assert_eq!(parts.sizes(), expected.iter().map(Vec::len).collect_vec());
            prop_assert!((0..15).all(|vertex| expected[parts.of(vertex as u32)].contains(&vertex)));
        }
    }

    #[test]
    fn regions_equal_components(map in maps(), has_corners: bool) {
        let moves = if has_corners { &moves::KING[..] } else { &moves::SIDES };
        let neighbours = |&cell: &Cell| map.neighbours(cell, moves).filter(|&next| map[next] == b'.');
        let expected = components(map.positions(b'.'), neighbours);
        let regions = Regions::new(&map, moves, |&a, &b| a == b'.' && b == b'.');
        prop_assert_eq!(regions.sizes(), expected.iter().map(Vec::len).collect_vec());
        prop_assert!(expected.iter().enumerate().all(|(number, cells)| cells.iter().all(|&cell| regions.of(cell) == Some(number))));
        prop_assert!(map.positions(b'#').all(|cell| regions.of(cell).is_none()));
    }

    #[test]
    fn counting_by_runs_equals_a_flood_fill(map in maps()) {
        let mut counter = RegionCounter::new(map.columns());
        (0..map.rows()).for_each(|row| counter.push_row(map.row(row), b'#'));
        prop_assert_eq!(counter.count(), Regions::new(&map, &moves::SIDES, |&a, &b| a == b'.' && b == b'.').count());
    }
}
