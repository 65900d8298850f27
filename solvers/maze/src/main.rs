//! # Maze
//!
//! Every step costs the same, so breadth-first search finds the fewest. A* finds the same number
//! but tries the cells towards the goal first: no route is shorter than the Manhattan distance.
//!
//! O(cells) to read; a query costs as much as it meets.

use algo::grid::{Cell, Direction};
use algo::io::{self, Input, Output};
use algo::maze::Maze;
use algo::queries;

const MAX_CELLS: usize = 100_000_000;

fn main() {
    io::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> io::Result<()> {
    let mut maze = read_maze(input)?;
    let cell = |line: &mut Input| -> io::Result<Cell> {
        let row = line.number("a row", 0..=maze.rows() - 1)?;
        Ok((row, line.number("a column", 0..=maze.columns() - 1)?))
    };
    let queries = queries::read(input, &["bfs", "astar", "path"], |search, line| {
        Ok((search, cell(line)?, cell(line)?))
    })?;

    for (search, from, to) in queries {
        let answer = match search {
            "bfs" => maze.bfs(from, to).map(|steps| (steps, Vec::new())),
            "astar" => maze.astar(from, to).map(|steps| (steps, Vec::new())),
            _ => maze.route(from, to).map(|route| (route.len(), route)),
        };
        match answer {
            Some((steps, route)) if route.is_empty() => writeln!(output, "{}", steps)?,
            Some((steps, route)) => writeln!(output, "{} {}", steps, Direction::spell(&route))?,
            None => writeln!(output, "-1")?,
        }
    }
    Ok(())
}

fn read_maze(input: &mut Input) -> io::Result<Maze> {
    let mut maze = input.line_with("a row of up to 100000000 cells, each . or #", |row| {
        let mut maze = Some(Maze::new(row.len())).filter(|_| row.len() <= MAX_CELLS)?;
        add_row(&mut maze, row).map(|()| maze)
    })?;
    let what = format!("a row of {} cells, each . or #, or a line holding *", maze.columns());
    while input.line_with(&what, |row| match row {
        "*" => Some(false),
        _ => add_row(&mut maze, row).map(|()| true),
    })? {
        if maze.rows() * maze.columns() > MAX_CELLS {
            return Err(input.error(format!("at most {} cells", MAX_CELLS)));
        }
    }
    Ok(maze)
}

fn add_row(maze: &mut Maze, row: &str) -> Option<()> {
    // Unlike `all`, a fold has no early exit, so it checks many bytes at once.
    let is_valid = row.bytes().fold(true, |valid, byte| valid & matches!(byte, b'.' | b'#'));
    (is_valid && row.len() == maze.columns()).then(|| maze.push_row(row.as_bytes(), b'#'))
}
