//! Bringing things into a workspace: the workspace itself, puzzles, and other people's cases.

pub mod companion;
pub mod import;
pub mod scaffold;
