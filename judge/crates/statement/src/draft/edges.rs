//! Recognises rows that are the edges of a graph, and gathers what is promised of it.

use itertools::Itertools;

use super::bounds::{End, Link};
use super::graphs::Graph;
use super::plan::Plan;
use crate::facts::{BlockId, Claim, Hint, Nest, Quality, Shape, Sort, Trait};
use crate::grammar::{Condition, FieldId, Sign, Term};

impl Plan<'_> {
    /// Every list of n − 1 edges that may be a tree, or else the first list of edges.
    pub fn find_graphs(&mut self) -> Vec<Graph> {
        let blocks = (0..self.layout.blocks.len()).filter(|_| !self.has_parents(Shape::Tree));
        let candidates = blocks.filter_map(|block| self.edges(block));
        let (trees, others): (Vec<_>, Vec<_>) =
            candidates.partition(|it| it.edges.plus(1) == it.vertices);
        let likeliest = others.into_iter().min_by_key(|it| it.vertices.constant().is_some());
        let mut graphs = if trees.is_empty() { Vec::from_iter(likeliest) } else { trees };
        for graph in &mut graphs {
            self.take_hints(graph);
            self.take_claims(graph);
        }
        let is_named =
            |(hint, _): &(Hint, _)| matches!(hint, Hint::Is(Shape::Directed | Shape::Undirected));
        let is_worth_it = |graph: &Graph| {
            let on_ends = self.claims().filter(|(_, it)| {
                it.terms().iter().flat_map(|it| it.fields()).any(|it| graph.ends.contains(&it))
            });
            let left_out = on_ends.filter(|(id, _)| !graph.claims.contains(id)).collect_vec();
            let is_condition = |(id, claim): &(_, &Claim)| {
                matches!(claim, Claim::Holds(_)) && !graph.approximated.contains(id)
            };
            // Distinct rows can take any further condition, and a graph none.
            let are_rows_better =
                graph.has_distinct_pairs && graph.is_local() && left_out.iter().any(is_condition);
            graph.is_shaped() && !are_rows_better
                || left_out.is_empty()
                    && self.facts.hints.iter().any(is_named)
                    && !graph.shapes.contains(&Shape::NoLoops)
                    && !graph.has_distinct_pairs
        };
        let (kept, plain): (Vec<_>, Vec<_>) = graphs.into_iter().partition(is_worth_it);
        plain.iter().for_each(|graph| self.doubt(graph, false));
        kept
    }

    fn edges(&self, block: BlockId) -> Option<Graph> {
        let Nest::Rows { count, .. } = &self.layout.blocks[block] else { return None };
        let [line] = self.layout.lines_in(block)[..] else { return None };
        let are_queries =
            count.fields().iter().any(|&it| self.layout.fields[it].name.eq_ignore_ascii_case("q"));
        (!are_queries).then_some(())?;
        let ends = *self.layout.lines[line].fields.first_chunk::<2>()?;
        let is_number = |&it: &FieldId| {
            self.domains[it].sort == Sort::Integer && self.layout.fields[it].count.is_none()
        };
        ends.iter().all(is_number).then_some(())?;
        let bounds = |field, end| self.linked(field, end).into_iter().map(|(bound, _)| bound);
        let first = bounds(ends[0], End::Low).find_map(|bound| bound.constant());
        let last = bounds(ends[1], End::High)
            .find(|bound| !bound.fields().is_empty() && !bound.fields().contains(&ends[0]));
        let is_graph = self.claims().any(|(_, it)| matches!(it, Claim::Graph(Shape::Simple)));
        let last = last
            .or_else(|| bounds(ends[1], End::High).find(|it| is_graph && it.constant().is_some()));
        let is_unbounded = ends.iter().all(|&it| bounds(it, End::High).next().is_none());
        let (first, vertices) = match (first, last) {
            (Some(first @ (0 | 1)), Some(last)) => (first, last.plus(1 - first)),
            _ if is_unbounded && count.split_offset().1 == -1 => (1, count.plus(1)),
            // "There is an edge between a and b", with no bounds: the first value counts the vertices.
            _ if is_unbounded
                && self.facts.hints.iter().any(|(it, _)| matches!(it, Hint::Is(_)))
                && count.fields() == [1] =>
            {
                (1, Term::field(0))
            }
            _ => return None,
        };
        Some(Graph {
            block,
            ends,
            vertices,
            edges: count.clone(),
            first,
            shapes: Vec::new(),
            is_ordered: false,
            has_distinct_pairs: false,
            is_guessed: false,
            claims: Vec::new(),
            approximated: Vec::new(),
        })
    }

    fn take_hints(&self, graph: &mut Graph) {
        let is_tree_sized = graph.edges.plus(1) == graph.vertices;
        let tree = self.facts.claims.len() + self.facts.hints.len();
        if is_tree_sized && !self.dropped.contains(&tree) {
            let is_tree = |shape: &Shape| matches!(shape, Shape::Tree | Shape::Connected);
            let is_hinted = self
                .facts
                .hints
                .iter()
                .any(|(it, _)| matches!(it, Hint::Is(it) | Hint::Mentions(it) if is_tree(it)));
            graph.is_guessed = !is_hinted
                && !self.claims().any(|(_, it)| matches!(it, Claim::Graph(it) if is_tree(it)));
            graph.shapes.push(Shape::Tree);
            graph.claims.push(tree);
        }
        for (id, (hint, _)) in (self.facts.claims.len()..).zip(&self.facts.hints) {
            if let Hint::Is(shape) = hint
                && *shape != Shape::Tree
                && (*shape != Shape::Rooted || graph.shapes.contains(&Shape::Tree))
                && !self.dropped.contains(&id)
            {
                graph.is_guessed |= *shape == Shape::Rooted;
                graph.shapes.push(*shape);
                graph.claims.push(id);
            }
        }
    }

    fn take_claims(&self, graph: &mut Graph) {
        let [from, to] = graph.ends;
        let range = [Term::Integer(graph.first), graph.vertices.plus(graph.first - 1)];
        let mut promised = Vec::new();
        for (id, claim) in self.claims() {
            let is_end =
                |term: &Term| self.measured(term).is_some_and(|it| graph.ends.contains(&it));
            let is_pair = |left: &Term, right: &Term| {
                [self.measured(left), self.measured(right)] == [Some(from), Some(to)]
            };
            let shape = match claim {
                Claim::Graph(Shape::Tree) if !graph.shapes.contains(&Shape::Tree) => continue,
                Claim::Graph(shape) => Some(*shape),
                Claim::Holds(Condition::Compare(left, Sign::Unequal, right))
                    if is_pair(left, right) || is_pair(right, left) =>
                {
                    Some(Shape::NoLoops)
                }
                Claim::Has(pair, Trait::Plain(Quality::Distinct)) if matches!(&pair[..], [left, right] if is_pair(left, right)) => {
                    Some(Shape::NoLoops)
                }
                Claim::Holds(Condition::Compare(left, Sign::Less, right))
                    if is_pair(left, right) =>
                {
                    graph.is_ordered = true;
                    None
                }
                Claim::Has(pair, Trait::Plain(Quality::Distinct)) if matches!(&pair[..], [Term::Tuple(it)] if it.len() == 2 && it.iter().all(is_end)) =>
                {
                    graph.has_distinct_pairs = true;
                    Some(Shape::NoRepeats)
                }
                // `(u_i, v_i) != (v_j, u_j)`.
                Claim::Holds(Condition::Compare(
                    Term::Tuple(left),
                    Sign::Unequal,
                    Term::Tuple(right),
                )) if matches!((&left[..], &right[..]), ([u, v], [w, x]) if is_pair(u, v) && is_pair(x, w)) =>
                {
                    graph.shapes.push(Shape::Undirected);
                    Some(Shape::NoRepeats)
                }
                Claim::Has(subject, Trait::Sort(Sort::Integer)) if subject.iter().all(is_end) => {
                    None
                }
                Claim::Holds(_) => {
                    let within = |link: &Link| {
                        let is_below = |low: Term, high: &Term| {
                            high.minus(&low).constant().is_some_and(|room| room >= 0)
                        };
                        is_end(&link.high) && is_below(link.low.plus(link.gap), &range[0])
                            || is_end(&link.low) && is_below(range[1].plus(link.gap), &link.high)
                    };
                    let links = self.links.iter().filter(|link| link.claim == id).collect_vec();
                    if links.is_empty() || !links.into_iter().all(within) {
                        continue;
                    }
                    None
                }
                Claim::Has(..) | Claim::Sometimes(_) => continue,
            };
            let is_of_pairs = matches!(claim, Claim::Has(..)) && shape == Some(Shape::NoRepeats);
            graph.shapes.extend(shape.filter(|_| !is_of_pairs));
            promised.push((id, shape));
        }
        let said = promised
            .into_iter()
            .map(|(id, shape)| (id, shape.is_none_or(|it| it == Shape::Directed || graph.is(it))));
        let (said, approximated): (Vec<_>, Vec<_>) = said.partition(|(_, is_said)| *is_said);
        graph.claims.extend(said.into_iter().map(|(id, _)| id));
        graph.approximated = approximated.into_iter().map(|(id, _)| id).collect();
    }

    /// Notes what the story says of a graph, and the format does not.
    fn doubt(&mut self, graph: &Graph, is_written: bool) {
        for (hint, source) in &self.facts.hints {
            let (Hint::Is(shape) | Hint::Mentions(shape)) = *hint else { continue };
            let is_said = match shape {
                Shape::Directed | Shape::Undirected | Shape::Rooted => true,
                Shape::Tree => {
                    graph.is(shape)
                        || matches!(hint, Hint::Mentions(_))
                            && graph.edges.plus(1) != graph.vertices
                }
                Shape::NoLoops if !is_written => graph.lacks_loops(),
                Shape::NoRepeats if !is_written => graph.has_distinct_pairs,
                _ => graph.is(shape),
            };
            self.doubts.extend((!is_said).then_some((*source, graph.ends[0])));
        }
    }

    pub fn doubt_graphs(&mut self) {
        let graphs = std::mem::take(&mut self.graphs);
        graphs.iter().for_each(|graph| self.doubt(graph, true));
        self.graphs = graphs;
        // The story's tree may be given in some other way, as by the parent of each vertex.
        let is_vertex = |&it: &FieldId| {
            self.layout.is_plural(it)
                && self.domains[it].qualities.is_empty()
                && self.domains[it].highs.iter().any(|it| !it.fields().is_empty())
        };
        let vertex = (0..self.domains.len())
            .find(is_vertex)
            .filter(|_| self.graphs.is_empty() && !self.has_parents(Shape::Tree));
        let trees = self.facts.hints.iter().filter(|(hint, _)| *hint == Hint::Is(Shape::Tree));
        self.doubts.extend(trees.take(1).filter_map(|(_, source)| Some((*source, vertex?))));
    }

    /// For edges that are written as plain rows.
    pub fn without_loops(&self) -> Option<Condition> {
        let [from, to] = (0..self.layout.blocks.len()).find_map(|block| self.edges(block))?.ends;
        Some(Condition::Compare(Term::field(from), Sign::Unequal, Term::field(to)))
    }
}
