//! Which of a site's problems a submission is for.

use crate::net::address::Address;

pub struct Problem {
    pub puzzle: String,
    /// From `--problem`; it wins over the address.
    pub id: Option<String>,
    /// The puzzle's `url`, unless that belongs to another site.
    pub address: Option<Address>,
}

impl Problem {
    pub fn segments(&self) -> Vec<&str> {
        self.address.iter().flat_map(Address::segments).collect()
    }

    /// In `/problems/hello`, `hello` comes after `problems`.
    pub fn segment_after(&self, marker: &str) -> Option<&str> {
        let segments = self.segments().into_iter();
        segments.skip_while(|segment| *segment != marker).nth(1)
    }

    /// What to say when nothing names the problem.
    pub fn unnamed(&self, example: &str) -> String {
        format!(
            "{} has no `url` that names a problem of this site: \
             add one to its Cargo.toml, or name the problem, as in `--problem {example}`",
            self.puzzle
        )
    }
}
