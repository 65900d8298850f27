//! Key words that tell what a sentence is about, wherever they stand in it.

use std::sync::LazyLock;

use super::table;
use crate::grammar::{Sign, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gist {
    Unique,
    Rising,
    StrictlyRising,
    Connected,
    Total,
    /// At most the pattern's term.
    Limit,
    Length,
    Tests,
    Edges,
    Pairs,
    /// Something differs from something.
    Unequal,
    Denial,
    /// Between the pattern's terms.
    Range,
    /// As often as the pattern's term says, or else twice.
    Times(Sign),
    /// Something occurs at least once.
    Some,
    /// At least the pattern's term.
    Least,
    /// It speaks of each value of some range.
    Each,
    Exists,
    /// A value is in a collection.
    Present,
    Reaches,
    /// The first cell of a grid.
    Corner,
    Border,
    /// A cell that is floor.
    Empty,
    /// Some points are the corners of a figure.
    Figure,
    Clockwise,
    Overlap,
    /// The sentence promises nothing.
    Allows,
    /// The sentence supposes, or its key words mean something else.
    Doubt,
    /// It counts something, so that its key words are not about the input's values.
    Counts,
}

#[rustfmt::skip]
pub static GISTS: LazyLock<Table<Gist>> = LazyLock::new(|| table(&[
    (Gist::Unique, &[
        "(is|are|be|have|has|at|in|all|pairwise|of <n>|contains <n>) (distinct|different|unique)",
        "(@at-most|exactly|only) (once|one time|1 time)",
        "no two * (coincide|same|equal|identical|match|one)",
        "(no|not|never) * (twice|more than once|repeats?|repeated)",
        "@one-at-most|more than one @edge",
    ]),
    (Gist::Rising, &["non decreasing|ascending|increasing|sorted"]),
    (Gist::StrictlyRising, &["strict/strictly increasing"]),
    (Gist::Connected, &["from (any|every|each|one) * to (any|every|each|all)", "(any|every|each) * from (any|every)"]),
    (Gist::Total, &["sums?|total|summary"]),
    (Gist::Limit, &["(@at-most|<=) <n>"]),
    (Gist::Length, &["lengths?"]),
    (Gist::Tests, &["@tests|queries|test|input"]),
    (Gist::Edges, &["@link"]),
    (Gist::Pairs, &["pairs? of|unordered"]),
    (Gist::Unequal, &["!=|distinct|different|differs?|duplicates?|permutations?|rearranging"]),
    (Gist::Denial, &["no|not|none|neither|never|without|nonzero|non zero"]),
    (Gist::Range, &["between <n> and <n>|from <n> to/through <n>"]),
    (Gist::Times(Sign::Equal), &["exactly (twice|<n> (times|occurrences|copies|indices|pairs|@values|i))", "(appears?|occurs?) (twice|<n> times)"]),
    (Gist::Times(Sign::AtMost), &["at most (twice|<n> (times|occurrences|copies|indices|pairs|@values|i))"]),
    (Gist::Some, &["at least one/once|one or more|exactly one"]),
    (Gist::Least, &["at least <n>|<n> or greater/more"]),
    (Gist::Each, &["each|every"]),
    (Gist::Exists, &["@there-is|appears?|occurs?"]),
    (Gist::Present, &["exists? in|is [not] (in|present|written|contained)|belongs to|contains"]),
    (Gist::Reaches, &["reach|reached|reachable|travel|get to/from|connected"]),
    (Gist::Corner, &["<open> 1 , 1 <close>|top/upper left"]),
    (Gist::Border, &["border|boundary|perimeter|periphery|outer|outermost|surrounded"]),
    (Gist::Empty, &["(empty|white|free|vacant|blank) (cells?|squares?)"]),
    (Gist::Figure, &["collinear|colinear|same [straight] line|triangle|quadrilateral|polygon|degenerate"]),
    (Gist::Clockwise, &["clockwise|counterclockwise|anticlockwise"]),
    (Gist::Overlap, &["overlaps?|overlapping|intersects?|intersection|disjoint|common points?"]),
    (Gist::Allows, &["necessarily|may|might|can (be|contain|have) (multiple|several|more|equal|same)"]),
    (Gist::Doubt, &[
        "if|when|answer|solution|non increasing|decreasing|descending",
        "(except|other than|not equal to) [@adjectives]",
        "(between|connects?) two (distinct|different)",
    ]),
    (Gist::Counts, &["number of"]),
]));

/// How a sentence names kinds of query. The terms are their numbers.
pub static KINDS: LazyLock<Table<()>> =
    LazyLock::new(|| table(&[((), &["@kinds|if <names> = <n>"])]));
