//! A C or C++ source with the user's headers written into it.
//!
//! Each `#include` that the site may come to, and could not satisfy, gives way to the header's text.
//! All else stays as it was written.

mod branches;
mod lines;
mod macros;
mod search;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use judge_host::files::RealPath;

use self::branches::{Branches, Reach};
use self::lines::{Directive, Line, read_lines};
use self::macros::{Macro, Macros};
use self::search::{AC_LIBRARY, Header, HeaderName, Search};
use crate::file::lexer::{Syntax, Token};
use crate::file::{Merged, Request, added};
use crate::place::Place;

/// GCC's own.
const DEPTH_LIMIT: usize = 200;
/// Headers without guards can double the text at each level.
const TOKEN_LIMIT: usize = 4_000_000;
const INCLUDE_LIMIT: usize = 10_000;

pub fn merge(request: &Request) -> Result<Merged> {
    let mut merger = Merger {
        request,
        search: Search::new(request)?,
        macros: Macros::default(),
        headers: HashMap::new(),
        merged: Merged::default(),
        includes: 0,
        depth: 0,
    };
    let flags = request.site.flags.iter().filter_map(|flag| flag.strip_prefix("-D"));
    for definition in request.site.macros.iter().map(String::as_str).chain(flags) {
        let (name, body) = definition.split_once('=').unwrap_or((definition, "1"));
        merger.macros.set(name, Macro::Defined(body.to_owned()));
    }
    let lines = read_lines(request.source)?;
    // A source that includes itself is read twice, and its own macros differ the second time.
    if directives(&lines).any(is_self_include) {
        for definition in directives(&lines).filter(|it| it.name == "define") {
            merger.macros.set(definition.subject().0, Macro::Unknown);
        }
    }
    merger.write(&lines, Reach::Always)?;
    Ok(merger.merged)
}

struct Merger<'a> {
    request: &'a Request<'a>,
    search: Search<'a>,
    macros: Macros,
    /// By their real paths, since one may have several names, and two may have one.
    headers: HashMap<PathBuf, Rc<[Line]>>,
    merged: Merged,
    includes: usize,
    depth: usize,
}

impl Merger<'_> {
    /// Returns whether any line can have an effect. None has in a header whose guard is defined.
    fn write(&mut self, lines: &[Line], reach: Reach) -> Result<bool> {
        let mut branches = Branches::new(reach);
        let mut has_effect = false;
        for Line { tokens, directive } in lines {
            let reach = branches.reach();
            let Some(directive) = directive else {
                has_effect =
                    has_effect || reach != Reach::Never && tokens.iter().any(Token::is_code);
                self.merged.tokens.extend_from_slice(tokens);
                continue;
            };
            let (subject, body) = directive.subject();
            match directive.name.as_str() {
                "if" | "ifdef" | "ifndef" | "elif" | "elifdef" | "elifndef" | "else" | "endif" => {
                    let settled = self.settle_has_include(directive);
                    branches.follow(settled.as_ref().unwrap_or(directive), &mut self.macros)?;
                    match settled {
                        Some(it) => self.add(&format!("#{} {}\n", it.name, it.argument), &it.place),
                        None => self.merged.tokens.extend_from_slice(tokens),
                    }
                    continue;
                }
                _ if reach == Reach::Never => {}
                "include" if self.depth > 0 || !is_self_include(directive) => {
                    if let Some(had_effect) = self.include(directive, reach)? {
                        has_effect |= had_effect;
                        continue;
                    }
                }
                "define" => self.macros.set(subject, Macro::Defined(body.to_owned())),
                "undef" => self.macros.set(subject, Macro::Undefined),
                _ => {}
            }
            has_effect |= reach != Reach::Never;
            self.merged.tokens.extend_from_slice(tokens);
        }
        branches.finish().and(Ok(has_effect))
    }

    /// `None` if the line is to stay; else whether the header had any effect.
    fn include(&mut self, directive: &Directive, reach: Reach) -> Result<Option<bool>> {
        let Directive { argument, place, .. } = directive;
        let spelled = match self.macros.get(argument) {
            Macro::Defined(body) => body.clone(),
            _ => argument.clone(),
        };
        let Some((name, _)) = HeaderName::parse(&spelled) else {
            self.request.options.refuse_unless_forced(format!(
                "{place}: the header's name is computed, so it cannot be bundled; write it out"
            ))?;
            return Ok(None);
        };
        match self.search.find(&name, &place.file) {
            Header::Own(path) => return self.inline(&path, name.path, place, reach).map(Some),
            Header::OnSite(folder) => {
                self.search.copy_library(&name, &folder, &mut self.merged.surroundings)?
            }
            Header::Lacking if reach == Reach::Always => {
                self.request.options.refuse_unless_forced(format!(
                    "{place}: {} is not among the `headers` in sites.toml for {}",
                    name.path, self.request.site.title
                ))?
            }
            Header::Lacking | Header::Other => {}
        }
        Ok(None)
    }

    fn inline(&mut self, path: &Path, name: &str, place: &Place, reach: Reach) -> Result<bool> {
        ensure!(
            self.depth < DEPTH_LIMIT,
            "{place}: {name} is in a cycle of includes that no guard ends"
        );
        self.includes += 1;
        if self.includes > INCLUDE_LIMIT || self.merged.tokens.len() > TOKEN_LIMIT {
            bail!("{place}: by this include, the bundle is far too long for any site");
        }
        let lines = self.load(path).with_context(|| place.to_string())?;
        let start = self.merged.tokens.len();
        let top = &lines[0].tokens[0].place;
        self.add(&format!("// {}\n", name.trim_end_matches('\\')), top);
        self.depth += 1;
        let has_effect = self.write(&lines, reach)?;
        self.depth -= 1;
        if !has_effect {
            self.merged.tokens.truncate(start);
        }
        Ok(has_effect)
    }

    /// A header's lines. In one file `#pragma once` means nothing, so it becomes a guard.
    fn load(&mut self, path: &Path) -> Result<Rc<[Line]>> {
        let real = path.real_path().with_context(|| format!("cannot read {}", path.display()))?;
        if let Some(lines) = self.headers.get(&real) {
            return Ok(Rc::clone(lines));
        }
        let mut lines = read_lines(path)?;
        let is_once = |line: &mut Line| {
            line.directive.as_ref().is_some_and(|it| it.name == "pragma" && it.argument == "once")
        };
        if let Some(once) = lines.extract_if(.., is_once).last() {
            let place = &once.tokens[0].place;
            let guard = format!("BUNDLED_HEADER_{}", self.headers.len() + 1);
            let line = |text: String| Line::of(&added(&text, Syntax::C, place));
            lines.splice(..0, ["ifndef", "define"].map(|name| line(format!("#{name} {guard}\n"))));
            lines.push(line("#endif\n".into()));
        }
        for (test, definition) in directives(&lines).tuple_windows() {
            if test.name == "ifndef"
                && definition.name == "define"
                && definition.subject().0 == test.argument
            {
                self.macros.claim(&test.argument);
            }
        }
        Ok(Rc::clone(self.headers.entry(real).or_insert(lines.into())))
    }

    /// Answers `__has_include` where the answer here would not be the site's. People ask it of
    /// their own headers to learn whether they are at home, and of AC Library to use that.
    fn settle_has_include(&self, directive: &Directive) -> Option<Directive> {
        const QUESTION: &str = "__has_include";
        let answer = |piece: &str| {
            let (name, rest) = HeaderName::parse(piece.trim_start().strip_prefix('(')?)?;
            let is_there = match self.search.find(&name, &directive.place.file) {
                Header::Own(_) => name.path.starts_with(AC_LIBRARY),
                Header::Lacking => false,
                Header::OnSite(_) | Header::Other => return None,
            };
            Some(format!("{}{}", u8::from(is_there), rest.trim_start().strip_prefix(')')?))
        };
        let mut pieces = directive.argument.split(QUESTION);
        let mut argument = pieces.next()?.to_owned();
        argument.extend(pieces.map(|piece| answer(piece).unwrap_or(format!("{QUESTION}{piece}"))));
        (argument != directive.argument).then(|| Directive { argument, ..directive.clone() })
    }

    fn add(&mut self, text: &str, place: &Place) {
        self.merged.tokens.extend(added(text, Syntax::C, place));
    }
}

fn directives(lines: &[Line]) -> impl Iterator<Item = &Directive> {
    lines.iter().filter_map(|line| line.directive.as_ref())
}

fn is_self_include(directive: &Directive) -> bool {
    directive.name == "include" && directive.argument == "__FILE__"
}
