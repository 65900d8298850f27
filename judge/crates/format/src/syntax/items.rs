//! What a line of an input holds.

use std::sync::Arc;

use super::Slot;
use crate::automaton::Automaton;
use crate::class::Class;
use crate::expression::Expression;

/// One value of a line, or an array of them.
#[derive(Clone, Debug)]
pub(crate) struct LineItem<Element> {
    pub element: Element,
    pub count: Option<Expression>,
    pub is_distinct: bool,
    pub is_sorted: bool,
    pub ends_line: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Number {
    pub ranges: Vec<Range>,
    pub spelling: Spelling,
    pub meaning: Meaning,
    pub sieve: Sieve,
    pub membership: Option<Membership>,
    /// For a row of a matrix: the slot that counts the rows, and what stands on the diagonal.
    pub diagonal: Option<(Slot, Expression)>,
}

impl Number {
    /// The set that it is taken from, for `in` and `out of`.
    pub fn source_set(&self) -> Option<usize> {
        self.membership.filter(|it| !it.access.adds()).map(|it| it.set)
    }
}

/// Which values of a range are allowed. A step is an expression until it is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sieve<Step = Expression> {
    #[default]
    All,
    /// Counted from the low end.
    Step(Step),
    Prime,
}

/// What a value has to do with a multiset.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Membership {
    pub set: usize,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Into,
    NewInto,
    In,
    OutOf,
}

impl Access {
    pub fn adds(self) -> bool {
        matches!(self, Self::Into | Self::NewInto)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Spelling {
    /// The number is kept times ten to this power, which is 0 for an integer.
    Decimals(u32),
    /// The number is an index into these.
    Labels(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Plain,
    Permutation,
    /// The parents of a tree's vertices, from the second on.
    Parents,
    /// An end of an edge.
    Vertex,
    /// Of a point in a [figure](super::Figure).
    Coordinate,
}

/// Both ends are included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub low: Expression,
    pub high: Expression,
}

impl Range {
    pub fn only(value: Expression) -> Self {
        Self { low: value.clone(), high: value }
    }

    /// The expression, where it was written in place of `LO..HI`.
    pub fn exact(&self) -> Option<&Expression> {
        (self.low == self.high).then_some(&self.low)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub length: Range,
    pub class: Class,
    pub first: Option<Class>,
    pub form: Form,
    /// Whether it runs to the end of the line, spaces and all.
    pub is_text: bool,
}

impl Word {
    pub fn is_balanced(&self) -> bool {
        matches!(self.form, Form::Balanced)
    }
}

/// What holds for a word as a whole.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Free,
    Balanced,
    Palindrome,
    Pattern(Arc<Automaton>),
}

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub rows: Expression,
    pub columns: Expression,
    pub class: Class,
    /// Each of these is in exactly one cell.
    pub singles: Vec<u8>,
    pub is_symmetric: bool,
    pub diagonal: Option<u8>,
}
