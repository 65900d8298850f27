//! Buffered output whose errors a solver passes on with `?`.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use crate::io::{Error, Result};

/// A buffered writer for `write!` and `writeln!`. Each call costs O(bytes written).
///
/// ```
/// let mut output = algo::io::Output::new(std::io::stdout());
/// writeln!(output, "{} primes", 3)?;
/// output.line([2, 3, 5])?;
/// output.flush()?;
/// # Ok::<(), algo::io::Error>(())
/// ```
pub struct Output {
    sink: BufWriter<Box<dyn Write>>,
}

impl Output {
    /// Writes to `sink`, which needs no buffer of its own.
    pub fn new(sink: impl Write + 'static) -> Output {
        Output { sink: BufWriter::with_capacity(1 << 15, Box::new(sink)) }
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
        self.sink.write_fmt(text).map_err(Error::writing)
    }

    /// Writes `bytes` as they are. A large block goes out without being copied.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.sink.write_all(bytes).map_err(Error::writing)
    }

    /// Writes `items` with spaces between them, and ends the line.
    pub fn line<T: Display>(&mut self, items: impl IntoIterator<Item = T>) -> Result<()> {
        self.joined(items, " ")
    }

    /// Writes `items` with `separator` between them, and ends the line.
    pub fn joined<T: Display>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
    ) -> Result<()> {
        write_joined(&mut self.sink, items, separator).map_err(Error::writing)
    }

    /// Sends what is buffered, as an interactive problem needs after each question.
    pub fn flush(&mut self) -> Result<()> {
        self.sink.flush().map_err(Error::writing)
    }
}

pub fn write_joined<T: Display>(
    sink: &mut impl Write,
    items: impl IntoIterator<Item = T>,
    separator: &str,
) -> io::Result<()> {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            sink.write_all(separator.as_bytes())?;
        }
        write!(sink, "{}", item)?;
    }
    sink.write_all(b"\n")
}
