//! The lines of a format, and the blocks that they form.

use super::{Parsed, Parser};
use crate::Mistake;
use crate::interval::{Interval, Knowledge};
use crate::syntax::{Kind, Part, Place, Repeat, Slot, Structure};

impl Parser {
    /// Up to a closing brace or the end.
    pub(super) fn lines(&mut self) -> Parsed<()> {
        loop {
            self.skip_blank_lines();
            if self.is_at_end_of_line() {
                return self.require_bounds();
            }
            self.line()?;
        }
    }

    fn line(&mut self) -> Parsed<()> {
        let place = self.place();
        let mut name = String::new();
        if self.is_at(1, ":") && self.is_named_grid_or_matrix() {
            name = self.new_name()?;
            self.next += 1;
        }
        let keywords = ["repeat", "choose", "grid", "tree", "graph", "require", "sum"];
        let keyword = keywords.into_iter().find(|keyword| self.is_at_keyword(keyword));
        let shape =
            || ["matrix", "points", "polygon"].into_iter().find(|it| self.is_at_opening(it));
        let Some(keyword) = keyword.or_else(shape) else {
            self.item()?;
            return self.further_items();
        };
        self.next += 1;
        match keyword {
            "repeat" => self.repeat(place)?,
            "choose" => self.add_part(place, |parser, _| parser.choose())?,
            "grid" => self.grid(&name, place)?,
            "matrix" => self.matrix(&name, place)?,
            "tree" | "graph" => self.graph(place, keyword == "tree")?,
            "points" | "polygon" => self.points(place, keyword == "polygon")?,
            "require" => self.add_part(place, |parser, _| parser.condition().map(Kind::Require))?,
            _ => self.skip_sum(),
        }
        if self.is_at_end_of_line() { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    /// Whether `grid` or `matrix` follows the name and the colon.
    fn is_named_grid_or_matrix(&mut self) -> bool {
        self.next += 2;
        let follows = self.is_at_opening("grid") || self.is_at_opening("matrix");
        self.next -= 2;
        follows
    }

    pub(super) fn add_part(
        &mut self,
        place: Place,
        kind: impl FnOnce(&mut Self, Slot) -> Parsed<Kind>,
    ) -> Parsed<()> {
        let slot = self.new_slot("", Interval::ALL)?;
        let kind = kind(self, slot)?;
        self.frame().parts.push(Part { slot, place, kind });
        Ok(())
    }

    fn braces(&mut self) -> Parsed<()> {
        self.open_brace()?;
        self.lines()?;
        self.expect("}")
    }

    fn open_brace(&mut self) -> Parsed<()> {
        let missing = self.expected("`{`");
        self.skip_blank_lines();
        if self.take("{") { Ok(()) } else { Err(missing) }
    }

    fn repeat(&mut self, place: Place) -> Parsed<()> {
        let (count, is_open) = self.count_or_range()?;
        let early = self.distinct()?;
        let name = if self.take("as") { self.new_name()? } else { String::new() };
        let key = early.or(self.distinct()?);
        self.add_part(place, |parser, slot| {
            let indices = Interval::new(1, parser.range_bounds(&count).high.max(1));
            let index = parser.new_slot(&name, indices)?;
            parser.find_look_backs(index)?;
            let body = parser.block(|parser| {
                parser.frame().visible.push(index);
                parser.braces()
            })?;
            if body.is_empty() {
                return place.refuse("expected at least one line in this block");
            }
            let carried = parser.finish_look_backs(index, &body)?;
            let is_distinct = key.is_some();
            let key = key.iter().flatten().map(|(name, place)| {
                let position = body.iter().position(|part| parser.names[part.slot].text == *name);
                position.ok_or_else(|| {
                    Mistake::at(*place, format!("`{name}` is no item of this block"))
                })
            });
            let key = key.collect::<Parsed<_>>()?;
            let plain = Repeat::new(count, index, Structure::Plain, body);
            let mut repeat = Repeat { is_open, is_distinct, key, carried, ..plain };
            parser.lift_conditions(slot, &mut repeat);
            parser.gather_names(slot, &mut repeat)?;
            Ok(Kind::Repeat(repeat))
        })
    }

    /// The names in `distinct(r, c)`, or none for a bare `distinct`.
    fn distinct(&mut self) -> Parsed<Option<Vec<(String, Place)>>> {
        if !self.take("distinct") {
            return Ok(None);
        }
        let mut names = Vec::new();
        if self.take("(") {
            while names.is_empty() || self.take(",") {
                let place = self.place();
                names.push((self.new_name()?, place));
            }
            self.expect(")")?;
        }
        Ok(Some(names))
    }

    fn choose(&mut self) -> Parsed<Kind> {
        self.open_brace()?;
        let mut blocks = Vec::new();
        loop {
            self.skip_blank_lines();
            if self.is_at_end_of_line() && !blocks.is_empty() {
                return self.expect("}").map(|()| Kind::Choose(blocks));
            }
            if self.is_at_end_of_line() || self.is_at_keyword("require") {
                return Err(self.expected("a line or a `{ ... }` block to choose"));
            }
            let line = |parser: &mut Self| parser.line().and_then(|()| parser.require_bounds());
            blocks.push(self.block(if self.is_at(0, "{") { Self::braces } else { line })?);
        }
    }
}
