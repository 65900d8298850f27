//! Which names a puzzle can have.

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use crate::project::workspace::Workspace;

const LONGEST_NAME: usize = 64;
/// Room for a number, and short enough to type.
const LONGEST_SUGGESTION: usize = 40;
/// Folders in `target/`, Rust's own crates, and what a spec links or is called.
const RESERVED: [&str; 15] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "alloc",
    "core",
    "proc_macro",
    "std",
    "test",
    "algo",
    "itertools",
    "judge",
    "proptest",
    "spec",
    "target",
];

/// Fails, saying why, unless a new puzzle can take this name.
pub fn check_name(workspace: &Workspace, name: &str) -> Result<()> {
    check_spelling(name)?;
    if let Some(package) =
        workspace.packages.iter().find(|package| folded(&package.name) == folded(name))
    {
        bail!("the workspace already has {}", package.name);
    }
    let folder = workspace.solver_folder(name);
    ensure!(folder.symlink_metadata().is_err(), "{} is in the way", folder.display());
    Ok(())
}

/// A name that Cargo takes, made from any title; if that has no Latin letters, from the address.
pub fn name_for(title: &str, url: &str) -> String {
    let has_word = |text: &str| {
        text.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| word.len() > 1)
    };
    let path = url.rsplit('/').filter(|part| !part.is_empty()).take(3).collect_vec();
    let source = if has_word(title) || title.is_ascii() {
        title.to_owned()
    } else {
        path.iter().rev().join(" ")
    };

    let words = source
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let mut name = words.map(str::to_ascii_lowercase).join("-");
    name.truncate(LONGEST_SUGGESTION);
    match name.trim_end_matches('-') {
        "" => "problem".to_owned(),
        name if check_spelling(name).is_ok() => name.to_owned(),
        name => format!("p-{name}"),
    }
}

fn check_spelling(name: &str) -> Result<()> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    let problem = if !name.chars().all(is_allowed) {
        "use only ASCII letters, digits, - and _"
    } else if !name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        "Cargo needs a letter in front, as in p1068"
    } else if name.len() > LONGEST_NAME {
        "it is longer than 64 characters"
    } else if RESERVED.contains(&folded(name).as_str()) {
        "Cargo or the workspace uses that name"
    } else if syn::parse_str::<syn::Ident>(&name.replace('-', "_")).is_err() {
        "it is a Rust keyword"
    } else {
        return Ok(());
    };
    bail!("{} cannot name a puzzle: {problem}", judge::text::escape(name))
}

/// Cargo confuses `-` with `_`, and some file systems capitals with small letters.
fn folded(name: &str) -> String {
    name.to_ascii_lowercase().replace('-', "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_usable_name() {
        let url = "https://codeforces.com/contest/954/problem/G";
        for (title, name) in [
            ("G. Castle Defense", "g-castle-defense"),
            ("../../etc/passwd", "etc-passwd"),
            ("2048", "p-2048"),
            ("Match", "p-match"),
            ("Test", "p-test"),
            ("G. Защита замка", "p-954-problem-g"),
            ("?!", "problem"),
        ] {
            assert_eq!(name_for(title, url), name);
        }
        damage::for_damaged("A. Way Too Long Words, and longer still than that", |title| {
            check_spelling(&name_for(&String::from_utf8_lossy(title), url)).unwrap();
        });
    }
}
