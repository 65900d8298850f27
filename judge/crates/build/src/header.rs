//! `bits/stdc++.h`: precompiling it, since it is most of the time that a contest solution takes to
//! build, and supplying it to a compiler that has none.
//!
//! Precompiling takes as long as several builds, so no build waits for it. The first goes without,
//! and leaves an [`Order`] to a second copy of the judge, which outlives the command. That writes
//! only in the cache, and records the header once it is whole.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, process};

use anyhow::Result;
use itertools::Itertools;
use judge_host::cache::Entry;
use judge_host::stamp::Snapshot;
use judge_host::{files, stamp};
use judge_run::os;
use serde::{Deserialize, Serialize};

use crate::inputs::{Inputs, search_folders};
use crate::template::{Template, Values};
use crate::{BuildError, Language, Source, compile};

const FLAG: &str = "--as-precompiler";
const CACHE: &str = "headers";
/// Files in an entry of the cache.
const WRAPPER: &str = "all.h";
const UNFINISHED: &str = "unfinished";
const INPUT_LIST: &str = "inputs.d";

pub(super) enum Header {
    Unused,
    Ready(Precompiled),
    Missing(Order),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Precompiled {
    /// For `-I`. GCC looks there for `HEADER.gch` first. If that does not suit, as on a second
    /// `#include`, it takes the stub beside it, which leads on to the real header.
    pub folder: PathBuf,
    pub inputs: Inputs,
    products: Snapshot,
}

/// What it takes to precompile a header.
#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    /// Of its entry in the cache.
    key: u64,
    header: String,
    command: Vec<OsString>,
    is_alone: bool,
    build_seconds: Option<u32>,
}

/// If the judge started this process to precompile a header, does so and exits. Otherwise returns.
pub fn become_precompiler_if_asked() {
    if let Some((flag, order)) = env::args_os().skip(1).collect_tuple()
        && flag == FLAG
    {
        let order = serde_json::from_slice(order.as_encoded_bytes());
        process::exit(if order.is_ok_and(|order: Order| order.carry_out().is_ok()) { 0 } else { 2 })
    }
}

/// Writes the judge's own header below `output`, and returns the folder that `{headers}` stands for.
pub(super) fn supply(output: &Path) -> Result<PathBuf> {
    let folder = output.join("headers");
    files::write(&folder.join("bits/stdc++.h"), include_str!("systems/stdc++.h"))?;
    Ok(folder)
}

pub(super) fn find(source: &Source, build: &Template, checks: Option<&Template>) -> Result<Header> {
    let language = &source.language;
    let header = language.precompiled_header.clone().filter(|name| !name.is_empty());
    let Some(header) = header else { return Ok(Header::Unused) };
    let texts = source.files().map(fs::read).collect::<Result<Vec<_>, _>>()?;
    if !texts.iter().any(|text| String::from_utf8_lossy(text).contains(&header)) {
        return Ok(Header::Unused);
    }
    let compiler = compile::identify(language, build, &env::current_dir()?);
    // Sources in all folders share the header, so it is built for none of them.
    let mut values = Values::from([("{folder}", vec!["/no-folder".into()])]);
    let folders = search_folders(&build.fill(&values));
    // A source may have more macros than the header had, but no fewer. So a debug build shares it.
    let debug_flags = language.debug.iter().flat_map(|flags| flags.fill(&values));
    let removed = |flag: OsString| Some(format!("-D{}", flag.to_str()?.strip_prefix("-U")?));
    let left_out = debug_flags.filter_map(removed).collect_vec();
    let &Language { is_alone, build_seconds, .. } = language;
    let key = stamp::digest((&header, build, checks, compiler, folders, is_alone, &left_out));
    let entry = Entry::open(CACHE, key)?;
    if let Some(made) = Precompiled::in_entry(&entry) {
        return Ok(Header::Ready(made));
    }

    let file = |name| entry.folder.join(name).into();
    // The flags may name an object file, which is no header.
    let sources = vec!["-c".into(), "-xc++-header".into(), file(WRAPPER), "-xnone".into()];
    values.extend([
        ("{sources}", sources),
        ("{program}", vec![file(UNFINISHED)]),
        ("{inputs}", vec![file(INPUT_LIST)]),
    ]);
    let templates = [Some(build), checks, language.list_inputs.as_ref()];
    let mut command = templates.into_iter().flatten().flat_map(|it| it.fill(&values)).collect_vec();
    command.retain(|word| left_out.iter().all(|flag| word != flag.as_str()));
    Ok(Header::Missing(Order { key, header, command, is_alone, build_seconds }))
}

impl Precompiled {
    fn in_entry(entry: &Entry) -> Option<Self> {
        entry.load().filter(|made: &Self| made.products.is_current() && made.inputs.are_current())
    }
}

impl Order {
    /// Should this fail, later builds are only slower.
    pub fn place(&self) {
        let _ = serde_json::to_string(self).map(|order| os::spawn_self_idly(&[FLAG, &order]));
    }

    /// The entry is not held meanwhile, or builds would wait for it.
    fn carry_out(self) -> Result<()> {
        let Self { key, header, command, is_alone, build_seconds } = self;
        let place = Entry::open(CACHE, key)?.folder;
        let claim = File::create(place.join("claim"))?;
        claim.try_lock()?;
        // One at a time, so that they take one core at most.
        let _turn = Entry::open("precompilers", 0)?;
        if Precompiled::in_entry(&Entry::open(CACHE, key)?).is_some() {
            return Ok(());
        }

        let started = SystemTime::now();
        let folder = place.join("include");
        let wrapper = place.join(WRAPPER);
        let stub = folder.join(&header);
        let product = stub.with_added_extension("gch");
        let _ = fs::remove_file(&product);
        files::write(&wrapper, format!("#include <{header}>\n"))?;
        files::write(&stub, format!("#pragma GCC system_header\n#include_next <{header}>\n"))?;
        let language = Language { is_alone, build_seconds, ..Language::default() };
        // A compiler that cannot do this still compiles the source, and is not asked again.
        match compile::run(&language, &command, None) {
            Ok(_) => drop(fs::rename(place.join(UNFINISHED), &product)),
            Err(BuildError::Rejected(_)) => {}
            Err(error) => return Err(error.into()),
        }
        // The user may have deleted the cache meanwhile.
        let is_wanted = stub.exists();
        let made = Precompiled {
            folder,
            inputs: Inputs::of(&command, &[wrapper], &place.join(INPUT_LIST), &[&place]),
            products: Snapshot::take(vec![product, stub]),
        };
        if is_wanted && !made.inputs.have_changed_since(started) {
            Entry::open(CACHE, key)?.save(&made)?;
        }
        Ok(())
    }
}
