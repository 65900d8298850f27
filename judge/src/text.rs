//! Text from outside: decoding it, and showing it so that it stays text.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

/// The UTF-8 byte-order mark, which some Windows editors put at the start of a file.
pub const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// One line in which everything can be seen and nothing acts on a terminal.
///
/// ```
/// assert_eq!(judge::text::escape(b"caf\xC3\xA9\xC2\xA0\x1B[2J\xFF"), r"café\u{a0}\x1b[2J\xff");
/// ```
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\t' | '\n' | '\r' => shown.extend(character.escape_default()),
                _ if character.is_ascii_control() => push_byte(&mut shown, character as u8),
                _ if is_visible(character) => shown.push(character),
                _ => shown.extend(character.escape_unicode()),
            }
        }
        for &byte in chunk.invalid() {
            push_byte(&mut shown, byte);
        }
    }
    shown
}

/// Like [`escape`], but line breaks stay. A final one is dropped.
pub fn escape_lines(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    let lines = bytes.strip_suffix(b"\n").unwrap_or(bytes).split(|&byte| byte == b'\n');
    lines.map(|line| escape(line.strip_suffix(b"\r").unwrap_or(line))).join("\n")
}

/// At most `limit` characters of `text`, and `…` where there were more.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// A number with its noun: `1 case`, `2 cases`, `3 properties`.
pub fn count(number: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) => format!("{number} {stem}ies"),
        None => format!("{number} {noun}s"),
    }
}

/// `index`, moved back to the start of the UTF-8 character that it falls in.
pub fn character_start(bytes: &[u8], index: usize) -> usize {
    let mut candidates = (index.saturating_sub(3)..=index).rev();
    candidates.find(|&start| !is_inside_character(bytes, start)).unwrap_or(index)
}

/// Whether the byte at `index` continues a UTF-8 character.
pub fn is_inside_character(bytes: &[u8], index: usize) -> bool {
    bytes.get(index).is_some_and(|byte| byte & 0xC0 == 0x80)
}

fn push_byte(shown: &mut String, byte: u8) {
    let _ = write!(shown, "\\x{byte:02x}");
}

fn is_visible(character: char) -> bool {
    // std has the table of printable characters. Behind a letter, accents count as printable.
    character.is_ascii() || format!("a{character}").escape_debug().count() == 2
}

/// The two byte orders of UTF-16, which PowerShell's `>` and Notepad's "Unicode" write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Utf16 {
    LittleEndian,
    BigEndian,
}

impl Utf16 {
    /// Recognises the start of a file by its byte-order mark, or by ASCII spaced out with zeros.
    pub(crate) fn detect(start: &[u8]) -> Option<Self> {
        [Self::LittleEndian, Self::BigEndian].into_iter().find(|order| {
            let is_text = |unit: u16| matches!(unit, 0x09..=0x0D | 0x20..=0x7E);
            order.units(start).next() == Some(0xFEFF)
                || start.len() >= 4 && order.units(start).take(16).all(is_text)
        })
    }

    fn units(self, bytes: &[u8]) -> impl Iterator<Item = u16> {
        bytes.as_chunks().0.iter().map(move |&pair| match self {
            Self::LittleEndian => u16::from_le_bytes(pair),
            Self::BigEndian => u16::from_be_bytes(pair),
        })
    }
}

/// A text file as a contest judge would hold it: no UTF-16, no byte-order mark, lines ended by LF.
///
/// Bytes that are not UTF-8 pass through, since a case may hold them on purpose.
pub fn normalise(mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    if let Some(order) = Utf16::detect(&bytes) {
        ensure!(bytes.len().is_multiple_of(2), "it is UTF-16, but ends inside a character");
        let text: Result<String, _> = char::decode_utf16(order.units(&bytes)).collect();
        bytes = text.context("it starts as UTF-16, but is not valid UTF-16")?.into_bytes();
    }
    if memchr::memchr(b'\n', &bytes).is_none() {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    let mut rest = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
    let mut tidy = Vec::with_capacity(rest.len());
    while let Some(index) = memchr::memmem::find(rest, b"\r\n") {
        tidy.extend_from_slice(&rest[..index]);
        rest = &rest[index + 1..];
    }
    tidy.extend_from_slice(rest);
    Ok(tidy)
}
