//! Mending words and grids.

use super::{MOST_NEW_VALUES, Mender, resize};
use crate::class::Class;
use crate::expression::Expression;
use crate::syntax::{Form, Grid, LineItem, Part, Word};
use crate::value::Value;

impl Mender<'_> {
    pub(super) fn words(
        &mut self,
        part: &Part,
        item: &LineItem<Word>,
        words: &mut Vec<Vec<u8>>,
    ) -> Option<()> {
        if let Some(count) = &item.count {
            self.resize(words, count)?;
        }
        let word = &item.element;
        self.allow_lengths(&word.length)?;
        for letters in words.iter_mut() {
            if let Some(length) = word.length.exact() {
                self.resize(letters, length)?;
            } else {
                let earlier = self.made.take();
                let length = self.shorten(part.slot, letters.len() as i128);
                resize(letters, usize::try_from(length).ok()?, self.made)?;
                // Other words of an array have lengths of their own.
                self.made = self.made.filter(|_| item.count.is_none()).or(earlier);
            }
            word.mend(letters, |_| 0);
        }
        if item.is_sorted {
            words.sort_unstable();
        }
        self.shop.scope.set_words(part.slot, words);
        Some(())
    }

    /// The shortest that are not empty, of random letters.
    pub(super) fn new_words(&mut self, part: &Part, item: &LineItem<Word>) -> Option<Value> {
        let count = self.elements(item)?;
        let length = usize::try_from(self.allow_lengths(&item.element.length)?.nearest(1)).ok()?;
        count.checked_mul(length.max(1)).filter(|&letters| letters <= MOST_NEW_VALUES)?;
        let members = &item.element.class.members;
        let word = |_| (0..length).map(|_| self.shop.random.pick(members)).collect();
        let mut words = (0..count).map(word).collect();
        self.words(part, item, &mut words).map(|()| Value::Words(words))
    }

    pub(super) fn grid(&mut self, part: &Part, grid: &Grid, rows: &mut Vec<Vec<u8>>) -> Option<()> {
        let find = |rows: &[Vec<u8>], single| {
            rows.iter()
                .enumerate()
                .find_map(|(row, cells)| Some([row, memchr::memchr(single, cells)?]))
        };
        let before: Vec<_> = grid.singles.iter().map(|&single| find(rows, single)).collect();
        self.resize(rows, &grid.rows)?;
        rows.iter_mut().try_for_each(|row| self.resize(row, &grid.columns))?;
        // A single cell that was cut comes back as near as it can.
        for (&single, place) in grid.singles.iter().zip(before) {
            if find(rows, single).is_none() {
                let moved = |index: usize, count: &Expression| {
                    self.cut_of(count).map_or(index, |cut| cut.moved(index))
                };
                let height = rows.len();
                let width = rows.first()?.len();
                let row = moved(place?[0], &grid.rows).min(height - 1);
                let start =
                    row * width + moved(place?[1], &grid.columns).min(width.checked_sub(1)?);
                let mut cells = (start..height * width).chain((0..start).rev());
                let free =
                    cells.find(|cell| grid.class.contains(rows[cell / width][cell % width]))?;
                rows[free / width][free % width] = single;
            }
        }
        if grid.diagonal.is_some() {
            // A cut may have moved the diagonal's letter to where it must not be.
            let strays = rows.iter_mut().flatten().filter(|cell| !grid.class.contains(**cell));
            strays.for_each(|cell| *cell = grid.class.members[0]);
        }
        mend_square(rows, grid.is_symmetric, grid.diagonal);
        self.shop.scope.set_words(part.slot, rows);
        Some(())
    }
}

impl Word {
    /// Mends the first letter, spaces at the ends and the form. `choose` picks one of so many.
    pub fn mend(&self, letters: &mut Vec<u8>, mut choose: impl FnMut(usize) -> usize) {
        if let Form::Pattern(automaton) = &self.form {
            return automaton.mend(letters, choose);
        }
        let mut replace = |letter: &mut u8, class: &Class, is_at_end: bool| {
            if !class.contains(*letter) || is_at_end && *letter == b' ' {
                let mut visible = class.members.iter().filter(|&&member| member != b' ');
                let chosen = choose(visible.clone().count());
                *letter = *visible.nth(chosen).unwrap_or(letter);
            }
        };
        let Some((first, rest)) = letters.split_first_mut() else { return };
        replace(first, self.first.as_ref().unwrap_or(&self.class), true);
        if let Some(last) = rest.last_mut() {
            replace(last, &self.class, true);
        }
        match self.form {
            Form::Balanced => self.class.balance(letters),
            Form::Palindrome => {
                let length = letters.len();
                if length > 1 && !self.class.contains(letters[0]) {
                    // It is the last letter too.
                    let mut firsts = self.first.iter().flat_map(|first| &first.members);
                    letters[0] =
                        *firsts.find(|&&it| self.class.contains(it)).unwrap_or(&letters[0]);
                }
                (0..length / 2).for_each(|index| letters[length - 1 - index] = letters[index]);
            }
            _ => {}
        }
    }

    /// Whether balancing has worked, and spoilt nothing else.
    pub fn is_well_formed(&self, letters: &[u8]) -> bool {
        let starts_well =
            self.first.as_ref().zip(letters.first()).is_none_or(|(class, &it)| class.contains(it));
        starts_well && self.class.is_balanced(letters) && letters.trim_ascii() == letters
    }
}

/// Fills the diagonal, and mirrors what is above it.
pub(crate) fn mend_square<T: Copy>(
    rows: &mut [impl AsMut<[T]>],
    is_symmetric: bool,
    diagonal: Option<T>,
) {
    for row in 0..rows.len() {
        if let Some((cell, value)) = rows[row].as_mut().get_mut(row).zip(diagonal) {
            *cell = value;
        }
        for column in (0..row).take_while(|_| is_symmetric) {
            rows[row].as_mut()[column] = rows[column].as_mut()[row];
        }
    }
}
