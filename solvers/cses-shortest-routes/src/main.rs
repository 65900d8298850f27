//! # Shortest Routes I
//!
//! No flight has a negative length, so Dijkstra's algorithm settles the cities in order of their
//! distance from the first.
//!
//! O(cities + flights · log flights) time.

use algo::graph::WeightedGraph;
use algo::io::{self, Input, Output};

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let cities: u32 = input.number("the number of cities", 1..=1_000_000)?;
    let count = input.number("the number of flights", 0..=2_000_000)?;
    let mut flights = Vec::with_capacity(count);
    for _ in 0..count {
        let from = input.number("a city", 1..=cities)? - 1;
        let to = input.number("a city", 1..=cities)? - 1;
        flights.push((from, to, input.number("a length", 0..=1_000_000_000u32)?));
    }
    input.end()?;

    let routes = WeightedGraph::directed(cities as usize, &flights).dijkstra([0]);
    if let Some(city) = routes.distances().position(|distance| distance.is_none()) {
        return Err(input.error(format!("a route to every city, found none to {}", city + 1)));
    }
    output.line(routes.distances().flatten())
}
