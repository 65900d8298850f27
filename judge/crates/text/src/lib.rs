//! Text from outside: decoding it, and showing it so that it stays text.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use itertools::Itertools;

/// The UTF-8 byte-order mark, which some Windows editors put at the start of a file.
pub const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// One line in which everything can be seen and nothing acts on a terminal.
///
/// ```
/// assert_eq!(judge_text::escape(b"caf\xC3\xA9\xC2\xA0\x1B[2J\xFF"), r"café\u{a0}\x1b[2J\xff");
/// ```
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\0'..' ' | '\x7F' => shown += &(character as u8).escape_ascii().to_string(),
                _ if is_visible(character) => shown.push(character),
                _ => shown.extend(character.escape_unicode()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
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

fn is_visible(character: char) -> bool {
    // std has the table of printable characters. Behind a letter, accents count as printable.
    character.is_ascii() || format!("a{character}").escape_debug().count() == 2
}

/// A text file as a contest judge would hold it: no UTF-16, no byte-order mark, lines ended by LF.
///
/// Without a mark, bytes that are not UTF-8 pass through, since a case may hold them on purpose.
pub fn normalise(bytes: &[u8]) -> Vec<u8> {
    let decoded = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => Cow::Owned(encoding.decode(bytes).0.into_owned().into_bytes()),
        None => Cow::Borrowed(bytes),
    };
    let mut tidy = Vec::with_capacity(decoded.len());
    let mut rest = &decoded[..];
    while let Some(index) = memchr::memchr(b'\r', rest) {
        tidy.extend_from_slice(&rest[..index]);
        rest = &rest[index + 1..];
        if !rest.starts_with(b"\n") {
            tidy.push(b'\n');
        }
    }
    tidy.extend_from_slice(rest);
    tidy
}

/// Like [`normalise`], but bytes that are not UTF-8 become `U+FFFD`.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&normalise(bytes)).into_owned()
}

/// Whether [`normalise`] would leave this text as it is. Its size costs no memory.
pub fn is_normal(text: impl Read) -> io::Result<bool> {
    let mut text = BufReader::with_capacity(64 * 1024, text);
    if encoding_rs::Encoding::for_bom(text.fill_buf()?).is_some() {
        return Ok(false);
    }
    loop {
        let block = text.fill_buf()?;
        if block.is_empty() {
            return Ok(true);
        }
        if memchr::memchr(b'\r', block).is_some() {
            return Ok(false);
        }
        let length = block.len();
        text.consume(length);
    }
}

#[test]
fn an_untidy_text_is_noticed_and_becomes_the_clean_one() {
    for untidy in [
        &b"a\r\nb\r"[..],
        b"\xEF\xBB\xBFa\nb\n",
        b"\xFF\xFEa\0\r\0\n\0b\0\n\0",
        b"\xFE\xFF\0a\0\r\0\n\0b\0\n",
    ] {
        assert_eq!(normalise(untidy), b"a\nb\n");
        assert!(!is_normal(untidy).unwrap());
    }
    assert!(!is_normal(io::repeat(b'x').take(200_000).chain(&b"\r"[..])).unwrap());
}
