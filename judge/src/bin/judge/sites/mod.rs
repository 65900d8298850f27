//! Online judges: what each one accepts, and one file for each way of sending to one.

pub mod address;
pub mod api;
mod client;
pub mod cph;
pub mod cses;
pub mod domjudge;
mod html;
pub mod kattis;
mod kattisrc;
mod netrc;
pub mod problem;
mod profile;
mod settings;
pub mod tokens;

pub use profile::{Profile, Protocol, Sites, minor_version};

#[cfg(test)]
mod tests;
