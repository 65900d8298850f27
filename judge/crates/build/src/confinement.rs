//! Confining the compiler of a package's program. That of the user's own source is trusted.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use judge_host::cache::Entry;
use judge_run::{Program, Runner};

use crate::template::to_program;

/// Where Go, ccache and the rest are told to keep their caches, since their usual ones are closed.
const CACHE_VARIABLES: [&str; 3] = ["GOCACHE", "CCACHE_DIR", "XDG_CACHE_HOME"];

/// A compiler and its runner. If it is `confined_to` a folder, it may write there and in one cache.
pub(super) fn prepare(
    command: &[OsString],
    confined_to: Option<&Path>,
) -> Result<(Runner, Program)> {
    let Some(output) = confined_to else {
        return Ok((Runner::new()?, to_program(command).trusted()));
    };
    let cache = Entry::open("compilers", 0)?.folder;
    let setting = |name: &str| {
        let mut setting = OsString::from(format!("{name}="));
        setting.push(cache.join(name.to_lowercase()));
        setting
    };
    let compiler = Program::new("env").with(CACHE_VARIABLES.map(setting)).with(command);
    Ok((Runner::writing_to([output.to_owned(), cache])?, compiler))
}
