//! The paths and signatures of the first release. This file stops compiling if one of them changes.

use algo::exact_cover::{ExactCover, GaveUp};
use algo::flood::{Flood, Reached};
use algo::graph::{Graph, Searcher};
use algo::grid::{Cell, Direction, Grid};
use algo::hanoi::{Move, Position};
use algo::io::{Error, Input, Output, Result};
use algo::maze::Maze;
use algo::names::Names;
use algo::search::Bfs;
use algo::shape::Shape;
use algo::words::{WordGraph, WordSearcher};

#[test]
fn the_released_paths_lead_to_the_same_things() -> Result<()> {
    let mut problem = ExactCover::new(1, 0);
    problem.add_option([0]);
    assert_eq!(algo::all_covers::count(&problem), 1);
    assert_eq!(algo::all_covers::try_for_each(&problem, |_| Err(7)), Err(7));
    assert_eq!(algo::census::count(&problem, 0), Err(GaveUp));
    assert_eq!(algo::census::earliest(&problem, 1000), Ok(Some(vec![0])));

    let mut input = Input::from("..\ngo\n");
    let grid = Grid::read(&mut input, (1, 2), ".", "")?;
    assert_eq!(algo::queries::read(&mut input, &["go"], |verb, _| Ok(verb))?, ["go"]);
    let cell: Cell = (0, 1);
    let last = Flood::new(&grid, [(0, 0)], |_| true).last();
    assert_eq!(last, Some(Reached { cell, steps: 1, start: 0 }));
    assert_eq!(Maze::from_grid(&grid, b'#').route((0, 0), cell), Some(vec![Direction::Right]));
    assert_eq!(Shape::from_rows(&["##"]).turns().len(), 2);

    let graph = Graph::directed(2, &[(0, 1)]);
    let mut searcher: Searcher = graph.searcher();
    assert_eq!(searcher.shortest_path(0, 1), Some(vec![0, 1]));
    let bfs: Bfs<u32, _> = algo::search::bfs([0], |_| [1]);
    assert_eq!(bfs.count(), 2);
    assert_eq!(algo::search::dfs(0, |_| [1], |&n| n == 1), Some(vec![0, 1]));
    assert_eq!(algo::search::astar(0, |_| [(1, 5)], |_| 0, |&n| n == 1), Some((vec![0, 1], 5)));

    let mut names = Names::new();
    let [cat, cot] = ["cat", "cot"].map(|word| names.add(word));
    let words = WordGraph::new(&names);
    let mut searcher: WordSearcher = words.searcher();
    assert_eq!(searcher.shortest_chain(cat, cot), Some(vec![cat, cot]));
    assert_eq!(algo::words::differing_letters("cat", "cot"), 1);

    let position: Position = algo::hanoi::nth_position(1, 1);
    assert_eq!(algo::hanoi::moves_made(&position), Some(algo::hanoi::move_count(1)));
    assert_eq!(algo::hanoi::nth_move(1, 1), Move { disc: 1, from: 0, to: 2 });
    assert_eq!(algo::hanoi::moves(2).count(), algo::hanoi::positions(2).count());
    assert_eq!(Error::new("no").to_string(), "no");
    algo::hanoi::write_moves(1, &mut Output::new(std::io::sink()), |_, _| String::new())
}
