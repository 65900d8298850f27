//! Reads numbers, words and lines, each with a description that an error can quote.

use std::convert::TryFrom;
use std::fmt::{self, Display};
use std::io::{Cursor, Read};
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::{Range, RangeBounds};
use std::str::{self, FromStr};

use crate::io::scanner::Scanner;
use crate::io::{Error, Result};

/// A reader that passes over CRLF, a byte-order mark, extra spaces and blank lines.
/// `what` completes the sentence "expected ...".
///
/// # Cost
///
/// Each call takes O(bytes read) and waits for no more input than it needs, so interactive
/// problems work.
///
/// ```
/// let mut input = algo::io::Input::from("2 apples 0.5\n10 99\n");
/// let count = input.number("the count", 1..=5)?;
/// assert_eq!(input.word("a fruit")?, "apples");
/// let ratio: f64 = input.word_with("a ratio", |word| word.parse().ok())?;
/// let error = input.numbers(count, "a price", 0..=50).unwrap_err();
/// assert_eq!(error.to_string(), "line 2: expected a price (0 to 50), found \"99\"");
/// # Ok::<(), algo::io::Error>(())
/// ```
pub struct Input {
    scanner: Scanner,
    /// Whether the end of the line counts as the end of the input.
    pub(crate) within_line: bool,
    last_line_read: usize,
}

impl From<&str> for Input {
    fn from(text: &str) -> Input {
        Input::new(Cursor::new(text.to_owned()))
    }
}

impl Input {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: impl Read + 'static) -> Input {
        Input { scanner: Scanner::new(Box::new(source)), within_line: false, last_line_read: 1 }
    }

    /// The next word as an integer in `range`. `..` allows any value of the type.
    #[inline(always)]
    pub fn number<T>(&mut self, what: &str, range: impl RangeBounds<T>) -> Result<T>
    where
        T: FromStr + TryFrom<u64> + PartialOrd + Display,
    {
        if self.has_more() {
            if let Some((value, length)) = self.scanner.peek_number() {
                if let Some(value) = T::try_from(value).ok().filter(|it| range.contains(it)) {
                    self.last_line_read = self.scanner.line;
                    self.scanner.advance(length);
                    return Ok(value);
                }
            }
        }
        let what = InRange(what, range.start_bound(), range.end_bound());
        self.read(&what, Scanner::take_word, |word| {
            word.parse().ok().filter(|value| range.contains(value))
        })
    }

    /// The next `count` integers, each in `range`. Memory grows only as they arrive.
    pub fn numbers<T, R>(&mut self, count: usize, what: &str, range: R) -> Result<Vec<T>>
    where
        T: FromStr + TryFrom<u64> + PartialOrd + Display,
        R: RangeBounds<T> + Clone,
    {
        let next = |_| self.number(what, range.clone());
        (0..count).map(next).collect()
    }

    /// The next run of characters other than white space.
    pub fn word(&mut self, what: &str) -> Result<String> {
        self.word_with(what, |word| Some(word.to_owned()))
    }

    /// The next word as `parse` converts it, without a copy. `None` refuses the word.
    pub fn word_with<T>(&mut self, what: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        self.read(&what, Scanner::take_word, parse)
    }

    /// The text from the next word to the end of its line, trimmed.
    pub fn line(&mut self, what: &str) -> Result<String> {
        self.line_with(what, |line| Some(line.to_owned()))
    }

    /// The next [`line`](Input::line) as `parse` converts it. `None` refuses the line.
    pub fn line_with<T>(&mut self, what: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<T> {
        self.read(&what, Scanner::take_line, parse)
    }

    /// Whether another word follows.
    #[inline]
    pub fn has_more(&mut self) -> bool {
        self.scanner.skip_space(self.within_line)
    }

    /// Fails unless only white space is left.
    pub fn end(&mut self) -> Result<()> {
        if self.has_more() {
            return self.read(&self.end_name(), Scanner::take_word, |_| None);
        }
        self.check_source()
    }

    /// The error "line N: expected `what`", for the line that was read last.
    pub fn error(&self, what: impl Display) -> Error {
        Error::new(format!("line {}: expected {}", self.last_line_read, what))
    }

    #[inline]
    pub(crate) fn check_source(&self) -> Result<()> {
        let line = self.scanner.line;
        self.scanner.failure.as_ref().map_or(Ok(()), |cause| {
            let message = format!("line {}: expected readable text, found {}", line, cause);
            Err(Error::new(message))
        })
    }

    fn end_name(&self) -> &'static str {
        if self.within_line { "the end of the line" } else { "the end of the input" }
    }

    #[inline(never)]
    fn read<T>(
        &mut self,
        what: &dyn Display,
        take: impl FnOnce(&mut Scanner) -> Range<usize>,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        let piece = self.has_more().then(|| take(&mut self.scanner));
        self.last_line_read = self.scanner.line;
        self.check_source()?;
        let found = match piece.map(|piece| str::from_utf8(self.scanner.slice(piece))) {
            Some(Ok(text)) => match parse(text) {
                Some(value) => return Ok(value),
                None => quote(text),
            },
            Some(Err(_)) => "bytes that are not UTF-8".to_owned(),
            None => self.end_name().to_owned(),
        };
        Err(self.error(format!("{}, found {}", what, found)))
    }
}

/// Escapes and shortens `text`, so that the error stays one readable line.
fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}... ({} characters)", &text[..cut], text.chars().count()),
        None => format!("{:?}", text),
    }
}

/// A description with its range, which is spelt out only if there is an error.
struct InRange<'a, T>(&'a str, Bound<&'a T>, Bound<&'a T>);

impl<T: Display> Display for InRange<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0)?;
        match (self.1, self.2) {
            (Included(low), Included(high)) => write!(formatter, " ({} to {})", low, high),
            (Included(low), Excluded(high)) => write!(formatter, " ({} to under {})", low, high),
            (Included(low), Unbounded) => write!(formatter, " (at least {})", low),
            (_, Included(high)) => write!(formatter, " (at most {})", high),
            (_, Excluded(high)) => write!(formatter, " (under {})", high),
            (_, Unbounded) => formatter.write_str(" (an integer)"),
        }
    }
}
