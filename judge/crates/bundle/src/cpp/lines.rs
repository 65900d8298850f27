//! A file as the preprocessor sees it: lines, some of which are directives.

use std::path::Path;

use anyhow::Result;

use crate::file::lexer::{Kind, Syntax, Token};
use crate::file::read;
use crate::place::Place;

pub struct Line {
    /// Never empty. Comments, raw strings and backslashes carry it over several lines of the file.
    pub tokens: Vec<Token>,
    pub directive: Option<Directive>,
}

impl Line {
    pub fn of(tokens: &[Token]) -> Self {
        Self { tokens: tokens.to_vec(), directive: directive(tokens) }
    }
}

#[derive(Clone)]
pub struct Directive {
    pub name: String,
    /// On one line, and without comments.
    pub argument: String,
    pub place: Place,
}

impl Directive {
    /// The macro that it is about, and what follows that.
    pub fn subject(&self) -> (&str, &str) {
        split_name(&self.argument)
    }
}

pub fn read_lines(path: &Path) -> Result<Vec<Line>> {
    let tokens = read(path, Syntax::C)?;
    let lines = tokens.split_inclusive(|token| token.kind == Kind::Newline);
    Ok(lines.map(Line::of).collect())
}

fn directive(tokens: &[Token]) -> Option<Directive> {
    let start = tokens.iter().position(Token::is_code).filter(|&at| tokens[at].text == "#")?;
    let pieces =
        tokens[start + 1..].iter().map(|it| if it.kind == Kind::Comment { " " } else { &it.text });
    let text = pieces.collect::<String>().replace("\\\n", "");
    let (name, argument) = split_name(text.trim());
    let place = tokens[start].place.clone();
    Some(Directive { name: name.to_owned(), argument: argument.trim().to_owned(), place })
}

fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len()))
}
