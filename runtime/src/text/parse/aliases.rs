//! Takes the definitions of MLIR's attribute aliases out of the text, and puts what they stand for at each use.

use super::{Outcome, Parser};
use std::collections::HashMap;
use std::ops::Range;

fn is_alias(token: &str) -> bool {
    token.starts_with('#') && token.len() > 1 && !token.contains('.')
}

impl Parser<'_> {
    /// It runs first, since MLIR defines most locations after their uses. A location is read once, and stays an alias.
    pub(super) fn resolve_aliases(&mut self) -> Outcome {
        if !self.tokens.iter().any(|token| is_alias(token)) {
            return Ok(());
        }
        let mut definitions = HashMap::new();
        let mut rest = Vec::new();
        let mut braces = 0usize;
        while !self.peek().is_empty() {
            let position = self.next;
            match self.take() {
                "{" => braces += 1,
                "}" => braces = braces.saturating_sub(1),
                alias if braces == 0 && is_alias(alias) && self.eat("=") => {
                    if definitions.contains_key(alias) || self.location_aliases.contains_key(alias) {
                        return Err(self.error_at(alias, format!("`{alias}` is defined twice")));
                    }
                    if self.peek() == "loc" {
                        let location = self.stated_location()?;
                        self.location_aliases.insert(alias, location);
                    } else {
                        self.skip_attribute()?;
                        definitions.insert(alias, position + 2..self.next);
                    }
                    continue;
                }
                _ => {}
            }
            rest.push(position);
        }
        rest.push(self.next);
        self.substitute(rest, &definitions)
    }

    fn substitute(&mut self, positions: Vec<usize>, definitions: &HashMap<&str, Range<usize>>) -> Outcome {
        let mut tokens = Vec::with_capacity(positions.len());
        let mut pending = Vec::new();
        for position in positions {
            // An error is about the use that stands for too much.
            self.next = position + 1;
            pending.push(position);
            while let Some(token) = pending.pop().map(|position| self.tokens[position]) {
                match Some(token).filter(|token| is_alias(token)).and_then(|alias| definitions.get(alias)) {
                    Some(range) => {
                        self.expand(self.tokens[range.clone()].iter().map(|token| token.len() as u64).sum())?;
                        pending.extend(range.clone().rev());
                    }
                    None => tokens.push(token),
                }
            }
        }
        self.tokens = tokens;
        self.next = 0;
        Ok(())
    }
}
