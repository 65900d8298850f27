//! What can be judged: a program, its rules and its cases.

mod debug;
mod prepare;
mod subtasks;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use judge_build::{Options, Source, Traced, cargo};
use judge_core::Rules;
use judge_core::cases::{Case, Survey};
use judge_core::check::OutputChecker;
use judge_core::settings::Settings;
use judge_core::spec::{Description, Spec};
use judge_format::Format;
use judge_host::events;
use judge_run::Program;
use judge_search::{Background, CheckedBuild, Executor, Oracles, Reference, Setup};

pub use self::prepare::{Prepared, Unbuilt, require_folder};
use crate::archive::CaseSource;
use crate::checks::Recipe;
use crate::groups::Group;
use crate::package::ProblemPackage;
use crate::package::validators::InputValidators;
use crate::{checks, formats, ownership, package, save};

type Cases = Vec<(Case, Rules)>;

/// A program, and all that it is judged by.
#[derive(Clone)]
pub struct Suite {
    pub name: String,
    pub program: Program,
    /// What the compiler of a source file had to say. Cargo's are shown as they come.
    pub warnings: String,
    pub spec: Option<Spec>,
    /// Where `format.txt` and `reference.*` would be.
    pub folder: PathBuf,
    pub case_folder: PathBuf,
    /// The source file that the cases were found beside. Some may be for other programs there.
    pub owner: Option<PathBuf>,
    /// The group that a search stays within, and saves its cases in.
    pub(crate) group: Option<String>,
    /// The format within that group's bounds.
    pub group_format: Option<Format>,
    /// What `--cases` names, unpacked if it is an archive.
    named_cases: Option<Arc<CaseSource>>,
    /// What the case folder is, if it has a `problem.yaml`.
    pub package: Option<Arc<ProblemPackage>>,
    /// What is built in place of the source file that is named.
    substitute: Option<Source>,
    /// From the flags, and from the manifest. A package's keys come between the two.
    flags: Settings,
    manifest: Settings,
    /// Whether the program has run-time checks, and so needs more time and memory.
    has_checks: bool,
    /// What it can be built from again with checks, if it has none.
    recipe: Option<Recipe>,
    checked: Arc<OnceLock<Option<Suite>>>,
    /// The source file that the program was built from, if it was.
    source: Option<Arc<Source>>,
    wants_debug_output: bool,
}

impl Suite {
    /// The same cases and rules for another program.
    pub fn for_program(&self, program: Program) -> Self {
        let program = self.keys().with_named_files(program);
        Self {
            program,
            warnings: String::new(),
            has_checks: false,
            recipe: None,
            checked: Arc::default(),
            source: None,
            ..self.clone()
        }
    }

    /// The same program built with run-time checks, under limits to match. `None` if it has them
    /// already, or cannot have them. It is built on the first call.
    pub(crate) fn with_checks(&self) -> Option<&Self> {
        let build = || {
            let program = self.recipe.as_ref()?.build_with_checks(self.build_options())?;
            Some(Self { has_checks: true, ..self.for_program(program) })
        };
        self.checked.get_or_init(build).as_ref()
    }

    /// The cases, each with its rules. Warns of files that look like a case and are in none.
    pub fn cases(&self) -> Result<Cases> {
        Ok(self.cases_in_groups()?.0)
    }

    /// The [`cases`](Self::cases), and the tree of their groups if the problem is scored.
    pub(crate) fn cases_in_groups(&self) -> Result<(Cases, Option<Group>)> {
        let survey = self.survey()?;
        survey.warnings(judge_host::shown).iter().for_each(events::warn);
        let cases = formats::without_refuted_guesses(&self.folder, survey.cases);
        let groups = self.groups_over(&cases)?;
        let policies = groups.as_ref().map(Group::policies).unwrap_or_default();
        let with_rules = |case: Case| {
            let mut rules = self.rules_for(&case)?;
            if let Some(policy) = policies.get(case.name.as_str()) {
                rules.set_scoring(policy.scoring);
            }
            Ok((case, rules))
        };
        Ok((cases.into_iter().map(with_rules).collect::<Result<_>>()?, groups))
    }

    pub(crate) fn survey(&self) -> Result<Survey> {
        let folder = self.named_cases.as_ref().map_or(&self.case_folder, |it| &it.folder);
        let mut survey = package::survey(folder)?;
        if let Some(owner) = &self.owner {
            ownership::keep_own(&mut survey, &self.case_folder, owner)?;
        }
        Ok(survey)
    }

    pub(crate) fn rules_for(&self, case: &Case) -> Result<Rules> {
        let stated = match &self.package {
            Some(package) => package.rules(case, &self.flags, &self.manifest)?,
            None => self.flags.clone().or(self.manifest.for_case(case)?).rules(),
        };
        Ok(self.completed(stated))
    }

    /// The rules for a case that comes from no package.
    pub fn rules(&self) -> Rules {
        self.completed(self.keys().rules())
    }

    /// The program as this case starts it. A package may give it arguments and files.
    pub fn program_for(&self, case: &Case) -> Result<Program> {
        match &self.package {
            Some(package) => package.solver_for(case, &self.program),
            None => Ok(self.program.clone()),
        }
    }

    /// What a search needs. The `validator` comes on top of any in `input_validators/`.
    pub fn setup<'a>(
        &'a self,
        reference: Option<Reference<'a>>,
        validator: Option<Program>,
    ) -> Result<Setup<'a>> {
        let folder = if self.package.is_some() { &self.case_folder } else { &self.folder };
        let validators = self.validators(folder, validator)?;
        let oracles = Oracles::new(reference, move |runner, case, start| {
            // A generator knows nothing of the bounds.
            if let Some(format) = &self.group_format
                && let Some(invalid) = formats::check(format, case)?
            {
                return Ok(Some(format!("it is outside the group's bounds: {invalid}")));
            }
            validators.objection(runner, case, start)
        });
        let rules = self.rules_for(&save::new_case(self))?;
        let executor = Executor::new(&self.program, rules, self.checked_in_background());
        Ok(Setup::new(executor, oracles))
    }

    /// The program in a build that counts the code that it runs.
    pub fn traced_in_background(&self) -> Background<Traced> {
        let program = self.program.clone();
        match self.recipe.clone() {
            Some(Recipe::Crate(workspace, puzzle)) => {
                Background::new(move || Traced::of_crate(&program, &workspace, &puzzle))
                    .stopped_by(cargo::stop)
            }
            Some(Recipe::Source(source)) => {
                Background::new(move || Traced::of(&program, Some(*source)))
            }
            None => Background::new(move || Traced::of(&program, None)),
        }
    }

    fn checked_in_background(&self) -> Option<Background<CheckedBuild>> {
        let recipe = self.recipe.clone()?;
        let is_crate = matches!(recipe, Recipe::Crate(..));
        let options = self.build_options();
        let keys = self.keys();
        let build = Background::new(move || {
            let program = recipe.build_with_checks(options).context("it does not build")?;
            let memory_kib = checks::lifted(keys.rules().limits).memory_kib;
            Ok(CheckedBuild { program: keys.with_named_files(program), memory_kib })
        });
        Some(if is_crate { build.stopped_by(cargo::stop) } else { build })
    }

    /// Those in the `input_validators/` of `folder`, after the user's `own`.
    pub(crate) fn validators(
        &self,
        folder: &Path,
        own: Option<Program>,
    ) -> Result<InputValidators<'_>> {
        let protocol = self.keys().protocol.unwrap_or_default();
        InputValidators::build(folder, self.package.as_deref(), own, protocol)
    }

    pub(crate) fn has_time_limit_flag(&self) -> bool {
        self.flags.time_limit.is_some()
    }

    /// The spec, if it has the part that `has` asks about.
    pub fn spec_with(&self, has: impl Fn(&Description) -> bool) -> Option<&Spec> {
        self.spec.as_ref().filter(|spec| has(&spec.description))
    }

    /// The flags, over a package's limits, over the manifest.
    pub fn keys(&self) -> Settings {
        let limits = self.package.as_ref().map(|package| package.limits.settings.clone());
        self.flags.clone().or(limits.unwrap_or_default()).or(self.manifest.clone())
    }

    pub fn build_options(&self) -> Options {
        let keys = self.keys();
        Options {
            has_checks: keys.sanitize == Some(true),
            memory_kib: keys.rules().limits.memory_kib,
        }
    }

    /// Makes room for checks, and brings in the spec's checker unless there is another.
    fn completed(&self, mut rules: Rules) -> Rules {
        if self.has_checks {
            rules.limits = checks::lifted(rules.limits);
        }
        let of_spec = || self.spec_with(|it| it.has_checker).cloned().map(OutputChecker::Spec);
        rules.checker = rules.checker.or_else(of_spec);
        rules
    }
}
