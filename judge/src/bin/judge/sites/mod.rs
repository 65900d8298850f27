//! Online judges: what each one accepts, and one file for each way of sending to one.

mod address;
mod api;
mod client;
mod cph;
pub mod cses;
pub mod domjudge;
mod html;
pub mod kattis;
mod kattisrc;
mod netrc;
mod problem;
mod profile;
mod route;
pub mod tokens;

pub use address::Address;
pub use api::FILE_NAME;
pub use problem::Problem;
pub use profile::{Profile, Protocol, Sites, minor_version};
pub use route::{Route, warn_of_plain_http};

#[cfg(test)]
mod tests;
