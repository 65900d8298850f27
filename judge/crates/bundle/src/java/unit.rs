//! What one Java file declares and imports.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use crate::file::lexer::{Kind, Syntax, Token};
use crate::file::read;
use crate::place::Place;

/// A name after one of these is used, and not declared.
const BEFORE_USE: [&str; 13] = [
    "assert",
    "case",
    "do",
    "else",
    "extends",
    "implements",
    "instanceof",
    "new",
    "permits",
    "return",
    "throw",
    "throws",
    "yield",
];
const TYPE_KEYWORDS: [&str; 4] = ["class", "enum", "interface", "record"];

pub struct Import {
    /// Its last part may be `*`.
    pub path: Vec<String>,
    pub span: Range<usize>,
}

/// Positions count the `words`.
pub struct Unit {
    pub tokens: Vec<Token>,
    /// The tokens that are code, and the index of each.
    pub words: Vec<String>,
    indices: Vec<usize>,
    pub package: Vec<String>,
    pub package_span: Range<usize>,
    pub imports: Vec<Import>,
    /// Where the imports end.
    pub body: usize,
    /// Of the names of its top-level types, and of their `public`.
    pub types: Vec<usize>,
    pub publics: Vec<usize>,
    /// The static members and the types within those.
    pub members: Vec<String>,
}

impl Unit {
    pub fn read(path: &Path) -> Result<Self> {
        let tokens = read(path, Syntax::Java)?;
        let indices = tokens.iter().positions(Token::is_code).collect_vec();
        let mut unit = Self {
            words: indices.iter().map(|&index| tokens[index].text.clone()).collect(),
            tokens,
            indices,
            package: Vec::new(),
            package_span: 0..0,
            imports: Vec::new(),
            body: 0,
            types: Vec::new(),
            publics: Vec::new(),
            members: Vec::new(),
        };
        unit.read_heading();
        unit.read_body();
        Ok(unit)
    }

    fn read_heading(&mut self) {
        while ["package", "import"].contains(&self.word(self.body))
            && let Some(length) = self.words[self.body..].iter().position(|word| word == ";")
        {
            let span = self.body..self.body + length + 1;
            let parts = self.words[span.start + 1..span.end - 1].iter();
            let path = parts.filter(|word| *word != "." && *word != "static").cloned().collect();
            self.body = span.end;
            if self.word(span.start) == "package" {
                self.package = path;
                self.package_span = span;
            } else {
                self.imports.push(Import { path, span });
            }
        }
    }

    fn read_body(&mut self) {
        let mut depth = 0_usize;
        let mut is_static = false;
        for at in self.body..self.words.len() {
            let is_member = is_static && ["(", "=", ";", ","].contains(&self.word(at + 1));
            let is_listed = self.before(at) == "," || self.before(at) == ">";
            match self.words[at].as_str() {
                "{" | "(" => depth += 1,
                "}" | ")" => {
                    is_static &= depth != 2 || self.word(at) == ")";
                    depth = depth.saturating_sub(1);
                }
                "public" if depth == 0 => self.publics.push(at),
                _ if depth == 0 && self.declares_type(at) => self.types.push(at),
                "static" | ";" if depth == 1 => is_static = self.word(at) == "static",
                name if depth == 1
                    && (self.declares_type(at)
                        || is_member && (is_listed || self.declares(at))) =>
                {
                    self.members.push(name.to_owned())
                }
                _ => {}
            }
        }
    }

    /// Empty past either end.
    pub fn word(&self, at: usize) -> &str {
        self.words.get(at).map_or("", String::as_str)
    }

    pub fn before(&self, at: usize) -> &str {
        self.word(at.wrapping_sub(1))
    }

    pub fn place(&self, at: usize) -> &Place {
        &self.tokens[self.indices[at]].place
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.word(at).starts_with(|it: char| it.is_alphabetic() || it == '_' || it == '$')
    }

    pub fn declares_type(&self, at: usize) -> bool {
        self.is_name(at) && TYPE_KEYWORDS.contains(&self.before(at))
    }

    /// Whether the name comes after a type, as where it is declared. One after `>` may be either.
    pub fn declares(&self, at: usize) -> bool {
        let is_after_word =
            self.is_name(at.wrapping_sub(1)) && !BEFORE_USE.contains(&self.before(at));
        // `int a[] =` declares it, and `static A[] a` does not.
        let after = (at + 1..).find(|&it| !["[", "]"].contains(&self.word(it))).unwrap_or(at);
        let is_variable_or_method = self.is_name(at)
            && (is_after_word || self.before(at) == "]")
            && ["(", ")", "=", ";", ",", ":"].contains(&self.word(after));
        is_variable_or_method || self.declares_type(at)
    }

    /// The parts of `a.b.C.d`, if that starts here.
    pub fn path_at(&self, at: usize) -> Vec<String> {
        if !self.is_name(at) || self.before(at) == "." {
            return Vec::new();
        }
        let further =
            (at + 2..).step_by(2).take_while(|&it| self.before(it) == "." && self.is_name(it));
        [at].into_iter().chain(further).map(|it| self.words[it].clone()).collect()
    }

    /// The tokens of these words, with those between them.
    pub fn extent(&self, span: &Range<usize>) -> Range<usize> {
        if span.is_empty() {
            0..0
        } else {
            self.indices[span.start]..self.indices[span.end - 1] + 1
        }
    }

    /// Empties these words, and one space or line break after them. Positions stay as they were.
    pub fn erase(&mut self, span: &Range<usize>) {
        let mut extent = self.extent(span);
        let is_gap = |it: &Token| matches!(it.kind, Kind::Space | Kind::Newline);
        extent.end +=
            usize::from(!span.is_empty() && self.tokens.get(extent.end).is_some_and(is_gap));
        self.tokens[extent].iter_mut().for_each(|token| token.text.clear());
    }

    pub fn qualify(&mut self, at: usize, owner: &str) {
        self.tokens[self.indices[at]].text.insert_str(0, &format!("{owner}."));
    }
}
