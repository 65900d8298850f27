//! # Breadth-first search
//!
//! A queue hands out vertices in order of distance, so the first edge to reach a vertex ends a
//! shortest path to it.
//!
//! O(vertices + edges) to read; a query costs as much as it meets.

use algo::graph::{Graph, NamedGraphBuilder};
use algo::io::{self, Input, Output};
use algo::names::Names;
use algo::queries;

const MAX_EDGES: usize = 10_000_000;

enum Query {
    From(u32),
    Path(u32, u32),
}

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let (names, graph) = read_graph(input)?;
    let vertex = |line: &mut Input| line.word_with("a known vertex", |name| names.find(name));
    let queries = queries::read(input, &["from", "path"], |verb, line| match verb {
        "from" => Ok(Query::From(vertex(line)?)),
        _ => Ok(Query::Path(vertex(line)?, vertex(line)?)),
    })?;

    let mut searcher = graph.searcher();
    for query in queries {
        match query {
            Query::From(start) => {
                let mut separator = "";
                for batch in searcher.distances(&[start], u32::MAX).chunks(256) {
                    // Fetching names apart from printing them lets their cache misses overlap.
                    let named: Vec<_> = batch.iter().map(|it| (&names[it.0], it.1)).collect();
                    for (name, distance) in named {
                        write!(output, "{}{}:{}", separator, name, distance)?;
                        separator = " ";
                    }
                }
                writeln!(output)?;
            }
            Query::Path(from, to) => match searcher.shortest_path(from, to) {
                Some(path) => {
                    write!(output, "{} ", path.len() - 1)?;
                    output.line(path.iter().map(|&vertex| &names[vertex]))?;
                }
                None => writeln!(output, "-1")?,
            },
        }
    }
    Ok(())
}

fn read_graph(input: &mut Input) -> io::Result<(Names, Graph)> {
    let mut builder = NamedGraphBuilder::new();
    while input.line_with("NAME: NEIGHBOUR..., or a line holding *", |line| {
        if line == "*" {
            return Some(false);
        }
        let (name, neighbours) = line.split_once(':')?;
        let name = name.trim_end_matches(|it: char| it.is_ascii_whitespace());
        if name.is_empty()
            || name.contains(|it: char| it.is_ascii_whitespace())
            || neighbours.contains(':')
        {
            return None;
        }
        builder.add(name, neighbours.split_ascii_whitespace());
        Some(true)
    })? {
        if builder.edges() > MAX_EDGES {
            return Err(input.error(format!("at most {} edges", MAX_EDGES)));
        }
    }
    Ok(builder.directed())
}
