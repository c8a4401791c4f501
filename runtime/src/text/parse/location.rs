//! Reads MLIR's locations. SPIR-V has room for one file, line and column, so each gives the innermost that it holds.

use super::{Outcome, Parser};
use crate::ir::Location;

impl Parser<'_> {
    /// Reads `loc(..)`, if it is there, and gives the location of the op that it ends.
    pub(super) fn location(&mut self) -> Outcome<Option<Location>> {
        self.stated_location().map(|stated| self.statement_location().or(stated))
    }

    pub(super) fn stated_location(&mut self) -> Outcome<Option<Location>> {
        if self.eat("loc") { self.location_in_parentheses() } else { Ok(None) }
    }

    fn location_in_parentheses(&mut self) -> Outcome<Option<Location>> {
        self.expect("(")?;
        let location = self.nested(Self::bare_location)?;
        self.expect(")").map(|()| location)
    }

    fn bare_location(&mut self) -> Outcome<Option<Location>> {
        match self.peek() {
            "unknown" => self.expect("unknown").map(|()| None),
            "callsite" => {
                self.expect_all(&["callsite", "("])?;
                let callee = self.nested(Self::bare_location)?;
                self.expect("at")?;
                let caller = self.nested(Self::bare_location)?;
                self.expect(")").map(|()| callee.or(caller))
            }
            "fused" => {
                self.take();
                if self.peek() == "<" {
                    self.skip_brackets()?;
                }
                self.expect("[")?;
                Ok(self.list("]", |from| from.nested(Self::bare_location))?.into_iter().flatten().next())
            }
            alias if alias.starts_with('#') => {
                self.take();
                self.location_aliases.get(alias).copied().ok_or_else(|| self.error(format!("`{alias}` is no location")))
            }
            text if !text.starts_with('"') => Err(self.expected("a location")),
            _ if self.peek_at(1) == ":" => self.place_in_file().map(Some),
            // A name, which may be that of a place.
            _ => match self.take() {
                _ if self.peek() == "(" => self.location_in_parentheses(),
                _ => Ok(None),
            },
        }
    }

    /// `"file":1:2`. The column may be left out, and `to :5` or `to 3:4` may end a range.
    fn place_in_file(&mut self) -> Outcome<Location> {
        let file = self.string()?;
        self.expect(":")?;
        let line = self.integer(32)? as u32;
        let column = if self.eat(":") { self.integer(32)? as u32 } else { 0 };
        if self.eat("to") {
            if self.peek() != ":" {
                self.integer(32)?;
            }
            self.expect(":")?;
            self.integer(32)?;
        }
        Ok(self.module.intern_location(&file, line, column))
    }
}
