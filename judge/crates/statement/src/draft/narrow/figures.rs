//! Guesses at points, intervals and boxes.

use itertools::Itertools;

use super::{Guess, Unread};
use crate::facts::{Claim, Gist, Sort};
use crate::grammar::{Condition, FieldId, Operator, Sign, Term};

type Point = [FieldId; 2];

impl Unread<'_> {
    /// Three or four points that have names of their own are the corners of a figure.
    pub(super) fn corners(&self) -> Vec<Guess> {
        let points = self.points();
        if !self.has(Gist::Figure) || !(3..=4).contains(&points.len()) {
            return Vec::new();
        }
        let turns = points.iter().copied().circular_tuple_windows().map(|(a, b, c)| turn(a, b, c));
        // Each turn of a triangle is the same.
        let turns = turns.take(if points.len() == 3 { 1 } else { 4 }).collect_vec();
        let bends = |sign, is_left: bool| {
            let compare = move |[left, right]: &[Term; 2]| match is_left {
                true => Condition::Compare(right.clone(), sign, left.clone()),
                false => Condition::Compare(left.clone(), sign, right.clone()),
            };
            turns.iter().map(compare)
        };
        // A quadrilateral that does not cross itself turns the other way at one corner at most.
        let simple = [true, false].map(|is_left| {
            let enough = bends(Sign::Less, is_left).combinations(turns.len().min(3));
            vec![Claim::Holds(Condition::Any(enough.map(Condition::All).collect()))]
        });
        let general = vec![bends(Sign::Unequal, false).map(Claim::Holds).collect()];
        [general].into_iter().chain(self.has(Gist::Clockwise).then(|| simple.to_vec())).collect()
    }

    /// Two single numbers side by side, whose names differ as x and y do.
    fn points(&self) -> Vec<Point> {
        let plan = self.plan;
        let label = |field| plan.label(field).to_lowercase();
        let is_point = |&[x, y]: &Point| {
            !plan.layout.is_plural(x)
                && label(x) != label(y)
                && label(x).replace('x', "y") == label(y)
        };
        let pairs =
            plan.layout.lines.iter().flat_map(|line| line.fields.iter().copied().tuple_windows());
        pairs.map(|(x, y)| [x, y]).filter(is_point).collect()
    }

    /// Rows that are intervals or boxes do not overlap, and perhaps do not touch.
    pub(super) fn apart(&self) -> Vec<Guess> {
        let plan = self.plan;
        let is_column = |it: FieldId| {
            self.is(it, Sort::Integer)
                && plan.layout.rows(it).is_some()
                && plan.layout.fields[it].count.is_none()
        };
        let side = |high: FieldId| {
            let mut lows = plan.domains[high].lows.iter().flat_map(Term::fields);
            let low =
                lows.rfind(|&it| is_column(it) && plan.layout.rows(it) == plan.layout.rows(high))?;
            Some([low, high])
        };
        let sides =
            (0..plan.domains.len()).filter(|&it| is_column(it)).filter_map(side).collect_vec();
        let are_one_list = sides.iter().map(|side| plan.layout.rows(side[0])).all_equal();
        if sides.is_empty() || !are_one_list || !self.has(Gist::Overlap) || !self.kept.is_empty() {
            return Vec::new();
        }
        let at = |field, index| Term::Field(field, vec![Term::name(index)]);
        let apart = |sign| {
            let before = |(&[low, high], [one, other]): (&Point, [&'static str; 2])| {
                Condition::Compare(at(high, one), sign, at(low, other))
            };
            let ways = sides.iter().cartesian_product([["i", "j"], ["j", "i"]]).map(before);
            vec![Claim::Holds(Condition::Any(ways.collect()))]
        };
        vec![[Sign::Less, Sign::AtMost].map(apart).to_vec()]
    }
}

/// The two products of a cross product. The first is the greater where the path turns left.
fn turn(from: Point, by: Point, to: Point) -> [Term; 2] {
    let step = |end: Point, axis: usize| {
        Operator::Subtract.of(Term::field(end[axis]), Term::field(from[axis]))
    };
    [0, 1].map(|axis| Operator::Multiply.of(step(by, axis), step(to, 1 - axis)))
}
