//! Fetching a problem's own page.

use std::env;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use judge_host::events;

use crate::Sites;
use crate::net::address::Address;
use crate::net::client::Client;

/// With this set to 1, no page is fetched.
const OFFLINE_VARIABLE: &str = "JUDGE_OFFLINE";
/// In a contest, the samples alone serve better than a longer wait.
const PATIENCE: Duration = Duration::from_secs(8);

impl Sites {
    /// The page at `url`, if that is at one of these sites. No credentials go with the request.
    pub fn fetch_page(&self, url: &str) -> Result<String> {
        let address: Address = url.parse()?;
        ensure!(
            env::var_os(OFFLINE_VARIABLE).is_none_or(|value| value != "1"),
            "{OFFLINE_VARIABLE} is set"
        );
        self.at_address(url).with_context(|| {
            format!("{} is among no site's `hosts` in sites.toml", address.host())
        })?;
        let _progress = events::task("fetching the statement");
        let reply = Client::within(PATIENCE).get(&address)?;
        let hint = match reply.status {
            401 | 403 | 429 | 503 => ", as it does for a login or a check for bots",
            _ => "",
        };
        ensure!(reply.is_success(), "the site answered with status {}{hint}", reply.status);
        Ok(reply.text)
    }
}
