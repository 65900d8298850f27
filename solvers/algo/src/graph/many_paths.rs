//! Shortest paths between many pairs of vertices, by 256 breadth-first searches at once: the
//! multi-source BFS of Then and others.
//!
//! A vertex has a bit for each search. One sweep ORs the bits of each vertex's neighbours into it,
//! which takes every search a level further. A search that arrives hands its bit to the next pair.
//!
//! Neighbours are at most one level apart, so the level modulo 3 is enough to find the way back.
//! Three layers of bits hold it. A sweep reads the first and adds to the last, which then goes first:
//!
//! ```text
//! layer     0        1        2
//! levels    4, 1     3        2       before a sweep
//! levels    5, 2     4, 1     3       after it
//! ```
//!
//! A sweep reads the whole graph, and a search from both ends only a part. So the first pairs get
//! such a search each, and sweeps take over if those prove dearer.

use std::array;

use crate::collections::lists::Lists;
use crate::graph::{Graph, Searcher};

const SEARCHES: usize = 256;
/// So many single searches show what the rest would cost.
const SAMPLE: usize = 4;
/// The last few searches arrive so rarely that it is quicker to do them singly.
const STRAGGLERS: usize = 12;
/// Preparing for sweeps takes as long as this many of them.
const SWEEPS_TO_PREPARE: usize = 20;
/// A single search that finds every vertex takes as long as this many sweeps.
const SWEEPS_PER_SEARCH: usize = 2;
/// A longer path is left to a single search, so that no pair costs more than O(V + E).
const MAX_LEVEL: usize = 100;

/// A shortest path for each of `pairs`, in an undirected graph. `vertices` are those of the
/// components in which the pairs lie.
pub(crate) fn many_paths(
    searcher: &mut Searcher,
    vertices: &[u32],
    pairs: &[(u32, u32)],
) -> Vec<Option<Vec<u32>>> {
    let mut paths = vec![None; pairs.len()];
    // Beyond that, the layers fit no cache.
    let mut may_sweep = vertices.len() <= 1 << 16;
    let mut found = 0;
    let mut levels = 0;
    for (done, &(from, to)) in pairs.iter().enumerate() {
        if may_sweep && done >= SAMPLE && levels < done * MAX_LEVEL / 2 {
            // What the pairs that are left would cost either way, in sweeps.
            let left = pairs.len() - done;
            let singly = left * (found / done) * SWEEPS_PER_SEARCH / vertices.len();
            let together = SWEEPS_TO_PREPARE + (left + SEARCHES) * (levels / done) / SEARCHES;
            if together < singly {
                Sweeper::new(searcher.graph, vertices).run(&pairs[done..], &mut paths[done..]);
                may_sweep = false;
            }
        }
        if paths[done].is_none() {
            paths[done] = searcher.shortest_path(from, to);
            found += searcher.found();
            levels += paths[done].as_ref().map_or(MAX_LEVEL, Vec::len);
        }
    }
    paths
}

/// A bit for each search. The alignment keeps it within one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bits([u64; SEARCHES / 64]);

impl Bits {
    fn set(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    fn get(&self, bit: usize) -> bool {
        self.0[bit / 64] >> (bit % 64) & 1 != 0
    }
}

/// One search. It starts at the second end of its pair, so that the way back is in order.
#[derive(Clone, Copy)]
struct Search {
    pair: usize,
    bit: usize,
    goal: u16,
    level: usize,
}

/// Part of a graph, in order of degree. Then each loop over a vertex's neighbours is as long as the
/// last, which the processor predicts.
struct Sweeper {
    /// The vertex at each place in that order, and the reverse.
    vertices: Vec<u32>,
    places: Vec<u16>,
    neighbours: Lists<u16>,
    layers: [Vec<Bits>; 3],
}

impl Sweeper {
    fn new(graph: &Graph, vertices: &[u32]) -> Sweeper {
        let degree = |&vertex: &u32| graph.neighbours(vertex).len();
        let by_degree = vertices.iter().map(|vertex| (degree(vertex).min(255) as u32, *vertex));
        let vertices = Lists::group(256, by_degree).into_values();
        let mut places = vec![0; graph.vertices()];
        for (place, &vertex) in vertices.iter().enumerate() {
            places[vertex as usize] = place as u16;
        }
        let mut neighbours =
            Lists::with_capacity(vertices.len(), vertices.iter().map(degree).sum());
        for &vertex in &vertices {
            neighbours.push(graph.neighbours(vertex).iter().map(|&it| places[it as usize]));
        }
        let layers = [(); 3].map(|()| vec![Bits::default(); vertices.len()]);
        Sweeper { vertices, places, neighbours, layers }
    }

    /// Fills in the `paths` of most `pairs`.
    fn run(&mut self, pairs: &[(u32, u32)], paths: &mut [Option<Vec<u32>>]) {
        let mut waiting = pairs.iter().enumerate().filter(|(_, (from, to))| from != to);
        let mut free_bits: Vec<usize> = (0..SEARCHES).collect();
        let mut searches = Vec::new();
        loop {
            // Level 1 is set at once. The start then passes for level 2, which misleads nothing.
            for (bit, (pair, &(from, to))) in free_bits.drain(..).zip(&mut waiting) {
                for &next in &self.neighbours[self.places[to as usize] as usize] {
                    self.layers[0][next as usize].set(bit);
                }
                searches.push(Search { pair, bit, goal: self.places[from as usize], level: 1 });
            }
            let mut in_use = [Bits::default(); 3];
            searches.retain_mut(|search| {
                if self.layers[0][search.goal as usize].get(search.bit) {
                    paths[search.pair] = self.trace(*search, pairs[search.pair].1);
                } else if search.level < MAX_LEVEL {
                    in_use.iter_mut().take(search.level).for_each(|bits| bits.set(search.bit));
                    search.level += 1;
                    return true;
                }
                free_bits.push(search.bit);
                false
            });
            // While pairs wait, every bit is in one list or the other.
            if searches.len() + free_bits.len() <= STRAGGLERS {
                return;
            }
            self.sweep(in_use);
        }
    }

    /// Finds the next level of each search. The bits of a layer that are not `in_use` are left from
    /// earlier searches: they are ignored, and wiped when that layer is written.
    #[inline(never)]
    fn sweep(&mut self, in_use: [Bits; 3]) {
        let [latest, previous, oldest] = &mut self.layers;
        let layers = latest.iter().zip(&*previous).zip(oldest);
        for (neighbours, ((own, previous), oldest)) in self.neighbours.iter().zip(layers) {
            let near = neighbours.iter().fold(Bits::default(), |near, &neighbour| {
                Bits(array::from_fn(|word| near.0[word] | latest[neighbour as usize].0[word]))
            });
            *oldest = Bits(array::from_fn(|word| {
                let seen = own.0[word] | previous.0[word] & in_use[1].0[word];
                near.0[word] & in_use[0].0[word] & !seen | oldest.0[word] & in_use[2].0[word]
            }));
        }
        self.layers.rotate_right(1);
    }

    /// The way from the goal of a search that has just arrived back to its `start`.
    fn trace(&self, search: Search, start: u32) -> Option<Vec<u32>> {
        let mut place = search.goal;
        let mut path = Vec::with_capacity(search.level + 1);
        path.push(self.vertices[place as usize]);
        for steps_back in 1..search.level {
            let layer = &self.layers[steps_back % 3];
            let mut neighbours = self.neighbours[place as usize].iter();
            place = *neighbours.find(|&&it| layer[it as usize].get(search.bit))?;
            path.push(self.vertices[place as usize]);
        }
        path.push(start);
        Some(path)
    }
}
