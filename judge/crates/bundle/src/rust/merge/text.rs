//! The text of a bundle, which remembers where each of its lines came from.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;

use super::read::source::{Context, Kind, LexedFile};
use crate::place::Place;

/// Where a packed line is broken, so that a compiler's message can still quote it.
const PACKED_WIDTH: usize = 160;

/// How much of its layout a text keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    AsWritten,
    /// Indented by tabs, which saves an eighth.
    Tabbed,
    /// Without comments, indentation and blank lines.
    Stripped,
    /// With only the spaces that keep tokens apart.
    Packed,
}

#[derive(Clone, Default)]
pub struct Text {
    text: String,
    /// By line; the last one may still be growing.
    origins: Vec<Option<Place>>,
    /// Whether whole lines were just left out, which may bring blank lines together.
    is_at_gap: bool,
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where a line, counted from 1, was written.
    pub fn origin(&self, line: usize) -> Option<&Place> {
        self.origins.get(line.checked_sub(1)?)?.as_ref()
    }

    /// Appends the bundler's own words.
    pub fn write(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            self.push(line, None);
        }
    }

    /// Appends a stretch of a file.
    pub fn copy(&mut self, source: &LexedFile, bytes: Range<usize>) {
        let mut offset = bytes.start;
        for line in source.text[bytes].split_inclusive('\n') {
            let follows_blank = self.text.ends_with("\n\n");
            if self.is_at_gap && follows_blank && line.trim_start().starts_with('}') {
                self.text.pop();
                self.origins.pop();
            }
            let opens_block = self.text.is_empty() || self.text.ends_with("{\n");
            if !(self.is_at_gap && line == "\n" && (follows_blank || opens_block)) {
                self.push(line, Some(source.place(offset)));
            }
            offset += line.len();
        }
    }

    /// Appends what stands in for the text at `place`.
    pub fn substitute(&mut self, text: &str, place: Place) {
        match text {
            "" => self.is_at_gap = self.text.is_empty() || self.text.ends_with('\n'),
            _ => self.push(text, Some(place)),
        }
    }

    /// Both must end a line.
    pub fn append(&mut self, other: Self) {
        self.text += &other.text;
        self.origins.extend(other.origins);
    }

    /// Replaces bytes within one line.
    pub fn patch(&mut self, bytes: Range<usize>, replacement: &str) {
        let is_in_line = self.text.get(bytes.clone()).is_some_and(|old| !old.contains('\n'));
        if is_in_line && !replacement.contains('\n') {
            self.text.replace_range(bytes, replacement);
        }
    }

    /// Ends the line, and takes back any blank lines before it.
    pub fn end_line(&mut self) {
        let length = self.text.trim_end().len();
        let cut = self.text.split_off(length);
        let blank_lines = cut.split_inclusive('\n').count().saturating_sub(1);
        self.origins.truncate(self.origins.len().saturating_sub(blank_lines));
        self.origins.resize(self.origins.len().max(1), None);
        self.text.push('\n');
    }

    /// `piece` holds no line break before its end.
    fn push(&mut self, piece: &str, origin: Option<Place>) {
        if self.text.is_empty() || self.text.ends_with('\n') {
            self.origins.push(None);
        }
        if let Some(line @ None) = self.origins.last_mut() {
            *line = origin;
        }
        self.text += piece;
        self.is_at_gap = false;
    }

    pub(super) fn source(&self) -> Result<LexedFile> {
        LexedFile::new(Path::new("the bundle"), &self.text)
    }

    /// The same program in fewer bytes.
    pub fn with_spacing(&self, spacing: Spacing) -> Result<Self> {
        match spacing {
            Spacing::AsWritten => Ok(self.clone()),
            Spacing::Tabbed => self.tabbed(),
            Spacing::Stripped | Spacing::Packed => {
                self.without_comments(spacing == Spacing::Packed)
            }
        }
    }

    fn tabbed(&self) -> Result<Self> {
        let source = self.source()?;
        let mut text = String::new();
        let mut end = 0;
        // Only between tokens, so that a string of several lines keeps its spaces.
        for token in &source.tokens {
            for (index, line) in source.text[end..token.bytes.start].split('\n').enumerate() {
                let rest = if index == 0 { line } else { line.trim_start_matches("    ") };
                text.extend((index > 0).then_some('\n'));
                text.extend(std::iter::repeat_n('\t', (line.len() - rest.len()) / 4));
                text += rest;
            }
            text += &source.text[token.bytes.clone()];
            end = token.bytes.end;
        }
        Ok(Self { text: text + &source.text[end..], ..self.clone() })
    }

    fn without_comments(&self, is_packed: bool) -> Result<Self> {
        let source = self.source()?;
        let mut result = Self::default();
        let is_comment = |at| source.is(at, Kind::DocComment);
        let is_word = |at| {
            source.word(at).starts_with(|it: char| it.is_alphanumeric() || "_'\"".contains(it))
        };
        let is_operator = |at| !is_word(at) && !"()[]{},;".contains(source.word(at));
        let mut previous = None;
        let mut line_start = 0;
        for (at, token) in source.tokens.iter().enumerate() {
            if is_comment(at) && token.context != Context::MacroArgument {
                continue;
            }
            if let Some(before) = previous.replace(at) {
                let gap = &source.text[source.bytes_of(before..before + 1).end..token.bytes.start];
                let has_room = is_packed && result.text.len() < line_start + PACKED_WIDTH;
                let would_join = is_word(before) && (is_word(at) || source.word(at) == "#")
                    || is_operator(before) && is_operator(at)
                    || source.is(before, Kind::Literal) && source.word(at) == ".";
                if is_comment(before) || gap.contains('\n') && !has_room {
                    result.write("\n");
                    line_start = result.text.len();
                } else if !gap.is_empty() && (!is_packed || would_join) {
                    result.write(" ");
                }
            }
            let origin = self.origin(source.place(token.bytes.start).line);
            for line in source.word(at).split_inclusive('\n') {
                result.push(line, origin.cloned());
            }
        }
        result.end_line();
        Ok(result)
    }
}
