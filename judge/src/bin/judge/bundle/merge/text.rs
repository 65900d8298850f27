//! The text of a bundle, which remembers where each of its lines came from.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;

use super::source::{Kind, Place, Source};

#[derive(Default)]
pub struct Text {
    text: String,
    /// By line; the last one may still be growing.
    origins: Vec<Option<Place>>,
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
    pub fn copy(&mut self, source: &Source, bytes: Range<usize>) {
        let mut offset = bytes.start;
        for line in source.text[bytes].split_inclusive('\n') {
            self.push(line, Some(source.place(offset)));
            offset += line.len();
        }
    }

    /// Appends what stands in for the text at `place`.
    pub fn substitute(&mut self, text: &str, place: Place) {
        if !text.is_empty() {
            self.push(text, Some(place));
        }
    }

    /// Ends the line, and takes back any blank lines before it.
    pub fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end().len());
        self.origins.truncate(self.text.lines().count());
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
    }

    /// The same program without comments, indentation and blank lines.
    pub fn stripped(&self) -> Result<Self> {
        let source = Source::new(Path::new("the bundle"), &self.text)?;
        let mut stripped = Self::default();
        let mut previous_end = None;
        for token in source.tokens.iter().filter(|it| it.kind != Kind::DocComment) {
            match previous_end.map_or("", |end| &source.text[end..token.bytes.start]) {
                "" => {}
                gap if gap.contains('\n') => stripped.write("\n"),
                _ => stripped.write(" "),
            }
            let origin = self.origin(source.place(token.bytes.start).line);
            for line in source.text[token.bytes.clone()].split_inclusive('\n') {
                stripped.push(line, origin.cloned());
            }
            previous_end = Some(token.bytes.end);
        }
        stripped.end_line();
        Ok(stripped)
    }
}
