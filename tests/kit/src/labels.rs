//! Short labels for long names, no two of them alike.

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;

pub struct Labels<'a> {
    names: &'a [String],
    /// In letters.
    pub width: usize,
    /// How many letters all the long names share at the start, and at the end.
    shared: (usize, usize),
    /// Labels are made as they are needed: few of a large graph's names are ever drawn.
    owners: RefCell<HashMap<String, usize>>,
}

impl<'a> Labels<'a> {
    /// Labels of at most `width` letters, which should be 5 or more.
    pub fn new(names: &'a [String], width: usize) -> Self {
        let long =
            names.iter().map(|name| name.chars().collect_vec()).filter(|it| it.len() > width);
        let long = long.collect_vec();
        let shortest = long.iter().map(Vec::len).min().filter(|_| long.len() > 1).unwrap_or(1);
        let start = (0..shortest - 1).take_while(|&at| long.iter().map(|it| it[at]).all_equal());
        let start = start.count();
        let is_shared = |&back: &usize| long.iter().map(|it| it[it.len() - back]).all_equal();
        let end = (1..shortest - start).take_while(is_shared).count();
        Self { names, width, shared: (start, end), owners: RefCell::default() }
    }

    pub fn is_shortened(&self, vertex: usize) -> bool {
        self.names[vertex].chars().count() > self.width
    }

    /// How many letters a vertex's label needs.
    pub fn length(&self, vertex: usize) -> usize {
        let letters = self.names[vertex].chars().count();
        match self.is_shortened(vertex) {
            true => self.width.min(letters + 2 - self.shared.0 - self.shared.1),
            false => letters,
        }
    }

    /// The name, or the part that tells it from the others. Failing that it gets a number.
    pub fn of(&self, vertex: usize) -> String {
        if !self.is_shortened(vertex) {
            return self.names[vertex].clone();
        }
        let name = self.names[vertex].chars().collect_vec();
        let (start, end) = self.shared;
        let dots = |shared: usize| (shared > 0).then_some('…');
        let own = name[start..name.len() - end].iter().copied();
        let mut letters = dots(start).into_iter().chain(own).chain(dots(end)).collect_vec();
        if letters.len() > self.width {
            letters.splice(self.width / 2..letters.len() - (self.width - 1) / 2, ['…']);
        }
        let plain = String::from_iter(letters);
        let numbered = (2..).map(|number: u32| {
            let kept = self.width.saturating_sub(2 + number.ilog10() as usize);
            format!("{plain:.kept$}#{number}")
        });
        let mut owners = self.owners.borrow_mut();
        let mut labels = std::iter::once(plain.clone()).chain(numbered);
        let is_own = |label: &String| *owners.entry(label.clone()).or_insert(vertex) == vertex;
        labels.find(is_own).expect("numbers do not run out")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(names: &str) -> String {
        let names = names.split(' ').map(String::from).collect_vec();
        let labels = Labels::new(&names, 7);
        (0..names.len()).map(|vertex| labels.of(vertex)).join(" ")
    }

    #[test]
    fn long_names_keep_what_tells_them_apart() {
        assert_eq!(labels("ab station_1_north station_22_north"), "ab …1… …22…");
        assert_eq!(labels("Wolverhampton"), "Wol…ton");
        assert_eq!(labels("aaaaXbbbb aaaaYbbbb something"), "aaa…bbb aaa…b#2 som…ing");
    }
}
