//! Why reading or writing failed.

use std::fmt;
use std::io::ErrorKind;

/// The result of reading or writing.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a solver stopped early: one line of text.
#[derive(Debug)]
pub struct Error {
    message: String,
    /// Whether the output is a pipe that was closed, which is no fault of the solver.
    pub(super) reader_left: bool,
}

impl Error {
    /// An error that names no line of the input, unlike `Input::error`.
    pub fn new(message: impl fmt::Display) -> Error {
        Error { message: message.to_string(), reader_left: false }
    }

    pub(super) fn writing(cause: std::io::Error) -> Error {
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
