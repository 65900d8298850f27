//! Which names a puzzle can have.

use anyhow::{Context, Result, bail, ensure};
use deunicode::deunicode_with_tofu;
use itertools::Itertools;
use judge_sites::{ProblemPage, is_letter};

use crate::workspace::Workspace;

const KEYWORDS: &str = "Self abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";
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
    check_among(&workspace.taken_names()?, workspace, name)
}

fn check_among(taken: &[String], workspace: &Workspace, name: &str) -> Result<()> {
    check_spelling(name)?;
    if let Some(other) = taken.iter().find(|other| folded(other) == folded(name)) {
        bail!("the workspace already has {other}");
    }
    let folder = workspace.solver_folder(name);
    ensure!(folder.symlink_metadata().is_err(), "{} is in the way", folder.display());
    Ok(())
}

/// A name that Cargo takes: from the contest and the letter where those are known, else the title.
pub fn name_for(title: &str, url: Option<&str>) -> String {
    let place = url.map(ProblemPage::at).and_then(|page| {
        let in_title =
            title.split([' ', '.']).next().filter(|word| is_letter(word) || *word == "Ex");
        Some(format!("{} {}", page.contest?, page.letter.as_deref().or(in_title)?))
    });
    let text = deunicode_with_tofu(place.as_deref().unwrap_or(title), " ").replace('\'', "");
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    let mut name = words.filter(|word| !word.is_empty()).map(str::to_ascii_lowercase).join("-");
    name.truncate(LONGEST_SUGGESTION);
    match name.trim_end_matches('-') {
        "" => "problem".to_owned(),
        name if check_spelling(name).is_ok() => name.to_owned(),
        name => format!("p-{name}"),
    }
}

/// What the user typed, or where that is a title or a number, such as `1850A`, a name made from it.
///
/// A path, or a name that is taken by Rust, stays as it is for [`check_name`] to refuse.
pub fn name_from(typed: &str, url: Option<&str>) -> String {
    let is_word = typed.starts_with(|first: char| first.is_ascii_alphabetic())
        && typed.chars().all(is_allowed);
    let is_path = typed.contains(['/', '\\']) || typed.starts_with('.');
    if is_word || is_path || !typed.contains(char::is_alphanumeric) {
        typed.to_owned()
    } else {
        name_for(typed, url)
    }
}

/// `wanted`, or with the first number after it that makes it free.
pub(crate) fn free_name(workspace: &Workspace, wanted: &str) -> Result<String> {
    let taken = workspace.taken_names()?;
    let numbered = (2..).map(|number| format!("{wanted}-{number}"));
    let mut names = [wanted.to_owned()].into_iter().chain(numbered);
    names.find(|name| check_among(&taken, workspace, name).is_ok()).context("no name is free")
}

fn is_allowed(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_')
}

fn check_spelling(name: &str) -> Result<()> {
    let problem = if !name.chars().all(is_allowed) {
        "use only ASCII letters, digits, - and _"
    } else if !name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        "Cargo needs a letter in front, as in p1068"
    } else if name.len() > LONGEST_NAME {
        "it is longer than 64 characters"
    } else if RESERVED.contains(&folded(name).as_str()) {
        "Cargo or the workspace uses that name"
    } else if judge_host::files::legal_name(name) != name {
        "the system keeps that name for a device"
    } else if KEYWORDS.split_whitespace().any(|keyword| keyword == name) {
        "it is a Rust keyword"
    } else {
        return Ok(());
    };
    bail!("{} cannot name a puzzle: {problem}", judge_text::escape(name))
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
        for (title, name) in [
            ("G. Castle Defense", "g-castle-defense"),
            ("../../etc/passwd", "etc-passwd"),
            ("2048", "p-2048"),
            ("Match", "p-match"),
            ("Test", "p-test"),
            ("Zoë’s Café", "zoes-cafe"),
            ("G. Защита замка", "g-zashchita-zamka"),
            ("?!", "problem"),
        ] {
            assert_eq!(name_for(title, Some("https://open.kattis.com/problems/x")), name);
        }
        damage::for_damaged("A. Way Too Long Words, and longer still than that", |title| {
            check_spelling(&name_for(&String::from_utf8_lossy(title), None)).unwrap();
        });
    }

    #[test]
    fn a_contests_problem_is_named_by_its_place() {
        for (url, name) in [
            ("codeforces.com/problemset/problem/1850/A", "cf1850-a"),
            ("codeforces.com/gym/104555/problem/B2", "cf104555-b2"),
            ("codeforces.com/problemsets/acmsguru/problem/99999/100", "acmsguru-100"),
            ("atcoder.jp/contests/abc367/tasks/abc367_a", "abc367-a"),
            ("atcoder.jp/contests/abc042/tasks/arc058_a", "abc042-c"),
            ("cses.fi/345/task/B", "cses345-b"),
            ("cses.fi/problemset/task/1068", "c-title"),
            ("www.some.test/contest/12/problem/D", "some12-d"),
        ] {
            assert_eq!(name_for("C - Title", Some(&format!("https://{url}"))), name);
        }
    }
}
