//! What the end-to-end tests share: the built programs, a scratch folder, and a way to run them.

mod programs;
mod run;
mod sandbox;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use damage::{for_damaged, for_some_damaged};
pub use programs::{cargo, compile, judge_executable, solver_executable};
pub use run::{Run, eventually, quoted};
pub use sandbox::Sandbox;

/// The top of this checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Runs the judge in this checkout.
pub fn judge(arguments: &[&str]) -> Run {
    Run::of(programs::judge_command(root()).args(arguments), "")
}

/// A path in the outside test data, which is not part of the project. Says so if it is missing.
pub fn shared_data(path: &str) -> Option<PathBuf> {
    let found = root().join("../shared/data").join(path).canonicalize().ok();
    if found.is_none() {
        skip(&format!("../shared/data/{path} is not here"));
    }
    found
}

/// Says that a test was skipped. libtest would hide an `eprintln!`.
pub fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    let line = format!("skipped {test}: {reason}\n");
    io::stderr().write_all(line.as_bytes()).unwrap();
}
