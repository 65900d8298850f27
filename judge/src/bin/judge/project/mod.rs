//! The workspace, its puzzles and their stored cases.

pub mod archive;
pub mod cargo;
pub mod example;
mod metadata;
mod names;
pub mod store;
pub mod workspace;
