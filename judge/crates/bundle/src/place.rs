use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use judge_host::shown;

/// A line of a file that the user wrote.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Place {
    pub file: Arc<Path>,
    pub line: usize,
}

impl Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", shown(&self.file), self.line)
    }
}
