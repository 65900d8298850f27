//! Turns a solver and its libraries into the text of one file: [`read`], [`prune`], [`write`].

mod new_syntax;
mod prune;
mod read;
mod text;
mod write;

use anyhow::{Result, anyhow};

use self::prune::Kept;
pub use self::prune::{Granularity, Hints, Names};
pub use self::read::ItemTree;
pub use self::text::{Spacing, Text};
use self::write::Writer;
use crate::place::Place;
use crate::rust::crates::CrateId;

pub struct Merged {
    solver: Text,
    /// Each inlined crate, with the notice that stands above it.
    libraries: Vec<(String, Text)>,
    /// Every crate that the bundle needs, inlined or not, with the user's line that leads to it.
    pub needed: Vec<(CrateId, Place)>,
}

/// Merges the crates that `names` covers into a file that is meant for `editions`.
pub fn merge(names: &Names, editions: &[u16], hints: &Hints) -> Result<Merged> {
    let tree = names.tree;
    let crates = names.tree.crates;
    let kept = Kept::find(names, hints);
    let refuse = |owner: CrateId, reason| match kept.needed_at.get(&owner) {
        Some(place) => crates[owner].refusal(place, reason),
        None => reason,
    };
    if let Some((called, caller, place)) = &kept.procedural {
        let name = &tree.items[*called].name;
        let owner = &crates[tree.owner(*called)].package;
        let reason = "which the site does not have and a single file cannot hold";
        let reason = anyhow!("{place}: `{name}` is a procedural macro of {owner}, {reason}");
        return Err(refuse(*caller, reason));
    }
    let writer = Writer::new(names, &kept.items, editions);
    let mut libraries = Vec::new();
    for owner in (1..crates.len()).filter(|&it| kept.items[tree.modules[tree.roots[it]].body]) {
        let text = writer.library(owner).map_err(|reason| refuse(owner, reason))?;
        libraries.push((crates[owner].notice(), text));
    }
    let needed = kept.needed_at.clone().into_iter();
    let needed = Vec::from_iter(
        needed.filter(|(owner, _)| !crates[*owner].is_procedural || crates[*owner].is_on_site),
    );
    let on_site = needed.iter().map(|(owner, _)| *owner).filter(|&it| crates[it].is_on_site);
    Ok(Merged { solver: writer.solver(&Vec::from_iter(on_site))?, libraries, needed })
}

impl Merged {
    /// The compiler takes all that a `pub mod` offers to be in use, even in a program.
    pub fn with_private_libraries(&self) -> Text {
        let mut text = self.solver.clone();
        for (_, library) in &self.libraries {
            let mut library = library.clone();
            let start = library.as_str().find("pub mod").unwrap_or_default();
            library.patch(start..start + "pub".len(), "");
            text.append(library);
        }
        text
    }

    /// The solver, then each library. Notices stay, whatever the spacing.
    pub fn text(&self, solver: Spacing, libraries: Spacing) -> Result<Text> {
        let mut text = self.solver.with_spacing(solver)?;
        for (notice, library) in &self.libraries {
            text.write(&format!("\n{notice}"));
            text.append(library.with_spacing(libraries)?);
        }
        Ok(text)
    }
}

impl Text {
    /// Each line whose syntax came after Rust 1.`minor`, with what it is and when it came.
    pub fn syntax_after(&self, minor: u32) -> Result<Vec<(usize, String)>> {
        let source = self.source()?;
        let found = (0..source.tokens.len()).filter_map(|at| {
            let (what, since) = new_syntax::starting_at(&source, at)?;
            (since > minor)
                .then(|| (source.place_of(at).line, format!("{what} is stable since 1.{since}")))
        });
        Ok(found.collect())
    }
}

#[cfg(test)]
mod tests;
