//! Searches whose states are words.

pub mod words;
