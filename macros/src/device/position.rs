//! Where a token stands in its file.

use proc_macro2::Span;
use std::{cell::RefCell, collections::HashMap};

pub struct Position {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

thread_local! {
    /// The file that the user knows, for each that was read from a copy or from a string.
    static ORIGINALS: RefCell<HashMap<String, String>> = RefCell::default();
}

impl Position {
    /// Gives the file that `span` is in another name.
    pub fn name_file(span: Span, name: String) {
        ORIGINALS.with_borrow_mut(|originals| originals.insert(span.file(), name));
    }

    pub fn is_in_named_file(span: Span) -> bool {
        ORIGINALS.with_borrow(|originals| originals.contains_key(&span.file()))
    }

    pub fn of(span: Span) -> Self {
        let start = span.start();
        let file = span.file();
        let file = ORIGINALS.with_borrow(|originals| originals.get(&file).cloned()).unwrap_or(file);
        Self { file, line: start.line as u32, column: start.column as u32 + 1 }
    }
}
