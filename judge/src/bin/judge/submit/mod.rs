//! Sending a source file to an online judge, with one file for each way in.

mod api;
mod cph;
pub mod cses;
pub mod domjudge;
pub mod kattis;
mod kattisrc;
mod netrc;
mod problem;
mod route;
pub mod tokens;

pub use problem::Problem;
pub use route::{Route, warn_of_plain_http};

#[cfg(test)]
mod tests;
