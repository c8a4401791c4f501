//! The methods that `[u8]` and `str` have for ASCII.

use crate::library::intrinsics::{bytes_of, same, window};
use spirula_macros::library;

#[library(methods = AsciiSliceMethods)]
impl [u8] {
    fn is_ascii(&self) -> bool {
        self.iter().all(|byte| byte.is_ascii())
    }

    fn eq_ignore_ascii_case(&self, other: &[u8]) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(left, right)| left.eq_ignore_ascii_case(right))
    }

    fn make_ascii_lowercase(&mut self) {
        self.iter_mut().for_each(|byte| byte.make_ascii_lowercase())
    }

    fn make_ascii_uppercase(&mut self) {
        self.iter_mut().for_each(|byte| byte.make_ascii_uppercase())
    }

    fn trim_ascii_start(&self) -> &[u8] {
        let spaces = self.iter().position(|byte| !byte.is_ascii_whitespace()).unwrap_or(self.len());
        window(self, spaces, self.len() - spaces)
    }

    fn trim_ascii_end(&self) -> &[u8] {
        window(self, 0, self.iter().rposition(|byte| !byte.is_ascii_whitespace()).map_or(0, |last| last + 1))
    }

    fn trim_ascii(&self) -> &[u8] {
        self.trim_ascii_start().trim_ascii_end()
    }
}

#[library(methods = AsciiTextMethods)]
impl str {
    fn is_ascii(&self) -> bool {
        bytes_of(self).is_ascii()
    }

    fn eq_ignore_ascii_case(&self, other: &str) -> bool {
        bytes_of(self).eq_ignore_ascii_case(bytes_of(other))
    }

    fn trim_ascii_start(&self) -> &str {
        same(bytes_of(self).trim_ascii_start())
    }

    fn trim_ascii_end(&self) -> &str {
        same(bytes_of(self).trim_ascii_end())
    }

    fn trim_ascii(&self) -> &str {
        same(bytes_of(self).trim_ascii())
    }
}
