//! Between text and its encodings.

use crate::library::intrinsics::{len, same, window};
use core::str::Utf8Error;
use spirula_macros::library;

/// Stands for `Utf8Error`.
type Fault = (usize, Option<usize>);

#[library(methods = Utf8ErrorMethods)]
impl Utf8Error {
    fn valid_up_to(&self) -> usize {
        same::<_, &Fault>(self).0
    }

    fn error_len(&self) -> Option<usize> {
        same::<_, &Fault>(self).1
    }
}

#[library(twin_of = core::str::from_utf8_unchecked)]
fn from_utf8_unchecked(bytes: &[u8]) -> &str {
    window(bytes, 0, len(bytes))
}

#[library(twin_of = core::str::from_utf8)]
fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
    let mut start = 0;
    while let Some(&first) = bytes.get(start) {
        if let 0x80..0xc2 | 0xf5.. = first {
            return Err(same((start, Some(1usize))));
        }
        let width = first.leading_ones().max(1) as usize;
        for offset in 1..width {
            // The second byte rules out a longer form than needed, a surrogate and a code beyond the last.
            let allowed: (u8, u8) = match (offset, first) {
                (1, 0xe0) => (0xa0, 0xbf),
                (1, 0xed) => (0x80, 0x9f),
                (1, 0xf0) => (0x90, 0xbf),
                (1, 0xf4) => (0x80, 0x8f),
                _ => (0x80, 0xbf),
            };
            let byte = bytes.get(start + offset).copied();
            if byte.is_none_or(|byte| (byte < allowed.0) | (allowed.1 < byte)) {
                return Err(same((start, byte.and(Some(offset)))));
            }
        }
        start += width;
    }
    Ok(window(bytes, 0, len(bytes)))
}

#[library(methods = EncodingMethods)]
impl char {
    fn encode_utf8(self, buffer: &mut [u8]) -> &mut str {
        let code = self as u32;
        let width = self.len_utf8();
        let room = len(buffer);
        assert!(width <= room, "encode_utf8: need {width} bytes to encode U+{code:04X} but buffer has just {room}");
        let marker = if width == 1 { 0 } else { !(0xffu8 >> width) };
        for index in 0..width {
            let bits = (code >> (6 * (width - 1 - index) as u32)) as u8;
            buffer[index] = if index == 0 { marker | bits } else { 0x80 | bits & 0x3f };
        }
        window(buffer, 0, width)
    }

    fn encode_utf16(self, buffer: &mut [u16]) -> &mut [u16] {
        let code = self as u32;
        let width = self.len_utf16();
        let room = len(buffer);
        assert!(width <= room, "encode_utf16: need {width} bytes to encode U+{code:04X} but buffer has just {room}");
        if width == 1 {
            buffer[0] = code as u16;
        } else {
            buffer[0] = 0xd800 | ((code - 0x1_0000) >> 10u32) as u16;
            buffer[1] = 0xdc00 | code as u16 & 0x3ff;
        }
        window(buffer, 0, width)
    }
}
