//! Stands in for `linux.rs` on other Unix systems.
//!
//! Except on macOS, only the wall deadline stops a run; time and memory are judged once it has
//! ended, and a process that leaves the run's group is not found.

use std::os::fd::{AsFd, OwnedFd};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, io};

use rustix::process::Pid;

#[cfg(target_os = "macos")]
pub(super) use super::macos::Meter;

/// Apple's systems report bytes.
pub(super) const MAXRSS_UNITS_IN_KIB: u64 = if cfg!(target_vendor = "apple") { 1024 } else { 1 };

pub(super) fn own_executable() -> io::Result<PathBuf> {
    env::current_exe()
}

pub(crate) fn widen_pipe(_: impl AsFd) {}

pub(super) fn adopt_orphans() {}

pub(super) fn exit_notice(_: Pid) -> Option<OwnedFd> {
    None
}

pub(super) fn set_backstop(_: Pid, _: Duration) {}

#[cfg(not(target_os = "macos"))]
#[derive(Default)]
pub(super) struct Meter {
    pub so_far: crate::usage::Reading,
    pub has_orphan: bool,
}

#[cfg(not(target_os = "macos"))]
impl Meter {
    pub fn read(&mut self) {}

    pub fn kill_orphans(&mut self) {}
}
