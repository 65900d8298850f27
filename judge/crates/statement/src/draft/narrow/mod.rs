//! Guesses what an unread sentence promises, since a format that is too wide gives false alarms.
//!
//! A guess is something that such sentences often promise of the values that this one names. It
//! is taken only if every sample keeps it.

mod figures;
mod lists;
mod queries;
mod words;

use itertools::Itertools;

use crate::draft::items::Item;
use crate::draft::marks;
use crate::draft::plan::Plan;
use crate::facts::{Claim, Gist, Nest, Quality, Shape, Sort, Source, SourceId, Trait, gists};
use crate::grammar::{Condition, FieldId, Found, Operator, Sign, Term, condition};

const MOST_SENTENCES: usize = 12;
/// Fewer values than these are often in order by chance.
const FEWEST_SORTED: usize = 10;
const FEWEST_PAIRS: usize = 6;

/// Alternatives, the narrowest first. Each is some claims that stand or fall together.
pub type Guess = Vec<Vec<Claim>>;

/// A sentence that the format does not say in full.
struct Unread<'a> {
    plan: &'a Plan<'a>,
    source: &'a Source,
    gists: Vec<(Gist, Found)>,
    named: Vec<FieldId>,
    /// Those of its claims that no sample has broken.
    kept: Vec<&'a Claim>,
}

pub fn guesses(plan: &Plan) -> Vec<Guess> {
    if plan.seen.iter().all(|seen| seen.count == 0) {
        return Vec::new();
    }
    let sources = marks::unread(plan).into_iter().map(|(source, _)| source).unique();
    let sentences = sources.take(MOST_SENTENCES).map(|source| Unread::new(plan, source));
    // One that lays out a line names its values without promising anything.
    let is_promise = |it: &Unread| it.source.fields.is_empty() && !it.has(Gist::Allows);
    let sentences = sentences.filter(is_promise).collect_vec();
    let kinds = [
        Unread::bounds,
        Unread::distinct,
        Unread::divides,
        Unread::frequency,
        Unread::lacks,
        Unread::occurs,
        Unread::cells,
        Unread::order,
        Unread::connected,
        Unread::stock,
        Unread::covers,
        Unread::shared_values,
        Unread::mirrored,
        Unread::runs,
        Unread::corners,
        Unread::apart,
    ];
    let own = sentences.iter().cartesian_product(kinds).flat_map(|(it, kind)| kind(it));
    let lengths = (0..plan.domains.len()).map(|field| words::length(plan, field));
    own.chain(lengths).chain([queries::set(plan, &sentences)]).collect()
}

impl<'a> Unread<'a> {
    fn new(plan: &'a Plan<'a>, id: SourceId) -> Self {
        let source = &plan.facts.sources[id];
        let kept = plan.claims().filter(|(claim, _)| plan.facts.claims[*claim].1 == id);
        let kept = kept.map(|(_, claim)| claim).collect();
        Self { plan, source, gists: gists(&source.tokens), named: source.named(plan.layout), kept }
    }

    fn has(&self, wanted: Gist) -> bool {
        self.gists.iter().any(|(gist, _)| *gist == wanted)
    }

    fn named(&self, passes: impl Fn(FieldId) -> bool) -> Vec<FieldId> {
        self.named.iter().copied().filter(|&it| passes(it)).collect()
    }

    fn is(&self, field: FieldId, sort: Sort) -> bool {
        self.plan.domains[field].sort == sort
    }

    /// A number with no bound gets a range that was tied to no value, or stays below a count.
    fn bounds(&self) -> Vec<Guess> {
        let plan = self.plan;
        let tokens = &self.source.tokens;
        let chains = (0..tokens.len()).filter_map(|start| condition(&tokens[start..]));
        let chains = chains.map(|(chain, _)| chain.terms().into_iter().cloned().collect_vec());
        let ranges = self.gists.iter().filter(|(gist, _)| *gist == Gist::Range);
        let ranges = ranges.map(|(_, found)| found.terms.clone()).chain(chains);
        let range = ranges.filter(|_| self.kept.is_empty()).find_map(|terms| {
            let [low, high] = [terms.first()?.constant()?, terms.last()?.constant()?];
            (low < high).then_some([low, high].map(Term::Integer))
        });
        let guess = |field: FieldId| {
            let own = || Term::field(field);
            let stray = range.iter().map(|[low, high]| {
                vec![
                    holds(low.clone(), Sign::AtMost, own()),
                    holds(own(), Sign::AtMost, high.clone()),
                ]
            });
            let ceilings = plan.seen[field].ceilings.iter().flatten().copied();
            let ceilings = ceilings.filter(|&it| {
                self.named.contains(&field)
                    && !plan.layout.is_plural(it)
                    && !plan.layout.blocks.contains(&Nest::Tests(Term::field(it)))
                    && !plan.domains[it].highs.is_empty()
            });
            stray
                .chain(ceilings.map(|it| vec![holds(own(), Sign::AtMost, Term::field(it))]))
                .collect()
        };
        let is_open = |&it: &FieldId| {
            let domain = &plan.domains[it];
            self.is(it, Sort::Integer)
                && domain.highs.is_empty()
                && domain.ranges.is_empty()
                && domain.among.is_none()
                && Item::new(plan, it).ceiling().is_none()
        };
        let is_end = |it: &FieldId| plan.graphs.iter().any(|graph| graph.ends.contains(it));
        (0..plan.domains.len()).filter(|it| is_open(it) && !is_end(it)).map(guess).collect()
    }

    fn distinct(&self) -> Vec<Guess> {
        let says_so = |claim: &&Claim| match claim {
            Claim::Holds(condition) => {
                condition.terms().iter().any(|it| it.parts().contains(&&Term::name("j")))
                    || matches!(condition, Condition::Compare(_, Sign::Unequal, _))
            }
            other => matches!(other, Claim::Has(_, Trait::Plain(_)) | Claim::Graph(_)),
        };
        if !(self.has(Gist::Unique) || self.has(Gist::Unequal)) || self.kept.iter().any(says_so) {
            return Vec::new();
        }
        let layout = self.plan.layout;
        let is_many =
            |it| layout.is_plural(it) && layout.branch(it).is_none() && !layout.is_count(it);
        let words = self.named(|it| self.is(it, Sort::Word));
        let mut many = self.named(is_many);
        if many.is_empty() && words.is_empty() && self.has(Gist::Unique) {
            many.extend((0..layout.fields.len()).rfind(|&it| self.plan.is_matrix(it)));
        }
        let cell = |&it: &FieldId| Term::Field(it, ["i", "j"].map(Term::name).to_vec());
        let all = many.iter().copied().map(Term::field).collect_vec();
        let is = |subjects, quality| Claim::Has(subjects, Trait::Plain(quality));
        let each = |subjects: Vec<Term>| {
            subjects.into_iter().map(|it| is(vec![it], Quality::Distinct)).collect_vec()
        };
        vec![match many.len() {
            0 => vec![each(words.into_iter().map(Term::field).collect())],
            // A value such as -1 may stand for many gaps.
            1 => {
                let once = Claim::Has(all.clone(), Trait::Frequency(Sign::AtMost, 1));
                vec![each(many.iter().map(cell).collect()), each(all), vec![once]]
            }
            _ => vec![
                vec![is(all.clone(), Quality::Apart)],
                each(all.clone()),
                each(vec![Term::Tuple(all)]),
            ],
        }]
    }

    /// Where something is to exist for two or three numbers, a division must often come out even.
    fn divides(&self) -> Vec<Guess> {
        let is_single = |it| self.is(it, Sort::Integer) && !self.plan.layout.is_plural(it);
        if !self.has(Gist::Exists) || !self.kept.is_empty() || self.named(is_single) != self.named {
            return Vec::new();
        }
        let divisions = match &self.named.iter().copied().map(Term::field).collect_vec()[..] {
            [first, last, step] => vec![(last.minus(first), step.clone())],
            [one, other] => vec![
                (one.clone(), other.clone()),
                (other.clone(), one.clone()),
                (Operator::Add.of(one.clone(), other.clone()), Term::Integer(2)),
            ],
            _ => Vec::new(),
        };
        let is_even = |(dividend, divisor)| {
            vec![holds(Operator::Remainder.of(dividend, divisor), Sign::Equal, Term::Integer(0))]
        };
        vec![divisions.into_iter().map(is_even).collect()]
    }

    /// "Each number occurs exactly twice."
    fn frequency(&self) -> Vec<Guess> {
        let layout = self.plan.layout;
        let is_many = |it: FieldId| layout.is_plural(it) && self.is(it, Sort::Integer);
        let named = self.named(is_many);
        let field =
            named.last().copied().or_else(|| (0..layout.fields.len()).rfind(|&it| is_many(it)));
        let claim = |(gist, found): &(Gist, Found)| {
            let Gist::Times(sign) = *gist else { return None };
            let times = found.terms.first().map_or(Some(2), Term::constant)?;
            Some(vec![Claim::Has(vec![Term::field(field?)], Trait::Frequency(sign, times))])
        };
        vec![self.gists.iter().filter_map(claim).take(1).collect()]
    }

    fn order(&self) -> Vec<Guess> {
        let plan = self.plan;
        let rising = |low: Term, high: Term| {
            [Sign::Less, Sign::AtMost]
                .map(|sign| vec![holds(low.clone(), sign, high.clone())])
                .to_vec()
        };
        let is_array = |it: FieldId| plan.layout.fields[it].count.is_some();
        let is_number = |it| self.is(it, Sort::Integer) && plan.layout.is_plural(it);
        let element = |array, step| Term::Field(array, vec![Term::name("i").plus(step)]);
        let is_telling = |it: FieldId| plan.seen[it].count >= FEWEST_SORTED && self.kept.is_empty();
        let mut guesses = Vec::new();
        for array in self.named(|it| is_number(it) && is_array(it) && is_telling(it)) {
            // Indices are often in order by chance, and seldom distinct.
            let is_index = plan.domains[array].highs.iter().any(|high| high.constant().is_none())
                || plan.domains[array].highs.is_empty()
                    && Item::new(plan, array).ceiling().is_some();
            guesses.push(if is_index {
                vec![vec![Claim::Has(vec![Term::field(array)], Trait::Plain(Quality::Distinct))]]
            } else {
                rising(element(array, 0), element(array, 1))
            });
        }
        if let [low, high] = self.named(|it| is_number(it) && !is_array(it))[..]
            && plan.layout.fields[low].line == plan.layout.fields[high].line
        {
            // `l_1 < r_1 < l_2 < ... < r_n`.
            let is_chain = self
                .source
                .tokens
                .windows(2)
                .any(|it| it[0].is("...") && it[1].is_any(&["<", "<="]));
            let is_free = plan.domains[high].lows.iter().all(|it| it.constant().is_some());
            if is_free && (is_chain || plan.seen[low].count >= FEWEST_PAIRS && self.kept.is_empty())
            {
                guesses.push(rising(Term::field(low), Term::field(high)));
            }
            guesses.extend(is_chain.then(|| rising(element(high, 0), element(low, 1))));
        }
        guesses
    }

    fn connected(&self) -> Vec<Guess> {
        let is_likely = self.has(Gist::Reaches) && !self.has(Gist::Denial) && self.kept.is_empty();
        let shapes = [Shape::Connected, Shape::Reachable, Shape::ReachesLast].into_iter();
        vec![shapes.filter(|_| is_likely).map(|shape| vec![Claim::Graph(shape)]).collect()]
    }
}

fn holds(left: Term, sign: Sign, right: Term) -> Claim {
    Claim::Holds(Condition::Compare(left, sign, right))
}
