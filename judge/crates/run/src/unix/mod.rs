//! All that is particular to Unix. `windows/mod.rs` offers the same names.

mod channel;
mod child;
#[cfg_attr(not(target_os = "linux"), path = "no_confinement.rs")]
mod confinement;
pub mod desktop;
mod files;
mod launcher;
mod link;
#[cfg(target_os = "macos")]
mod macos;
mod process;
mod stderr;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;
mod warm;
mod words;

pub use std::io::pipe;
pub(crate) use std::os::fd::AsFd as AsHandle;

pub(crate) use channel::Job;
pub(crate) use confinement::is_available as can_confine;
pub use files::*;
pub use launcher::become_launcher_if_asked;
pub use link::Link;
pub use process::*;
pub(crate) use system::widen_pipe;
pub(crate) use warm::Servers;
pub use words::*;

/// Elsewhere a server's orphans go unnoticed, and nothing shows that its figures are right.
pub const RUNS_WARM: bool = cfg!(target_os = "linux");
