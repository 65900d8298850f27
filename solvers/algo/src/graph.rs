//! Unweighted graphs on the vertices `0..n`, and breadth-first search on them.
//!
//! All edges lie in one array. A search keeps its marks in a bitset, which fits the cache where
//! an array of distances would not, and clears only the marks it set. In an undirected graph,
//! a shortest path grows from both ends, always at the smaller frontier.

use std::iter;

use crate::lists::Lists;

/// A graph whose edges do not change.
///
/// ```
/// let graph = algo::graph::Graph::directed(4, &[(0, 2), (0, 1), (1, 3)]);
/// assert_eq!(graph.neighbours(0), [2, 1]);
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    neighbours: Lists<u32>,
    undirected: bool,
}

impl Graph {
    /// A graph with an edge from the first vertex of each pair to the second. O(V + E).
    pub fn directed(vertices: usize, edges: &[(u32, u32)]) -> Graph {
        Graph {
            neighbours: Lists::group(vertices, edges.iter().copied()),
            undirected: false,
        }
    }

    /// A graph in which each edge leads both ways. O(V + E).
    pub fn undirected(vertices: usize, edges: &[(u32, u32)]) -> Graph {
        let both_ways = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        Graph {
            neighbours: Lists::group(vertices, both_ways),
            undirected: true,
        }
    }

    /// The vertices one step from `vertex`, in the order of their edges. O(1).
    #[inline]
    pub fn neighbours(&self, vertex: u32) -> &[u32] {
        &self.neighbours[vertex as usize]
    }

    /// Working memory for any number of searches. O(V / 64).
    pub fn searcher(&self) -> Searcher<'_> {
        let wave = || Wave {
            marks: vec![0; self.neighbours.len() / 64 + 1],
            found: Vec::new(),
            frontier: 0,
        };
        Searcher {
            graph: self,
            waves: [wave(), wave()],
        }
    }
}

/// Searches one graph. Each search costs O(the vertices and edges that it meets).
///
/// ```
/// let graph = algo::graph::Graph::undirected(5, &[(0, 1), (1, 2), (2, 3), (3, 0)]);
/// let mut searcher = graph.searcher();
/// assert_eq!(searcher.distances(&[0], 1), [(0, 0), (1, 1), (3, 1)]);
/// assert_eq!(searcher.shortest_path(1, 2), Some(vec![1, 2]));
/// assert_eq!(searcher.shortest_path(1, 4), None);
/// ```
pub struct Searcher<'a> {
    graph: &'a Graph,
    waves: [Wave; 2],
}

impl Searcher<'_> {
    /// Each vertex at most `bound` steps from one of `starts`, with its distance, as found.
    pub fn distances(&mut self, starts: &[u32], bound: u32) -> Vec<(u32, u32)> {
        let [wave, other] = &mut self.waves;
        wave.restart(starts);
        other.restart(&[]);
        let mut distances = Vec::new();
        for distance in 0..=bound {
            distances.extend(wave.frontier().iter().map(|found| (found.0, distance)));
            if distance == bound || wave.frontier().is_empty() {
                break;
            }
            wave.advance(self.graph, other);
        }
        distances
    }

    /// The vertices of a shortest path, both ends included.
    pub fn shortest_path(&mut self, from: u32, to: u32) -> Option<Vec<u32>> {
        let [forward, backward] = &mut self.waves;
        forward.restart(&[from]);
        backward.restart(&[to]);
        let mut meeting = Some(from).filter(|_| from == to);
        while meeting.is_none() {
            let (ahead, behind) = (forward.frontier().len(), backward.frontier().len());
            meeting = if ahead == 0 || behind == 0 {
                return None;
            } else if self.graph.undirected && behind < ahead {
                backward.advance(self.graph, forward)
            } else {
                forward.advance(self.graph, backward)
            };
        }
        let mut path: Vec<u32> = forward.trace(meeting?).collect();
        path.reverse();
        path.extend(backward.trace(meeting?).skip(1));
        Some(path)
    }
}

/// One breadth-first search, a level at a time.
struct Wave {
    marks: Vec<u64>,
    /// Each vertex, with the index here of the one it was found from. A start has its own.
    found: Vec<(u32, u32)>,
    /// Where the last level begins in `found`.
    frontier: usize,
}

impl Wave {
    fn restart(&mut self, starts: &[u32]) {
        for (vertex, _) in self.found.drain(..) {
            self.marks[vertex as usize / 64] = 0;
        }
        self.frontier = 0;
        for &start in starts {
            self.visit(start, self.found.len());
        }
    }

    fn frontier(&self) -> &[(u32, u32)] {
        &self.found[self.frontier..]
    }

    #[inline]
    fn has(&self, vertex: u32) -> bool {
        self.marks[vertex as usize / 64] >> (vertex % 64) & 1 != 0
    }

    #[inline]
    fn visit(&mut self, vertex: u32, parent: usize) -> bool {
        let is_new = !self.has(vertex);
        if is_new {
            self.marks[vertex as usize / 64] |= 1 << (vertex % 64);
            self.found.push((vertex, parent as u32));
        }
        is_new
    }

    /// Finds the next level, but stops at a vertex that `other` has, and returns that.
    fn advance(&mut self, graph: &Graph, other: &Wave) -> Option<u32> {
        let level = self.frontier..self.found.len();
        self.frontier = level.end;
        for index in level {
            for &next in graph.neighbours(self.found[index].0) {
                if self.visit(next, index) && other.has(next) {
                    return Some(next);
                }
            }
        }
        None
    }

    /// The way back from `vertex` to the start.
    fn trace(&self, vertex: u32) -> impl Iterator<Item = u32> + '_ {
        let end = self.found.iter().rposition(|found| found.0 == vertex);
        let parent = move |&index: &usize| (index > 0).then(|| self.found[index].1 as usize);
        iter::successors(end, parent).map(move |index| self.found[index].0)
    }
}
