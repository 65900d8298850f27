//! Whether a crate may be copied into a submission, and the notice that goes with the copy.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use judge_build::cargo::Release;
use judge_text::escape;

use super::{Crate, NO_VERSION, Provenance};

/// How the SPDX names start of licences that ask no more of a copy than a notice.
const PERMISSIVE: [&str; 14] = [
    "0BSD",
    "Apache-2.0",
    "BlueOak",
    "BSD-",
    "BSL-1.0",
    "CC0",
    "ISC",
    "MIT",
    "MPL-2.0",
    "NCSA",
    "Unicode",
    "Unlicense",
    "WTFPL",
    "Zlib",
];
const COPYRIGHT_LINES: usize = 3;

impl Crate {
    /// A library by path is the user's own, and so is one from git that states no licence.
    pub fn licence_objection(&self) -> Option<String> {
        let what = match (self.origin, &self.release.license, &self.release.license_file) {
            (Provenance::Path, ..) | (Provenance::Git, None, _) => return None,
            (_, Some(licence), _) if is_permissive(licence) => return None,
            (_, Some(licence), _) => format!("its licence, {licence},"),
            (_, None, Some(file)) => format!("its licence, in {},", file.display()),
            (_, None, None) => {
                return Some("it states no licence, so it may not be copied".to_owned());
            }
        };
        Some(format!("{what} is not known to allow a copy in a submission"))
    }

    /// Comment lines. None for a library with no version and no licence, such as `algo`.
    pub fn notice(&self) -> String {
        let Release { version, license, license_file, repository, authors, .. } = &self.release;
        let in_file = license_file.as_ref().map(|file| format!("as in its {}", file.display()));
        let licence = license.clone().or(in_file);
        if licence.is_none() && version == NO_VERSION {
            return String::new();
        }
        let licence = licence.map(|licence| format!(" Licence: {licence}.")).unwrap_or_default();
        let mut lines = vec![format!("{} {version}, in part.{licence}", self.package)];
        lines.extend(copyrights(&self.folder));
        lines.extend((!authors.is_empty()).then(|| format!("By {}", authors.join(", "))));
        lines.extend(repository.clone());
        lines.iter().map(|line| format!("// {}\n", escape(line))).collect()
    }
}

/// For an SPDX expression such as `(MIT OR Apache-2.0) AND Unicode-3.0`, or the older `MIT/X`.
fn is_permissive(expression: &str) -> bool {
    expression.replace(['(', ')'], "").replace('/', " OR ").split(" AND ").all(|choices| {
        let mut choices = choices.split(" OR ").map(str::trim);
        choices.any(|choice| PERMISSIVE.iter().any(|name| choice.starts_with(name)))
    })
}

/// The lines of its licence files that name a year and a holder.
fn copyrights(folder: &Path) -> Vec<String> {
    let files = judge_host::files::entries(folder).filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        name.starts_with("LICEN") || name.starts_with("COPY")
    });
    let texts = files.sorted().flat_map(fs::read_to_string).collect_vec();
    let lines = texts.iter().flat_map(|text| text.lines()).map(str::trim);
    let lines = lines.filter(|it| it.starts_with("Copyright") && it.contains(char::is_numeric));
    lines.unique().take(COPYRIGHT_LINES).map(str::to_owned).collect()
}

#[test]
fn a_choice_needs_one_permissive_licence_and_a_combination_needs_all() {
    let permissive = ["MIT/Apache-2.0", "GPL-3.0 OR MIT", "(MIT OR GPL-2.0) AND Unicode-3.0"];
    assert!(permissive.into_iter().all(is_permissive));
    assert!(!["GPL-3.0", "MIT AND GPL-3.0", "UNLICENSED", ""].into_iter().any(is_permissive));
}
