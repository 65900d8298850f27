//! Tables of phrases, and the patterns that they are written in.
//!
//! | In a pattern | Matches |
//! | --- | --- |
//! | `has/have`, `lines?` | One of these words; the last letter is optional |
//! | `(at most\|up to)`, `[in all]` | One of these sequences; in square brackets, perhaps none |
//! | `@contains` | A pattern that the table's vocabulary names |
//! | `<n>`, `<i>`, `<names>`, `<alphabet>`, `<if>` | A term; an index; a list of names; a list of letters; a condition |
//! | `<ifs>`, `<place>` | Conditions joined by "and"; "first" as the term 1, and so on, and "last" as 0 |
//! | `<open>`, `<close>`, `<from>`, `<to>` | Round and square brackets |
//! | `_`, `*` | Any one word; up to 12 tokens of plain prose |
//!
//! Articles are not written, since tokens have none.

use super::chain::conjunction;
use super::token::place;
use super::{Condition, Kind, Term, Token, alphabet, collapse, condition, list, term};

const LONGEST_GAP: usize = 12;

enum Node {
    Words(Vec<&'static str>),
    Either(Vec<Vec<Node>>),
    Term,
    Index,
    Names,
    Alphabet,
    Condition,
    Conjunction,
    Place,
    AnyWord,
    Gap,
}

/// What a pattern's slots held.
#[derive(Clone, Debug, Default)]
pub struct Found {
    pub length: usize,
    pub terms: Vec<Term>,
    pub names: Vec<Term>,
    pub members: Vec<String>,
    pub conditions: Vec<Condition>,
}

pub struct Table<Meaning> {
    rows: Vec<(Meaning, Vec<Node>)>,
    /// What a gap may not pass over.
    is_significant: fn(&Token) -> bool,
}

type Vocabulary = &'static [(&'static str, &'static str)];

impl<Meaning: Copy> Table<Meaning> {
    pub fn new(
        rows: &[(Meaning, &[&'static str])],
        vocabulary: Vocabulary,
        is_significant: fn(&Token) -> bool,
    ) -> Self {
        let rows = rows.iter().flat_map(|(meaning, patterns)| {
            patterns.iter().map(|pattern| (*meaning, vec![either(&mut &**pattern, vocabulary)]))
        });
        Self { rows: rows.collect(), is_significant }
    }

    /// The longest phrase that `tokens` start with. Of equals, the first in the table.
    pub fn longest(&self, tokens: &[Token]) -> Option<(Meaning, Found)> {
        let mut best: Option<(Meaning, Found)> = None;
        for (meaning, nodes) in &self.rows {
            let matcher = Matcher { tokens, is_significant: self.is_significant };
            matcher.run(nodes, 0, &Found::default(), &mut |length, found| {
                if length > best.as_ref().map_or(0, |(_, best)| best.length) {
                    best = Some((*meaning, Found { length, ..found.clone() }));
                }
            });
        }
        best
    }
}

/// Parses up to a closing bracket or the end.
fn either(pattern: &mut &'static str, vocabulary: Vocabulary) -> Node {
    let mut choices = Vec::new();
    let mut nodes = Vec::new();
    loop {
        let text = pattern.trim_start();
        let length = text.find([' ', '(', ')', '[', ']', '|']).unwrap_or(text.len());
        let (piece, rest) = text.split_at(length.max(1).min(text.len()));
        *pattern = rest;
        match piece {
            "" | ")" | "]" => {
                choices.push(nodes);
                choices.extend((piece == "]").then(Vec::new));
                return Node::Either(choices);
            }
            "|" => choices.push(std::mem::take(&mut nodes)),
            "(" | "[" => nodes.push(either(pattern, vocabulary)),
            "<n>" => nodes.push(Node::Term),
            "<i>" => nodes.push(Node::Index),
            "<names>" => nodes.push(Node::Names),
            "<alphabet>" => nodes.push(Node::Alphabet),
            "<if>" => nodes.push(Node::Condition),
            "<ifs>" => nodes.push(Node::Conjunction),
            "<place>" => nodes.push(Node::Place),
            "_" => nodes.push(Node::AnyWord),
            "*" => nodes.push(Node::Gap),
            "<open>" => nodes.push(Node::Words(vec!["("])),
            "<close>" => nodes.push(Node::Words(vec![")"])),
            "<from>" => nodes.push(Node::Words(vec!["["])),
            "<to>" => nodes.push(Node::Words(vec!["]"])),
            _ if piece.starts_with('@') => {
                let named = vocabulary.iter().find(|(name, _)| *name == piece);
                let (_, mut pattern) =
                    *named.unwrap_or_else(|| panic!("{piece} is not in the vocabulary"));
                nodes.push(either(&mut pattern, vocabulary));
            }
            _ => nodes.push(Node::Words(piece.split('/').flat_map(spellings).collect())),
        }
    }
}

fn spellings(word: &'static str) -> Vec<&'static str> {
    word.strip_suffix('?').map_or(vec![word], |long| vec![long, &long[..long.len() - 1]])
}

struct Matcher<'a> {
    tokens: &'a [Token],
    is_significant: fn(&Token) -> bool,
}

impl Matcher<'_> {
    /// Calls `then` with the end of every match of `nodes` from `start`.
    fn run(
        &self,
        nodes: &[Node],
        start: usize,
        found: &Found,
        then: &mut dyn FnMut(usize, &Found),
    ) {
        let Some((node, later)) = nodes.split_first() else { return then(start, found) };
        let rest = &self.tokens[start..];
        let mut go_on = |length: usize, fill: &dyn Fn(&mut Found)| {
            let mut found = found.clone();
            fill(&mut found);
            self.run(later, start + length, &found, then);
        };
        match node {
            Node::Words(words)
                if rest.first().is_some_and(|it| {
                    it.is_any(words) || it.kind == Kind::Number && words.contains(&&*it.text)
                }) =>
            {
                go_on(1, &|_| {})
            }
            Node::AnyWord
                if rest
                    .first()
                    .is_some_and(|it| it.kind == Kind::Word && !(self.is_significant)(it)) =>
            {
                go_on(1, &|_| {});
            }
            Node::Index
                if term(rest).is_some_and(|(it, _)| it.is_index() || it == Term::name("k")) =>
            {
                go_on(1, &|_| {})
            }
            Node::Words(_) | Node::AnyWord | Node::Index => {}
            Node::Either(choices) => {
                for choice in choices {
                    self.run(choice, start, found, &mut |end, found| {
                        self.run(later, end, found, then)
                    });
                }
            }
            Node::Gap => {
                let is_plain = |it: &&Token| {
                    !(self.is_significant)(it) && !it.is_any(&[",", ";", ":", "(", ")", "—"])
                };
                for length in 0..=rest.iter().take(LONGEST_GAP).take_while(is_plain).count() {
                    go_on(length, &|_| {});
                }
            }
            Node::Term => {
                if let Some((term, length)) =
                    term(rest).filter(|(it, _)| !matches!(it, Term::Dots | Term::Text(_)))
                {
                    go_on(length, &|found| found.terms.push(term.clone()));
                }
            }
            Node::Names => {
                if let Some((names, length)) = names(rest) {
                    go_on(length, &|found| found.names.extend(names.clone()));
                }
            }
            Node::Alphabet => {
                if let Some((members, length)) = alphabet(rest) {
                    go_on(length, &|found| found.members.extend(members.clone()));
                }
            }
            Node::Place => {
                if let Some(place) = rest.first().and_then(place) {
                    go_on(1, &|found| found.terms.push(Term::Integer(place)));
                }
            }
            Node::Condition | Node::Conjunction => {
                let parse = if matches!(node, Node::Condition) { condition } else { conjunction };
                if let Some((condition, length)) = parse(rest) {
                    go_on(length, &|found| found.conditions.push(condition.clone()));
                }
            }
        }
    }
}

/// Terms that each hold a name, with runs such as `a_1, ..., a_n` collapsed.
fn names(tokens: &[Token]) -> Option<(Vec<Term>, usize)> {
    let has_name =
        |term: &Term| term.parts().iter().any(|it| matches!(it, Term::Name(..) | Term::Dots));
    let mut entries = list(tokens, &[",", "and"]);
    // The origin may stand among points that have names.
    let are_points = entries.iter().all(|(term, _)| matches!(term, Term::Tuple(_)))
        && entries.iter().any(|(term, _)| has_name(term));
    entries.truncate(entries.iter().take_while(|(term, _)| are_points || has_name(term)).count());
    let length = entries.last()?.1;
    let unwrap = |(term, _)| match term {
        Term::Tuple(inner) if inner.contains(&Term::Dots) => inner,
        other => vec![other],
    };
    Some((collapse(entries.into_iter().flat_map(unwrap).collect())?, length))
}
