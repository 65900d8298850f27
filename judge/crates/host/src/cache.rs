//! The user's cache: what can be made again, kept outside their own folders.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::files;
use anyhow::{Context, Result};
use judge_run::os;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{events, user};

const KEPT_UNUSED: Duration = Duration::from_secs(14 * 24 * 3600);
const LOCK: &str = "lock";
const RECORD: &str = "record.json";

/// One folder of the cache. No other judge can open it while this lives.
pub struct Entry {
    pub folder: PathBuf,
    _lock: File,
}

impl Entry {
    /// Waits its turn. Where the cache cannot be written, one among the temporary files stands in.
    pub fn open(kind: &str, key: u64) -> Result<Self> {
        let name = format!("{kind}/{key:016x}");
        user::cache_folder().and_then(|cache| Self::lock(cache.join(&name))).or_else(|error| {
            // Programs are run from there, so it must be private.
            let temporary = || Self::lock(os::private_temporary_folder("judge-cache")?.join(&name));
            temporary().with_context(|| format!("{error:#}, nor among the temporary files"))
        })
    }

    /// What was saved here, unless that is missing or damaged.
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_slice(&fs::read(self.folder.join(RECORD)).ok()?).ok()
    }

    pub fn save(&self, record: &impl Serialize) -> Result<()> {
        let path = self.folder.join(RECORD);
        let _ = fs::remove_dir_all(&path);
        crate::files::write(&path, serde_json::to_vec(record)?)?;
        self.folder.parent().inspect(|entries| remove_unused(entries));
        Ok(())
    }

    fn lock(folder: PathBuf) -> Result<Self> {
        let lock = || {
            fs::create_dir_all(&folder)?;
            let lock =
                File::options().create(true).read(true).append(true).open(folder.join(LOCK))?;
            if lock.try_lock().is_err() {
                let _progress = events::task("waiting for another build");
                lock.lock()?;
            }
            // The folder's own time says when it was last used, and setting it proves that it is ours.
            os::open_folder(&folder)?.set_modified(SystemTime::now())?;
            os::check_writable(&folder)?;
            anyhow::Ok(lock)
        };
        let lock = lock().with_context(|| format!("cannot write in {}", folder.display()))?;
        Ok(Self { folder, _lock: lock })
    }
}

fn remove_unused(entries: &Path) {
    for entry in files::entries(entries) {
        let used = entry.metadata().and_then(|facts| facts.modified());
        if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > KEPT_UNUSED)) {
            let _ = fs::remove_dir_all(entry);
        }
    }
}
