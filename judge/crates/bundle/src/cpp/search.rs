//! Whose a header is, and where.

use std::path::{Path, PathBuf};

use anyhow::Result;
use judge_build::{Files, HeaderFolders};
use judge_host::files::files_below;

use crate::file::{Request, read_bytes};

pub const AC_LIBRARY: &str = "atcoder/";
const STANDARD: &str = include_str!("standard.txt");
/// Parts of GCC's library. Those who lack GCC keep a copy among their own headers.
const WITH_GCC: [&str; 2] = ["bits/", "ext/"];
/// Often installed among the system's headers, but on few sites, and too large for a bundle.
const THIRD_PARTY: [&str; 4] = ["absl/", "boost/", "Eigen/", "gmp"];
const SYSTEM_FOLDER: &str = "/usr/include";
/// The compiler looks here unasked, but what is here was put here by the user.
const LOCAL_FOLDER: &str = "/usr/local/include";

pub struct HeaderName<'a> {
    pub path: &'a str,
    is_quoted: bool,
}

impl<'a> HeaderName<'a> {
    /// The `"name"` or `<name>` that `text` starts with, and the rest.
    pub fn parse(text: &'a str) -> Option<(Self, &'a str)> {
        let text = text.trim_start();
        let is_quoted = text.starts_with('"');
        let (path, rest) =
            text.strip_prefix(['"', '<'])?.split_once(if is_quoted { '"' } else { '>' })?;
        Some((Self { path, is_quoted }, rest))
    }

    fn is_among(&self, starts: &[impl AsRef<str>]) -> bool {
        starts.iter().any(|start| self.path.starts_with(start.as_ref()))
    }
}

pub enum Header {
    Own(PathBuf),
    /// Of a library that the site has. Our copy is in this folder of the user's.
    OnSite(PathBuf),
    /// Of a library that the site lacks, and that is not inlined.
    Lacking,
    /// The system's, or else missing, which the compiler will say.
    Other,
}

pub struct Search<'a> {
    request: &'a Request<'a>,
    folders: HeaderFolders,
}

impl<'a> Search<'a> {
    pub fn new(request: &'a Request) -> Result<Self> {
        let mut folders = request.language.header_folders(request.source, request.libraries)?;
        folders.after_system.push(LOCAL_FOLDER.into());
        Ok(Self { request, folders })
    }

    pub fn find(&self, name: &HeaderName, includer: &Path) -> Header {
        let HeaderFolders { quoted, before_system, after_system } = &self.folders;
        let system = Path::new(SYSTEM_FOLDER);
        if Path::new(name.path).is_absolute() {
            return Header::Own(name.path.into());
        }
        let is_installed = system.join(name.path).is_file();
        let is_ac_library = name.path.starts_with(AC_LIBRARY);
        let is_standard = STANDARD.split_whitespace().any(|it| it == name.path);
        let is_systems = is_standard || is_installed && !is_ac_library;

        let near = includer.parent().into_iter().chain(quoted.iter().map(PathBuf::as_path));
        let far = before_system.iter().chain(after_system.iter().filter(|_| !is_systems));
        let mut folders = near.filter(|_| name.is_quoted).chain(far.map(PathBuf::as_path));
        let folder = folders.find(|it| !it.starts_with(system) && it.join(name.path).is_file());

        if name.is_among(&WITH_GCC) && !name.is_quoted
            || name.path == "bits/stdc++.h"
            || name.is_among(&self.request.site.headers)
        {
            let folder = folder.filter(|it| *it != Path::new(LOCAL_FOLDER));
            return folder.map_or(Header::Other, |folder| Header::OnSite(folder.to_owned()));
        }
        match folder.or((is_ac_library && is_installed).then_some(system)) {
            _ if name.is_among(&THIRD_PARTY) && !name.is_quoted => Header::Lacking,
            Some(folder) => Header::Own(folder.join(name.path)),
            None => Header::Other,
        }
    }

    /// Copies the library that `name` is part of, so that no folder of the user's need be searched.
    pub fn copy_library(&self, name: &HeaderName, folder: &Path, copies: &mut Files) -> Result<()> {
        if copies.0.contains_key(Path::new(name.path)) {
            return Ok(());
        }
        let top = Path::new(name.path.split('/').next().unwrap_or_default());
        let is_header = |file: &PathBuf| {
            !self.request.language.owns(file) && file.extension().is_none_or(|it| it != "gch")
        };
        let files = match folder.join(top).is_dir() {
            true => files_below(&folder.join(top))?.iter().map(|file| top.join(file)).collect(),
            false => vec![top.to_owned()],
        };
        for file in files.into_iter().filter(is_header) {
            copies.0.insert(file.clone(), read_bytes(&folder.join(file))?);
        }
        Ok(())
    }
}
