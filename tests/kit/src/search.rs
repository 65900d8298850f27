//! Breadth-first search as the textbook has it, and the check that a path is real.

use std::fmt::Display;

use itertools::Itertools;
use judge::spec::{Fault, Tokens, require};

const UNREACHED: u32 = u32::MAX;

/// All that a search reaches, among vertices numbered from 0.
pub struct Flood {
    /// The vertices in the order found.
    pub order: Vec<usize>,
    distances: Vec<u32>,
    parents: Vec<u32>,
}

impl Flood {
    pub fn new<Neighbours: IntoIterator<Item = usize>>(
        vertices: usize,
        starts: &[usize],
        neighbours: impl Fn(usize) -> Neighbours,
    ) -> Self {
        let (mut distances, mut parents) = (vec![UNREACHED; vertices], vec![UNREACHED; vertices]);
        let mut order = starts.to_vec();
        starts.iter().for_each(|&start| distances[start] = 0);
        let mut head = 0;
        while let Some(&vertex) = order.get(head) {
            head += 1;
            for next in neighbours(vertex) {
                if distances[next] == UNREACHED {
                    distances[next] = distances[vertex] + 1;
                    parents[next] = vertex as u32;
                    order.push(next);
                }
            }
        }
        Self { order, distances, parents }
    }

    pub fn distance(&self, vertex: usize) -> Option<usize> {
        (self.distances[vertex] != UNREACHED).then_some(self.distances[vertex] as usize)
    }

    /// The vertex from which this one was found.
    pub fn parent(&self, vertex: usize) -> Option<usize> {
        (self.parents[vertex] != UNREACHED).then_some(self.parents[vertex] as usize)
    }

    /// A shortest path to `goal`, with both its ends.
    pub fn path(&self, goal: usize) -> Option<Vec<usize>> {
        self.distance(goal)?;
        let mut path = std::iter::successors(Some(goal), |&at| self.parent(at)).collect_vec();
        path.reverse();
        Some(path)
    }

    /// The vertices at distance 0, those at distance 1, and so on.
    pub fn rings(&self) -> impl Iterator<Item = &[usize]> {
        self.order.chunk_by(|&one, &other| self.distances[one] == self.distances[other])
    }

    /// The steps and the names on a shortest path, or `-1`.
    pub fn path_line(&self, goal: usize, names: &[String]) -> String {
        self.path(goal).map_or("-1".to_owned(), |path| {
            format!("{} {}", path.len() - 1, path.iter().map(|&at| &names[at]).join(" "))
        })
    }
}

/// Checks that `path` leads from `start` to `goal` by steps that `is_step` allows.
pub fn verify_path<Vertex: PartialEq + Display>(
    path: &[Vertex],
    [start, goal]: [Vertex; 2],
    is_step: impl Fn(&Vertex, &Vertex) -> bool,
) -> Result<(), Fault> {
    require!(path.first() == Some(&start), "the path does not start at {start}");
    for (index, (from, to)) in path.iter().tuple_windows().enumerate() {
        require!(is_step(from, to), "step {} cannot go from {from} to {to}", index + 1);
    }
    require!(path.last() == Some(&goal), "the path does not end at {goal}");
    Ok(())
}

/// Checks a line in the form of [`Flood::path_line`], and returns its steps.
pub fn verify_path_line(
    line: &str,
    ends: [&str; 2],
    is_step: &dyn Fn(&str, &str) -> bool,
) -> Result<Option<u64>, Fault> {
    let Some(steps) = claimed_steps(line)? else {
        return Ok(None);
    };
    let path = Tokens::new(line).skip(1).collect_vec();
    verify_path(&path, ends, |from, to| is_step(from, to))?;
    require!(steps == path.len() as u64 - 1, "it says {steps} steps, but takes {}", path.len() - 1);
    Ok(Some(steps))
}

/// The number that opens a line, or `None` if the line is just `-1`.
pub fn claimed_steps(line: &str) -> Result<Option<u64>, Fault> {
    match line.trim() {
        "-1" => Ok(None),
        _ => Tokens::new(line).number("the steps or -1").map(Some),
    }
}
