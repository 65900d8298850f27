//! Graphs on the vertices `0..n`, with or without weights, and searches on them.
//!
//! All edges lie in one array. Costs count V vertices and E edges.

pub mod numbered;

mod adjacency;
mod many_paths;
mod named;
mod one_path;
mod searcher;
mod weighted;

use self::adjacency::Adjacency;
pub(crate) use self::many_paths::many_paths;
pub use self::named::NamedGraphBuilder;
use self::numbered::{Components, Paths};
pub use self::one_path::one_path;
pub use self::searcher::Searcher;
pub use self::weighted::WeightedGraph;

/// A graph whose edges have no weights, and do not change.
///
/// # Panics
///
/// Any method panics on a vertex that the graph lacks. There must be fewer than 2^31 edges.
///
/// ```
/// let graph = algo::graph::Graph::directed(4, &[(0, 2), (0, 1), (1, 3)]);
/// assert_eq!(graph.neighbours(0), [2, 1]);
/// assert_eq!(graph.bfs([0]).path_to(3), Some(vec![0, 1, 3]));
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    adjacency: Adjacency<u32>,
    is_undirected: bool,
}

impl Graph {
    /// A graph with an edge from the first vertex of each pair to the second. O(V + E).
    pub fn directed(vertices: usize, edges: &[(u32, u32)]) -> Graph {
        Graph::new(vertices, edges, false)
    }

    /// A graph in which each edge leads both ways. O(V + E).
    pub fn undirected(vertices: usize, edges: &[(u32, u32)]) -> Graph {
        Graph::new(vertices, edges, true)
    }

    fn new(vertices: usize, edges: &[(u32, u32)], is_undirected: bool) -> Graph {
        let halves = |(from, to)| [(from, to), (to, from)];
        Graph { adjacency: Adjacency::new(vertices, edges, is_undirected, halves), is_undirected }
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.adjacency.vertices()
    }

    /// The vertices one step from `vertex`, in the order of their edges. O(1).
    #[inline]
    pub fn neighbours(&self, vertex: u32) -> &[u32] {
        self.adjacency.out_of(vertex)
    }

    /// The fewest steps from any of `starts` to every vertex, with the paths. O(V + E).
    pub fn bfs(&self, starts: impl IntoIterator<Item = u32>) -> Paths {
        numbered::bfs(self.vertices(), starts, |vertex| self.neighbours(vertex).iter().copied())
    }

    /// The connected components. O(V + E).
    ///
    /// # Panics
    ///
    /// If the graph is directed.
    pub fn components(&self) -> Components {
        assert!(self.is_undirected, "an undirected graph");
        numbered::components(self.vertices(), |vertex| self.neighbours(vertex).iter().copied())
    }

    /// Working memory for any number of searches. O(V).
    pub fn searcher(&self) -> Searcher<'_> {
        Searcher::new(self)
    }
}
