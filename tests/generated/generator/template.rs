//! The notation in which topics are written: Rust with choices and holes.
//!
//! | Text | Becomes |
//! |---|---|
//! | `«one¦other»` | One of the alternatives, which may have choices of their own |
//! | `#w` | A `u32` made of the variables in scope, which has no effect |
//! | `#c` | A `bool` of the same kind |
//! | `#k` | A literal from 1 to 9 |
//! | `#2` to `#9` | A `usize` below that number, which depends on the inputs |
//! | `#s` | Now and then, any statement |

use super::{Generator, Scope};
use std::ops::RangeInclusive;

impl Generator {
    pub(super) fn fill(&mut self, template: &str, scope: &Scope) -> String {
        let chosen = self.choose(template);
        let mut pieces = chosen.split('#');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (hole, rest) = piece.split_at(1);
            text += &match hole {
                "w" => self.word(scope),
                "c" => self.test(scope),
                "k" => self.random.u8(1..10).to_string(),
                "s" if self.one_in(5) => self.statement(&mut scope.clone(), 2),
                "s" => String::new(),
                "[" => "#[".to_owned(),
                limit => format!("({} % {limit}) as usize", self.variable(scope)),
            };
            text += rest;
        }
        text
    }

    /// Fills one of `templates`.
    pub(super) fn any(&mut self, templates: &[&str], scope: &Scope) -> String {
        let template = self.pick(templates);
        self.fill(template, scope)
    }

    /// Fills several of `templates`, each on a line of its own.
    pub(super) fn some(&mut self, count: RangeInclusive<u32>, templates: &[&str], scope: &Scope) -> String {
        (0..self.random.u32(count)).map(|_| self.any(templates, scope) + "\n").collect()
    }

    /// Settles the choices, and has `rule` replace each capital letter that is a word by itself. That is how a topic has a
    /// grammar of its own.
    pub(super) fn expand_capitals(
        &mut self,
        template: &str,
        rule: &mut dyn FnMut(&mut Self, char) -> String,
    ) -> String {
        let letters: Vec<char> = format!(" {} ", self.choose(template)).chars().collect();
        let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let each = |window: &[char]| match *window {
            [before, capital @ 'A'..='Z', after] if is_apart(before) && is_apart(after) => rule(self, capital),
            _ => window[1].to_string(),
        };
        letters.windows(3).map(each).collect()
    }

    /// Settles the choices, from the innermost out.
    pub(super) fn choose(&mut self, template: &str) -> String {
        let mut text = template.to_owned();
        while let Some((before, rest)) = text.rsplit_once('«') {
            let (alternatives, after) = rest.split_once('»').expect("a choice is closed");
            let alternatives: Vec<&str> = alternatives.split('¦').collect();
            text = [before, self.pick(&alternatives), after].concat();
        }
        text
    }

    fn variable(&mut self, scope: &Scope) -> String {
        let variable = self.pick(&scope.readable);
        if variable.ty == "u32" { variable.name } else { format!("({} as u32)", variable.name) }
    }

    fn word(&mut self, scope: &Scope) -> String {
        let variable = self.variable(scope);
        match self.random.u8(..8) {
            0 => format!("{}u32", self.random.u8(..100)),
            1 => format!("({variable} {} {})", self.pick(&["+", "-", "^", "*"]), self.variable(scope)),
            _ => variable,
        }
    }

    fn test(&mut self, scope: &Scope) -> String {
        let variable = self.variable(scope);
        match self.random.u8(..3) {
            0 => format!("{variable} {} {}", self.pick(&["<", ">=", "!="]), self.word(scope)),
            1 => format!("{variable} > {}", self.random.u8(..10)),
            _ => format!("{variable} & {} == 0", self.random.u8(1..5)),
        }
    }
}
