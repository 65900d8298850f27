//! Every puzzle of this workspace can be submitted.

use std::{env, fs};

use end_to_end::{Sandbox, judge, root, skip};

#[test]
fn every_puzzle_fits_every_edition_and_an_old_compiler() {
    let old_rustc = env::var("OLD_RUSTC").ok().filter(|path| !path.is_empty());
    if old_rustc.is_none() {
        skip("OLD_RUSTC is not set, so the bundles run on the current compiler instead");
    }
    let folders = fs::read_dir(root().join("solvers")).unwrap().flatten();
    let solvers = folders.filter(|folder| folder.path().join("src/main.rs").exists());
    let names = Vec::from_iter(solvers.map(|folder| folder.file_name().into_string().unwrap()));
    assert!(!names.is_empty());

    let sandbox = Sandbox::new();
    for name in &names {
        let mut arguments = vec!["bundle", name];
        arguments.extend(old_rustc.iter().flat_map(|path| ["--rustc", path]));
        let run = judge(&arguments);
        let size = run.exits(0).stdout.len();
        assert!(size < 64 << 10, "the bundle of {name} has {size} bytes");
        assert!(!run.stderr.contains("every module"), "{run}");
        sandbox.write("main.rs", &run.stdout);
        for edition in ["2015", "2018", "2021", "2024"] {
            crate::rustc(sandbox.root(), edition, "metadata");
        }
    }
}
