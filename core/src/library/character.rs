//! The methods of `char`, and those that `u8` has for ASCII.

use super::intrinsics::cast;
use crate::shadow::Primitive;
use spirula_macros::library;

pub trait Character: Primitive {}

impl Character for char {}
impl Character for u8 {}

macro_rules! ascii {
    ($($test:ident = $pattern:pat,)*) => {
        #[library(methods = AsciiMethods)]
        impl<T: Character> T {
            $(fn $test(&self) -> bool { if let $pattern = cast::<T, char>(*self) { true } else { false } })*

            fn to_ascii_lowercase(&self) -> Self {
                cast(cast::<T, u32>(*self) | (self.is_ascii_uppercase() as u32) << 5)
            }

            fn to_ascii_uppercase(&self) -> Self {
                cast(cast::<T, u32>(*self) ^ (self.is_ascii_lowercase() as u32) << 5)
            }

            fn make_ascii_lowercase(&mut self) {
                *self = self.to_ascii_lowercase();
            }

            fn make_ascii_uppercase(&mut self) {
                *self = self.to_ascii_uppercase();
            }

            fn eq_ignore_ascii_case(&self, other: &Self) -> bool {
                cast::<T, u32>(self.to_ascii_lowercase()) == cast::<T, u32>(other.to_ascii_lowercase())
            }
        }
    };
}

ascii! {
    is_ascii = '\0'..='\x7f',
    is_ascii_digit = '0'..='9',
    is_ascii_hexdigit = '0'..='9' | 'A'..='F' | 'a'..='f',
    is_ascii_lowercase = 'a'..='z',
    is_ascii_uppercase = 'A'..='Z',
    is_ascii_alphabetic = 'A'..='Z' | 'a'..='z',
    is_ascii_alphanumeric = '0'..='9' | 'A'..='Z' | 'a'..='z',
    is_ascii_punctuation = '!'..='/' | ':'..='@' | '['..='`' | '{'..='~',
    is_ascii_graphic = '!'..='~',
    is_ascii_whitespace = '\t' | '\n' | '\x0c' | '\r' | ' ',
    is_ascii_control = '\0'..='\x1f' | '\x7f',
}

#[library(methods = CharMethods)]
impl char {
    fn from_u32(code: u32) -> Option<char> {
        if let 0..0xd800 | 0xe000..0x11_0000 = code { Some(cast(code)) } else { None }
    }

    fn from_u32_unchecked(code: u32) -> char {
        cast(code)
    }

    fn from_digit(digit: u32, radix: u32) -> Option<char> {
        assert!(radix <= 36, "from_digit: radix is too high (maximum 36)");
        (digit < radix).then_some(cast(if digit < 10 { '0' as u32 + digit } else { 'a' as u32 + digit - 10 }))
    }

    fn to_digit(self, radix: u32) -> Option<u32> {
        assert!(2 <= radix && radix <= 36, "to_digit: invalid radix -- radix must be in the range 2 to 36 inclusive");
        let letter = self.to_ascii_lowercase() as u32 - 'a' as u32 + 10;
        let digit = if self.is_ascii_digit() { self as u32 - '0' as u32 } else { letter };
        (self.is_ascii_alphanumeric() & (digit < radix)).then_some(digit)
    }

    fn is_digit(self, radix: u32) -> bool {
        self.to_digit(radix).is_some()
    }

    fn is_control(self) -> bool {
        matches!(self as u32, 0..0x20 | 0x7f..0xa0)
    }

    fn is_whitespace(self) -> bool {
        matches!(self as u32, 9..=13 | 32 | 0x85 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000)
    }

    fn len_utf16(self) -> usize {
        1 + (self >= '\u{10000}') as usize
    }

    fn len_utf8(self) -> usize {
        1 + (self >= '\u{80}') as usize + (self >= '\u{800}') as usize + (self >= '\u{10000}') as usize
    }
}
