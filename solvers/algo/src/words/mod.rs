//! Word graphs: a step changes one letter and lands on a listed word.
//!
//! Words that fit one wildcard pattern, such as `c?t`, are all neighbours. If linking them in pairs
//! would take too much memory, each such group becomes a vertex, and a step crosses two edges.
//! The searches walk those edges, so that they read a group once, not once for each of its words.

mod groups;

use std::slice;

pub use self::groups::differing_letters;
use crate::collections::forest::root;
use crate::collections::lists::Lists;
use crate::graph::{Graph, Searcher, many_paths};
use crate::names::Names;
use crate::search;

/// Up to this many pairs for each member of a group, words are linked directly.
const PAIRS_PER_MEMBER: usize = 3;
/// Fewer pairs are always searched one by one.
const MANY_PAIRS: usize = 64;

/// The links between words, which go by their numbers in a [`Names`]. A letter is a `char`.
///
/// Its methods, and those of its searcher, may panic on a number that no word has.
///
/// ```
/// let mut words = algo::names::Names::new();
/// let [cat, cot, dot, ox] = ["cat", "cot", "dot", "ox"].map(|word| words.add(word));
/// let graph = algo::words::WordGraph::new(&words);
/// assert_eq!(graph.neighbours(cat).collect::<Vec<_>>(), [cot]);
/// assert!(graph.connected(cat, dot) && !graph.connected(cat, ox));
/// ```
pub struct WordGraph {
    /// The words come first, then any groups.
    graph: Graph,
    edges_per_step: u32,
    components: Vec<u32>,
}

impl WordGraph {
    /// Links `words`, which may differ in length. O(letters) for ASCII words of up to eight
    /// letters; longer ones cost O(letters · log words) each time that their length is halved.
    pub fn new(words: &Names) -> WordGraph {
        let count = words.len();
        let members = groups::find(words);
        let sizes = members.iter().map(<[u32]>::len);
        let pairs: usize = sizes.map(|size| size * (size - 1) / 2).sum();
        let has_hubs = pairs > PAIRS_PER_MEMBER * members.total();
        let mut edges = Vec::with_capacity(if has_hubs { members.total() } else { pairs });
        for (hub, group) in (count as u32..).zip(members.iter()) {
            for (index, &word) in group.iter().enumerate() {
                let others = if has_hubs { slice::from_ref(&hub) } else { &group[..index] };
                edges.extend(others.iter().map(|&other| (word, other)));
            }
        }
        let hubs = if has_hubs { members.len() } else { 0 };
        WordGraph {
            graph: Graph::undirected(count + hubs, &edges),
            edges_per_step: 1 + u32::from(has_hubs),
            components: components(count, &members),
        }
    }

    /// The words one step from `word`. O(1) each.
    pub fn neighbours(&self, word: u32) -> impl Iterator<Item = u32> + '_ {
        let beyond = move |next| match self.edges_per_step {
            1 => slice::from_ref(next),
            _ => self.graph.neighbours(*next),
        };
        let found = self.graph.neighbours(word).iter().flat_map(beyond);
        found.copied().filter(move |&other| other != word)
    }

    /// Whether a chain joins the two words. O(1).
    pub fn connected(&self, from: u32, to: u32) -> bool {
        self.components[from as usize] == self.components[to as usize]
    }

    /// The words of some chain that repeats none, by depth-first search. O(the letters of the
    /// words it meets).
    pub fn dfs_chain(&self, from: u32, to: u32) -> Option<Vec<u32>> {
        if !self.connected(from, to) {
            return None;
        }
        let steps = |&vertex: &u32| self.graph.neighbours(vertex).iter().copied();
        search::dfs(from, steps, |&vertex| vertex == to).map(|path| self.without_groups(path))
    }

    /// The words of a shortest chain, by A* with the number of differing letters as its estimate.
    /// `words` are those that the graph was made of. O(E log E) for the E links that it meets.
    pub fn astar_chain(&self, words: &Names, from: u32, to: u32) -> Option<Vec<u32>> {
        if !self.connected(from, to) {
            return None;
        }
        let is_word = |vertex: u32| (vertex as usize) < words.len();
        // A step through a group is paid for on the way in.
        let steps = |&vertex: &u32| {
            let cost = u64::from(is_word(vertex));
            self.graph.neighbours(vertex).iter().map(move |&next| (next, cost))
        };
        let estimate = |&vertex: &u32| {
            if is_word(vertex) {
                return differing_letters(&words[vertex], &words[to]) as u64;
            }
            // Two members differ just at the group's wildcard, which may be any letter.
            let members = self.graph.neighbours(vertex);
            let pattern = words[members[0]].chars().zip(words[members[1]].chars());
            let letters = pattern.zip(words[to].chars());
            letters.filter(|&((one, other), goal)| one == other && one != goal).count() as u64
        };
        let (path, _) = search::astar(from, steps, estimate, |&vertex| vertex == to)?;
        Some(self.without_groups(path))
    }

    /// The words and groups in the components of `words`.
    fn joined_to(&self, words: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut is_wanted = vec![false; self.components.len()];
        words.for_each(|word| is_wanted[self.components[word as usize] as usize] = true);
        let is_joined = |&vertex: &u32| {
            let is_word = (vertex as usize) < self.components.len();
            let word = if is_word { vertex } else { self.graph.neighbours(vertex)[0] };
            is_wanted[self.components[word as usize] as usize]
        };
        (0..self.graph.vertices() as u32).filter(is_joined).collect()
    }

    fn without_groups(&self, path: Vec<u32>) -> Vec<u32> {
        if self.edges_per_step == 1 { path } else { path.into_iter().step_by(2).collect() }
    }

    /// Working memory for any number of searches. O(words).
    pub fn searcher(&self) -> WordSearcher<'_> {
        WordSearcher { words: self, searcher: self.graph.searcher() }
    }
}

/// Breadth-first search on one word graph. Each search costs O(the letters of the words it meets).
///
/// ```
/// let mut words = algo::names::Names::new();
/// let [cat, cot, dot] = ["cat", "cot", "dot"].map(|word| words.add(word));
/// let graph = algo::words::WordGraph::new(&words);
/// assert_eq!(graph.searcher().shortest_chain(cat, dot), Some(vec![cat, cot, dot]));
/// assert_eq!(graph.searcher().distances(cat, 1), [(cat, 0), (cot, 1)]);
/// ```
pub struct WordSearcher<'a> {
    words: &'a WordGraph,
    searcher: Searcher<'a>,
}

impl WordSearcher<'_> {
    /// The words of a shortest chain, both ends included.
    pub fn shortest_chain(&mut self, from: u32, to: u32) -> Option<Vec<u32>> {
        if !self.words.connected(from, to) {
            return None;
        }
        self.searcher.shortest_path(from, to).map(|path| self.words.without_groups(path))
    }

    /// Like [`shortest_chain`](Self::shortest_chain) on each pair, but faster on hundreds of them:
    /// where it pays, 256 searches run at once. Of equally short chains it may give another.
    pub fn shortest_chains(&mut self, pairs: &[(u32, u32)]) -> Vec<Option<Vec<u32>>> {
        if pairs.len() < MANY_PAIRS {
            return pairs.iter().map(|&(from, to)| self.shortest_chain(from, to)).collect();
        }
        let words = self.words;
        let is_connected = |&(from, to): &(u32, u32)| words.connected(from, to);
        let connected: Vec<_> = pairs.iter().copied().filter(is_connected).collect();
        let vertices = words.joined_to(connected.iter().map(|pair| pair.0));
        let mut paths = many_paths(&mut self.searcher, &vertices, &connected).into_iter();
        let path = |pair| if is_connected(pair) { paths.next()? } else { None };
        pairs.iter().map(path).map(|path| Some(words.without_groups(path?))).collect()
    }

    /// Each word at most `bound` steps from `start`, with its distance, nearest first.
    pub fn distances(&mut self, start: u32, bound: u32) -> Vec<(u32, u32)> {
        let step = self.words.edges_per_step;
        let found = self.searcher.distances(&[start], bound.saturating_mul(step));
        let words = found.into_iter().filter(|&(_, edges)| edges % step == 0);
        words.map(|(word, edges)| (word, edges / step)).collect()
    }
}

/// For each of `count` words, one word of its component, by union-find.
fn components(count: usize, groups: &Lists<u32>) -> Vec<u32> {
    let mut parents: Vec<u32> = (0..count as u32).collect();
    for members in groups.iter() {
        let mut joined = root(&mut parents, members[0]);
        for &word in &members[1..] {
            let other = root(&mut parents, word);
            parents[joined.max(other) as usize] = joined.min(other);
            joined = joined.min(other);
        }
    }
    // A parent is a lower word, so it points at its root by the time that its child does.
    (0..count).for_each(|word| parents[word] = parents[parents[word] as usize]);
    parents
}
