//! A source file and its tokens. The bundler edits the text at the places that tokens point to, so
//! comments and strings come through untouched.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Error, Result, anyhow, ensure};
use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::spanned::Spanned;

use crate::host::shown;

/// Far above any site's limit.
const SIZE_LIMIT: u64 = 4 << 20;
/// The parser recurses once for each level.
const NESTING_LIMIT: usize = 256;

/// Positions in a file's list of tokens, as opposed to bytes.
pub type Tokens = Range<usize>;

/// A line of a file that the user wrote.
#[derive(Clone, Debug)]
pub struct Place {
    pub path: Arc<Path>,
    pub line: usize,
}

impl Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", shown(&self.path), self.line)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Identifier,
    Literal,
    Punctuation,
    DocComment,
    Open { close: usize },
}

pub struct Token {
    pub kind: Kind,
    pub bytes: Range<usize>,
}

pub struct Source {
    pub path: Arc<Path>,
    pub text: String,
    pub tokens: Vec<Token>,
    line_ends: Vec<usize>,
    stream: TokenStream,
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(SIZE_LIMIT + 1).read_to_end(&mut bytes));
    let size = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(size as u64 <= SIZE_LIMIT, "{} is larger than 4 MiB", path.display());
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String> {
    let text = String::from_utf8(read_bytes(path)?);
    text.with_context(|| format!("{} is not UTF-8", path.display()))
}

impl Source {
    pub fn new(path: &Path, text: &str) -> Result<Self> {
        // The compiler discards these too, and they are not legal in the middle of a file.
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if text.starts_with("#!/") {
            text.drain(..text.find('\n').unwrap_or(text.len()));
        }
        let mut source = Self {
            path: path.into(),
            line_ends: text.match_indices('\n').map(|(end, _)| end).collect(),
            text,
            tokens: Vec::new(),
            stream: TokenStream::new(),
        };
        source.stream = source.text.parse().map_err(|error: proc_macro2::LexError| {
            let place = source.place(error.span().byte_range().start);
            anyhow!("{place}: unbalanced bracket, string or comment")
        })?;
        source.flatten(source.stream.clone(), 0)?;
        Ok(source)
    }

    fn flatten(&mut self, stream: TokenStream, depth: usize) -> Result<()> {
        let mut joins_next = false;
        for tree in stream {
            let bytes = tree.span().byte_range();
            let last = self.tokens.last_mut();
            if let Some(last) = last.filter(|last| joins_next || bytes.start < last.bytes.end) {
                // A doc comment comes as several tokens that share its place.
                if last.kind == Kind::DocComment {
                    continue;
                }
                if matches!(&self.text[last.bytes.start..bytes.end], "::" | "..") {
                    (last.bytes.end, joins_next) = (bytes.end, false);
                    continue;
                }
            }
            joins_next = matches!(&tree, TokenTree::Punct(it) if it.spacing() == Spacing::Joint);
            let kind = match tree {
                TokenTree::Ident(_) => Kind::Identifier,
                TokenTree::Literal(_) => Kind::Literal,
                TokenTree::Punct(_) if bytes.len() > 1 => Kind::DocComment,
                TokenTree::Punct(_) => Kind::Punctuation,
                TokenTree::Group(group) => {
                    let open = self.push(Kind::Punctuation, bytes.start..bytes.start + 1);
                    if depth == NESTING_LIMIT {
                        return Err(self.refuse(open, "brackets are nested too deeply"));
                    }
                    self.flatten(group.stream(), depth + 1)?;
                    let close = self.push(Kind::Punctuation, bytes.end - 1..bytes.end);
                    self.tokens[open].kind = Kind::Open { close };
                    continue;
                }
            };
            self.push(kind, bytes);
        }
        Ok(())
    }

    fn push(&mut self, kind: Kind, bytes: Range<usize>) -> usize {
        self.tokens.push(Token { kind, bytes });
        self.tokens.len() - 1
    }

    pub fn parse(&self) -> Result<syn::File> {
        syn::parse2(self.stream.clone()).map_err(|error| {
            // An error at the end of the file has no place of its own.
            let bytes = error.span().byte_range();
            let offset = if bytes.is_empty() { self.text.trim_end().len() } else { bytes.start };
            anyhow!("{}: {error}", self.place(offset))
        })
    }

    /// The text of a token; empty beyond either end of the file.
    pub fn word(&self, token: usize) -> &str {
        let token = self.tokens.get(token);
        token.map_or("", |token| &self.text[token.bytes.clone()])
    }

    pub fn word_before(&self, token: usize) -> &str {
        self.word(token.wrapping_sub(1))
    }

    /// An identifier, as a name: `r#match` and `match` are the same.
    pub fn name(&self, token: usize) -> &str {
        self.word(token).trim_start_matches("r#")
    }

    /// Whether the tokens from `start` on are `words`.
    pub fn reads(&self, start: usize, words: &[&str]) -> bool {
        (start..).zip(words).all(|(at, word)| self.word(at) == *word)
    }

    pub fn is(&self, token: usize, kind: Kind) -> bool {
        self.tokens.get(token).is_some_and(|it| it.kind == kind)
    }

    /// The position after a token, or after the whole group that it opens.
    pub fn after(&self, token: usize) -> usize {
        match self.tokens.get(token).map(|token| token.kind) {
            Some(Kind::Open { close }) => close + 1,
            _ => token + 1,
        }
    }

    /// The value of a string literal.
    pub fn string(&self, token: usize) -> Option<String> {
        let literal = syn::parse_str::<syn::LitStr>(self.word(token));
        literal.ok().map(|literal| literal.value())
    }

    pub fn tokens_of(&self, node: &impl Spanned) -> Tokens {
        let bytes = node.span().byte_range();
        let from = |offset| self.tokens.partition_point(|it| it.bytes.start < offset);
        from(bytes.start)..from(bytes.end)
    }

    /// The bytes of at least one token.
    pub fn bytes_of(&self, tokens: Tokens) -> Range<usize> {
        self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end
    }

    pub fn place(&self, offset: usize) -> Place {
        Place {
            path: Arc::clone(&self.path),
            line: self.line_ends.partition_point(|&end| end < offset) + 1,
        }
    }

    /// An error that names the file and line of a token.
    pub fn refuse(&self, token: usize, reason: impl Display) -> Error {
        anyhow!("{}: {reason}", self.place(self.tokens[token].bytes.start))
    }
}
