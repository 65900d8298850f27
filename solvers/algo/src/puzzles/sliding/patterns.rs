//! Additive pattern databases (Korf and Felner, 2002).
//!
//! The tiles are split into groups. A group's table has, for every placing of its tiles, the slides
//! that they would need with the other tiles taken off the board. A slide moves a tile of one group,
//! so the sum over the groups is never too high. Groups of one give the Manhattan distance.
//!
//! Tiles that belong near each other get in each other's way the most. So groups are cut from a walk
//! along bands of two rows, which for groups of five on a 4 by 4 board gives:
//!
//! ```text
//! a a a b
//! a a b b
//! c c b b
//! c c c .
//! ```

/// A table has at most 2 to this power entries.
const MAX_TABLE_BITS: usize = 24;
const UNSEEN: u8 = u8::MAX;

pub struct Patterns {
    /// All tables. An entry's index is its group's number, then the cell of each of its tiles.
    slides: Vec<u8>,
    table_bits: usize,
    /// For each tile, its group, and the bit of an index at which its cell starts.
    places: Vec<(usize, usize)>,
    groups: usize,
}

impl Patterns {
    /// About how many positions could be searched in the time that `new` takes, if the tables fit.
    pub fn cost(cells: usize, group_size: usize) -> Option<u64> {
        let fits = group_size < cells && cell_bits(cells) * group_size <= MAX_TABLE_BITS;
        let placings = || (0..group_size).map(|placed| (cells - placed) as u64).product::<u64>();
        fits.then(|| placings() * (cells / group_size) as u64 * 2)
    }

    pub fn new(columns: usize, neighbours: &[Vec<u8>], group_size: usize) -> Patterns {
        let (cells, bits) = (neighbours.len(), cell_bits(neighbours.len()));
        let mut homes: Vec<usize> = (0..cells - 1).collect();
        homes.sort_by_key(|&home| {
            let (band, column) = (home / columns / 2, home % columns);
            (band, if band % 2 == 0 { column } else { columns - column })
        });
        let (table_bits, groups) = (bits * group_size, homes.chunks(group_size).len());
        let (mut slides, mut places) =
            (Vec::with_capacity(groups << table_bits), vec![(0, 0); cells]);
        for (group, homes) in homes.chunks(group_size).enumerate() {
            for (member, &home) in homes.iter().enumerate() {
                places[home + 1] = (group, bits * member);
            }
            slides.resize((group << table_bits) + (1 << (bits * homes.len())), UNSEEN);
            tabulate(&mut slides[group << table_bits..], homes, neighbours);
        }
        Patterns { slides, table_bits, places, groups }
    }

    /// Each group's entry for a board with these `tiles`.
    pub fn entries(&self, tiles: &[u8]) -> Vec<u32> {
        let mut entries: Vec<u32> =
            (0..self.groups as u32).map(|it| it << self.table_bits).collect();
        for (cell, &tile) in (0u32..).zip(tiles).filter(|it| *it.1 != 0) {
            let (group, shift) = self.place_of(tile);
            entries[group] |= cell << shift;
        }
        entries
    }

    #[inline]
    pub fn place_of(&self, tile: u8) -> (usize, usize) {
        self.places[usize::from(tile)]
    }

    #[inline]
    pub fn slides(&self, entry: u32) -> u32 {
        u32::from(self.slides[entry as usize])
    }
}

/// Fills one table, by breadth-first search from the tiles' `homes`.
fn tabulate(table: &mut [u8], homes: &[usize], neighbours: &[Vec<u8>]) {
    let bits = cell_bits(neighbours.len());
    let solved = homes.iter().rfold(0, |index, &home| index << bits | home);
    table[solved] = 0;
    let (mut level, mut slides) = (vec![solved as u32], 0);
    while !level.is_empty() {
        slides += 1;
        // Whether a placing is new is hard to predict, so it moves an index, not a branch.
        let (mut next, mut found) = (Vec::new(), 0);
        for index in level.into_iter().map(|index| index as usize) {
            if next.len() < found + 4 * homes.len() {
                next.resize(found + 4096, 0);
            }
            let cell_of = |member: usize| index >> (bits * member) & ((1 << bits) - 1);
            let taken = (0..homes.len()).fold(0u128, |taken, member| taken | 1 << cell_of(member));
            for member in 0..homes.len() {
                let from = cell_of(member);
                for &to in &neighbours[from] {
                    let is_free = (taken >> to) as usize & 1 ^ 1;
                    let moved = index ^ (is_free * (from ^ usize::from(to))) << (bits * member);
                    next[found] = moved as u32;
                    found += usize::from(table[moved] == UNSEEN);
                    table[moved] = table[moved].min(slides);
                }
            }
        }
        next.truncate(found);
        level = next;
    }
}

fn cell_bits(cells: usize) -> usize {
    cells.next_power_of_two().trailing_zeros() as usize
}
