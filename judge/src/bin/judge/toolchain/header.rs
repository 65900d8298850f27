//! Precompiling `bits/stdc++.h`, which is most of the time that a contest solution takes to build.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use itertools::Itertools;

use super::language::{Template, Values};
use super::{Source, compile};
use crate::events;
use crate::host::cache::Entry;
use crate::host::stamp::{self, Snapshot};

/// A folder for `-I`, if the source includes the header. GCC looks there for `HEADER.gch` first,
/// and goes on to the real header if that does not suit.
pub(super) fn precompiled(
    source: &Source,
    build: &Template,
    checks: Option<&Template>,
) -> Result<Option<PathBuf>> {
    let Some(header) = &source.language.precompiled_header else { return Ok(None) };
    if !String::from_utf8_lossy(&fs::read(&source.main)?).contains(header) {
        return Ok(None);
    }
    let compiler = compile::identify(build, &env::current_dir()?);
    let entry = Entry::open("headers", stamp::digest((header, build, checks, compiler)))?;
    let folder = entry.folder.join("include");
    if entry.load::<Snapshot>().is_some_and(|made| made.is_current()) {
        return Ok(Some(folder));
    }

    let _progress = events::task("precompiling the standard library, once");
    let (wrapper, unfinished) = (entry.folder.join("all.h"), entry.folder.join("unfinished"));
    let product = folder.join(format!("{header}.gch"));
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(product.parent().unwrap_or(Path::new("")))?;
    judge::files::write(&wrapper, format!("#include <{header}>\n"))?;
    let values = Values::from([
        ("{sources}", vec!["-c".into(), "-x".into(), "c++-header".into(), wrapper.into()]),
        ("{program}", vec![unfinished.clone().into()]),
        ("{folder}", vec![folder.clone().into()]),
    ]);
    let command = [build].into_iter().chain(checks).flat_map(|it| it.fill(&values)).collect_vec();
    // A compiler that cannot do this still compiles the source, and is not asked again.
    if compile::run(&source.language, &command)?.is_ok() {
        let _ = fs::rename(unfinished, &product);
    }
    entry.save(&Snapshot::take(vec![product]))?;
    Ok(Some(folder))
}
