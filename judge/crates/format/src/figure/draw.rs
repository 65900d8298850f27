//! Drawing points that form a figure.

use std::collections::HashSet;

use itertools::Itertools;

use super::{Point, check, convex, crossing, turn};
use crate::hash::Quick;
use crate::interval::Interval;
use crate::primes;
use crate::random::Random;
use crate::syntax::Figure;

/// So few points can be found by trial and error, which misses no figure.
const FEW_POINTS: usize = 24;

/// The points, with a word on their shape; or else how many there is room for.
type Drawn = Result<(Vec<Point>, &'static str), usize>;

/// `shape` picks among the ways to draw it. 0 is the plainest.
pub(crate) fn draw(
    figure: Figure,
    count: usize,
    range: Interval,
    shape: usize,
    random: &mut Random,
) -> Drawn {
    let span = range.span();
    let (mut points, description) = match figure {
        _ if span < 0 || figure.is_polygon && count < 3 => return Err(0),
        Figure { is_convex: true, .. } => convex_polygon(count, span, shape, random)?,
        Figure { is_polygon: true, .. } => simple_polygon(figure, count, span, shape, random)?,
        Figure { is_general: true, .. } => general(count, span, shape, random)?,
        _ => distinct(count, span, shape, random)?,
    };
    if figure.is_polygon {
        points.rotate_left(random.below(count));
    } else if shape % 3 != 1 {
        random.shuffle(&mut points);
    }
    Ok((placed(figure, points, range.low), description))
}

/// As near to the origin as it can be. A convex polygon is every other figure too.
pub(crate) fn smallest(figure: Figure, count: usize, range: Interval) -> Option<Vec<Point>> {
    let points = convex::tightest(count, range.span()).ok()?;
    let size = points.as_flattened().iter().copied().max()?;
    Some(placed(figure, points, Interval::new(range.low, range.high - size).nearest(0)))
}

fn placed(figure: Figure, mut points: Vec<Point>, low: i128) -> Vec<Point> {
    points.as_flattened_mut().iter_mut().for_each(|coordinate| *coordinate += low);
    if figure.is_clockwise {
        points.reverse();
    }
    points
}

fn any_point(span: i128, random: &mut Random) -> Point {
    [(); 2].map(|()| random.within(Interval::new(0, span)))
}

/// Stretches each axis by the largest whole factor that fits.
fn stretched(mut points: Vec<Point>, span: i128) -> Vec<Point> {
    for axis in 0..2 {
        let size = points.iter().map(|point| point[axis]).max().unwrap_or(0);
        points.iter_mut().for_each(|point| point[axis] *= span / size.max(1));
    }
    points
}

fn distinct(count: usize, span: i128, shape: usize, random: &mut Random) -> Drawn {
    let room = (span + 1).saturating_mul(span + 1);
    let indices = || 0..count as i128;
    if count as i128 > room {
        return Err(room as usize);
    }
    if shape % 6 == 3
        && count >= 3
        && let Ok((points, _)) = convex_polygon(count, span, 0, random)
    {
        return Ok((points, "points in convex position"));
    }
    let side = (count as i128 - 1).max(0).isqrt() + 1;
    let points = match shape % 6 {
        1 | 4 if count as i128 <= span + 1 => {
            let point = |index| if shape % 6 == 1 { [index, index] } else { [0, index] };
            return Ok((stretched(indices().map(point).collect(), span), "points in a line"));
        }
        5 => {
            return Ok((
                stretched(indices().map(|it| [it / side, it % side]).collect(), span),
                "a lattice",
            ));
        }
        _ if 2 * count as i128 > room => {
            let mut all = (0..=span).cartesian_product(0..=span).map(Point::from).collect_vec();
            random.shuffle(&mut all);
            all.truncate(count);
            all
        }
        _ => {
            let mut seen = HashSet::with_hasher(Quick);
            let points = std::iter::repeat_with(|| any_point(span, random));
            points.filter(|&point| seen.insert(point)).take(count).collect()
        }
    };
    Ok((points, "random points"))
}

fn general(count: usize, span: i128, shape: usize, random: &mut Random) -> Drawn {
    if shape % 2 == 1
        && count >= 3
        && let Ok((points, _)) = convex_polygon(count, span, shape / 2, random)
    {
        return Ok((points, "points in convex position"));
    }
    for _ in 0..if count <= FEW_POINTS { 8 } else { 0 } {
        let mut points: Vec<Point> = Vec::new();
        for point in (0..20 * count).map(|_| any_point(span, random)) {
            let is_in_line = |[&from, &to]: [&Point; 2]| turn(from, to, point) == 0;
            if points.len() < count
                && !points.contains(&point)
                && !points.iter().array_combinations().any(is_in_line)
            {
                points.push(point);
            }
        }
        if points.len() == count {
            return Ok((points, "random points"));
        }
    }
    // A parabola modulo a prime meets a line at most twice, as Erdős noted.
    let prime = primes::at_most(span + 1).unwrap_or(1);
    if count as i128 > prime {
        return Err(prime as usize);
    }
    let [stride, bend] = [(); 2].map(|()| random.within(Interval::new(1, (prime - 1).max(1))));
    let [start, lift] = any_point(prime - 1, random);
    let columns = (0..count as i128).map(|index| (start + index * stride) % prime);
    Ok((columns.map(|x| [x, (x * x % prime * bend + lift) % prime]).collect(), "random points"))
}

fn convex_polygon(count: usize, span: i128, shape: usize, random: &mut Random) -> Drawn {
    let loose = match shape % 4 {
        0 | 2 => {
            convex::scattered(count, span, random).or_else(|| convex::round(count, span, random))
        }
        1 => None,
        _ => convex::round(count, span, random),
    };
    if let Some(points) = loose {
        return Ok((points, "a convex polygon"));
    }
    let points = convex::tightest(count, span)?;
    Ok(match shape % 8 {
        5 => (points, "a convex polygon of short edges"),
        _ => (stretched(points, span), "a convex polygon with parallel edges"),
    })
}

fn simple_polygon(
    figure: Figure,
    count: usize,
    span: i128,
    shape: usize,
    random: &mut Random,
) -> Drawn {
    if shape % 5 == 3
        && let Ok(convex) = convex_polygon(count, span, shape / 5, random)
    {
        return Ok(convex);
    }
    let is_line = |points: &[Point]| points.iter().all(|&it| turn(points[0], points[1], it) == 0);
    let mut points = match figure.is_general {
        true => general(count, span, 0, random)?.0,
        false => distinct(count, span, if shape % 5 == 4 { 5 } else { 0 }, random)?.0,
    };
    if is_line(&points) {
        points = distinct(count, span, 5, random)?.0;
    }
    if count <= FEW_POINTS
        && let Some(points) = untangled(points.clone())
    {
        return Ok((points, "a random polygon"));
    }
    points.sort_unstable();
    Ok(if shape % 2 == 1 {
        (fan(points), "a spiky polygon")
    } else {
        (zigzag(&points), "a zigzag polygon")
    })
}

/// Reverses the way between two edges that meet, until none do: the 2-opt move.
fn untangled(mut points: Vec<Point>) -> Option<Vec<Point>> {
    for _ in 0..points.len().pow(2) {
        let Some([first, second]) = crossing(&points) else { break };
        points[first + 1..=second].reverse();
    }
    let polygon = Figure { is_polygon: true, ..Figure::default() };
    if check(polygon, &points).is_err() {
        points.reverse();
    }
    check(polygon, &points).ok().map(|()| points)
}

/// Goes round the first of the `sorted` points.
fn fan(mut sorted: Vec<Point>) -> Vec<Point> {
    let centre = sorted[0];
    sorted[1..].sort_by(|&left, &right| turn(centre, right, left).cmp(&0));
    // The points on the last ray are met on the way back.
    let last = sorted[sorted.len() - 1];
    let start = sorted.iter().rposition(|&it| turn(centre, last, it) != 0).map_or(1, |it| it + 1);
    sorted[start..].reverse();
    sorted
}

/// Goes right through the `sorted` points below the line between their ends, and back above it.
fn zigzag(sorted: &[Point]) -> Vec<Point> {
    let [first, inner @ .., last] = sorted else { return Vec::new() };
    let side = |point: &Point| turn(*first, *last, *point);
    let has_above = inner.iter().any(|point| side(point) > 0);
    let (below, above): (Vec<Point>, Vec<Point>) =
        inner.iter().partition(|it| side(it) < i128::from(has_above));
    [*first].into_iter().chain(below).chain([*last]).chain(above.into_iter().rev()).collect()
}
