//! Writing new workspaces and new puzzles from the templates that the judge carries.

mod built_in;
mod language;
mod name;
mod puzzle;
mod template;
mod workspace;

pub use language::{ChosenSolver, change_language};
pub(crate) use name::free_name;
pub use name::{check_name, name_for, name_from};
pub use puzzle::{PuzzleDetails, add_spec, create_puzzle, number};
pub(crate) use template::Template;
pub use template::{TEMPLATE_NAME, create_template};
pub use workspace::create_workspace;
