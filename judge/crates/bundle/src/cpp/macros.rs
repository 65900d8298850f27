//! Which branches the site's preprocessor takes, as far as that can be known without it.
//!
//! The bundle keeps every `#if`. This only decides which headers must be there, so `None`, for
//! "that depends on the site's compiler", is always a safe answer.

use std::collections::HashMap;

use crate::file::lexer::{self, Syntax};
use crate::place::Place;

/// Macros that start like this come from the compiler or its headers.
const COMPILERS_OWN: [&str; 9] =
    ["__", "_WIN", "_MSC_", "_M_", "_GLIBCXX_", "_LIBCPP_", "_OPENMP", "_POSIX_", "WIN32"];
/// Loosest first.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<", ">", "<=", ">="], &["+", "-"], &["*", "/", "%"]];
/// A condition that takes more steps to expand, such as one that is circular, is left to the site.
const EXPANSION_LIMIT: usize = 256;

#[derive(Clone)]
pub enum Macro {
    /// With all that follows its name.
    Defined(String),
    /// Defined, but as what depends on the site.
    Varying,
    Undefined,
    Unknown,
}

#[derive(Default)]
pub struct Macros {
    by_name: HashMap<String, Macro>,
    /// The names that were set, in order.
    journal: Vec<String>,
}

impl Macros {
    pub fn set(&mut self, name: &str, value: Macro) {
        self.by_name.insert(name.to_owned(), value);
        self.journal.push(name.to_owned());
    }

    /// For an include guard, which is the header's own even if it is named like the compiler's.
    pub fn claim(&mut self, name: &str) {
        self.by_name.entry(name.to_owned()).or_insert(Macro::Undefined);
    }

    pub fn get(&self, name: &str) -> &Macro {
        self.by_name.get(name).unwrap_or_else(|| {
            let is_compilers = COMPILERS_OWN.iter().any(|start| name.starts_with(start));
            if is_compilers { &Macro::Unknown } else { &Macro::Undefined }
        })
    }

    pub fn is_defined(&self, name: &str) -> Option<bool> {
        match self.get(name) {
            Macro::Defined(_) | Macro::Varying => Some(true),
            Macro::Undefined => Some(false),
            Macro::Unknown => None,
        }
    }

    /// A moment to [`doubt_since`](Self::doubt_since).
    pub fn now(&self) -> usize {
        self.journal.len()
    }

    /// After a branch that may not be taken.
    pub fn doubt_since(&mut self, moment: usize) {
        self.by_name.extend(self.journal.drain(moment..).map(|name| (name, Macro::Unknown)));
    }

    pub fn holds(&self, condition: &str, place: &Place) -> Option<bool> {
        let expanded = self.expand(condition, place)?;
        let mut rest = &expanded[..];
        let value = binary(&mut rest, 0);
        value.filter(|_| rest.is_empty()).map(|value| value != 0)
    }

    /// Numbers and operators, with the names whose value is not known.
    fn expand(&self, condition: &str, place: &Place) -> Option<Vec<String>> {
        let reversed = |text: &str| words(text, place).into_iter().rev();
        let mut unread: Vec<_> = reversed(condition).collect();
        let mut expanded = Vec::new();
        for _ in 0..EXPANSION_LIMIT {
            let Some(word) = unread.pop() else { return Some(expanded) };
            let is_name = word.starts_with(|it: char| it.is_alphabetic() || it == '_');
            match self.get(&word) {
                _ if word == "defined" => {
                    let is_enclosed = unread.pop_if(|it| it == "(").is_some();
                    let name = unread.pop()?;
                    unread.pop_if(|_| is_enclosed);
                    expanded
                        .push(self.is_defined(&name).map_or(name, |it| u8::from(it).to_string()));
                }
                _ if word == "true" => expanded.push("1".into()),
                Macro::Defined(body) => unread.extend(reversed(body)),
                Macro::Undefined if is_name => expanded.push("0".into()),
                _ => expanded.push(word),
            }
        }
        None
    }
}

fn words(text: &str, place: &Place) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for token in lexer::tokens(text, Syntax::C, place).into_iter().filter(|it| it.is_code()) {
        let is_operator = |it: &str| OPERATORS.iter().any(|level| level.contains(&it));
        match words.last_mut() {
            Some(last) if is_operator(&format!("{last}{}", token.text)) => *last += &token.text,
            _ => words.push(token.text),
        }
    }
    words
}

/// Precedence climbing. What it does not understand stays in `rest`.
fn binary(rest: &mut &[String], level: usize) -> Option<i64> {
    let Some(operators) = OPERATORS.get(level) else { return unary(rest) };
    let mut left = binary(rest, level + 1);
    while let Some(operator) = rest.first().filter(|it| operators.contains(&it.as_str())) {
        *rest = &rest[1..];
        left = apply(operator, left, binary(rest, level + 1));
    }
    left
}

fn unary(rest: &mut &[String]) -> Option<i64> {
    match rest.split_off_first()?.as_str() {
        "!" => unary(rest).map(|value| (value == 0).into()),
        "-" => unary(rest)?.checked_neg(),
        "(" => {
            let value = binary(rest, 0);
            rest.first().filter(|it| *it == ")")?;
            *rest = &rest[1..];
            value
        }
        // Octal.
        word if word.len() > 1 && word.starts_with('0') => None,
        word => word.trim_end_matches(['l', 'L']).parse().ok(),
    }
}

fn apply(operator: &str, left: Option<i64>, right: Option<i64>) -> Option<i64> {
    let is_either = |truth| [left, right].iter().flatten().any(|it| (*it != 0) == truth);
    Some(match operator {
        "||" if is_either(true) => 1,
        "&&" if is_either(false) => 0,
        "||" => left.and(right)?,
        "&&" => left.and(right).and(Some(1))?,
        "==" => (left? == right?).into(),
        "!=" => (left? != right?).into(),
        "<" => (left? < right?).into(),
        ">" => (left? > right?).into(),
        "<=" => (left? <= right?).into(),
        ">=" => (left? >= right?).into(),
        "+" => left?.checked_add(right?)?,
        "-" => left?.checked_sub(right?)?,
        "*" => left?.checked_mul(right?)?,
        "/" => left?.checked_div(right?)?,
        _ => left?.checked_rem(right?)?,
    })
}

#[test]
fn a_condition_is_known_unless_it_rests_on_the_compiler() {
    let mut macros = Macros::default();
    for (name, body) in [("TWO", " 1 + 1"), ("LOOP", " LOOP"), ("CALL", "(x) x")] {
        macros.set(name, Macro::Defined(body.into()));
    }
    let place = Place { file: std::path::Path::new("a").into(), line: 1 };
    for (condition, truth) in [
        ("defined(LOCAL) || defined DEBUG", Some(false)),
        ("!defined(LOCAL) && TWO * 3 == 4", Some(true)),
        ("LOCAL && __GNUC__ >= 9", Some(false)),
        ("(defined _WIN32) || TWO", Some(true)),
        ("__cplusplus >= 201703L", None),
        ("0 && 1 ? 0 : 1", None),
        ("LOOP", None),
        ("CALL(1)", None),
        ("1 / 0", None),
    ] {
        assert_eq!(macros.holds(condition, &place), truth, "{condition}");
    }
}
