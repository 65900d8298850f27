//! Word graphs: a step changes one letter and lands on a listed word.
//!
//! Words that fit one wildcard pattern, such as `c?t`, are all neighbours. If linking them in pairs
//! would take too much memory, each such group becomes a vertex, and a step crosses two edges.
//!
//! Neighbours agree in their first half or in their second. So groups are found by sorting on one
//! half and splitting the other in turn, which drops a word as soon as it has no company.

use std::slice;

use crate::collections::hash::QuickHash;
use crate::collections::lists::Lists;
use crate::collections::names::Names;
use crate::graph::{Graph, Searcher};

/// Up to this many pairs for each member of a group, words are linked directly.
const PAIRS_PER_MEMBER: usize = 3;
/// So few words are quicker to compare in pairs than to sort.
const FEW_WORDS: usize = 8;

/// The links between words, which go by their numbers in a [`Names`]. A letter is a `char`.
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
    /// Links `words`, which may differ in length. O(letters · log words) for each halving.
    pub fn new(words: &Names) -> WordGraph {
        let mut by_length: Vec<Vec<Window>> = Vec::new();
        for word in 0..words.len() as u32 {
            let length = words[word].chars().count();
            by_length.resize(by_length.len().max(length + 1), Vec::new());
            by_length[length].push((word, &words[word]));
        }
        let mut groups = Groups {
            members: Lists::new(),
            leaders: (0..words.len() as u32).collect(),
            hash: QuickHash::default(),
        };
        for (length, windows) in by_length.iter().enumerate().skip(1) {
            groups.split(windows, length);
        }
        let (count, members) = (words.len(), &groups.members);
        let sizes = (0..members.len()).map(|group| members[group].len());
        let pairs: usize = sizes.map(|size| size * (size - 1) / 2).sum();
        let has_hubs = pairs > PAIRS_PER_MEMBER * members.total();
        let mut edges = Vec::new();
        for group in 0..members.len() {
            let hub = [(count + group) as u32];
            for (index, &word) in members[group].iter().enumerate() {
                let others = if has_hubs { &hub } else { &members[group][..index] };
                edges.extend(others.iter().map(|&other| (word, other)));
            }
        }
        let hubs = if has_hubs { members.len() } else { 0 };
        WordGraph {
            graph: Graph::undirected(count + hubs, &edges),
            edges_per_step: 1 + u32::from(has_hubs),
            components: (0..count as u32).map(|word| groups.leader(word)).collect(),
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

    /// Working memory for any number of searches.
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
        let path = self.searcher.shortest_path(from, to)?;
        Some(path.into_iter().step_by(self.words.edges_per_step as usize).collect())
    }

    /// Each word at most `bound` steps from `start`, with its distance, nearest first.
    pub fn distances(&mut self, start: u32, bound: u32) -> Vec<(u32, u32)> {
        let step = self.words.edges_per_step;
        let found = self.searcher.distances(&[start], bound.saturating_mul(step));
        let words = found.into_iter().filter(|&(_, edges)| edges % step == 0);
        words.map(|(word, edges)| (word, edges / step)).collect()
    }
}

/// In how many places two words of one length differ: no chain is shorter. O(length).
///
/// ```
/// assert_eq!(algo::words::differing_letters("café", "cake"), 2);
/// ```
pub fn differing_letters(first: &str, second: &str) -> usize {
    first.chars().zip(second.chars()).filter(|(a, b)| a != b).count()
}

/// A word, and the part of it in which it may still differ from its company.
type Window<'a> = (u32, &'a str);

struct Groups {
    members: Lists<u32>,
    /// A union-find forest of the words.
    leaders: Vec<u32>,
    hash: QuickHash,
}

impl Groups {
    /// Finds the groups among words that agree outside their windows of `length` letters.
    fn split(&mut self, windows: &[Window], length: usize) {
        if length == 1 && windows.len() > 1 {
            return self.add(windows);
        } else if windows.len() <= FEW_WORDS {
            for (index, &first) in windows.iter().enumerate() {
                for &second in &windows[..index] {
                    if differing_letters(first.1, second.1) == 1 {
                        self.add(&[first, second]);
                    }
                }
            }
            return;
        }
        let mut company = Vec::new();
        for &front_agrees in &[true, false] {
            let rest = if front_agrees { length - length / 2 } else { length / 2 };
            // The half that must agree, and the other. The low half of an entry is an index.
            let halves = |entry: u64| {
                let text = windows[entry as u32 as usize].1;
                match text.split_at(letter_offset(text, length, length / 2)) {
                    (front, back) if front_agrees => (front, back),
                    (front, back) => (back, front),
                }
            };
            let entry = |index| self.hash.of(halves(index).0) << 32 | index;
            let mut order: Vec<u64> = (0..windows.len() as u64).map(entry).collect();
            order.sort_unstable();
            let mut start = 0;
            while let Some(&first) = order.get(start) {
                company.clear();
                let key = halves(first).0;
                for next in start..order.len() {
                    if order[next] >> 32 != first >> 32 {
                        break;
                    }
                    // A word that only shares the hash stays behind for a run of its own.
                    let (half, other_half) = halves(order[next]);
                    if half.bytes().eq(key.bytes()) {
                        company.push((windows[order[next] as u32 as usize].0, other_half));
                        order.swap(start + company.len() - 1, next);
                    }
                }
                start += company.len();
                self.split(&company, rest);
            }
        }
    }

    fn add(&mut self, members: &[Window]) {
        let leader = self.leader(members[0].0);
        for &(word, _) in members {
            let former = self.leader(word);
            self.leaders[former as usize] = leader;
        }
        self.members.push(members.iter().map(|window| window.0));
    }

    fn leader(&mut self, mut word: u32) -> u32 {
        while self.leaders[word as usize] != word {
            let above = self.leaders[self.leaders[word as usize] as usize];
            self.leaders[word as usize] = above;
            word = above;
        }
        word
    }
}

/// The byte at which letter `index` starts, in a text of `length` letters.
fn letter_offset(text: &str, length: usize, index: usize) -> usize {
    if text.len() == length {
        return index;
    }
    text.chars().take(index).map(char::len_utf8).sum()
}
