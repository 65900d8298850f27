//! A workspace that stands alone: it gets its own copies of `algo` and of the judge's library.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use include_dir::{Dir, DirEntry, include_dir};
use judge::{cases, files};

/// Names end in `.in` where Cargo or Git would otherwise act on the template itself.
static SKELETON: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/workspace");
/// A link to `solvers/algo/src`, since a package cannot include files from outside itself.
static ALGO: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/algo");
static JUDGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

const MANIFEST: &str = "Cargo.toml";

/// Fills an empty folder. The manifest comes last, so an interrupted run leaves no workspace, and
/// running it again finishes the job.
pub fn create_workspace(folder: &Path) -> Result<()> {
    let shown = folder.display();
    ensure!(!folder.join(MANIFEST).exists(), "{shown} already has a {MANIFEST}");
    let mut contents = contents();
    for existing in cases::files_below(folder)? {
        let is_ours =
            |ours: &&[u8]| fs::read(folder.join(&existing)).is_ok_and(|theirs| theirs == *ours);
        ensure!(
            contents.get(&existing).is_some_and(is_ours),
            "{shown} is not empty: it holds {}",
            existing.display()
        );
    }
    let manifest = contents.remove_entry(Path::new(MANIFEST));
    for (path, bytes) in contents.into_iter().chain(manifest) {
        // The user's own .gitignore stays.
        if !folder.join(&path).exists() {
            files::write(&folder.join(path), bytes)?;
        }
    }
    Ok(())
}

fn contents() -> BTreeMap<PathBuf, &'static [u8]> {
    let mut contents = BTreeMap::from([("cases/.gitkeep".into(), &b""[..])]);
    let sources = [(&SKELETON, ""), (&ALGO, "solvers/algo/src"), (&JUDGE, "judge/src")];
    for (source, destination) in sources {
        let mut entries: Vec<_> = source.entries().iter().collect();
        while let Some(entry) = entries.pop() {
            match entry {
                DirEntry::Dir(folder) if folder.path() == "bin" => {}
                DirEntry::Dir(folder) => entries.extend(folder.entries()),
                DirEntry::File(file) => {
                    let path = file.path().to_string_lossy();
                    let path = Path::new(destination).join(path.trim_end_matches(".in"));
                    contents.insert(path, file.contents());
                }
            }
        }
    }
    contents
}

#[cfg(test)]
mod tests {
    use toml::Table;

    #[test]
    fn the_copied_library_has_the_dependencies_of_the_real_one() {
        let dependencies = |manifest: &str| -> Table {
            manifest.parse::<Table>().unwrap()["dependencies"].clone().try_into().unwrap()
        };
        let copied =
            dependencies(include_str!("../../../../../templates/workspace/judge/Cargo.toml.in"));
        let mut real = dependencies(include_str!("../../../../../Cargo.toml"));
        real.retain(|_, dependency| dependency.get("optional").is_none());

        assert_eq!(real.keys().collect::<Vec<_>>(), copied.keys().collect::<Vec<_>>());
        for (name, dependency) in
            real.iter().filter(|(_, dependency)| dependency.get("workspace").is_none())
        {
            assert_eq!(dependency, &copied[name], "{name}");
        }
    }
}
