//! The compilers on this machine, and their versions.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use itertools::Itertools;
use judge_build::cargo::minor_version;
use judge_host::files::RealPath;
use judge_host::tools::executable;

pub struct Compiler {
    pub path: PathBuf,
    /// What it says of itself; empty if it does not run.
    pub version: String,
}

impl Compiler {
    pub fn at(path: PathBuf) -> Self {
        let output = Command::new(&path).arg("--version").stdin(Stdio::null()).output();
        let version = output.map(|it| String::from_utf8_lossy(&it.stdout).into_owned());
        Self { path, version: version.unwrap_or_default() }
    }

    /// The one that Cargo uses.
    pub fn usual() -> Self {
        Self::at(env::var_os("RUSTC").unwrap_or("rustc".into()).into())
    }

    pub fn minor_version(&self) -> Option<u32> {
        minor_version(self.version.strip_prefix("rustc ")?)
    }

    /// Rust 1.`minor`, among rustup's toolchains or on the `PATH`. Nothing is ever downloaded.
    pub fn of_version(minor: u32) -> Option<Self> {
        let toolchains = judge_host::tools::rustup_toolchains().filter(|folder| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            name.split(['.', '-']).take(2).eq(["1", &minor.to_string()])
        });
        let path = env::var_os("PATH").unwrap_or_default();
        // Beside `rustup` is only its stand-in for one of those toolchains.
        let others =
            env::split_paths(&path).filter(|folder| !executable(folder, "rustup").exists());
        let folders = toolchains.map(|folder| folder.join("bin")).chain(others);
        let compilers =
            folders.map(|folder| executable(&folder, "rustc")).filter(|rustc| rustc.is_file());
        let mut compilers = compilers.unique_by(|it| it.real_path().ok()).map(Self::at);
        compilers.find(|compiler| compiler.minor_version() == Some(minor))
    }
}
