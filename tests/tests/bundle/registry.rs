//! The crates that contestants use, from the real registry, in one workspace that is kept
//! between runs so that they are built once.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use end_to_end::{Run, cargo, judge_executable, skip};

const DEPENDENCIES: &str = "
ac-library-rs = '=0.2.0'
fixedbitset = '=0.5.9'
itertools = '=0.16.0'
num-integer = '=0.1.47'
proconio = { version = '=0.6.0', features = ['derive'] }
rustc-hash = '=2.1.5'
superslice = '=1.0.0'
";
const SOLVERS: [(&str, &str); 4] = [
    ("mixed", include_str!("solvers/mixed.rs")),
    ("uses-ac-library", include_str!("solvers/ac_library.rs")),
    ("uses-itertools", include_str!("solvers/itertools.rs")),
    ("uses-others", include_str!("solvers/others.rs")),
];
const INPUT: &str = "4 1\n5 1 9 4\n1 2\n";

/// Leaves a file alone if it is right, since Cargo goes by its time.
fn update(path: PathBuf, text: &str) {
    if fs::read_to_string(&path).ok().as_deref() != Some(text) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

fn run_in(root: &Path, mut command: Command, arguments: &[&str], input: &str) -> Run {
    // Otherwise rustup heeds the toolchain file that ac-library-rs is published with.
    command.envs(option_env!("RUSTUP_TOOLCHAIN").map(|name| ("RUSTUP_TOOLCHAIN", name)));
    command.env("CARGO_TARGET_DIR", root.join("target")).env("XDG_CACHE_HOME", root.join("cache"));
    Run::of(command.current_dir(root).args(arguments), input)
}

/// Each solver's answer is what its crate prints. `None` if the crates cannot be downloaded.
static WORKSPACE: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let root = crate::lasting_folder("registry");
    let manifest =
        "[workspace]\nmembers = ['solvers/*']\nresolver = '2'\n[profile.release]\nopt-level = 0";
    update(root.join("Cargo.toml"), manifest);
    for (name, code) in SOLVERS {
        let package =
            format!("[package]\nname = '{name}'\nedition = '2021'\nmetadata.judge = {{}}");
        let manifest = format!("{package}\n[dependencies]{DEPENDENCIES}");
        update(root.join(format!("solvers/{name}/Cargo.toml")), &manifest);
        update(root.join(format!("solvers/{name}/src/main.rs")), code);
    }
    if run_in(&root, cargo(&root), &["fetch"], "").code != Some(0) {
        return None;
    }
    for (name, _) in SOLVERS {
        let run = run_in(&root, cargo(&root), &["run", "--release", "-p", name], INPUT);
        update(root.join(format!("cases/{name}/a.in")), INPUT);
        update(root.join(format!("cases/{name}/a.out")), &run.exits(0).stdout);
    }
    Some(root)
});

/// A bundle that passes its case, and that pruning got right at the first attempt.
fn bundle(solver: &str, site: &str) -> Option<String> {
    let Some(root) = &*WORKSPACE else {
        skip("the crates cannot be downloaded");
        return None;
    };
    let run =
        run_in(root, Command::new(judge_executable()), &["bundle", solver, "--site", site], "");
    assert!(!run.exits(0).stderr.contains(crate::GROWN), "{run}");
    Some(run.stdout)
}

#[test]
fn proconio_ac_library_and_itertools_together_fit_codeforces() {
    let Some(source) = bundle("mixed", "codeforces") else { return };
    assert!(source.len() <= 64 << 10);
    assert_eq!(crate::output_of(&source, "2021", INPUT), "3 9 636754663\n3 1 4\n12\n");
    for notice in [
        "ac-library-rs 0.2.0, in part. Licence: CC0-1.0",
        "itertools 0.16.0, in part. Licence: MIT OR Apache-2.0",
        "proconio 0.6.0, in part. Licence: MIT OR Apache-2.0",
    ] {
        assert!(source.contains(notice), "no {notice}");
    }
    assert_eq!(bundle("mixed", "kattis").unwrap(), source);
    assert_eq!(bundle("mixed", "atcoder").unwrap(), SOLVERS[0].1);
}

#[test]
fn every_module_of_ac_library() {
    assert!(bundle("uses-ac-library", "codeforces").is_none_or(|it| it.contains("mod twosat")));
}

#[test]
fn the_common_methods_and_macros_of_itertools() {
    assert!(bundle("uses-itertools", "kattis").is_none_or(|it| !it.contains("fn k_smallest")));
}

#[test]
fn smaller_crates_and_the_rest_of_proconio() {
    assert!(bundle("uses-others", "kattis").is_none_or(|it| it.contains("// num-traits 0.2.")));
}
