//! Writes the length and the letters of a word.

use std::collections::BTreeSet;

use itertools::Itertools;
use judge_format::{guess_class, guess_pattern};

use super::items::{Item, option};
use super::spelling::{class, quoted};
use crate::facts::{Quality, Sort};
use crate::grammar::Term;

impl Item<'_> {
    pub fn word(&mut self) -> Option<String> {
        let has_bounds = !self.domain.lows.is_empty() || !self.domain.highs.is_empty();
        let is_letter = match &self.field.length {
            Some(length) => *length == Term::Integer(1),
            None => !has_bounds && self.seen.longest <= 1 && self.field.sort != Sort::Word,
        };
        if let Some(members) = &self.domain.among
            && (members.iter().any(|it| it.len() > 1) || is_letter && members.len() <= 8)
        {
            return Some(members.iter().map(|it| quoted(it)).join(" | "));
        }
        if let Some(pattern) = self.pattern() {
            self.is_guessed = true;
            return Some(format!("pattern {}", quoted(&pattern)));
        }
        let length = if is_letter { "1".to_owned() } else { self.length()? };
        let class = self.class();
        let options = [
            (Quality::NoLeadingZero, " first \"1-9\""),
            (Quality::Balanced, " balanced"),
            (Quality::Palindrome, " palindrome"),
        ];
        let options =
            options.iter().map(|(quality, text)| option(self.has(*quality), text)).join("");
        Some(format!("word {length} {class}{options}"))
    }

    fn length(&mut self) -> Option<String> {
        match &self.field.length {
            Some(length) => self.place.term(length),
            None if self.domain.highs.is_empty()
                && self.seen.lengths.as_ref().is_some_and(|it| !it.is_empty()) =>
            {
                self.is_guessed = true;
                self.place.term(&Term::field(*self.seen.lengths.as_ref()?.last()?))
            }
            None => self.range(),
        }
    }

    /// The columns and letters, if the word's rows are no more than a grid.
    pub fn grid(&mut self) -> Option<String> {
        let length = self.length().filter(|it| !it.contains("..") && it != "1")?;
        let is_plain = self.domain.sort == Sort::Word
            && self.pattern().is_none()
            && self.field.count.is_none()
            && self.domain.qualities.is_empty();
        let has_letters = self.domain.among.iter().flatten().all(|it| it.len() == 1);
        let singles = option(!self.domain.singles.is_empty(), " one ");
        let singles = if singles.is_empty() {
            String::new()
        } else {
            singles.to_owned() + &quoted(&self.domain.singles.chars().unique().collect::<String>())
        };
        (is_plain && has_letters).then(|| format!("{length} {}{singles}", self.class()))
    }

    /// The shape that the samples share, for a word whose letters the statement does not give.
    fn pattern(&self) -> Option<String> {
        let words = self.seen.all_words()?;
        let highs = self.field.length.iter().chain(&self.domain.highs).collect_vec();
        let is_fixed = words.iter().map(|it| it.len()).all_equal()
            && highs.iter().all(|it| it.constant().is_some());
        let is_open = self.letters().is_none() && self.domain.qualities.is_empty();
        guess_pattern(&words).filter(|_| is_open && (is_fixed || highs.is_empty()))
    }

    /// Those that the statement allows.
    fn letters(&self) -> Option<BTreeSet<char>> {
        let letters = |members: &[String]| members.concat().chars().collect::<BTreeSet<_>>();
        let seen = &self.seen.letters;
        let covers = |members: &BTreeSet<char>| {
            members.len() > 1 && !seen.is_empty() && seen.is_subset(members)
        };
        let brackets = self.has(Quality::Balanced).then(|| "()".chars().collect());
        let listed = [&self.domain.placed, &self.plan.facts.legend].map(|it| letters(it));
        let among = self.domain.among.as_deref().map(letters);
        among.or(brackets.filter(|it| seen.is_subset(it))).or(listed.into_iter().find(covers))
    }

    fn class(&mut self) -> String {
        if let Some(letters) = self.letters() {
            return quoted(&class(&letters));
        }
        self.is_guessed = true;
        let seen: String = self.seen.letters.iter().filter(|it| !it.is_control()).collect();
        let words =
            self.seen.all_words().filter(|it| it.concat().chars().all(|it| !it.is_control()));
        quoted(&if seen.is_empty() {
            "a-z".to_owned()
        } else {
            guess_class(&words.unwrap_or(vec![&seen]))
        })
    }
}
