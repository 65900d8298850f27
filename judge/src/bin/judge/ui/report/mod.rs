//! The renderers of a [`Report`](crate::judging::report::Report).

pub mod detail;
mod junit;
mod terminal;

pub use junit::Junit;
pub use terminal::Terminal;
