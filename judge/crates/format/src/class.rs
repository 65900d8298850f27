//! Sets of characters.

use std::borrow::Cow;

const BRACKETS: [[u8; 2]; 4] = [*b"()", *b"[]", *b"{}", *b"<>"];

/// The characters beyond ASCII that a format names. Each is kept as one byte, from 128 on, so
/// that a word is as long as its bytes.
#[derive(Clone, Debug, Default)]
pub(super) struct Alphabet(Vec<char>);

impl Alphabet {
    /// Stands for any character that the format does not name.
    const UNKNOWN: u8 = u8::MAX;

    /// The byte for `character`, unless there is no room for another.
    pub fn admit(&mut self, character: char) -> Option<u8> {
        if self.byte(character) == Self::UNKNOWN && self.0.len() < 127 {
            self.0.push(character);
        }
        Some(self.byte(character)).filter(|&byte| byte != Self::UNKNOWN)
    }

    pub fn encode<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        if text.is_ascii() {
            return text.into();
        }
        String::from_utf8_lossy(text).chars().map(|character| self.byte(character)).collect()
    }

    pub fn decode<'a>(&self, word: &'a [u8]) -> Cow<'a, [u8]> {
        if word.is_ascii() {
            return word.into();
        }
        let character = |&byte: &u8| match byte.checked_sub(128) {
            Some(index) => *self.0.get(usize::from(index)).unwrap_or(&char::REPLACEMENT_CHARACTER),
            None => char::from(byte),
        };
        word.iter().map(character).collect::<String>().into_bytes().into()
    }

    fn byte(&self, character: char) -> u8 {
        if character.is_ascii() {
            return character as u8;
        }
        let index = self.0.iter().position(|&known| known == character);
        index.map_or(Self::UNKNOWN, |index| 128 + index as u8)
    }
}

/// Characters in the order in which the format lists them. The first is the simplest.
#[derive(Clone, Debug)]
pub(super) struct Class {
    /// As the format spells it.
    pub text: String,
    pub members: Vec<u8>,
    ranks: Box<[Option<u8>; 256]>,
}

impl Class {
    pub fn new(text: &str, characters: impl IntoIterator<Item = u8>) -> Self {
        let mut members = Vec::new();
        let mut ranks = Box::new([None; 256]);
        for character in characters {
            ranks[usize::from(character)].get_or_insert_with(|| {
                members.push(character);
                (members.len() - 1) as u8
            });
        }
        Self { text: text.to_owned(), members, ranks }
    }

    /// Its place among the members.
    pub fn rank(&self, character: u8) -> Option<u8> {
        self.ranks[usize::from(character)]
    }

    pub fn contains(&self, character: u8) -> bool {
        self.rank(character).is_some()
    }

    /// The opening and closing brackets among the members. Any two characters alone are a pair.
    pub fn brackets(&self) -> Vec<[u8; 2]> {
        let is_listed = |pair: &[u8; 2]| pair.iter().all(|&bracket| self.contains(bracket));
        let pairs: Vec<_> = BRACKETS.into_iter().filter(is_listed).collect();
        match self.members[..] {
            [open, close] if pairs.is_empty() => vec![[open, close]],
            _ => pairs,
        }
    }

    /// A member that is no bracket.
    pub fn filler(&self) -> Option<u8> {
        let brackets = self.brackets();
        self.members.iter().copied().find(|member| !brackets.as_flattened().contains(member))
    }

    /// Changes as little as it can from the left, so that the brackets match if the length allows.
    pub fn balance(&self, word: &mut [u8]) {
        let brackets = self.brackets();
        let filler = self.filler();
        let mut awaited = Vec::new();
        let length = word.len();
        for (index, character) in word.iter_mut().enumerate() {
            let pair = brackets.iter().find(|pair| pair.contains(character));
            let spare = length - index - awaited.len();
            let closes = pair.is_some_and(|pair| pair[1] == *character) && !awaited.is_empty();
            if closes || spare == 0 {
                *character = awaited.pop().unwrap_or(*character);
            } else if let Some(&[open, close]) = pair {
                if spare >= 2 {
                    *character = open;
                    awaited.push(close);
                } else {
                    *character = filler.unwrap_or(open);
                }
            }
        }
    }

    pub fn is_balanced(&self, word: &[u8]) -> bool {
        let brackets = self.brackets();
        let mut awaited = Vec::new();
        for character in word {
            match brackets.iter().find(|pair| pair.contains(character)) {
                Some([open, close]) if open == character => awaited.push(close),
                Some(_) if awaited.pop() != Some(character) => return false,
                _ => {}
            }
        }
        awaited.is_empty()
    }
}
