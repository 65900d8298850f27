//! The numbers, then the solver's rectangles one by one.

use itertools::{Itertools, iproduct};
use judge::picture::{Colour, Picture, Shape, centre};
use judge::spec::{Fault, Tokens, require};
use spec_kit::cross;
use spec_kit::grid::Cell;

use crate::{LETTERS, Numbers, Rectangle, parse};

pub fn draw(input: &str, output: &str) -> Result<Picture, Fault> {
    let numbers = parse(input)?;
    let size = (numbers.len(), numbers.first().map_or(0, Vec::len));
    let cells = || iproduct!(0..size.0, 0..size.1);
    let mut picture = Picture::new();
    picture.scene(size.1 as f32, size.0 as f32);
    picture.draw(Shape::grid(size, (1, 1)).stroke(Colour::Rule, 0.025));
    for cell in cells().filter(|&(row, column)| numbers[row][column] > 0) {
        let disc = Shape::circle((0.0, 0.0), 0.34).fill(Colour::Paper).stroke(Colour::Faint, 0.025);
        let number = Shape::text((0.0, 0.0), 0.4, 0.52, numbers[cell.0][cell.1]);
        picture.draw(Shape::group(centre(cell), 1.0, [disc, number]).in_front());
    }
    picture.frame("The givens: each is the area of its rectangle");

    let mut words = Tokens::new(output);
    let ways = words.next().unwrap_or_default();
    let rows =
        words.map(|row| row.chars().take(size.1 + 1).collect_vec()).take(size.0 + 1).collect_vec();
    let letter = |(row, column): Cell| rows.get(row)?.get(column).copied();
    let letters = cells().map(letter).unique().collect_vec();
    for (index, &found) in letters.iter().enumerate() {
        let region = cells().filter(|&cell| letter(cell) == found).collect_vec();
        match verify(&numbers, &region, found, index) {
            Ok(Rectangle { corner: (top, left), height, width }) => {
                let (corner, sides) = (
                    (left as f32 + 0.06, top as f32 + 0.06),
                    (width as f32 - 0.12, height as f32 - 0.12),
                );
                // Steps of the golden angle keep neighbours' colours apart.
                let angle = (70 + index * 137) as u16 % 360;
                let shape = Shape::rectangle(corner, sides, 0.2);
                picture
                    .draw(shape.clone().fill(Colour::Tint(angle)).stroke(Colour::Hue(angle), 0.05));
                picture.flash(shape.stroke(Colour::Accent, 0.1));
                let name = LETTERS[index] as char;
                picture.frame(format!(
                    "Rectangle {} of {}: {name}, {width} by {height}",
                    index + 1,
                    letters.len()
                ));
            }
            Err(fault) => {
                picture.flash(
                    Shape::cells(region.iter().copied())
                        .fill(Colour::Tint(20))
                        .stroke(Colour::Mistake, 0.06),
                );
                picture.flash(cross((region[0].1 as f32, region[0].0 as f32), 0.35));
                picture.mistake(fault.to_string());
                return Ok(picture);
            }
        }
    }
    if rows.len() > size.0 || rows.iter().any(|row| row.len() > size.1) {
        picture.mistake("The answer goes on past the edge of the grid");
    }
    picture.frame(format!("Ways to cut the grid, by the solver's count: {ways:.40}"));
    Ok(picture)
}

/// Checks the cells that share a letter, which is the one that a scan meets after `index` others.
fn verify(
    numbers: &Numbers,
    region: &[Cell],
    letter: Option<char>,
    index: usize,
) -> Result<Rectangle, Fault> {
    let letter = letter.ok_or_else(|| Fault::wrong("The answer has no letter for these cells"))?;
    let (corner, last) = (region[0], region[region.len() - 1]);
    let piece = Rectangle {
        corner,
        height: last.0 - corner.0 + 1,
        width: last.1.saturating_sub(corner.1) + 1,
    };
    require!(
        piece.cells().eq(region.iter().copied()),
        "The cells marked {letter} are not a rectangle"
    );
    let (inside, area) = (piece.numbers(numbers), piece.area());
    require!(inside.len() == 1, "Rectangle {letter} holds {} numbers", inside.len());
    require!(inside[0] == area, "Rectangle {letter} has area {area}, but holds {}", inside[0]);
    require!(
        LETTERS.get(index).map(|&due| due as char) == Some(letter),
        "The letter {letter} is out of turn"
    );
    Ok(piece)
}
