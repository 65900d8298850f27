//! What C, C++, Python and Java share: from a source file and its libraries to one file that fits.
//!
//! A language's `merge` gives tokens, each of which knows where it was written.

pub(crate) mod lexer;
mod shorten;
#[cfg(test)]
pub(crate) mod testing;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use judge_build::{Files, Language};
use judge_host::{events, shown};

use self::lexer::{Kind, Syntax, Token};
use self::shorten::Shortening;
use crate::place::Place;
use crate::{Options, Site, cpp, java, python};

/// Many times what any site takes.
const FILE_LIMIT: u64 = 8 << 20;

pub struct Request<'a> {
    pub source: &'a Path,
    /// With the user's own flags, which may name more folders.
    pub language: &'a Language,
    /// Folders of headers, modules or classes.
    pub libraries: &'a [PathBuf],
    pub site: &'a Site,
    pub options: &'a Options,
}

/// One file that fits the site. It has not been built.
pub struct Bundle {
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// What makes a folder here like the site's: the headers that it has, or lacks.
    pub surroundings: Files,
    /// Where each line was written. Empty if the bytes are the source's own.
    origins: Vec<Place>,
}

#[derive(Default)]
pub(crate) struct Merged {
    pub tokens: Vec<Token>,
    /// If the source's own will not do.
    pub file_name: Option<String>,
    pub surroundings: Files,
}

impl Request<'_> {
    /// A source that needs nothing, or is in another language, stays as it is, byte for byte.
    pub fn bundle(&self) -> Result<Bundle> {
        let own_name = self.source.file_name().unwrap_or_default().to_string_lossy();
        let mut bundle = Bundle {
            file_name: own_name.into_owned(),
            bytes: read_bytes(self.source)?,
            surroundings: Files::default(),
            origins: Vec::new(),
        };
        let (syntax, merged) = match self.source.extension().and_then(|it| it.to_str()) {
            Some("c" | "cpp" | "cc" | "cxx" | "c++" | "C") => (Syntax::C, cpp::merge(self)?),
            Some("java") => (Syntax::Java, java::merge(self)?),
            Some("py" | "py3") => (Syntax::Python, python::merge(self)?),
            _ if self.fits(&bundle.bytes) => return Ok(bundle),
            _ => bail!(self.excess(&bundle.bytes)),
        };
        bundle.file_name = merged.file_name.unwrap_or(bundle.file_name);
        bundle.surroundings = merged.surroundings;
        if text_of(&merged.tokens) == tidy(&bundle.bytes) && self.fits(&bundle.bytes) {
            return Ok(bundle);
        }

        let tokens = self.fitted(merged.tokens, syntax)?;
        let is_garbled =
            |it: &&Token| it.is_code() && it.text.contains(char::REPLACEMENT_CHARACTER);
        if let Some(token) = tokens.iter().find(is_garbled) {
            bail!("{}: this is not UTF-8; save the file as that", token.place);
        }
        Ok(Bundle { bytes: text_of(&tokens).into(), origins: origins(&tokens), ..bundle })
    }

    /// The source's own folder.
    pub(crate) fn folder(&self) -> &Path {
        self.source.parent().unwrap_or(Path::new(""))
    }

    fn fitted(&self, tokens: Vec<Token>, syntax: Syntax) -> Result<Vec<Token>> {
        if self.fits(text_of(&tokens).as_bytes()) {
            return Ok(tokens);
        }
        let mut shortest = Vec::new();
        for step in Shortening::STEPS {
            shortest = step.apply(&tokens, syntax, self.source);
            if self.fits(text_of(&shortest).as_bytes()) {
                let Site { source_limit, limit_unit, .. } = self.site;
                events::note(format!(
                    "To fit in {source_limit} {limit_unit}, {}.",
                    step.describe()
                ));
                return Ok(shortest);
            }
        }
        let sizes =
            shortest.iter().map(|it| (&it.place.file, self.site.limit_unit.measure(&it.text)));
        let shares = sizes.into_grouping_map().sum().into_iter().map(|(file, size)| (size, file));
        let largest =
            shares.k_largest(5).map(|(size, file)| format!("{} takes {size}", shown(file)));
        let excess = self.excess(text_of(&shortest).as_bytes());
        bail!("even without comments, {excess}\n{}", largest.format("\n"))
    }

    fn size(&self, bytes: &[u8]) -> usize {
        self.site.limit_unit.measure(&String::from_utf8_lossy(bytes))
    }

    fn fits(&self, bytes: &[u8]) -> bool {
        self.size(bytes) <= self.site.source_limit
    }

    fn excess(&self, bytes: &[u8]) -> String {
        let Site { title, source_limit, limit_unit, .. } = self.site;
        let size = self.size(bytes);
        let name = shown(self.source);
        format!("{name} is {size} {limit_unit}, and the limit for {title} is {source_limit}")
    }
}

impl Bundle {
    /// What to call it here, so that nobody takes a line of it for that line of the source.
    pub fn local_name(&self) -> String {
        match self.file_name.rsplit_once('.') {
            Some((stem, extension)) if extension != "java" && !self.origins.is_empty() => {
                format!("{stem}.bundle.{extension}")
            }
            _ => self.file_name.clone(),
        }
    }

    /// The files that it has lines of. None if its bytes are the source's own.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.origins.iter().map(|place| &*place.file).unique().map(Path::to_owned).collect()
    }

    /// `message`, with each line of the bundle's `copy` turned into the place where it was written.
    pub fn trace_back(&self, message: &str, copy: &Path, source: &Path) -> String {
        let name = self.local_name();
        let message = message.replace(&*copy.to_string_lossy(), &name);
        let mut rest = &*message;
        let mut traced = String::new();
        while let Some((before, after)) = rest.split_once(&name) {
            traced += before;
            rest = after;
            // Compilers write the first, and Python the second.
            let separator =
                [":", "\", line "].into_iter().find(|it| after.starts_with(it)).unwrap_or_default();
            let numbered = &after[separator.len()..];
            let beyond = numbered.trim_start_matches(|it: char| it.is_ascii_digit());
            let line = numbered[..numbered.len() - beyond.len()].parse::<usize>().ok();
            if before.ends_with(|it: char| it.is_alphanumeric() || "/_".contains(it)) {
                traced += &name;
            } else if let Some(place) = line.and_then(|it| self.origins.get(it.checked_sub(1)?)) {
                traced += &format!("{}{separator}{}", shown(&place.file), place.line);
                rest = beyond;
            } else {
                traced += &if self.origins.is_empty() { shown(source) } else { name.clone() };
            }
        }
        traced + rest
    }
}

/// The tokens of a file. Its last line is ended, whatever comes after it.
pub(crate) fn read(path: &Path, syntax: Syntax) -> Result<Vec<Token>> {
    Ok(lexer::tokens(&tidy(&read_bytes(path)?), syntax, &Place { file: path.into(), line: 1 }))
}

/// Tokens that the bundler adds on account of the line at `place`.
pub(crate) fn added(text: &str, syntax: Syntax, place: &Place) -> Vec<Token> {
    let tokens = lexer::tokens(text, syntax, place).into_iter();
    tokens.map(|token| Token { place: place.clone(), ..token }).collect()
}

pub(crate) fn text_of(tokens: &[Token]) -> String {
    tokens.iter().map(|token| token.text.as_str()).collect()
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let facts = fs::metadata(path)?;
        // Reading a named pipe would wait for ever.
        ensure!(facts.is_file(), "it is not an ordinary file");
        ensure!(facts.len() <= FILE_LIMIT, "it is larger than {} MiB", FILE_LIMIT >> 20);
        Ok(fs::read(path)?)
    };
    read().with_context(|| format!("cannot read {}", shown(path)))
}

fn tidy(bytes: &[u8]) -> String {
    let mut text = judge_text::decode(bytes);
    while !text.ends_with('\n') || text.ends_with("\\\n") {
        text.push('\n');
    }
    text
}

fn origins(tokens: &[Token]) -> Vec<Place> {
    let mut origins = Vec::new();
    for Token { text, place, .. } in
        tokens.iter().filter(|it| !matches!(it.kind, Kind::Word | Kind::Space))
    {
        let ended = (place.line..).take(text.matches('\n').count());
        origins.extend(ended.map(|line| Place { line, ..place.clone() }));
    }
    origins
}
