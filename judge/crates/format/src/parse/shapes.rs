//! Lines that stand for many: grids, matrices, graphs and points.

use super::lexer::Token;
use super::{Parsed, Parser};
use crate::class::Class;
use crate::expression::{Expression, Operator};
use crate::figure::LARGEST_COORDINATE;
use crate::interval::{Interval, Knowledge};
use crate::syntax::{
    Content, Figure, Graph, GraphRules, Grid, Kind, LineItem, Meaning, Number, Part, Place, Range,
    Repeat, Structure,
};

impl Parser {
    pub(super) fn grid(&mut self, name: &str, place: Place) -> Parsed<()> {
        let rows = self.count()?;
        let columns = self.count()?;
        let class_place = self.place();
        let class = self.class(true)?;
        let mut grid =
            Grid { rows, columns, class, singles: Vec::new(), is_symmetric: false, diagonal: None };
        loop {
            let place = self.place();
            if self.take("one") {
                grid.singles = self.class(false)?.members;
            } else if self.take("diagonal") {
                let [letter] = self.class(false)?.members[..] else {
                    return place.refuse("expected one character after `diagonal`");
                };
                grid.diagonal = Some(letter);
            } else if self.symmetric(&grid.rows, &grid.columns)? {
                grid.is_symmetric = true;
            } else {
                break;
            }
            if !grid.singles.is_empty() && (grid.is_symmetric || grid.diagonal.is_some()) {
                return place.refuse(
                    "expected no `one` beside `symmetric` or `diagonal`; use `require count(g, \"A\") == 1`",
                );
            }
        }
        let others = grid.class.members.iter().copied().filter(|it| !grid.singles.contains(it));
        grid.class = Class::new(&grid.class.text, others);
        if grid.class.members.is_empty() {
            return class_place.refuse("expected a character that may fill many cells");
        }
        let slot = self.declare(name, Content::Grid, self.bounds(&grid.columns), true)?;
        let letters = grid.class.members.len() + grid.singles.len() + grid.diagonal.iter().len();
        self.set_size(
            slot,
            &Operator::Multiply.of(&grid.rows, &grid.columns),
            &(letters as i128).into(),
        );
        self.frame().parts.push(Part { slot, place, kind: Kind::Grid(grid) });
        Ok(())
    }

    fn symmetric(&mut self, rows: &Expression, columns: &Expression) -> Parsed<bool> {
        if self.is_at(0, "symmetric") && rows != columns {
            return self.place().refuse("expected as many rows as columns, since it is symmetric");
        }
        Ok(self.take("symmetric"))
    }

    fn count_before_range(&mut self) -> Parsed<Expression> {
        self.before_range = Some(self.nesting);
        let count = self.count();
        self.before_range = None;
        count
    }

    pub(super) fn matrix(&mut self, name: &str, place: Place) -> Parsed<()> {
        let rows = self.count()?;
        let columns = self.count_before_range()?;
        let mut number = self.ranges()?;
        self.add_part(place, |parser, slot| {
            let index = parser.new_slot("", Interval::ALL)?;
            let mut is_symmetric = false;
            loop {
                if parser.take("diagonal") {
                    number.diagonal =
                        Some((index, parser.number()?.rounded_down(number.spelling.decimals())));
                } else if parser.symmetric(&rows, &columns)? {
                    is_symmetric = true;
                } else if !parser.sieve(&mut number)? {
                    break;
                }
            }
            parser.narrow_to_bounds(name, &mut number)?;
            let row = LineItem { ends_line: true, ..LineItem::new(number, Some(columns)) };
            let body = parser.block(|parser| parser.add_numbers("", place, row).map(drop))?;
            let sources = vec![body[0].slot];
            let mut repeat =
                Repeat::new(Range::only(rows), index, Structure::Matrix { is_symmetric }, body);
            let array = parser.gather(name, slot, &mut repeat, sources)?;
            parser.frame().visible.push(array);
            Ok(Kind::Repeat(repeat))
        })
    }

    pub(super) fn points(&mut self, place: Place, is_polygon: bool) -> Parsed<()> {
        let count = self.count_before_range()?;
        let range_place = self.place();
        let mut coordinate = self.ranges()?;
        let mut figure = Figure { is_polygon, ..Figure::default() };
        let mut is_figure = is_polygon;
        while let Token::Word(option) = self.peek() {
            match option.as_str() {
                "distinct" => {}
                "general" => figure.is_general = true,
                "convex" if is_polygon => figure.is_convex = true,
                "clockwise" if is_polygon => figure.is_clockwise = true,
                _ if is_polygon => return Err(self.expected("`convex`, `clockwise` or `general`")),
                _ => return Err(self.expected("`distinct` or `general`")),
            }
            is_figure = true;
            self.next += 1;
        }
        if is_figure {
            let Interval { low, high } = self.range_bounds(&coordinate.ranges[0]);
            if coordinate.ranges.len() > 1 || low < -LARGEST_COORDINATE || high > LARGEST_COORDINATE
            {
                return range_place
                    .refuse("expected a single range of at most 18 digits, decimals included");
            }
            coordinate.meaning = Meaning::Coordinate;
        }
        let structure = if is_figure { Structure::Figure(figure) } else { Structure::Plain };
        self.pairs(place, count, structure, ["x", "y"], coordinate)
    }

    pub(super) fn graph(&mut self, place: Place, is_tree: bool) -> Parsed<()> {
        let vertices = self.count()?;
        let edges = if is_tree { Operator::Subtract.of(&vertices, 1) } else { self.count()? };
        let mut rules = GraphRules { connected: is_tree, acyclic: is_tree, ..Default::default() };
        let mut first = 1;
        let mut lists_parents = false;
        let mut goal = None;
        while let Token::Word(option) = self.peek() {
            let flag = match option.as_str() {
                "from" => {
                    first = self.first_number()?.unwrap_or(first);
                    continue;
                }
                "ordered" => &mut rules.ordered,
                "parents" if is_tree => &mut lists_parents,
                "rooted" if is_tree => {
                    rules.directed = true;
                    &mut rules.reachable
                }
                _ if is_tree => {
                    return Err(self.expected("`parents`, `rooted`, `from 0` or `ordered`"));
                }
                "reaches" => {
                    self.next += 1;
                    goal = Some(self.integer()?);
                    continue;
                }
                "directed" => &mut rules.directed,
                "simple" => &mut rules.simple,
                "loopless" => &mut rules.loopless,
                "connected" => &mut rules.connected,
                "acyclic" => &mut rules.acyclic,
                "reachable" => &mut rules.reachable,
                "bipartite" => &mut rules.bipartite,
                _ => {
                    return Err(self.expected(
                        "`directed`, `simple`, `loopless`, `connected`, `acyclic`, `bipartite`, `reachable`, `reaches V`, `from 0` or `ordered`",
                    ));
                }
            };
            *flag = true;
            self.next += 1;
        }
        rules.connected |= rules.reachable;
        rules.reachable &= rules.directed;

        if lists_parents {
            let parents =
                LineItem::new(Number::index(first, &vertices, Meaning::Parents), Some(edges));
            return self.add_numbers("", place, LineItem { ends_line: true, ..parents }).map(drop);
        }
        let end = Number::index(first, &vertices, Meaning::Vertex);
        self.pairs(
            place,
            edges,
            Structure::Graph(Graph { vertices, first, rules, goal }),
            ["", ""],
            end,
        )
    }

    /// Lines of two numbers, and of any items that the format adds.
    fn pairs(
        &mut self,
        place: Place,
        count: Expression,
        structure: Structure,
        names: [&str; 2],
        number: Number,
    ) -> Parsed<()> {
        self.add_part(place, |parser, slot| {
            let index = parser.new_slot("", Interval::ALL)?;
            let body = parser.block(|parser| {
                for name in names {
                    parser.add_numbers(name, place, LineItem::new(number.clone(), None))?;
                }
                // Names that the format did not choose must hide none that it did.
                parser.frame().visible.clear();
                parser.further_items()
            })?;
            let mut repeat = Repeat::new(Range::only(count), index, structure, body);
            parser.gather_names(slot, &mut repeat)?;
            Ok(Kind::Repeat(repeat))
        })
    }
}
