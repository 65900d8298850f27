//! Writing new workspaces and new puzzles from the templates that the judge carries.

mod name;
mod puzzle;
mod workspace;

pub use name::{check_name, name_for};
pub use puzzle::{Problem, add_spec, create_puzzle, has_outgrown_example_spec};
pub use workspace::create_workspace;
