//! A source file and its tokens. The bundler edits the text at the places that tokens point to, so
//! comments and strings come through untouched.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::iter;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context as _, Error, Result, anyhow, ensure};

use super::lexer;
use super::lexer::Token;
pub use super::lexer::{Context, Kind};
use crate::place::Place;

/// Far above any site's limit.
const SIZE_LIMIT: u64 = 4 << 20;

/// Positions in a file's list of tokens, as opposed to bytes.
pub type Tokens = Range<usize>;

pub struct LexedFile {
    pub path: Arc<Path>,
    pub text: String,
    pub tokens: Vec<Token>,
    line_ends: Vec<usize>,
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

impl LexedFile {
    pub fn new(path: &Path, text: &str) -> Result<Self> {
        // The compiler discards these too, and they are not legal in the middle of a file.
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if text.starts_with("#!/") {
            text.drain(..text.find('\n').unwrap_or(text.len()));
        }
        let line_ends = text.match_indices('\n').map(|(end, _)| end).collect();
        Self { path: path.into(), text, tokens: Vec::new(), line_ends }.tokenized()
    }

    fn tokenized(mut self) -> Result<Self> {
        let tokens = lexer::tokenize(&self.text);
        self.tokens = tokens.map_err(|(at, reason)| anyhow!("{}: {reason}", self.place(at)))?;
        Ok(self)
    }

    /// With stretches of bytes replaced, which must be in order. Code keeps its line numbers.
    pub fn patched(&self, patches: &[(Range<usize>, String)]) -> Result<Self> {
        let mut text = String::new();
        let mut line_ends = Vec::new();
        let mut start = 0;
        let last = (self.text.len()..self.text.len(), String::new());
        for (bytes, replacement) in patches.iter().chain([&last]) {
            let base = text.len();
            let kept = bytes.start.saturating_sub(start);
            let ends = self.line_ends.iter().filter(|end| (start..bytes.end).contains(end));
            line_ends.extend(ends.map(|end| base + kept.min(end - start)));
            text.extend([&self.text[start..start + kept], replacement]);
            start = start.max(bytes.end);
        }
        Self { path: Arc::clone(&self.path), text, tokens: Vec::new(), line_ends }.tokenized()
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
        let word = self.word(token);
        word.strip_prefix("r#").unwrap_or(word)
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

    /// The positions in `tokens` that are not within brackets there.
    pub fn top_level(&self, tokens: Tokens) -> impl Iterator<Item = usize> {
        let positions = iter::successors(Some(tokens.start), |&at| Some(self.after(at)));
        positions.take_while(move |&at| at < tokens.end)
    }

    /// Likewise, but not within `<...>` either.
    pub fn outside_angles(&self, tokens: Tokens) -> impl Iterator<Item = usize> {
        let mut depth = 0;
        self.top_level(tokens).filter(move |&at| {
            depth += i32::from(self.word(at) == "<") - i32::from(self.word(at) == ">");
            depth == 0
        })
    }

    /// What lies between a bracket and its partner; nothing after any other token.
    pub fn inside(&self, open: usize) -> Tokens {
        open + 1..(self.after(open) - 1).max(open + 1)
    }

    pub fn is_open(&self, token: usize) -> bool {
        self.after(token) > token + 1
    }

    /// The value of a string literal.
    pub fn string(&self, token: usize) -> Option<String> {
        let (prefix, rest) = self.word(token).split_once('"')?;
        let (content, _) = rest.rsplit_once('"')?;
        if prefix.starts_with('r') {
            return Some(content.to_owned());
        }
        let mut value = String::new();
        rustc_lexer::unescape::unescape_str(content, &mut |_, letter| value.extend(letter));
        (prefix.is_empty() && self.is(token, Kind::Literal)).then_some(value)
    }

    /// The bytes of at least one token.
    pub fn bytes_of(&self, tokens: Tokens) -> Range<usize> {
        self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end
    }

    pub fn place(&self, offset: usize) -> Place {
        Place {
            file: Arc::clone(&self.path),
            line: self.line_ends.partition_point(|&end| end < offset) + 1,
        }
    }

    pub fn place_of(&self, token: usize) -> Place {
        self.place(self.tokens.get(token).map_or(0, |it| it.bytes.start))
    }

    /// An error that names the file and line of a token.
    pub fn refuse(&self, token: usize, reason: impl Display) -> Error {
        anyhow!("{}: {reason}", self.place_of(token))
    }
}
