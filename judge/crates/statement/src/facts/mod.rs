//! The second step: from sections to facts. Those are the layout of the lines, and what is
//! claimed of the values.

mod bind;
mod forms;
mod layout;
mod phrases;
mod prose;
mod simplify;
mod source;
mod story;
mod template;

pub use layout::{BlockId, Field, Layout, Nest, Sort};
pub use phrases::Gist;
pub use source::{Source, gists};

use crate::grammar::{Condition, FieldId, Sign, Term};
use crate::page::Sections;

#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub layout: Layout,
    pub claims: Vec<(Claim, SourceId)>,
    /// How many of the claims, at their end, no sentence makes.
    pub guesses: usize,
    pub sources: Vec<Source>,
    /// Single characters that the input or the constraints quote, as in the key to a map.
    pub legend: Vec<String>,
    /// Sentences of the story that may promise something, each with what it would be.
    pub hints: Vec<(Hint, SourceId)>,
}

pub type SourceId = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Holds(Condition),
    /// It holds for some element.
    Sometimes(Condition),
    /// Of these values together.
    Has(Vec<Term>, Trait),
    /// Of the rows that are edges.
    Graph(Shape),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Trait {
    Sort(Sort),
    /// The letters of a word, or the values of anything else.
    Among(Vec<String>),
    /// A word has none of these letters, and anything else is none of these.
    Without(Vec<String>),
    Decimals(i128),
    /// How often each value of its range occurs in an array.
    Frequency(Sign, i128),
    /// What it does with the one set that queries keep.
    Uses(Access),
    Needs(Stock),
    /// Each column of a grid has this letter.
    InEachColumn(String),
    Plain(Quality),
}

/// What a query needs of a stock that some kinds of query add to, and others take from.
#[derive(Clone, Debug, PartialEq)]
pub struct Stock {
    pub adds: i128,
    pub takes: Vec<i128>,
    /// `None` if the query's own value says how much.
    pub least: Option<i128>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Into,
    NewInto,
    In,
    OutOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    Distinct,
    /// All the values of several arrays or columns differ.
    Apart,
    Permutation,
    PermutationFromZero,
    Prime,
    Palindrome,
    Balanced,
    NoLeadingZero,
    /// As points, no three are in a line.
    General,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Tree,
    Connected,
    Simple,
    NoLoops,
    NoRepeats,
    Acyclic,
    Directed,
    Undirected,
    Reachable,
    /// The last vertex can be reached from the first.
    ReachesLast,
    Bipartite,
    /// Each edge of a tree goes from a parent to its child.
    Rooted,
}

/// It matters only if the input has values that it could be about.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// The story's graph is like this.
    Is(Shape),
    /// The sentence has a word that would mean so, but was not parsed.
    Mentions(Shape),
    /// Some word is made of these letters.
    Letters(Vec<String>),
    Permutation,
    Polygon {
        is_convex: bool,
    },
    Clockwise,
    /// It speaks of distinct, ordered or otherwise special values, with these names.
    Special {
        named: Vec<FieldId>,
        is_distinct: bool,
    },
}

/// What shows that a name is one of the input's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Evidence {
    /// The words that lay out its line.
    #[default]
    Wording,
    /// That it has a bound.
    Bounds,
}

impl Facts {
    /// How many claims come before the guesses.
    pub fn stated(&self) -> usize {
        self.claims.len() - self.guesses
    }

    /// Whether a sentence that was read from end to end makes the claim at this place.
    pub fn is_sure(&self, claim: usize) -> bool {
        claim < self.stated() && self.sources[self.claims[claim].1].is_understood
    }

    pub fn of(sections: &Sections, evidence: Evidence) -> Self {
        let mut reader = prose::Reader::new(evidence);
        reader.input(&sections.input);
        reader.forms_from_story(&sections.story);
        reader.constraints(&sections.constraints);
        story::read(&mut reader, sections);
        let mut facts = reader.facts;
        bind::bind(&mut facts);
        facts
    }
}

impl Claim {
    pub fn uses(field: FieldId, access: Access) -> Self {
        Self::Has(vec![Term::field(field)], Trait::Uses(access))
    }

    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Holds(condition) | Self::Sometimes(condition) => condition.terms(),
            Self::Has(subjects, _) => subjects.iter().collect(),
            Self::Graph(_) => Vec::new(),
        }
    }

    fn replace(&self, change: &dyn Fn(&Term) -> Option<Term>) -> Self {
        match self {
            Self::Holds(condition) => Self::Holds(condition.map(&|term| term.replace(change))),
            Self::Sometimes(condition) => {
                Self::Sometimes(condition.map(&|term| term.replace(change)))
            }
            Self::Has(subjects, what) => {
                Self::Has(subjects.iter().map(|term| term.replace(change)).collect(), what.clone())
            }
            Self::Graph(_) => self.clone(),
        }
    }
}
