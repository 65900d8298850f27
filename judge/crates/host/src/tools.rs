//! Finding the programs that are installed, and noticing when they change.

use std::env;
use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use judge_run::os;
pub use judge_run::os::widen_stack;

use crate::user;

/// The file that this command's name stands for.
pub fn find(name: &OsStr) -> Option<PathBuf> {
    which::which(name).ok()
}

/// The file that holds the program of this name in `folder`.
pub fn executable(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{}", env::consts::EXE_SUFFIX))
}

pub fn is_executable(path: &Path) -> bool {
    // A bare name would be looked for on the `PATH`.
    which::which(Path::new(".").join(path)).is_ok()
}

/// Whether the file is executable and starts with `#!`.
pub fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    os::RUNS_SCRIPTS
        && is_executable(path)
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && &start == b"#!"
}

/// Whether it may only start the real program. Where scripts do not run, wrappers are executables.
pub fn may_be_wrapper(path: &Path) -> bool {
    !os::RUNS_SCRIPTS || is_script(path)
}

fn rustup_home() -> PathBuf {
    let usual = || user::home().unwrap_or_default().join(".rustup");
    env::var_os("RUSTUP_HOME").map_or_else(usual, PathBuf::from)
}

/// The folder of each.
pub fn rustup_toolchains() -> impl Iterator<Item = PathBuf> {
    crate::files::entries(&rustup_home().join("toolchains"))
}

/// The files, present or not, that decide which compiler rustup runs in `folder`. Looking at them
/// takes a hundredth of the time of asking it.
pub fn rustup_files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        rustup_toolchains().map(|toolchain| executable(&toolchain.join("bin"), "rustc")).collect();
    files.sort();
    files.push(rustup_home().join("settings.toml"));
    files.extend(rustup_pins(folder));
    files
}

/// Those of [`rustup_files`] that lie in `folder` and above it.
pub fn rustup_pins(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let pins = |folder: &Path| ["rust-toolchain", "rust-toolchain.toml"].map(|it| folder.join(it));
    folder.ancestors().flat_map(pins)
}
