//! Word graphs: a step changes one letter and lands on a listed word.
//!
//! Words that fit one wildcard pattern, such as `c?t`, are all neighbours. Each such group is a
//! vertex of its own, so that k words take k edges, not k², and a step crosses two edges.
//!
//! Neighbours agree in their first half or in their second. So groups are found by sorting on one
//! half and splitting the other in turn, which drops a word as soon as it has no company.

use crate::graph::{Graph, Searcher};
use crate::hash::QuickHash;
use crate::names::Names;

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
    /// The words come first, then the groups.
    graph: Graph,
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
            edges: Vec::new(),
            vertices: words.len() as u32,
            leaders: (0..words.len() as u32).collect(),
            hash: QuickHash::default(),
        };
        for (length, windows) in by_length.iter().enumerate().skip(1) {
            groups.split(windows, length);
        }
        WordGraph {
            graph: Graph::undirected(groups.vertices as usize, &groups.edges),
            components: (0..words.len() as u32)
                .map(|word| groups.leader(word))
                .collect(),
        }
    }

    /// The words one step from `word`. O(1) each.
    pub fn neighbours(&self, word: u32) -> impl Iterator<Item = u32> + '_ {
        let groups = self.graph.neighbours(word).iter();
        let members = groups.flat_map(move |&group| self.graph.neighbours(group));
        members.copied().filter(move |&other| other != word)
    }

    /// Whether a chain joins the two words. O(1).
    pub fn connected(&self, from: u32, to: u32) -> bool {
        self.components[from as usize] == self.components[to as usize]
    }

    /// Working memory for any number of searches.
    pub fn searcher(&self) -> WordSearcher<'_> {
        WordSearcher {
            words: self,
            searcher: self.graph.searcher(),
        }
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
        Some(path.into_iter().step_by(2).collect())
    }

    /// Each word at most `bound` steps from `start`, with its distance, nearest first.
    pub fn distances(&mut self, start: u32, bound: u32) -> Vec<(u32, u32)> {
        let found = self.searcher.distances(&[start], bound.saturating_mul(2));
        let words = found.into_iter().filter(|&(_, edges)| edges % 2 == 0);
        words.map(|(word, edges)| (word, edges / 2)).collect()
    }
}

/// In how many places two words of one length differ: no chain is shorter. O(length).
///
/// ```
/// assert_eq!(algo::words::differing_letters("café", "cake"), 2);
/// ```
pub fn differing_letters(first: &str, second: &str) -> usize {
    first
        .chars()
        .zip(second.chars())
        .filter(|(a, b)| a != b)
        .count()
}

/// A word, and the part of it in which it may still differ from its company.
type Window<'a> = (u32, &'a str);

struct Groups {
    edges: Vec<(u32, u32)>,
    vertices: u32,
    /// A union-find forest of the words.
    leaders: Vec<u32>,
    hash: QuickHash,
}

impl Groups {
    /// Finds the groups among words that agree outside their windows of `length` letters.
    fn split(&mut self, windows: &[Window], length: usize) {
        if windows.len() < 2 {
            return;
        }
        if length == 1 {
            return self.add(windows);
        }
        let half = length / 2;
        let mut company = Vec::new();
        for &front_agrees in &[true, false] {
            let halves = |index: usize| {
                let text = windows[index].1;
                let (front, back) = text.split_at(letter_offset(text, length, half));
                if front_agrees {
                    (front, back)
                } else {
                    (back, front)
                }
            };
            let key = |index| (self.hash.of(halves(index).0), index);
            let mut order: Vec<(u64, usize)> = (0..windows.len()).map(key).collect();
            order.sort_unstable_by_key(|entry| entry.0);
            let mut start = 0;
            while let Some(&(hash, first)) = order.get(start) {
                // Words that only share the hash stay behind for a run of their own.
                let mut end = start + 1;
                for next in start + 1..order.len() {
                    if order[next].0 != hash {
                        break;
                    } else if halves(order[next].1).0 == halves(first).0 {
                        order.swap(end, next);
                        end += 1;
                    }
                }
                if end - start > 1 {
                    let narrow = |&(_, index): &(u64, usize)| (windows[index].0, halves(index).1);
                    company.clear();
                    company.extend(order[start..end].iter().map(narrow));
                    self.split(&company, if front_agrees { length - half } else { half });
                }
                start = end;
            }
        }
    }

    fn add(&mut self, members: &[Window]) {
        let leader = self.leader(members[0].0);
        for &(word, _) in members {
            self.edges.push((word, self.vertices));
            let former = self.leader(word);
            self.leaders[former as usize] = leader;
        }
        self.vertices += 1;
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
