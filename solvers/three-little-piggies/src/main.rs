//! # Three little piggies
//!
//! An exact cover. Each legal placement of a tile is an option. The three tiles, and by night the
//! pigs, must be used exactly once; a grass cell is secondary, so it may stay bare.
//!
//! At most 88 options.

use algo::exact_cover::ExactCover;
use algo::grid::{Cell, Grid};
use algo::io::{self, Input, Output};
use algo::shape::Shape;

const TILES: [&[&str]; 3] = [&["Hs", "s"], &["SHS"], &["HBB", "B"]];

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let mut field = Grid::read(input, (4, 4), "X.PW", "")?;
    input.end()?;

    let is_night = field.positions(b'W').next().is_some();
    let pigs: Vec<Cell> = field.positions(b'P').filter(|_| is_night).collect();
    let usable: Vec<Cell> = pigs.iter().copied().chain(field.positions(b'X')).collect();
    let item = |&(cell, letter): &(Cell, u8)| {
        let index = usable.iter().position(|&other| other == cell)?;
        (index >= pigs.len() || letter == b'H').then_some(TILES.len() + index)
    };

    let mut problem = ExactCover::new(TILES.len() + pigs.len(), usable.len() - pigs.len());
    let mut placements = Vec::new();
    for (tile, rows) in TILES.iter().enumerate() {
        for shape in Shape::from_rows(rows).turns() {
            for corner in field.cells() {
                let placement: Vec<(Cell, u8)> = shape.placed_at(corner).collect();
                if let Some(items) = placement.iter().map(item).collect::<Option<Vec<_>>>() {
                    problem.add_option(items.into_iter().chain(Some(tile)));
                    placements.push(placement);
                }
            }
        }
    }

    match problem.first() {
        Some(options) => {
            for &(cell, letter) in options.iter().flat_map(|&option| &placements[option]) {
                field[cell] = letter;
            }
            write!(output, "{}", field)
        }
        None => writeln!(output, "IMPOSSIBLE"),
    }
}
