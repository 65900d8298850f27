//! A format once it is parsed.
//!
//! Much of the language is shorthand. A permutation is an array of distinct numbers, a choice of
//! words is a number with labels, and `total` is a `require`. A graph is a `repeat` whose lines
//! start with two vertices, and so are a polygon and a matrix with their points and rows.

mod items;
mod repeats;

pub(crate) use items::*;
pub(crate) use repeats::*;

use judge_text::{escape, shorten};

use super::class::{Alphabet, Class};
use super::expression::Expression;
use super::interval::{Interval, Knowledge};

#[derive(Clone, Debug)]
pub(crate) struct Syntax {
    pub body: Vec<Part>,
    pub names: Vec<Name>,
    pub sums: Vec<Sum>,
    /// The names of the multisets.
    pub sets: Vec<String>,
    pub alphabet: Alphabet,
    pub lines: Vec<String>,
    pub guesses: Vec<String>,
}

impl Knowledge for Syntax {
    fn names(&self) -> &[Name] {
        &self.names
    }
}

impl Syntax {
    /// The slots below this belong to the sums.
    pub fn sum_slots(&self) -> usize {
        2 * self.sums.len()
    }

    /// The text from `place` to the end of its line, for a message.
    pub fn quote(&self, place: Place) -> String {
        let line = self.lines.get(place.line - 1).map_or("", String::as_str);
        let mut is_quoted = false;
        let code = line.chars().skip(place.column - 1).take_while(|&character| {
            is_quoted ^= character == '"';
            is_quoted || !"#;{}".contains(character)
        });
        shorten(&escape(code.collect::<String>().trim()), 60)
    }
}

/// Numbers every part of a format, in the order of the text. A part's value is kept under it.
pub(crate) type Slot = usize;

/// Where something stands in a format, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub slot: Slot,
    pub place: Place,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Numbers(LineItem<Number>),
    Words(LineItem<Word>),
    Grid(Grid),
    Repeat(Repeat),
    Choose(Vec<Vec<Part>>),
    Require(Expression),
    /// Adds to the [`Sum`] with this index.
    Tally(usize, Expression),
    /// Holds the [`Sum`] with this index against its limit, and starts it afresh.
    Total(usize),
}

/// A `sum` line.
#[derive(Clone, Debug)]
pub(crate) struct Sum {
    pub place: Place,
    pub limit: Expression,
    /// The total and the limit are kept times ten to this power.
    pub decimals: u32,
    /// Holds the total so far.
    pub total: Slot,
    /// Holds what a generator keeps back for the blocks to come.
    pub reserved: Slot,
}

/// What is known of a [`Slot`] from the text alone.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    /// Empty where the name was left out.
    pub text: String,
    pub decimals: u32,
    /// Holds whatever the name can stand for. An array stands for its sum.
    pub bounds: Interval,
    /// Holds the elements of an array.
    pub element_bounds: Option<Interval>,
    pub content: Content,
    /// How many indices lead to one value or letter: 0 for `n`, 1 for `a` or a word, 2 for a grid.
    pub depth: usize,
    /// It has no more values or letters than this.
    pub size: Expression,
    /// No more of them than this can differ.
    pub variety: Expression,
    /// Whether some expression looks inside it, so that it needs a [table](crate::scope::Table).
    pub has_table: bool,
    /// Whether it stands for the values of a name in all the blocks of a `repeat`.
    pub is_gathered: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Numbers,
    Labels,
    Words,
    Grid,
}

impl Content {
    pub fn is_letters(self) -> bool {
        matches!(self, Self::Words | Self::Grid)
    }
}

impl Part {
    /// The blocks directly inside.
    pub fn blocks(&self) -> &[Vec<Part>] {
        match &self.kind {
            Kind::Repeat(repeat) => std::slice::from_ref(&repeat.body),
            Kind::Choose(blocks) => blocks,
            _ => &[],
        }
    }

    /// The expressions that say how large this part is.
    pub fn counts(&self) -> Vec<&Expression> {
        match &self.kind {
            Kind::Numbers(item) => item.count.iter().collect(),
            Kind::Words(item) => item.count.iter().chain(item.element.length.exact()).collect(),
            Kind::Grid(grid) => vec![&grid.rows, &grid.columns],
            Kind::Repeat(repeat) => {
                let vertices = repeat.graph().map(|graph| &graph.vertices);
                repeat.count.exact().into_iter().chain(vertices).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The characters of a word or a grid.
    pub fn class(&self) -> Option<&Class> {
        match &self.kind {
            Kind::Words(item) => Some(&item.element.class),
            Kind::Grid(grid) => Some(&grid.class),
            _ => None,
        }
    }

    /// The word or the integer that it always is.
    pub fn literal(&self) -> Option<String> {
        let Kind::Numbers(LineItem { element, count: None, .. }) = &self.kind else { return None };
        let ([range], Spelling::Decimals(0) | Spelling::Labels(_)) =
            (&element.ranges[..], &element.spelling)
        else {
            return None;
        };
        Some(element.spelling.show(range.exact()?.constant()?))
    }

    /// Whether its length is free, and stated nowhere in the input.
    pub fn counts_itself(&self) -> bool {
        match &self.kind {
            Kind::Words(item) => item.element.length.exact().is_none(),
            Kind::Repeat(repeat) => repeat.is_open,
            _ => false,
        }
    }
}

/// The parts of a block and of all blocks inside it, in the order of the text.
pub(crate) fn all_parts(block: &[Part]) -> Vec<&Part> {
    let mut parts = Vec::new();
    for part in block {
        parts.push(part);
        parts.extend(part.blocks().iter().flat_map(|inner| all_parts(inner)));
    }
    parts
}
