//! All the profiles: the built-in ones, overridden by the workspace's `sites.toml`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use judge_core::settings::Settings;
use judge_host::{trust, user};

use crate::Profile;
use crate::net::address::Address;

const BUILT_IN: &str = include_str!("sites.toml");
const FILE_NAME: &str = "sites.toml";

#[derive(Debug)]
pub struct Sites(Vec<Profile>);

impl Sites {
    /// For work that needs no workspace: with the changes in the current folder or the nearest above.
    pub fn nearest() -> Result<Self> {
        let here = env::current_dir().unwrap_or_default();
        Self::changed_by(trust::nearest(&here, FILE_NAME))
    }

    /// The built-in sites, with the changes of the workspace at `root`.
    pub fn load(root: &Path) -> Result<Self> {
        Self::changed_by(Some(root.join(FILE_NAME)).filter(|path| trust::admits(path)))
    }

    fn changed_by(file: Option<PathBuf>) -> Result<Self> {
        let Some(path) = file else { return Self::parse("") };
        let changes = user::read(&path)?.unwrap_or_default();
        Self::parse(&changes).with_context(|| format!("in {}", path.display()))
    }

    fn parse(changes: &str) -> Result<Self> {
        let profiles = user::overlay::<Profile>(BUILT_IN, &[changes], &["flags", "languages"])?;
        let profiles = profiles.into_iter().map(|(name, mut profile)| {
            profile.check().with_context(|| format!("site {name:?}"))?;
            profile.name = name;
            Ok(profile)
        });
        profiles.try_collect().map(Self)
    }

    pub fn named(&self, name: &str) -> Result<&Profile> {
        let found = self.0.iter().find(|site| site.name == name.to_lowercase());
        found.ok_or_else(|| {
            let names = self.0.iter().map(|site| &site.name).join(", ");
            anyhow!("no site is named {name:?}: choose from {names}, or add it to {FILE_NAME}")
        })
    }

    /// The site that the user chose, or else the puzzle's `site`, or else that of its `url`.
    pub fn for_puzzle(&self, chosen: Option<&str>, puzzle: &Settings) -> Result<Profile> {
        let site = match chosen.or(puzzle.site.as_deref()) {
            Some(name) => Some(self.named(name)?),
            None => puzzle.url.as_deref().and_then(|url| self.at_address(url)),
        };
        Ok(site.cloned().unwrap_or_default())
    }

    /// The site that a problem's address belongs to; of several, the one with the longest domain.
    pub fn at_address(&self, url: &str) -> Option<&Profile> {
        let address: Address = url.parse().ok()?;
        let sites = self.0.iter();
        let domains = sites.flat_map(|site| site.hosts.iter().map(move |host| (site, host)));
        let matches = domains.filter(|(_, host)| address.is_within(host));
        Some(matches.max_by_key(|(_, host)| host.len())?.0)
    }
}

#[cfg(test)]
mod tests {
    use damage::for_damaged;

    use super::*;
    use crate::SubmitMethod;

    #[test]
    fn an_address_names_its_site() {
        let sites = Sites::parse("[school]\nhosts = ['school.kattis.com']").unwrap();
        let name = |url| sites.at_address(url).map(|site| site.name.as_str());
        assert_eq!(name("https://Open.Kattis.com/problems/a"), Some("kattis"));
        assert_eq!(name("https://school.kattis.com/problems/a"), Some("school"));
        assert_eq!(name("https://cses.fi/problemset/task/1#x"), Some("cses"));
        assert_eq!(name("https://notcses.fi/"), None);
        assert_eq!(name("https://cses.fi.example.test/cses.fi"), None);
    }

    #[test]
    fn a_change_keeps_the_other_keys_and_the_other_languages() {
        let sites = Sites::parse("[codeforces]\neditions = [2015]\nlanguages.cpp = 54").unwrap();
        let site = sites.named("codeforces").unwrap();
        assert_eq!(site.protocol, SubmitMethod::CphSubmit);
        assert_eq!(["cpp", "c"].map(|name| site.language(name, None).unwrap()), ["54", "43"]);
        // A site that offers the solver's edition gets it.
        assert_eq!([2018, 2024].map(|own| site.editions_for(own)), [[2015], [2024]]);
    }

    #[test]
    fn the_flags_follow_the_language_that_is_sent() {
        let sites = Sites::parse("[codeforces]\nlanguages.cpp = 54\nflags.cpp = '-m32'").unwrap();
        let flags = |site, chosen| sites.named(site).unwrap().for_file("cpp", chosen).flags;
        assert_eq!(flags("codeforces", None), ["-std=gnu++17"]);
        assert_eq!(flags("codeforces", Some("1")), ["-m32"]);
        assert_eq!(flags("cses", Some("C++/C++20")), ["-std=gnu++20"]);
    }

    #[test]
    fn a_mistake_is_named() {
        let error = |text| format!("{:#}", Sites::parse(text).unwrap_err());
        let misspelt = error("[cses]\nsource_limit = 1");
        assert!(misspelt.contains("line 2") && misspelt.contains("`source_limit`"));
        assert!(error("[cses]\neditions = [2020]").contains("\"2020\" is not an edition"));
        assert!(error("[cses]\nrustc = 'new'").contains("not a version"));
    }

    #[test]
    fn damaged_profiles_are_refused_or_usable() {
        for_damaged(BUILT_IN, |bytes| {
            if let Ok(sites) = Sites::parse(&String::from_utf8_lossy(bytes)) {
                assert!(sites.0.iter().all(|site| !site.editions_for(2021).is_empty()));
            }
        });
    }
}
