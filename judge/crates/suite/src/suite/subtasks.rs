//! What a suite has for olympiads: groups with their bounds, and a grader.

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use judge_build::{BuildError, Options, Source};
use judge_core::cases::Case;
use judge_format::Format;
use judge_host::{events, shown};
use judge_run::Program;

use super::Suite;
use crate::formats;
use crate::groups::{self, Group};

impl Suite {
    /// The same suite, with searches that keep to this group's bounds and comparison, and save in it.
    pub fn in_group(self, name: &str, format: Option<&Format>) -> Result<Self> {
        let name = name.trim_end_matches('/');
        let groups = &self.manifest.groups;
        ensure!(self.package.is_none(), "--group is for a puzzle, and a package has no bounds");
        ensure!(!groups.is_empty(), "the manifest of {} has no groups", self.name);
        let known = groups.keys().join(", ");
        ensure!(groups.contains_key(name), "there is no group {name}; there are {known}");
        judge_core::store::check_name(name)?;
        let group_format = self.format_within(name, format)?;
        Ok(Self { group: Some(name.to_owned()), group_format, ..self })
    }

    /// The format, within the bounds of the group and of those that it lies in.
    pub(crate) fn format_within(
        &self,
        group: &str,
        format: Option<&Format>,
    ) -> Result<Option<Format>> {
        let inside = format!("{group}/");
        let groups = self.manifest.groups_of(&inside);
        let bounds = groups.flat_map(|(_, keys)| keys.bounds.clone()).collect_vec();
        if bounds.is_empty() {
            return Ok(format.cloned());
        }
        let format = format.with_context(|| {
            format!("the bounds of {group} need {}", shown(&self.folder.join(formats::FILE_NAME)))
        })?;
        format.within(&bounds).map(Some).map_err(|mistake| {
            let alone = |bound: &&String| format.within(std::slice::from_ref(bound)).is_err();
            let culprit = bounds.iter().find(alone).cloned().unwrap_or_else(|| bounds.join(", "));
            anyhow!("in the bounds of {group}, `{culprit}`: {}", mistake.message)
        })
    }

    /// `None` unless the problem is scored. A package's groups go in place of the manifest's.
    pub(super) fn groups_over(&self, cases: &[Case]) -> Result<Option<Group>> {
        let names = cases.iter().map(|case| case.name.clone()).collect_vec();
        match &self.package {
            Some(package) => package.groups(&names),
            // Cases from elsewhere are not those that the manifest speaks of.
            None if self.named_cases.is_some() && !self.has_group_among(&names) => Ok(None),
            None => groups::of_manifest(&self.manifest, &names),
        }
    }

    fn has_group_among(&self, cases: &[String]) -> bool {
        cases.iter().any(|case| self.manifest.groups_of(case).next().is_some())
    }

    /// A solution together with the grader, if there is one in its language.
    pub(crate) fn under_grader(&self, source: Source) -> Result<Source> {
        let Some(named) = self.keys().grader else { return Ok(source) };
        if let Some(grader) = source.grader_like(&named)? {
            return source.under_grader(&grader);
        }
        let lack =
            format!("there is no grader like {} in {}", shown(&named), source.language.title);
        if self.flags.grader.is_some() {
            bail!(lack);
        }
        events::warn(format!("{lack}, so the solution must be a whole program"));
        Ok(source)
    }

    /// Builds a reference. It gets the grader too, unless it builds only as a whole program.
    pub fn build_reference(&self, command: &Program) -> Result<Program> {
        if let Some(named) = self.keys().grader
            && let Some(source) = Source::of_command(command)?
            && let Some(grader) = source.grader_like(&named)?
        {
            return match source.under_grader(&grader)?.build(Options::HELPER) {
                Err(error @ BuildError::Rejected(_)) => {
                    judge_build::build_helper("reference", command)
                        .map_err(|_| anyhow!("cannot build the reference, {command}: {error}"))
                }
                built => Ok(built.context("cannot build the reference")?.program),
            };
        }
        judge_build::build_helper("reference", command)
    }
}
