//! Online judges: what each runs and accepts, its addresses, and how a source file reaches it.
//!
//! A new site is a table in `sites.toml`. If it has an API, it is also a file in [`submit`].

mod codeforces;
pub mod net;
mod page;
mod problem;
mod profile;
mod sites;
pub mod submit;

pub use problem::{ProblemPage, is_letter};
pub use profile::{Profile, SubmitMethod};
pub use sites::Sites;
