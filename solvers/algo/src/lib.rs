//! Algorithms that get submitted along with a solver: std only, safe, and valid in every edition.
//!
//! A solver starts at [`io::run`]. A bundle holds only the modules that the solver reaches.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod all_covers;
pub mod census;
pub mod exact_cover;
pub mod flood;
pub mod graph;
pub mod grid;
pub mod hanoi;
pub mod io;
pub mod maze;
pub mod names;
pub mod queries;
pub mod search;
pub mod shape;
pub mod words;

mod cover_block;
mod cover_counters;
mod cover_lanes;
mod cover_matrix;
mod cover_restarts;
mod cover_table;
mod cover_tally;
mod hash;
mod input;
mod lists;
mod output;
mod scanner;
mod tiles;
