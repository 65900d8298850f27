//! Words, and the classes of their characters.

use itertools::Itertools;

use super::lexer::Token;
use super::{Parsed, Parser};
use crate::Mistake;
use crate::automaton::Automaton;
use crate::class::Class;
use crate::syntax::{Form, Place, Range, Word};

impl Parser {
    pub(super) fn word(&mut self, is_array: bool) -> Parsed<Word> {
        let is_text = self.is_at(0, "text");
        if is_text && is_array {
            return Err(self.expected("`word`, since a line holds only one `text`"));
        }
        self.next += 1;
        let (length, _) = self.count_or_range()?;
        let class = self.class(is_text)?;
        let mut word = Word { length, class, first: None, form: Form::Free, is_text };
        loop {
            let place = self.place();
            let form = if self.take("first") {
                word.first = Some(self.class(is_text)?);
                continue;
            } else if self.take("balanced") {
                Form::Balanced
            } else if self.take("palindrome") {
                Form::Palindrome
            } else {
                return Ok(word);
            };
            match (&word.form, &form) {
                (Form::Balanced, Form::Palindrome) | (Form::Palindrome, Form::Balanced) => {
                    return place.refuse("expected `balanced` or `palindrome`, not both");
                }
                (_, Form::Balanced) if word.class.brackets().is_empty() => {
                    return place.refuse("expected brackets in the class, as in \"()\"");
                }
                _ => word.form = form,
            }
        }
    }

    pub(super) fn pattern(&mut self) -> Parsed<Word> {
        self.next += 1;
        let place = self.place();
        let Token::Quoted(text) = self.peek().clone() else {
            return Err(self.expected("a regular expression in quotes"));
        };
        self.next += 1;
        let automaton = Automaton::new(&text, &mut self.alphabet, &mut self.pattern_steps);
        let automaton = automaton.map_err(|why| Mistake::at(place, why))?;
        let [low, high] = automaton.lengths().map(|length| (length as i128).into());
        let class = Class::new(&text, automaton.letters());
        let form = Form::Pattern(automaton.into());
        Ok(Word { length: Range { low, high }, class, first: None, form, is_text: false })
    }

    pub(super) fn class(&mut self, allows_spaces: bool) -> Parsed<Class> {
        let Token::Quoted(text) = self.peek().clone() else {
            return Err(self.expected("characters in quotes, such as \"a-z\""));
        };
        let class = self.class_of(&text, self.place(), allows_spaces)?;
        self.next += 1;
        Ok(class)
    }

    pub(super) fn class_of(
        &mut self,
        text: &str,
        place: Place,
        allows_spaces: bool,
    ) -> Parsed<Class> {
        let mistake = |message: &str| Mistake::at(place, message);
        let mut members = Vec::new();
        let characters = text.chars().collect_vec();
        let mut rest = &characters[..];
        while let [low, '-', high, after @ ..] | [low @ high, after @ ..] = rest {
            if low > high {
                let hint = "a `-` that means itself stands first or last";
                return Err(mistake(&format!("the range {low}-{high} is empty; {hint}")));
            }
            for character in *low..=*high {
                let byte = self.alphabet.admit(character);
                members.push(byte.ok_or_else(|| mistake("too many characters beyond ASCII"))?);
            }
            rest = after;
        }
        if members.iter().any(|&member| member < b' ') {
            return Err(mistake("expected no tab or other control character in a class"));
        }
        if members.iter().all(|&member| member == b' ') {
            return Err(mistake("expected at least one character other than a space"));
        }
        if members.contains(&b' ') && !allows_spaces {
            return Err(mistake("expected no space in a `word`; a `text` may hold spaces"));
        }
        Ok(Class::new(text, members))
    }
}
