//! Web addresses, checked once so that they are safe to print, open and compare.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use ureq::http::Uri;

use crate::net::loopback::is_loopback;

/// An `http` or `https` address with a host, and without a password in it.
#[derive(Clone, Debug)]
pub struct Address(Uri);

impl FromStr for Address {
    type Err = Error;

    /// The error does not repeat the text, which may hold a password.
    fn from_str(text: &str) -> Result<Self> {
        let uri: Uri = text.trim().parse().context("not a web address")?;
        let is_web = matches!(uri.scheme_str(), Some("http" | "https"));
        ensure!(
            is_web && uri.host().is_some_and(|host| !host.is_empty()),
            "an address starts with https:// or http://, and a host"
        );
        ensure!(
            uri.authority().is_some_and(|it| !it.as_str().contains('@')),
            "an address must not hold a user name or password"
        );
        ensure!(!text.trim().contains(char::is_control), "not a web address");
        Ok(Self(uri))
    }
}

impl Address {
    pub fn host(&self) -> &str {
        self.0.host().unwrap_or_default()
    }

    /// Whether the host is `domain` or lies below it.
    pub fn is_within(&self, domain: &str) -> bool {
        let host = format!(".{}", self.host()).to_ascii_lowercase();
        host.ends_with(&format!(".{domain}").to_ascii_lowercase())
    }

    pub fn is_loopback(&self) -> bool {
        is_loopback(self.host())
    }

    /// Whether what is sent here crosses a network unencrypted.
    pub fn is_exposed(&self) -> bool {
        self.0.scheme_str() == Some("http") && !self.is_loopback()
    }

    /// Scheme, host and port: who would receive credentials.
    pub fn origin(&self) -> String {
        let scheme = self.0.scheme_str().unwrap_or_default();
        let host = self.host().to_ascii_lowercase();
        match (scheme, self.0.port_u16()) {
            (_, None) | ("http", Some(80)) | ("https", Some(443)) => format!("{scheme}://{host}"),
            (_, Some(port)) => format!("{scheme}://{host}:{port}"),
        }
    }

    /// The path, split at its slashes.
    pub fn segments(&self) -> Vec<&str> {
        let segments = self.0.path().split('/');
        segments.filter(|segment| !segment.is_empty()).collect()
    }

    /// This address with `rest` after its path.
    pub fn join(&self, rest: &str) -> Result<Self> {
        let path = self.0.path().trim_end_matches('/');
        format!("{}{path}/{rest}", self.origin()).parse()
    }

    /// Where a `Location` header points, seen from here.
    pub fn follow(&self, location: &str) -> Result<Self> {
        if location.starts_with('/') && !location.starts_with("//") {
            format!("{}{location}", self.origin()).parse()
        } else {
            location.parse()
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// `text` as one segment of a path or one value of a query.
pub fn encode(text: &str) -> String {
    let encode_byte = |byte: u8| match byte {
        b'-' | b'_' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    text.bytes().map(encode_byte).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn address(text: &str) -> Address {
        text.parse().unwrap()
    }

    #[test]
    fn only_plain_http_off_this_machine_is_exposed() {
        assert!(address("http://contest.test/").is_exposed());
        assert!(address("http://127.0.0.1.contest.test/").is_exposed());
        for safe in ["https://a.test", "http://localhost:1", "http://[::1]:1/"] {
            assert!(!address(safe).is_exposed(), "{safe}");
        }
    }

    #[test]
    fn a_password_in_an_address_is_refused_and_not_repeated() {
        let error = "https://me:hunter2@a.test".parse::<Address>().unwrap_err();
        assert!(!format!("{error:#}").contains("hunter2"));
    }

    #[test]
    fn a_change_of_scheme_or_port_is_another_origin() {
        let origin = |text| address(text).origin();
        assert_eq!(origin("https://A.test:443/x"), origin("https://a.test"));
        assert_ne!(origin("http://a.test"), origin("https://a.test"));
        assert_ne!(origin("https://a.test:8443"), origin("https://a.test"));
    }
}
