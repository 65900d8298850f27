//! Cuts a byte stream into words and lines, through one small buffer that stays in the cache.

use std::io::{self, ErrorKind, Read};
use std::ops::Range;

use crate::io::digits::{long_number, short_number};

const BLOCK: usize = 1 << 16;
/// Endless input without a separator must end in an error, not in exhausted memory.
const LONGEST_PIECE: usize = 1 << 28;
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub(crate) struct Scanner {
    source: Box<dyn Read>,
    buffer: Vec<u8>,
    /// The unread bytes are `buffer[start..end]`.
    start: usize,
    end: usize,
    /// Whether enough has been read to tell if there is a byte-order mark.
    begun: bool,
    exhausted: bool,
    /// The number of the line that `start` is on.
    pub line: usize,
    /// What cut the input short, if anything did.
    pub failure: Option<io::Error>,
}

impl Scanner {
    pub fn new(source: Box<dyn Read>) -> Scanner {
        Scanner {
            source,
            buffer: vec![0; BLOCK],
            start: 0,
            end: 0,
            begun: false,
            exhausted: false,
            line: 1,
            failure: None,
        }
    }

    #[inline]
    pub fn slice(&self, piece: Range<usize>) -> &[u8] {
        &self.buffer[piece]
    }

    /// Skips white space, and tells whether anything follows it.
    #[inline]
    pub fn skip_space(&mut self, within_line: bool) -> bool {
        while self.start < self.end || self.refill() {
            let byte = self.buffer[self.start];
            if !byte.is_ascii_whitespace() {
                return true;
            }
            if within_line && byte == b'\n' {
                return false;
            }
            self.line += usize::from(byte == b'\n');
            self.start += 1;
        }
        false
    }

    /// The value and length of the next word, if it is one to fifteen digits and not too near the
    /// end of the buffer.
    #[inline(always)]
    pub fn peek_number(&self) -> Option<(u64, usize)> {
        let unread = &self.buffer[self.start..self.end];
        short_number(unread).or_else(|| long_number(unread))
    }

    #[inline]
    pub fn advance(&mut self, length: usize) {
        self.start += length;
    }

    #[inline]
    pub fn take_word(&mut self) -> Range<usize> {
        self.take_until(|bytes| bytes.iter().position(u8::is_ascii_whitespace))
    }

    /// The rest of the line, without trailing white space.
    pub fn take_line(&mut self) -> Range<usize> {
        let mut line = self.take_until(find_newline);
        while line.end > line.start && self.buffer[line.end - 1].is_ascii_whitespace() {
            line.end -= 1;
        }
        line
    }

    #[inline]
    fn take_until(&mut self, find: impl Fn(&[u8]) -> Option<usize>) -> Range<usize> {
        let mut length = 0;
        loop {
            if let Some(offset) = find(&self.buffer[self.start + length..self.end]) {
                length += offset;
                break;
            }
            length = self.end - self.start;
            if !self.refill() {
                break;
            }
        }
        self.start += length;
        self.start - length..self.start
    }

    /// Adds to the unread bytes, and tells whether it could.
    #[cold]
    fn refill(&mut self) -> bool {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        let unread = self.end;
        if unread >= LONGEST_PIECE {
            self.fail(io::Error::new(ErrorKind::InvalidData, "a line of 256 MiB"));
        } else if unread + BLOCK / 2 > self.buffer.len() {
            self.buffer.resize(unread + BLOCK, 0);
        }
        while !self.exhausted && (!self.begun || self.end - self.start == unread) {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.exhausted = true,
                Ok(count) => self.end += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.fail(error),
            }
            if !self.begun {
                let head = &self.buffer[..self.end];
                self.start = 3 * usize::from(head.starts_with(BYTE_ORDER_MARK));
                // A pipe may deliver the mark a byte at a time.
                self.begun = head.len() >= 3 || !BYTE_ORDER_MARK.starts_with(head);
            }
        }
        self.end - self.start > unread
    }

    fn fail(&mut self, error: io::Error) {
        self.exhausted = true;
        self.failure = Some(error);
    }
}

fn find_newline(bytes: &[u8]) -> Option<usize> {
    // Without an early exit, the test of a chunk compiles to vector instructions.
    let is_clear = |chunk: &&[u8]| chunk.iter().fold(true, |all, &byte| all & (byte != b'\n'));
    let clear = 32 * bytes.chunks_exact(32).take_while(is_clear).count();
    let offset = bytes[clear..].iter().position(|&byte| byte == b'\n')?;
    Some(clear + offset)
}
