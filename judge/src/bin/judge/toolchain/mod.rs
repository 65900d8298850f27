//! Turning source into programs.

pub mod cargo_build;
