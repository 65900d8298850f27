//! Graphs and trees, as the format writes them.

use itertools::Itertools;

use super::bounds::Link;
use super::plan::{ClaimId, Plan};
use crate::facts::{BlockId, Claim, Shape, Trait};
use crate::grammar::{FieldId, Term};

pub struct Graph {
    pub block: BlockId,
    pub ends: [FieldId; 2],
    pub vertices: Term,
    pub edges: Term,
    pub first: i128,
    pub shapes: Vec<Shape>,
    pub is_ordered: bool,
    /// No two rows have the same ends in the same order.
    pub has_distinct_pairs: bool,
    pub is_guessed: bool,
    /// Those that it says. The story's hints are numbered after the claims.
    pub claims: Vec<ClaimId>,
    /// Those for which it says something narrower or wider.
    pub approximated: Vec<ClaimId>,
}

impl Graph {
    /// Whether the format's line ensures it.
    pub fn is(&self, shape: Shape) -> bool {
        let has = |shape| self.shapes.contains(&shape);
        match shape {
            Shape::Directed => has(Shape::Directed) && !has(Shape::Undirected) && !has(Shape::Tree),
            Shape::Undirected => true,
            _ if has(Shape::Tree) => true,
            Shape::Connected if self.is(Shape::Directed) => false,
            Shape::Simple => has(Shape::Simple) || self.lacks_loops() && self.lacks_repeats(),
            Shape::NoLoops => self.is(Shape::Simple) || self.lacks_loops(),
            Shape::NoRepeats => self.is(Shape::Simple),
            Shape::Reachable | Shape::ReachesLast => {
                has(shape) || has(Shape::Reachable) || self.is(Shape::Connected)
            }
            _ => has(shape),
        }
    }

    pub fn lacks_loops(&self) -> bool {
        self.is_ordered
            || self.shapes.iter().any(|it| matches!(it, Shape::NoLoops | Shape::Acyclic))
    }

    fn lacks_repeats(&self) -> bool {
        self.has_distinct_pairs || self.shapes.contains(&Shape::NoRepeats)
    }

    /// Whether it promises something that plain rows cannot say.
    pub fn is_shaped(&self) -> bool {
        let is_global =
            |shape: &Shape| !matches!(shape, Shape::Directed | Shape::Undirected | Shape::NoLoops);
        self.shapes.iter().any(is_global) || self.is(Shape::Simple)
    }

    /// Whether it promises nothing about more than two edges at a time.
    pub fn is_local(&self) -> bool {
        use Shape::{Directed, NoLoops, NoRepeats, Simple, Undirected};
        self.shapes
            .iter()
            .all(|it| matches!(it, Directed | Undirected | Simple | NoLoops | NoRepeats))
    }

    /// Such as `graph n m simple`.
    pub fn text(&self, plan: &Plan) -> Option<String> {
        let place = plan.at_field(self.ends[0]);
        let vertices = place.term(&self.vertices)?;
        let has = |shape| self.shapes.contains(&shape);
        let mut words = vec![format!("tree {vertices}")];
        if !has(Shape::Tree) {
            let may_reverse = self.has_distinct_pairs
                && !self.is_ordered
                && !has(Shape::Simple)
                && !has(Shape::NoRepeats);
            let needs_no_loops = has(Shape::NoLoops) && !self.is_ordered && !has(Shape::Acyclic);
            let is_in_doubt =
                !plan.doubts.is_empty() || plan.facts.sources.iter().any(|it| !it.is_understood);
            // Where repeats or loops are in doubt, too few inputs are better than too many.
            let is_simple =
                self.is(Shape::Simple) || self.lacks_repeats() || needs_no_loops && is_in_doubt;
            let options = [
                (
                    "directed",
                    self.is(Shape::Directed)
                        || may_reverse
                            && self.shapes.iter().all(|it| {
                                !matches!(
                                    it,
                                    Shape::Acyclic | Shape::Reachable | Shape::ReachesLast
                                )
                            }),
                ),
                ("simple", is_simple),
                ("loopless", needs_no_loops && !is_simple),
                ("connected", has(Shape::Connected)),
                ("acyclic", has(Shape::Acyclic)),
                ("reachable", has(Shape::Reachable)),
                ("bipartite", has(Shape::Bipartite)),
            ];
            words = vec![format!("graph {vertices} {}", place.term(&self.edges)?)];
            words.extend(
                options.iter().filter(|(_, holds)| *holds).map(|(word, _)| (*word).to_owned()),
            );
            if has(Shape::ReachesLast) {
                words.push(format!("reaches {}", place.term(&self.vertices.plus(self.first - 1))?));
            }
        }
        words.extend((has(Shape::Tree) && has(Shape::Rooted)).then(|| "rooted".to_owned()));
        words.extend(self.is_ordered.then(|| "ordered".to_owned()));
        words.extend((self.first == 0).then(|| "from 0".to_owned()));
        Some(words.join(" "))
    }
}

impl Plan<'_> {
    /// Whether the shape follows from each vertex having a parent that is smaller.
    pub fn has_parents(&self, shape: Shape) -> bool {
        let is_below_index = |link: &Link| link.high.split_offset().0.is_some_and(Term::is_index);
        matches!(shape, Shape::Tree | Shape::Connected) && self.links.iter().any(is_below_index)
    }

    /// The number of vertices, if the array lists the parents of 2 to n, each below its child.
    pub fn parents(&self, field: FieldId) -> Option<(Term, Vec<ClaimId>)> {
        let own = &self.layout.fields[field];
        let count = own.count.as_ref().filter(|_| self.layout.lines[own.line].fields == [field])?;
        let claims = self.claims().filter(|(_, it)| {
            !matches!(it, Claim::Has(_, Trait::Sort(_)))
                && it.terms().iter().any(|it| it.fields().contains(&field))
        });
        let claims = claims.map(|(id, _)| id).collect_vec();
        let links = self.links.iter().filter(|link| claims.contains(&link.claim)).collect_vec();
        let is_low = |link: &&Link| link.low.plus(link.gap) == Term::Integer(1);
        // Without a first subscript of 2, the statement's `p_i < i` can only mean the same.
        let is_high = |link: &&Link| {
            let (base, offset) = link.high.split_offset();
            base.is_some_and(Term::is_index)
                && [-1, -own.shift].contains(&offset.saturating_sub(link.gap))
        };
        (claims.len() == 2 && links.iter().any(is_low) && links.iter().any(is_high))
            .then(|| (count.plus(1), claims))
    }
}
