//! The command line's folders import one way, and only `ui` prints.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

fn command_line() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin/judge")
}

/// From the top down, as `main.rs` lists them.
fn folders() -> Vec<String> {
    let main = fs::read_to_string(command_line().join("main.rs")).unwrap();
    let names = main.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    names.map(str::to_owned).collect()
}

/// Each file of a folder, with its code: no comments, and no unit tests.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let paths =
        WalkDir::new(command_line().join(folder)).into_iter().map(|it| it.unwrap().into_path());
    let code = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        (path, lines.filter(|line| !line.trim_start().starts_with("//")).collect())
    };
    let is_code =
        |path: &PathBuf| path.extension() == Some("rs".as_ref()) && !path.ends_with("tests.rs");
    paths.filter(is_code).map(code).collect()
}

#[test]
fn main_is_the_only_loose_file() {
    let entries = fs::read_dir(command_line()).unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(
        Vec::from_iter(entries.filter(|path| path.is_file())),
        [command_line().join("main.rs")]
    );
}

#[test]
fn no_import_points_up() {
    let folders = folders();
    assert!(folders.len() > 1);
    for (level, folder) in folders.iter().enumerate() {
        for (path, code) in sources(folder) {
            for after in code.split("crate::").skip(1) {
                let group = after.strip_prefix('{').and_then(|rest| rest.split('}').next());
                let first_word = |text: &str| {
                    text.trim().split(|it: char| !it.is_alphabetic()).next().map(str::to_owned)
                };
                let used = group.map_or(vec![after], |group| group.split(',').collect());
                let above = used
                    .into_iter()
                    .filter_map(first_word)
                    .find(|it| folders[..level].contains(it));
                assert_eq!(above, None, "in {}", path.display());
            }
        }
    }
}

#[test]
fn only_ui_prints() {
    for (path, code) in folders().iter().filter(|it| *it != "ui").flat_map(|it| sources(it)) {
        // Such paths are in the text that the bundler writes for a macro.
        let code = code.replace("::std::io::", "");
        let ways = ["print!(", "println!(", "io::stdout()", "io::stderr()", "anstream::std"];
        assert_eq!(ways.iter().find(|way| code.contains(*way)), None, "in {}", path.display());
    }
}
