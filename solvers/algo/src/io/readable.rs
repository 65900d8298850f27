//! The kinds of value that `input!` reads.

use std::any::Any;
use std::str::FromStr;

/// How a word becomes a value.
///
/// ```
/// // Every type that is `FromStr` is readable. A kind of your own may yield another type:
/// struct YesOrNo;
/// impl algo::io::Readable for YesOrNo {
///     type Value = bool;
///     fn from_word(word: &str) -> Option<bool> {
///         matches!(word, "yes" | "no").then(|| word == "yes")
///     }
/// }
/// ```
pub trait Readable {
    /// The result.
    type Value;

    /// `None` refuses the word.
    fn from_word(word: &str) -> Option<Self::Value>;

    /// A shortcut for up to 7 digits.
    fn from_number(_: u64) -> Option<Self::Value> {
        None
    }
}

impl<T: FromStr + Any> Readable for T {
    type Value = T;

    fn from_word(word: &str) -> Option<T> {
        word.parse().ok()
    }

    #[inline]
    fn from_number(n: u64) -> Option<T> {
        // The compiler settles which type `T` is.
        cast(n).or(cast(n as i64)).or(cast(n as usize)).or(cast(n as u32)).or(cast(n as i32))
    }
}

fn cast<T: Any>(value: impl Any) -> Option<T> {
    <dyn Any>::downcast_mut(&mut Some(value)).and_then(Option::take)
}

/// An index counted from 1, read as a `usize` counted from 0. Refuses 0.
pub enum Usize1 {}

impl Readable for Usize1 {
    type Value = usize;

    fn from_word(word: &str) -> Option<usize> {
        usize::from_word(word)?.checked_sub(1)
    }

    #[inline]
    fn from_number(number: u64) -> Option<usize> {
        (number as usize).checked_sub(1)
    }
}

/// An index counted from 1, read as a `u32` counted from 0: a vertex of a graph. Refuses 0.
pub enum Vertex1 {}

impl Readable for Vertex1 {
    type Value = u32;

    fn from_word(word: &str) -> Option<u32> {
        u32::from_word(word)?.checked_sub(1)
    }

    #[inline]
    fn from_number(number: u64) -> Option<u32> {
        (number as u32).checked_sub(1)
    }
}

/// A word, read as a `Vec<char>`.
pub enum Chars {}

impl Readable for Chars {
    type Value = Vec<char>;

    fn from_word(word: &str) -> Option<Vec<char>> {
        Some(word.chars().collect())
    }
}

/// A word, read as a `Vec<u8>`.
pub enum Bytes {}

impl Readable for Bytes {
    type Value = Vec<u8>;

    fn from_word(word: &str) -> Option<Vec<u8>> {
        Some(word.as_bytes().to_vec())
    }
}
