//! Web addresses, checked once so that they are safe to print, open and compare.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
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

    pub(crate) fn is_loopback(&self) -> bool {
        is_loopback(self.host())
    }

    pub(crate) fn is_encrypted(&self) -> bool {
        self.0.scheme_str() == Some("https")
    }

    /// Whether what is sent here crosses a network unencrypted.
    pub(crate) fn is_exposed(&self) -> bool {
        !self.is_encrypted() && !self.is_loopback()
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

    /// What follows the `?`.
    pub fn query(&self) -> &str {
        self.0.query().unwrap_or_default()
    }

    /// Where a `Location` header points, seen from here (RFC 3986, section 5.2).
    pub fn follow(&self, location: &str) -> Result<Self> {
        let location = location.trim().split('#').next().unwrap_or_default();
        let (path, query) = location.split_at(location.find('?').unwrap_or(location.len()));
        let has_scheme = path.split('/').next().is_some_and(|first| first.contains(':'));
        let own_path = self.0.path();
        let path = match path {
            _ if has_scheme => return location.parse(),
            _ if path.starts_with("//") => {
                return format!("{}:{location}", self.0.scheme_str().unwrap_or_default()).parse();
            }
            "" if query.is_empty() => return Ok(self.clone()),
            "" => own_path.to_owned(),
            _ if path.starts_with('/') => path.to_owned(),
            _ => format!("{}/{path}", own_path.rsplit_once('/').unwrap_or_default().0),
        };
        format!("{}/{}{query}", self.origin(), without_dots(&path)).parse()
    }
}

/// An absolute path with its `.` and `..` worked out, and without its first slash.
fn without_dots(path: &str) -> String {
    let mut kept = Vec::new();
    for segment in path.split('/').skip(1) {
        match segment {
            "." => {}
            ".." => drop(kept.pop()),
            _ => kept.push(segment),
        }
    }
    if path.ends_with("/.") || path.ends_with("/..") {
        kept.push("");
    }
    kept.join("/")
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// `text` as one segment of a path or one value of a query.
pub fn encode(text: &str) -> String {
    const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(text, ENCODED).to_string()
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
    fn a_location_is_read_relative_to_the_request() {
        for (location, expected) in [
            ("g", "http://a/b/c/g"),
            ("./g/", "http://a/b/c/g/"),
            ("..", "http://a/b/"),
            ("../../../g?to=x:y#s", "http://a/g?to=x:y"),
            ("?y", "http://a/b/c/d?y"),
            ("", "http://a/b/c/d?q"),
            ("/g", "http://a/g"),
            ("//g/h", "http://g/h"),
            ("https://g/", "https://g/"),
        ] {
            let followed = address("http://a/b/c/d?q").follow(location).unwrap();
            assert_eq!(followed.to_string(), expected);
        }
    }

    #[test]
    fn a_change_of_scheme_or_port_is_another_origin() {
        let origin = |text| address(text).origin();
        assert_eq!(origin("https://A.test:443/x"), origin("https://a.test"));
        assert_ne!(origin("http://a.test"), origin("https://a.test"));
        assert_ne!(origin("https://a.test:8443"), origin("https://a.test"));
    }
}
