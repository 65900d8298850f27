//! The conditions under which a part of a format can be met.
//!
//! One block stands for all those of a `repeat`: if one can be met, as many as are wanted can.

use super::{MOST_NEEDS, Need};
use crate::Syntax;
use crate::expression::Expression;
use crate::expression::Operator::*;
use crate::interval::{Interval, Knowledge};
use crate::syntax::{
    Figure, Gathered, Graph, Kind, LineItem, Part, Range, Repeat, Sieve, Spelling, Structure,
};

const EMPTY: &str = "this range is empty";
const NEGATIVE: &str = "this count is negative";
const TOO_FEW: &str = "there are fewer distinct values than it asks for";
pub(crate) const NO_ROOM: &str = "its range has no room for so many points";

type Condition = (Expression, &'static str);

/// That the part's own value lies in its range.
pub(super) fn of_range(syntax: &Syntax, part: &Part) -> Vec<Need> {
    let own = Expression::Name(part.slot);
    let condition = match &part.kind {
        Kind::Numbers(item) if matches!(item.element.spelling, Spelling::Labels(_)) => None,
        Kind::Numbers(item) if item.element.diagonal.is_some() => None,
        Kind::Numbers(item) => Some(in_any(&own, &item.element.ranges, item)),
        Kind::Words(item) => Some(in_any(&own, std::slice::from_ref(&item.element.length), item)),
        Kind::Repeat(repeat) if repeat.is_open => Some(between(&own, &repeat.count)),
        _ => None,
    };
    needs(syntax, part, condition.map(|condition| (condition, EMPTY)))
}

/// Everything else that it asks for.
pub(super) fn beyond_range(syntax: &Syntax, part: &Part) -> Vec<Need> {
    let counts = part.counts().into_iter();
    let mut conditions: Vec<_> = counts.map(|count| (AtMost.of(0, count), NEGATIVE)).collect();
    match &part.kind {
        Kind::Numbers(item) => {
            let number = &item.element;
            conditions.extend(of_array(item, number.choices()));
            if let (Sieve::Step(step), None) = (&number.sieve, &item.count) {
                let offset = Subtract.of(Expression::Name(part.slot), &number.ranges[0].low);
                conditions.push((
                    Equal.of(Remainder.of(offset, step), 0),
                    "no step leads to a value that fits",
                ));
            }
        }
        Kind::Words(item) => {
            let word = &item.element;
            conditions.extend(of_array(item, word.choices()));
            if word.is_balanced() && word.class.filler().is_none() {
                let is_even = Equal.of(Remainder.of(Expression::Name(part.slot), 2), 0);
                conditions.push((is_even, "a balanced word has an even length"));
            }
        }
        Kind::Grid(grid) => {
            let cells = Multiply.of(&grid.rows, &grid.columns);
            conditions
                .push((AtMost.of(grid.singles.len() as i128, cells), "the grid is too small"));
        }
        Kind::Require(condition) => {
            conditions.push((condition.clone(), "this is false"));
            if let Expression::Quantified(any) = condition
                && !any.is_all
            {
                conditions.push((AtMost.of(&any.range.low, &any.range.high), EMPTY));
            }
        }
        Kind::Repeat(repeat) => return of_repeat(syntax, part, repeat, conditions),
        _ => {}
    }
    needs(syntax, part, conditions)
}

/// What `parts` add to the sum with this index, unless it is nothing. A choice counts as nothing.
pub(super) fn cost(parts: &[Part], sum: usize) -> Option<Expression> {
    let costs = parts.iter().filter_map(|part| match &part.kind {
        Kind::Tally(index, term) if *index == sum => Some(term.clone()),
        Kind::Repeat(repeat) => Some(Multiply.of(count_of(part, repeat), cost(&repeat.body, sum)?)),
        _ => None,
    });
    costs.reduce(|left, right| Add.of(left, right))
}

/// Leaves out those that the text alone shows to be true.
fn needs(
    syntax: &Syntax,
    part: &Part,
    conditions: impl IntoIterator<Item = Condition>,
) -> Vec<Need> {
    let open = conditions.into_iter().filter(|(it, _)| syntax.bounds(it) != Interval::only(1));
    open.map(|(condition, failure)| Need { condition, place: part.place, failure }).collect()
}

fn between(value: &Expression, range: &Range) -> Expression {
    And.of(AtMost.of(&range.low, value), AtMost.of(value, &range.high))
}

/// An array's own value is its sum.
fn in_any<Element>(own: &Expression, ranges: &[Range], item: &LineItem<Element>) -> Expression {
    let Some(count) = &item.count else {
        let conditions = ranges.iter().map(|range| between(own, range));
        return conditions.reduce(|left, right| Or.of(left, right)).unwrap_or(1.into());
    };
    let [range] = ranges else { return 1.into() };
    let low = Multiply.of(count, &range.low);
    let high = Multiply.of(count, &range.high);
    between(own, &Range { low, high })
}

fn of_array<Element>(item: &LineItem<Element>, choices: Expression) -> Option<Condition> {
    let count = item.count.as_ref()?;
    Some(match item.is_distinct {
        true => (AtMost.of(count, choices), TOO_FEW),
        false => (Or.of(AtMost.of(count, 0), AtMost.of(1, choices)), EMPTY),
    })
}

fn count_of(part: &Part, repeat: &Repeat) -> Expression {
    if repeat.is_open { Expression::Name(part.slot) } else { repeat.count.low.clone() }
}

fn of_repeat(syntax: &Syntax, part: &Part, repeat: &Repeat, mut own: Vec<Condition>) -> Vec<Need> {
    let count = count_of(part, repeat);
    match &repeat.structure {
        Structure::Graph(graph) => own.extend(of_graph(graph, &count)),
        Structure::Figure(figure) => own.extend(of_figure(*figure, &repeat.body[0], &count)),
        _ => {}
    }
    own.extend(repeat.gathered.iter().filter_map(|it| of_gathered(syntax, repeat, it, &count)));
    let is_skipped = AtMost.of(&count, 0);
    if repeat.is_distinct
        && let Some(choices) = block_choices(repeat)
    {
        own.push((Or.of(&is_skipped, AtMost.of(&count, choices)), TOO_FEW));
    }
    let inner =
        repeat.body.iter().flat_map(|part| [of_range(syntax, part), beyond_range(syntax, part)]);
    let mut inner: Vec<_> = inner.flatten().take(MOST_NEEDS).collect();
    if inner.iter().any(|need| need.condition.mentions(repeat.index)) {
        // The last block is usually the hardest to meet.
        let is_last = Equal.of(Expression::Name(repeat.index), &count);
        own.push((Or.of(&is_skipped, is_last), NEGATIVE));
    }
    if syntax.bounds(&count).low < 1 {
        for need in &mut inner {
            need.condition = Or.of(&is_skipped, &need.condition);
        }
    }
    [needs(syntax, part, own), inner].concat()
}

/// The sum of a number that is in every block.
fn of_gathered(
    syntax: &Syntax,
    repeat: &Repeat,
    gathered: &Gathered,
    count: &Expression,
) -> Option<Condition> {
    let name = &syntax.names[gathered.slot];
    let [source] = gathered.sources[..] else { return None };
    let Interval { low, high } =
        name.element_bounds.filter(|_| name.has_table && name.depth == 1)?;
    repeat.body.iter().find(|part| part.slot == source)?;
    let sums = Range { low: Multiply.of(count, low), high: Multiply.of(count, high) };
    Some((
        between(&Expression::Name(gathered.slot), &sums),
        "its values cannot add up to what is asked",
    ))
}

fn of_figure(figure: Figure, coordinate: &Part, count: &Expression) -> Vec<Condition> {
    let Kind::Numbers(item) = &coordinate.kind else { return Vec::new() };
    let side = item.element.choices();
    let in_a_column =
        if figure.is_general || figure.is_convex { Min.of(&side, 2) } else { side.clone() };
    let room = (AtMost.of(count, Multiply.of(side, in_a_column)), NO_ROOM);
    let corners = (AtMost.of(3, count), "a polygon has at least 3 points");
    [room].into_iter().chain(figure.is_polygon.then_some(corners)).collect()
}

fn of_graph(graph: &Graph, edges: &Expression) -> Vec<Condition> {
    let rules = graph.rules;
    let others = Subtract.of(&graph.vertices, 1);
    let mut conditions = Vec::new();
    if rules.connected {
        conditions.push((AtMost.of(&others, edges), "there are too few edges to connect it"));
    }
    if let Some(goal) = &graph.goal {
        let vertices = Range { low: graph.first.into(), high: Add.of(&others, graph.first) };
        conditions.push((between(goal, &vertices), "it has no such vertex to reach"));
        conditions.push((
            Or.of(Equal.of(goal, graph.first), AtMost.of(1, edges)),
            "it has no edge to reach a vertex by",
        ));
    }
    let too_many = "there are too many edges for so few vertices";
    if rules.is_forest() {
        conditions.push((AtMost.of(edges, Max.of(&others, 0)), too_many));
    } else if rules.simple && rules.bipartite {
        let pairs = Divide.of(Multiply.of(&graph.vertices, &graph.vertices), 4);
        conditions.push((
            AtMost.of(edges, Multiply.of(pairs, if rules.is_two_way() { 2 } else { 1 })),
            too_many,
        ));
    } else if rules.simple {
        let pairs = Multiply.of(&graph.vertices, &others);
        let uses = Multiply.of(edges, if rules.is_two_way() { 1 } else { 2 });
        conditions.push((AtMost.of(uses, pairs), too_many));
    } else if !rules.allows_loops() {
        conditions.push((Or.of(AtMost.of(edges, 0), AtMost.of(1, others)), too_many));
    }
    conditions
}

/// No fewer than the different blocks that there are, where that is simple to say.
fn block_choices(repeat: &Repeat) -> Option<Expression> {
    let mut product = Expression::from(1);
    for part in repeat.key_of(&repeat.body).iter().take(MOST_NEEDS) {
        let (choices, count) = match &part.kind {
            Kind::Numbers(item) => (item.element.choices(), &item.count),
            Kind::Words(item) => (item.element.choices(), &item.count),
            Kind::Require(_) | Kind::Tally(..) | Kind::Total(_) => continue,
            _ => return None,
        };
        let choices = match count {
            Some(count) => Power.of(choices, count),
            None => choices,
        };
        if choices.slots().iter().any(|&slot| slot >= repeat.index) {
            return None;
        }
        product = Multiply.of(product, choices);
    }
    (repeat.body.len() <= MOST_NEEDS).then_some(product)
}
