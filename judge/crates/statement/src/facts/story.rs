//! Promises outside the input and constraints sections.

use super::phrases::{PROMISES, Promise};
use super::prose::Reader;
use super::{Hint, Shape, Source};
use crate::grammar::{Kind, Sentence, Token, alphabet, sentences};
use crate::page::Sections;

/// How much of a story is searched.
const MOST_BYTES: usize = 32 << 10;
const MOST_HINTS: usize = 100;

/// Words that speak of a graph's shape.
#[rustfmt::skip]
const SHAPES: &[(Shape, &[&str])] = &[
    (Shape::Tree, &["tree", "trees"]),
    (Shape::Connected, &["connected graph", "connected undirected", "connected weighted", "connected simple", "is connected", "be connected", "any city", "from any", "all other", "any other", "every other", "between any two", "between every", "between any pair", "between each pair", "reachable from"]),
    (Shape::Simple, &["simple graph", "simple undirected", "simple connected", "simple directed", "simple weighted"]),
    (Shape::NoLoops, &["loops", "loop", "itself", "two different", "two distinct"]),
    (Shape::NoRepeats, &["multiple edges", "multi edges", "parallel edges", "at most one", "no more than one", "no two", "not more than one", "more than one"]),
    (Shape::Acyclic, &["acyclic", "no cycles", "no directed cycles", "without cycles", "forest", "dag", "contain cycles"]),
    (Shape::Directed, &["directed graph", "directed edge", "directed edges", "directed acyclic", "directed weighted", "directed roads", "is directed", "are directed", "one way road", "one way roads", "one way flights", "are one way", "unidirectional"]),
    (Shape::Undirected, &["undirected", "non directed", "bidirectional", "two way", "both directions"]),
    (Shape::Bipartite, &["bipartite"]),
];

/// Words that would make an array or a word special.
#[rustfmt::skip]
const SPECIAL: &[&str] = &[
    "permutation", "distinct", "pairwise", "sorted", "non decreasing", "non increasing",
    "strictly increasing", "convex", "polygon", "regular bracket", "balanced bracket",
    "correct bracket",
];

#[rustfmt::skip]
const DISTINCT: &[&str] = &[
    "are distinct", "are different", "are unique", "are all distinct", "are all different",
    "pairwise distinct", "pairwise different", "distinct integers", "different integers",
    "distinct numbers", "different numbers", "distinct positive", "distinct points",
    "different points", "distinct elements", "no two",
];

/// With these, a sentence speaks of the answer.
#[rustfmt::skip]
const GOAL: &[&str] = &[
    "should", "must", "want", "wants", "choose", "chooses", "select", "pick", "called", "call",
    "such that", "so that", "asks", "need", "needs", "number of", "how many",
];

/// With these, its distinct values are probably not the input's.
const OTHER_VALUES: &[&str] = &["permutation", "can", "not"];

/// With these, "you may assume" speaks of the input, and not of the story.
#[rustfmt::skip]
const ASSUMED: &[&str] = &[
    "input", "given", "exists", "solution", "answer", "there is", "there are", "at least",
    "no two", "distinct", "possible",
];

/// Words with which a story presents what the input will hold.
const GIVING: &[&str] =
    &["given", "you have", "there is", "there are", "has", "we have", "consider", "consists of"];

pub fn read(reader: &mut Reader, sections: &Sections) {
    // What was not understood of a promise may still have the words that matter.
    let unread = reader.facts.sources.iter().filter(|source| !source.is_understood);
    let unread: Vec<_> = unread.flat_map(|source| sentences(&source.text)).collect();
    unread.iter().for_each(|sentence| add_hints(reader, sentence, Weight::Promised));

    let mut sources = reader.facts.sources.iter();
    let rooting = sources.position(|it| {
        ["parent", "child", "leads from", "directed from"].iter().any(|word| it.text.contains(word))
    });
    reader.facts.hints.extend(rooting.map(|source| (Hint::Is(Shape::Rooted), source)));

    let weight = if sections.constraints.is_empty() { Weight::Possible } else { Weight::Unlikely };
    let mut size = 0;
    for (blocks, is_story) in
        [(&sections.story, true), (&sections.output, false), (&sections.rest, false)]
    {
        for block in blocks.iter().filter(|block| is_story || block.text().contains("guarantee")) {
            size += block.text().len();
            if size > MOST_BYTES {
                let text = "(The rest of the story is too long to read.)".to_owned();
                return reader.facts.sources.push(Source { text, ..Source::default() });
            }
            for sentence in sentences(block.text()) {
                let words = Words::of(&sentence);
                if words.has(&["guaranteed", "guarantee that", "guarantees that"])
                    || words.has(&["may assume", "can assume", "be assumed"]) && words.has(ASSUMED)
                {
                    reader.promise(&sentence);
                    add_hints(reader, &sentence, Weight::Promised);
                } else if is_story {
                    add_hints(reader, &sentence, weight);
                }
            }
        }
    }
}

/// How likely a sentence is to speak of the input.
#[derive(Clone, Copy, PartialEq)]
enum Weight {
    /// The statement lists its constraints elsewhere.
    Unlikely,
    Possible,
    Promised,
}

/// A sentence's tokens, with a space around each.
struct Words(String);

impl Words {
    fn of(sentence: &Sentence) -> Self {
        Self(sentence.tokens.iter().flat_map(|token| [" ", &token.text]).chain([" "]).collect())
    }

    fn has(&self, phrases: &[&str]) -> bool {
        let is_word = |(start, found): (usize, &str)| {
            self.0[..start].ends_with(' ') && self.0[start + found.len()..].starts_with(' ')
        };
        phrases.iter().any(|phrase| self.0.match_indices(phrase).any(is_word))
    }
}

fn graph_hints(words: &Words, weight: Weight, is_given: bool) -> Vec<Hint> {
    let is_allowed = words.has(&[
        "may",
        "can contain",
        "can have",
        "can be",
        "possibly",
        "necessarily",
        "might",
    ]);
    let is_denied = words.has(&["no", "not", "without", "neither"]) && !is_allowed;
    let shapes = SHAPES.iter().filter(|(_, phrases)| words.has(phrases)).map(|(shape, _)| *shape);
    let hint = |shape| match shape {
        Shape::Directed | Shape::Undirected => Some(Hint::Is(shape)),
        Shape::NoLoops | Shape::NoRepeats if is_allowed && !words.has(&["not", "no"]) => None,
        Shape::NoLoops | Shape::NoRepeats
            if is_denied && words.has(&["loops", "multiple edges", "itself"]) =>
        {
            Some(Hint::Is(shape))
        }
        Shape::NoLoops | Shape::NoRepeats
            if weight == Weight::Promised
                && words.has(&["pair", "between", "connect", "connects"]) =>
        {
            Some(Hint::Is(shape))
        }
        Shape::NoLoops | Shape::NoRepeats => {
            (is_given || weight != Weight::Unlikely).then_some(Hint::Mentions(shape))
        }
        _ if is_given && (weight == Weight::Promised || words.has(&["graph", "tree"])) => {
            Some(Hint::Is(shape))
        }
        _ if is_given || weight != Weight::Unlikely => Some(Hint::Mentions(shape)),
        Shape::Tree | Shape::Connected => Some(Hint::Mentions(Shape::Tree)),
        _ => None,
    };
    shapes.filter_map(hint).collect()
}

/// What the sentence says of a graph in a stock phrase that starts a clause.
fn stated_shapes(tokens: &[Token]) -> impl Iterator<Item = Shape> {
    let starts = (0..tokens.len().min(60)).filter(|&start| match &tokens[..start] {
        [.., verb, last] if last.is("that") => {
            verb.is_any(&["know", "known", "guaranteed", "assume"])
        }
        [.., last] => last.is_any(&[",", "and"]),
        [] => true,
    });
    let shapes = starts.filter_map(|start| match PROMISES.longest(&tokens[start..])? {
        (Promise::Graph(shapes), _) => Some(shapes),
        _ => None,
    });
    shapes.flatten().copied()
}

fn add_hints(reader: &mut Reader, sentence: &Sentence, weight: Weight) {
    let words = Words::of(sentence);
    let is_question = words.has(&[
        "if",
        "find",
        "whether",
        "task",
        "count",
        "determine",
        "queries",
        "choosing",
        "when",
    ]);
    let is_given = !is_question
        && (weight == Weight::Promised || words.has(GIVING) && !words.has(&["not", "number of"]));
    let mut hints = graph_hints(&words, weight, is_given);
    let tokens = &sentence.tokens;
    if !hints.is_empty() && !is_question && !words.has(GOAL) {
        hints.extend(stated_shapes(tokens).map(Hint::Is));
    }
    if words.has(&["string", "strings", "character", "characters", "word", "letters"]) {
        let starts = (1..tokens.len().min(100)).filter(|&start| {
            tokens[start - 1].is_any(&["of", "between", "is", "characters", "either", "only"])
        });
        let mut alphabets = starts.filter_map(|start| alphabet(&tokens[start..]));
        hints.extend(
            alphabets
                .find(|(members, _)| members.len() > 1)
                .map(|(members, _)| Hint::Letters(members)),
        );
    }
    if words.has(&["permutation", "permutations"])
        || words.has(&["1"]) && words.has(&["exactly once"])
    {
        hints.push(Hint::Permutation);
    }
    if is_given && words.has(&["polygon", "gon"]) {
        hints.push(Hint::Polygon { is_convex: words.has(&["convex"]) });
    }
    if words.has(&["clockwise"]) && !words.has(&["counter clockwise", "anti clockwise"]) {
        hints.push(Hint::Clockwise);
    }
    let is_distinct = !is_question
        && weight == Weight::Possible
        && words.has(DISTINCT)
        && !words.has(GOAL)
        && !words.has(OTHER_VALUES);
    if is_distinct || is_given && weight != Weight::Promised && words.has(SPECIAL) {
        let names = tokens.iter().filter(|token| token.kind == Kind::Name);
        let fields = reader.facts.layout.fields.iter().enumerate();
        let named = fields.filter(|(_, field)| names.clone().any(|name| name.text == field.name));
        hints.push(Hint::Special { named: named.map(|(id, _)| id).collect(), is_distinct });
    }
    let facts = &mut reader.facts;
    if !hints.is_empty() && facts.hints.len() < MOST_HINTS {
        facts.hints.extend(hints.into_iter().map(|hint| (hint, facts.sources.len())));
        let end = facts.layout.fields.len();
        facts.sources.push(Source {
            text: sentence.text.clone(),
            fields: end..end,
            is_understood: true,
            ..Source::default()
        });
    }
}
