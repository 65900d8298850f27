//! Whether points form the figure that a format asks for. All of it is exact.

mod convex;
mod draw;

use std::cmp::Ordering;
use std::collections::BTreeSet;

use itertools::Itertools;

use crate::error::Flaw;
use crate::hash::first_repeat;
use crate::syntax::Figure;
pub(crate) use draw::{draw, smallest};

pub(crate) type Point = [i128; 2];

/// Cross products of coordinates up to this fit in 128 bits.
pub(crate) const LARGEST_COORDINATE: i128 = 4 * 10i128.pow(18);
/// Looking for three in a line takes quadratic time, so it stops after so many pairs.
const MOST_PAIRS: usize = 2_000_000;

fn minus(to: Point, from: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

/// Positive if the way from `from` through `via` to `to` turns left.
pub(crate) fn turn(from: Point, via: Point, to: Point) -> i128 {
    let [first, second] = [via, to].map(|point| minus(point, from));
    first[0] * second[1] - first[1] * second[0]
}

pub(crate) fn check(figure: Figure, points: &[Point]) -> Result<(), Flaw> {
    if let Some([first, second]) = first_repeat(points.iter()) {
        return Err((Some(second), format!("point {} repeats point {}", second + 1, first + 1)));
    }
    if figure.is_polygon {
        check_polygon(figure, points)?;
    }
    match (figure.is_general && !figure.is_convex).then(|| three_in_a_line(points)).flatten() {
        Some(line) => {
            let [first, second, third] = line.map(|index| index + 1);
            Err((Some(line[2]), format!("points {first}, {second} and {third} are in a line")))
        }
        None => Ok(()),
    }
}

fn check_polygon(figure: Figure, points: &[Point]) -> Result<(), Flaw> {
    let count = points.len();
    let Some(corner) = points.iter().position_min().filter(|_| count >= 3) else {
        return Err((None, format!("a polygon has at least 3 points, not {count}")));
    };
    let around = |index: usize| [count - 1, 0, 1].map(|step| points[(index + step) % count]);
    let bend = |index: usize| {
        let [before, point, after] = around(index);
        turn(before, point, after).signum()
    };
    let is_extreme = |index: &usize| {
        let [before, point, after] = around(*index);
        (before < point) == (after < point)
    };
    if let Some(index) = (0..count).filter(is_extreme).find(|&index| bend(index) == 0) {
        return Err((Some(index), format!("the polygon doubles back at point {}", index + 1)));
    }
    let dent = (0..count).find(|&index| bend(index) != bend(corner));
    // One that always turns the same way, and goes round once, cannot touch itself.
    let is_convex = dent.is_none() && (0..count).filter(is_extreme).count() == 2;
    if !is_convex && let Some(edges) = crossing(points) {
        let [first, second] = edges.map(|edge| edge + 1);
        return Err((Some(edges[1]), format!("the edges from points {first} and {second} meet")));
    }
    if (bend(corner) < 0) != figure.is_clockwise {
        let wanted = if figure.is_clockwise { "clockwise" } else { "anticlockwise" };
        return Err((None, format!("the polygon does not run {wanted}")));
    }
    match dent.filter(|_| figure.is_convex) {
        Some(index) => {
            Err((Some(index), format!("the polygon is not strictly convex at point {}", index + 1)))
        }
        None => Ok(()),
    }
}

fn three_in_a_line(points: &[Point]) -> Option<[usize; 3]> {
    (0..points.len()).take(MOST_PAIRS.div_ceil(points.len().max(1))).find_map(|first| {
        let direction = |other: usize| {
            minus(points[first].max(points[other]), points[first].min(points[other]))
        };
        let mut others =
            (first + 1..points.len()).map(|other| (direction(other), other)).collect_vec();
        others.sort_unstable_by(|left, right| turn([0, 0], right.0, left.0).cmp(&0));
        let pair = others.windows(2).find(|pair| turn([0, 0], pair[0].0, pair[1].0) == 0)?;
        Some([first, pair[0].1.min(pair[1].1), pair[0].1.max(pair[1].1)])
    })
}

/// An edge, ordered by its height on a line that sweeps from left to right.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Edge {
    left: Point,
    right: Point,
    index: usize,
}

impl Ord for Edge {
    fn cmp(&self, other: &Self) -> Ordering {
        if (self.left, self.index) < (other.left, other.index) {
            return other.cmp(self).reverse();
        }
        let side = |point| turn(other.left, other.right, point).cmp(&0);
        side(self.left).then_with(|| side(self.right)).then(self.index.cmp(&other.index))
    }
}

impl PartialOrd for Edge {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Edge {
    fn meets(self, other: Self) -> bool {
        let straddles = |edge: Self, ends: Self| {
            let [left, right] =
                [ends.left, ends.right].map(|end| turn(edge.left, edge.right, end).signum());
            left * right <= 0
        };
        self.left <= other.right
            && other.left <= self.right
            && straddles(self, other)
            && straddles(other, self)
    }
}

/// Two edges that meet and are no neighbours, by the sweep of Shamos and Hoey (1976).
pub(crate) fn crossing(points: &[Point]) -> Option<[usize; 2]> {
    let count = points.len();
    let edge = |index: usize| {
        let [from, to] = [index, (index + 1) % count].map(|end| points[end]);
        Edge { left: from.min(to), right: from.max(to), index }
    };
    let meeting = |first: Option<&Edge>, second: Option<&Edge>| {
        let (first, second) = first.zip(second)?;
        let are_apart = ![1, count - 1].contains(&first.index.abs_diff(second.index));
        let pair = [first.index.min(second.index), first.index.max(second.index)];
        (are_apart && first.meets(*second)).then_some(pair)
    };
    let mut swept = BTreeSet::new();
    for vertex in (0..count).sorted_unstable_by_key(|&vertex| points[vertex]) {
        let edges = [edge(vertex), edge((vertex + count - 1) % count)];
        for ending in edges.iter().filter(|edge| edge.right == points[vertex]) {
            swept.remove(ending);
            let found = meeting(swept.range(..*ending).next_back(), swept.range(*ending..).next());
            if found.is_some() {
                return found;
            }
        }
        for &starting in edges.iter().filter(|edge| edge.left == points[vertex]) {
            let beside = [swept.range(..starting).next_back(), swept.range(starting..).next()];
            let found = beside.into_iter().find_map(|other| meeting(Some(&starting), other));
            if found.is_some() {
                return found;
            }
            swept.insert(starting);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share_a_point([from, to]: [Point; 2], [start, end]: [Point; 2]) -> bool {
        let lies_on = |point: Point, [from, to]: [Point; 2]| {
            turn(from, to, point) == 0 && from.min(to) <= point && point <= from.max(to)
        };
        let cross = turn(from, to, start) * turn(from, to, end) < 0
            && turn(start, end, from) * turn(start, end, to) < 0;
        cross
            || [from, to].iter().any(|&point| lies_on(point, [start, end]))
            || [start, end].iter().any(|&point| lies_on(point, [from, to]))
    }

    #[test]
    fn the_sweep_agrees_with_trying_every_pair_of_edges() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut simple = 0;
        for _ in 0..30_000 {
            let count = random.usize(4..8);
            let points = (0..count).map(|_| [random.i128(0..4), random.i128(0..4)]).collect_vec();
            let edge = |index: usize| [points[index], points[(index + 1) % count]];
            let is_simple = (0..count).array_combinations().all(|[first, second]| {
                [1, count - 1].contains(&(second - first))
                    || !share_a_point(edge(first), edge(second))
            });
            let passes = [false, true].into_iter().any(|is_clockwise| {
                check(Figure { is_polygon: true, is_clockwise, ..Figure::default() }, &points)
                    .is_ok()
            });
            assert_eq!(passes, is_simple, "{points:?}");
            simple += usize::from(is_simple);
        }
        assert!(simple > 1000);
    }
}
