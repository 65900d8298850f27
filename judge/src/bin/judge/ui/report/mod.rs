//! The renderers of a [`Report`](crate::judging::report::Report).

pub mod detail;
mod junit;
pub mod stress;
mod terminal;
mod verification;

pub use junit::Junit;
pub use terminal::Terminal;
pub use verification::VerificationTable;
