//! A solver's entry point: checked input, buffered output, and errors that name the line.

pub mod queries;

mod input;
mod output;
mod scanner;

use std::fmt;
use std::io::{ErrorKind, Write};
use std::process;

pub use crate::io::input::Input;
pub use crate::io::output::Output;

/// The result of reading or writing.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a solver stopped early: one line of text.
#[derive(Debug)]
pub struct Error {
    message: String,
    reader_left: bool,
}

impl Error {
    /// An error about something other than the input, for which there is [`Input::error`].
    pub fn new(message: impl fmt::Display) -> Error {
        Error { message: message.to_string(), reader_left: false }
    }

    pub(crate) fn writing(cause: std::io::Error) -> Error {
        Error {
            message: format!("cannot write the output: {}", cause),
            reader_left: cause.kind() == ErrorKind::BrokenPipe,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Runs `solve` on stdin and stdout, then ends the process.
///
/// An error becomes one line on stderr and exit code 2. A closed pipe ends the run quietly with 0.
/// Input that `solve` leaves unread is ignored, unless it calls [`Input::end`].
///
/// ```no_run
/// algo::io::run(|input, output| {
///     let count = input.number("the count", 1..=200_000)?;
///     let values: Vec<i64> = input.numbers(count, "a value", -1000..=1000)?;
///     input.end()?;
///     writeln!(output, "{}", values.iter().sum::<i64>())
/// })
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ! {
    let mut input = Input::new(std::io::stdin());
    let mut output = Output::new(std::io::stdout());
    let solved = solve(&mut input, &mut output);
    let flushed = output.flush();
    match solved.and(input.check_source()).and(flushed) {
        Err(error) if !error.reader_left => {
            // Unlike `eprintln!`, this does not panic when stderr is closed too.
            let _ = writeln!(std::io::stderr(), "{}", error);
            process::exit(2)
        }
        _ => process::exit(0),
    }
}
