//! Waiting for a change to any file that a run depends on.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// An editor saves in several steps; they count as one change once it has been quiet for this long.
const SETTLING_TIME: Duration = Duration::from_millis(100);

pub struct Watch {
    changes: Receiver<()>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Watches files, and whole folders, apart from the file `ignored` that each run writes.
    pub fn new(paths: &[PathBuf], ignored: Option<&Path>) -> Result<Self> {
        let paths: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let ignored = ignored.and_then(Path::file_name).map(ToOwned::to_owned);
        let (sender, changes) = mpsc::channel();
        let watched = paths.clone();
        let matters = move |path: &PathBuf| {
            path.file_name() != ignored.as_deref()
                && watched.iter().any(|root| path.strip_prefix(root).is_ok_and(is_source))
        };
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| is_change(event.kind) && event.paths.iter().any(&matters)) {
                let _ = sender.send(());
            }
        })?;
        for path in &paths {
            // Editors and compilers replace a file, which would end a watch on the file itself.
            let (folder, mode) = match path.parent() {
                Some(parent) if path.is_file() => (parent, RecursiveMode::NonRecursive),
                _ => (path.as_path(), RecursiveMode::Recursive),
            };
            let is_covered = path.is_file() && paths.iter().any(|other| folder.starts_with(other));
            if !is_covered {
                watcher
                    .watch(folder, mode)
                    .with_context(|| format!("cannot watch {}", folder.display()))?;
            }
        }
        Ok(Self { changes, _watcher: watcher })
    }

    /// Returns once something has changed since the last call.
    pub fn wait(&self) -> Result<()> {
        self.changes.recv().context("the watch has ended")?;
        while self.changes.recv_timeout(SETTLING_TIME).is_ok() {}
        Ok(())
    }
}

fn is_change(kind: EventKind) -> bool {
    !matches!(kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)))
}

/// Leaves out what editors, Cargo and Python write by themselves.
fn is_source(relative: &Path) -> bool {
    relative.iter().map(|part| part.to_string_lossy()).all(|part| {
        !part.starts_with(['.', '#'])
            && !part.ends_with('~')
            && part != "target"
            && part != "__pycache__"
    })
}
