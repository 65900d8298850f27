//! Blocks that repeat, and the structures that they form together.

use std::borrow::Cow;

use super::{Part, Range, Slot};
use crate::expression::Expression;

#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub count: Range,
    /// The input does not state the count.
    pub is_open: bool,
    /// Counts the blocks from 1.
    pub index: Slot,
    pub is_distinct: bool,
    /// The parts of the body that tell distinct blocks apart. Empty if all of them do.
    pub key: Vec<usize>,
    pub structure: Structure,
    pub body: Vec<Part>,
    pub carried: Vec<Carried>,
    pub gathered: Vec<Gathered>,
    /// The multisets that each block starts afresh.
    pub own_sets: Vec<usize>,
}

impl Repeat {
    pub fn new(count: Range, index: Slot, structure: Structure, body: Vec<Part>) -> Self {
        Self {
            count,
            is_open: false,
            index,
            is_distinct: false,
            key: Vec::new(),
            structure,
            body,
            carried: Vec::new(),
            gathered: Vec::new(),
            own_sets: Vec::new(),
        }
    }

    /// Those of a block's parts, or of its values, that tell it from the other blocks.
    pub fn key_of<'a, T>(&self, block: &'a [T]) -> Cow<'a, [T]>
    where
        T: Clone,
    {
        if self.key.is_empty() {
            block.into()
        } else {
            self.key.iter().map(|&it| block[it].clone()).collect()
        }
    }

    pub fn graph(&self) -> Option<&Graph> {
        if let Structure::Graph(graph) = &self.structure { Some(graph) } else { None }
    }
}

/// A value that a block gets from those before it.
#[derive(Clone, Debug)]
pub(crate) struct Carried {
    pub slot: Slot,
    /// What it is in the first block.
    pub first: Expression,
    pub carry: Carry,
}

/// Each has the items of one name: one, or one in each line of a `choose`.
#[derive(Clone, Debug)]
pub(crate) enum Carry {
    /// `previous(x, FIRST)`.
    Last(Vec<Slot>),
    /// `earlier(x, VALUE)`, with the number that stands for the value in each item.
    Count(Vec<(Slot, i128)>),
}

/// A name from inside a `repeat`, as the array that it is afterwards.
#[derive(Clone, Debug)]
pub(crate) struct Gathered {
    pub slot: Slot,
    pub sources: Vec<Slot>,
}

#[derive(Clone, Debug)]
pub(crate) enum Structure {
    Plain,
    Graph(Graph),
    Figure(Figure),
    Matrix { is_symmetric: bool },
}

/// Points that keep a promise. At the least, they differ.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Figure {
    /// No three are in a line.
    pub is_general: bool,
    pub is_polygon: bool,
    pub is_convex: bool,
    pub is_clockwise: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub vertices: Expression,
    /// The number of the first vertex.
    pub first: i128,
    pub rules: GraphRules,
    /// A vertex that the first one reaches.
    pub goal: Option<Expression>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GraphRules {
    pub directed: bool,
    pub simple: bool,
    pub loopless: bool,
    pub connected: bool,
    pub acyclic: bool,
    pub reachable: bool,
    pub ordered: bool,
    pub bipartite: bool,
}

impl GraphRules {
    pub fn is_forest(self) -> bool {
        self.acyclic && !self.directed
    }

    pub fn allows_loops(self) -> bool {
        !(self.simple || self.loopless || self.acyclic || self.ordered || self.bipartite)
    }

    /// Whether `u v` and `v u` can both occur, as different edges.
    pub fn is_two_way(self) -> bool {
        self.directed && !self.acyclic && !self.ordered
    }
}
