//! The Tower of Hanoi by its rules and its recursion. Pegs are 0 (source), 1 (spare), 2 (target).

mod picture;

use judge::spec::{Fault, Tokens, require};

/// The discs on each peg, from the bottom up. Disc 1 is the smallest.
pub type Position = [Vec<usize>; 3];

/// Beyond this, the list of moves would not fit in memory.
const MOST_DISCS: usize = 24;

/// The moves of the shortest solution.
pub fn moves(discs: usize) -> Result<Vec<[usize; 2]>, Fault> {
    fn shift(discs: usize, [from, spare, to]: [usize; 3], moves: &mut Vec<[usize; 2]>) {
        if discs > 0 {
            shift(discs - 1, [from, to, spare], moves);
            moves.push([from, to]);
            shift(discs - 1, [spare, from, to], moves);
        }
    }
    if discs > MOST_DISCS {
        return Err(Fault::broken(format!("the reference plays at most {MOST_DISCS} discs")));
    }
    let mut moves = Vec::new();
    shift(discs, [0, 1, 2], &mut moves);
    Ok(moves)
}

/// The positions of the shortest solution, from the first to the last.
pub fn positions(discs: usize) -> Result<impl Iterator<Item = Position>, Fault> {
    let mut moves = moves(discs)?.into_iter();
    Ok(std::iter::successors(Some(start(discs)), move |position| {
        let [from, to] = moves.next()?;
        let mut next = position.clone();
        let disc = next[from].pop()?;
        next[to].push(disc);
        Some(next)
    }))
}

fn start(discs: usize) -> Position {
    [(1..=discs).rev().collect(), Vec::new(), Vec::new()]
}

/// A game as a solver reports it.
pub struct Game<'a> {
    pub discs: usize,
    /// Of the source, the spare and the target.
    pub names: [&'a str; 3],
    /// The word between the two pegs of a move, if there is one.
    pub arrow: Option<&'a str>,
    /// One move each.
    pub lines: Vec<&'a str>,
}

impl Game<'_> {
    /// How many moves the shortest solution has.
    pub fn fewest_moves(&self) -> usize {
        (1 << self.discs) - 1
    }

    /// Checks that every move is legal and that the tower ends on the target.
    pub fn replay(&self) -> Result<(), Fault> {
        let mut position = start(self.discs);
        for index in 0..self.lines.len() {
            self.play(&mut position, index)?;
        }
        self.verify_end(&position)
    }

    fn pegs(&self, index: usize) -> Option<[usize; 2]> {
        let mut words = Tokens::new(self.lines[index]);
        let peg = |name| self.names.iter().position(|&known| Some(known) == name);
        let from = peg(words.next())?;
        let has_arrow = self.arrow.is_none() || words.next() == self.arrow;
        let to = peg(words.next())?;
        (has_arrow && words.next().is_none()).then_some([from, to])
    }

    /// Makes a move, and returns its disc and its pegs.
    fn play(&self, position: &mut Position, index: usize) -> Result<(usize, [usize; 2]), Fault> {
        let fault = |what: String| {
            Fault::wrong(format!("Move {} of {}: {what}", index + 1, self.lines.len()))
        };
        let Some([from, to]) = self.pegs(index) else {
            return Err(fault(format!(
                "\"{:.60}\" is not a move between two of the pegs",
                self.lines[index]
            )));
        };
        let (source, target) = (self.names[from], self.names[to]);
        match (position[from].last(), position[to].last()) {
            (None, _) => Err(fault(format!("{source} → {target}, but {source} is empty"))),
            _ if from == to => Err(fault(format!("{source} → {target} goes nowhere"))),
            (Some(disc), Some(below)) if disc > below => Err(fault(format!(
                "disk {disc}, {source} → {target}, would lie on the smaller disk {below}"
            ))),
            (Some(&disc), _) => {
                position[from].pop();
                position[to].push(disc);
                Ok((disc, [from, to]))
            }
        }
    }

    fn verify_end(&self, position: &Position) -> Result<(), Fault> {
        require!(
            position[2].len() == self.discs,
            "The moves end, but the tower is not on {}",
            self.names[2]
        );
        Ok(())
    }
}
