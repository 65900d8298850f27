//! Graphs whose edges have weights.

use crate::graph::adjacency::{Adjacency, Gathered};
use crate::graph::numbered::{self, Components, Paths};

/// A graph whose edges do not change. A weight is a `u8`, `u16`, `u32` or `u64`, and the narrowest
/// that fits is the fastest. The weight of a path must be under `u64::MAX`.
///
/// # Panics
///
/// Any method panics on a vertex that the graph lacks. There must be fewer than 2^31 edges.
///
/// ```
/// let graph = algo::graph::WeightedGraph::directed(4, &[(0, 1, 9u32), (0, 2, 3), (2, 1, 4)]);
/// let paths = graph.dijkstra([0]);
/// assert_eq!(paths.distances().collect::<Vec<_>>(), [Some(0), Some(7), Some(3), None]);
/// assert_eq!(paths.path_to(1), Some(vec![0, 2, 1]));
/// ```
#[derive(Clone, Debug)]
pub struct WeightedGraph<W> {
    adjacency: Adjacency<(u32, W)>,
    is_undirected: bool,
}

impl<W: Copy + Default + Into<u64>> WeightedGraph<W> {
    /// A graph with the edges `(from, to, weight)`. O(V + E).
    pub fn directed(vertices: usize, edges: &[(u32, u32, W)]) -> Self {
        Self::new(vertices, edges, false)
    }

    /// A graph in which each edge leads both ways. O(V + E).
    pub fn undirected(vertices: usize, edges: &[(u32, u32, W)]) -> Self {
        Self::new(vertices, edges, true)
    }

    fn new(vertices: usize, edges: &[(u32, u32, W)], is_undirected: bool) -> Self {
        let halves = |(from, to, weight)| [(from, (to, weight)), (to, (from, weight))];
        let adjacency = Adjacency::new(vertices, edges, is_undirected, halves);
        WeightedGraph { adjacency, is_undirected }
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.adjacency.vertices()
    }

    /// Where the edges out of `vertex` lead and what they weigh, in their given order. O(1) each.
    #[inline]
    pub fn edges(&self, vertex: u32) -> impl Iterator<Item = (u32, u64)> + '_ {
        self.adjacency.out_of(vertex).iter().map(|&(to, weight)| (to, weight.into()))
    }

    /// The cheapest paths from any of `starts`, by Dijkstra's algorithm. O(V + E log E).
    pub fn dijkstra(&self, starts: impl IntoIterator<Item = u32>) -> Paths {
        let mut room = Gathered::default();
        let fetch = |soon: &[u32], distances: &[u64]| {
            let (edges, _) = self.adjacency.gather(soon.iter().copied(), &mut room);
            edges.iter().fold(0, |all, edge| all ^ distances[edge.0 as usize])
        };
        numbered::dijkstra_fetching(self.vertices(), starts, |vertex| self.edges(vertex), fetch)
    }

    /// The same where every weight is 0 or 1. O(V + E).
    ///
    /// # Panics
    ///
    /// When it meets a greater weight.
    pub fn zero_one_bfs(&self, starts: impl IntoIterator<Item = u32>) -> Paths {
        numbered::zero_one_bfs(self.vertices(), starts, |vertex| self.edges(vertex))
    }

    /// The connected components. O(V + E).
    ///
    /// # Panics
    ///
    /// If the graph is directed.
    pub fn components(&self) -> Components {
        assert!(self.is_undirected, "an undirected graph");
        numbered::components(self.vertices(), |vertex| self.edges(vertex).map(|edge| edge.0))
    }
}
