//! The edges of a graph beyond its skeleton.

use std::collections::HashSet;

use itertools::Itertools;

use crate::hash::Quick;
use crate::random::Random;
use crate::read::graphs::reached_from;
use crate::syntax::GraphRules;

type Edge = [usize; 2];

/// Where the edges beyond the skeleton go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Further {
    Random,
    /// At random, and with no skeleton unless the graph must be connected.
    Scattered,
    /// Between near neighbours, which keeps it long and makes its paths countless.
    Chain,
    /// Among as few vertices as can hold them.
    Clique,
    Hub,
    /// Into the middle vertex, from which a broom fans out: each arrival there costs much.
    Funnel,
    /// Beside edges that are there already.
    Parallel,
    /// In triangles, with no skeleton, for the most components that are no trees.
    Islands,
}

pub(super) fn most_edges(rules: GraphRules, vertices: usize) -> usize {
    let others = vertices.saturating_sub(1);
    match (rules.simple, rules.is_two_way()) {
        _ if rules.is_forest() => others,
        (true, is_two_way) if rules.bipartite => {
            vertices * vertices / 4 * (1 + usize::from(is_two_way))
        }
        (true, true) => vertices * others,
        (true, false) => vertices * others / 2,
        _ if vertices > usize::from(!rules.allows_loops()) => usize::MAX,
        _ => 0,
    }
}

/// `sides` has the side of each vertex, if the graph is bipartite.
pub(super) fn add_edges(
    edges: &mut Vec<Edge>,
    count: usize,
    vertices: usize,
    rules: GraphRules,
    further: Further,
    sides: Option<&[bool]>,
    random: &mut Random,
) {
    if edges.len() == count {
        return;
    }
    let directed =
        |[from, to]: Edge| if rules.is_two_way() || from < to { [from, to] } else { [to, from] };
    let mut taken = HashSet::with_hasher(Quick);
    if rules.simple {
        taken.extend(edges.iter().copied());
    }
    let mut admits = |edge: Edge| {
        (edge[0] != edge[1] || rules.allows_loops())
            && sides.is_none_or(|sides| sides[edge[0]] != sides[edge[1]])
            && (!rules.simple || taken.insert(edge))
    };
    if count > most_edges(rules, vertices) / 3 {
        // Drawing at random would mostly hit edges that are taken.
        let pairs = (0..vertices).cartesian_product(0..vertices).map(|(to, from)| [from, to]);
        let mut free = pairs.filter(|&edge| directed(edge) == edge && admits(edge)).collect_vec();
        if further != Further::Clique {
            random.shuffle(&mut free);
        }
        edges.extend(&free[..count - edges.len()]);
        return;
    }
    let core = vertices.min(2 * count.isqrt() + 2);
    let reach = 2 + 2 * count / vertices;
    let opposites = [true, false]
        .map(|side| sides.into_iter().flatten().positions(|&it| it == side).collect_vec());
    let mut misses = 0;
    while edges.len() < count {
        let any = random.below(vertices);
        let [from, mut to] = match further {
            _ if misses > 8 => [any, random.below(vertices)],
            Further::Chain => [any, (any + 1 + random.below(reach)).min(vertices - 1)],
            Further::Clique => [random.below(core), random.below(core)],
            Further::Hub => [random.below(vertices.min(reach)), any],
            Further::Funnel if rules.simple => [any / 2, vertices / 2],
            Further::Funnel => [0, vertices / 2],
            Further::Parallel if !edges.is_empty() => {
                let [from, to] = random.pick(edges);
                if rules.simple { [from, (to + 1) % vertices] } else { [from, to] }
            }
            Further::Islands => around_island(edges.len() % vertices, vertices),
            _ => [any, random.below(vertices)],
        };
        if let Some(sides) = sides.filter(|sides| sides[from] == sides[to]) {
            let is_next_across = sides.get(to + 1) == Some(&!sides[from]);
            to = if is_next_across {
                to + 1
            } else {
                random.pick(&opposites[usize::from(sides[from])])
            };
        }
        let edge = directed([from, to]);
        misses = if admits(edge) { 0 } else { misses + 1 };
        edges.extend((misses == 0).then_some(edge));
    }
}

/// The last island takes the vertices that are left over.
fn around_island(from: usize, vertices: usize) -> Edge {
    let start = 3 * (from / 3).min((vertices / 3).saturating_sub(1));
    let end = if start + 6 > vertices { vertices } else { start + 3 };
    [from, if from + 1 == end { start } else { from + 1 }]
}

/// Which side each vertex of a tree is on.
pub(super) fn sides(parents: &[usize]) -> Vec<bool> {
    let mut sides = vec![false];
    parents.iter().for_each(|&parent| sides.push(!sides[parent]));
    sides
}

/// Lets `first` reach `goal`. `root` is the vertex from which the skeleton grew.
pub(super) fn connect(
    edges: &mut [[i128; 2]],
    rules: GraphRules,
    [first, goal, root]: [i128; 3],
    random: &mut Random,
) {
    let reached = |start, edges: &[[i128; 2]]| reached_from(start, edges, rules.directed);
    let own = reached(first, edges);
    if own.contains(&goal) {
        return;
    }
    if rules.directed && rules.ordered {
        // Here the numbers of the vertices matter, so an edge must move.
        let last = edges.iter().position_max_by_key(|edge| edge[1]).unwrap_or(0);
        let tails = own.into_iter().filter(|&tail| tail < goal.min(edges[last][1])).collect_vec();
        edges[last] = [random.pick(&tails), goal];
        return;
    }
    // Otherwise the graph keeps its shape, and two of its vertices get these numbers.
    let tail = edges.iter().find(|edge| edge[0] != edge[1]).map_or(first, |edge| edge[0]);
    let routes = [own, reached(root, edges), reached(tail, edges)];
    let route = routes.into_iter().max_by_key(Vec::len).unwrap_or_default();
    let [start, .., farthest] = route[..] else {
        edges[0] = [first, goal];
        return;
    };
    let end = if random.percent(50) { farthest } else { random.pick(&route[1..]) };
    let swap = |vertex, one, other| {
        if vertex == one {
            other
        } else if vertex == other {
            one
        } else {
            vertex
        }
    };
    for edge in edges {
        *edge = edge.map(|vertex| swap(swap(vertex, start, first), swap(end, start, first), goal));
        if rules.ordered {
            edge.sort_unstable();
        }
    }
}
