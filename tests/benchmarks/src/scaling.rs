//! How time and memory grow when the work grows tenfold.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::inputs::{self, Walls};
use crate::judge::Cases;
use crate::race::{Measurement, Sink, race_all};
use crate::table::{cost, header, heading, row, times};
use crate::workshop::Workshop;

pub fn run(workshop: &Workshop) -> Result<()> {
    heading("Ten times the work");
    header(&["Work", "Small", "Large", "Time", "Memory"]);
    let solver = |solver, name: &str, texts| compare_solver(workshop, solver, name, texts);
    for (name, walls) in Walls::ALL {
        let texts = [3162, 10_000].map(|side| inputs::maze(side, walls, "path"));
        solver("maze", &format!("`path`, {name}, 10 and 100 million cells"), texts)?;
    }
    let texts = [3162, 10_000].map(|side| inputs::maze(side, Walls::Scattered, "astar"));
    solver("maze", "`astar`, 30% walls, 10 and 100 million cells", texts)?;
    solver(
        "cses-message-route",
        "200,000 and 2,000,000 edges",
        [100_000, 1_000_000].map(inputs::network),
    )?;
    let texts = [5, 6].map(|length| inputs::chain_queries(&inputs::made_up_words(length), 1000));
    solver("word-chain", "20,000 and 200,000 words", texts)?;

    let judge = |cases: Cases| {
        let [result] = race_all(workshop, Path::new("/dev/null"), [&cases.judge(workshop)?])?;
        Ok(result)
    };
    compare("`judge`, 1,000 and 10,000 cases", [1000, 10_000], |count| {
        judge(Cases::trivial(workshop, count)?)
    })?;
    compare("`judge`, 50 and 500 MB of output", [50, 500], |size| {
        judge(Cases::large(workshop, size, true)?)
    })
}

pub fn graph_bfs(workshop: &Workshop) -> Result<()> {
    heading("graph-bfs");
    header(&["Work", "Small", "Large", "Time", "Memory"]);
    let texts = [250_000, 2_500_000].map(inputs::named_graph);
    compare_solver(workshop, "graph-bfs", "1 and 10 million edges", texts)
}

fn compare_solver(workshop: &Workshop, solver: &str, name: &str, texts: [String; 2]) -> Result<()> {
    let program = workshop.ours(solver)?.writing_to(Sink::Pipe);
    compare(&format!("`{solver}`, {name}"), texts, |text| {
        let input = workshop.write("scaling.in", text)?;
        let [result] = race_all(workshop, &input, [&program])?;
        fs::remove_file(input)?;
        Ok(result)
    })
}

fn compare<T>(
    name: &str,
    [small, large]: [T; 2],
    measure: impl Fn(T) -> Result<Measurement>,
) -> Result<()> {
    let small = measure(small)?;
    let large = measure(large)?;
    let time = large.seconds / small.seconds;
    let memory = large.peak_mib / small.peak_mib;
    row(name, &[cost(&small), cost(&large), times(time), times(memory)]);
    Ok(())
}
