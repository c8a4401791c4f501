//! Splits text into tokens. A token is a slice of the text, and its first character says what it is.

use crate::text::float::FloatFormat;
use crate::text::is_word_byte;

/// The tokens of `text`, then an empty one at its end. The error is a string that isn't closed.
pub(super) fn tokens(text: &str) -> Result<Vec<&str>, &str> {
    let mut rest = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut tokens = Vec::new();
    loop {
        rest = rest.trim_start();
        let bytes = rest.as_bytes();
        let word_end = |from: usize| from + bytes[from..].iter().take_while(|&&byte| is_word_byte(byte)).count();
        let length = match bytes {
            [] => {
                tokens.push(rest);
                return Ok(tokens);
            }
            [b'/', b'/', ..] => {
                rest = &rest[rest.find(['\n', '\r']).unwrap_or(rest.len())..];
                continue;
            }
            [b'"', ..] => string_length(bytes).ok_or(rest)?,
            [b'@' | b'%', b'"', ..] => 1 + string_length(&bytes[1..]).ok_or(rest)?,
            [b'%', ..] => local_length(bytes),
            [b'@' | b'^' | b'!' | b'#', ..] => word_end(1),
            [b'-', b'>', ..] => 2,
            [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => match word_end(1) {
                end if matches!(bytes[end - 1..], [b'e' | b'E', b'+' | b'-', ..]) => word_end(end + 1),
                end => end,
            },
            [first, ..] if is_word_byte(*first) => word_end(1),
            _ => rest.chars().next().map_or(1, char::len_utf8),
        };
        tokens.push(&rest[..length]);
        rest = &rest[length..];
    }
}

/// MLIR has labels such as `%cst-1_i32`, and `%4#1` for the second result of an op.
fn local_length(bytes: &[u8]) -> usize {
    let goes_on = |at: usize| match bytes[at..] {
        [b'-' | b'#', next, ..] => is_word_byte(next),
        [byte, ..] => is_word_byte(byte),
        [] => false,
    };
    (1..).find(|&at| !goes_on(at)).unwrap_or(bytes.len())
}

fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match bytes.get(at)? {
            b'"' => return Some(at + 1),
            b'\n' => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// The text of a string token.
pub(super) fn unescape(token: &str) -> Option<String> {
    let mut rest = token.strip_prefix('"')?.strip_suffix('"')?.as_bytes();
    let mut bytes = Vec::new();
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    loop {
        let (byte, length) = match rest {
            [] => return String::from_utf8(bytes).ok(),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', same @ (b'\\' | b'"'), ..] => (*same, 2),
            [b'\\', after @ ..] => ((digit(after.first()?)? << 4 | digit(after.get(1)?)?) as u8, 3),
            [byte, ..] => (*byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// The bits of an integer token that fits `width` bits as signed or as unsigned.
pub(super) fn integer(token: &str, width: u32) -> Option<u64> {
    let (is_negative, digits) = token.strip_prefix('-').map_or((false, token), |digits| (true, digits));
    let magnitude =
        digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| u64::from_str_radix(hex, 16)).ok()?;
    let ty = crate::ir::Scalar::Int(Some(width).filter(|width| (1..=64).contains(width))?);
    if is_negative {
        (magnitude <= ty.sign_bit()).then(|| ty.truncate(magnitude.wrapping_neg()))
    } else {
        (ty.truncate(magnitude) == magnitude).then_some(magnitude)
    }
}

/// The bits of an `f32` token. Hexadecimal gives the bits themselves.
pub(super) fn single(token: &str) -> Option<u64> {
    if token.starts_with("0x") { integer(token, 32) } else { FloatFormat::SINGLE.read(token) }
}
