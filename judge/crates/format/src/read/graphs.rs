//! Checking that edges form the graph that a format asks for.

use std::collections::HashSet;

use itertools::Itertools;

use crate::components::Components;
use crate::error::Flaw;
use crate::hash::{Quick, first_repeat};
use crate::syntax::Graph;

/// `goal` is the vertex that the first must reach.
pub(crate) fn check(
    graph: &Graph,
    vertices: i128,
    goal: Option<i128>,
    written: &[[i128; 2]],
) -> Result<(), Flaw> {
    let rules = graph.rules;
    let blame = |edge: usize, flaw: &str| {
        let [from, to] = written[edge];
        Err((Some(edge), format!("the edge {from} {to} {flaw}")))
    };
    if rules.connected && vertices - 1 > written.len() as i128 {
        let edges = written.len();
        return Err((None, format!("{vertices} vertices are not connected by {edges} edges")));
    }
    let (count, edges) = numbered(graph, vertices, written);
    for (edge, &[from, to]) in edges.iter().enumerate() {
        if from == to && !rules.allows_loops() {
            return blame(edge, "is a loop");
        } else if from > to && rules.ordered {
            return blame(edge, "is not ordered: expected u < v");
        }
    }
    if rules.simple {
        let key = |&[from, to]: &[usize; 2]| match rules.directed {
            true => (from, to),
            false => (from.min(to), from.max(to)),
        };
        if let Some([_, edge]) = first_repeat(edges.iter().map(key)) {
            return blame(edge, "occurs twice, but the graph must be simple");
        }
    }
    let name = |vertex: usize| vertex as i128 + graph.first;
    if rules.connected || rules.is_forest() {
        let mut components = Components::new(count);
        for (edge, &[from, to]) in edges.iter().enumerate() {
            if !components.join(from, to) && rules.is_forest() {
                return blame(edge, "closes a cycle");
            }
        }
        let is_apart = |&vertex: &usize| components.find(vertex) != components.find(0);
        if rules.connected
            && let Some(vertex) = (0..count).find(is_apart)
        {
            return Err((None, format!("vertex {} is not connected to {}", name(vertex), name(0))));
        }
    }
    if rules.reachable && count > 0 {
        let reached = spread(count, &edges, vec![0], |_| true);
        if let Some(vertex) = reached.iter().position(|is_reached| !is_reached) {
            return Err((
                None,
                format!("vertex {} is not reachable from {}", name(vertex), name(0)),
            ));
        }
    }
    if rules.bipartite {
        // Each vertex is there once for each side.
        let mut sides = Components::new(2 * count);
        for (edge, &[from, to]) in edges.iter().enumerate() {
            if sides.find(2 * from) == sides.find(2 * to) {
                return blame(edge, "closes an odd cycle, but the graph must be bipartite");
            }
            sides.join(2 * from, 2 * to + 1);
            sides.join(2 * from + 1, 2 * to);
        }
    }
    if let Some(goal) = goal
        && (vertices < 1 || !reached_from(graph.first, written, rules.directed).contains(&goal))
    {
        return Err((None, format!("vertex {goal} is not reachable from {}", graph.first)));
    }
    if rules.directed && rules.acyclic && has_cycle(count, &edges) {
        return Err((None, "the graph has a cycle, but must be acyclic".to_owned()));
    }
    Ok(())
}

/// The vertices that `start` reaches, nearest first.
pub(crate) fn reached_from(start: i128, edges: &[[i128; 2]], is_directed: bool) -> Vec<i128> {
    let backwards = edges.iter().filter(|_| !is_directed).map(|&[from, to]| [to, from]);
    let edges = edges.iter().copied().chain(backwards).sorted_unstable().collect_vec();
    let mut seen: HashSet<_, Quick> = [start].into_iter().collect();
    let mut reached = vec![start];
    let mut next = 0;
    while let Some(&vertex) = reached.get(next) {
        let own = edges[edges.partition_point(|edge| edge[0] < vertex)..].iter();
        let heads = own.take_while(|edge| edge[0] == vertex).map(|edge| edge[1]);
        reached.extend(heads.filter(|&head| seen.insert(head)));
        next += 1;
    }
    reached
}

/// Numbers the vertices from 0 in their order. Where they are many, only those with an edge count.
fn numbered(graph: &Graph, vertices: i128, written: &[[i128; 2]]) -> (usize, Vec<[usize; 2]>) {
    let edges = written.iter().copied();
    if vertices <= 8 * written.len() as i128 + 8 {
        let number =
            |[from, to]: [i128; 2]| [(from - graph.first) as usize, (to - graph.first) as usize];
        return (vertices as usize, edges.map(number).collect());
    }
    let used = edges.clone().flatten().sorted_unstable().dedup().collect_vec();
    let number = |end| used.partition_point(|&other| other < end);
    (used.len(), edges.map(|ends| ends.map(number)).collect())
}

/// Kahn's algorithm: without a cycle, every vertex loses all its incoming edges.
fn has_cycle(count: usize, edges: &[[usize; 2]]) -> bool {
    let mut incoming = vec![0usize; count];
    for &[_, to] in edges {
        incoming[to] += 1;
    }
    let sources = incoming.iter().positions(|&edges| edges == 0).collect();
    let freed = spread(count, edges, sources, |vertex| {
        incoming[vertex] -= 1;
        incoming[vertex] == 0
    });
    freed.contains(&false)
}

/// The vertices reached from `pending` along edges whose head `admits`.
fn spread(
    count: usize,
    edges: &[[usize; 2]],
    mut pending: Vec<usize>,
    mut admits: impl FnMut(usize) -> bool,
) -> Vec<bool> {
    // Each vertex has a linked list of its edges.
    let mut first = vec![None; count];
    let mut next = vec![None; edges.len()];
    for (edge, &[from, _]) in edges.iter().enumerate() {
        next[edge] = first[from].replace(edge);
    }
    let mut reached = vec![false; count];
    for &vertex in &pending {
        reached[vertex] = true;
    }
    while let Some(vertex) = pending.pop() {
        for edge in std::iter::successors(first[vertex], |&edge| next[edge]) {
            let to = edges[edge][1];
            if !reached[to] && admits(to) {
                reached[to] = true;
                pending.push(to);
            }
        }
    }
    reached
}
