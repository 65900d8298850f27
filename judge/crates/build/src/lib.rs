//! Turning source into programs: crates through Cargo, and files through their own compilers.
//!
//! Solvers, references, generators, checkers, interactors and validators all come this way.

pub mod cargo;
mod compile;
mod confinement;
mod debug;
mod dependency_file;
mod flags;
mod folder;
mod go;
mod grader;
mod header;
mod heap;
mod inputs;
pub mod java;
mod language;
mod library;
mod servers;
mod source;
mod template;

use anyhow::{Context, Result, bail};
pub use flags::HeaderFolders;
pub use folder::Files;
pub use header::become_precompiler_if_asked;
use judge_run::{Limits, Program};
pub use language::{Language, Languages};
pub use servers::{Traced, warmed};
pub use source::Source;

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// With what the compiler had to say.
    #[error("it does not compile:\n{0}")]
    Rejected(String),
    #[error("{language} needs {tool}, which is not installed; languages.toml can name another")]
    MissingTool { tool: String, language: String },
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Run(#[from] judge_run::Error),
    #[error(transparent)]
    Other(#[from] anyhow::Error),
}

pub struct Compiled {
    pub program: Program,
    /// Empty if the compiler had none.
    pub warnings: String,
}

#[derive(Clone, Copy)]
pub struct Options {
    /// Whether overflow and bad memory access end the program, in languages that can see to that.
    pub has_checks: bool,
    /// For runtimes that are told the size of their heap.
    pub memory_kib: u64,
}

impl Options {
    /// For every program but the one under test.
    pub const HELPER: Self = Self { has_checks: false, memory_kib: Limits::HELPER.memory_kib / 2 };
}

/// A program that helps to judge: built if its first word is a source file, and otherwise as it is.
pub fn build_helper(role: &str, command: &Program) -> Result<Program> {
    let build = || match Source::of_command(command)? {
        Some(source) => Ok(source.build(Options::HELPER)?.program),
        None => Ok(command.clone()),
    };
    match build() {
        Err(BuildError::Rejected(errors)) => {
            bail!("the {role}, {command}, does not compile:\n{errors}")
        }
        built => built.with_context(|| format!("cannot build the {role}")),
    }
}
