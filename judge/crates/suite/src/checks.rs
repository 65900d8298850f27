//! Builds with run-time checks, which turn a silent overflow or a stray index into a source line.

use std::slice;
use std::sync::Arc;

use judge_build::cargo::{Goal, Metadata, Package, build};
use judge_build::{Options, Source};
use judge_run::{Limits, Program};

const TIME_FACTOR: u32 = 10;
/// The address sanitizer pads every block, and holds on to 256 MiB of freed ones.
const MEMORY_FACTOR: u64 = 4;
const EXTRA_MEMORY_KIB: u64 = 512 << 10;

/// What a program was built from.
#[derive(Clone)]
pub enum Recipe {
    Crate(Arc<Metadata>, Box<Package>),
    Source(Box<Source>),
}

impl Recipe {
    /// `None` if that fails, as it does where the sanitizers' libraries are not installed.
    pub(crate) fn build_with_checks(&self, options: Options) -> Option<Program> {
        match self {
            Self::Crate(workspace, package) => {
                let built =
                    build(workspace, slice::from_ref(package), Goal::CheckedSolvers).ok()?;
                built.solver(package).ok().map(Program::solver)
            }
            Self::Source(source) => {
                Some(source.build(Options { has_checks: true, ..options }).ok()?.program)
            }
        }
    }
}

pub(super) fn lifted(limits: Limits) -> Limits {
    Limits::new(limits.cpu * TIME_FACTOR, limits.memory_kib * MEMORY_FACTOR + EXTRA_MEMORY_KIB)
}
