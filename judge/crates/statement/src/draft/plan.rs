//! Sorts the claims by what each becomes in the format: a bound, an option or a line of its own.

use itertools::Itertools;

use super::bounds::Link;
use super::distinct::DistinctRows;
use super::graphs::Graph;
use super::samples::{Fit, Seen};
use crate::facts::{Access, Claim, Facts, Layout, Quality, Shape, Sort, SourceId, Trait};
use crate::grammar::{Condition, FieldId, Function, Sign, Term};

pub type ClaimId = usize;

pub struct Plan<'a> {
    pub facts: &'a Facts,
    pub layout: &'a Layout,
    pub seen: &'a [Seen],
    /// By field.
    pub domains: Vec<Domain>,
    pub links: Vec<Link>,
    pub graphs: Vec<Graph>,
    pub distinct_rows: Vec<DistinctRows>,
    pub requirements: Vec<Requirement>,
    /// Those that the format does not say.
    pub unsaid: Vec<ClaimId>,
    pub dropped: Vec<ClaimId>,
    /// Sentences of the story that may promise more than the format says.
    pub doubts: Vec<(SourceId, FieldId)>,
}

/// The values that a field may take. The bounds of a word are those of its length.
#[derive(Clone, Default)]
pub struct Domain {
    pub sort: Sort,
    pub lows: Vec<Term>,
    pub highs: Vec<Term>,
    /// Instead of bounds: `-1 | 1..n`.
    pub ranges: Vec<(Term, Term)>,
    /// Bounds by a column of the row before, each with the least difference and whether it rises.
    pub previous: Vec<(FieldId, i128, bool)>,
    pub among: Option<Vec<String>>,
    /// What is allowed at single places of a word.
    pub placed: Vec<String>,
    /// What it does with the set of that name.
    pub set: Option<(Access, String)>,
    pub qualities: Vec<Quality>,
    pub is_sorted: bool,
    pub decimals: Option<i128>,
    /// The letters that a grid has once.
    pub singles: String,
    /// Of a grid or a matrix, such as `symmetric`.
    pub table_options: Vec<String>,
    /// The values leave this remainder, the second, when divided by the first.
    pub step: Option<(i128, i128)>,
    pub is_guessed: bool,
    pub claims: Vec<ClaimId>,
}

/// A `require` or a `sum`.
pub struct Requirement {
    pub text: String,
    /// It follows this line of the layout, once only so many blocks are open.
    pub line: usize,
    pub depth: usize,
    pub claim: ClaimId,
}

impl<'a> Plan<'a> {
    pub fn new(facts: &'a Facts, fit: &'a Fit, dropped: &[ClaimId]) -> Self {
        let mut plan = Self {
            facts,
            layout: &fit.layout,
            seen: &fit.seen,
            domains: vec![Domain::default(); fit.seen.len()],
            links: Vec::new(),
            graphs: Vec::new(),
            distinct_rows: Vec::new(),
            requirements: Vec::new(),
            unsaid: dropped.iter().copied().filter(|&id| id < facts.stated()).collect(),
            dropped: dropped.to_vec(),
            doubts: Vec::new(),
        };
        for field in 0..plan.domains.len() {
            plan.domains[field].sort = plan.sort(field);
            plan.domains[field].is_guessed = fit.guessed.contains(&field);
        }
        plan.links = plan.links();
        plan.graphs = plan.find_graphs();
        // What is said of whole rows depends on the ranges of their columns.
        let is_of_rows = |(_, claim): &(ClaimId, &Claim)| matches!(claim, Claim::Has(it, _) if matches!(it[..], [Term::Tuple(_)]));
        let (of_rows, of_values): (Vec<_>, Vec<_>) = plan.claims().partition(is_of_rows);
        for claims in [of_values, of_rows] {
            for (id, claim) in claims {
                if plan.say(id, claim).is_none() {
                    plan.unsaid.push(id);
                }
                if id >= facts.stated() {
                    let fields = claim.terms().into_iter().flat_map(Term::fields);
                    fields.max().inspect(|&field| plan.domains[field].is_guessed = true);
                }
            }
            plan.complete_bounds();
        }
        plan.take_story_values();
        plan.doubt_graphs();
        plan.doubt_plain_values();
        plan
    }

    /// Those that no sample has broken.
    pub fn claims(&self) -> impl Iterator<Item = (ClaimId, &'a Claim)> + use<'a> {
        let dropped = self.dropped.clone();
        self.facts
            .claims
            .iter()
            .map(|(claim, _)| claim)
            .enumerate()
            .filter(move |(id, _)| !dropped.contains(id))
    }

    /// `None` if the format cannot say it.
    fn say(&mut self, id: ClaimId, claim: &Claim) -> Option<()> {
        if self.graphs.iter().any(|graph| graph.claims.contains(&id)) {
            return Some(());
        }
        let fields = claim.terms().into_iter().flat_map(Term::fields).collect_vec();
        if fields.iter().any(|&field| self.parents(field).is_some()) {
            return Some(());
        }
        let is_in_graph =
            self.graphs.iter().any(|graph| fields.iter().any(|it| graph.ends.contains(it)));
        match claim {
            Claim::Has(_, Trait::Sort(sort)) => fields
                .iter()
                .all(|&it| self.domains[it].sort == *sort || self.most_digits(it).is_some())
                .then_some(()),
            _ if is_in_graph => None,
            Claim::Holds(Condition::Compare(
                Term::Integer(0),
                Sign::AtMost,
                size @ Term::Call(Function::Absolute, _),
            )) if self.measured(size).is_none() => Some(()),
            // Two whole arrays differ somewhere.
            Claim::Holds(
                condition @ Condition::Compare(
                    Term::Field(_, left),
                    Sign::Unequal,
                    Term::Field(_, right),
                ),
            ) if left.is_empty()
                && right.is_empty()
                && fields.iter().all(|&it| self.layout.fields[it].count.is_some()) =>
            {
                self.require_once(id, condition)
            }
            Claim::Holds(condition) => {
                let ways = [
                    Self::long_number,
                    Self::digits,
                    Self::mirror,
                    Self::step,
                    Self::bound,
                    Self::require,
                ];
                ways.into_iter().find_map(|way| way(self, id, condition))
            }
            Claim::Has(subjects, Trait::Plain(Quality::Distinct)) => self.distinct(id, subjects),
            Claim::Has(subjects, Trait::Plain(Quality::Apart)) => self.apart(id, subjects),
            Claim::Has(subjects, Trait::Plain(Quality::General)) => {
                self.in_general_position(id, subjects)
            }
            Claim::Has(subjects, what) => self.describe(id, subjects.first()?, what),
            Claim::Sometimes(condition) => self.require_once(id, condition),
            Claim::Graph(Shape::Directed | Shape::Undirected) => Some(()),
            Claim::Graph(Shape::NoLoops) if self.graphs.is_empty() => {
                self.require(id, &self.without_loops()?)
            }
            Claim::Graph(shape) => self.has_parents(*shape).then_some(()),
        }
    }

    /// The field, if the term means each of its values or letters.
    pub fn whole_field(&self, term: &Term) -> Option<FieldId> {
        let Term::Field(field, subscripts) = term else { return None };
        (subscripts.iter().all(Term::is_index) && subscripts.iter().all_unique()).then_some(*field)
    }
}
