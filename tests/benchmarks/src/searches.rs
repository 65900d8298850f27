//! The search solvers against plain C++ and the crate `pathfinding`.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::inputs::{self, Walls};
use crate::race::{ensure_agreement, race, race_all};
use crate::table::{Comparison, heading, skip};
use crate::workshop::Workshop;

pub fn maze(workshop: &Workshop) -> Result<()> {
    heading("maze");
    let inputs = Walls::ALL
        .map(|(name, walls)| (format!("4000 by 4000, {name}"), inputs::maze(4000, walls, "bfs")));
    compare(workshop, "maze", &inputs, first_words)
}

pub fn message_route(workshop: &Workshop) -> Result<()> {
    heading("cses-message-route");
    let input = ("1,000,000 vertices, 2,000,000 edges".into(), inputs::network(1_000_000));
    compare(workshop, "cses-message-route", &[input], |output| output.lines().take(1).collect())
}

pub fn word_chain(workshop: &Workshop, dictionary: &Path) -> Result<()> {
    heading("word-chain");
    let Some(words) = inputs::words(dictionary, 5) else {
        skip(&dictionary.display().to_string(), "apt-get install wamerican");
        return Ok(());
    };
    let name = format!("1,000 `bfs` queries, {} five-letter words", words.len());
    compare(workshop, "word-chain", &[(name, inputs::chain_queries(&words, 1000))], first_words)
}

pub fn shortest_routes(workshop: &Workshop) -> Result<()> {
    heading("cses-shortest-routes");
    let input = ("1,000,000 cities, 2,000,000 flights".into(), inputs::flights(1_000_000));
    compare(workshop, "cses-shortest-routes", &[input], |output| output.lines().collect())
}

pub fn counting_rooms(workshop: &Workshop) -> Result<()> {
    heading("cses-counting-rooms");
    let inputs =
        [0, 30, 50].map(|it| (format!("4000 by 4000, {it}% walls"), inputs::rooms(4000, it)));
    compare(workshop, "cses-counting-rooms", &inputs, first_words)
}

pub fn sliding_puzzle(workshop: &Workshop) -> Result<()> {
    heading("codingame-sliding-puzzle");
    let ours = workshop.ours("codingame-sliding-puzzle")?;
    let pathfinding = workshop.peer("crates")?.arg("codingame-sliding-puzzle");
    let mut table = Comparison::begin("Input", &["`pathfinding`"]);
    for (seed, slides) in (0..).zip([40, 60, 80, 70, 90]) {
        let input = workshop.write(&format!("sliding-{seed}.in"), inputs::board(seed, slides))?;
        let [ours, peer] = race_all(workshop, &input, [&ours, &pathfinding])?;
        ensure!(ours.output == peer.output, "the answers differ on {}", input.display());
        let name = format!("4 by 4, {} slides", ours.output.trim());
        table.add(&name, &[Some(ours), Some(peer)]);
    }
    table.end();
    Ok(())
}

/// Shortest paths may differ, so `lengths` picks out what must agree.
fn compare(
    workshop: &Workshop,
    solver: &str,
    inputs: &[(String, String)],
    lengths: fn(&str) -> Vec<&str>,
) -> Result<()> {
    let ours = workshop.ours(solver)?;
    let plain = workshop.plain_cpp(solver.trim_start_matches("cses-"))?;
    let pathfinding = workshop.peer("crates")?.arg(solver);
    let mut table = Comparison::begin("Input", &["Plain C++", "`pathfinding`"]);
    for (index, (name, text)) in inputs.iter().enumerate() {
        let input = workshop.write(&format!("{solver}-{index}.in"), text)?;
        let results = race(workshop, &input, [Some(&ours), plain.as_ref(), Some(&pathfinding)])?;
        ensure_agreement(name, &results, lengths)?;
        table.add(name, &results);
    }
    table.end();
    Ok(())
}

fn first_words(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.split(' ').next()).collect()
}
