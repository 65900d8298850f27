//! The stock phrases of statements. A new one costs a row; `grammar::pattern` has the notation.

mod gists;
mod harmless;
mod lines;
mod promises;
mod values;

pub use gists::{GISTS, Gist, KINDS};
pub use harmless::{HARMLESS, is_aside, is_explanation, is_gloss, is_remark};
pub use lines::{NOUNS, Noun, OPENINGS, Opening};
pub use promises::{PROMISES, Promise};
pub use values::{ADJECTIVES, PROPERTIES, Property, Relation, SUBJECTS, Subject};

use crate::grammar::{Kind, Table, Token};

/// Words that link phrases and say nothing themselves.
#[rustfmt::skip]
pub const GLUE: &[&str] = &[
    ",", ";", ".", "(", ")", "and", "is", "are", "be", "will", "that", "which", "each", "all",
    "both", "also", "always", "respectively", "inclusive", "inclusively", "such", "satisfying",
    "satisfies", "satisfy", "holds", "hold", "where", "here", "given", "with", "additionally",
    "moreover", "furthermore", "{", "}",
];

/// Words that promise something, even in a sentence that is otherwise a remark.
#[rustfmt::skip]
const FIRM: &[&str] = &[
    "guaranteed", "distinct", "different", "unique", "pairwise", "sorted", "increasing", "decreasing",
    "ascending", "descending", "permutation", "prime", "coprime", "even", "odd", "divisible", "exactly",
    "exceed", "exceeds", "exceeding", "no", "never", "except", "convex", "clockwise",
    "counterclockwise", "palindrome", "chronological", "acyclic", "followed", "always", "strictly",
    "<", "<=", ">", ">=", "!=", "∈", "∉", r"\picture",
];

/// Further words that no description may hold unread.
#[rustfmt::skip]
const SIGNIFICANT: &[&str] = &[
    "guarantee", "assume", "permutations", "not", "if", "unless", "either", "least", "most", "positive",
    "negative", "balanced", "regular", "correct", "valid", "simple", "binary", "follow", "follows",
    "must", "once", "real", "decimal", "than", "composite", "divisor", "differ", "nonzero", "=",
];

/// Those of both lists that can only promise something of many values, or of a word.
#[rustfmt::skip]
pub const OF_MANY: &[&str] = &[
    "permutation", "permutations", "sorted", "increasing", "decreasing", "convex", "palindrome",
    "balanced", "regular", "correct", "valid", "binary",
];

pub fn is_significant(token: &Token) -> bool {
    token.is_any(FIRM) || token.is_any(SIGNIFICANT) || token.kind == Kind::Quoted
}

#[rustfmt::skip]
const VOCABULARY: &[(&str, &str)] = &[
    ("@contains", "[will] [each|also|first|then] (contains?|you will be given|containing|has|have|having|features?|holds?|gives?|includes?|consists?/consisting of|there is/are|is|are|with|you are given|follows?|lists?|(starts?|begins?) with) [also]"),
    ("@describes", "[each|that|which] [will] (describes?|describing|represents?|representing|specify|specifies|denotes?|denoting)"),
    ("@ordinal", "(first|second|third|fourth|forth|fifth|sixth|seventh|next|following|last|final|subsequent)"),
    ("@line", "[input [file]|given] (line|row)"),
    ("@lines", "(lines?|rows)"),
    ("@next", "(next|following|subsequent|last|remaining|final)"),
    ("@then", "(then|next|after this/that/it|afterwards?|finally|further|this is followed by|it is followed by|followed by)"),
    ("@input", "(of/in/on input [data|file]|of|of/in each test|of/in test)"),
    ("@test", "(test case|test set|case|query|data set|dataset|set of input [data]|input set|input data set|scenario)"),
    ("@tests", "(test cases|tests|cases|test sets|data sets|datasets|sets of input [data]|input [data] sets|scenarios)"),
    ("@each", "(each|every|any|all|both|these|those|each of|each of these|all of|all these|all of these)"),
    ("@adjective", "(single|only|more|spaced|input|following|space separated/seperated/delimited|pair of|non negative|non empty|non zero|positive|negative|distinct|different|unique|pairwise|odd|even|prime|binary|bit|natural|separated by [single] spaces?|lowercase|uppercase|small|capital|english|latin|,)"),
    ("@adjectives", "[@adjective [@adjective [@adjective [@adjective]]]]"),
    ("@at-most", "(at most|up to|[does|do|will|would] not exceeds?/exceeding|(no|not|will not be) more/greater/larger/longer/bigger than/that/then|<=|less/smaller [than] or equal [to]|equal or less than|will not be greater/more than|never exceeds)"),
    ("@at-least", "(at least|no/not less/smaller/fewer/shorter than|greater/larger than or equal to)"),
    ("@between", "([lies?] between <n> and <n>|[[belongs? to|in|within] range|ranging|ranges?|fit into range] from <n> to/through <n>|in range <n> to <n>|(in|within|from|belongs? to) range/interval/segment <from> <n> ,/; <n> <to>)"),
    ("@consists", "[only] (consists?/consisting/composed/made/comprised [only|entirely|solely|up] of|consisting only|contains?/containing|of|has) [only]"),
    ("@characters", "(characters?|letters?|symbols?)"),
    ("@length", "(of|with|has|have|having|whose|its|their) (lengths?|size) [is|of]"),
    ("@values", "(values?|integers?|numbers?|elements?)"),
    ("@words", "(strings?|words?|names?|patterns?)"),
    ("@distinct", "[pairwise|mutually|all] (distinct|different|unique) [from each other|from one another]"),
    ("@graph", "[given|input|resulting|described|this|these] (graph|edges|[road] network|roads|structure) [<names>] [given] [in input|in each test case]"),
    ("@link", "(edges?|roads?|connections?|flights?|bridges?|paths?|friendships?|tunnels?|routes?|links?|railways?|streets?|channels?|cables?|corridors?|arcs?|passages?|wires?|pipes?|highways?|trails?|railroads?|tracks?)"),
    ("@edge", "[direct|two way|bidirectional|undirected|directed] (@link|lines?)"),
    ("@two", "[any|each|every|same] [given] (two|pair of) [different|distinct] _"),
    ("@one-at-most", "(at most|no/not more than) one @edge"),
    ("@somewhere", "(in/on/among [whole] (input|grid|map|maze|string|board|field|[string] <names>))"),
    ("@of-word", "(of/in [@words|number] [<names>])"),
    ("@tally", "[exactly] <n> [occurrences?/copies of|@characters] <alphabet>"),
    ("@holder", "([string|each of] <names>|[given] grid/map/string) (contains?|has|is guaranteed to contain)"),
    ("@query", "(query|queries|operations?|events?)"),
    ("@kind", "(types?|kinds?|formats?|forms?)"),
    ("@kinds", "([@query of/in/with] <place> [, <place>] [[,] and/or <place>] @kind [of @query]|[@query of/with] types? <n> [, <n>] [[,] and/or [type] <n>] [@query]|@query <n> [and/or <n>])"),
    ("@there-is", "(there is/are/exists/exist|there will be)"),
    ("@such-that", "[pairs? [of]] [integers?|index|indices|squares?|cells?] <names> [<open> <ifs> <close>] (such that|with|satisfying|for which|where) <ifs>"),
    ("@loops", "([self] loops?|self edges)"),
    ("@repeats", "((multiple|parallel|multi|duplicate|duplicated|repeated|double) @edge|multiedges|multi edges)"),
    ("@lacks", "([@graph|it] can not contain/have|[@graph|it] (has|have|contains?|with) no/neither|there will be no|there are not any|[@graph|it] does/do not contain/have [any]|there is/are no/neither|without|no)"),
    ("@using", "[[by] using/via/traversing/moving/along/through/following/by/taking *]"),
];

fn table<Meaning: Copy>(rows: &[(Meaning, &[&'static str])]) -> Table<Meaning> {
    Table::new(rows, VOCABULARY, is_significant)
}
