//! Running a program under limits, measuring it, and leaving nothing behind.
//!
//! On Unix a [`Runner`] does not spawn programs itself. It asks its *launcher*, a second copy of this
//! executable that does nothing else, for four reasons:
//!
//! - a child's peak memory never reads below its parent's, and the launcher stays small;
//! - the launcher has one run at a time, so every orphan that it adopts belongs to that run;
//! - it confines itself once, and every program that it starts inherits that;
//! - it outlives a judge that is interrupted or killed, just long enough to clean up.
//!
//! On Windows a second copy is needed only for the last of these.
//!
//! An executable that makes a [`Runner`] must call [`become_launcher_if_asked`] first in `main`.

mod companion;
mod crash;
mod file_name;
mod folder;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
pub mod os;
mod output;
mod program;
mod refusal;
mod runner;
mod scratch;
mod stderr;
#[cfg_attr(windows, allow(dead_code, reason = "only servers leave traces"))]
mod trace;
mod usage;
mod verdict;

use std::io;

pub use companion::{Channel, Exchange};
pub use crash::is_in_rust_library;
pub use file_name::FileName;
pub use folder::protect_case_files;
pub use os::{Link, become_launcher_if_asked};
pub use output::{Ends, Output};
pub use program::{Program, has_separator};
pub use refusal::Refusal;
pub use runner::{Runner, confines, is_confinement_lifted, lift_confinement};
pub use trace::{Probe, Trace, TracedRun};
pub use usage::{Ending, Limits, Usage, format_memory, format_time};
pub use verdict::Verdict;

/// Why a program could not be run. How one that did run fared is in its [`Usage`].
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// With the cause and, for the usual slips, what to type instead.
    #[error("{0}")]
    NotStarted(String),
    #[error("cannot {0}: {1}")]
    Cannot(&'static str, io::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

type Result<T> = std::result::Result<T, Error>;
