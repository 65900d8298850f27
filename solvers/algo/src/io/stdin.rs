//! The reader behind `input!`.

use std::cell::RefCell;
use std::error::Error;
use std::fmt::Display;
use std::io::{BufRead, BufReader, Read, stdin};

use super::{Readable, digits::short_number, fail};

/// Declares and reads variables. Exits with 2 on bad input.
///
/// ```no_run
/// use algo::input;
/// use algo::io::{Bytes, Chars, Usize1};
///
/// input! {
///     n: usize, ratio: f64, name: String,  // any type that is `FromStr`
///     mut values: [i64; n],                // a `Vec`, which grows only as values arrive
///     counted: [u32],                      // a count, then that many
///     edges: [(Usize1, Usize1, u64); n],   // tuples; indices from 1 become indices from 0
///     table: [[u8; 3]; n],                 // a `Vec` of `Vec`s
///     letters: Chars, map: [Bytes; n],     // a word as `Vec<char>` or `Vec<u8>`
/// }
/// // It costs O(bytes read), and waits for no more input than it needs. It reads ahead into a
/// // buffer of its thread, so do all reading on one thread, and not through `io::run` as well.
/// ```
#[macro_export]
macro_rules! input {
    ($($($name:ident)+: $kind:tt),+ $(,)?) => {
        $(let $($name)+ = $crate::input!(@ stringify!($($name)+), $kind);)+
    };
    (@ $name:expr, [$kind:tt]) => {
        $crate::input!(@ $name, [$kind; $crate::input!(@ $name, usize)])
    };
    (@ $name:expr, [$kind:tt; $count:expr]) => {
        // The filter hides the unchecked count from `collect`.
        (0..$count).filter(|_| true).map(|_| $crate::input!(@ $name, $kind)).collect::<Vec<_>>()
    };
    (@ $name:expr, ($($kind:tt),+)) => {
        ($($crate::input!(@ $name, $kind)),+)
    };
    (@ $name:expr, $kind:ty) => {
        $crate::io::next::<$kind>(concat!(stringify!($kind), " for `", $name, "`"))
    };
}

thread_local!(static WORDS: RefCell<Words> = RefCell::default());

#[derive(Default)]
struct Words {
    source: Option<Box<dyn BufRead>>,
    /// Whole words, unread from `at` on.
    text: String,
    at: usize,
    newlines: usize,
}

/// Makes [`input!`] read from `source` from now on.
///
/// ```
/// algo::io::read_from("2  10 20".as_bytes());
/// algo::input! { values: [u8] }
/// assert_eq!(values, [10, 20]);
/// ```
pub fn read_from(source: impl Read + 'static) {
    let source: Box<dyn BufRead> = Box::new(BufReader::with_capacity(1 << 16, source));
    WORDS.with(|words| words.replace(Words { source: Some(source), ..Words::default() }));
}

/// Reads one word. `what` follows "expected".
#[inline]
pub fn next<K: Readable>(what: &str) -> K::Value {
    WORDS.with(|words| words.borrow_mut().next::<K>(what))
}

impl Words {
    #[inline]
    fn next<K: Readable>(&mut self, what: &str) -> K::Value {
        loop {
            match self.text.as_bytes().get(self.at) {
                None => self.refill(what),
                Some(byte) if !byte.is_ascii_whitespace() => break,
                Some(&byte) => {
                    self.newlines += usize::from(byte == b'\n');
                    self.at += 1;
                }
            }
        }
        if let Some((number, length)) = short_number(&self.text.as_bytes()[self.at..]) {
            if let Some(value) = K::from_number(number) {
                self.at += length;
                return value;
            }
        }
        let word = self.text[self.at..].split_ascii_whitespace().next().unwrap_or("");
        self.at += word.len();
        K::from_word(word).unwrap_or_else(|| self.refuse(what, format!("\"{:.40}\"", word)))
    }

    fn refill(&mut self, what: &str) {
        let source = self.source.get_or_insert_with(|| Box::new(BufReader::new(stdin())));
        self.text = match whole_words(source) {
            Ok(text) if text.is_empty() => self.refuse(what, "the end of the input"),
            Ok(text) => text,
            Err(cause) => self.refuse(what, cause),
        };
        self.at = if self.text.starts_with('\u{FEFF}') { 3 } else { 0 };
    }

    fn refuse(&self, what: &str, found: impl Display) -> ! {
        fail(&format!("line {}: expected {}, found {}", self.newlines + 1, what, found))
    }
}

fn whole_words(source: &mut dyn BufRead) -> Result<String, Box<dyn Error>> {
    let mut text = Vec::new();
    while text.len() < 1 << 28 {
        let block = source.fill_buf()?;
        let space = block.iter().rposition(u8::is_ascii_whitespace);
        let length = space.map_or(block.len(), |last| last + 1);
        text.extend(&block[..length]);
        source.consume(length);
        if space.is_some() || length == 0 {
            return Ok(String::from_utf8(text).or(Err("broken UTF-8 here or below"))?);
        }
    }
    Err("a word of 256 MiB".into())
}
