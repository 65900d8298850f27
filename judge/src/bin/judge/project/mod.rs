//! The workspace, its puzzles and their stored cases.

pub mod cargo;
pub mod example;
pub mod store;
pub mod workspace;
