//! What each online judge runs and accepts, as plain data.

mod profile;

pub use profile::{Profile, Protocol, Sites, minor_version};

/// Sites compile what they get under the name that it comes with.
pub const FILE_NAME: &str = "main.rs";
