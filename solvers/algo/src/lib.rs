//! The library that gets submitted.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod collections;
pub mod exact_cover;
pub mod graph;
pub mod grid;
pub mod io;
pub mod puzzles;
pub mod search;
pub mod strings;

// Short paths, such as `algo::flood` for `algo::grid::flood`. Released programs use them.
pub use crate::collections::names;
pub use crate::exact_cover::{all_covers, census};
pub use crate::grid::{flood, maze, shape};
pub use crate::io::queries;
pub use crate::puzzles::hanoi;
pub use crate::strings::words;
