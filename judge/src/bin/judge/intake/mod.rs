//! Bringing things into a workspace: the workspace itself, puzzles, and other people's cases.

pub mod companion;
pub mod import;
mod release;
pub mod scaffold;
pub mod upgrade;
