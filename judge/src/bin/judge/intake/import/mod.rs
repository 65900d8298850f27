//! Cases as other people lay them out, in a folder or a zip archive.

mod pairing;
mod source;

pub use pairing::{Pair, pair};
pub use source::Source;
