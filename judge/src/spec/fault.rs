//! What a spec's functions return when something is wrong.

use std::cell::Cell;
use std::error::Error;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use crate::Verdict;

/// A reason to fail an output. In a property, `?` turns it into a failure of that property.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(super) verdict: Verdict,
    pub(super) message: String,
}

impl Fault {
    /// The output is wrong: `WA`.
    pub fn wrong(message: impl Into<String>) -> Self {
        Self { verdict: Verdict::WrongAnswer, message: message.into() }
    }

    /// The case or the spec is wrong, not the solver: `ERROR`.
    pub fn broken(message: impl Into<String>) -> Self {
        Self { verdict: Verdict::Error, message: message.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl Error for Fault {}

/// Returns [`Fault::wrong`](crate::spec::Fault::wrong) with a formatted message unless the
/// condition holds. It works in checkers and in properties.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::spec::Fault::wrong(format!($($message)+)).into()),
        }
    };
}

thread_local! {
    static LAST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Has panics inside [`catch_panic`] recorded and not printed: shrinking may cause hundreds.
pub(super) fn record_panics() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_CATCHING.get() {
            LAST_PANIC.set(Some(info.to_string().replacen('\n', " ", 1)));
        } else {
            print(info);
        }
    }));
}

/// Runs a spec's own code. The error is the place and the message of its panic.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    outcome.map_err(|_| LAST_PANIC.take().unwrap_or_else(|| "panicked".to_owned()))
}

/// Runs code whose failure, by fault or by panic, cannot be the solver's.
pub(super) fn blame_spec<T>(
    what: &str,
    work: impl FnOnce() -> Result<T, Fault>,
) -> Result<T, Fault> {
    let outcome = catch_panic(work).and_then(|result| result.map_err(|fault| fault.message));
    outcome.map_err(|message| Fault::broken(format!("{what}: {message}")))
}
