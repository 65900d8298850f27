//! Mazes: grids in which `#` is a wall, and routes spelt in `UDLR`.

mod picture;
mod sketch;

use itertools::Itertools;
use judge::spec::{Fault, Tokens, lines, require};
pub use sketch::{Sketch, largest_sketches, sketches};

use crate::search::Flood;

/// A row and a column.
pub type Cell = (usize, usize);

const STEPS: [(char, (isize, isize)); 4] =
    [('U', (-1, 0)), ('D', (1, 0)), ('L', (0, -1)), ('R', (0, 1))];

pub struct Grid {
    pub height: usize,
    pub width: usize,
    cells: Vec<u8>,
}

impl Grid {
    /// Reads rows of equal length.
    pub fn parse(rows: &str) -> Result<Self, Fault> {
        let Ok(width) = lines(rows).map(str::len).all_equal_value() else {
            return Err(Fault::broken("the input's rows are missing or differ in length"));
        };
        let cells = lines(rows).collect::<String>().into_bytes();
        Ok(Self { height: cells.len() / width, width, cells })
    }

    /// Reads rows that follow their height and width.
    pub fn parse_sized(input: &str) -> Result<Self, Fault> {
        Self::parse(&Tokens::new(input).skip(2).join("\n"))
    }

    /// The cell's number in a [`Flood`].
    pub fn index(&self, (row, column): Cell) -> usize {
        row * self.width + column
    }

    pub fn cell(&self, index: usize) -> Cell {
        (index / self.width, index % self.width)
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.cells[self.index(cell)] == b'#'
    }

    pub fn find_all(&self, symbol: u8) -> Vec<Cell> {
        self.cells
            .iter()
            .positions(|&found| found == symbol)
            .map(|index| self.cell(index))
            .collect()
    }

    /// The one cell that holds `symbol`.
    pub fn find(&self, symbol: u8) -> Result<Cell, Fault> {
        match self.find_all(symbol)[..] {
            [cell] => Ok(cell),
            _ => Err(Fault::broken(format!("the input needs exactly one {}", symbol as char))),
        }
    }

    /// Searches from those of `starts` that are not walls.
    pub fn flood(&self, starts: &[Cell]) -> Flood {
        let open = |cell: Cell| (!self.is_wall(cell)).then(|| self.index(cell));
        let starts = starts.iter().copied().filter_map(open).collect_vec();
        Flood::new(self.cells.len(), &starts, |index| {
            let cell = self.cell(index);
            STEPS.iter().filter_map(move |&(_, step)| open(self.beside(cell, step)?))
        })
    }

    /// The letters of a shortest route to `goal`.
    pub fn route(&self, flood: &Flood, goal: Cell) -> Option<String> {
        let path = flood.path(self.index(goal))?;
        let letter = |(from, to): (Cell, Cell)| {
            STEPS.iter().find(|(_, step)| self.beside(from, *step) == Some(to)).map(|step| step.0)
        };
        path.into_iter().map(|index| self.cell(index)).tuple_windows().map(letter).collect()
    }

    /// The cells that a route visits while it is legal, `start` included, and why it then stops.
    pub fn walk(&self, start: Cell, route: &str) -> (Vec<Cell>, Result<(), Fault>) {
        let mut cells = vec![start];
        let outcome = route.chars().try_for_each(|letter| {
            let fault = |what| Fault::wrong(format!("step {} ({letter}) {what}", cells.len()));
            let step = step_of(letter).ok_or_else(|| fault("is not U, D, L or R"))?;
            let next = self
                .beside(cells[cells.len() - 1], step)
                .ok_or_else(|| fault("leaves the grid"))?;
            if self.is_wall(next) {
                return Err(fault("runs into a wall"));
            }
            cells.push(next);
            Ok(())
        });
        (cells, outcome)
    }

    /// Reads a number of steps and a legal route of that length, and returns the cells visited.
    pub fn follow(&self, start: Cell, mut tokens: Tokens) -> Result<Vec<Cell>, Fault> {
        let steps: usize = tokens.number("the steps")?;
        let route = if steps == 0 { "" } else { tokens.word("the route")? };
        require!(!self.is_wall(start), "the route starts in a wall");
        let (cells, outcome) = self.walk(start, route);
        outcome?;
        require!(route.len() == steps, "it says {steps} steps, but takes {}", route.len());
        tokens.end()?;
        Ok(cells)
    }

    /// Reads `NO`, or `YES` and then what [`follow`](Self::follow) reads.
    pub fn follow_if_yes(&self, start: Cell, output: &str) -> Result<Option<Vec<Cell>>, Fault> {
        let mut tokens = Tokens::new(output);
        let word = tokens.word("YES or NO")?;
        if word == "NO" {
            return tokens.end().map(|()| None);
        }
        require!(word == "YES", "expected YES or NO, found {word:.40}");
        self.follow(start, tokens).map(Some)
    }

    fn beside(&self, (row, column): Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let cell = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (cell.0 < self.height && cell.1 < self.width).then_some(cell)
    }
}

/// The steps that a walk takes, if it ends at `goal`.
pub fn steps_to(goal: Cell, cells: &[Cell]) -> Result<u64, Fault> {
    let end = cells[cells.len() - 1];
    require!(end == goal, "the route ends at {end:?}, not at {goal:?}");
    Ok(cells.len() as u64 - 1)
}

/// What [`Grid::follow_if_yes`] reads.
pub fn yes_or_no(route: Option<String>) -> String {
    route.map_or("NO\n".to_owned(), |route| format!("YES\n{}\n{route}\n", route.len()))
}

fn step_of(letter: char) -> Option<(isize, isize)> {
    STEPS.iter().find(|step| step.0 == letter).map(|step| step.1)
}
