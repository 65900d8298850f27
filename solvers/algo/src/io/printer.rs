//! Output that needs no `?`.

use std::fmt::{Arguments, Display};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::process;

use super::fail;

/// A buffer for stdout, sent on drop.
///
/// ```
/// let mut out = algo::io::Printer::new();
/// writeln!(out, "{} primes", 3);
/// out.line([2, 3, 5]);
/// // Each call costs O(bytes written). A closed pipe ends the process with exit code 0, and any
/// // other failure with 2. `process::exit` drops nothing, so call `flush` before it.
/// ```
pub struct Printer(BufWriter<Box<dyn Write>>);

#[allow(clippy::new_without_default)]
impl Printer {
    /// An empty buffer.
    pub fn new() -> Printer {
        Printer(BufWriter::new(Box::new(io::stdout())))
    }

    /// A printer for an interactive problem: it sends each line as soon as that ends.
    pub fn interactive() -> Printer {
        // Stdout has a buffer of its own, for one line.
        Printer(BufWriter::with_capacity(0, Box::new(io::stdout())))
    }

    /// A printer for `sink`, which needs no buffer of its own.
    pub fn to(sink: impl Write + 'static) -> Printer {
        Printer(BufWriter::new(Box::new(sink)))
    }

    /// What `writeln!` calls.
    pub fn write_fmt(&mut self, text: Arguments) {
        check(self.0.write_fmt(text))
    }

    /// Writes `items` with spaces between them, and ends the line.
    pub fn line<T: Display>(&mut self, items: impl IntoIterator<Item = T>) {
        self.joined(items, " ")
    }

    /// Writes `items` with `separator` between them, and ends the line.
    pub fn joined<T: Display>(&mut self, items: impl IntoIterator<Item = T>, separator: &str) {
        check(crate::io::output::write_joined(&mut self.0, items, separator))
    }

    /// Sends what is buffered.
    pub fn flush(&mut self) {
        check(self.0.flush())
    }
}

impl Drop for Printer {
    fn drop(&mut self) {
        self.flush()
    }
}

fn check(written: io::Result<()>) {
    match written {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(cause) => fail(&format!("cannot write the output: {}", cause)),
        Ok(()) => {}
    }
}
