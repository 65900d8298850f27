//! What each online judge runs and accepts, as plain data.

pub mod codeforces;
mod problem;
mod profile;

pub use problem::{ProblemPage, is_letter};
pub use profile::{Profile, Sites, SubmitMethod, minor_version};

/// Sites compile what they get under the name that it comes with.
pub const FILE_NAME: &str = "main.rs";
