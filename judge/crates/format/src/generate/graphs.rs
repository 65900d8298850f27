//! Drawing graphs: a tree as the skeleton, further edges, and then the numbers of the vertices.
//!
//! Until they are numbered, every edge of the skeleton leads from a lower vertex to a higher one.
//! Further edges that do the same keep a directed graph acyclic.

use itertools::Itertools;

use super::edges::{Further, add_edges, connect, most_edges, sides};
use super::trees::TreeShape;
use super::{Generated, Generator};
use crate::arrays::make_distinct;
use crate::domain::Domain;
use crate::interval::Interval;
use crate::random::Random;
use crate::read::graphs::check;
use crate::syntax::{Graph, GraphRules, Part, Sieve};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbering {
    /// As it was built.
    Natural,
    /// The same, with each edge written from its higher end.
    Flipped,
    /// The last vertex is the root.
    Reversed,
    Shuffled,
}

type GraphShape = (TreeShape, Further, Numbering);

/// The first is the plain one. The others go with the extreme plans in turn.
const SHAPES: [GraphShape; 18] = {
    use Numbering::*;
    [
        (TreeShape::Random, Further::Scattered, Shuffled),
        (TreeShape::Path, Further::Chain, Natural),
        (TreeShape::Random, Further::Random, Shuffled),
        (TreeShape::Star, Further::Hub, Natural),
        (TreeShape::Deep, Further::Chain, Shuffled),
        (TreeShape::Path, Further::Parallel, Natural),
        (TreeShape::Fork, Further::Chain, Natural),
        (TreeShape::Broom, Further::Clique, Natural),
        (TreeShape::Path, Further::Chain, Flipped),
        (TreeShape::Caterpillar, Further::Chain, Natural),
        (TreeShape::Star, Further::Parallel, Flipped),
        (TreeShape::Binary, Further::Scattered, Natural),
        (TreeShape::Broom, Further::Funnel, Natural),
        (TreeShape::Path, Further::Chain, Reversed),
        (TreeShape::Path, Further::Islands, Natural),
        (TreeShape::Path, Further::Hub, Shuffled),
        (TreeShape::Star, Further::Clique, Reversed),
        (TreeShape::Spider, Further::Chain, Natural),
    ]
};

impl Generator<'_> {
    fn graph_shape(&mut self) -> GraphShape {
        use {Further::*, Numbering::*};
        if let Some(index) = self.plan.structure.filter(|_| self.failed == 0) {
            return SHAPES[index % SHAPES.len()];
        }
        let further = [
            Scattered, Scattered, Scattered, Scattered, Random, Random, Random, Chain, Clique, Hub,
            Parallel, Islands,
        ];
        let numbering = [Natural, Flipped, Reversed, Shuffled, Shuffled, Shuffled];
        (
            self.random.pick(&TreeShape::FOR_ANY_SIZE),
            self.random.pick(&further),
            self.random.pick(&numbering),
        )
    }

    /// For `tree N parents`, counted from 0.
    pub(super) fn parents(&mut self, part: &Part, vertices: usize) -> Vec<usize> {
        let (tree, ..) = self.graph_shape();
        self.notes[part.slot].1 = Some(tree.description());
        tree.parents(vertices, &mut self.random)
    }

    pub(super) fn edges(
        &mut self,
        part: &Part,
        graph: &Graph,
        count: usize,
    ) -> Generated<Vec<[i128; 2]>> {
        let (mut edges, root) = self.rooted_edges(part, graph, count)?;
        let Some(goal) = &graph.goal else { return Ok(edges) };
        let goal = self.evaluate(part, goal)?;
        let vertices = self.evaluate(part, &graph.vertices)?;
        if !(0..vertices).contains(&goal.saturating_sub(graph.first)) {
            return Err(self.unmet(part.place, "it has no such vertex to reach"));
        } else if count > 0 {
            connect(&mut edges, graph.rules, [graph.first, goal, root], &mut self.random);
        }
        match check(graph, vertices, Some(goal), &edges) {
            Ok(()) => Ok(edges),
            Err(_) => Err(self.unmet(part.place, "the first vertex does not reach it")),
        }
    }

    /// With them comes the vertex from which the skeleton grew.
    fn rooted_edges(
        &mut self,
        part: &Part,
        graph: &Graph,
        count: usize,
    ) -> Generated<(Vec<[i128; 2]>, i128)> {
        let rules = graph.rules;
        let all = self.evaluate(part, &graph.vertices)?;
        if all < 0 || rules.connected && all - 1 > count as i128 {
            return Err(self.unmet(part.place, "there are too few edges to connect it"));
        }
        // However many vertices there are, no more than these can have an edge.
        let vertices = all.min(2 * count as i128 + 1) as usize;
        if count > most_edges(rules, vertices) {
            return Err(self.unmet(part.place, "there are too many edges for so few vertices"));
        } else if count == 0 {
            return Ok((Vec::new(), graph.first));
        }
        let (tree, further, numbering) = self.graph_shape();
        let random = &mut self.random;
        let further = if further == Further::Islands && rules.connected {
            Further::Parallel
        } else {
            further
        };
        let is_scattered =
            matches!(further, Further::Scattered | Further::Islands) && !rules.connected;
        let vertices = if is_scattered || vertices <= count { vertices } else { count + 1 };
        let mut parents = tree.parents(vertices, random);
        if rules.bipartite && rules.simple && (is_scattered || count >= vertices) {
            // Many edges need two sides of about the same size, as a path has.
            let one_side = sides(&parents).into_iter().filter(|&side| side).count();
            if 3 * count > one_side * (vertices - one_side) {
                parents = TreeShape::Path.parents(vertices, random);
            }
        }
        let sides = rules.bipartite.then(|| sides(&parents));
        let parents = parents.into_iter().zip(1..);
        let mut edges = parents.map(|(parent, child)| [parent, child]).collect_vec();
        if is_scattered {
            random.shuffle(&mut edges);
            edges.truncate(if rules.is_forest() { count } else { 0 });
        }
        if rules.is_two_way() && !rules.reachable && numbering == Numbering::Shuffled {
            edges.iter_mut().for_each(|edge| random.shuffle(edge));
        }
        let skeleton = edges.len();
        add_edges(&mut edges, count, vertices, rules, further, sides.as_deref(), random);
        self.notes[part.slot].1 = Some(match further {
            _ if skeleton == count => tree.description(),
            _ if count > 8 * vertices => "a dense graph",
            Further::Random | Further::Scattered => "a random graph",
            Further::Chain => "a chain-like graph",
            Further::Clique => "a graph with a dense core",
            Further::Hub => "a graph with a hub",
            Further::Funnel => "a graph with a bottleneck",
            Further::Islands => "many small components",
            Further::Parallel => "a graph with doubled edges",
        });

        let numbers = numbers(
            vertices,
            Interval::new(graph.first, all - 1 + graph.first),
            rules,
            numbering,
            random,
        );
        let is_one_way = rules.directed && rules.acyclic;
        // Any order of the vertices keeps a graph acyclic, and their numbers give a second one.
        let follows_numbers = is_one_way && numbering == Numbering::Shuffled && random.percent(30);
        let written = edges.into_iter().map(|edge| {
            let [from, to] = edge.map(|end| numbers[end]);
            let flips = match numbering {
                _ if rules.ordered => from > to,
                _ if rules.reachable => false,
                _ if follows_numbers => from > to,
                Numbering::Shuffled => !rules.directed && random.percent(50),
                _ => numbering == Numbering::Flipped,
            };
            if flips { [to, from] } else { [from, to] }
        });
        let mut written = written.collect_vec();
        if numbering == Numbering::Shuffled {
            random.shuffle(&mut written);
        }
        Ok((written, numbers[0]))
    }
}

/// What each vertex is called.
fn numbers(
    vertices: usize,
    range: Interval,
    rules: GraphRules,
    numbering: Numbering,
    random: &mut Random,
) -> Vec<i128> {
    let mut numbers = (range.low..).take(vertices).collect_vec();
    if range.span() >= vertices as i128 {
        if numbering == Numbering::Shuffled {
            numbers.fill_with(|| random.within(range));
            make_distinct(&mut numbers, &Domain::new([range], Sieve::All), None);
            numbers.sort_unstable();
        } else {
            numbers[vertices - 1] = range.high;
        }
    }
    // The root of a reachable graph stays first, and an ordered edge has no other way to lead on.
    let fixed =
        if rules.reachable && rules.ordered { vertices } else { usize::from(rules.reachable) };
    match numbering {
        Numbering::Reversed => numbers[fixed..].reverse(),
        Numbering::Shuffled => random.shuffle(&mut numbers[fixed..]),
        _ => {}
    }
    numbers
}
