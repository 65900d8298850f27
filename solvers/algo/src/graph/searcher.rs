//! Many breadth-first searches on one graph, each at a cost of only what it meets.
//!
//! A search keeps a byte for each vertex, which fits the cache where an array of distances would
//! not, and clears only the bytes it set. In an undirected graph, a shortest path grows from both
//! ends, always at the smaller frontier.

use std::iter;
use std::mem;
use std::ops::Range;

use crate::graph::Graph;
use crate::graph::adjacency::Gathered;

const UNSEEN: u8 = 0;
/// The edges of so many vertices are fetched together.
const BATCH: usize = 64;

/// Searches one graph.
///
/// # Cost and panics
///
/// Each search takes O(the vertices and edges that it meets), and panics if it is given a vertex
/// that the graph lacks.
///
/// ```
/// let graph = algo::graph::Graph::undirected(5, &[(0, 1), (1, 2), (2, 3), (3, 0)]);
/// let mut searcher = graph.searcher();
/// assert_eq!(searcher.distances(&[0], 1), [(0, 0), (1, 1), (3, 1)]);
/// assert_eq!(searcher.shortest_path(1, 2), Some(vec![1, 2]));
/// assert_eq!(searcher.shortest_path(1, 4), None);
/// ```
pub struct Searcher<'a> {
    pub(super) graph: &'a Graph,
    /// Which wave has found each vertex.
    marks: Vec<u8>,
    waves: [Wave; 2],
}

impl Searcher<'_> {
    pub(super) fn new(graph: &Graph) -> Searcher<'_> {
        let wave =
            |mark| Wave { mark, found: Vec::new(), frontier: 0..0, room: Gathered::default() };
        Searcher { graph, marks: vec![UNSEEN; graph.vertices()], waves: [wave(1), wave(2)] }
    }

    /// Each vertex at most `bound` steps from one of `starts`, with its distance, as found.
    pub fn distances(&mut self, starts: &[u32], bound: u32) -> Vec<(u32, u32)> {
        self.clear();
        self.begin([starts, &[]]);
        let wave = &mut self.waves[0];
        let mut distances = Vec::new();
        for distance in 0..=bound {
            let frontier = &wave.found[wave.frontier.clone()];
            distances.extend(frontier.iter().map(|found| (found.0, distance)));
            if distance == bound || frontier.is_empty() {
                break;
            }
            wave.advance(self.graph, &mut self.marks);
        }
        distances
    }

    /// The vertices of a shortest path, both ends included.
    pub fn shortest_path(&mut self, from: u32, to: u32) -> Option<Vec<u32>> {
        if from == to {
            return Some(vec![from]);
        }
        self.clear();
        self.meet(from, to)
    }

    /// How many vertices the last search found.
    pub(super) fn found(&self) -> usize {
        self.waves.iter().map(|wave| wave.frontier.end).sum()
    }

    /// For two different ends, and no marks.
    pub(super) fn meet(&mut self, from: u32, to: u32) -> Option<Vec<u32>> {
        self.begin([&[from], &[to]]);
        let [forward, backward] = &mut self.waves;
        let (last_ahead, first_behind) = loop {
            let ahead = forward.frontier.len();
            let behind = backward.frontier.len();
            if ahead == 0 || behind == 0 {
                return None;
            } else if self.graph.is_undirected && behind < ahead {
                if let Some((own, other)) = backward.advance(self.graph, &mut self.marks) {
                    break (other, own);
                }
            } else if let Some(edge) = forward.advance(self.graph, &mut self.marks) {
                break edge;
            }
        };
        let mut path = Vec::with_capacity(32);
        path.extend(forward.trace(last_ahead));
        path.reverse();
        path.extend(backward.trace(first_behind));
        Some(path)
    }

    fn clear(&mut self) {
        for wave in &self.waves {
            if wave.frontier.end > self.marks.len() / 64 {
                self.marks.fill(UNSEEN);
                break;
            }
            for &(vertex, _) in &wave.found[..wave.frontier.end] {
                self.marks[vertex as usize] = UNSEEN;
            }
        }
    }

    fn begin(&mut self, starts: [&[u32]; 2]) {
        for (wave, &starts) in self.waves.iter_mut().zip(&starts) {
            wave.frontier = 0..0;
            make_room(&mut wave.found, starts.len());
            for &start in starts {
                if mem::replace(&mut self.marks[start as usize], wave.mark) == UNSEEN {
                    wave.found[wave.frontier.end] = (start, 0);
                    wave.frontier.end += 1;
                }
            }
        }
    }
}

/// One breadth-first search, a level at a time.
struct Wave {
    mark: u8,
    /// Each vertex, with the index here of the one it was found from, then spare room.
    found: Vec<(u32, u32)>,
    /// The last level in `found`.
    frontier: Range<usize>,
    room: Gathered<u32>,
}

impl Wave {
    /// Finds the next level, but stops at an edge into the other wave, and returns that.
    fn advance(&mut self, graph: &Graph, marks: &mut [u8]) -> Option<(u32, u32)> {
        let own_mark = self.mark;
        let mut end = self.frontier.end;
        let mut meeting = None;
        for first in self.frontier.clone().step_by(BATCH) {
            let batch = &self.found[first..self.frontier.end.min(first + BATCH)];
            let (steps, owners) =
                graph.adjacency.gather(batch.iter().map(|it| it.0), &mut self.room);
            // This only reads, so its cache misses overlap.
            if steps.iter().fold(0, |all, &next| all | marks[next as usize]) & !own_mark != 0 {
                let is_other = |step: &(&u32, _)| marks[*step.0 as usize] & !own_mark != 0;
                let step = steps.iter().zip(owners).find(is_other);
                meeting = step.map(|(&next, &owner)| (batch[owner as usize].0, next));
                break;
            }
            make_room(&mut self.found, marks.len().min(end + steps.len()) + 1);
            let found = &mut self.found[..];
            for (&next, &owner) in steps.iter().zip(owners) {
                let mark = mem::replace(&mut marks[next as usize], own_mark);
                // Whether a vertex is new is hard to predict, so it moves an index, not a branch.
                found[end] = (next, first as u32 + owner);
                end += usize::from(mark == UNSEEN);
            }
        }
        self.frontier = self.frontier.end..end;
        meeting
    }

    /// The way back from `vertex` to the only start.
    fn trace(&self, vertex: u32) -> impl Iterator<Item = u32> + '_ {
        let found = &self.found[..self.frontier.end];
        let end = found.iter().rposition(|found| found.0 == vertex);
        let parent = move |&index: &usize| (index > 0).then(|| found[index].1 as usize);
        iter::successors(end, parent).map(move |index| found[index].0)
    }
}

fn make_room(found: &mut Vec<(u32, u32)>, length: usize) {
    found.resize(length.max(found.len()), (0, 0));
}
